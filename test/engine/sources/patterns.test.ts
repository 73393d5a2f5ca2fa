import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DeclaredOrigins } from "../../../src/engine/sources/listing/declared-origins.js";
import { IgnoreRules } from "../../../src/engine/sources/listing/ignore-rules.js";
import { createRepository } from "../../support/repositories.js";

const textOf = (units: readonly string[], maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength });

const name = textOf(
  ["a", "a", "b", "c", "abc", "1", "-", "é", " ", "]", "[", "*", "!", "#", "\\"],
  2,
);
const path = fc.array(fc.oneof(fc.constantFrom("a", "b"), name), { minLength: 1, maxLength: 4 });
const PATHS = [
  ...new Set(fc.sample(path, { seed: 1, numRuns: 400 }).map((names) => names.join("/"))),
].filter((each) => each !== "a");

const bracket = fc
  .tuple(
    fc.constantFrom("", "", "!", "^"),
    textOf(
      ["a", "c", "1", "-", "-", "]", "[", "\\", "/", ":", "é", "[:alpha:]", "[:punct:]", "[:no:]"],
      3,
    ),
  )
  .map(([sign, members]) => `[${sign}${members}]`);
const piece = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.constantFrom("a", "b", "abc", "*", "*", "?", "/", "/", "/**/", "/**"),
  },
  {
    weight: 2,
    arbitrary: fc.constantFrom("**/", "***", "é", " ", "\\ ", "\\", "\\*", "[", "!", "#"),
  },
  { weight: 2, arbitrary: bracket },
);
const pattern = fc
  .array(piece, { minLength: 1, maxLength: 4 })
  .map((pieces) => pieces.join(""))
  // Against their manual, some versions of git take `a**/` for `a` and `**/`.
  .filter((text) => !/^[^*?[\\]*[^*?[\\/]\*\*+(\\?\/|\s*$)/.test(text));

/** Two rule files, the second in the folder `a`. */
const ruleFiles = (line: fc.Arbitrary<string>) => {
  const text = fc.array(line, { maxLength: 12 }).map((lines) => lines.join("\n"));
  return fc.tuple(text, text);
};

function gitIn(folder: string, args: readonly string[]): string[] {
  const input = PATHS.join("\0");
  const run = spawnSync("git", [...args, "-z", "--stdin"], {
    cwd: folder,
    input,
    encoding: "utf8",
  });
  expect(run.stderr).not.toContain("fatal");
  return run.stdout.split("\0").slice(0, -1);
}

test("an ignore file leaves out what git's would", () => {
  const repository = createRepository();
  const line = fc.tuple(fc.constantFrom("", "", "!"), pattern).map((parts) => parts.join(""));
  let telling = 0;
  const property = fc.property(ruleFiles(line), ([outer, inner]) => {
    const files = { ".gitignore": outer, "a/.gitignore": inner };
    repository.write(files);
    const rules = new IgnoreRules();
    for (const [file, text] of Object.entries(files)) rules.add(file, text);
    const ignored = gitIn(repository.path, ["check-ignore", "--no-index"]);
    expect(PATHS.filter((path) => rules.ignores(path))).toEqual(ignored);
    telling += Number(ignored.length > 0 && ignored.length < PATHS.length);
  });
  fc.assert(property, { seed: 1, numRuns: 150, endOnFailure: true });
  expect(telling).toBeGreaterThan(60);
});

test("an attribute goes to the files that git gives it to", () => {
  const repository = createRepository();
  const line = fc
    .tuple(
      pattern.filter((text) => !text.includes(" ")),
      fc.constantFrom("", "", "-", "!"),
    )
    .map(([pattern, sign]) => `${pattern} ${sign}linguist-generated`);
  const ORIGINS: Record<string, string> = { set: "generated", unset: "own" };
  const property = fc.property(ruleFiles(line), ([outer, inner]) => {
    const files = { ".gitattributes": outer, "a/.gitattributes": inner };
    repository.write(files);
    const origins = new DeclaredOrigins();
    for (const [file, text] of Object.entries(files)) origins.add(file, text);
    const said = gitIn(repository.path, ["check-attr", "linguist-generated"]);
    expect(PATHS.map((path) => [path, origins.originOf(path)])).toEqual(
      PATHS.map((path, number) => [path, ORIGINS[said[3 * number + 2]!]]),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
});
