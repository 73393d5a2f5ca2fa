// Several repositories as one index, so that all which follows imports and binds names within a
// repository does so between them. Each lies in a folder of its own.
import type { Definition, Linkage } from "../../model/facts.js";
import type { FileId, IndexedFile, SkippedFile } from "../../model/files.js";
import type { Neighbour, UnresolvedImport } from "../../model/links.js";
import { append, joined } from "../../model/lists.js";
import type { ManifestDigest } from "../../model/manifest-digest.js";
import { rememberedTogether } from "../../model/remember.js";
import type {
  History,
  Postings,
  RepositoryIndex,
  WordIndex,
} from "../../model/repository-index.js";
import type { SymbolFacts } from "../../model/symbol-facts.js";
import type { Asked, Holder, Naming, RepositoryView } from "../languages/language.js";
import { firstFound } from "../languages/targets.js";
import type { ModuleFinder } from "../symbols/binder.js";
import { importsBetween, viewOf } from "./packages/imports.js";

interface Part {
  readonly index: RepositoryIndex;
  readonly folder: string;
  readonly firstFile: number;
  readonly firstChunk: number;
}

/** The digits of a part's folder. They keep the files in path order. */
const DIGITS = 5;

/** A module as one repository sees it. */
interface Question {
  readonly part: Part;
  readonly asked: Asked;
  readonly view: RepositoryView;
}

export class JoinedIndex implements RepositoryIndex {
  readonly commit = null;
  readonly uncommitted = false;
  readonly files: readonly IndexedFile[];
  readonly skipped: readonly SkippedFile[];
  readonly words: WordIndex;
  readonly modules: ModuleFinder = {
    holders: (naming, asked) => this.holders(naming, asked),
    innerModule: (naming, asked) =>
      firstFound(this.questionsFor(asked), (each) => naming.innerModule?.(each.asked, each.view)),
  };
  private readonly parts: Part[] = [];
  private readonly outward = new Map<FileId, Neighbour[]>();
  private readonly inward = new Map<FileId, Neighbour[]>();

  constructor(indexes: readonly RepositoryIndex[]) {
    const next = { firstFile: 0, firstChunk: 0 };
    for (const index of indexes) {
      const folder = `${String(this.parts.length).padStart(DIGITS, "0")}/`;
      this.parts.push({ index, folder, ...next });
      next.firstFile += index.files.length;
      next.firstChunk += index.words.chunkLengths.length;
    }
    const moved = <File extends { path: string }>(
      read: (index: RepositoryIndex) => readonly File[],
    ): File[] =>
      this.parts.flatMap(({ index, folder }) =>
        read(index).map((file) => ({ ...file, path: folder + file.path })),
      );
    this.files = moved(({ files }) => files);
    this.skipped = moved(({ skipped }) => skipped);
    this.words = this.joinWords(next.firstChunk);
    for (const consumer of this.parts)
      for (const provider of this.parts) if (provider !== consumer) this.link(consumer, provider);
  }

  /** Commits belong to one repository. This is the first one's, whose files keep their ids. */
  get history(): History {
    return this.parts[0]!.index.history;
  }

  /** The path here of a file or folder of the repository at that position. */
  pathOf(position: number, path: string): string {
    return this.parts[position]!.folder + path;
  }

  /** The reverse. */
  placeOf(path: string): { position: number; path: string } {
    return { position: Number(path.slice(0, DIGITS)), path: path.slice(DIGITS + 1) };
  }

  fileAt(joinedPath: string): FileId | undefined {
    const { position, path } = this.placeOf(joinedPath);
    const part = this.parts[position];
    const file = part?.index.fileAt(path);
    return file === undefined ? undefined : part!.firstFile + file;
  }

  definitions(file: FileId): readonly Definition[] {
    return this.read(file, "definitions");
  }

  linkage(file: FileId): Linkage {
    return this.read(file, "linkage");
  }

  manifest(file: FileId): ManifestDigest | undefined {
    return this.read(file, "manifest");
  }

  config(file: FileId): unknown {
    return this.read(file, "config");
  }

  symbols(file: FileId): SymbolFacts | undefined {
    return this.read(file, "symbols");
  }

  unresolved(file: FileId): readonly UnresolvedImport[] {
    return this.read(file, "unresolved");
  }

  linksFrom(file: FileId): readonly Neighbour[] {
    return this.links(file, "linksFrom", this.outward);
  }

  linksTo(file: FileId): readonly Neighbour[] {
    return this.links(file, "linksTo", this.inward);
  }

  linkCountFrom(file: FileId): number {
    return this.linksFrom(file).length;
  }

  secretPaths(): readonly string[] {
    return this.parts.flatMap(({ index, folder }) =>
      index.secretPaths().map((path) => folder + path),
    );
  }

  private partOf(file: FileId): Part {
    return this.parts[this.placeOf(this.files[file]!.path).position]!;
  }

  private read<
    Name extends "definitions" | "linkage" | "manifest" | "config" | "symbols" | "unresolved",
  >(file: FileId, name: Name): ReturnType<RepositoryIndex[Name]> {
    const { index, firstFile } = this.partOf(file);
    return index[name](file - firstFile) as ReturnType<RepositoryIndex[Name]>;
  }

  private links(
    file: FileId,
    direction: "linksFrom" | "linksTo",
    across: ReadonlyMap<FileId, Neighbour[]>,
  ): Neighbour[] {
    const { index, firstFile } = this.partOf(file);
    const own = index[direction](file - firstFile).map((link) => ({
      ...link,
      file: link.file + firstFile,
    }));
    return [...own, ...(across.get(file) ?? [])].sort((left, right) => left.file - right.file);
  }

  private link(consumer: Part, provider: Part): void {
    for (const [file, guests] of importsBetween([consumer.index, provider.index]).guests)
      for (const { file: target, kind, reach } of guests.flatMap(({ links }) => links)) {
        const [from, to] = [consumer.firstFile + file, provider.firstFile + target];
        append(this.outward, from, { file: to, kind, reach });
        append(this.inward, to, { file: from, kind, reach });
      }
  }

  /** At home first, and then in each package of which the file is a guest. */
  private questionsFor({ module, name, path: joinedPath }: Asked): Question[] {
    const { position, path } = this.placeOf(joinedPath);
    const home = this.parts[position]!;
    const file = home.index.fileAt(path)!;
    const isRequired = (): boolean =>
      home.index
        .linkage(file)
        .imports.some((each) => each.specifier === module && each.kind === "require");
    const hosts = this.outward.has(home.firstFile + file)
      ? this.parts.filter((part) => part !== home)
      : [];
    const abroad = hosts.flatMap((part) => {
      const { view, guests } = importsBetween([home.index, part.index]);
      return (guests.get(file) ?? []).flatMap((guest): Question[] => {
        const translated = guest.translate(module, isRequired());
        return translated === undefined
          ? []
          : [{ part, view, asked: { module: translated, name, path: guest.path } }];
      });
    });
    return [{ part: home, view: viewOf(home.index), asked: { module, name, path } }, ...abroad];
  }

  private holders(naming: Naming, asked: Asked): readonly Holder[] | undefined {
    const answer = ({ part: { folder }, view, asked: there }: Question): Holder[] | undefined =>
      naming
        .holders?.(there, view)
        ?.map((holder) =>
          typeof holder === "string" ? folder + holder : { ...holder, path: folder + holder.path },
        );
    const [home, ...abroad] = this.questionsFor(asked);
    const own = answer(home!);
    if (own?.length) return own;
    const others = abroad.map(answer).filter((holders) => holders !== undefined);
    return others.length > 0 ? others.flat() : own;
  }

  private joinWords(chunks: number): WordIndex {
    const { parts } = this;
    const column = (
      read: (words: WordIndex) => Int32Array,
      first?: "firstFile" | "firstChunk",
    ): Int32Array =>
      joined(
        parts.map((part) => read(part.index.words).map((each) => each + (first ? part[first] : 0))),
      );
    const postings = (
      first: "firstFile" | "firstChunk",
      read: (part: Part) => Postings,
    ): Postings => {
      const all = parts.map((part) => {
        const { units, counts } = read(part);
        return { units: units.map((unit) => unit + part[first]), counts: counts.slice() };
      });
      return {
        units: joined(all.map(({ units }) => units)),
        counts: joined(all.map(({ counts }) => counts)),
      };
    };
    const ownOf = (part: Part, files: readonly FileId[]): FileId[] =>
      files.flatMap((file) => (this.partOf(file) === part ? file - part.firstFile : []));
    return {
      firstChunk: joined([
        column(({ firstChunk }) => firstChunk.subarray(0, -1), "firstChunk"),
        Int32Array.of(chunks),
      ]),
      fileOfChunk: column(({ fileOfChunk }) => fileOfChunk, "firstFile"),
      chunkLengths: column(({ chunkLengths }) => chunkLengths),
      inChunks: (term) => postings("firstChunk", ({ index }) => index.words.inChunks(term)),
      inChunksOf: (files, term) =>
        postings("firstChunk", (part) => part.index.words.inChunksOf(ownOf(part, files), term)),
      inField: (field, term) =>
        postings("firstFile", ({ index }) => index.words.inField(field, term)),
      inPaths: (field, term) =>
        postings("firstFile", ({ index }) => index.words.inPaths(field, term)),
      fieldLengths: (field) => column((words) => words.fieldLengths(field)),
      definedKeys: (file) => {
        const { index, firstFile } = this.partOf(file);
        return index.words.definedKeys(file - firstFile);
      },
    };
  }
}

/** The same snapshots give the same index, and with it all that was derived from it. */
export const joinedIndexOf = rememberedTogether(
  (indexes: readonly RepositoryIndex[]) => new JoinedIndex(indexes),
);
