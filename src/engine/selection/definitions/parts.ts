import type { Definition } from "../../../model/facts.js";
import { rememberedByFile } from "../../../model/remember.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";
import { chunkStarts } from "../../terms/chunks.js";
import { exactNames } from "../../terms/fields.js";

/** A definition that is ranked on its own: any that does not lie inside a function. */
export interface Part {
  readonly definition: Definition;
  /** `save`, then `Model.save` for a member. */
  readonly names: readonly string[];
  /** With its leading comment, and without its members. */
  readonly lines: number;
}

/** How much of a chunk's lines belong to a part. */
interface Holding {
  readonly part: number;
  readonly share: number;
}

interface Chunk {
  readonly line: number;
  readonly endLine: number;
  readonly holdings: readonly Holding[];
}

interface Parts {
  readonly parts: readonly Part[];
  readonly chunks: readonly Chunk[];
  /** By line, the part that it belongs to, or -1. */
  readonly owners: Int32Array;
}

const MOST_CACHED_FILES = 1_000;
const LONGEST_COMMENT = 30;

export function isFunction({ kind }: Definition): boolean {
  return kind === "function" || kind === "method";
}

/** What is defined inside a function counts as part of that function. */
export function outsideFunctions(definitions: readonly Definition[]): Definition[] {
  let open: Definition | undefined;
  return definitions.filter((definition) => {
    if (open && definition.endLine <= open.endLine && open.line < open.endLine) return false;
    open = isFunction(definition) ? definition : undefined;
    return true;
  });
}

/** The index knows words by chunk, so a definition is known by its shares of chunks. */
export const partsOf = rememberedByFile((index: RepositoryIndex, file): Parts => {
  const all = index.definitions(file);
  const definitions = outsideFunctions(all);
  const lineCount = index.files[file]!.lines;
  const owners = new Int32Array(lineCount + 1).fill(-1);
  definitions.forEach(({ line, endLine }, part) => {
    const before = definitions[part - 1]?.endLine ?? line;
    const first = before < line ? Math.max(before + 1, line - LONGEST_COMMENT) : line;
    owners.fill(part, first, endLine + 1);
  });

  const lines = new Int32Array(definitions.length);
  const chunks = chunkStarts(lineCount, all).map((start, chunk, starts) => {
    const end = starts[chunk + 1] ?? lineCount + 1;
    const held = new Map<number, number>();
    for (let line = start; line < end; line++) {
      const part = owners[line]!;
      if (part < 0) continue;
      held.set(part, (held.get(part) ?? 0) + 1);
      lines[part]!++;
    }
    const holdings = Array.from(held, ([part, count]) => ({ part, share: count / (end - start) }));
    return { line: start, endLine: end - 1, holdings };
  });
  const parts = definitions.map((definition, part) => ({
    definition,
    names: exactNames(definition),
    lines: lines[part]!,
  }));
  return { parts, chunks, owners };
}, MOST_CACHED_FILES);
