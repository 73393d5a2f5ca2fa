import fc from "fast-check";
import { expect, test } from "vitest";
import { corpusOf } from "../../../src/engine/selection/corpus.js";
import { namedFiles } from "../../../src/engine/selection/named.js";
import { indexOf } from "../../support/indexes.js";

test("each named path finds what a look at every file would", async () => {
  // These names sort on both sides of "a/".
  const names = fc.constantFrom("a", "a-b", "a.b", "a0", "b");
  const path = fc.array(names, { minLength: 1, maxLength: 4 }).map((each) => each.join("/"));
  const repositories = [];
  for (const seed of [1, 2]) {
    const files = fc.sample(path, { seed, numRuns: 60 }).map((each) => [`${each}/f`, ""]);
    repositories.push({
      name: `r${seed}`,
      branch: null,
      index: await indexOf(Object.fromEntries(files)),
    });
  }
  const corpus = corpusOf(repositories.map(({ index }) => index));
  const all = corpus.files.map((_, file) => file);
  const lastFirst = (left: number, right: number) => right - left;
  const plainly = (typed: string) =>
    [
      (each: string) => each === typed,
      (each: string) => each.startsWith(`${typed}/`),
      (each: string) => each.endsWith(`/${typed}`),
    ]
      .map((fits) => all.filter((file) => fits(corpus.pathOf(file))))
      .find((files) => files.length > 0) ?? [];

  const typed = fc.array(
    fc.oneof(
      path,
      path.map((each) => `${each}/f`),
    ),
  );
  const property = fc.property(typed, (files) => {
    const request = { task: "", files, symbols: [], limit: 40 };
    const named = namedFiles(corpus, repositories, request, () => false, lastFirst);
    const expected = files.flatMap((each) => plainly(each).sort(lastFirst).slice(0, 10));
    expect(named.files.map(({ file }) => file)).toEqual([...new Set(expected)]);
    const missing = files.filter((each) => plainly(each).length === 0);
    expect(named.warnings).toEqual(missing.map((path) => ({ kind: "no-such-file", path })));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
