import type { ParsedManifest } from "../manifests/format.js";
import { type Definition, type Linkage, NO_LINKAGE } from "../model/facts.js";
import type { FileId, IndexedFile, SkippedFile } from "../model/files.js";
import { languageOf } from "../model/languages.js";
import { definitionsOfLine, type Document, type RecordKind } from "./documents.js";
import type { Entry } from "./entries.js";
import { positionAtOrBefore, startsOf } from "./packing.js";
import type { SegmentDocuments } from "./segment.js";
import { LayeredWordIndex } from "./word-index.js";

/** A snapshot's files and their facts, without the graph: what resolution starts from. */
export class Contents {
  readonly files: IndexedFile[] = [];
  /** Secret files too. */
  readonly skipped: SkippedFile[] = [];
  /** By file. Documents are numbered through all layers, from the lowest. */
  readonly documentOfFile: number[] = [];
  /** By layer, and one more for the end. */
  readonly documentStarts: Int32Array;
  private readonly fileByPath = new Map<string, FileId>();
  private wordIndex: LayeredWordIndex | undefined;

  constructor(
    readonly layers: readonly SegmentDocuments[],
    readonly entries: readonly Entry[],
  ) {
    this.documentStarts = startsOf(layers.map((layer) => layer.list.length));
    for (const entry of entries) this.place(entry);
  }

  get documentCount(): number {
    return this.documentStarts.at(-1)!;
  }

  get words(): LayeredWordIndex {
    return (this.wordIndex ??= new LayeredWordIndex(this.layers, this.documentOfFile));
  }

  fileAt(path: string): FileId | undefined {
    return this.fileByPath.get(path);
  }

  document(number: number): Document {
    const layer = positionAtOrBefore(this.documentStarts, number);
    return this.layers[layer]!.list[number - this.documentStarts[layer]!]!;
  }

  /** Also finds a document that no file holds any more, until compaction drops it. */
  findDocument(key: string): number | undefined {
    for (const [position, layer] of this.layers.entries()) {
      const number = layer.find(key);
      if (number !== undefined) return this.documentStarts[position]! + number;
    }
    return undefined;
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

  private record(kind: RecordKind, file: FileId): string {
    const number = this.documentOfFile[file]!;
    const layer = positionAtOrBefore(this.documentStarts, number);
    return this.layers[layer]!.record(kind, number - this.documentStarts[layer]!);
  }

  private place(entry: Entry): void {
    const { path, content } = entry;
    if (typeof content !== "number") {
      this.skipped.push({ path, reason: content });
      return;
    }
    const document = this.document(content);
    if (document.notText !== undefined) {
      this.skipped.push({ path, reason: document.notText });
      return;
    }
    this.fileByPath.set(path, this.files.length);
    this.documentOfFile.push(content);
    this.files.push({
      path,
      language: languageOf(path),
      blob: document.blob,
      bytes: document.bytes,
      lines: document.lines,
      utf8: document.utf8,
      redactions: document.redactions,
      degraded: document.degraded,
      declaredOrigin: entry.declaredOrigin ?? (document.generated ? "generated" : undefined),
      manifestFormat: document.manifestFormat,
    });
  }
}
