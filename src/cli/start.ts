#!/usr/bin/env node
import { runPrecompiled } from "../platform/precompiled.js";

/** Those of `addQueries`. */
const QUERIES = ["select", "index", "graph", "refs", "impact"];
const WHOLE_PROGRAM = "#dist/commands.js";

if (QUERIES.includes(process.argv[2] ?? "")) await runPrecompiled("queries").finished;
else await import(WHOLE_PROGRAM);
