import { packJson, StringNumbers, unpackJson } from "./packing.js";

export interface Commit {
  readonly id: string;
  readonly subject: string;
  /** In terms. */
  readonly messageLength: number;
  readonly changedCount: number;
  readonly paths: readonly string[];
  readonly renames: readonly (readonly [from: string, to: string])[];
}

export type CommitParts = Record<
  "commitIds" | "commitSubjects" | "commitChanges" | "commitPostings",
  Uint8Array
>;

/** By commit, but for `paths`, to which the numbers in `changed` and `renamed` point. */
export interface CommitChanges {
  readonly paths: readonly string[];
  readonly messageLengths: readonly number[];
  readonly changedCounts: readonly number[];
  readonly changed: readonly (readonly number[])[];
  readonly renamed: readonly (readonly (readonly [from: number, to: number])[])[];
}

export function packCommits(commits: readonly Commit[], postings: Uint8Array): CommitParts {
  const paths = new StringNumbers();
  const changed = commits.map((commit) => commit.paths.map((path) => paths.numberOf(path)));
  const renamed = commits.map((commit) =>
    commit.renames.map(([from, to]) => [paths.numberOf(from), paths.numberOf(to)] as const),
  );
  return {
    commitIds: Buffer.from(commits.map((commit) => commit.id).join(""), "hex"),
    commitSubjects: packJson(commits.map((commit) => commit.subject)),
    commitChanges: packJson({
      paths: paths.list(),
      messageLengths: commits.map((commit) => commit.messageLength),
      changedCounts: commits.map((commit) => commit.changedCount),
      changed,
      renamed,
    } satisfies CommitChanges),
    commitPostings: postings,
  };
}

/** The commits that one segment added. */
export class CommitTable {
  private storedIds: readonly string[] | undefined;
  private storedSubjects: readonly string[] | undefined;
  private storedChanges: CommitChanges | undefined;

  constructor(
    private readonly parts: CommitParts,
    readonly length: number,
  ) {}

  get ids(): readonly string[] {
    if (this.storedIds === undefined) {
      const hex = Buffer.from(this.parts.commitIds).toString("hex");
      const size = hex.length / this.length;
      this.storedIds = Array.from({ length: this.length }, (_, row) =>
        hex.slice(row * size, (row + 1) * size),
      );
    }
    return this.storedIds;
  }

  get subjects(): readonly string[] {
    return (this.storedSubjects ??= unpackJson<string[]>(this.parts.commitSubjects));
  }

  get changes(): CommitChanges {
    return (this.storedChanges ??= unpackJson<CommitChanges>(this.parts.commitChanges));
  }

  commitAt(row: number): Commit {
    const { paths, messageLengths, changedCounts, changed, renamed } = this.changes;
    return {
      id: this.ids[row]!,
      subject: this.subjects[row]!,
      messageLength: messageLengths[row]!,
      changedCount: changedCounts[row]!,
      paths: changed[row]!.map((path) => paths[path]!),
      renames: renamed[row]!.map(([from, to]) => [paths[from]!, paths[to]!]),
    };
  }
}

/** A list of commit numbers, as runs of consecutive ones. A push adds one run. */
export type CommitRuns = readonly (readonly [first: number, length: number])[];

export function runsOf(numbers: Iterable<number>): CommitRuns {
  const runs: [number, number][] = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last !== undefined && last[0] + last[1] === number) last[1]++;
    else runs.push([number, 1]);
  }
  return runs;
}

export function numbersOf(runs: CommitRuns): number[] {
  return runs.flatMap(([first, length]) => Array.from({ length }, (_, step) => first + step));
}
