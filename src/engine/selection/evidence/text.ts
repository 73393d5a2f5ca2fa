// Most of a long task's postings are of a few common terms, which add little to any score. So those
// are scored only in the files that could still win with them, and those files are then "settled".
//
// That is safe. A term adds between 0 and its `most` to a score, and adding floats is monotonic. A
// score without the common terms is thus a lower bound, and that plus their `slack` an upper bound.
import type { FileId } from "../../../model/files.js";
import { remembered } from "../../../model/remember.js";
import type { Postings } from "../../../model/repository-index.js";
import type { Corpus } from "../corpus.js";
import type { Search } from "../search.js";
import type { TaskTerm } from "../task/terms.js";
import { addScores, rarityOf, saturationsOf, weightOf } from "./bm25.js";
import { inMessages } from "./history.js";
import { highestOfFiles, withinReach } from "./strongest.js";
import { tallyOf } from "./tally.js";
import { readTerm, type Spread } from "./term-spread.js";

const KINDS = ["files", "rareWords", "passages", "titlePassages"] as const;

/** For each kind of score, the most that something can add to it. */
type Most = Record<(typeof KINDS)[number], number>;

/** What settling needs of a term. Without `units`, the counts are by chunk. */
interface Kept {
  readonly most: Most;
  readonly units?: Int32Array;
  readonly counts: Uint8Array;
}

const saturations = remembered(({ files, fileOfChunk, chunkLengths }: Corpus) => {
  const lengths = new Int32Array(files.length);
  for (let chunk = 0; chunk < chunkLengths.length; chunk++) {
    lengths[fileOfChunk[chunk]!]! += chunkLengths[chunk]!;
  }
  return {
    ofFiles: saturationsOf(lengths, 4, 0.9),
    ofChunks: saturationsOf(chunkLengths, 1.2, 0.5),
    flat: new Float32Array(files.length).fill(0.5),
  };
});

/** Kept between searches: clearing 8 MB of scores takes 0.5 ms, and allocating them 3.4 ms. */
const chunkScoresOf = remembered(({ chunkLengths }: Corpus) => ({
  whole: new Float32Array(chunkLengths.length),
  title: new Float32Array(chunkLengths.length),
}));

/** The scores are by file. Those of a settled file are exact, and so is the highest of each kind. */
class TextEvidence {
  readonly spreads = new Map<string, Pick<Spread, "chunks" | "rarity">>();
  /** A word that fills commit messages is how people talk about changes, and counts for less. */
  readonly files: Float32Array;
  /** Here one word that few files have outweighs many that are merely uncommon. */
  readonly rareWords: Float32Array;
  /** Of the file's best chunk. */
  readonly passages: Float32Array;
  readonly titlePassages: Float32Array;
  readonly compounds: Float32Array;
  /** The most that the scores of a file which is not settled can lack. */
  readonly slack: Most = { files: 0, rareWords: 0, passages: 0, titlePassages: 0 };
  readonly #corpus: Corpus;
  readonly #kept: Kept[] = [];
  readonly #isSettled: Uint8Array;

  constructor(search: Search) {
    const { corpus, task, commonFrom } = search;
    const { whole, title } = chunkScoresOf(corpus);
    this.#corpus = corpus;
    this.#isSettled = new Uint8Array(corpus.files.length);
    this.files = new Float32Array(corpus.files.length);
    this.rareWords = new Float32Array(corpus.files.length);

    whole.fill(0);
    title.fill(0);
    for (const taskTerm of task.terms) {
      const read = readTerm(search, taskTerm.term);
      const most = mostOf(search, taskTerm, read);
      this.spreads.set(taskTerm.term, { chunks: read.chunks, rarity: read.rarity });
      if ("counts" in read) {
        for (const kind of KINDS) this.slack[kind] += most[kind];
        this.#kept.push({ most, counts: read.counts });
      } else {
        this.#add(read.inChunks, read.inFiles, most);
        if (whole.length < commonFrom) continue;
        const { units, counts } = read.inChunks;
        this.#kept.push({ most, units: units.slice(), counts: new Uint8Array(counts) });
      }
    }
    this.passages = bestChunks(corpus, whole);
    this.titlePassages = bestChunks(corpus, title);
    this.compounds = compoundScores(search);

    this.settle(
      KINDS.filter((kind) => this.slack[kind] > 0).flatMap((kind) =>
        withinReach(this[kind], this.slack[kind], highestOfFiles(this[kind])),
      ),
    );
  }

  isSettled(file: FileId): boolean {
    return this.#isSettled[file] === 1;
  }

  /** Scores the files anew, term by term in the task's order, so that the sums round the same. */
  settle(files: Iterable<FileId>): void {
    const corpus = this.#corpus;
    const { fileOfChunk } = corpus;
    const { whole, title } = chunkScoresOf(corpus);
    const chunks: number[] = [];
    for (const file of files) {
      if (this.isSettled(file)) continue;
      this.#isSettled[file] = 1;
      this.files[file] = this.rareWords[file] = 0;
      const { first, end } = corpus.chunksOf(file);
      for (let chunk = first; chunk < end; chunk++) chunks.push(chunk);
    }
    if (chunks.length === 0) return;

    const isDue = new Uint8Array(whole.length);
    for (const chunk of chunks) {
      isDue[chunk] = 1;
      whole[chunk] = title[chunk] = 0;
    }
    const room = { units: new Int32Array(chunks.length), counts: new Int32Array(chunks.length) };
    for (const { most, units, counts } of this.#kept) {
      const found = units ? copyDue(units, counts, isDue, room) : copyFilled(chunks, counts, room);
      const inChunks = {
        units: room.units.subarray(0, found),
        counts: room.counts.subarray(0, found),
      };
      this.#add(inChunks, tallyOf(corpus).ofChunks(inChunks, fileOfChunk), most);
    }
    for (const chunk of chunks) {
      const file = fileOfChunk[chunk]!;
      this.passages[file] = Math.max(this.passages[file]!, whole[chunk]!);
      this.titlePassages[file] = Math.max(this.titlePassages[file]!, title[chunk]!);
    }
  }

  #add(inChunks: Postings, inFiles: Postings, most: Most): void {
    const { ofFiles, ofChunks, flat } = saturations(this.#corpus);
    const { whole, title } = chunkScoresOf(this.#corpus);
    addScores(this.files, inFiles, most.files, ofFiles);
    addScores(this.rareWords, inFiles, most.rareWords, flat);
    addScores(whole, inChunks, most.passages, ofChunks);
    if (most.titlePassages > 0) addScores(title, inChunks, most.titlePassages, ofChunks);
  }
}

export const textEvidence = remembered((search: Search) => new TextEvidence(search));

export function rarityInText(search: Search, term: string): number {
  return textEvidence(search).spreads.get(term)!.rarity;
}

function mostOf(search: Search, taskTerm: TaskTerm, { chunks, rarity, repetition }: Spread): Most {
  const { messageLengths, chunkLengths } = search.corpus;
  const weight = weightOf(taskTerm);
  const commits = inMessages(search).get(taskTerm.term)!.units.length;
  return {
    files: weight * (rarity * rarityOf(commits, messageLengths.length + 10)),
    rareWords: weight * Math.exp(0.6 * rarity),
    passages: weight * rarityOf(chunks, chunkLengths.length),
    titlePassages: taskTerm.title > 0 ? rarity * repetition : 0,
  };
}

function copyDue(units: Int32Array, counts: Uint8Array, isDue: Uint8Array, into: Postings): number {
  let end = 0;
  for (let at = 0; at < units.length; at++) {
    if (isDue[units[at]!] === 0) continue;
    into.units[end] = units[at]!;
    into.counts[end++] = counts[at]!;
  }
  return end;
}

function copyFilled(chunks: readonly number[], countsByChunk: Uint8Array, into: Postings): number {
  let end = 0;
  for (let at = 0; at < chunks.length; at++) {
    const count = countsByChunk[chunks[at]!]!;
    into.units[end] = chunks[at]!;
    into.counts[end] = count;
    end += +(count > 0);
  }
  return end;
}

function compoundScores({ corpus, task }: Search): Float32Array {
  const { whole } = chunkScoresOf(corpus);
  const { ofChunks } = saturations(corpus);
  whole.fill(0);
  for (const compound of new Set(task.compounds)) {
    const inChunks = corpus.inChunks(compound);
    addScores(whole, inChunks, rarityOf(inChunks.units.length, whole.length), ofChunks);
  }
  return bestChunks(corpus, whole);
}

function bestChunks({ files, fileOfChunk }: Corpus, scores: Float32Array): Float32Array {
  // Positive floats are in the order of their bits, and whole numbers compare without a branch.
  const bits = new Int32Array(scores.buffer);
  const best = new Int32Array(files.length);
  for (let chunk = 0; chunk < bits.length; chunk++) {
    const file = fileOfChunk[chunk]!;
    const lead = bits[chunk]! - best[file]!;
    best[file]! += lead & ~(lead >> 31);
  }
  return new Float32Array(best.buffer);
}
