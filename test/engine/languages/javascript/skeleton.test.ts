import fc from "fast-check";
import { expect, test } from "vitest";
import { extractScript } from "../../../../src/engine/languages/javascript/extract.js";
import { skeletonOf } from "../../../../src/engine/languages/javascript/skeleton.js";
import { withParser } from "../../../../src/engine/languages/parsing.js";

const STATEMENTS = [
  `const brace = "}" + '{';`,
  "const text = `} ${`${1}}`} {`;",
  "const pattern = /[/}]\\/{/g, half = a / b / c;",
  "/* } */ // {",
  "const view = <a href='/'>Don't {name}, see http://x.test :)</a>;",
  `const lazy = import("./lazy");`,
  `exports.shared = require("./shared");`,
  "const choice = a ? f() : { method() {} };",
  "return { hook() {} };",
  "return (\n<a onClick={() => {\nwork();\n}}>\n{name}</a>\n);",
  "const View = () => (\n<>{load(import('./lazy'))}</>\n), Other = () => (\n<b />\n);",
  "return (\n<T,>(a: T) => a\n);",
  "\n".repeat(60),
];

const BLOCKS = [
  ["function named(a = {}) {", "}"],
  ["function typed(): Promise<{ a: 1 }> {", "}"],
  ["const arrow = async (): Result => {", "};"],
  ["class Mixed extends mixin(Base) {\nmethod() {", "}\n}"],
  ["const table = {\nentry() {", "},\n};"],
  ["describe('case', () => {", "});"],
  ["(function () {", "})();"],
  ["if (a) {", "}"],
  ["for (const a of b) {", "}"],
];

const { body } = fc.letrec((tie) => ({
  body: fc.array(tie("statement"), { maxLength: 4 }).map((lines) => lines.join("\n")),
  statement: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...STATEMENTS),
    fc
      .tuple(fc.constantFrom(...BLOCKS), tie("body"))
      .map(([[before, after], inner]) => `${before}\n${inner}\n${after}`),
  ),
}));

test("the skeleton gives the same facts as the whole text", async () => {
  let shortened = 0;
  const property = fc.asyncProperty(body, async (text) => {
    if (skeletonOf(text).length < text.length) shortened++;
    await withParser(10_000, (parse) =>
      expect(extractScript(text, "tsx", parse)).toEqual(extractScript(text, "tsx", parse, text)),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
  expect(shortened).toBeGreaterThan(100);
});

test("a body goes unless it imports, and lines keep their numbers", () => {
  const text = "function a() {\n  work();\n}\nfunction b() {\n  import('./c');\n}";
  expect(skeletonOf(text)).toBe("function a() {\n\n}\nfunction b() {\n  import('./c');\n}");
});
