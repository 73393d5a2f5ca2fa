// Bundles the console into dist/console, with the licences of the packages that went into it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const OUTPUT = "dist/console";

const { metafile } = await build({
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

const PACKAGE = /^(.*node_modules\/((?:@[^/]+\/)?[^/]+))\//;
const packages = new Map(
  Object.keys(metafile.inputs).flatMap((input) => {
    const [, folder, name] = PACKAGE.exec(input) ?? [];
    return name ? [[name, folder]] : [];
  }),
);
const notices = [...packages].map(([name, folder]) => {
  const file = readdirSync(folder).find((each) => /^(un)?licen[cs]e/i.test(each));
  const { license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${name}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : license}`;
});
writeFileSync(`${OUTPUT}/licences.txt`, notices.join("\n\n----\n\n"));
