import type { Postings } from "../../model/repository-index.js";
import type { Corpus } from "../corpus.js";
import { remembered } from "../remember.js";
import type { Search } from "../search.js";
import { bm25, rarityOf, saturationsOf, Tally, titleAlone, wholeTask } from "./bm25.js";
import type { LookUp, TermWeights } from "./bm25.js";
import { inMessages } from "./history.js";
import { ownSource } from "./main-files.js";

interface Occurrences {
  readonly inChunks: Postings;
  readonly inFiles: Postings;
  readonly rarity: number;
  /** A term that files repeat once they use it is a topic, and not a passing word. */
  readonly repetition: number;
}

/** Rarity is judged mostly among source files: a thousand fixtures do not make a word common. */
const OTHER_FILE_SHARE = 0.05;

const countedFiles = remembered((corpus: Corpus): number => {
  const source = ownSource(corpus).reduce((sum, flag) => sum + flag, 0);
  return source + OTHER_FILE_SHARE * (corpus.files.length - source);
});

/** Where each of the task's terms occurs. */
export const occurrences = remembered(({ corpus, task }: Search): Map<string, Occurrences> => {
  const tally = new Tally(corpus.files.length);
  return new Map(task.terms.map(({ term }) => [term, occurrencesOf(corpus, term, tally)]));
});

function occurrencesOf(corpus: Corpus, term: string, tally: Tally): Occurrences {
  const { fileOfChunk } = corpus;
  const inChunks = corpus.inChunks(term);
  for (let position = 0; position < inChunks.units.length; position++) {
    tally.add(fileOfChunk[inChunks.units[position]!]!, inChunks.counts[position]!);
  }
  const inFiles = tally.take();
  const { units, counts } = inFiles;
  const isSource = ownSource(corpus);
  // Whole numbers, so that the sums do not depend on the order of the postings.
  let source = 0;
  let doublings = 0;
  for (let position = 0; position < units.length; position++) {
    source += isSource[units[position]!]!;
    doublings += 32 - Math.clz32(counts[position]!);
  }
  const matching = source + OTHER_FILE_SHARE * (units.length - source);
  const rarity = rarityOf(matching, countedFiles(corpus));
  return { inChunks, inFiles, rarity, repetition: doublings / (units.length || 1) };
}

const saturations = remembered(({ files, fileOfChunk, chunkLengths }: Corpus) => {
  const lengths = new Int32Array(files.length);
  for (let chunk = 0; chunk < chunkLengths.length; chunk++) {
    lengths[fileOfChunk[chunk]!]! += chunkLengths[chunk]!;
  }
  return {
    ofFiles: saturationsOf(lengths, 4, 0.9),
    ofChunks: saturationsOf(chunkLengths, 1.2, 0.5),
    flat: saturationsOf(lengths, 0.5, 0),
  };
});

/** A word that fills commit messages is how people talk about changes, and counts for less. */
export const fileScores = remembered((search: Search): Float32Array => {
  const { corpus, task } = search;
  const found = occurrences(search);
  const rarityInMessages = (term: string): number =>
    rarityOf(inMessages(search).get(term)!.units.length, corpus.messageLengths.length + 10);
  return bm25(wholeTask(task), saturations(corpus).ofFiles, (term) => ({
    postings: found.get(term)!.inFiles,
    rarity: found.get(term)!.rarity * rarityInMessages(term),
  }));
});

/** Here one word that few files have outweighs many that are merely uncommon. */
export const rareWordScores = remembered((search: Search): Float32Array => {
  const found = occurrences(search);
  return bm25(wholeTask(search.task), saturations(search.corpus).flat, (term) => ({
    postings: found.get(term)!.inFiles,
    rarity: Math.exp(0.6 * found.get(term)!.rarity),
  }));
});

export const passageScores = remembered((search: Search): Float32Array => {
  const found = occurrences(search);
  return bestPassages(search.corpus, wholeTask(search.task), (term) => ({
    postings: found.get(term)!.inChunks,
  }));
});

export const titlePassageScores = remembered((search: Search): Float32Array => {
  const found = occurrences(search);
  return bestPassages(search.corpus, titleAlone(search.task), (term) => {
    const { inChunks, rarity, repetition } = found.get(term)!;
    return { postings: inChunks, rarity: rarity * repetition };
  });
});

export const compoundScores = remembered(({ corpus, task }: Search): Float32Array => {
  const terms = new Map(task.compounds.map((term) => [term, 1]));
  return bestPassages(corpus, terms, (term) => ({ postings: corpus.inChunks(term) }));
});

/** By file, the score of its best chunk. */
function bestPassages(corpus: Corpus, terms: TermWeights, lookUp: LookUp): Float32Array {
  const { files, fileOfChunk } = corpus;
  const scores = bm25(terms, saturations(corpus).ofChunks, lookUp);
  const best = new Float32Array(files.length);
  for (let chunk = 0; chunk < scores.length; chunk++) {
    const file = fileOfChunk[chunk]!;
    if (scores[chunk]! > best[file]!) best[file] = scores[chunk]!;
  }
  return best;
}
