import { type CommitParts, type CommitRuns, CommitTable } from "./commits.js";
import { DocumentTable } from "./document-table.js";
import type { DocumentParts, RecordKind } from "./documents.js";
import { type EntryParts, EntryTable } from "./entries.js";
import { type LinkParts, LinkTable } from "./link-table.js";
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
  /** Only while it holds a file whose parse failed. It decides when that is tried again. */
  readonly failedParses?: FailedParses | undefined;
}

export interface FailedParses {
  /** How many runs in a row have tried and failed. */
  readonly runs: number;
  /** In milliseconds since 1970. */
  readonly lastAt: number;
}

export interface SegmentHeader extends SnapshotLabel {
  readonly commitCount: number;
  /** The snapshot's history, newest first. */
  readonly history: CommitRuns;
}

export type SegmentParts = DocumentParts & EntryParts & CommitParts & LinkParts;

/** The documents that one segment added, with their words and records. */
export class SegmentDocuments extends DocumentTable {
  /** Units are chunks. */
  readonly postings: PostingsReader;
  private readonly records: Partial<Record<RecordKind, Records>> = {};

  constructor(override readonly parts: DocumentParts) {
    super(parts);
    this.postings = new PostingsReader(parts.postings);
  }

  record(kind: RecordKind, document: number): string {
    return (this.records[kind] ??= new Records(this.parts[kind])).lineOf(document);
  }
}

/** What a segment says of files. It is known before the segment's links are. */
export interface Layer {
  readonly documents: SegmentDocuments;
  readonly entries: EntryTable;
}

/** One immutable file, held in memory. Snapshots that rest on it share what has been decoded. */
export class Segment implements Layer {
  readonly bytes: number;
  readonly documents: SegmentDocuments;
  readonly entries: EntryTable;
  readonly commits: CommitTable;
  readonly messages: PostingsReader;
  private linkTable: LinkTable | undefined;

  constructor(
    readonly id: string,
    readonly header: SegmentHeader,
    readonly parts: SegmentParts,
    decoded?: Layer,
  ) {
    this.bytes = Object.values(parts).reduce((sum, part) => sum + part.length, 0);
    this.documents = decoded?.documents ?? new SegmentDocuments(parts);
    this.entries = decoded?.entries ?? new EntryTable(parts);
    this.commits = new CommitTable(parts, header.commitCount);
    this.messages = new PostingsReader(parts.commitPostings);
  }

  get links(): LinkTable {
    return (this.linkTable ??= new LinkTable(this.parts));
  }
}
