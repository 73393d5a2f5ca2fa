import fc from "fast-check";
import { expect, test } from "vitest";
import { withParser } from "../../../../src/engine/languages/parsing.js";
import { extractPython } from "../../../../src/engine/languages/python/extract.js";
import { skeletonOf } from "../../../../src/engine/languages/python/skeleton.js";
import { factsOf } from "../../../support/indexes.js";
import { outlineOf } from "../../../support/linking.js";

const SHOP = `LIMIT = 3
@dataclass
class Cart(Base):
    class Meta: pass
    @property
    def total(self): ...
    @total.setter
    def total(self, value): ...
    async def _sync(
        self, force: bool = False,
    ) -> None:
        def inner(): pass
        return None
if WINDOWS:
    def open_cart(): pass
type Id = int
`;

test("classes, methods, conditional functions and constants", async () => {
  expect(await outlineOf("shop.py", SHOP)).toEqual([
    "1 constant LIMIT",
    "3 class Cart",
    "4 class Cart.Meta",
    "6 method Cart.total",
    "9 method Cart._sync (private)",
    "15 function open_cart",
    "16 type Id",
  ]);
});

test("a definition has its signature and its last line", async () => {
  expect((await factsOf("shop.py", SHOP)).definitions[4]).toMatchObject({
    signature: "async def _sync(self, force: bool = False) -> None",
    endLine: 13,
  });
});

test("imports are found at any depth, with their kind, and never in text", async () => {
  const text = `"""import docs"""
import a.b, c as d  # import comment
if typing.TYPE_CHECKING:
    from .e import F
else:
    from .. import g
def load():
    from h import (i, j)
    importlib.import_module("k.l")
`;
  const { imports } = (await factsOf("shop.py", text)).linkage;
  expect(imports.map(({ specifier, kind }) => `${specifier} ${kind}`)).toEqual([
    "a.b import",
    "c import",
    ".e type-only",
    ".. import",
    "h import",
    "k.l dynamic",
  ]);
});

const STATEMENTS = [
  "value = 1",
  'text = """\ndef fake():\n"""',
  "items = [\n1, ')',\n]",
  "total = 1 + \\\n2",
  "quote = '#\\''  # (",
  "from . import sibling",
  "def brief(): return 1",
  "first = 1; import inline",
  "if quick: chosen = 1",
  "match = classes = 1",
];
const HEADS = ["def named(a=')'):", "async def typed(\nb) -> int:", "class Holder:", "if flag:"];

const indented = (lines: string[]) => lines.map((line) => `\t${line}`);
const { block } = fc.letrec<Record<string, string[]>>((tie) => ({
  block: fc.array(tie("statement"), { minLength: 1, maxLength: 3 }).map((lines) => lines.flat()),
  statement: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...STATEMENTS).map((line) => [line]),
    fc
      .tuple(fc.constantFrom(...HEADS), tie("block"))
      .map(([head, lines]) => [head, ...indented(lines)]),
  ),
}));

test("a class keeps only its definitions and imports, and lines keep their numbers", () => {
  const text = "class A:\n a = 1\n @b\n def c():\n  d()\n  import e\n f = (\n2)\ng = 3";
  expect(skeletonOf(text)).toBe("class A:\n\n 0\n def c():\n  0\n  import e\n\n 0\ng = 3");
});

test("the skeleton gives the same facts as the whole text", async () => {
  let shortened = 0;
  const property = fc.asyncProperty(block, async (lines) => {
    const text = lines.join("\n");
    if (skeletonOf(text).length < text.length) shortened++;
    await withParser(10_000, (parse) =>
      expect(extractPython(text, parse)).toEqual(extractPython(text, parse, text)),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
  expect(shortened).toBeGreaterThan(50);
});
