import type { Definition, DefinitionKind } from "../../model/facts.js";
import { listAt, type Lists } from "../../model/lists.js";
import { chunkStarts } from "../terms/chunks.js";
import type { Passage } from "./passages.js";
import { cachedByFile } from "./caches.js";

/** What an outline needs of a file, whatever the task. Lists run parallel to `definitions`. */
export interface FileShape {
  readonly definitions: readonly Definition[];
  /** The position of the enclosing definition, or -1. */
  readonly parents: Int32Array;
  /** Lines outside its members. */
  readonly ownLines: readonly number[];
  /** The distinct keys of each name's terms. */
  readonly keys: Lists;
  /** Positions of what the file offers: exported, outermost and long first. */
  readonly prominent: readonly number[];
  readonly chunkStarts: readonly number[];
}

export interface Outline {
  readonly shape: FileShape;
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
/** Down to this share, a definition still says more of the task than an unrelated one. */
const FAINTEST_SHARE = 0.05;
const MAIN_TERMS = 4;
/** The part of its allowance that an outline fills even when the task points at less. */
const LEAST_FILL = 0.6;
/** A file with no more definitions than this shows them all, where there is room. */
const SHORT_OUTLINE = 6;
const MOST_LINES = 16;

const KIND_WEIGHTS: Record<DefinitionKind, number> = {
  function: 1,
  method: 1,
  class: 1,
  mixin: 1,
  rule: 1,
  macro: 0.9,
  interface: 0.9,
  enum: 0.8,
  type: 0.7,
  module: 0.6,
  constant: 0.6,
  variable: 0.5,
};

export const shapeOf = cachedByFile((index, file): FileShape => {
  const definitions = index.definitions(file);
  const parents = new Int32Array(definitions.length).fill(-1);
  const ownLines = definitions.map(({ line, endLine }) => endLine - line + 1);
  const open: number[] = [];
  for (let at = 0; at < definitions.length; at++) {
    const { line, endLine, parent } = definitions[at]!;
    while (open.length > 0 && definitions[open.at(-1)!]!.endLine < endLine) open.pop();
    const outer = open.at(-1);
    if (outer !== undefined && (parent !== undefined || definitions[outer]!.line < line)) {
      parents[at] = outer;
      ownLines[outer]! -= endLine - line + 1;
    }
    if (endLine > line) open.push(at);
  }
  const prominence = definitions.map(({ exported, kind, line, endLine }, at) => {
    const reach = (exported ? 2 : 1) * (parents[at] === -1 ? 2 : 1);
    return reach * KIND_WEIGHTS[kind] * Math.log(2 + endLine - line);
  });
  return {
    definitions,
    parents,
    ownLines,
    keys: distinctKeys(index.words.definedKeys(file), definitions.length),
    prominent: [...prominence.keys()]
      .sort((left, right) => prominence[right]! - prominence[left]!)
      .slice(0, MOST_LINES),
    chunkStarts: chunkStarts(index.files[file]!.lines, definitions),
  };
});

function distinctKeys(defined: Int32Array, count: number): Lists {
  const starts = new Int32Array(count + 1);
  const items = new Int32Array(defined.length - count);
  for (let name = 0, at = 0, end = 0; name < count; name++) {
    for (const last = at + defined[at]!; at < last;) {
      const key = defined[++at]!;
      let earlier = starts[name]!;
      while (earlier < end && items[earlier] !== key) earlier++;
      if (earlier === end) items[end++] = key;
    }
    at++;
    starts[name + 1] = end;
  }
  return { starts, items };
}

/**
 * The `leaders`, which were ranked across files, come first. Any other definition matters by its
 * name, by the words in its body, or because the caller named it.
 */
export function outlineFor(
  shape: FileShape,
  passages: readonly Passage[],
  weights: ReadonlyMap<number, number>,
  reason: string,
  leaders: readonly Definition[],
): Outline {
  const { definitions, keys, ownLines, prominent } = shape;
  const nameScores = definitions.map((_, at) => nameScore(keys, at, weights));
  const bodyScores = bodyScoresOf(definitions, ownLines, passages);
  const bestName = nameScores.reduce((best, score) => Math.max(best, score), Number.EPSILON);
  const quoted = new Set(reason.match(/(?<=[`.])[^`.\s]+(?=`)/g));

  const scores = definitions.map(({ name, kind }, at) => {
    const score = (nameScores[at]! / bestName + bodyScores[at]!) * KIND_WEIGHTS[kind];
    return quoted.has(name) ? 2 + score : score;
  });
  const best = scores.reduce((most, score) => Math.max(most, Math.min(score, 2)), Number.EPSILON);
  const scoring = [...scores.keys()]
    .filter((at) => scores[at]! >= best * FAINTEST_SHARE)
    .sort((left, right) => scores[right]! - scores[left]!);
  const strong = scoring.filter((at) => scores[at]! >= best * WEAKEST_SHARE).slice(0, MOST_LINES);
  // Many names can share one of the task's words. Each of its main words gets a line first.
  const covering = [...weights.keys()]
    .slice(0, MAIN_TERMS)
    .flatMap(
      (key) => scoring.find((at) => nameScores[at]! > 0 && listAt(keys, at).includes(key)) ?? [],
    );
  const leading = leaders.map(({ name, line }) =>
    definitions.findIndex((each) => each.line === line && each.name === name),
  );
  const relevant = new Set([...leading, ...strong.slice(0, 2), ...covering, ...strong]);
  const ranked = new Set([...relevant, ...scoring.slice(0, MOST_LINES), ...prominent]);
  return { shape, ranked: [...ranked], relevant: relevant.size };
}

function nameScore(
  { starts, items }: Lists,
  name: number,
  weights: ReadonlyMap<number, number>,
): number {
  let sum = 0;
  let matched = 0;
  for (let at = starts[name]!; at < starts[name + 1]!; at++) {
    const weight = weights.get(items[at]!);
    if (weight === undefined) continue;
    sum += weight;
    matched++;
  }
  return matched === 0 ? 0 : sum * Math.sqrt(matched / (starts[name + 1]! - starts[name]!));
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
export function shownOf({ shape, ranked, relevant }: Outline, most: number): ShownDefinition[] {
  const { definitions, parents } = shape;
  const isShort = definitions.length <= SHORT_OUTLINE;
  const wanted =
    isShort || relevant === 0
      ? most
      : Math.min(most, Math.max(relevant, Math.ceil(most * LEAST_FILL)));
  const shown = new Set(ranked.slice(0, wanted));
  for (const at of [...shown]) if (parents[at] !== -1) shown.add(parents[at]!);
  return [...shown]
    .sort((left, right) => left - right)
    .map((at) => ({ definition: definitions[at]!, isMember: shown.has(parents[at]!) }));
}
