import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { nameOf } from "../../src/model/paths.js";
import { type Oracle, pair } from "./oracle.js";

interface Sass {
  readonly Logger: { readonly silent: object };
  compile(path: string, options: object): { loadedUrls: URL[] };
}

export const SASS_ORACLE: Oracle = {
  language: "sass",
  tool: "the files that Dart Sass loads for each stylesheet that is no partial",
  target: { precision: 97, recall: 95 },
  compare({ folder, index }) {
    const sass = createRequire(join(folder, "package.json"))("sass") as Sass;
    const expected = new Set<string>();
    const actual = new Set<string>();
    let failed = 0;
    index.files.forEach(({ path, language }, root) => {
      if ((language !== "scss" && language !== "sass") || nameOf(path).startsWith("_")) return;
      let urls: URL[];
      try {
        urls = sass.compile(join(folder, path), { logger: sass.Logger.silent }).loadedUrls;
      } catch {
        failed++;
        return;
      }
      for (const url of urls) expected.add(pair(path, relative(folder, fileURLToPath(url))));
      expected.delete(pair(path, path));
      const reached = new Set([root]);
      for (const from of reached) for (const { file } of index.linksFrom(from)) reached.add(file);
      for (const file of [...reached].slice(1)) actual.add(pair(path, index.files[file]!.path));
    });
    return { expected, actual, notes: [`${failed} stylesheets do not compile alone`] };
  },
};
