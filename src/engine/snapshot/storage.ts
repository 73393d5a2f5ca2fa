import { randomBytes } from "node:crypto";
import { readFile, rm, writeFile } from "node:fs/promises";
import { MadebookError, messageOf, systemCodeOf } from "../../model/errors.js";
import { decodeSegment, encodeSegment, unreadableSnapshot } from "./segment-file.js";
import { type Layer, Segment, type SegmentHeader, type SegmentParts } from "./segment.js";
import { segmentIdsOf, Snapshot, type SnapshotId } from "./snapshot.js";
import type { SnapshotStore } from "./store.js";

const DISK_FULL_CODES = ["ENOSPC", "EDQUOT"];

function storageFailure(action: string, cause: unknown): MadebookError {
  if (cause instanceof MadebookError) return cause;
  if (DISK_FULL_CODES.includes(systemCodeOf(cause) ?? "")) {
    const advice = "Free some space, or set MADEBOOK_HOME to a folder on another disk.";
    return new MadebookError("disk-full", `Cannot ${action}: the disk is full. ${advice}`, {
      cause,
    });
  }
  return new MadebookError("storage-failed", `Cannot ${action}: ${messageOf(cause)}`, { cause });
}

export async function saveSegment(
  store: SnapshotStore | undefined,
  header: SegmentHeader,
  parts: SegmentParts,
  decoded?: Layer,
): Promise<Segment> {
  const id = randomBytes(8).toString("hex");
  if (store === undefined) return new Segment(id, header, parts, decoded);
  let draft: string | undefined;
  try {
    draft = await store.draftPath(id);
    await writeFile(draft, encodeSegment(header, parts), { mode: 0o600 });
    await store.publish(id);
  } catch (error) {
    if (draft !== undefined) await rm(draft, { force: true });
    throw storageFailure("write the snapshot", error);
  }
  return new Segment(id, header, parts, decoded);
}

export async function loadSegment(
  store: SnapshotStore,
  id: string,
  read: (path: string) => Promise<Buffer> = readFile,
): Promise<Segment> {
  try {
    const path = await store.localPath(id);
    if (path === undefined) throw unreadableSnapshot("is missing");
    const { header, parts } = decodeSegment(await read(path));
    return new Segment(id, header, parts);
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") throw unreadableSnapshot("is missing");
    throw storageFailure("read the snapshot", error);
  }
}

/** Throws `snapshot-unreadable` for one that is missing, damaged or of another format: rebuild it. */
export async function openSnapshot(store: SnapshotStore, id: SnapshotId): Promise<Snapshot> {
  const segments = segmentIdsOf(id).map((segment) => loadSegment(store, segment));
  return new Snapshot(await Promise.all(segments));
}

/**
 * Removes the segments that none of the kept snapshots needs, and returns the bytes freed. One
 * written after `writtenBefore` stays: it may belong to a run that has yet to move its pointer.
 */
export async function collectGarbage(
  store: SnapshotStore,
  keep: readonly SnapshotId[],
  writtenBefore: Date,
): Promise<number> {
  const needed = new Set(keep.flatMap(segmentIdsOf));
  let freed = 0;
  for (const segment of await store.list()) {
    if (needed.has(segment.id) || segment.writtenAt > writtenBefore) continue;
    await store.remove(segment.id);
    freed += segment.bytes;
  }
  return freed;
}
