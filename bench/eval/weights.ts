import {
  DEFINITIONS_KEY,
  FILE_MEASURES,
} from "../../src/engine/selection/definitions/file-measures.js";
import { DEFINITION_KEYS } from "../../src/engine/selection/definitions/rank.js";
import type { Weights } from "../../src/engine/selection/rank.js";
import { MEASURES } from "../../src/engine/selection/signals/registry.js";
import { sampleOfFiles, type MeasuredFile } from "./definition-samples.js";
import { fitWeights, type Sample } from "./fit.js";
import type { MeasuredTask } from "./samples.js";

type WeightSet = Weights[keyof Weights];

const FILE_KEYS = MEASURES.map(({ key }) => key);

/** `start` saves steps when it is near the answer. A set that no task teaches stays as it is. */
export function withFileWeights(start: Weights, tasks: readonly MeasuredTask[]): Weights {
  const samplesOf = (isQuestion: boolean, kind: "withHistory" | "withoutHistory"): Sample[] =>
    tasks.filter((task) => task.isQuestion === isQuestion).map((task) => task[kind]);
  const withHistory = fitted(FILE_KEYS, samplesOf(false, "withHistory"), start.withHistory);
  return {
    ...start,
    withHistory,
    withoutHistory: fitted(FILE_KEYS, samplesOf(false, "withoutHistory"), start.withoutHistory),
    // The questions have few tests, pages or traces, so what the changes teach of those stands.
    lookups: fitted(FILE_KEYS, samplesOf(true, "withHistory"), start.lookups, withHistory),
  };
}

export function withDefinitionWeights(start: Weights, tasks: readonly MeasuredFile[][]): Weights {
  const definitions = fitted(
    DEFINITION_KEYS,
    tasks.flat().map(({ within }) => within),
    start.definitions,
  );
  const within = DEFINITION_KEYS.map((key) => definitions[key] ?? 0);
  const definitionFiles = fitted(
    [...Object.keys(FILE_MEASURES), DEFINITIONS_KEY],
    tasks.map((files) => sampleOfFiles(files, within)),
    start.definitionFiles,
  );
  return { ...start, definitions, definitionFiles };
}

function fitted(
  keys: readonly string[],
  samples: readonly Sample[],
  start: WeightSet,
  centre: WeightSet = {},
): WeightSet {
  const telling = samples.filter(({ goldRows }) => goldRows.length > 0);
  if (telling.length === 0) return start;
  const listed = (weights: WeightSet): number[] => keys.map((key) => weights[key] ?? 0);
  const weights = fitWeights(telling, listed(start), listed(centre));
  const rounded = keys.map((key, at) => [key, Number(weights[at]!.toFixed(2))] as const);
  return Object.fromEntries(rounded.filter(([, weight]) => weight !== 0));
}
