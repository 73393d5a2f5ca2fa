import { type CommitParts, type CommitRuns, CommitTable } from "./commits.js";
import {
  type Document,
  documentKey,
  type DocumentParts,
  type RecordKind,
  unpackDocuments,
} from "./documents.js";
import { type EntryChanges, unpackEntryChanges } from "./entries.js";
import { type LinkParts, LinkTable } from "./link-table.js";
import { startsOf } from "./packing.js";
import { PostingsReader } from "./postings.js";
import { Records } from "./records.js";

/** Describes the snapshot whose top segment this is. */
export interface SnapshotLabel {
  readonly commit: string | null;
  readonly uncommitted: boolean;
  /** It was listed from the commit, not from a folder. */
  readonly fromCommit: boolean;
  /** The versions and settings that decided what was read, and how. */
  readonly rules: string;
}

export interface SegmentHeader extends SnapshotLabel {
  readonly commitCount: number;
  /** The snapshot's history, newest first. */
  readonly history: CommitRuns;
}

export type SegmentParts = DocumentParts & CommitParts & LinkParts & { entries: Uint8Array };

export interface ChunkTable {
  /** By document, and one more for the end. */
  readonly starts: Int32Array;
  readonly documentOf: Int32Array;
  readonly lengths: Int32Array;
}

/** The documents that one segment added. They are numbered from zero here. */
export class SegmentDocuments {
  readonly postings: PostingsReader;
  private readonly records: Partial<Record<RecordKind, Records>> = {};
  private numberByKey: Map<string, number> | undefined;
  private chunkTable: ChunkTable | undefined;

  constructor(
    readonly parts: DocumentParts,
    readonly list: readonly Document[] = unpackDocuments(parts.documents),
  ) {
    this.postings = new PostingsReader(parts.postings);
  }

  find(key: string): number | undefined {
    this.numberByKey ??= new Map(this.list.map((document, at) => [documentKey(document), at]));
    return this.numberByKey.get(key);
  }

  record(kind: RecordKind, document: number): string {
    return (this.records[kind] ??= new Records(this.parts[kind])).lineOf(document);
  }

  get chunks(): ChunkTable {
    if (this.chunkTable === undefined) {
      const starts = startsOf(this.list.map((document) => document.chunkLengths.length));
      const documentOf = new Int32Array(starts.at(-1)!);
      const lengths = new Int32Array(documentOf.length);
      this.list.forEach((document, number) => {
        documentOf.fill(number, starts[number], starts[number + 1]);
        lengths.set(document.chunkLengths, starts[number]);
      });
      this.chunkTable = { starts, documentOf, lengths };
    }
    return this.chunkTable;
  }
}

/** One immutable file, held in memory. Snapshots that rest on it share what has been decoded. */
export class Segment {
  readonly bytes: number;
  readonly documents: SegmentDocuments;
  readonly entries: EntryChanges;
  readonly commits: CommitTable;
  readonly messages: PostingsReader;
  private linkTable: LinkTable | undefined;

  constructor(
    readonly id: string,
    readonly header: SegmentHeader,
    private readonly parts: SegmentParts,
    documents?: readonly Document[],
  ) {
    this.bytes = Object.values(parts).reduce((sum, part) => sum + part.length, 0);
    this.documents = new SegmentDocuments(parts, documents);
    this.entries = unpackEntryChanges(parts.entries);
    this.commits = new CommitTable(parts, header.commitCount);
    this.messages = new PostingsReader(parts.commitPostings);
  }

  get links(): LinkTable {
    return (this.linkTable ??= new LinkTable(this.parts));
  }
}
