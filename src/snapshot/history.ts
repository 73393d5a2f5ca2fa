import type { FileId } from "../model/files.js";
import type { History, Postings } from "../model/repository-index.js";
import { BODY_FIELD, termKey } from "../search/term-key.js";
import { type CommitTable, numbersOf } from "./commits.js";
import type { Contents } from "./contents.js";
import { positionAtOrBefore, startsOf } from "./packing.js";
import { PostingList } from "./postings.js";
import type { Segment } from "./segment.js";
import { postingsOf } from "./word-index.js";

const stored = new PostingList();
const found = new PostingList();

export class LayeredHistory implements History {
  readonly length: number;
  /** By position. Commits are numbered through all segments, from the lowest. */
  readonly numbers: readonly number[];
  /** By segment, and one more for the end. */
  readonly starts: Int32Array;
  /** By number; -1 for a commit that is no longer part of the history. */
  private readonly positions: Int32Array;
  private lengths: Int32Array | undefined;
  private files: readonly (readonly FileId[])[] | undefined;

  constructor(
    private readonly segments: readonly Segment[],
    private readonly contents: Contents,
  ) {
    this.numbers = numbersOf(segments.at(-1)!.header.history);
    this.length = this.numbers.length;
    this.starts = startsOf(segments.map((segment) => segment.commits.length));
    this.positions = new Int32Array(this.starts.at(-1)!).fill(-1);
    this.numbers.forEach((number, position) => (this.positions[number] = position));
  }

  get messageLengths(): Int32Array {
    return (this.lengths ??= Int32Array.from(this.numbers, (_, commit) => {
      const { table, row } = this.locate(commit);
      return table.changes.messageLengths[row]!;
    }));
  }

  inMessages(term: string): Postings {
    const key = termKey(BODY_FIELD, term);
    found.length = 0;
    this.segments.forEach((segment, layer) => {
      segment.messages.read(key, stored);
      for (let at = 0; at < stored.length; at++) {
        const position = this.positions[this.starts[layer]! + stored.units[at]!]!;
        if (position >= 0) found.push(position, stored.counts[at]!);
      }
    });
    return postingsOf(found);
  }

  filesOf(commit: number): readonly FileId[] {
    return (this.files ??= this.followRenames())[commit]!;
  }

  changedCount(commit: number): number {
    const { table, row } = this.locate(commit);
    return table.changes.changedCounts[row]!;
  }

  subject(commit: number): string {
    const { table, row } = this.locate(commit);
    return table.subjects[row]!;
  }

  private locate(commit: number): { table: CommitTable; row: number } {
    const number = this.numbers[commit]!;
    const layer = positionAtOrBefore(this.starts, number);
    return { table: this.segments[layer]!.commits, row: number - this.starts[layer]! };
  }

  /** Walks back in time, so that each rename is known before the commits that used the old name. */
  private followRenames(): FileId[][] {
    const renamedTo = new Map<string, FileId | undefined>();
    const fileNow = (path: string): FileId | undefined =>
      renamedTo.has(path) ? renamedTo.get(path) : this.contents.fileAt(path);

    return this.numbers.map((_, commit) => {
      const { table, row } = this.locate(commit);
      const { paths, changed, renamed } = table.changes;
      const files: FileId[] = [];
      for (const path of changed[row]!) {
        const file = fileNow(paths[path]!);
        if (file !== undefined && !files.includes(file)) files.push(file);
      }
      const moves = renamed[row]!.map(([from, to]) => [paths[from]!, fileNow(paths[to]!)] as const);
      for (const [from, file] of moves) renamedTo.set(from, file);
      return files;
    });
  }
}
