import { expect, test } from "vitest";
import { gapsInGraph } from "../../../src/engine/graph/gaps.js";
import { impactOf } from "../../../src/engine/graph/impact.js";
import { mermaidOf } from "../../../src/engine/graph/mermaid.js";
import { parsedLanguage } from "../../../src/engine/languages/registry.js";
import { importsAreRead, LANGUAGES, type LanguageId } from "../../../src/model/languages.js";
import { importGaps } from "../../../src/workspace/sessions/neighbours.js";
import { briefOf } from "../../workspace/brief/briefs.js";
import { type Contents, indexOf } from "../../support/indexes.js";

const TOO_LARGE = "// padding\n".repeat(100_000);

const impactIn = async (contents: Contents, path: string) =>
  impactOf(await indexOf(contents), [path]);

test("imports count as read in exactly the languages that are parsed", () => {
  const ids = Object.keys(LANGUAGES) as LanguageId[];
  expect(ids.filter(importsAreRead)).toEqual(ids.filter((id) => parsedLanguage(id)));
});

test.each(["Tax.groovy", "Tax.hs", "a.styl", "a.hbs", "a.fish", "a.json", "a.unheard"])(
  "what depends on %s is not known",
  async (path) => {
    expect(await impactIn({ [path]: "" }, path)).toMatchObject({
      complete: false,
      warnings: [expect.stringContaining(`what depends on ${path} is not known`)],
    });
  },
);

test("a stylesheet's known importers are listed, but not as all of them", async () => {
  expect(await impactIn({ "a.styl": "", "a.ts": `import "./a.styl";` }, "a.styl")).toMatchObject({
    dependents: [{ path: "a.ts" }],
    warnings: [
      "Imports are not read in Stylus files, so what else depends on a.styl is not known.",
    ],
  });
});

test.each([
  ["Tax.java", "Cart.groovy", ""],
  ["tax.h", "Cart.swift", ""],
  ["Tax.swift", "Cart.m", ""],
  ["tax.py", "cart.pyx", ""],
  ["tax-rates.js", "cart.html", `<script>load("/tax-rates.js")</script>`],
  ["static/tax.js", "templates/cart.html", `<script>load("/tax.js")</script>`],
  ["src/billing/tax.js", "index.html", `<script>load("/src/billing/tax.js")</script>`],
])("%s may be used by %s", async (path, user, text) => {
  expect(await impactIn({ [path]: "", [user]: text }, path)).toMatchObject({
    complete: false,
    warnings: [expect.stringContaining(`not known: ${user}.`)],
  });
});

test("what could not use a file leaves its impact complete", async () => {
  const index = await indexOf({
    "lib/tax.ts": "",
    "lib/README.md": "",
    "index.html": `<script src="cart.ts"></script>`,
    "Tax.java": "",
    "build.gradle.kts": "",
    "run.sh": "",
    "demo/index.html": `<script src="tax.ts"></script>`,
    "demo/package.json": "{ nonsense",
    "huge.py": TOO_LARGE,
    "huge.json": TOO_LARGE,
  });
  for (const path of ["lib/tax.ts", "lib", "Tax.java"]) {
    expect(impactOf(index, [path])).toMatchObject({ complete: true, unparsed: [], warnings: [] });
  }
});

test.each(
  [
    ["huge.ts", TOO_LARGE, "too-large"],
    ["bundle.js", "var a=1;".repeat(20_000), "minified"],
    ["package.json", "{ nonsense", "invalid"],
  ].map(([path, text, reason]) => ({ path, text, reason })),
)("$path is named as $reason", async ({ path, text, reason }) => {
  const index = await indexOf({ "tax.ts": "", [path]: text });
  const gaps = { unparsed: [{ path, reason }], warnings: [expect.stringContaining(path)] };
  expect(impactOf(index, ["tax.ts"])).toMatchObject({ complete: false, ...gaps });
  expect(impactOf(index, [path]).complete).toBe(false);
  expect(gapsInGraph(index)).toEqual(gaps);
  expect(mermaidOf(index, "tax.ts")).toMatch(new RegExp(`note>.*${path}`));
  expect(mermaidOf(index, "")).toMatch(new RegExp(`note>.*${path}`));
});

test("a brief names an unparsed file in its text and its warnings", async () => {
  const index = await indexOf({ "refund.ts": "export function refund() {}", "huge.ts": TOO_LARGE });
  const warning =
    "1 file was not parsed, so files, importers and tests may be missing here: huge.ts (too large to read).";
  expect(briefOf({ index }).text).toContain(warning);
  expect(briefOf({ index }, { budget: 8_000 }).warnings).toContain(warning);
});

test("both sessions learn that a change of shape cannot be followed into a file", async () => {
  const index = await indexOf({ "tax.ts": "", "huge.ts": TOO_LARGE, "Cart.groovy": "" });
  const session = (namedFiles, symbols = []) => ({ namedFiles, footprint: { files: [], symbols } });
  const reader = session(["huge.ts", "Cart.groovy"]);
  const author = session(
    [],
    [{ symbol: "tax", path: "tax.ts", change_kind: "signature_changed", contract_changed: true }],
  );
  const expected = [expect.stringContaining("huge.ts"), expect.stringContaining("Cart.groovy")];
  expect(importGaps(reader, [author], [{ index }])).toEqual(expected);
  expect(importGaps(author, [reader], [{ index }])).toEqual(expected);
  expect(importGaps(reader, [session(["tax.ts"])], [{ index }])).toEqual([]);
});

test("a page that names a stylesheet may use it", async () => {
  const files = { "theme.css": "", "a.html": '<link href="theme.css">', "b.html": "" };
  const { complete, dependents } = await impactIn(files, "theme.css");
  expect(!complete || dependents.some(({ path }) => path === "a.html")).toBe(true);
});
