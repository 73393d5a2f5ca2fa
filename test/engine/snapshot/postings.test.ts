import fc from "fast-check";
import { expect, test } from "vitest";
import { Inverter, mergePostings } from "../../../src/engine/snapshot/inversion.js";
import { PostingList, PostingsReader } from "../../../src/engine/snapshot/postings.js";

type Unit = [key: number, count: number][];

const key = fc.oneof(fc.constantFrom(0, 1, 2 ** 31, 2 ** 32 - 1), fc.nat(2 ** 32 - 1), fc.nat(20));
const unit = fc.uniqueArray(fc.tuple(key, fc.integer({ min: 1, max: 255 })), {
  selector: ([termKey]) => termKey,
});
const units = fc.array(unit, { maxLength: 150, size: "max" });

function invert(...batches: Unit[][]) {
  const inverter = new Inverter();
  for (const batch of batches) {
    let end = 0;
    inverter.add({
      keys: Int32Array.from(batch.flat(), ([termKey]) => termKey),
      counts: Uint8Array.from(batch.flat(), ([, count]) => count),
      ends: Int32Array.from(batch, (terms) => (end += terms.length)),
    });
  }
  return inverter.finish();
}

function read(reader: PostingsReader, termKey: number) {
  const list = new PostingList();
  reader.read(termKey, list);
  return Array.from({ length: list.length }, (_, at) => [list.units[at], list.counts[at]]);
}

test("every term gives back exactly the units that held it", async () => {
  await fc.assert(
    fc.asyncProperty(units, units, key, async (first, second, other) => {
      const reader = new PostingsReader(await invert(first, second));
      const expected = new Map<number, number[][]>([[other, []]]);
      [...first, ...second].forEach((terms, position) => {
        for (const [termKey, count] of terms) {
          expected.set(termKey, [...(expected.get(termKey) ?? []), [position, count]]);
        }
      });
      expect([...expected.keys()].map((termKey) => read(reader, termKey))).toEqual([
        ...expected.values(),
      ]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("merging gives the bytes that inverting the kept units gives", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(units, { maxLength: 3 }),
      fc.integer({ min: 2, max: 5 }),
      async (all, step) => {
        const isKept = (_: unknown, position: number) => position % step !== 0;
        let next = 0;
        const packed = await Promise.all(all.map((layer) => invert(layer)));
        const merged = await mergePostings(
          all.map((layer, position) => ({
            postings: new PostingsReader(packed[position]),
            newUnits: Int32Array.from(layer, (terms, at) => (isKept(terms, at) ? next++ : -1)),
          })),
        );
        expect(
          Buffer.compare(merged, await invert(...all.map((layer) => layer.filter(isKept)))),
        ).toBe(0);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});
