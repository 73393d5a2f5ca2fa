import fc from "fast-check";
import { expect, test } from "vitest";
import { align, hashLines } from "../../../src/engine/changes/lines.js";

const lines = fc.array(fc.nat(6), { maxLength: 30 });

test("kept lines are equal and in order, and only equal texts differ in none", () => {
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      const { kept, added, removed } = align(before, after);
      const pairs = [...kept.entries()].filter(([, now]) => now > 0);
      for (const [old, now] of pairs) expect(after[now - 1]).toBe(before[old - 1]);
      expect(pairs).toEqual(pairs.toSorted((left, right) => left[1] - right[1]));
      expect([added, removed]).toEqual([after.length - pairs.length, before.length - pairs.length]);
      expect(added + removed === 0).toBe(before.join() === after.join());
      expect(align(before, before)).toMatchObject({ added: 0, removed: 0 });
    }),
    { seed: 18 },
  );
});

test("line ends do not count", () => {
  expect(hashLines(Buffer.from("a\r\nb\r\n"))).toEqual(hashLines(Buffer.from("a\nb\n")));
});
