import { expect, test } from "vitest";
import { matchesGlob } from "../../src/languages/globs.js";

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
