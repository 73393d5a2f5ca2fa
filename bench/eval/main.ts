import { writeFileSync } from "node:fs";
import { Command } from "commander";
import { ParserPool } from "../../src/engine/indexing/parser-pool.js";
import type { Weights } from "../../src/engine/selection/rank.js";
import SHIPPED from "../../src/engine/selection/weights.json" with { type: "json" };
import { DEFAULT_FILE_LIMIT } from "../../src/model/limits.js";
import type { RepositoryIndex } from "../../src/model/repository-index.js";
import { goldDefinitions, keyOf } from "./gold-definitions.js";
import { outcomeOf, tableOf, type Outcome } from "./metrics.js";
import { plainBm25 } from "./plain-bm25.js";
import { projectsOf, type Project } from "./projects.js";
import { measureDefinitions, measureFiles, withoutHistory } from "./samples.js";
import { readingOf, sectionTable, type Reading } from "./sections.js";
import type { Selection } from "../../src/engine/selection/selection.js";
import { selected } from "./selected.js";
import { groupBy, isQuestion, readTasks, type EvalTask } from "./tasks.js";
import { withDefinitionWeights, withFileWeights } from "./weights.js";

interface Options {
  readonly repositories: string;
  readonly cache: string;
  readonly processes: number;
  readonly quick?: boolean;
  readonly laterCommits?: boolean;
  readonly heldOut?: boolean;
  readonly fit?: boolean;
  readonly ranks?: string;
}

const WEIGHTS_FILE = new URL("../../src/engine/selection/weights.json", import.meta.url);
const QUICK_REPOSITORIES = 2;
const QUICK_TASKS = 10;

const command = new Command("npm run eval --")
  .description("Measures how high selection ranks the files that real changes modified.")
  .argument("<tasks...>", "task files, one JSON task a line")
  .requiredOption("--repositories <folder>", "holds a clone of each repository as owner/name")
  .option("--cache <folder>", "keeps snapshots and signal values between runs", ".cache/eval")
  .option("--processes <count>", "parser processes", Number, 1)
  .option(
    "--quick",
    `only ${QUICK_TASKS} tasks from ${QUICK_REPOSITORIES} repositories of each set`,
  )
  .option("--later-commits", "add tasks made from the commits that follow the tasks' own")
  .option("--held-out", "rank each repository with weights fitted on the others")
  .option("--fit", "fit the weights on all tasks, and write them to src/engine/selection")
  .option("--ranks <file>", "write the ranks of each task's gold files, for reading the misses")
  .parse();
const options = command.opts<Options>();

const given = command.args.flatMap(readTasks);
const pool = new ParserPool(options.processes);
const projects = await projectsOf(options.quick ? quickSubset(given) : given, options, pool);
if (projects.length === 0) command.error("No task has its repository and commit at hand.");
const fit = options.fit || options.heldOut ? await prepareFit() : undefined;
if (fit && options.fit) {
  const weights = fit(() => true);
  writeFileSync(WEIGHTS_FILE, `${JSON.stringify(weights, null, 2)}\n`);
}
if (options.heldOut || !options.fit) await report(fit);
pool.close();

function quickSubset(tasks: readonly EvalTask[]): EvalTask[] {
  return [...groupBy(tasks, ({ set }) => set).values()].flatMap((set) =>
    [...groupBy(set, ({ repo }) => repo).values()]
      .filter((members) => members.length >= QUICK_TASKS)
      .slice(0, QUICK_REPOSITORIES)
      .flatMap((members) => members.slice(0, QUICK_TASKS)),
  );
}

/** Which projects a fit may learn from. */
type Fit = (accepts: (project: Project) => boolean) => Weights;

async function ofEachProject<Item>(
  measure: (project: Project) => Promise<Item[]>,
): Promise<(accepts: (project: Project) => boolean) => Item[]> {
  const measured = new Map<Project, Item[]>();
  for (const project of projects) measured.set(project, await measure(project));
  return (accepts) => projects.filter(accepts).flatMap((project) => measured.get(project)!);
}

/** Definitions are measured in the best files, so the files' weights are fitted first. */
async function prepareFit(): Promise<Fit> {
  const files = await ofEachProject(measureFiles);
  const ofFiles = withFileWeights(
    SHIPPED,
    files(() => true),
  );
  const definitions = await ofEachProject((project) => measureDefinitions(project, ofFiles));
  const start = withDefinitionWeights(
    ofFiles,
    definitions(() => true),
  );
  return (accepts) =>
    withDefinitionWeights(withFileWeights(start, files(accepts)), definitions(accepts));
}

function outcomeWith(
  task: EvalTask,
  index: RepositoryIndex,
  { files, definitions }: Selection,
): Outcome {
  return outcomeOf(
    task,
    files.map(({ path }) => path),
    definitions.map(({ file, definition }) => keyOf(file.path, definition)),
    goldDefinitions(task, index).functions,
  );
}

async function report(fit: Fit | undefined): Promise<void> {
  const ours: Outcome[] = [];
  const historyless: Outcome[] = [];
  const baseline: Outcome[] = [];
  const readings: Reading[] = [];
  for (const project of projects) {
    console.error(`Ranking ${project.repo}`);
    const weights = fit?.(({ repo }) => repo !== project.repo) ?? SHIPPED;
    for await (const { task, index } of project.visit()) {
      const selection = selected(index, task.query, weights);
      ours.push(outcomeWith(task, index, selection));
      if (!task.mined) readings.push(readingOf(task, index, selection));
      historyless.push(
        outcomeWith(task, index, selected(withoutHistory(index), task.query, weights)),
      );
      baseline.push(outcomeOf(task, plainBm25(index, task.query, DEFAULT_FILE_LIMIT)));
    }
  }

  const name = fit ? "held out" : "shipped";
  const rankers = { [name]: ours, [`${name}, no history`]: historyless, "plain BM25": baseline };
  const tables = [
    tableOf("Set", ({ set }) => set, rankers),
    tableOf("Tasks from", originOf, rankers),
    tableOf(
      "Language",
      (task) => (task.mined ? undefined : `${task.language}, ${originOf(task)}`),
      { [name]: ours },
    ),
    sectionTable(readings),
  ];
  console.log(tables.join("\n\n"));
  if (options.ranks !== undefined) {
    const lines = ours.map(({ task: { id, gold }, ...ranks }) =>
      JSON.stringify({ id, gold, ...ranks }),
    );
    writeFileSync(options.ranks, `${lines.join("\n")}\n`);
  }
}

function originOf(task: EvalTask): string {
  if (task.mined) return "later commits";
  return isQuestion(task) ? "questions" : "changes";
}
