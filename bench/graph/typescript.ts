import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { nearestTo } from "../../src/engine/languages/nearest.js";
import { folderOf, foldersAbove, nameOf } from "../../src/model/paths.js";
import { type Oracle, pair, type Subject } from "./oracle.js";
import { askCompiler } from "./typescript-compiler.js";

const SCRIPT = /\.[cm]?[jt]sx?$/;
const KNOWN_TO_COMPILER = /\.(?:[cm]?[jt]sx?|json)$/;

/** Needs the checkout's dependencies installed, so that workspace packages are linked. */
export const TYPESCRIPT_ORACLE: Oracle = {
  language: "typescript",
  tool: "the TypeScript compiler",
  floor: { precision: 99.5, recall: 99 },
  compare(subject) {
    const { files, unbuilt } = compilerEdges(subject);
    const actual = new Set<string>();
    let assets = 0;
    for (const { from, to } of subject.edges.filter((edge) => SCRIPT.test(edge.from))) {
      const packages = foldersAbove(to).map((folder) => pair(from, `${folder}/`));
      const byPackage = packages.find((item) => unbuilt.has(item));
      if (byPackage !== undefined) actual.add(byPackage);
      if (files.has(pair(from, to))) actual.add(pair(from, to));
      else if (byPackage !== undefined) continue;
      else if (KNOWN_TO_COMPILER.test(to)) actual.add(pair(from, to));
      else assets++;
    }
    return {
      expected: new Set([...files, ...unbuilt]),
      actual,
      notes: [
        `${unbuilt.size} imports of unbuilt packages judged by package`,
        `${assets} edges to stylesheets, components and other assets not judged`,
      ],
    };
  },
};

/** Where a package's entry is not built, the compiler knows the package and not the file. */
function compilerEdges(subject: Subject): { files: Set<string>; unbuilt: Set<string> } {
  const { folder, index } = subject;
  const originalOf = originalFinder(subject);
  const files = new Set<string>();
  const unbuilt = new Set<string>();
  for (const { path: from } of index.files.filter(({ path }) => SCRIPT.test(path))) {
    for (const { file, searchedPackage } of askCompiler(join(folder, from), folder)) {
      const to = file && originalOf(file, from);
      const manifest = searchedPackage && originalOf(join(searchedPackage, "package.json"), from);
      if (to && to !== from) files.add(pair(from, to));
      if (manifest) unbuilt.add(pair(from, `${folderOf(manifest)}/`));
    }
  }
  return { files, unbuilt };
}

const INSTALLED = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)\/(.*)$/;

/** Gives a file's repository path. pnpm installs a `file:` dependency as a copy of its folder. */
function originalFinder({
  folder,
  index,
}: Subject): (file: string, importer: string) => string | undefined {
  const packages = index.files.flatMap(({ path }, file) =>
    nameOf(path) === "package.json" ? { path, name: index.manifest(file)?.name } : [],
  );
  const isCopy = (copy: string, path: string): boolean =>
    existsSync(copy) && readFileSync(copy).equals(readFileSync(join(folder, path)));
  return (file, importer) => {
    if (index.fileAt(relative(folder, file)) !== undefined) return relative(folder, file);
    const [, name, inner] = INSTALLED.exec(file) ?? [];
    if (inner === undefined) return undefined;
    const originals = packages
      .filter((candidate) => candidate.name === name)
      .map(({ path }) => join(folderOf(path), inner))
      .filter((path) => index.fileAt(path) !== undefined && isCopy(file, path));
    return nearestTo(importer, originals)[0];
  };
}
