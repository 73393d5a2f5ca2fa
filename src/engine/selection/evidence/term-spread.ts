import { remembered } from "../../../model/remember.js";
import type { Postings } from "../../../model/repository-index.js";
import { type Corpus, ownSource } from "../corpus.js";
import type { Search } from "../search.js";
import { rarityOf } from "./bm25.js";
import { tallyOf } from "./tally.js";

/** How a term lies in the corpus, whatever the task. */
export interface Spread {
  /** How many chunks have it. */
  readonly chunks: number;
  readonly rarity: number;
  /** A term that files repeat once they use it is a topic, and not a passing word. */
  readonly repetition: number;
}

/** The next lookup overwrites its postings. */
interface RareTerm extends Spread {
  readonly inChunks: Postings;
  readonly inFiles: Postings;
}

interface CommonTerm extends Spread {
  /** By chunk. The index counts no further than a byte does. */
  readonly counts: Uint8Array;
}

/** Rarity is judged mostly among source files: a thousand fixtures do not make a word common. */
const OTHER_FILE_SHARE = 0.05;
const MOST_KEPT_TERMS = 32;

const countedFiles = remembered((corpus: Corpus): number => {
  const source = ownSource(corpus).reduce((sum, flag) => sum + flag, 0);
  return source + OTHER_FILE_SHARE * (corpus.files.length - source);
});

/** Few terms are common, and they come in task after task. The least recently used is first. */
const commonTerms = remembered<Corpus, Map<string, CommonTerm>>(() => new Map());

export function readTerm({ corpus, commonFrom }: Search, term: string): RareTerm | CommonTerm {
  const kept = commonTerms(corpus);
  const known = kept.get(term);
  const read = known && known.chunks >= commonFrom ? known : readPostings(corpus, term);
  if (read.chunks < commonFrom) return read;
  const common = "counts" in read ? read : byChunk(corpus, read);
  kept.delete(term);
  if (kept.size >= MOST_KEPT_TERMS) kept.delete(kept.keys().next().value!);
  kept.set(term, common);
  return common;
}

function readPostings(corpus: Corpus, term: string): RareTerm {
  const inChunks = corpus.inChunks(term);
  const inFiles = tallyOf(corpus).ofChunks(inChunks, corpus.fileOfChunk);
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
  return {
    chunks: inChunks.units.length,
    rarity: rarityOf(matching, countedFiles(corpus)),
    repetition: doublings / (units.length || 1),
    inChunks,
    inFiles,
  };
}

function byChunk(corpus: Corpus, { chunks, rarity, repetition, inChunks }: RareTerm): CommonTerm {
  const counts = new Uint8Array(corpus.chunkLengths.length);
  for (let at = 0; at < chunks; at++) counts[inChunks.units[at]!] = inChunks.counts[at]!;
  return { chunks, rarity, repetition, counts };
}
