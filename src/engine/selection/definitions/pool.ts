import type { FileId } from "../../../model/files.js";
import { once, OWN_RESULTS, type ShortLived } from "../../../model/remember.js";
import type { Search } from "../search.js";
import type { SelectedFile } from "../selection.js";
import { append } from "../../../model/lists.js";
import { codeNamesOf, holdersOf } from "./code-names.js";
import { partsOf, type Part } from "./parts.js";

export type PooledFile = Pick<SelectedFile, "file" | "score" | "via">;

export interface Candidate extends Part {
  /** Its position in the pool. */
  readonly row: number;
  /** Its file's position in the pool. */
  readonly place: number;
  readonly file: FileId;
  /** The names in its code. */
  readonly used: readonly string[];
  /** Those of its name. */
  readonly terms: readonly string[];
}

/** Where a term stands, by row. */
interface Occurrences {
  readonly counts: Float32Array;
  /** 1 where the definition surely has the term, and less where it shares its chunk. */
  readonly presence: Float32Array;
  /** How many chunks of the pool's files have it. */
  readonly chunks: number;
}

/** The definitions of the best files, which are ranked against each other. */
export class Pool implements ShortLived {
  readonly [OWN_RESULTS] = new Map<unknown, unknown>();
  readonly candidates: Candidate[] = [];
  /** By place, and one more: the row of the file's first definition. */
  readonly firstRows = [0];
  readonly #rowsByName = new Map<string, number[]>();
  /** By place. */
  readonly #users: ReadonlyMap<string, readonly number[]>[] = [];
  readonly #places = new Map<FileId, number>();

  constructor(
    readonly search: Search,
    /** Best first. */
    readonly files: readonly PooledFile[],
  ) {
    files.forEach(({ file }, place) => {
      const located = search.corpus.locate(file);
      const { parts } = partsOf(located.index, located.file);
      const { used, users, terms } = codeNamesOf(located.index, located.file);
      parts.forEach(({ definition, names, lines }, part) => {
        const row = this.candidates.length;
        this.candidates.push({
          definition,
          names,
          lines,
          row,
          place,
          file,
          used: used[part]!,
          terms: terms[part]!,
        });
        append(this.#rowsByName, definition.name, row);
      });
      this.firstRows.push(this.candidates.length);
      this.#users.push(users);
      this.#places.set(file, place);
    });
  }

  rowsNamed(name: string): readonly number[] {
    return this.#rowsByName.get(name) ?? [];
  }

  /** Those whose code has the name. */
  readonly rowsUsing = once((name: string): readonly number[] => {
    const rows: number[] = [];
    for (let place = 0; place < this.#users.length; place++) {
      const parts = this.#users[place]!.get(name);
      if (parts) for (const part of parts) rows.push(this.firstRows[place]! + part);
    }
    return rows;
  });

  readonly occurrencesOf = once((term: string): Occurrences => this.#read(term));

  #read(term: string): Occurrences {
    const counts = new Float32Array(this.candidates.length);
    const presence = new Float32Array(counts.length);
    let chunks = 0;
    for (const { index, firstFile } of this.search.corpus.members) {
      const own = this.files
        .map(({ file }) => file - firstFile)
        .filter((file) => file >= 0 && file < index.files.length);
      if (own.length === 0) continue;
      const { firstChunk, fileOfChunk } = index.words;
      const postings = index.words.inChunksOf(own, term);
      chunks += postings.units.length;
      for (let at = 0; at < postings.units.length; at++) {
        const chunk = postings.units[at]!;
        const file = fileOfChunk[chunk]!;
        const place = this.#places.get(file + firstFile)!;
        for (const { part, share, certainty } of holdersOf(
          index,
          file,
          chunk - firstChunk[file]!,
          term,
        )) {
          const row = this.firstRows[place]! + part;
          counts[row]! += postings.counts[at]! * share;
          presence[row] = Math.max(presence[row]!, certainty);
        }
      }
    }
    return { counts, presence, chunks };
  }
}
