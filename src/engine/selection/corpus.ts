import type { FileId, FileRole } from "../../model/files.js";
import { joined } from "../../model/lists.js";
import { remembered, rememberedTogether } from "../../model/remember.js";
import type { Postings, RepositoryIndex } from "../../model/repository-index.js";

interface Member {
  readonly index: RepositoryIndex;
  readonly firstFile: number;
  readonly firstChunk: number;
  readonly firstCommit: number;
}

/**
 * The repositories of a workspace as one collection, with files, chunks and commits numbered
 * through. A word's rarity is then the same everywhere, so scores compare across repositories.
 */
export class Corpus {
  readonly members: Member[] = [];
  readonly files: RepositoryIndex["files"];
  readonly fileOfChunk: Int32Array;
  readonly chunkLengths: Int32Array;
  readonly messageLengths: Int32Array;
  // A search asks these of every file, and the files' objects lie scattered in memory.
  readonly #roles: FileRole[];
  readonly #isOwn: boolean[];

  constructor(indexes: readonly RepositoryIndex[]) {
    const next = { firstFile: 0, firstChunk: 0, firstCommit: 0 };
    for (const index of indexes) {
      this.members.push({ index, ...next });
      next.firstFile += index.files.length;
      next.firstChunk += index.words.chunkLengths.length;
      next.firstCommit += index.history.length;
    }
    this.files = indexes.length === 1 ? indexes[0]!.files : indexes.flatMap(({ files }) => files);
    this.#roles = this.files.map((file) => file.role);
    this.#isOwn = this.files.map((file) => file.origin === "own");
    this.fileOfChunk = this.#join((each) => shifted(each.index.words.fileOfChunk, each.firstFile));
    this.chunkLengths = this.#join(({ index }) => index.words.chunkLengths);
    this.messageLengths = this.#join(({ index }) => index.history.messageLengths);
  }

  /** Which of the repositories holds a file, and the file's id there. */
  locate(file: FileId): { member: number; index: RepositoryIndex; file: FileId } {
    const member = this.members.findLastIndex(({ firstFile }) => firstFile <= file);
    const { index, firstFile } = this.members[member]!;
    return { member, index, file: file - firstFile };
  }

  /** From `first` up to, and not including, `end`. */
  chunksOf(file: FileId): { first: number; end: number } {
    const place = this.locate(file);
    const before = this.members[place.member]!.firstChunk;
    const { firstChunk } = place.index.words;
    return { first: before + firstChunk[place.file]!, end: before + firstChunk[place.file + 1]! };
  }

  pathOf(file: FileId): string {
    return this.files[file]!.path;
  }

  roleOf(file: FileId): FileRole {
    return this.#roles[file]!;
  }

  isOwn(file: FileId): boolean {
    return this.#isOwn[file]!;
  }

  /** Each once. The file behind a barrel stands in for the barrel. */
  neighbours(file: FileId, direction: "linksFrom" | "linksTo"): FileId[] {
    const place = this.locate(file);
    const links = place.index[direction](place.file).filter(({ reach }) => reach !== "barrel");
    return [...new Set(links.map((link) => link.file + file - place.file))];
  }

  /** As in `WordIndex`, a later lookup may overwrite these, and those of fields and paths. */
  inChunks(term: string): Postings {
    return this.#joinPostings("firstChunk", (index) => index.words.inChunks(term));
  }

  inField(field: string, term: string): Postings {
    return this.#joinPostings("firstFile", (index) => index.words.inField(field, term));
  }

  inPaths(field: string, term: string): Postings {
    return this.#joinPostings("firstFile", (index) => index.words.inPaths(field, term));
  }

  inMessages(term: string): Postings {
    return this.#joinPostings("firstCommit", (index) => index.history.inMessages(term));
  }

  fieldLengths(field: string): Int32Array {
    return this.#join(({ index }) => index.words.fieldLengths(field));
  }

  #joinPostings(
    first: Exclude<keyof Member, "index">,
    read: (index: RepositoryIndex) => Postings,
  ): Postings {
    if (this.members.length === 1) return read(this.members[0]!.index);
    const postings = this.members.map((member) => {
      const { units, counts } = read(member.index);
      return { units: units.map((unit) => unit + member[first]), counts: counts.slice() };
    });
    return {
      units: joined(postings.map(({ units }) => units)),
      counts: joined(postings.map(({ counts }) => counts)),
    };
  }

  #join(read: (member: Member) => Int32Array): Int32Array {
    return joined(this.members.map(read));
  }
}

function shifted(ids: Int32Array, by: number): Int32Array {
  return by === 0 ? ids : ids.map((id) => id + by);
}

/** The same indexes give the same corpus, and with it all that was derived from them. */
export const corpusOf = rememberedTogether(
  (indexes: readonly RepositoryIndex[]) => new Corpus(indexes),
);

/** By file, 1 for the project's own source and 0 for all else. */
export const ownSource = remembered((corpus: Corpus): Uint8Array => {
  const flags = new Uint8Array(corpus.files.length);
  for (let file = 0; file < flags.length; file++) {
    if (corpus.roleOf(file) === "source" && corpus.isOwn(file)) flags[file] = 1;
  }
  return flags;
});
