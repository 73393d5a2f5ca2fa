// Bundles the console into dist/console, with the licences of the packages that went into it.
import { build } from "esbuild";
import { writeLicences } from "./licences.mjs";

const OUTPUT = "dist/console";

const result = await build({
  entryPoints: [
    { in: "src/console/main.tsx", out: "console" },
    { in: "src/console/styles/console.css", out: "console" },
    { in: "src/console/index.html", out: "index" },
    { in: "src/console/icon.svg", out: "icon" },
  ],
  outdir: OUTPUT,
  loader: { ".html": "copy", ".svg": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  logLevel: "warning",
});

writeLicences(`${OUTPUT}/licences.txt`, [result]);
