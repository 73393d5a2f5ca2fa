import { groupBy, type EvalTask } from "./tasks.js";

export interface Outcome {
  readonly task: EvalTask;
  /** The one-based ranks of the gold files that were selected at all. */
  readonly ranks: readonly number[];
}

export function outcomeOf(task: EvalTask, selected: readonly string[]): Outcome {
  const ranks = task.gold.map((path) => selected.indexOf(path) + 1).filter((rank) => rank > 0);
  return { task, ranks };
}

const recallAt =
  (places: number) =>
  ({ task, ranks }: Outcome): number =>
    ranks.filter((rank) => rank <= places).length / task.gold.length;

const accuracyAt =
  (places: number) =>
  (outcome: Outcome): number =>
    Number(recallAt(places)(outcome) === 1);

const METRICS: Record<string, (outcome: Outcome) => number> = {
  "Acc@1": accuracyAt(1),
  "Acc@3": accuracyAt(3),
  "Acc@5": accuracyAt(5),
  "Acc@10": accuracyAt(10),
  "Recall@40": recallAt(40),
  MRR: ({ ranks }) => 1 / Math.min(...ranks, Infinity),
};

/** A Markdown table, in percent: a row for each ranker and each named group of tasks. */
export function tableOf(
  heading: string,
  groupOf: (task: EvalTask) => string | undefined,
  outcomesByRanker: Readonly<Record<string, readonly Outcome[]>>,
): string {
  const rows = Object.entries(outcomesByRanker).flatMap(([ranker, outcomes]) =>
    [...groupBy(outcomes, ({ task }) => groupOf(task) ?? "")]
      .filter(([group]) => group !== "")
      .map(([group, members]) => [
        group,
        ranker,
        String(members.length),
        ...Object.values(METRICS).map((metric) => meanPercent(members.map(metric))),
      ]),
  );
  rows.sort((left, right) => left[0]!.localeCompare(right[0]!, "en"));
  const header = [heading, "Ranker", "Tasks", ...Object.keys(METRICS)];
  const widths = header.map((_, column) =>
    Math.max(...[header, ...rows].map((row) => row[column]!.length)),
  );
  return [header, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`)
    .join("\n");
}

function meanPercent(values: readonly number[]): string {
  return ((100 * values.reduce((sum, value) => sum + value, 0)) / values.length).toFixed(1);
}
