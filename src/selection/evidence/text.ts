import type { Postings } from "../../model/repository-index.js";
import type { Corpus } from "../corpus.js";
import { remembered } from "../remember.js";
import type { Search } from "../search.js";
import { bm25, rarityOf, saturationsOf, Tally, wholeTask } from "./bm25.js";

interface Occurrences {
  readonly inChunks: Postings;
  readonly inFiles: Postings;
  readonly rarity: number;
}

/** Where each of the task's terms occurs. */
export const occurrences = remembered(({ corpus, task }: Search): Map<string, Occurrences> => {
  const { fileOfChunk, files } = corpus;
  const tally = new Tally(files.length);
  return new Map(
    task.terms.map(({ term }) => {
      const inChunks = corpus.inChunks(term);
      const { units, counts } = inChunks;
      for (let position = 0; position < units.length; position++) {
        tally.add(fileOfChunk[units[position]!]!, counts[position]!);
      }
      const inFiles = tally.take();
      return [term, { inChunks, inFiles, rarity: rarityOf(inFiles.units.length, files.length) }];
    }),
  );
});

export const fileLengths = remembered(({ files, fileOfChunk, chunkLengths }: Corpus) => {
  const lengths = new Int32Array(files.length);
  for (let chunk = 0; chunk < chunkLengths.length; chunk++) {
    lengths[fileOfChunk[chunk]!]! += chunkLengths[chunk]!;
  }
  return lengths;
});

const fileSaturations = remembered((corpus: Corpus) =>
  saturationsOf(fileLengths(corpus), 1.2, 0.75),
);

const chunkSaturations = remembered((corpus: Corpus) =>
  saturationsOf(corpus.chunkLengths, 1.2, 0.5),
);

export const textScores = remembered((search: Search) => {
  const found = occurrences(search);
  const saturations = fileSaturations(search.corpus);
  const scores = bm25(search.task.terms, saturations, (term) => found.get(term)!.inFiles);
  return { title: scores.title, task: wholeTask(scores) };
});

/** By file, the score of its best chunk. */
export const passageScores = remembered((search: Search) => {
  const { corpus, task } = search;
  const found = occurrences(search);
  const scores = bm25(task.terms, chunkSaturations(corpus), (term) => found.get(term)!.inChunks);
  return { title: bestByFile(corpus, scores.title), task: bestByFile(corpus, wholeTask(scores)) };
});

export function bestByFile({ files, fileOfChunk }: Corpus, scores: Float32Array): Float32Array {
  const best = new Float32Array(files.length);
  for (let chunk = 0; chunk < scores.length; chunk++) {
    const file = fileOfChunk[chunk]!;
    if (scores[chunk]! > best[file]!) best[file] = scores[chunk]!;
  }
  return best;
}
