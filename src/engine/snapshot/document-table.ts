import type { Degradation } from "../../model/files.js";
import type { LanguageId } from "../../model/languages.js";
import { listAt, type Lists, listsOf, startsOf } from "../../model/lists.js";
import { FILE_FIELDS } from "../terms/fields.js";
import { distinctValues, packNumbers, packTable, unpackNumbers, unpackTable } from "./packing.js";

/** What many documents have in common. */
export interface DocumentTraits {
  /** How the path said to read it: its language and manifest format. */
  readonly reading: string;
  /** What its first line says, where the path names no language. */
  readonly statedLanguage: LanguageId | undefined;
  readonly notText: "binary" | "lfs-pointer" | "secret" | undefined;
  readonly utf8: boolean;
  readonly redactions: number;
  readonly degraded: Degradation | undefined;
  readonly generated: boolean;
  readonly manifestFormat: string | undefined;
}

/** What is known of one content, read one way. Every file with that content shares it. */
export interface Document extends DocumentTraits {
  readonly blob: string;
  readonly bytes: number;
  readonly lines: number;
  readonly chunkLengths: ArrayLike<number>;
  /** In the order of `FILE_FIELDS`. */
  readonly fieldLengths: readonly number[];
  /** As `WordIndex.definedKeys` gives them. */
  readonly definedKeys: ArrayLike<number>;
}

export type DocumentTableParts = Record<"documents" | "blobs" | "definedKeys", Uint8Array>;

interface Values {
  readonly traits: readonly DocumentTraits[];
  /** A file that is too large to read can be too large for a column. */
  readonly bytes: readonly number[];
}

type Column = "traits" | "lines" | "chunkStarts" | "chunkLengths" | "fieldLengths" | "keyStarts";

export function documentKey({ blob, reading }: Pick<Document, "blob" | "reading">): string {
  return `${blob} ${reading}`;
}

function traitsOf(document: Document): DocumentTraits {
  const { reading, notText, utf8, redactions, degraded, generated, manifestFormat } = document;
  const { statedLanguage } = document;
  return {
    reading,
    statedLanguage,
    notText,
    utf8,
    redactions,
    degraded,
    generated,
    manifestFormat,
  };
}

export function packDocuments(documents: readonly Document[]): DocumentTableParts {
  const [traits, traitNumbers] = distinctValues(documents.map(traitsOf));
  const chunks = listsOf(documents.map((document) => document.chunkLengths));
  const keys = documents.map((document) => document.definedKeys);
  const values = { traits, bytes: documents.map((document) => document.bytes) };
  return {
    documents: packTable<Values, Column>(values, {
      traits: traitNumbers,
      lines: documents.map((document) => document.lines),
      chunkStarts: chunks.starts,
      chunkLengths: chunks.items,
      fieldLengths: FILE_FIELDS.flatMap((_, field) =>
        documents.map((document) => document.fieldLengths[field] ?? 0),
      ),
      keyStarts: startsOf(keys.map((each) => each.length)),
    }),
    blobs: Buffer.from(documents.map((document) => document.blob).join(""), "hex"),
    definedKeys: packNumbers(listsOf(keys).items),
  };
}

/** The documents that one segment added, by column. They are numbered from zero here. */
export class DocumentTable {
  readonly length: number;
  readonly bytes: readonly number[];
  readonly lines: Int32Array;
  /** By document, the lengths of its chunks. A chunk's position among them is its unit. */
  readonly chunks: Lists;
  private readonly traits: readonly DocumentTraits[];
  private readonly columns: Record<Column, Int32Array>;
  private readonly blobs: string;
  private rowByKey: Map<string, number> | undefined;

  constructor(readonly parts: DocumentTableParts) {
    const { values, columns } = unpackTable<Values, Column>(parts.documents);
    this.length = values.bytes.length;
    this.bytes = values.bytes;
    this.lines = columns.lines;
    this.chunks = { starts: columns.chunkStarts, items: columns.chunkLengths };
    this.traits = values.traits;
    this.columns = columns;
    this.blobs = Buffer.from(parts.blobs).toString("hex");
  }

  traitsAt(row: number): DocumentTraits {
    return this.traits[this.columns.traits[row]!]!;
  }

  blobAt(row: number): string {
    const size = this.blobs.length / this.length;
    return this.blobs.slice(row * size, (row + 1) * size);
  }

  /** By document, for the field at that position of `FILE_FIELDS`. */
  fieldLengths(field: number): Int32Array {
    return this.columns.fieldLengths.subarray(field * this.length, (field + 1) * this.length);
  }

  definedKeysAt(row: number): Int32Array {
    const { keyStarts } = this.columns;
    const bytes = this.parts.definedKeys.subarray(4 * keyStarts[row]!, 4 * keyStarts[row + 1]!);
    return new Int32Array(unpackNumbers(bytes).buffer);
  }

  documentAt(row: number): Document {
    return {
      ...this.traitsAt(row),
      blob: this.blobAt(row),
      bytes: this.bytes[row]!,
      lines: this.lines[row]!,
      chunkLengths: listAt(this.chunks, row),
      fieldLengths: FILE_FIELDS.map((_, field) => this.fieldLengths(field)[row]!),
      definedKeys: this.definedKeysAt(row),
    };
  }

  find(key: string): number | undefined {
    this.rowByKey ??= new Map(
      this.bytes.map((_, row) => [
        documentKey({ blob: this.blobAt(row), reading: this.traitsAt(row).reading }),
        row,
      ]),
    );
    return this.rowByKey.get(key);
  }
}
