import { join, relative } from "node:path";
import { foldersAbove } from "../../src/model/paths.js";
import { type Oracle, pair } from "./oracle.js";
import { askCompiler } from "./typescript-compiler.js";

const SCRIPT = /\.[cm]?[jt]sx?$/;
const KNOWN_TO_COMPILER = /\.(?:[cm]?[jt]sx?|json)$/;

/** Needs the checkout's dependencies installed, so that workspace packages are linked. */
export const TYPESCRIPT_ORACLE: Oracle = {
  language: "typescript",
  tool: "the TypeScript compiler",
  target: { precision: 99.5, recall: 99 },
  compare({ folder, index, edges }) {
    const expected = new Set<string>();
    const unbuilt = new Set<string>();
    for (const { path: from } of index.files.filter(({ path }) => SCRIPT.test(path))) {
      for (const { file, searchedPackage } of askCompiler(join(folder, from), folder)) {
        const to = relative(folder, file ?? searchedPackage ?? folder);
        if (file !== undefined && to !== from && index.fileAt(to) !== undefined)
          expected.add(pair(from, to));
        if (searchedPackage && index.fileAt(join(to, "package.json")) !== undefined)
          unbuilt.add(pair(from, `${to}/`));
      }
    }

    const actual = new Set<string>();
    let assets = 0;
    for (const { from, to } of edges.filter((edge) => SCRIPT.test(edge.from))) {
      // Where a package's entry is not built, the compiler knows the package and not the file.
      const byPackage = foldersAbove(to)
        .map((above) => pair(from, `${above}/`))
        .find((item) => unbuilt.has(item));
      if (expected.has(pair(from, to))) actual.add(pair(from, to));
      else if (byPackage !== undefined) actual.add(byPackage);
      else if (KNOWN_TO_COMPILER.test(to)) actual.add(pair(from, to));
      else assets++;
    }
    return {
      expected: new Set([...expected, ...unbuilt]),
      actual,
      notes: [
        `${unbuilt.size} imports of unbuilt workspace packages judged by package`,
        `${assets} edges to stylesheets, components and other assets not judged`,
      ],
    };
  },
};
