import { corpusOf } from "../../src/engine/selection/corpus.js";
import type { Weights } from "../../src/engine/selection/rank.js";
import { searchFor } from "../../src/engine/selection/search.js";
import { isForeign, shortlist } from "../../src/engine/selection/shortlist.js";
import { MEASURES } from "../../src/engine/selection/signals/registry.js";
import { parseTask } from "../../src/engine/selection/task/task.js";
import { DEFAULT_FILE_LIMIT } from "../../src/model/limits.js";
import { remembered } from "../../src/model/remember.js";
import type { History, RepositoryIndex } from "../../src/model/repository-index.js";
import { cached } from "./cached.js";
import { measurePool, type MeasuredFile } from "./definition-samples.js";
import type { Sample } from "./fit.js";
import type { Project } from "./projects.js";
import { INDEX_RULES } from "./snapshots.js";
import { groupBy, isQuestion, positionOfGold, type EvalTask } from "./tasks.js";

export interface MeasuredTask {
  readonly isQuestion: boolean;
  readonly withHistory: Sample;
  readonly withoutHistory: Sample;
}

/** Beyond this many tasks of one set, a repository's further tasks count for less. */
const AMPLE_TASKS = 40;

const NO_HISTORY: History = {
  length: 0,
  messageLengths: new Int32Array(),
  inMessages: () => ({ units: new Int32Array(), counts: new Int32Array() }),
  changedFiles: { starts: new Int32Array(1), items: new Int32Array() },
  changedCounts: new Int32Array(),
  subject: () => "",
  id: () => "",
};

/** The index that the same files would have in a folder without git. */
export const withoutHistory = remembered(
  (index: RepositoryIndex): RepositoryIndex =>
    new Proxy(index, {
      get: (target, key): unknown => (key === "history" ? NO_HISTORY : Reflect.get(target, key)),
    }),
);

/** The signal values of a project's shortlisted files. */
export function measureFiles(project: Project): Promise<MeasuredTask[]> {
  return measureEach(project, "files", (task, index, importance) => ({
    isQuestion: isQuestion(task),
    withHistory: sampleOf(task, index, importance),
    withoutHistory: sampleOf(task, withoutHistory(index), importance),
  }));
}

/** The signal values of the definitions in the files that the weights rank best. */
export async function measureDefinitions(
  project: Project,
  weights: Weights,
): Promise<MeasuredFile[][]> {
  if (project.tasks.every(({ lines }) => lines === undefined)) return [];
  return measureEach(project, weights, (task, index, importance) =>
    measurePool(task, index, weights, Math.sqrt(importance)),
  );
}

/** From the cache, while neither the tasks, the inputs nor the code change. */
function measureEach<Result>(
  project: Project,
  inputs: unknown,
  measure: (task: EvalTask, index: RepositoryIndex, importance: number) => Result,
): Promise<Result[]> {
  const code = [
    "src/engine/{selection,terms}/**/*.ts",
    "src/model/file-roles.ts",
    "bench/eval/{samples,definition-samples,gold-definitions}.ts",
  ];
  const values = [project.tasks, INDEX_RULES, inputs];
  return cached(project.folder, { values, code }, async () => {
    console.error(`Measuring ${project.repo}`);
    const sets = groupBy(project.tasks, ({ set }) => set);
    const measured: Result[] = [];
    for await (const { task, index } of project.visit()) {
      const damping = Math.min(1, Math.sqrt(AMPLE_TASKS / sets.get(task.set)!.length));
      measured.push(measure(task, index, damping * importanceOf(task)));
    }
    return measured;
  });
}

/**
 * A commit message is written after the change, so it is a poorer stand-in for a task. One that
 * changed no source and does not say so is poorer still: someone who asks for a test says "test".
 */
function importanceOf({ mined, set, query }: EvalTask): number {
  if (!mined) return 1;
  return set === "later-other" && parseTask(query).wantedRoles.size === 0 ? 0.07 : 0.35;
}

function sampleOf(task: EvalTask, index: RepositoryIndex, importance: number): Sample {
  const search = searchFor(corpusOf([index]), task.query);
  const files = shortlist(search, DEFAULT_FILE_LIMIT);
  const columns = MEASURES.map(({ measure }) => measure(search, files));
  // Weights cannot lift a generated or vendored file, so those teach nothing.
  const rows = [...files.keys()].filter((row) => !isForeign(search, files[row]!));
  const paths = rows.map((row) => search.corpus.pathOf(files[row]!));
  return {
    values: Float32Array.from(rows.flatMap((row) => columns.map((column) => column[row]!))),
    goldRows: task.gold.map((path) => positionOfGold(task, path, paths)).filter((row) => row >= 0),
    importance,
  };
}
