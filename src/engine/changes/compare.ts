import type { Comparison } from "../../model/changes.js";
import { MadebookError } from "../../model/errors.js";
import { compareText } from "../../model/paths.js";
import { listingRulesOf } from "../indexing/rules.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { Past, PathChange, Source } from "../sources/source.js";
import { dependenciesAdded, importsAdded, namesUsed } from "./dependencies.js";
import { type ChangedFile, describeFile, readChangedFiles, secretsAdded } from "./files.js";
import { outlineIn } from "./outlines.js";
import { Reach } from "./reach.js";
import { routesRemoved } from "./routes.js";
import { type Indexing, statesOf } from "./states.js";
import { symbolChanges } from "./symbols.js";
import { unreadOf, unreadWarning } from "./unread.js";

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
  return pastOfSource(source).mergeBase(commit);
}

/** What the source has changed since `base`. The base needs no index, and nothing is stored. */
export async function compareWithBase(job: ComparisonJob): Promise<Comparison> {
  const past = pastOfSource(job.source);
  const changes = await past.differencesFrom(job.base, listingRulesOf(job.settings));
  return compareChanges(job, changes, past);
}

/** The same for a caller that knows which files differ, and can read their earlier versions. */
export async function compareChanges(
  { source, snapshot, base, pool, settings, signal }: ComparisonJob,
  changes: readonly PathChange[],
  past: Pick<Past, "read">,
): Promise<Comparison> {
  const read = { before: past.read, after: readerOf(source) };
  const files = await readChangedFiles(read, source.immutable, changes, settings.limits);
  const states = await statesOf(snapshot, read, files, { pool, settings, signal });
  const pairs = files.map((file) => ({
    before: outlineIn(states, "before", file),
    after: outlineIn(states, "after", file),
  }));
  const unread = files.flatMap((file, at) => unreadOf(file, pairs[at]!));
  const unreadPaths = new Set(unread.map(({ path }) => path));
  const isRead = ({ path }: ChangedFile): boolean => !unreadPaths.has(path);
  // Against a version that was not read, everything would seem added or removed.
  const compared = pairs.filter((_, at) => isRead(files[at]!));
  const routes = routesRemoved(states, files.filter(isRead));
  // What a parser did find in a broken file is there all the same.
  const comparable = pairs.filter(
    ({ before }, at) => isRead(files[at]!) || !files[at]!.before || before?.isParsed,
  );
  return {
    base,
    commit: source.commit!,
    uncommitted: snapshot.uncommitted,
    files: files.map(describeFile),
    symbols: [...symbolChanges(compared, new Reach(states, files)), ...routes].sort((left, right) =>
      compareText(left.path, right.path),
    ),
    dependencies_added: pairs.flatMap(dependenciesAdded),
    imports_added: comparable.flatMap(importsAdded),
    names_used: comparable.flatMap(namesUsed),
    secrets_added: secretsAdded(files),
    unread,
    warnings: unread.length === 0 ? [] : [unreadWarning(unread)],
  };
}

/** A sparse checkout has some of its commit's files in git alone. */
function readerOf(source: Source): Source["read"] {
  return async function* (files, maxBytes) {
    for await (const content of source.read(files, maxBytes)) {
      const stored = content.kind === "unreadable" && !source.immutable && source.past;
      yield* stored ? stored.read([content.file], maxBytes) : [content];
    }
  };
}

export function pastOfSource({ past }: Source): Past {
  if (past) return past;
  const message = "The source has no commits, so there is nothing to compare it with.";
  throw new MadebookError("invalid-input", message);
}
