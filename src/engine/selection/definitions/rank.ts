import type { Definition } from "../../../model/facts.js";
import type { FileId } from "../../../model/files.js";
import { exactNames } from "../../terms/fields.js";
import { append } from "../../../model/lists.js";
import { strongest } from "../evidence/strongest.js";
import { joinedClauses } from "../explain.js";
import type { Weights } from "../rank.js";
import { DEFINITIONS_KEY, FILE_MEASURES } from "./file-measures.js";
import { isFunction } from "./parts.js";
import type { Candidate, Pool } from "./pool.js";
import { LENT_KEYS, lentBy } from "./second-pass.js";
import { pointedAtByTitle } from "./signals/frame.js";
import { DEFINITION_MEASURES, DEFINITION_SIGNALS } from "./signals/registry.js";

type DefinitionWeights = Pick<Weights, "definitions" | "definitionFiles">;

export interface RankedDefinition {
  readonly file: FileId;
  readonly definition: Definition;
  readonly probability: number;
  readonly via: "named" | "match";
  readonly reason: string;
}

/** How many of a selection's first files have their definitions ranked. */
export const POOLED_FILES = 10;
const MOST_DEFINITIONS = 45;
/** From this chance on, a definition with no evidence of its own is changed as often as predicted. */
const LEAST_CHANCE_BY_FILE = 0.01;

/** Best first: those that `symbols` name, then those that have evidence for the task. */
export function rankDefinitions(
  pool: Pool,
  symbols: readonly string[],
  chances: Float32Array,
): RankedDefinition[] {
  const ranked = namedDefinitions(pool, symbols);
  for (const row of strongest(chances, 4 * MOST_DEFINITIONS)) {
    if (ranked.length >= MOST_DEFINITIONS) break;
    const candidate = pool.candidates[row]!;
    const { file, definition } = candidate;
    const isListed = ranked.some(
      (each) =>
        each.file === file &&
        each.definition.line === definition.line &&
        each.definition.name === definition.name,
    );
    const reason = isListed ? undefined : reasonFor(pool, candidate, chances[row]!);
    if (reason === undefined) continue;
    ranked.push({ file, definition, probability: chances[row]!, via: "match", reason });
  }
  return ranked.slice(0, MOST_DEFINITIONS);
}

export const DEFINITION_KEYS = [...DEFINITION_MEASURES.map(({ key }) => key), ...LENT_KEYS];

/** By row: the chance of its file, times the chance of the definition within the file. */
export function chancesOf(pool: Pool, weights: DefinitionWeights): Float32Array {
  return chancesBy(pool, columnsOf(pool, weights), weights);
}

/** The values for each of `DEFINITION_KEYS`. The last rest on the chances that the first give. */
export function columnsOf(pool: Pool, weights: DefinitionWeights): Float32Array[] {
  const own = DEFINITION_MEASURES.map(({ measure }) => measure(pool));
  return [...own, ...lentBy(pool, chancesBy(pool, own, weights))];
}

function chancesBy(
  pool: Pool,
  columns: readonly Float32Array[],
  weights: DefinitionWeights,
): Float32Array {
  const scores = new Float64Array(pool.candidates.length);
  columns.forEach((values, column) => {
    const weight = weights.definitions[DEFINITION_KEYS[column]!] ?? 0;
    for (let row = 0; row < scores.length; row++) scores[row]! += weight * values[row]!;
  });
  const odds = scores.map(Math.exp);
  pool.files.forEach((_, place) => {
    const ofFile = odds.subarray(pool.firstRows[place], pool.firstRows[place + 1]);
    const total = sumOf(ofFile);
    let score = (weights.definitionFiles[DEFINITIONS_KEY] ?? 0) * Math.log(total);
    for (const [key, measure] of Object.entries(FILE_MEASURES)) {
      score += (weights.definitionFiles[key] ?? 0) * measure(pool, place);
    }
    const scale = Math.exp(score) / total;
    for (let row = 0; row < ofFile.length; row++) ofFile[row]! *= scale;
  });
  const others = sumOf(odds);
  for (const { row } of pointedAtByTitle(pool)) odds[row]! += others;
  const total = sumOf(odds);
  return new Float32Array(odds.map((each) => each / total));
}

/** The pool's files that have definitions, by the chance that the changed one is among theirs. */
export function filesByChance({ files, firstRows }: Pool, chances: Float32Array): FileId[] {
  return files
    .map(({ file }, place) => ({
      file,
      own: chances.subarray(firstRows[place], firstRows[place + 1]),
    }))
    .filter(({ own }) => own.length > 0)
    .map(({ file, own }) => ({ file, chance: sumOf(own) }))
    .sort((left, right) => right.chance - left.chance)
    .map(({ file }) => file);
}

function sumOf(values: Float32Array | Float64Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at]!;
  return sum;
}

/** A task that is one name and nothing else asks for that definition, as a symbol does. */
function namedDefinitions({ search, files }: Pool, symbols: readonly string[]): RankedDefinition[] {
  const [title, ...more] = search.task.lines;
  const asked = title && more.length === 0 && !/\s/.test(title.text.trim()) ? [title.text] : [];
  if (symbols.length + asked.length === 0) return [];
  const byName = new Map<string, { file: FileId; definition: Definition }[]>();
  for (const { file } of files) {
    const place = search.corpus.locate(file);
    for (const definition of place.index.definitions(place.file)) {
      for (const name of exactNames(definition)) append(byName, name, { file, definition });
    }
  }
  const found = new Map<Definition, RankedDefinition>();
  const add = (name: string | undefined, where: string): void => {
    for (const each of byName.get(name ?? "") ?? []) {
      if (found.has(each.definition)) continue;
      const reason = `the ${where} names \`${name}\``;
      found.set(each.definition, { ...each, probability: 1, via: "named", reason });
    }
  };
  for (const name of symbols)
    add(
      exactNames({ name }).findLast((each) => byName.has(each)),
      "request",
    );
  for (const name of asked) add(exactNames({ name }).at(-1), "task");
  return [...found.values()];
}

function reasonFor(pool: Pool, candidate: Candidate, chance: number): string | undefined {
  const own = joinedClauses(DEFINITION_SIGNALS, (signal) => signal.reason?.(pool, candidate));
  const { terms, isLookup } = pool.search.task;
  const isInMatch = terms.length > 0 && pool.files[candidate.place]!.via === "match";
  const isLikely = isInMatch && !isLookup && chance >= LEAST_CHANCE_BY_FILE;
  return (
    own ?? (isLikely && isFunction(candidate.definition) ? "only its file matches" : undefined)
  );
}
