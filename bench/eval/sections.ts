// How long the section is, and how often it shows every function that the real change touched.
import { focusOf, type Confidence } from "../../src/engine/section/focus.js";
import { describeLines } from "../../src/engine/section/passages.js";
import { sectionOfCode } from "../../src/engine/section/pipeline.js";
import type { Selection } from "../../src/engine/selection/selection.js";
import { DEFAULT_FILE_LIMIT, DEFAULT_SECTION_BUDGET } from "../../src/model/limits.js";
import type { RepositoryIndex } from "../../src/model/repository-index.js";
import { goldDefinitions, keyOf } from "./gold-definitions.js";
import { markdownTable, mean, percent } from "./metrics.js";
import { groupBy, type EvalTask } from "./tasks.js";

export interface Reading {
  readonly set: string;
  readonly confidence: Confidence;
  readonly characters: number;
  /** Undefined for a task whose change touched no function. */
  readonly showsAll: boolean | undefined;
}

export function readingOf(task: EvalTask, index: RepositoryIndex, selection: Selection): Reading {
  const repositories = [...new Set(selection.files.map(({ repository }) => repository))];
  const request = { task: task.query, files: [], symbols: [], limit: DEFAULT_FILE_LIMIT };
  const focus = focusOf(selection, task.query);
  const { text } = sectionOfCode(
    { repositories, warnings: [], request, selection, focus },
    { budget: DEFAULT_SECTION_BUDGET, focusedFor: "selection" },
  );
  const gold = goldDefinitions(task, index).functions;
  const shown = definitionsIn(text, index);
  const showsAll = gold.length === 0 ? undefined : gold.every((each) => shown.has(each));
  return { set: task.set, confidence: focus.confidence, characters: text.length, showsAll };
}

/** Read off the text: only an outline's line counts, and not a use or a class around it. */
function definitionsIn(text: string, index: RepositoryIndex): Set<string> {
  const shown = new Set<string>();
  let path = "";
  for (const line of text.split("\n")) {
    path = /^\d+\. (.+?) \(\d/.exec(line)?.[1] ?? path;
    const lines = /^ +(L\d+(?:-\d+)?) /.exec(line)?.[1];
    if (lines === undefined) continue;
    for (const each of index.definitions(index.fileAt(path)!))
      if (describeLines(each) === lines) shown.add(keyOf(path, each));
  }
  return shown;
}

export function sectionTable(all: readonly Reading[]): string {
  const cells = (set: string, name: string, readings: readonly Reading[]): string[] => {
    const sizes = readings.map(({ characters }) => characters).sort((a, b) => a - b);
    const sizeAt = (share: number): string => String(sizes[Math.floor(sizes.length * share)]);
    const judged = readings.flatMap(({ showsAll }) => (showsAll === undefined ? [] : +showsAll));
    const counts = [readings.length, judged.length].map(String);
    return [set, name, counts[0]!, sizeAt(0.5), sizeAt(0.9), counts[1]!, percent(mean(judged))];
  };
  return markdownTable(
    ["Set", "Match", "Tasks", "Median size", "90th percentile", "With functions", "Shows all"],
    [...groupBy(all, ({ set }) => set)].flatMap(([set, members]) => [
      cells(set, "all", members),
      ...[...groupBy(members, ({ confidence }) => confidence)].map(([confidence, some]) =>
        cells(set, confidence, some),
      ),
    ]),
  );
}
