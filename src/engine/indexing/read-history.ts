import { TermScanner } from "../terms/scanner.js";
import { redact } from "../secrets/content.js";
import {
  type Commit,
  type CommitParts,
  type CommitRuns,
  packCommits,
  runsOf,
} from "../snapshot/commits.js";
import { Inverter } from "../snapshot/inversion.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { ListingRules, Source, SourceCommit } from "../sources/source.js";

/** A commit that changes more is a reformat or an import, and says nothing of any one file. */
const MAX_CHANGED_PATHS = 200;
const MAX_MESSAGE_CHARACTERS = 2_000;
const MAX_SUBJECT_CHARACTERS = 120;

const LINE_NAMING_A_PERSON = /^[ \t]{0,8}(?:[\w-]{1,30}-by|author|from|cc|committer):.*$/gim;
const MERGE_SOURCE = /^(Merge pull request #\d+) from \S+/;
const ADDRESS = /@[\w-]+\.[a-z]/i;

export interface ReadHistory {
  readonly history: CommitRuns;
  readonly commitCount: number;
  readonly parts: CommitParts;
}

/** Reads the ancestors that the earlier snapshot does not have yet. */
export async function readHistory(
  source: Source,
  rules: ListingRules,
  previous: Snapshot | undefined,
): Promise<ReadHistory> {
  const storedIds = previous?.segments.flatMap((segment) => segment.commits.ids) ?? [];
  const numbers = new Map(storedIds.map((id, number) => [id, number]));
  const ancestors = await source.ancestors(rules.limits.historyCommits);
  const missing = ancestors.filter((id) => !numbers.has(id));

  // Commits name the same few paths again and again.
  const verdicts = new Map<string, boolean>();
  const isPublic = (path: string): boolean => {
    if (!verdicts.has(path)) verdicts.set(path, !rules.isSecret(path));
    return verdicts.get(path)!;
  };
  const scanner = new TermScanner();
  const commits: Commit[] = [];
  if (missing.length > 0) {
    for await (const commit of source.readCommits(missing)) {
      numbers.set(commit.id, storedIds.length + commits.length);
      commits.push(admitCommit(commit, isPublic, scanner));
    }
  }
  const inverter = new Inverter();
  inverter.add(scanner.take());
  return {
    history: runsOf(ancestors.map((id) => numbers.get(id)!)),
    commitCount: commits.length,
    parts: packCommits(commits, await inverter.finish()),
  };
}

function admitCommit(
  commit: SourceCommit,
  isPublic: (path: string) => boolean,
  scanner: TermScanner,
): Commit {
  // Cut after the gate: half of a token would not be recognised.
  const redacted = redact(commit.message, "text").text.slice(0, MAX_MESSAGE_CHARACTERS);
  const message = withoutPeople(redacted).trim();
  const messageLength = scanner.addText(message, 0, message.length);
  scanner.closeChunk();
  const sweeping = commit.paths.length > MAX_CHANGED_PATHS;
  return {
    id: commit.id,
    subject: message.split("\n", 1)[0]!.slice(0, MAX_SUBJECT_CHARACTERS),
    messageLength,
    changedCount: commit.paths.length,
    paths: sweeping ? [] : commit.paths.filter(isPublic),
    renames: commit.renames.filter((paths) => paths.every(isPublic)),
  };
}

function withoutPeople(message: string): string {
  const text = message.replace(LINE_NAMING_A_PERSON, "").replace(MERGE_SOURCE, "$1");
  if (!ADDRESS.test(text)) return text;
  return text.replace(/\S+/g, (word) => (ADDRESS.test(word) ? "" : word));
}
