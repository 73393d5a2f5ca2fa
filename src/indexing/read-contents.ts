import type { FileId } from "../model/files.js";
import { compareText } from "../model/paths.js";
import { Contents } from "../snapshot/contents.js";
import { documentKey } from "../snapshot/documents.js";
import type { Entry } from "../snapshot/entries.js";
import type { Listing, SourceFile } from "../sources/source.js";
import { readingName, readingOf } from "./batch.js";
import { readDocuments, type ReadingJob } from "./read-documents.js";

const NOTHING = new Contents([], []);

export interface ContentsPlan {
  readonly before: Contents;
  /** The paths whose outcome is known without reading. */
  readonly known: readonly Entry[];
  /** The other paths, by document key, so that copies are read once. */
  readonly unknown: ReadonlyMap<string, readonly SourceFile[]>;
}

/** Sorts the listing into what the earlier snapshot has facts for, under any path, and the rest. */
export function planContents(listing: Listing, before: Contents = NOTHING): ContentsPlan {
  const known: Entry[] = listing.skipped.map(({ path, reason }) => ({
    path,
    content: reason,
    declaredOrigin: undefined,
  }));
  const unknown = new Map<string, SourceFile[]>();
  for (const file of listing.files) {
    const { path, blob, declaredOrigin } = file;
    const old: FileId | undefined = before.fileAt(path);
    if (old !== undefined && before.files[old]!.blob === blob) {
      known.push({ path, content: before.documentOfFile[old]!, declaredOrigin });
      continue;
    }
    const key = documentKey({ blob, reading: readingName(readingOf(path)) });
    const content = before.findDocument(key);
    if (content !== undefined) known.push({ path, content, declaredOrigin });
    else if (unknown.has(key)) unknown.get(key)!.push(file);
    else unknown.set(key, [file]);
  }
  return { before, known, unknown };
}

export function inPathOrder(entries: readonly Entry[]): Entry[] {
  return entries.toSorted((left, right) => compareText(left.path, right.path));
}

/** The contents with one more layer, which holds what had to be read. */
export async function readContents(
  { before, known, unknown }: ContentsPlan,
  job: Omit<ReadingJob, "reusedBytes">,
): Promise<Contents> {
  const firstCopies = Array.from(unknown.values(), (copies) => copies[0]!);
  const reusedBytes = textBytesOf(known, before);
  const { documents, keys } = await readDocuments(firstCopies, { ...job, reusedBytes });

  const entries = [...known];
  for (const [listedKey, copies] of unknown) {
    const readKey = keys.get(copies[0]!.path);
    copies.forEach(({ path, declaredOrigin }, copy) => {
      // When the first copy changed on disk after it was listed, it no longer stands for the rest.
      const wasRead = readKey !== undefined && (copy === 0 || readKey === listedKey);
      const content = wasRead ? before.documentCount + documents.find(readKey)! : "unreadable";
      entries.push({ path, content, declaredOrigin });
    });
  }
  return new Contents([...before.layers, documents], inPathOrder(entries));
}

function textBytesOf(entries: readonly Entry[], contents: Contents): number {
  let total = 0;
  for (const { content } of entries) {
    if (typeof content !== "number") continue;
    const { notText, degraded, bytes } = contents.document(content);
    if (notText === undefined && degraded !== "too-large") total += bytes;
  }
  return total;
}
