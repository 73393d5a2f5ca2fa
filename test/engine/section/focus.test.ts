import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sectionForTask } from "../../../src/engine/section/pipeline.js";
import { DEFAULT_LIMITS } from "../../../src/model/limits.js";
import { indexOf, type Contents } from "../../support/indexes.js";

const MARKER = "… [Repository shortened to fit the context budget]";
const RULES = { limits: DEFAULT_LIMITS, secretPatterns: [] };
const numbered = (count: number, entry: (at: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => entry(at)));
const caller = (name: string, from: string, callee: string) =>
  `import { ${callee} } from "${from}";\nexport function ${name}() {\n  return ${callee}();\n}\n`;

const SHOP = {
  "package.json": JSON.stringify({ name: "shop", scripts: { test: "vitest" } }),
  "src/refund.ts": `export function issueRefund(order) {\n  throw new Error("The order was settled twice");\n}\n`,
  "src/cart.ts": `export class Cart {\n  total() {}\n}\nexport const sum = (cart: Cart) => cart.total();\nexport const guess = (thing) => thing.total();\nexport function unused() {}\n`,
  "src/checkout.ts": caller("cancel", "./refund.js", "issueRefund"),
  "test/refund.test.ts": caller("refunds", "../src/refund.js", "issueRefund"),
  ...numbered(50, (at) => [
    `src/widgets/kind${at}.ts`,
    `export function draw${at}(order) {\n  return paint(widget, order);\n}\n`,
  ]),
};

async function codeOf(contents: Contents) {
  const repository = { name: "shop", branch: "main", index: await indexOf(contents) };
  return { repositories: [repository], warnings: [] };
}
const shop = await codeOf(SHOP);

const section = (task: string, options = {}, code = shop) =>
  sectionForTask(code, { task, files: [], symbols: [], ...options }, RULES);
const entriesIn = (text: string) => [...text.matchAll(/^\d+\. (\S+)/gm)].map(([, path]) => path);
const outlinesIn = (text: string) => text.match(/^ +L\d+.*/gm) ?? [];
const usesIn = (text: string) => /^Uses of [^]*/m.exec(text)?.[0] ?? "";

const PLAIN = `An order fails with "The order was settled twice"`;

describe("text is spent by confidence", () => {
  test("a function that is plainly it comes with its callers and its test, and little else", async () => {
    const { text, files, held, warnings } = await section(PLAIN);
    expect(text).toContain("   L1-3 export function issueRefund(order)\n");
    expect(text).toContain("One definition stands out, `issueRefund` (src/refund.ts:1): ");
    expect(usesIn(text)).toContain("src/checkout.ts: L1 import; L3 in cancel\n");
    expect(usesIn(text)).toContain("test/refund.test.ts: L1 import; L3 in refunds\n");
    expect(entriesIn(text).length).toBeLessThan(8);
    expect(text).toContain(
      `Not shown: ${40 - entriesIn(text).length} weaker matches. Give a limit`,
    );
    expect([files.length, warnings, text.includes(MARKER)]).toEqual([40, [], false]);
    expect(new Set(held.map(({ path }) => path))).toEqual(
      new Set([...entriesIn(text), "src/checkout.ts", "test/refund.test.ts"]),
    );
  });

  test("flat scores show more, and say that the match is weak", async () => {
    const [plain, weak] = [await section(PLAIN), await section("paint the widget")];
    expect(weak.text).toContain("The match is weak");
    expect(plain.text).not.toContain("The match is weak");
    expect(outlinesIn(weak.text).length).toBeGreaterThan(2 * outlinesIn(plain.text).length);
  });

  test.each([{ limit: 40 }, { budget: 80_000 }])("%j gives all that and more", async (options) => {
    const [focused, full] = [await section(PLAIN), await section(PLAIN, options)];
    expect(entriesIn(full.text)).toEqual(focused.files.map(({ path }) => path));
    expect(outlinesIn(full.text)).toEqual(expect.arrayContaining(outlinesIn(focused.text)));
    expect(full.text).not.toContain("Not shown");
  });

  test("a named file is outlined, whatever the task", async () => {
    const { text } = await section(PLAIN, { files: ["src/cart.ts"] });
    expect(text).toMatch(/^1\. src\/cart\.ts .*\n {3}L1-3 export class Cart\n/m);
    expect(text).toContain("export function issueRefund(order)");
  });

  test("no task gives the overview, with no verdict", async () => {
    const { text, files } = await section("");
    expect(entriesIn(text)).toEqual(files.map(({ path }) => path));
    expect(text).not.toMatch(/weak|likeliest|stands out|Uses of/);
  });

  test("translations are one entry, also in full", async () => {
    const locales = ["de", "en", "fr", "nl"].map((code) => [`i18n/${code}.json`, `{"passkey":1}`]);
    const code = await codeOf(Object.fromEntries(locales));
    const { text, files } = await section("passkey", { limit: 40 }, code);
    expect([entriesIn(text), files.length]).toEqual([["i18n/en.json"], 4]);
    expect(text).toContain("stands for 3 variants, i18n/{de,fr,nl}.json");
  });
});

describe("a named symbol brings its uses", () => {
  const ALL = `Uses of \`issueRefund\` (src/refund.ts:1): 4 in 2 files. The list is complete.\n`;

  test.each([
    ["Rename issueRefund to refundOrder", []],
    ["", ["issueRefund"]],
    ["paint the widget", ["issueRefund()", "noSuchThing"]],
  ])("from the task %j and the symbols %j", async (task, symbols) => {
    const { text, manifest } = await section(task, { symbols });
    expect(usesIn(text)).toContain(ALL);
    expect(usesIn(text).match(/^Uses of/gm)).toHaveLength(1);
    expect(manifest.at(-1)).toMatchObject({ kind: "uses", reference: "issueRefund" });
  });

  test("a method's uses are told from what only has its name", async () => {
    const { text } = await section("Let Cart.total take a currency");
    expect(usesIn(text)).toBe(
      "Uses of `Cart.total` (src/cart.ts:2): 2 in 1 file. The list is complete. At a ?, only the name matches.\n" +
        "   src/cart.ts: L4 in sum; L5? in guess\n",
    );
  });

  test("a plain word is a symbol in a task about its uses", async () => {
    const { text } = await section("who calls unused");
    expect(usesIn(text)).toBe(
      "Uses of `unused` (src/cart.ts:6): none found. The list is complete.\n",
    );
  });

  test("a list that leaves some out says so, and keeps places for tests", async () => {
    const many = numbered(70, (at) => [
      `src/c${at}.ts`,
      caller(`c${at}`, "./refund.js", "issueRefund"),
    ]);
    const code = await codeOf({ ...SHOP, ...many });
    const { text, warnings } = await section("Rename issueRefund", {}, code);
    expect(usesIn(text)).toContain("144 in 72 files. The list is incomplete: 100 are listed");
    expect(usesIn(text)).toContain("test/refund.test.ts: L1 import; L3 in refunds");
    expect(warnings).toEqual([]);
    const full = await section("Rename issueRefund", { limit: 5 }, code);
    expect(usesIn(full.text)).toContain("144 in 72 files. The list is complete.");
  });

  test("a file that was not parsed makes the list incomplete", async () => {
    const tooLarge = "issueRefund();\n".repeat(DEFAULT_LIMITS.fileBytes / 10);
    const code = await codeOf({ ...SHOP, "src/packed.js": tooLarge });
    const { text } = await section("", { symbols: ["issueRefund"] }, code);
    expect(usesIn(text)).toContain("The list is incomplete: more may be in src/packed.js");
  });

  test("within any budget, and a list is called complete only when it is", async () => {
    const check = async (budget: number) => {
      const { text, manifest } = await section(PLAIN, { budget, symbols: ["issueRefund"] });
      expect(text.length).toBeLessThanOrEqual(budget);
      expect(manifest.some(({ kind }) => kind === "uses")).toBe(text.includes("Uses of"));
      const isWhole = usesIn(text).match(/\bL\d/g)?.length === 4;
      expect(text.includes("The list is complete")).toBe(isWhole);
      if (!isWhole) expect(text).toContain(MARKER);
    };
    await fc.assert(fc.asyncProperty(fc.integer({ min: 300, max: 2_000 }), check), { seed: 1 });
  });
});

test("a task about a symbol's uses lists no other matches", async () => {
  expect(entriesIn((await section("rename issueRefund to refund")).text)).toEqual([
    "src/refund.ts",
  ]);
});

test("a word that most files have is not given as evidence", async () => {
  const { files } = await section("Export a settled order");
  expect(files[0].reason).toContain('"settled"');
  expect(files[0].reason).not.toContain("Export");
});

test("a view's entry names the template that it renders for the task", async () => {
  const code = await codeOf({
    "manage.py": "",
    "requirements.txt": "django\n",
    "shop/views.py": `from django.shortcuts import render\n\ndef receipt(request):\n    return render(request, "receipt.html")\n`,
    "shop/templates/receipt.html": "<h1>Receipt</h1>\n",
  });
  const { text } = await section("The receipt lacks a date", {}, code);
  expect(text).toContain("renders shop/templates/receipt.html");
});

test("a long report with flat scores outlines more definitions than the answer's 30", async () => {
  const steps = Array.from(
    { length: 60 },
    (_, at) => `export function step${at}() {\n${"  paint(widget);\n".repeat(20)}}\n`,
  );
  const code = await codeOf({ "steps.ts": steps.join("") });
  const { text, definitions } = await section("The widget does not paint. ".repeat(20), {}, code);
  expect([outlinesIn(text).length, definitions.length]).toEqual([45, 30]);
});
