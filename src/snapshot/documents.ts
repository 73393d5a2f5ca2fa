import type { Definition, DefinitionKind } from "../model/facts.js";
import type { Degradation } from "../model/files.js";
import type { ChunkTerms } from "../search/scanner.js";
import { type Block, packBlocks } from "./blocks.js";
import { Inverter } from "./inversion.js";
import { packJson, unpackJson } from "./packing.js";

/** What is known of one content, read one way. Every file with that content shares it. */
export interface Document {
  readonly blob: string;
  /** How the path said to read it: its language and manifest format. */
  readonly reading: string;
  readonly notText: "binary" | "lfs-pointer" | undefined;
  readonly bytes: number;
  readonly lines: number;
  readonly utf8: boolean;
  readonly redactions: number;
  readonly degraded: Degradation | undefined;
  readonly generated: boolean;
  readonly manifestFormat: string | undefined;
  readonly chunkLengths: readonly number[];
  /** In the order of `FILE_FIELDS`. */
  readonly fieldLengths: readonly number[];
}

export const RECORD_KINDS = ["definitions", "linkages", "manifests"] as const;

export type RecordKind = (typeof RECORD_KINDS)[number];

/** Documents as a parser process hands them over: compressed, so the parent only files them. */
export interface DocumentBatch {
  readonly documents: readonly Document[];
  readonly records: Readonly<Record<RecordKind, readonly Block[]>>;
  readonly terms: ChunkTerms;
}

export type DocumentParts = Record<"documents" | "postings" | RecordKind, Uint8Array>;

/** The field that finds a file by a name in its `Linkage.declares`. */
export const DECLARES_FIELD = "(declares)";

export function documentKey({ blob, reading }: Pick<Document, "blob" | "reading">): string {
  return `${blob} ${reading}`;
}

export class DocumentsBuilder {
  readonly documents: Document[] = [];
  private readonly inverter = new Inverter();
  private readonly records: Record<RecordKind, Block[]> = {
    definitions: [],
    linkages: [],
    manifests: [],
  };

  add(batch: DocumentBatch): void {
    for (const kind of RECORD_KINDS) {
      for (const { firstKey, bytes } of batch.records[kind]) {
        this.records[kind].push({ firstKey: this.documents.length + firstKey, bytes });
      }
    }
    this.documents.push(...batch.documents);
    this.inverter.add(batch.terms);
  }

  finish(): DocumentParts {
    return {
      documents: packDocuments(this.documents),
      postings: this.inverter.finish(),
      definitions: packBlocks(this.records.definitions),
      linkages: packBlocks(this.records.linkages),
      manifests: packBlocks(this.records.manifests),
    };
  }
}

type Columns = { [Name in keyof Document]: (Document[Name] | null)[] };

// By column, since like values compress well side by side.
export function packDocuments(documents: readonly Document[]): Uint8Array {
  const column = <Name extends keyof Document>(name: Name): Document[Name][] =>
    documents.map((document) => document[name]);
  return packJson({
    blob: column("blob"),
    reading: column("reading"),
    notText: column("notText"),
    bytes: column("bytes"),
    lines: column("lines"),
    utf8: column("utf8"),
    redactions: column("redactions"),
    degraded: column("degraded"),
    generated: column("generated"),
    manifestFormat: column("manifestFormat"),
    chunkLengths: column("chunkLengths"),
    fieldLengths: column("fieldLengths"),
  } satisfies Columns);
}

export function unpackDocuments(packed: Uint8Array): Document[] {
  const columns = unpackJson<Columns>(packed);
  return columns.blob.map((blob, row) => ({
    blob: blob!,
    reading: columns.reading[row]!,
    notText: columns.notText[row] ?? undefined,
    bytes: columns.bytes[row]!,
    lines: columns.lines[row]!,
    utf8: columns.utf8[row]!,
    redactions: columns.redactions[row]!,
    degraded: columns.degraded[row] ?? undefined,
    generated: columns.generated[row]!,
    manifestFormat: columns.manifestFormat[row] ?? undefined,
    chunkLengths: columns.chunkLengths[row]!,
    fieldLengths: columns.fieldLengths[row]!,
  }));
}

type DefinitionRow = [
  name: string,
  kind: DefinitionKind,
  signature: string,
  line: number,
  moreLines: number,
  exported: number,
  parent?: string,
];

export function definitionsLine(definitions: readonly Definition[]): string {
  if (definitions.length === 0) return "";
  const rows = definitions.map(({ name, kind, signature, line, endLine, exported, parent }) => {
    const row: DefinitionRow = [name, kind, signature, line, endLine - line, Number(exported)];
    if (parent !== undefined) row[6] = parent;
    return row;
  });
  return JSON.stringify(rows);
}

export function definitionsOfLine(record: string): Definition[] {
  if (record === "") return [];
  const rows = JSON.parse(record) as DefinitionRow[];
  return rows.map(([name, kind, signature, line, moreLines, exported, parent]) => {
    const endLine = line + moreLines;
    const definition = { name, kind, signature, line, endLine, exported: exported === 1 };
    return parent === undefined ? definition : { ...definition, parent };
  });
}
