import { execFileSync } from "node:child_process";
import { join, relative } from "node:path";
import { folderOf, nameOf } from "../../src/model/paths.js";
import { type Oracle, pair } from "./oracle.js";

const FORMAT = [
  "{{.ImportPath}}",
  "{{.Dir}}",
  "{{.GoFiles}} {{.CgoFiles}} {{.TestGoFiles}} {{.XTestGoFiles}}",
  "{{.Imports}} {{.TestImports}} {{.XTestImports}}",
].join("\t");

interface ListedPackage {
  readonly importPath: string;
  readonly folder: string;
  readonly files: readonly string[];
  readonly imports: readonly string[];
}

/** With `-e`, go list reads the imports although no dependency is downloaded. */
function listPackages(checkout: string, module: string): ListedPackage[] {
  const output = execFileSync("go", ["list", "-e", "-f", FORMAT, "./..."], {
    cwd: join(checkout, module),
    env: { ...process.env, GOPROXY: "off", GOTOOLCHAIN: "local", GOWORK: "off" },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const itemsOf = (lists: string): string[] => lists.match(/[^\s[\]]+/g) ?? [];
  return output
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [importPath = "", directory = "", files = "", imports = ""] = line.split("\t");
      return {
        importPath,
        folder: relative(checkout, directory),
        files: itemsOf(files).map((name) => relative(checkout, join(directory, name))),
        imports: itemsOf(imports),
      };
    });
}

export const GO_ORACLE: Oracle = {
  language: "go",
  tool: "go list, by package",
  floor: { precision: 99, recall: 99 },
  compare({ folder: checkout, index, edges }) {
    const packages = index.files
      .filter(({ path }) => nameOf(path) === "go.mod" && !path.includes("testdata/"))
      .flatMap(({ path }) => listPackages(checkout, folderOf(path)));
    const folders = new Map(packages.map(({ importPath, folder }) => [importPath, folder]));
    const built = new Set(packages.flatMap(({ files }) => files));
    const sources = index.files.filter(({ language }) => language === "go");
    return {
      expected: new Set(
        packages.flatMap(({ folder, imports }) =>
          imports.flatMap((path) => (folders.has(path) ? pair(folder, folders.get(path)!) : [])),
        ),
      ),
      actual: new Set(
        edges
          .filter(({ from, kind }) => built.has(from) && kind === "import")
          .map(({ from, to }) => pair(folderOf(from), folderOf(to))),
      ),
      notes: [`${built.size} of ${sources.length} Go files are built on this platform and judged`],
    };
  },
};
