import fc from "fast-check";
import { expect, test } from "vitest";
import { fullNameOf, usesOf } from "../../../../src/engine/symbols/uses.js";
import { usesAmong } from "../../../../src/workspace/sessions/rules/importers.js";
import { indexOf } from "../../../support/indexes.js";

test("a search in some files finds what a search of all finds in them", async () => {
  const index = await indexOf({
    "cart.ts": `export class Cart {\n  constructor() {}\n  total() {}\n}\nexport function empty() {}\nexport default new Cart();\n`,
    "heir.ts": `import { Cart } from "./cart";\nexport class Basket extends Cart {\n  total() {}\n}\n`,
    "barrel.ts": `export { empty as clear, Cart as Trolley } from "./cart";\n`,
    "renamed.ts": `import { clear, Trolley } from "./barrel";\nclear();\nnew Trolley().total();\n`,
    "of-heir.ts": `import { Basket } from "./heir";\nnew Basket().total();\n`,
    "value.ts": `import cart from "./cart";\ncart.total();\nexport const sum = (any) => any.total();\n`,
  });
  const definitions = index.files.flatMap(({ path }, file) =>
    index.definitions(file).map((definition) => ({
      changed: { symbol: fullNameOf(definition), path },
      uses: usesOf(index, file, definition).uses,
    })),
  );
  expect(definitions.flatMap(({ uses }) => uses).length).toBeGreaterThan(10);
  const property = fc.property(fc.subarray(index.files.map(({ path }) => path)), (paths) => {
    const among = usesAmong(index, new Set(paths));
    for (const { changed, uses } of definitions)
      expect(among.usesOf(changed)).toEqual(uses.filter(({ path }) => paths.includes(path)));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
