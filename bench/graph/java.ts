import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fastGlob from "fast-glob";
import { nameOf } from "../../src/model/paths.js";
import { type Oracle, pair } from "./oracle.js";

function run(command: string, options: readonly string[], cwd: string): string {
  return execFileSync(command, options, { cwd, encoding: "utf8", maxBuffer: 2 ** 30 });
}

/** Each top-level class with the end of its source's path, as the class file records it. */
function sourcesOfClasses(checkout: string, classFolders: readonly string[]): Map<string, string> {
  const files = fastGlob
    .sync(
      classFolders.map((folder) => `${folder}/**/*.class`),
      { cwd: checkout },
    )
    .filter((file) => !nameOf(file).includes("$"));
  const listing = run("javap", files, checkout);
  const classes = listing.matchAll(/^Compiled from "(.+)"\n.*?(?:class|interface) ([\w.-]+)/gm);
  return new Map(
    [...classes].map(([, source, name]) => [
      name!,
      [...name!.split(".").slice(0, -1), source].join("/"),
    ]),
  );
}

/** Needs compiled classes in the checkout, in folders named `classes` or `test-classes`. */
export const JAVA_ORACLE: Oracle = {
  language: "java",
  tool: "jdeps, by file",
  floor: { precision: 98, recall: 90 },
  compare({ folder: checkout, index, edges }) {
    const classFolders = fastGlob.sync("**/{target,build}/{,test-}classes", {
      cwd: checkout,
      onlyDirectories: true,
    });
    if (classFolders.length === 0) throw new Error(`Compile ${checkout} first: it has no classes.`);
    const paths = index.files.map(({ path }) => path);
    const sources = new Map(
      [...sourcesOfClasses(checkout, classFolders)].map(([name, ending]) => [
        name,
        paths.find((path) => path.endsWith(`/${ending}`)),
      ]),
    );
    const sourceOf = (name: string): string | undefined => sources.get(name.split("$")[0]!);

    const uses: { from: string; to: string }[] = [];
    const report = run("jdeps", ["-verbose:class", "-filter:none", ...classFolders], checkout);
    for (const [, user, used] of report.matchAll(/^ +(\S+) +-> (\S+)/gm)) {
      const [from, to] = [sourceOf(user!), sourceOf(used!)];
      if (from !== undefined && to !== undefined && from !== to) uses.push({ from, to });
    }
    const compiled = new Set(sources.values());
    const annotations = new Set(
      [...compiled].filter(
        (path) =>
          path && /^(?:public )?@interface /m.test(readFileSync(join(checkout, path), "utf8")),
      ),
    );
    const judged = edges.filter(({ from, to }) => compiled.has(from) && compiled.has(to));
    const inCode = judged.filter(({ kind }) => kind !== "type-only");
    const isSeen = ({ to }: { to: string }): boolean => !annotations.has(to);
    const allUses = new Set(uses.map(({ from, to }) => pair(from, to)));
    const precisionOf = (counted: typeof judged): string => {
      const pairs = [...new Set(counted.map(({ from, to }) => pair(from, to)))];
      return ((100 * pairs.filter((item) => allUses.has(item)).length) / pairs.length).toFixed(2);
    };
    return {
      expected: new Set(uses.filter(isSeen).map(({ from, to }) => pair(from, to))),
      actual: new Set(inCode.filter(isSeen).map(({ from, to }) => pair(from, to))),
      notes: [
        `${compiled.size} compiled files are judged`,
        `${judged.length - inCode.length} type-only edges, which no class file records, are left out`,
        `so are ${inCode.length - inCode.filter(isSeen).length} edges to annotation types: jdeps sees only those kept at run time`,
        `precision is ${precisionOf(inCode)}% with the annotation edges, ${precisionOf(judged)}% with both`,
      ],
    };
  },
};
