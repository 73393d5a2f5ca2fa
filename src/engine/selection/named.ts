import type { FileId } from "../../model/files.js";
import { joinPath, nameOf } from "../../model/paths.js";
import { once, remembered } from "../../model/remember.js";
import type { Warning } from "../../model/warnings.js";
import { exactNames, NAMES_FIELD } from "../terms/fields.js";
import { withoutSecrets } from "../secrets/typed.js";
import { positionsInside, positionsOf } from "../snapshot/path-order.js";
import type { Corpus } from "./corpus.js";
import type { NamedRepository, SelectionRequest } from "./selection.js";

export interface NamedFile {
  readonly file: FileId;
  readonly reason: string;
}

type Lookup = { readonly files: readonly FileId[]; readonly reason: string } | Warning;

/** A folder, or a name as common as `get`, must leave room for what the task matches. */
const MOST_FILES_PER_NAME = 10;

/** The files that the caller names, in the caller's order. `preferred` orders those of one name. */
export function namedFiles(
  corpus: Corpus,
  repositories: readonly NamedRepository[],
  request: SelectionRequest,
  isSecret: (path: string) => boolean,
  preferred: (left: FileId, right: FileId) => number,
): { files: NamedFile[]; warnings: Warning[] } {
  const bestOf = remembered((files: readonly FileId[]) =>
    files.toSorted(preferred).slice(0, MOST_FILES_PER_NAME),
  );
  const paths = pathFinder(corpus, request.files.map(tidied));
  const definersOf = once((name: string) => [...corpus.inField(NAMES_FIELD, name).units]);
  const lookups = [
    ...request.files.map((typed) => lookUpPath(corpus, repositories, paths, typed, isSecret)),
    ...request.symbols.map((symbol) => lookUpSymbol(definersOf, symbol, isSecret)),
  ];
  const files = new Map<FileId, NamedFile>();
  const warnings: Warning[] = [];
  for (const lookup of lookups) {
    if ("kind" in lookup) warnings.push(lookup);
    else {
      for (const file of bestOf(lookup.files))
        if (!files.has(file)) files.set(file, { file, reason: lookup.reason });
    }
  }
  return { files: [...files.values()], warnings };
}

function lookUpPath(
  corpus: Corpus,
  repositories: readonly NamedRepository[],
  { inside, endingIn }: PathFinder,
  typed: string,
  isSecret: (path: string) => boolean,
): Lookup {
  const path = tidied(typed);
  const spellings = corpus.members.map((member, position) => {
    const prefix = `${repositories[position]!.name}/`;
    const within = path.startsWith(prefix) ? [path.slice(prefix.length)] : [];
    return { ...member, paths: [...new Set([typed, path, ...within])] };
  });

  const exact = spellings.flatMap(({ index, firstFile, paths }) => {
    const file = paths.map((each) => index.fileAt(each)).find((each) => each !== undefined);
    return file === undefined ? [] : [firstFile + file];
  });
  if (exact.length > 0) return { files: exact, reason: "named in the request" };
  if ([...new Set(spellings.flatMap(({ paths }) => paths))].some(isSecret))
    return { kind: "secret-named" };

  for (const { index, paths } of spellings) {
    const first = positionsOf(index.skipped, paths.toSorted()).find((position) => position >= 0);
    if (first === undefined) continue;
    const { reason } = index.skipped[first]!;
    return { kind: "named-file-skipped", path: withoutSecrets(typed), reason };
  }

  if (inside(path).length > 0)
    return { files: inside(path), reason: "in a folder named in the request" };
  if (endingIn(path).length > 0) return { files: endingIn(path), reason: "named in the request" };
  return { kind: "no-such-file", path: withoutSecrets(typed) };
}

/** As people type a path: `./src/a.ts`, `src\a.ts`, `src/a.ts:12`. */
function tidied(typed: string): string {
  const path = typed
    .trim()
    .replaceAll("\\", "/")
    .replace(/(?::\d{1,9}){1,2}$/, "");
  return joinPath("", path) ?? path;
}

interface PathFinder {
  readonly inside: (folder: string) => readonly FileId[];
  readonly endingIn: (path: string) => readonly FileId[];
}

/** However many `paths` are asked for, the files are gone through once at most. */
function pathFinder(corpus: Corpus, paths: readonly string[]): PathFinder {
  let byEnding: Map<string, FileId[]> | undefined;
  return {
    inside: once((folder) =>
      corpus.members.flatMap(({ index, firstFile }) =>
        positionsInside(index.files, folder).map((file) => firstFile + file),
      ),
    ),
    endingIn: (path) => (byEnding ??= filesByEnding(corpus, paths)).get(path) ?? [],
  };
}

function filesByEnding({ files }: Corpus, endings: readonly string[]): Map<string, FileId[]> {
  const names = new Set(endings.map(nameOf));
  const byEnding = new Map(endings.map((ending) => [ending, [] as FileId[]]));
  files.forEach(({ path }, file) => {
    if (!names.has(nameOf(path))) return;
    for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1))
      byEnding.get(path.slice(slash + 1))?.push(file);
  });
  return byEnding;
}

function lookUpSymbol(
  definersOf: (name: string) => readonly FileId[],
  symbol: string,
  isSecret: (path: string) => boolean,
): Lookup {
  const name = exactNames({ name: symbol }).findLast((each) => definersOf(each).length > 0);
  if (name !== undefined)
    return { files: definersOf(name), reason: `defines \`${name}\`, named in the request` };
  return { kind: "no-such-symbol", symbol: isSecret(symbol) ? null : withoutSecrets(symbol) };
}
