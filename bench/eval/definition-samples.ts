import { corpusOf } from "../../src/engine/selection/corpus.js";
import { FILE_MEASURES } from "../../src/engine/selection/definitions/file-measures.js";
import { Pool } from "../../src/engine/selection/definitions/pool.js";
import { columnsOf, POOLED_FILES } from "../../src/engine/selection/definitions/rank.js";
import type { Weights } from "../../src/engine/selection/rank.js";
import { searchFor } from "../../src/engine/selection/search.js";
import type { RepositoryIndex } from "../../src/model/repository-index.js";
import { oddsOf, type Sample } from "./fit.js";
import { goldDefinitions, keyOf } from "./gold-definitions.js";
import { selected } from "./selected.js";
import type { EvalTask } from "./tasks.js";

/** One of a task's best files. */
export interface MeasuredFile {
  /** Its definitions, against each other. */
  readonly within: Sample;
  readonly fileValues: readonly number[];
  /** Of the task. */
  readonly importance: number;
}

/** A changed line outside all functions is often an import or a blank, and says less. */
const OUTSIDE_FUNCTIONS = 0.3;

export function measurePool(
  task: EvalTask,
  index: RepositoryIndex,
  weights: Weights,
  importance: number,
): MeasuredFile[] {
  const gold = goldDefinitions(task, index);
  if (gold.all.length === 0) return [];
  // These weights leave the files in the order that they have before their definitions are read.
  const unmoved = { ...weights, definitionFiles: { place: -1 } };
  const files = selected(index, task.query, unmoved)
    .files.filter(({ via }) => via === "match")
    .slice(0, POOLED_FILES);
  const pool = new Pool(searchFor(corpusOf([index]), task.query), files);
  const columns = columnsOf(pool, weights);
  return files.flatMap(({ path }, place) => {
    const own = pool.candidates.slice(pool.firstRows[place], pool.firstRows[place + 1]);
    if (own.length === 0) return [];
    const keys = own.map(({ definition }) => keyOf(path, definition));
    const rowsOf = (wanted: readonly string[]): number[] =>
      wanted.map((key) => keys.indexOf(key)).filter((row) => row >= 0);
    const hasFunction = rowsOf(gold.functions).length > 0;
    const within = {
      values: Float32Array.from(own.flatMap(({ row }) => columns.map((column) => column[row]!))),
      goldRows: rowsOf(hasFunction ? gold.functions : gold.all),
      importance:
        (importance * (hasFunction ? 1 : OUTSIDE_FUNCTIONS)) / Math.sqrt(task.gold.length),
    };
    const fileValues = Object.values(FILE_MEASURES).map((measure) => measure(pool, place));
    return { within, fileValues, importance };
  });
}

/** The files against each other, given the weights within a file. */
export function sampleOfFiles(files: readonly MeasuredFile[], weights: readonly number[]): Sample {
  const values = files.flatMap(({ within, fileValues }) => [
    ...fileValues,
    Math.log(oddsOf(within.values, weights).reduce((sum, each) => sum + each, 0)),
  ]);
  return {
    values: Float32Array.from(values),
    goldRows: [...files.keys()].filter((row) => files[row]!.within.goldRows.length > 0),
    importance: files[0]?.importance ?? 0,
  };
}
