// Not imported: an import of `fs` would also load its streams and promises.
const { existsSync, readFileSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { Script } = process.getBuiltinModule("node:vm");

type Program = (require: NodeJS.Require, file: string, module: { exports: object }) => void;

/**
 * Runs a program with the bytecode that `scripts/build.mjs` made of it, which saves a query a
 * fifth of its processor time. Under another Node.js than the build's, it compiles as usual.
 */
export function runPrecompiled(name: "queries" | "parser"): { finished?: Promise<void> } {
  const filename = `${import.meta.dirname}/${name}.cjs`;
  const bytecode = `${filename}.${process.version}-${process.platform}-${process.arch}`;
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
  const module = { exports: {} };
  (script.runInThisContext() as Program)(createRequire(filename), filename, module);
  return module.exports;
}
