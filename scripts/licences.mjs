import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const PACKAGE = /^(.*node_modules\/((?:@[^/]+\/)?[^/]+))\//;

/** Writes the licence of each package that went into the bundles of these esbuild results. */
export function writeLicences(file, results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const matches = inputs.map((input) => PACKAGE.exec(input)).filter(Boolean);
  const folders = new Map(matches.map(([, folder, name]) => [name, folder]));
  const notices = [...folders].map(([name, folder]) => {
    const text = readdirSync(folder).find((each) => /^(un)?licen[cs]e/i.test(each));
    const { license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    return `${name}\n\n${text ? readFileSync(`${folder}/${text}`, "utf8") : license}`;
  });
  writeFileSync(file, notices.join("\n\n----\n\n"));
}
