#!/usr/bin/env node
// Required, not imported: a second pass through the ES module loader would slow every edit.
process.getBuiltinModule("node:module").createRequire(import.meta.url)("../dist/hook.cjs");
