import type { Postings, WordIndex } from "../model/repository-index.js";
import { FILE_FIELDS } from "../search/fields.js";
import { BODY_FIELD, termKey } from "../search/term-key.js";
import type { Document } from "./documents.js";
import { startsOf } from "./packing.js";
import { PostingList } from "./postings.js";
import type { SegmentDocuments } from "./segment.js";

const stored = new PostingList();
const found = new PostingList();

const NO_POSTINGS: Postings = { units: new Int32Array(), counts: new Int32Array() };

export function postingsOf({ units, counts, length }: PostingList): Postings {
  if (length === 0) return NO_POSTINGS;
  return { units: units.slice(0, length), counts: counts.slice(0, length) };
}

/** Reads postings from all layers, and renumbers them by the files that the snapshot has now. */
export class LayeredWordIndex implements WordIndex {
  readonly firstChunk: Int32Array;
  readonly fileOfChunk: Int32Array;
  readonly chunkLengths: Int32Array;
  private readonly documents: readonly Document[];
  /** By document: a file that holds it, or -1. `nextCopy` leads on to the others. */
  private readonly fileOfDocument: Int32Array;
  private readonly nextCopy: Int32Array;
  private readonly lengthsByField = new Map<string, Int32Array>();

  constructor(
    private readonly layers: readonly SegmentDocuments[],
    documentOfFile: readonly number[],
  ) {
    const allDocuments = ([] as Document[]).concat(...layers.map((layer) => layer.list));
    this.documents = documentOfFile.map((number) => allDocuments[number]!);
    this.firstChunk = startsOf(this.documents.map((document) => document.chunkLengths.length));
    this.fileOfChunk = new Int32Array(this.firstChunk.at(-1)!);
    this.chunkLengths = new Int32Array(this.fileOfChunk.length);
    this.fileOfDocument = new Int32Array(allDocuments.length).fill(-1);
    this.nextCopy = new Int32Array(documentOfFile.length);
    let chunk = 0;
    documentOfFile.forEach((number, file) => {
      this.nextCopy[file] = this.fileOfDocument[number]!;
      this.fileOfDocument[number] = file;
      for (const length of this.documents[file]!.chunkLengths) {
        this.fileOfChunk[chunk] = file;
        this.chunkLengths[chunk++] = length;
      }
    });
  }

  inChunks(term: string): Postings {
    return this.gather(termKey(BODY_FIELD, term), "chunks");
  }

  inField(field: string, term: string): Postings {
    return this.gather(termKey(field, term), "files");
  }

  fieldLengths(field: string): Int32Array {
    let lengths = this.lengthsByField.get(field);
    if (lengths === undefined) {
      const position = FILE_FIELDS.findIndex(({ name }) => name === field);
      lengths = new Int32Array(this.documents.map(({ fieldLengths }) => fieldLengths[position]!));
      this.lengthsByField.set(field, lengths);
    }
    return lengths;
  }

  private gather(key: number, wanted: "chunks" | "files"): Postings {
    const { fileOfDocument, nextCopy, firstChunk } = this;
    const byFile = wanted === "files";
    found.length = 0;
    let firstDocument = 0;
    for (const layer of this.layers) {
      layer.postings.read(key, stored);
      const { starts, documentOf } = layer.chunks;
      const { units, counts, length } = stored;
      for (let at = 0; at < length; at++) {
        const document = documentOf[units[at]!]!;
        const chunkInFile = units[at]! - starts[document]!;
        // Fields are stored with the first chunk. Anywhere else it is a word with the same key.
        if (byFile && chunkInFile > 0) continue;
        let file = fileOfDocument[firstDocument + document]!;
        for (; file >= 0; file = nextCopy[file]!) {
          found.push(byFile ? file : firstChunk[file]! + chunkInFile, counts[at]!);
        }
      }
      firstDocument += layer.list.length;
    }
    return postingsOf(found);
  }
}
