// The names in a file's code. Unlike its other words, the index knows them by line.
import type { FileId } from "../../../model/files.js";
import { rememberedByFile } from "../../../model/remember.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";
import { factsIn } from "../../symbols/documents.js";
import { termsOfName, wordsOf } from "../../terms/terms.js";
import { append } from "../../../model/lists.js";
import { partsOf } from "./parts.js";

interface CodeNames {
  /** By part, the names that it uses. */
  readonly used: readonly (readonly string[])[];
  /** By name, the parts that use it. */
  readonly users: ReadonlyMap<string, readonly number[]>;
  /** By part, the terms of its own name. */
  readonly terms: readonly (readonly string[])[];
  /** In chunks that no one part fills, the line of each name that has a term. */
  readonly linesByTerm: ReadonlyMap<string, readonly number[]>;
}

/** A part's share of the times that a term stands in a chunk. */
interface Holder {
  readonly part: number;
  readonly share: number;
  readonly certainty: number;
}

const MOST_CACHED_FILES = 200;

export const codeNamesOf = rememberedByFile((index: RepositoryIndex, file): CodeNames => {
  const { parts, chunks, owners } = partsOf(index, file);
  const isShared = new Uint8Array(owners.length);
  for (const { line, endLine, holdings } of chunks) {
    if (holdings.some(({ share }) => share < 1)) isShared.fill(1, line, endLine + 1);
  }
  const linesByTerm = new Map<string, number[]>();
  const place = (name: string, line: number): void => {
    if (isShared[line]) for (const term of termsOfName(name)) append(linesByTerm, term, line);
  };
  for (const { signature, line } of index.definitions(file)) {
    for (const word of wordsOf(signature)) place(word, line);
  }

  const used = parts.map(() => new Set<string>());
  const { expressions, occurrences } = factsIn(index, file);
  for (const { expression, line } of occurrences) {
    const { name } = expressions[expression]!;
    place(name, line);
    const part = owners[line] ?? -1;
    if (part >= 0 && line >= parts[part]!.definition.line) used[part]!.add(name);
  }
  const users = new Map<string, number[]>();
  used.forEach((names, part) => names.forEach((name) => append(users, name, part)));
  const terms = parts.map(({ definition }) => termsOfName(definition.name));
  return { used: used.map((names) => [...names]), users, terms, linesByTerm };
}, MOST_CACHED_FILES);

/** Short definitions share a chunk. A term of a comment or a string is spread over all of them. */
export function holdersOf(
  index: RepositoryIndex,
  file: FileId,
  position: number,
  term: string,
): Holder[] {
  const { chunks, owners } = partsOf(index, file);
  const chunk = chunks[position];
  if (chunk === undefined) return [];
  const lines = (codeNamesOf(index, file).linesByTerm.get(term) ?? []).filter(
    (line) => chunk.line <= line && line <= chunk.endLine,
  );
  if (lines.length === 0) {
    return chunk.holdings.map(({ part, share }) => ({ part, share, certainty: Math.sqrt(share) }));
  }
  return lines
    .map((line) => ({ part: owners[line]!, share: 1 / lines.length, certainty: 1 }))
    .filter(({ part }) => part >= 0);
}
