import { packResolvedFiles } from "../snapshot/link-table.js";
import type { SnapshotLabel } from "../snapshot/segment.js";
import { Snapshot } from "../snapshot/snapshot.js";
import { saveSegment } from "../snapshot/storage.js";
import type { SnapshotStore } from "../snapshot/store.js";
import { listedPath } from "../secrets/names.js";
import type { Bookmark, Source } from "../sources/source.js";
import { affectedPaths } from "./affected-files.js";
import type { ParserPool } from "./parser-pool.js";
import { changesNothing, planContents, readContents } from "./read-contents.js";
import { type ReadHistory, readHistory } from "./read-history.js";
import { failedParsesOf, isRetryDue } from "./retries.js";
import { followsRules, type IndexSettings, listingRulesOf, rulesFingerprint } from "./rules.js";

/** Resolving this many files is a run's peak in memory, and dwarfs starting the parsers again. */
const MANY_FILES = 20_000;

export interface IndexProgress {
  readonly phase: "listing" | "parsing" | "resolving" | "writing";
  /** Of the files that have to be read. */
  readonly done: number;
  readonly total: number;
}

export interface IndexJob {
  readonly source: Source;
  /** Without one, the snapshot lives in memory alone. */
  readonly store?: SnapshotStore | undefined;
  /** Any snapshot in the same store. The closer it is, the less is read again. */
  readonly previous?: Snapshot | undefined;
  /** What the run that gave `previous` returned. */
  readonly bookmark?: Bookmark | undefined;
  readonly pool: ParserPool;
  /** Nothing else will use the pool, so its memory is given back before resolving. */
  readonly isLastJob?: boolean | undefined;
  readonly settings: IndexSettings;
  /** Read the files whose parse failed again, even if that is not yet due. */
  readonly retry?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: IndexProgress) => void) | undefined;
}

export interface IndexRun {
  /** `previous` itself when nothing changed. Otherwise it is stored, and a pointer can move to it. */
  readonly snapshot: Snapshot;
  /** Documents from this number on were read by this run. */
  readonly firstNewDocument: number;
  /** With it, the next run on this snapshot looks at fewer of a checkout's files. */
  readonly bookmark?: Bookmark | undefined;
}

/** Builds the snapshot of a source as one segment on top of the previous snapshot's. */
export async function indexSource(job: IndexJob): Promise<IndexRun> {
  const { source, store, pool, settings, signal } = job;
  const previous = job.previous && followsRules(job.previous, settings) ? job.previous : undefined;
  const firstNewDocument = previous?.contents.documentCount ?? 0;
  const sameCommit = previous !== undefined && previous.commit === source.commit;
  const retry =
    previous?.label.failedParses !== undefined &&
    (job.retry === true || isRetryDue(previous, source.commit));
  if (sameCommit && source.immutable && previous.label.fromCommit && !retry) {
    return { snapshot: previous, firstNewDocument };
  }

  const rules = listingRulesOf(settings);
  if (!sameCommit) pool.warmUp(previous === undefined ? pool.size : 1);
  const startHistory = (): Promise<ReadHistory> => {
    const reading = readHistory(source, rules, previous);
    // It runs beside the files; its failure is reported where it is awaited.
    reading.catch(() => {});
    return reading;
  };
  const earlyHistory = sameCommit ? undefined : startHistory();

  job.onProgress?.({ phase: "listing", done: 0, total: 0 });
  const listing = await source.list(
    rules,
    previous && !retry ? bookmarkOf(previous, job) : undefined,
  );
  // A bookmark is stored, and names paths as they are.
  const hidesPaths = listing.skipped.some(({ path }) => listedPath(path) !== path);
  const bookmark = hidesPaths ? undefined : listing.bookmark;
  const plan = planContents(listing, previous?.contents, retry);
  if (sameCommit && previous.uncommitted === listing.uncommitted && changesNothing(plan)) {
    return { snapshot: previous, firstNewDocument, bookmark };
  }
  pool.expect(plan.unknown.size);
  const readingHistory = earlyHistory ?? startHistory();

  const total = plan.unknown.size;
  const onFilesDone = (done: number): void => job.onProgress?.({ phase: "parsing", done, total });
  onFilesDone(0);
  const [contents, { resolveFiles }] = await Promise.all([
    readContents(plan, { source, pool, ...rules, signal, onFilesDone }),
    // The languages are most of the code, and a run that finds no change needs none of them.
    import("./resolve-files.js"),
  ]);

  if (job.isLastJob || total >= MANY_FILES) pool.stopIdle();
  job.onProgress?.({ phase: "resolving", done: total, total });
  const affected = previous === undefined ? "all" : affectedPaths(previous, contents);
  const linkParts = packResolvedFiles(await resolveFiles(contents, affected, rules));
  const { history, commitCount, parts: commitParts } = await readingHistory;

  signal?.throwIfAborted();
  job.onProgress?.({ phase: "writing", done: total, total });
  const label: SnapshotLabel = {
    commit: source.commit,
    uncommitted: listing.uncommitted,
    fromCommit: source.immutable,
    rules: rulesFingerprint(settings),
    failedParses: failedParsesOf(contents, previous, retry),
  };
  const layer = contents.layers.at(-1)!;
  const segment = await saveSegment(
    store,
    { ...label, history, commitCount },
    { ...layer.documents.parts, ...layer.entries.parts, ...linkParts, ...commitParts },
    layer,
  );
  const snapshot = new Snapshot([...(previous?.segments ?? []), segment], contents);
  return { snapshot, firstNewDocument, bookmark };
}

function bookmarkOf({ label, skipped }: Snapshot, job: IndexJob): Bookmark | undefined {
  // Such a file can become readable without changing.
  if (skipped.some(({ reason }) => reason === "unreadable")) return undefined;
  if (!job.source.immutable) return job.bookmark;
  return label.fromCommit && label.commit !== null ? { commit: label.commit } : undefined;
}
