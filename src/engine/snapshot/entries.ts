import { originOfPath, roleOf } from "../../model/file-roles.js";
import type { FileRole, Origin, SkipReason } from "../../model/files.js";
import { type LanguageId, languageOf } from "../../model/languages.js";
import { folderOf } from "../../model/paths.js";
import { MODULE_FIELD, moduleNameOf, PATH_FIELD, termsOfPath } from "../terms/path-terms.js";
import { TermScanner } from "../terms/scanner.js";
import { Inverter } from "./inversion.js";
import { distinctValues, packTable, unpackTable } from "./packing.js";
import { PostingsReader } from "./postings.js";

/** What is at one path. */
export interface Entry {
  readonly path: string;
  /** A document's number in the snapshot, or why none was read. */
  readonly content: number | SkipReason;
  readonly declaredOrigin: Origin | undefined;
}

/** How a segment's paths differ from those of the segments below it. Both are in path order. */
export interface EntryChanges {
  readonly set: readonly Entry[];
  readonly removed: readonly string[];
}

export type EntryParts = Record<"entries" | "pathPostings", Uint8Array>;

/** What a path says of its file. It is judged once, when the entry is written. */
export interface PathTraits {
  readonly language: LanguageId;
  readonly role: FileRole;
  readonly origin: Origin;
  readonly declaredOrigin: Origin | undefined;
}

interface Values {
  readonly paths: readonly string[];
  readonly removed: readonly string[];
  readonly traits: readonly (PathTraits | SkipReason)[];
}

type Column = "documents" | "traits";

function traitsOf({ path, content, declaredOrigin }: Entry): PathTraits | SkipReason {
  if (typeof content !== "number") return content;
  const origin = originOfPath(path);
  return { language: languageOf(path), role: roleOf(path), origin, declaredOrigin };
}

function pathPostingsOf(entries: readonly Entry[]): Promise<Uint8Array> {
  const scanner = new TermScanner();
  let folder = "";
  let folderTerms: string[] = [];
  for (const { path, content } of entries) {
    if (typeof content === "number") {
      if (folderOf(path) !== folder) folderTerms = termsOfPath((folder = folderOf(path)));
      const name = moduleNameOf(path);
      scanner.addTerm(MODULE_FIELD, name);
      for (const term of folderTerms) scanner.addTerm(PATH_FIELD, term);
      for (const term of termsOfPath(name)) scanner.addTerm(PATH_FIELD, term);
    }
    scanner.closeChunk();
  }
  const inverter = new Inverter();
  inverter.add(scanner.take());
  return inverter.finish();
}

export async function packEntryChanges({ set, removed }: EntryChanges): Promise<EntryParts> {
  const [traits, traitNumbers] = distinctValues(set.map(traitsOf));
  const documents = set.map(({ content }) => (typeof content === "number" ? content : -1));
  return {
    entries: packTable<Values, Column>(
      { paths: set.map((entry) => entry.path), removed, traits },
      { documents, traits: traitNumbers },
    ),
    pathPostings: await pathPostingsOf(set),
  };
}

/** The paths that one segment set or removed, by column. */
export class EntryTable {
  readonly paths: readonly string[];
  readonly removed: readonly string[];
  /** By row; -1 where none was read. */
  readonly documents: Int32Array;
  /** Units are rows. */
  readonly postings: PostingsReader;
  private readonly traits: Values["traits"];
  private readonly traitNumbers: Int32Array;

  constructor(readonly parts: EntryParts) {
    const { values, columns } = unpackTable<Values, Column>(parts.entries);
    this.paths = values.paths;
    this.removed = values.removed;
    this.documents = columns.documents;
    this.postings = new PostingsReader(parts.pathPostings);
    this.traits = values.traits;
    this.traitNumbers = columns.traits;
  }

  traitsAt(row: number): PathTraits | SkipReason {
    return this.traits[this.traitNumbers[row]!]!;
  }

  entryAt(row: number): Entry {
    const path = this.paths[row]!;
    const traits = this.traitsAt(row);
    return typeof traits === "string"
      ? { path, content: traits, declaredOrigin: undefined }
      : { path, content: this.documents[row]!, declaredOrigin: traits.declaredOrigin };
  }
}

export function isSameEntry(left: Entry | undefined, right: Entry): boolean {
  return left?.content === right.content && left.declaredOrigin === right.declaredOrigin;
}

/** Both lists are in path order. */
export function changesBetween(before: readonly Entry[], after: readonly Entry[]): EntryChanges {
  const set: Entry[] = [];
  const removed: string[] = [];
  let next = 0;
  for (const entry of after) {
    while (next < before.length && before[next]!.path < entry.path) {
      removed.push(before[next++]!.path);
    }
    const old = before[next]?.path === entry.path ? before[next++] : undefined;
    if (!isSameEntry(old, entry)) set.push(entry);
  }
  while (next < before.length) removed.push(before[next++]!.path);
  return { set, removed };
}
