import { type Definition, type Linkage, NO_LINKAGE } from "../../model/facts.js";
import { roleOf } from "../../model/file-roles.js";
import {
  type FileId,
  type IndexedFile,
  mayParseLater,
  type SkippedFile,
} from "../../model/files.js";
import { joined, startsOf } from "../../model/lists.js";
import type { SymbolFacts } from "../../model/symbol-facts.js";
import type { ParsedManifest } from "../manifests/format.js";
import { definitionsOfLine, type RecordKind } from "./documents.js";
import type { Entry, EntryTable } from "./entries.js";
import { entriesInForce, positionIn } from "./entry-order.js";
import { positionAtOrBefore } from "./packing.js";
import { firstFrom } from "./path-order.js";
import type { Layer, SegmentDocuments } from "./segment.js";
import { symbolsOfLine } from "./symbol-records.js";
import { LayeredWordIndex } from "./word-index.js";

type Listed = IndexedFile | SkippedFile;

/** A selection looks up a few paths, and a resolver millions. Only many repay a hash table. */
const LOOKUPS_BEFORE_HASHING = 2_000;

/** An entry means the same in every snapshot that rests on its segment, so they share its file. */
const listedByTable = new WeakMap<EntryTable, readonly Listed[]>();

/**
 * A snapshot's files and their facts, without the graph: what resolution starts from. Documents
 * and entries are both numbered through all layers, from the lowest.
 */
export class Contents {
  readonly files: IndexedFile[] = [];
  /** Secret files too. */
  readonly skipped: SkippedFile[] = [];
  readonly documentOfFile: Int32Array;
  /** By entry; -1 for one that is skipped, replaced or removed. */
  readonly fileOfEntry: Int32Array;
  /** By layer, and one more for the end. */
  readonly documentStarts: Int32Array;
  readonly entryStarts: Int32Array;
  /** The entries in force, in path order. */
  private readonly order: Int32Array;
  /** By entry. */
  private readonly listed: readonly Listed[];
  private fileByPath: Map<string, FileId> | undefined;
  private lookups = 0;
  private wordIndex: LayeredWordIndex | undefined;

  constructor(readonly layers: readonly Layer[]) {
    this.documentStarts = startsOf(layers.map((layer) => layer.documents.length));
    this.entryStarts = startsOf(layers.map((layer) => layer.entries.paths.length));
    const listed = ([] as Listed[]).concat(...layers.map(({ entries }) => this.listedIn(entries)));
    this.listed = listed;
    const order = (this.order = entriesInForce(
      layers.map((layer) => layer.entries),
      listed,
    ));

    const documents = joined(layers.map((layer) => layer.entries.documents));
    const documentOfFile = new Int32Array(order.length);
    const fileOfEntry = (this.fileOfEntry = new Int32Array(listed.length).fill(-1));
    for (let at = 0; at < order.length; at++) {
      const entry = order[at]!;
      const item = listed[entry]!;
      if ("reason" in item) {
        this.skipped.push(item);
      } else {
        fileOfEntry[entry] = this.files.push(item) - 1;
        documentOfFile[fileOfEntry[entry]] = documents[entry]!;
      }
    }
    this.documentOfFile = documentOfFile.subarray(0, this.files.length);
  }

  get documentCount(): number {
    return this.documentStarts.at(-1)!;
  }

  get pathCount(): number {
    return this.order.length;
  }

  get words(): LayeredWordIndex {
    return (this.wordIndex ??= new LayeredWordIndex(this));
  }

  fileAt(path: string): FileId | undefined {
    if (this.fileByPath !== undefined) return this.fileByPath.get(path);
    if (++this.lookups > LOOKUPS_BEFORE_HASHING) {
      const byPath = (this.fileByPath = new Map<string, FileId>());
      this.files.forEach((file, id) => byPath.set(file.path, id));
    }
    const file = firstFrom(this.files, path);
    return this.files[file]?.path === path ? file : undefined;
  }

  skippedAt(path: string): SkippedFile | undefined {
    const skipped = this.skipped[firstFrom(this.skipped, path)];
    return skipped?.path === path ? skipped : undefined;
  }

  /** In path order. */
  entries(): Entry[] {
    return Array.from(this.order, (entry) => this.entry(entry));
  }

  entryAt(path: string): Entry | undefined {
    const entry = this.order[positionIn(this.order, this.listed, path)];
    return entry !== undefined && this.listed[entry]!.path === path ? this.entry(entry) : undefined;
  }

  blobOf(document: number): string {
    const { documents, row } = this.locate(document);
    return documents.blobAt(row);
  }

  /** By document, 1 when an entry in force holds it. */
  documentsInUse(): Uint8Array {
    const documents = joined(this.layers.map((layer) => layer.entries.documents));
    const inUse = new Uint8Array(this.documentCount);
    for (const entry of this.order) if (documents[entry]! >= 0) inUse[documents[entry]!] = 1;
    return inUse;
  }

  hasFailed(document: number): boolean {
    const { documents, row } = this.locate(document);
    return mayParseLater(documents.traitsAt(row).degraded);
  }

  /** Also finds one that no file holds any more, until compaction drops it. Never a failed one. */
  findDocument(key: string): number | undefined {
    for (const [position, layer] of this.layers.entries()) {
      const row = layer.documents.find(key);
      if (row === undefined) continue;
      const document = this.documentStarts[position]! + row;
      if (!this.hasFailed(document)) return document;
    }
    return undefined;
  }

  locate(document: number): { documents: SegmentDocuments; row: number } {
    const layer = positionAtOrBefore(this.documentStarts, document);
    const { documents } = this.layers[layer]!;
    return { documents, row: document - this.documentStarts[layer]! };
  }

  definitions(file: FileId): Definition[] {
    return definitionsOfLine(this.record("definitions", file));
  }

  linkage(file: FileId): Linkage {
    const line = this.record("linkages", file);
    return line === "" ? NO_LINKAGE : (JSON.parse(line) as Linkage);
  }

  manifest(file: FileId): ParsedManifest<unknown> | undefined {
    if (this.files[file]!.manifestFormat === undefined) return undefined;
    return JSON.parse(this.record("manifests", file)) as ParsedManifest<unknown>;
  }

  config(file: FileId): unknown {
    return this.manifest(file)?.config;
  }

  symbols(file: FileId): SymbolFacts | undefined {
    return symbolsOfLine(this.record("symbols", file));
  }

  private entry(number: number): Entry {
    const layer = positionAtOrBefore(this.entryStarts, number);
    return this.layers[layer]!.entries.entryAt(number - this.entryStarts[layer]!);
  }

  private record(kind: RecordKind, file: FileId): string {
    const { documents, row } = this.locate(this.documentOfFile[file]!);
    return documents.record(kind, row);
  }

  private listedIn(entries: EntryTable): readonly Listed[] {
    let listed = listedByTable.get(entries);
    listed ??= entries.paths.map((path, entry): Listed => {
      const ofPath = entries.traitsAt(entry);
      if (typeof ofPath === "string") return { path, reason: ofPath };
      const { documents, row } = this.locate(entries.documents[entry]!);
      const ofContent = documents.traitsAt(row);
      if (ofContent.notText !== undefined) return { path, reason: ofContent.notText };
      const { statedLanguage } = ofContent;
      return {
        path,
        language: statedLanguage ?? ofPath.language,
        role: statedLanguage ? roleOf(path, statedLanguage) : ofPath.role,
        origin: ofPath.declaredOrigin ?? (ofContent.generated ? "generated" : ofPath.origin),
        blob: documents.blobAt(row),
        bytes: documents.bytes[row]!,
        lines: documents.lines[row]!,
        utf8: ofContent.utf8,
        redactions: ofContent.redactions,
        degraded: ofContent.degraded,
        manifestFormat: ofContent.manifestFormat,
      };
    });
    listedByTable.set(entries, listed);
    return listed;
  }
}
