import type { Definition, DefinitionKind } from "../../model/facts.js";
import { termsOfText } from "../../search/terms.js";
import type { Passage } from "./passages.js";
import { cachedBy } from "./piece.js";

export interface Outline {
  readonly definitions: readonly Definition[];
  /** Positions in `definitions`: what concerns the task, best first, then what the file offers. */
  readonly ranked: readonly number[];
  /** How many of `ranked` concern the task. */
  readonly relevant: number;
}

export interface ShownDefinition {
  readonly definition: Definition;
  readonly isMember: boolean;
}

/** A definition that scores less than this share of the file's best is left to the count. */
const WEAKEST_SHARE = 0.35;
/** Lines that an outline has even when the task's words point at none. */
const FEWEST_LINES = 3;
/** A file with no more definitions than this shows them all, where there is room. */
const SHORT_OUTLINE = 6;
const MOST_LINES = 16;

const KIND_WEIGHTS: Record<DefinitionKind, number> = {
  function: 1,
  method: 1,
  class: 1,
  macro: 0.9,
  interface: 0.9,
  enum: 0.8,
  type: 0.7,
  module: 0.6,
  constant: 0.6,
  variable: 0.5,
};

const shapeOf = cachedBy((definitions: readonly Definition[]) => {
  const parents = new Int32Array(definitions.length).fill(-1);
  const ownLines = definitions.map(({ line, endLine }) => endLine - line + 1);
  const open: number[] = [];
  for (const [at, { line, endLine, parent }] of definitions.entries()) {
    while (open.length > 0 && definitions[open.at(-1)!]!.endLine < endLine) open.pop();
    const outer = open.at(-1);
    if (outer !== undefined && (parent !== undefined || definitions[outer]!.line < line)) {
      parents[at] = outer;
      ownLines[outer]! -= endLine - line + 1;
    }
    if (endLine > line) open.push(at);
  }
  return {
    parents,
    ownLines,
    terms: definitions.map(({ name }) => [...new Set(termsOfText(name))]),
  };
});

/** A definition matters by its name, by the words in its body, or because the caller named it. */
export function outlineFor(
  definitions: readonly Definition[],
  passages: readonly Passage[],
  weights: ReadonlyMap<string, number>,
  reason: string,
): Outline {
  const { terms, ownLines, parents } = shapeOf(definitions);
  const nameScores = terms.map((own) => nameScore(own, weights));
  const bodyScores = bodyScoresOf(definitions, ownLines, passages);
  const bestName = nameScores.reduce((best, score) => Math.max(best, score), Number.EPSILON);
  const quoted = new Set(reason.match(/(?<=[`.])[^`.\s]+(?=`)/g));

  const scores = definitions.map(({ name, kind }, at) => {
    const score = (nameScores[at]! / bestName + bodyScores[at]!) * KIND_WEIGHTS[kind];
    return quoted.has(name) ? 2 + score : score;
  });
  const best = scores.reduce((most, score) => Math.max(most, Math.min(score, 2)), Number.EPSILON);
  const relevant = [...scores.keys()]
    .filter((at) => scores[at]! >= best * WEAKEST_SHARE)
    .sort((left, right) => scores[right]! - scores[left]!)
    .slice(0, MOST_LINES);

  const prominence = (at: number): number => {
    const { exported, kind, line, endLine } = definitions[at]!;
    const reach = (exported ? 2 : 1) * (parents[at] === -1 ? 2 : 1);
    return reach * KIND_WEIGHTS[kind] * Math.log(2 + endLine - line);
  };
  const others = [...scores.keys()]
    .filter((at) => !relevant.includes(at))
    .map((at) => ({ at, prominence: prominence(at) }))
    .sort((left, right) => right.prominence - left.prominence)
    .slice(0, MOST_LINES);
  return {
    definitions,
    ranked: [...relevant, ...others.map(({ at }) => at)],
    relevant: relevant.length,
  };
}

function nameScore(terms: readonly string[], weights: ReadonlyMap<string, number>): number {
  const matched = terms.filter((term) => weights.has(term));
  const sum = matched.reduce((total, term) => total + weights.get(term)!, 0);
  return matched.length === 0 ? 0 : sum * Math.sqrt(matched.length / terms.length);
}

/** From 0 to 1: the best passage that a definition has a fair part of. */
function bodyScoresOf(
  definitions: readonly Definition[],
  ownLines: readonly number[],
  passages: readonly Passage[],
): number[] {
  const best = passages.reduce((most, { score }) => Math.max(most, score), Number.EPSILON);
  let first = 0;
  return definitions.map(({ line, endLine }, at) => {
    while (first < passages.length && passages[first]!.endLine < line) first++;
    // A class is mostly its members, and they answer for their own lines.
    if (ownLines[at]! * 2 < endLine - line) return 0;
    let score = 0;
    for (let next = first; next < passages.length && passages[next]!.line <= endLine; next++) {
      const passage = passages[next]!;
      const shared = Math.min(endLine, passage.endLine) - Math.max(line, passage.line) + 1;
      const share = Math.min(1, (2 * shared) / (passage.endLine - passage.line + 1));
      score = Math.max(score, (passage.score / best) * share);
    }
    return score ** 2;
  });
}

/** In line order. A member brings its class along, and stands under it. */
export function shownOf(
  { definitions, ranked, relevant }: Outline,
  most: number,
): ShownDefinition[] {
  const { parents } = shapeOf(definitions);
  const isShort = definitions.length <= SHORT_OUTLINE;
  const wanted =
    isShort || relevant === 0 ? most : Math.min(most, Math.max(relevant, FEWEST_LINES));
  const shown = new Set(ranked.slice(0, wanted));
  for (const at of [...shown]) if (parents[at] !== -1) shown.add(parents[at]!);
  return [...shown]
    .sort((left, right) => left - right)
    .map((at) => ({ definition: definitions[at]!, isMember: shown.has(parents[at]!) }));
}
