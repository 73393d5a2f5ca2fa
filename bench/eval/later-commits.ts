import { roleOf } from "../../src/model/file-roles.js";
import { languageOf } from "../../src/model/languages.js";
import { git } from "./git.js";
import type { EvalTask } from "./tasks.js";

const TASKS_PER_REPOSITORY = 40;
const COMMITS_READ_PER_TASK = 4;
const MOST_GOLD_FILES = 3;
const ROUTINE = /^(?:merge|revert|release|v?\d+\.\d|bump version|\w+\(deps|chore: release)|typo/i;

interface Change {
  readonly id: string;
  readonly message: string;
  readonly modified: readonly string[];
  readonly added: readonly string[];
}

/**
 * More tasks for the snapshots that exist anyway: the commits that came next, with the message as
 * the task. They are short, and many are about tests, docs or CI, as no published task is.
 */
export function laterCommitTasks(
  repo: string,
  clone: string,
  basesByDate: readonly string[],
): EvalTask[] {
  const dated = (args: string[]): [id: string, time: number][] =>
    git(clone, ["rev-list", "--timestamp", ...args])
      .split("\n")
      .filter(Boolean)
      .map((line) => line.split(" "))
      .map(([time, id]) => [id!, Number(time)]);
  const history = dated(["--no-merges", "HEAD"]).sort((left, right) => left[1] - right[1]);
  const timeOf = new Map(dated(["--no-walk", ...basesByDate]));

  const step = Math.ceil(basesByDate.length / 10);
  const bases = basesByDate.filter((_, position) => position % step === 0);
  const perBase = Math.ceil(TASKS_PER_REPOSITORY / bases.length);
  const used = new Set<string>();
  return bases.flatMap((commit) => {
    const later = history.filter(([id, time]) => time > timeOf.get(commit)! && !used.has(id));
    const ids = later.slice(0, perBase * COMMITS_READ_PER_TASK).map(([id]) => id);
    for (const id of ids) used.add(id);
    const existing = new Set(git(clone, ["ls-tree", "-rz", "--name-only", commit]).split("\0"));
    return changesOf(clone, ids)
      .flatMap((change) => taskOf(change, repo, commit) ?? [])
      .filter(({ gold }) => gold.every((path) => existing.has(path)))
      .slice(0, perBase);
  });
}

function changesOf(clone: string, ids: readonly string[]): Change[] {
  if (ids.length === 0) return [];
  const format = "--format=%x01%H%x02%B%x02";
  const args = ["log", "--no-walk=unsorted", "--no-renames", "--name-status", format, ...ids];
  const records = git(clone, args).split("\x01").slice(1);
  return records.map((record) => {
    const [id = "", message = "", changes = ""] = record.split("\x02");
    const withStatus = (status: string): string[] =>
      changes.split("\n").flatMap((line) => (line.startsWith(status) ? [line.slice(2)] : []));
    return { id, message, modified: withStatus("M\t"), added: withStatus("A\t") };
  });
}

function taskOf(change: Change, repo: string, commit: string): EvalTask | undefined {
  const query = change.message.replace(/ \(#\d+\)$/m, "").trim();
  const subject = query.split("\n", 1)[0]!;
  if (subject.split(" ").length < 3 || ROUTINE.test(subject)) return undefined;
  if (change.added.some((path) => roleOf(path) === "source")) return undefined;

  const source = change.modified.filter((path) => roleOf(path) === "source");
  const others = change.modified.filter((path) => !/lock|\.sum$/.test(path));
  const gold = source.length > 0 ? source : others;
  if (gold.length === 0 || gold.length > MOST_GOLD_FILES) return undefined;
  return {
    id: `${repo}@${change.id.slice(0, 10)}`,
    set: source.length > 0 ? "later-source" : "later-other",
    repo,
    commit,
    language: languageOf(gold[0]!),
    query,
    gold,
    mined: true,
  };
}
