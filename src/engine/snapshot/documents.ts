import type { Definition, DefinitionKind } from "../../model/facts.js";
import type { ChunkTerms } from "../terms/scanner.js";
import { type Block, packBlocks } from "./blocks.js";
import { type Document, type DocumentTableParts, packDocuments } from "./document-table.js";
import { Inverter } from "./inversion.js";

const RECORD_KINDS = ["definitions", "linkages", "manifests", "symbols"] as const;

export type RecordKind = (typeof RECORD_KINDS)[number];

/** Documents as a parser process hands them over: compressed, so the parent only files them. */
export interface DocumentBatch {
  readonly documents: readonly Document[];
  readonly records: Readonly<Record<RecordKind, readonly Block[]>>;
  readonly terms: ChunkTerms;
}

export type DocumentParts = DocumentTableParts & Record<"postings" | RecordKind, Uint8Array>;

/** The field that finds a file by a name in its `Linkage.declares`. */
export const DECLARES_FIELD = "(declares)";

export class DocumentsBuilder {
  readonly documents: Document[] = [];
  private readonly inverter = new Inverter();
  private readonly records: Record<RecordKind, Block[]> = {
    definitions: [],
    linkages: [],
    manifests: [],
    symbols: [],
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

  async finish(): Promise<DocumentParts> {
    return {
      ...packDocuments(this.documents),
      postings: await this.inverter.finish(),
      definitions: packBlocks(this.records.definitions),
      linkages: packBlocks(this.records.linkages),
      manifests: packBlocks(this.records.manifests),
      symbols: packBlocks(this.records.symbols),
    };
  }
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
  // By position: taking a row apart runs its iterator, which is slow in code that has just started.
  return rows.map((row) => {
    const { 0: name, 1: kind, 2: signature, 3: line, 6: parent } = row;
    const endLine = line + row[4];
    const exported = row[5] === 1;
    return parent === undefined
      ? { name, kind, signature, line, endLine, exported }
      : { name, kind, signature, line, endLine, exported, parent };
  });
}
