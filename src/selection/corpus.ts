import { originOf, roleOf, type FileRole } from "../model/file-roles.js";
import type { FileId } from "../model/files.js";
import type { Postings, RepositoryIndex } from "../model/repository-index.js";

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
  readonly #roles: (FileRole | undefined)[];
  readonly #owned: (boolean | undefined)[];

  constructor(indexes: readonly RepositoryIndex[]) {
    const next = { firstFile: 0, firstChunk: 0, firstCommit: 0 };
    for (const index of indexes) {
      this.members.push({ index, ...next });
      next.firstFile += index.files.length;
      next.firstChunk += index.words.chunkLengths.length;
      next.firstCommit += index.history.length;
    }
    this.files = indexes.length === 1 ? indexes[0]!.files : indexes.flatMap(({ files }) => files);
    this.fileOfChunk = this.#join((each) => shifted(each.index.words.fileOfChunk, each.firstFile));
    this.chunkLengths = this.#join(({ index }) => index.words.chunkLengths);
    this.messageLengths = this.#join(({ index }) => index.history.messageLengths);
    this.#roles = new Array<FileRole | undefined>(this.files.length);
    this.#owned = new Array<boolean | undefined>(this.files.length);
  }

  /** Which of the repositories holds a file, and the file's id there. */
  locate(file: FileId): { member: number; index: RepositoryIndex; file: FileId } {
    const member = this.members.findLastIndex(({ firstFile }) => firstFile <= file);
    const { index, firstFile } = this.members[member]!;
    return { member, index, file: file - firstFile };
  }

  pathOf(file: FileId): string {
    return this.files[file]!.path;
  }

  roleOf(file: FileId): FileRole {
    return (this.#roles[file] ??= roleOf(this.pathOf(file)));
  }

  isOwn(file: FileId): boolean {
    return (this.#owned[file] ??= originOf(this.files[file]!) === "own");
  }

  /** Each once. The file behind a barrel stands in for the barrel. */
  neighbours(file: FileId, direction: "linksFrom" | "linksTo"): FileId[] {
    const place = this.locate(file);
    const links = place.index[direction](place.file).filter(({ reach }) => reach !== "barrel");
    return [...new Set(links.map((link) => link.file + file - place.file))];
  }

  inChunks(term: string): Postings {
    return this.#joinPostings("firstChunk", (index) => index.words.inChunks(term));
  }

  inField(field: string, term: string): Postings {
    return this.#joinPostings("firstFile", (index) => index.words.inField(field, term));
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
    const postings = this.members.map(({ index }) => read(index));
    return {
      units: this.#join((member, position) => shifted(postings[position]!.units, member[first])),
      counts: this.#join((_, position) => postings[position]!.counts),
    };
  }

  #join(read: (member: Member, position: number) => Int32Array): Int32Array {
    const parts = this.members.map(read);
    if (parts.length === 1) return parts[0]!;
    const joined = new Int32Array(parts.reduce((length, part) => length + part.length, 0));
    let offset = 0;
    for (const part of parts) {
      joined.set(part, offset);
      offset += part.length;
    }
    return joined;
  }
}

function shifted(ids: Int32Array, by: number): Int32Array {
  return by === 0 ? ids : ids.map((id) => id + by);
}

interface Known {
  corpus?: Corpus;
  readonly longer: WeakMap<RepositoryIndex, Known>;
}

const KNOWN: Known = { longer: new WeakMap() };

/** The same indexes give the same corpus, and with it all that was derived from them. */
export function corpusOf(indexes: readonly RepositoryIndex[]): Corpus {
  let known = KNOWN;
  for (const index of indexes) {
    if (!known.longer.has(index)) known.longer.set(index, { longer: new WeakMap() });
    known = known.longer.get(index)!;
  }
  return (known.corpus ??= new Corpus(indexes));
}
