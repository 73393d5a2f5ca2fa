import type { Comparison } from "../../model/changes.js";
import { MadebookError } from "../../model/errors.js";
import { listingRulesOf } from "../indexing/rules.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { Past, Source } from "../sources/source.js";
import { dependenciesAdded } from "./dependencies.js";
import { describeFile, readChangedFiles, secretsAdded } from "./files.js";
import { type Indexing, statesOf } from "./states.js";
import { symbolChanges } from "./symbols.js";

export interface ComparisonJob extends Indexing {
  /** A checkout or a commit. */
  readonly source: Source;
  /** The index of `source`, made under the same settings. */
  readonly snapshot: Snapshot;
  /** The full id of a commit of the same repository or clone: usually what `mergeBaseOf` gave. */
  readonly base: string;
}

/** Where the source parted from a commit of the same repository or clone. */
export function mergeBaseOf(source: Source, commit: string): Promise<string> {
  return pastOf(source).mergeBase(commit);
}

/** What the source has changed since `base`. The base needs no index, and nothing is stored. */
export async function compareWithBase(job: ComparisonJob): Promise<Comparison> {
  const { source, snapshot, base, pool, settings, signal } = job;
  const past = pastOf(source);
  const changes = await past.differencesFrom(base, listingRulesOf(settings));
  const files = await readChangedFiles(source, past, changes, settings.limits);
  const read = { before: past.read, after: source.read };
  const states = await statesOf(snapshot, read, files, { pool, settings, signal });
  return {
    base,
    commit: source.commit!,
    uncommitted: snapshot.uncommitted,
    files: files.map(describeFile),
    symbols: symbolChanges(states, files),
    dependencies_added: files.flatMap((file) => dependenciesAdded(states, file)),
    imports_added: [],
    names_used: [],
    secrets_added: secretsAdded(files),
    warnings: [],
  };
}

function pastOf({ past }: Source): Past {
  if (past) return past;
  const message = "The source has no commits, so there is nothing to compare it with.";
  throw new MadebookError("invalid-input", message);
}
