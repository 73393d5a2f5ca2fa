import type { FileId } from "../../../model/files.js";
import { remembered } from "../../../model/remember.js";
import { partsOf } from "../definitions/parts.js";
import { UnitSet } from "../evidence/unit-set.js";
import type { Search } from "../search.js";
import { weightedTerms } from "./matched-words.js";

interface Passage {
  /** The definition that fills it, or else its lines. */
  readonly label: string;
  readonly terms: readonly string[];
}

const MOST_TERMS = 12;

const heaviestTerms = remembered((search: Search) => {
  const { corpus } = search;
  return [...weightedTerms(search)].slice(0, MOST_TERMS).map(([term, weight]) => ({
    term,
    weight,
    chunks: new UnitSet(corpus.chunkLengths.length, corpus.inChunks(term).units),
  }));
});

/** The chunk of a file that has the most of the task's heaviest words. */
export function bestPassage(search: Search, file: FileId): Passage | undefined {
  const place = search.corpus.locate(file);
  const { first, end } = search.corpus.chunksOf(file);
  const terms = heaviestTerms(search);
  const best = { chunk: -1, score: 0 };
  for (let chunk = 0; chunk < end - first; chunk++) {
    let score = 0;
    for (const { weight, chunks } of terms) if (chunks.has(first + chunk)) score += weight;
    if (score > best.score) Object.assign(best, { chunk, score });
  }
  const { parts, chunks } = partsOf(place.index, place.file);
  const chunk = chunks[best.chunk];
  if (chunk === undefined) return undefined;
  const [holding] = chunk.holdings;
  const name = holding?.share === 1 && parts[holding.part]!.names.at(-1);
  const lines = chunk.endLine > chunk.line ? `L${chunk.line}-${chunk.endLine}` : `L${chunk.line}`;
  return {
    label: name ? `\`${name}\`` : lines,
    terms: terms.filter(({ chunks }) => chunks.has(first + best.chunk)).map(({ term }) => term),
  };
}
