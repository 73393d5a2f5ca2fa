// Bundles the programs into dist/. A few large modules load faster than hundreds of small ones.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";
import { COPIED, copyPackages } from "./copied.mjs";
import { writeLicences } from "./licences.mjs";

// Each group shares its chunks. Those whose start-up counts are built apart, so that no other
// program's needs cut theirs into more pieces.
const PROGRAM_GROUPS = [
  { cli: "src/cli/start.ts" },
  { "parser-child": "workers/start-parser.ts" },
  { commands: "src/cli/main.ts" },
  { "computation-thread": "workers/computation-thread.ts" },
  {
    index: "src/index.ts",
    "background-index": "workers/background-index.ts",
    "queue-worker": "workers/queue-worker.ts",
    "mcp-server": "src/agent/mcp/main.ts",
  },
];

// Each is one script with its bytecode, for src/platform/precompiled.ts.
const PRECOMPILED = { queries: "src/cli/queries.ts", parser: "workers/parser-child.ts" };

// What a part builds for itself: the console's assets, the hook's own bundle.
const OTHER_BUILDS = ["scripts/build-console.mjs", "scripts/build-hook.mjs"];

// Only `dependencies` are installed beside the programs. A package that is large, or that nearly
// every run loads, is a development dependency, and what is used of it goes into the bundles.
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
// BullMQ's serialiser runs without this binary, which has an install script.
const external = [...Object.keys(dependencies), "msgpackr-extract", ...Object.values(COPIED)];

// Made on use: doing so in every chunk adds 2 ms to each start.
const REQUIRE = `const require = (name) => process.getBuiltinModule(name) ??
  process.getBuiltinModule("module").createRequire(import.meta.url)(name);`;

const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  external,
  alias: COPIED,
  // Only ES modules can be cut down to what is used.
  mainFields: ["module", "main"],
  metafile: true,
  logLevel: "warning",
};

function bundle(entryPoints) {
  return build({
    ...COMMON,
    entryPoints,
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    format: "esm",
    // For the CommonJS packages in the bundle.
    banner: { js: REQUIRE },
    define: {
      __dirname: "import.meta.dirname",
      // On Node.js 20 the SDK warns about its later versions, which a bundle never gets.
      "process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED": '"true"',
    },
  });
}

const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

async function precompile([name, entryPoint]) {
  const outfile = `dist/${name}.cjs`;
  const result = await build({
    ...COMMON,
    entryPoints: [entryPoint],
    outfile,
    format: "cjs",
    // Both load it at once, which takes 6 ms from node_modules.
    external: external.filter((name) => name !== "jsonc-parser"),
    supported: { "dynamic-import": false },
    banner: { js: '(function (require, __filename, module) { "use strict";' },
    footer: { js: "})" },
    // All that is done with it is createRequire, which takes a path as well.
    define: { "import.meta.url": "__filename" },
  });
  // As Latin-1 it loads without decoding, into half the memory. esbuild leaves wider characters
  // only in comments and in the text of patterns, where an escape means the same.
  const source = readFileSync(outfile, "utf8").replace(/[\u0100-\uffff]/g, escaped);
  writeFileSync(outfile, source, "latin1");
  // Every function, not only those that run at once. V8 takes bytecode only under the same flags.
  setFlagsFromString("--no-lazy");
  const script = new Script(source);
  setFlagsFromString("--lazy");
  const runtime = `${process.version}-${process.platform}-${process.arch}`;
  writeFileSync(`${outfile}.${runtime}`, script.createCachedData());
  return result;
}

rmSync("dist", { recursive: true, force: true });
const builds = [...PROGRAM_GROUPS.map(bundle), ...Object.entries(PRECOMPILED).map(precompile)];
writeLicences("dist/licences.txt", await Promise.all(builds));
copyPackages();
for (const script of OTHER_BUILDS) await import(`../${script}`);
