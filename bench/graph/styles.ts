import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { nameOf } from "../../src/model/paths.js";
import { type Oracle, pair } from "./oracle.js";

interface Sass {
  readonly Logger: { readonly silent: object };
  compile(path: string, options: object): { loadedUrls: URL[] };
}

interface Less {
  render(text: string, options: object): Promise<{ imports: string[] }>;
}

/** `loaded` gives all that the compiler reads for a file. The compiler is the checkout's, or on NODE_PATH. */
function compilerOracle<Compiler>(
  language: string,
  entries: RegExp,
  loaded: (compiler: Compiler, file: string) => string[] | Promise<string[]>,
): Oracle {
  return {
    language,
    tool: `the files that ${language} loads for each stylesheet that is no partial`,
    floor: { precision: 97, recall: 95 },
    async compare({ folder, index }) {
      const compiler = createRequire(join(folder, "package.json"))(language) as Compiler;
      const expected = new Set<string>();
      const actual = new Set<string>();
      let failed = 0;
      for (const [root, { path }] of index.files.entries()) {
        if (!entries.test(nameOf(path))) continue;
        try {
          for (const file of await loaded(compiler, join(folder, path)))
            expected.add(pair(path, relative(folder, file)));
        } catch {
          failed++;
          continue;
        }
        expected.delete(pair(path, path));
        const reached = new Set([root]);
        for (const from of reached) for (const { file } of index.linksFrom(from)) reached.add(file);
        for (const file of [...reached].slice(1)) actual.add(pair(path, index.files[file]!.path));
      }
      return { expected, actual, notes: [`${failed} stylesheets do not compile alone`] };
    },
  };
}

export const SASS_ORACLE = compilerOracle<Sass>("sass", /^[^_].*\.s[ac]ss$/, (sass, file) =>
  sass.compile(file, { logger: sass.Logger.silent }).loadedUrls.map((url) => fileURLToPath(url)),
);

export const LESS_ORACLE = compilerOracle<Less>(
  "less",
  /^[^_].*\.less$/,
  async (less, filename) =>
    (await less.render(readFileSync(filename, "utf8"), { filename })).imports,
);
