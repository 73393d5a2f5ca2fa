import fc from "fast-check";
import { expect, test } from "vitest";
import { NODE_HEIGHT, pictureOf } from "../../src/console/repositories/graph-layout.js";

const position = fc.nat(59);
const imports = fc.uniqueArray(
  fc.tuple(position, position, fc.integer({ min: 1, max: 50 })).filter(([from, to]) => from !== to),
  { minLength: 1, maxLength: 300, size: "max", selector: ([from, to]) => `${from} ${to}` },
);

const NODES = Array.from({ length: 60 }, (_, number) => {
  const path = number === 0 ? "constructor" : `${"x".repeat(number % 17)}${number}.ts`;
  return { path, name: path, kind: "file" as const, files: 1 };
});

test("a picture draws only true links, inside its bounds, with no node over another", () => {
  fc.assert(
    fc.property(imports, (all) => {
      const edges = all.map(([from, to, count]) => ({
        from: NODES[from].path,
        to: NODES[to].path,
        count,
      }));
      const picture = pictureOf(NODES, edges);
      expect(picture.edges).not.toEqual([]);
      for (const { from, to, count, points } of picture.edges) {
        expect(edges).toContainEqual({ from, to, count });
        const isInside = ({ x, y }) =>
          x >= 0 && x <= picture.width && y >= 0 && y <= picture.height;
        expect(points.every(isInside)).toBe(true);
      }
      for (const node of picture.nodes) {
        const overlapping = picture.nodes.filter(
          ({ x, y, width }) =>
            Math.abs(x - node.x) < (width + node.width) / 2 && Math.abs(y - node.y) < NODE_HEIGHT,
        );
        expect(overlapping).toEqual([node]);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
