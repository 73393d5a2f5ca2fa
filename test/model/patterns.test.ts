import fc from "fast-check";
import { expect, test } from "vitest";
import { patternSchema } from "../../src/protocol/rules/fields.js";
import {
  alternativesOf,
  matchesGlob,
  nameCoverage,
  nameMatcher,
  pathCoverage,
  splitAtCommas,
} from "../../src/model/patterns.js";

const covers = (pattern: string, path: string) =>
  pathCoverage([pattern])([path]).coversAny([pattern]);

test.each([
  ["src/billing", "src/billing/refund.ts", true],
  ["src/billing/", "src/billing/deep/refund.ts", true],
  ["src/billing", "src/billing-old/refund.ts", false],
  ["src/billing", "apps/src/billing/refund.ts", false],
  ["migrations/", "db/migrations/1.sql", true],
  ["/README.md", "docs/README.md", false],
  ["*.sql", "db/migrations/1.sql", true],
  ["src/*.ts", "src/a/b.ts", false],
  ["src/**/*.ts", "src/b.ts", true],
  ["src/**/*.{ts,tsx}", "src/a/b/c.tsx", true],
  ["**/v?/api.ts", "v2/api.ts", true],
  [".github/**", "./.github/workflows/ci.yml", true],
  ["src/billing", "src\\billing\\refund.ts", true],
  ["app/[id]/(shop)/*.tsx", "app/[id]/(shop)/page.tsx", true],
  ["app/[id]/*.tsx", "app/i/page.tsx", false],
  ["A.ts", "a.ts", false],
])("the path pattern %s against %s is %s", (pattern, path, expected) => {
  expect(covers(pattern, path)).toBe(expected);
});

test.each([
  ["moment", "Moment", true],
  ["moment", "moment-timezone", false],
  ["@aws-sdk/*", "@aws-sdk/client-s3", true],
  ["github.com/*/errors", "github.com/pkg/errors", true],
  ["release/{1,2}.*", "release/3.0", false],
])("the name pattern %s against %s is %s", (pattern, name, expected) => {
  expect(nameMatcher([pattern])(name)).toBe(expected);
});

test("wildcards agree with a regular expression", () => {
  const over = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });
  fc.assert(
    fc.property(over("a", "b", "*", "?"), over("a", "b"), (pattern, name) => {
      const expression = new RegExp(`^${pattern.replaceAll("?", ".").replaceAll("*", ".*")}$`);
      expect(nameMatcher([pattern])(name)).toBe(expression.test(name));
    }),
    { seed: 1, numRuns: 2_000 },
  );
});

const textOf = (units: string, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...units.split(" ")), minLength: 1, maxLength });
const readingsOf = (pattern: string) =>
  [pattern, ...splitAtCommas(pattern)].flatMap(alternativesOf);

test.each([
  {
    kind: "paths",
    coverageOf: pathCoverage,
    isMatch: (reading: string, path: string) =>
      matchesGlob(`${/[/\\]/.test(reading.slice(0, -1)) ? "" : "**/"}${reading}/**`, path),
  },
  {
    kind: "names",
    coverageOf: nameCoverage,
    isMatch(reading: string, name: string) {
      const source = reading.replace(/[.\\]/g, "\\$&").replaceAll("?", ".").replace(/\*+/g, ".*");
      return new RegExp(`^${source}$`, "i").test(name);
    },
  },
])("many patterns together cover the $kind that each matches alone", ({ coverageOf, isMatch }) => {
  const pattern = textOf("a A b aba gen * * * ** **/ ? / / \\ . , {a,gen} {,*/}", 5);
  const subjects = fc.array(textOf("a A b aba gen / / \\ . *", 7), {
    minLength: 20,
    maxLength: 30,
  });
  const lists = fc.array(fc.array(pattern, { maxLength: 3 }), { maxLength: 40, size: "max" });
  let matches = 0;
  const property = fc.property(lists, subjects, (lists, subjects) => {
    const coverage = coverageOf(lists.flat())(subjects);
    const expected = lists.map((list) => {
      const readings = list.flatMap(readingsOf);
      return new Set(subjects.filter((each) => readings.some((one) => isMatch(one, each))));
    });
    expect(lists.map((list) => coverage.coveredBy(list))).toEqual(expected);
    expect(lists.map((list) => coverage.coversAny(list))).toEqual(
      expected.map(({ size }) => size > 0),
    );
    matches += expected.filter(({ size }) => size > 0 && size < 15).length;
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(matches).toBeGreaterThan(150);
});

test("a pattern that would stall a backtracking matcher is answered", () => {
  expect(covers(`${"*a".repeat(100)}b`, "a".repeat(4_000))).toBe(false);
  expect(covers(`${"**/a/".repeat(90)}b`, "a/".repeat(2_000))).toBe(false);
});

test("negation and runaway braces are refused", () => {
  expect(patternSchema.safeParse("!src").error?.message).toContain("negated");
  expect(patternSchema.safeParse("{a,b}".repeat(90)).error?.message).toContain("at most 64");
});

test.each([
  ["packages/*", "packages/a", true],
  ["./packages/*/", "packages/a", true],
  ["packages/*", "packages/a/b", false],
  ["packages/**", "packages/a/b", true],
  ["src/**/*.ts", "src/a.ts", true],
  ["{apps,libs}/a?", "libs/ab", true],
  ["{apps,libs}/*", "docs/a", false],
  [`${"*a".repeat(40)}b`, "a".repeat(200), false],
])("whether %s matches %s: %s", (pattern, path, expected) => {
  expect(matchesGlob(pattern, path)).toBe(expected);
});
