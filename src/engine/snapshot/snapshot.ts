import type { Definition, Linkage } from "../../model/facts.js";
import type { FileId, IndexedFile, SkippedFile } from "../../model/files.js";
import type { Neighbour, UnresolvedImport } from "../../model/links.js";
import type { ManifestDigest } from "../../model/manifest-digest.js";
import { rememberedByFile } from "../../model/remember.js";
import type { RepositoryIndex, WordIndex } from "../../model/repository-index.js";
import type { SymbolFacts } from "../../model/symbol-facts.js";
import { Contents } from "./contents.js";
import { LayeredHistory } from "./history.js";
import { LinkGraph } from "./link-graph.js";
import type { Segment, SnapshotLabel } from "./segment.js";

/** The ids of a snapshot's segments, from the base up, so the id alone says what it needs. */
export type SnapshotId = string;

const ID_SEPARATOR = "+";

export function segmentIdsOf(id: SnapshotId): string[] {
  return id.split(ID_SEPARATOR);
}

/** One answer asks for those of its best files many times over. */
const MOST_REMEMBERED_FILES = 1_000;
const definitionsIn = rememberedByFile(
  (contents: Contents, file) => contents.definitions(file),
  MOST_REMEMBERED_FILES,
);

/** A base segment and the deltas above it. It is wholly in memory and needs no closing. */
export class Snapshot implements RepositoryIndex {
  readonly id: SnapshotId;
  readonly label: SnapshotLabel;
  readonly commit: string | null;
  readonly uncommitted: boolean;
  readonly files: readonly IndexedFile[];
  readonly skipped: readonly SkippedFile[];
  /** Its size in the store. */
  readonly bytes: number;
  private linkGraph: LinkGraph | undefined;
  private layeredHistory: LayeredHistory | undefined;

  constructor(
    readonly segments: readonly Segment[],
    readonly contents: Contents = new Contents(segments),
  ) {
    const { commit, uncommitted, fromCommit, rules, failedParses } = segments.at(-1)!.header;
    this.id = segments.map((segment) => segment.id).join(ID_SEPARATOR);
    this.label = { commit, uncommitted, fromCommit, rules, failedParses };
    this.commit = commit;
    this.uncommitted = uncommitted;
    this.files = contents.files;
    this.skipped = contents.skipped.filter((file) => file.reason !== "secret");
    this.bytes = segments.reduce((sum, segment) => sum + segment.bytes, 0);
  }

  get words(): WordIndex {
    return this.contents.words;
  }

  get history(): LayeredHistory {
    return (this.layeredHistory ??= new LayeredHistory(this.segments, this.files));
  }

  get graph(): LinkGraph {
    return (this.linkGraph ??= new LinkGraph(
      this.segments.map((segment) => segment.links),
      this.files,
    ));
  }

  fileAt(path: string): FileId | undefined {
    return this.contents.fileAt(path);
  }

  definitions(file: FileId): readonly Definition[] {
    return definitionsIn(this.contents, file);
  }

  linkage(file: FileId): Linkage {
    return this.contents.linkage(file);
  }

  manifest(file: FileId): ManifestDigest | undefined {
    return this.contents.manifest(file)?.digest;
  }

  config(file: FileId): unknown {
    return this.contents.config(file);
  }

  symbols(file: FileId): SymbolFacts | undefined {
    return this.contents.symbols(file);
  }

  linksFrom(file: FileId): readonly Neighbour[] {
    return this.graph.linksFrom(file);
  }

  linkCountFrom(file: FileId): number {
    return this.graph.linkCountFrom(file);
  }

  linksTo(file: FileId): readonly Neighbour[] {
    return this.graph.linksTo(file);
  }

  unresolved(file: FileId): readonly UnresolvedImport[] {
    return this.graph.unresolved(file);
  }

  secretPaths(): readonly string[] {
    return this.contents.skipped.filter((file) => file.reason === "secret").map(({ path }) => path);
  }
}
