import { packBlocks } from "./blocks.js";
import { type Commit, type CommitParts, packCommits, runsOf } from "./commits.js";
import { Contents } from "./contents.js";
import { packDocuments } from "./document-table.js";
import type { DocumentParts, RecordKind } from "./documents.js";
import { changesBetween, type Entry, packEntryChanges } from "./entries.js";
import { mergePostings } from "./inversion.js";
import { packResolvedFiles } from "./link-table.js";
import { recordBlocks } from "./records.js";
import type { SegmentDocuments } from "./segment.js";
import { Snapshot } from "./snapshot.js";
import { saveSegment } from "./storage.js";
import type { SnapshotStore } from "./store.js";

const MAX_SEGMENTS = 8;
/** A segment is rewritten only with deltas of a like size, so the cost per push stays small. */
const SIZE_RATIO = 3;

/** How many segments, from the base up, stay as they are. */
function segmentsToKeep({ segments, bytes, contents }: Snapshot): number {
  const inUse = contents.documentsInUse().reduce((sum, flag) => sum + flag, 0);
  if (segments.length > 1 && inUse < contents.documentCount / 2) return 0;
  const outgrown = segments[0]!.bytes < bytes / 2;
  if (segments.length <= MAX_SEGMENTS && !outgrown) return segments.length;
  let above = bytes;
  const firstSmall = segments.findIndex(
    (segment) => segment.bytes < SIZE_RATIO * (above -= segment.bytes),
  );
  return Math.min(firstSmall < 0 ? Infinity : firstSmall, MAX_SEGMENTS - 2);
}

/** Gives the same index in fewer segments, or the snapshot itself when that is not yet worth it. */
export async function compactSnapshot(store: SnapshotStore, snapshot: Snapshot): Promise<Snapshot> {
  const keep = segmentsToKeep(snapshot);
  return keep === snapshot.segments.length ? snapshot : mergeSegments(store, snapshot, keep);
}

/** Replaces all segments but the lowest `keep` with one, which holds only what is still in use. */
export async function mergeSegments(
  store: SnapshotStore,
  snapshot: Snapshot,
  keep: number,
): Promise<Snapshot> {
  const kept = snapshot.segments.slice(0, keep);
  const { entries, documentParts } = await mergeDocuments(snapshot, keep);
  const { commitCount, history, commitParts } = await mergeCommits(snapshot, keep);
  const resolved = snapshot.files.flatMap((_, file) =>
    snapshot.graph.layerOfFile[file]! >= keep ? [snapshot.graph.resolvedFile(file)!] : [],
  );
  const header = { ...snapshot.label, commitCount, history: runsOf(history) };
  const parts = {
    ...documentParts,
    ...commitParts,
    ...packResolvedFiles(resolved),
    ...(await packEntryChanges(changesBetween(new Contents(kept).entries(), entries))),
  };
  return new Snapshot([...kept, await saveSegment(store, header, parts)]);
}

async function mergeDocuments(
  { contents }: Snapshot,
  keep: number,
): Promise<{ entries: Entry[]; documentParts: DocumentParts }> {
  const inUse = contents.documentsInUse();
  const newNumbers = new Map<Entry["content"], number>();
  const moved: { layer: SegmentDocuments; row: number }[] = [];
  let chunkCount = 0;
  const postings = contents.layers.slice(keep).map(({ documents: layer }, position) => {
    const firstNumber = contents.documentStarts[keep + position]!;
    const { starts, items } = layer.chunks;
    const newUnits = new Int32Array(items.length).fill(-1);
    for (let row = 0; row < layer.length; row++) {
      if (inUse[firstNumber + row] === 0) continue;
      newNumbers.set(firstNumber + row, contents.documentStarts[keep]! + moved.length);
      moved.push({ layer, row });
      for (let at = starts[row]!; at < starts[row + 1]!; at++) newUnits[at] = chunkCount++;
    }
    return { postings: layer.postings, newUnits };
  });

  const records = (kind: RecordKind): Uint8Array =>
    packBlocks(recordBlocks(moved.map(({ layer, row }) => layer.record(kind, row))));
  return {
    entries: contents.entries().map((entry) => ({
      ...entry,
      content: newNumbers.get(entry.content) ?? entry.content,
    })),
    documentParts: {
      ...packDocuments(moved.map(({ layer, row }) => layer.documentAt(row))),
      postings: await mergePostings(postings),
      definitions: records("definitions"),
      linkages: records("linkages"),
      manifests: records("manifests"),
      symbols: records("symbols"),
    },
  };
}

async function mergeCommits(
  { segments, history }: Snapshot,
  keep: number,
): Promise<{ commitCount: number; history: Int32Array; commitParts: CommitParts }> {
  const inUse = new Set(history.numbers);
  const newNumbers = new Map<number, number>();
  const commits: Commit[] = [];
  const postings = segments.slice(keep).map((segment, position) => {
    const firstNumber = history.starts[keep + position]!;
    const newUnits = new Int32Array(segment.commits.length).fill(-1);
    for (let row = 0; row < newUnits.length; row++) {
      if (!inUse.has(firstNumber + row)) continue;
      newNumbers.set(firstNumber + row, history.starts[keep]! + commits.length);
      newUnits[row] = commits.length;
      commits.push(segment.commits.commitAt(row));
    }
    return { postings: segment.messages, newUnits };
  });
  return {
    commitCount: commits.length,
    history: history.numbers.map((number) => newNumbers.get(number) ?? number),
    commitParts: packCommits(commits, await mergePostings(postings)),
  };
}
