import { open } from "node:fs/promises";
import { LRUCache } from "lru-cache";
import type { Segment } from "./segment.js";
import { segmentIdsOf, Snapshot, type SnapshotId } from "./snapshot.js";
import { loadSegment } from "./storage.js";
import type { SnapshotStore } from "./store.js";

// What a snapshot costs a thread, beside the bytes that all share, once queries have decoded and
// derived what they need.
const BYTES_PER_STORED_BYTE = 0.3;
const BYTES_PER_FILE = 750;
const BYTES_PER_COMMIT = 600;
/** A reader also remembers the definitions and the symbols of the files that tasks select. */
const REMEMBERED = { files: 1_000, bytesEach: 15_000 };
/** The thread that keeps the cache only indexes and looks things up. */
const KEEPERS_SHARE = 0.5;

/** With that many other threads reading it. Room for one is always kept. */
export function memoryOf({ segments, bytes, files }: Snapshot, readers: number): number {
  const commits = segments.reduce((sum, segment) => sum + segment.commits.length, 0);
  const decoded =
    bytes * BYTES_PER_STORED_BYTE + files.length * BYTES_PER_FILE + commits * BYTES_PER_COMMIT;
  const remembered = Math.min(files.length, REMEMBERED.files) * REMEMBERED.bytesEach;
  return Math.ceil(bytes + decoded * KEEPERS_SHARE + (decoded + remembered) * Math.max(1, readers));
}

interface Watcher {
  onLoad(bytes: number): void;
  /** Once a snapshot has been dropped or replaced. */
  onDrop(): void;
}

interface Held {
  readonly snapshot: Snapshot;
  readonly readers: number;
}

/**
 * Keeps open snapshots within a memory cap, dropping the least recently used. A slot, such as one
 * branch of one repository, holds only its latest snapshot. Their bytes lie in shared memory.
 */
export class SnapshotCache {
  private watcher: Watcher | undefined;
  private readonly bySlot: LRUCache<string, Held>;
  private readonly opening = new Map<SnapshotId, Promise<Snapshot>>();

  constructor(readonly maxBytes: number) {
    this.bySlot = new LRUCache({
      maxSize: maxBytes,
      // One that exceeds the cap by itself is still kept, alone.
      sizeCalculation: ({ snapshot, readers }) => Math.min(memoryOf(snapshot, readers), maxBytes),
      disposeAfter: () => this.watcher?.onDrop(),
    });
  }

  /** The estimated memory in use, in all threads. */
  get bytes(): number {
    return this.bySlot.calculatedSize;
  }

  watch(watcher: Watcher): void {
    this.watcher = watcher;
  }

  snapshots(): Snapshot[] {
    return Array.from(this.bySlot.values(), ({ snapshot }) => snapshot);
  }

  async open(slot: string, store: SnapshotStore, id: SnapshotId): Promise<Snapshot> {
    const held = this.bySlot.get(slot);
    if (held?.snapshot.id === id) return held.snapshot;
    let opening = this.opening.get(id);
    if (opening === undefined) {
      opening = this.load(store, id).finally(() => this.opening.delete(id));
      this.opening.set(id, opening);
    }
    const snapshot = await opening;
    const isSameBase = held !== undefined && held.snapshot.segments[0] === snapshot.segments[0];
    this.bySlot.set(slot, { snapshot, readers: isSameBase ? held.readers : 0 });
    return snapshot;
  }

  /** Each thread decodes for itself, so others may have to make room. */
  countReaders(snapshot: Snapshot, readers: number): void {
    for (const [slot, held] of [...this.bySlot.entries()]) {
      if (held.snapshot !== snapshot || held.readers === readers) continue;
      this.bySlot.set(slot, { snapshot, readers });
    }
  }

  private async load(store: SnapshotStore, id: SnapshotId): Promise<Snapshot> {
    const held = new Map<string, Segment>();
    for (const snapshot of this.snapshots()) {
      for (const segment of snapshot.segments) held.set(segment.id, segment);
    }
    const segments = segmentIdsOf(id).map(async (segment) => {
      if (held.has(segment)) return held.get(segment)!;
      const loaded = await loadSegment(store, segment, readShared);
      this.watcher?.onLoad(loaded.bytes);
      return loaded;
    });
    return new Snapshot(await Promise.all(segments));
  }
}

async function readShared(path: string): Promise<Buffer> {
  const file = await open(path);
  try {
    const bytes = Buffer.from(new SharedArrayBuffer((await file.stat()).size));
    for (let end = 0; end < bytes.length;) {
      const { bytesRead } = await file.read(bytes, end, bytes.length - end, end);
      if (bytesRead === 0) return bytes.subarray(0, end);
      end += bytesRead;
    }
    return bytes;
  } finally {
    await file.close();
  }
}
