import { compareText } from "../../model/paths.js";
import { listedPath } from "../secrets/names.js";
import { Contents } from "../snapshot/contents.js";
import { documentKey } from "../snapshot/document-table.js";
import { type Entry, EntryTable, isSameEntry, packEntryChanges } from "../snapshot/entries.js";
import { checkPathCount } from "../sources/listing/limits.js";
import type { Listing, SourceFile } from "../sources/source.js";
import { readingName, readingOf } from "./batch.js";
import { readDocuments, type ReadingJob } from "./read-documents.js";

const NOTHING = new Contents([]);

/** How a listing differs from the earlier snapshot. */
export interface ContentsPlan {
  readonly before: Contents;
  /** The paths whose outcome is new, and known without reading. */
  readonly known: readonly Entry[];
  /** The paths to read, by document key, so that copies are read once. */
  readonly unknown: ReadonlyMap<string, readonly SourceFile[]>;
  readonly removed: readonly string[];
  /** The earlier entries of all these paths. */
  readonly outdated: readonly Entry[];
}

/** Facts that the earlier snapshot has under any path are reused. `retry` leaves out failed parses. */
export function planContents(
  listing: Listing,
  before: Contents = NOTHING,
  retry = false,
): ContentsPlan {
  const entries =
    listing.only?.flatMap((path) => before.entryAt(listedPath(path)) ?? []) ?? before.entries();
  const outdated = new Map(entries.map((entry) => [entry.path, entry]));
  const known: Entry[] = [];
  const unknown = new Map<string, SourceFile[]>();
  const add = (entry: Entry): void => {
    if (isSameEntry(outdated.get(entry.path), entry)) outdated.delete(entry.path);
    else known.push(entry);
  };

  for (const { path, reason } of listing.skipped) {
    add({ path: listedPath(path), content: reason, declaredOrigin: undefined });
  }
  for (const file of listing.files) {
    const { path, blob, declaredOrigin } = file;
    const old = outdated.get(path)?.content;
    if (
      typeof old === "number" &&
      before.blobOf(old) === blob &&
      !(retry && before.hasFailed(old))
    ) {
      add({ path, content: old, declaredOrigin });
      continue;
    }
    const key = documentKey({ blob, reading: readingName(readingOf(path)) });
    const content = before.findDocument(key);
    if (content !== undefined) add({ path, content, declaredOrigin });
    else if (unknown.has(key)) unknown.get(key)!.push(file);
    else unknown.set(key, [file]);
  }

  const removed = new Set(outdated.keys());
  for (const { path } of [...known, ...[...unknown.values()].flat()]) removed.delete(path);
  return { before, known, unknown, removed: [...removed].sort(), outdated: [...outdated.values()] };
}

export function changesNothing({ known, unknown, removed }: ContentsPlan): boolean {
  return known.length + unknown.size + removed.length === 0;
}

/** The contents with one more layer, which holds the changes and what had to be read for them. */
export async function readContents(
  plan: ContentsPlan,
  job: Omit<ReadingJob, "reusedBytes">,
): Promise<Contents> {
  const { before, known, unknown, removed, outdated } = plan;
  const added = [...unknown.values()].reduce((sum, copies) => sum + copies.length, known.length);
  checkPathCount(before.pathCount - outdated.length + added, job.limits);
  const firstCopies = Array.from(unknown.values(), (copies) => copies[0]!);
  const reusedBytes = reusedBytesOf(plan);
  const { documents, keys } = await readDocuments(firstCopies, { ...job, reusedBytes });

  const set = [...known];
  for (const [listedKey, copies] of unknown) {
    const readKey = keys.get(copies[0]!.path);
    copies.forEach(({ path, declaredOrigin }, copy) => {
      // When the first copy changed on disk after it was listed, it no longer stands for the rest.
      const wasRead = readKey !== undefined && (copy === 0 || readKey === listedKey);
      const content = wasRead ? before.documentCount + documents.find(readKey)! : "unreadable";
      set.push({ path, content, declaredOrigin });
    });
  }
  set.sort((left, right) => compareText(left.path, right.path));
  const entries = new EntryTable(await packEntryChanges({ set, removed }));
  return new Contents([...before.layers, { documents, entries }]);
}

function reusedBytesOf({ before, known, outdated }: ContentsPlan): number {
  const addText = (sum: number, { content }: Entry): number => {
    if (typeof content !== "number") return sum;
    const { documents, row } = before.locate(content);
    const { notText, degraded } = documents.traitsAt(row);
    return notText === undefined && degraded !== "too-large" ? sum + documents.bytes[row]! : sum;
  };
  const earlier = before.files.reduce(
    (sum, { degraded, bytes }) => (degraded === "too-large" ? sum : sum + bytes),
    0,
  );
  return earlier + known.reduce(addText, 0) - outdated.reduce(addText, 0);
}
