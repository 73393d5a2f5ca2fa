// Bundles the programs into dist/. A few large modules load faster than hundreds of small ones.
import { existsSync, rmSync } from "node:fs";
import { build } from "esbuild";

const PROGRAMS = {
  index: "src/index.ts",
  cli: "src/cli/main.ts",
  "parser-child": "workers/parser-child.ts",
  "queue-worker": "workers/queue-worker.ts",
  "mcp-server": "src/mcp/main.ts",
};

// What a part builds for itself: the console's assets, the hook's self-contained bundle.
const OTHER_BUILDS = ["scripts/build-console.mjs", "scripts/build-hook.mjs"];

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: Object.fromEntries(Object.entries(PROGRAMS).filter(([, file]) => existsSync(file))),
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  logLevel: "warning",
});
for (const script of OTHER_BUILDS.filter((file) => existsSync(file))) await import(`../${script}`);
