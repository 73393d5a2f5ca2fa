#!/usr/bin/env node
// This runs on every edit, and either module loader would add a tenth to its time. The bundle
// requires nothing but Node's own modules, so it can do without one.
const builtin = process.getBuiltinModule;
const filename = `${import.meta.dirname}/../dist/hook.cjs`;
const bundle = builtin("node:fs").readFileSync(filename, "utf8");
builtin("node:vm").compileFunction(bundle, ["require"], { filename })(builtin);
