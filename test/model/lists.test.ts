import fc from "fast-check";
import { expect, test } from "vitest";
import { inverted, listAt, listsOf } from "../../src/model/lists.js";

test("inverting gives each number the lists that hold it, in order", () => {
  const property = fc.property(fc.array(fc.uniqueArray(fc.nat(9))), (arrays) => {
    const holders = inverted(listsOf(arrays), 10);
    for (let item = 0; item < 10; item++) {
      const expected = [...arrays.keys()].filter((list) => arrays[list].includes(item));
      expect([...listAt(holders, item)]).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1 });
});
