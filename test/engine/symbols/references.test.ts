import fc from "fast-check";
import { expect, test } from "vitest";
import { compactSnapshot } from "../../../src/engine/snapshot/compaction.js";
import type { Snapshot } from "../../../src/engine/snapshot/snapshot.js";
import { symbolImpactIn } from "../../../src/engine/between/alone.js";
import { referencesTo } from "../../../src/engine/symbols/references.js";
import { usesOf } from "../../../src/engine/symbols/uses.js";
import { indexOf, sharedStore } from "../../support/indexes.js";

const SHOP = {
  "cart.ts": `export class Cart {
      total() { return 1; }
    }
    export function parse() {}`,
  "dates.ts": "export function parse() {}\nexport const on = () => {};",
  "pay.ts": `import { Cart, parse as read } from "./cart";
    import { on, parse } from "./dates";
    export function pay(cart: Cart) {
      read(cart.total());
      parse(on());
    }
    export function idle() {}`,
  "pay.test.ts": 'import { pay } from "./pay";\npay();',
  "idle.test.ts": 'import { idle } from "./pay";\nidle();',
  "list.ts": 'import { Cart } from "./cart";',
};

test("a use names its line, its kind and the definition around it", async () => {
  const index = await indexOf(SHOP);
  const found = referencesTo(index, "Cart.total");
  expect(found).toEqual({
    commit: index.commit,
    definitions: [{ path: "cart.ts", name: "total", kind: "method", line: 2, container: "Cart" }],
    uses: [{ path: "pay.ts", line: 4, kind: "call", in: "pay", certain: true, definition: 0 }],
    ambiguous: false,
    complete: true,
    unparsed: [],
    warnings: [],
  });
  for (const typed of [
    ...["total", " Cart::total() ", "Cart#total", "`shop.Cart.total`", "Cart:total"],
    ...["Cart.total/0", "Cart<T>.total(with:in:)", "shop.(*Cart).total"],
  ])
    expect(referencesTo(index, typed), typed).toEqual(found);
});

test("among a hundred namesakes, a file still picks one with all its declarations", async () => {
  const files = Array.from({ length: 100 }, (_, at) => [`${at + 100}.py`, "def main(): pass"]);
  const index = await indexOf({ ...Object.fromEntries(files), "199.pyi": "def main(): ..." });
  expect(referencesTo(index, "main").definitions).toHaveLength(101);
  expect(referencesTo(index, "main", "199.py")).toMatchObject({
    ambiguous: false,
    definitions: [{ path: "199.py" }, { path: "199.pyi" }],
  });
});

test("a name that the index of words leaves out is found all the same", async () => {
  expect(referencesTo(await indexOf(SHOP), "on").uses.map(({ line }) => line)).toEqual([2, 5]);
});

test("an ambiguous symbol gets its candidates, and a file or module picks one", async () => {
  const index = await indexOf(SHOP);
  const both = referencesTo(index, "parse");
  expect(both.warnings).toEqual([
    expect.stringMatching(/ambiguous.*parse \(cart.ts:4\), parse \(dates.ts:1\)/),
  ]);
  expect(
    both.uses.map(({ line, definition }) => [line, both.definitions[definition].path]),
  ).toEqual([
    [1, "cart.ts"],
    [2, "dates.ts"],
    [4, "cart.ts"],
    [5, "dates.ts"],
  ]);
  for (const one of [
    referencesTo(index, "parse", "./dates.ts"),
    referencesTo(index, "dates.parse"),
  ])
    expect(one).toMatchObject({ ambiguous: false, uses: [{ line: 2 }, { line: 5 }] });
});

test.each([
  ["Cart.totl", undefined, 'No indexed file defines "Cart.totl". Did you mean "Cart.total"?'],
  ["Bill.total", undefined, 'Did you mean "Cart.total"?'],
  ["cart", undefined, 'Did you mean "Cart"?'],
  ["total", "pay.ts", '"total" is not defined in "pay.ts". It is defined in cart.ts.'],
  ["total", "missing.ts", 'No indexed file or folder is named "missing.ts".'],
  [" . ", undefined, "Name a symbol"],
])("%s in %s is refused with a way on", async (symbol, file, message) => {
  const index = await indexOf(SHOP);
  expect(() => referencesTo(index, symbol, file)).toThrow(message);
});

test("the uses are complete unless a file that could hold one was not read", async () => {
  const index = await indexOf({
    "Tax.java":
      "public class Tax { public int rate() { return 1; } public int other() { return 1; } }",
    "Use.groovy": "val a = Tax().rate()",
    "README.md": "other",
    "a.js": "export function bundled() {}\nexport function alone() {}",
    "bundle.js": `bundled();${"var a=1;".repeat(20_000)}`,
    "app.rb": "def helper; end",
    "page.erb": "<%= helper %>",
  });
  const unparsed = (symbol: string) => referencesTo(index, symbol).unparsed;
  expect(referencesTo(index, "rate")).toMatchObject({
    complete: false,
    warnings: [
      "1 file was not parsed, so there may be more uses: Use.groovy (its language is not read).",
    ],
  });
  expect(unparsed("bundled")).toEqual([{ path: "bundle.js", reason: "minified" }]);
  expect(unparsed("helper")).toEqual([{ path: "page.erb", reason: "language-not-read" }]);
  expect(["other", "alone"].map((symbol) => referencesTo(index, symbol).complete)).toEqual([
    true,
    true,
  ]);
});

test("the impact of a symbol is its users and their tests", async () => {
  expect(symbolImpactIn(await indexOf(SHOP), "Cart.total")).toMatchObject({
    files: ["cart.ts"],
    dependents: [
      { path: "pay.ts", distance: 1, through: "cart.ts", certain: true },
      { path: "pay.test.ts", distance: 2, through: "pay.ts", certain: true },
    ],
    tests: [{ path: "pay.test.ts" }],
    complete: true,
  });
});

test("a definition's uses come from the index alone", async () => {
  const index = await indexOf(SHOP);
  const file = index.fileAt("pay.ts");
  const [pay] = index.definitions(file);
  expect(usesOf(index, file, pay)).toMatchObject({
    complete: true,
    uses: [{ kind: "import" }, { kind: "call" }],
  });
});

const VERSIONS: Record<string, string[]> = {
  "a.ts": [
    "export class A { run() {} }",
    "export class A extends B {}",
    'export { A } from "./b";',
  ],
  "b.ts": [
    "export class A { run() {} }",
    'import { A } from "./a";\nexport class C extends A { run() {} }',
    'export * from "./index";',
  ],
  "index.ts": ['export * from "./a";', 'export * from "./b";', 'export { C as A } from "./b";'],
  "use.ts": [
    'import { A } from "./index";\nnew A().run();',
    'import * as all from "./index";\n\nconst a: all.A = make();\na.run();',
  ],
  "p/__init__.py": ["from .a import A", "from .a import *", ""],
  "p/a.py": ["class A:\n  def run(self): self.run()", "from . import A"],
  "use.py": ["import p\np.A().run()", "from p import A\nclass D(A):\n  def run(self): pass"],
};

test("the uses after any series of pushes are those of a clean index", async () => {
  const edit = fc.oneof(
    ...Object.entries(VERSIONS).map(([path, texts]) =>
      fc.tuple(fc.constant(path), fc.option(fc.constantFrom(...texts))),
    ),
  );
  const everyUse = (index: Snapshot) =>
    index.files.map((_, file) => index.definitions(file).map((each) => usesOf(index, file, each)));
  let certain = 0;
  const property = fc.asyncProperty(
    fc.array(edit, { minLength: 6, maxLength: 10 }),
    async (edits) => {
      const files = Object.fromEntries(
        Object.entries(VERSIONS).map(([path, [text]]) => [path, text]),
      );
      let previous = await indexOf(files);
      for (const [path, text] of edits) {
        if (text === null) delete files[path];
        else files[path] = text;
        previous = await compactSnapshot(sharedStore(), await indexOf(files, { previous }));
        const clean = everyUse(await indexOf(files));
        expect(everyUse(previous)).toEqual(clean);
        certain += clean.flat().flatMap(({ uses }) => uses.filter((use) => use.certain)).length;
      }
    },
  );
  await fc.assert(property, { seed: 17, numRuns: 5 });
  expect(certain).toBeGreaterThan(50);
});
