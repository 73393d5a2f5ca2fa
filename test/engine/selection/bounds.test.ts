import fc from "fast-check";
import { expect, test } from "vitest";
import { corpusOf } from "../../../src/engine/selection/corpus.js";
import { leaders } from "../../../src/engine/selection/evidence/leaders.js";
import { textEvidence } from "../../../src/engine/selection/evidence/text.js";
import { rankMatches } from "../../../src/engine/selection/rank.js";
import { searchFor } from "../../../src/engine/selection/search.js";
import { shortlist } from "../../../src/engine/selection/shortlist.js";
import WEIGHTS from "../../../src/engine/selection/weights.json" with { type: "json" };
import { indexOf } from "../../support/indexes.js";

const SYLLABLES = "ba con dur fop gal hin jok kel lum mon".split(" ");
/** As in real text, a word's share falls with its rank. */
const word = fc
  .noBias(fc.integer({ min: 0, max: 9_999 }))
  .map((roll) => Math.floor(800 ** (roll / 10_000)) + 9)
  .map((rank) => Array.from(String(rank), (digit) => SYLLABLES[Number(digit)]).join(""));
const line = fc.array(word, { minLength: 4, maxLength: 14 }).map((words) => words.join(" "));
const PLACES = ["src/%.sh", "src/%.sh", "lib/%.sh", "test/%.sh", "docs/%.txt", "vendor/%.sh"];

function filesOf(count: number, seed: number): Record<string, string> {
  const file = fc.tuple(word, fc.array(line, { minLength: 1, maxLength: 4 }));
  const entries = fc.sample(file, { seed, numRuns: count }).map(([name, passages], at) => [
    PLACES[at % PLACES.length].replace("%", `${name}-${at}`),
    // Far enough apart to be chunks of their own.
    passages.map((words) => `# ${words}`).join("\n".repeat(80)),
  ]);
  const copies = entries.slice(0, count / 10).map(([path, text]) => [`again/${path}`, text]);
  return Object.fromEntries([...entries, ...copies]);
}

const files = filesOf(900, 1);
const commits = fc
  .sample(line, { seed: 2, numRuns: 50 })
  .map((message, at) => ({ message, paths: Object.keys(files).slice(7 * at, 7 * at + 2) }));
const pushed = Object.fromEntries([
  ...Object.entries(files).slice(40),
  ...Object.entries(filesOf(60, 3)),
]);
const shop = await indexOf(pushed, { commits, previous: await indexOf(files) });
const corpora = [corpusOf([shop]), corpusOf([await indexOf(filesOf(100, 4)), shop])];

const title = fc.tuple(
  fc.constantFrom("", "Add tests for ", `See ${Object.keys(pushed)[3]} `),
  line,
);
const task = fc
  .tuple(title, fc.array(line, { maxLength: 15 }))
  .map(([start, rest]) => [start.join(""), ...rest].join("\n"));

test("leaving common terms out where they cannot matter ranks as scoring everything does", () => {
  let skipping = 0;
  const rankingOf = (search, limit: number) => ({
    shortlist: shortlist(search, limit),
    leaders: leaders(search),
    matches: rankMatches(search, WEIGHTS, limit).map(({ file, score }) => [file, score]),
  });
  fc.assert(
    fc.property(
      task,
      fc.constantFrom(...corpora),
      fc.constantFrom(1, 200, 400, 600, 900),
      fc.constantFrom(1, 40, 130),
      (text, corpus, commonFrom, limit) => {
        const exhaustive = { ...searchFor(corpus, text), commonFrom: Infinity };
        const bounded = { ...searchFor(corpus, text), commonFrom };
        expect(rankingOf(bounded, limit)).toEqual(rankingOf(exhaustive, limit));
        const exact = textEvidence(exhaustive).passages;
        if (textEvidence(bounded).passages.some((score, file) => score < exact[file])) skipping++;
      },
    ),
    { seed: 20, numRuns: 100 },
  );
  expect(skipping).toBeGreaterThan(20);
});
