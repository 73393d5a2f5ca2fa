import { Binder } from "../../../engine/symbols/binder.js";
import { filesWithWord } from "../../../engine/symbols/documents.js";
import { declarationOf, usesOfSought } from "../../../engine/symbols/uses.js";
import type { Use } from "../../../model/answers.js";
import type { Definition } from "../../../model/facts.js";
import type { FileId } from "../../../model/files.js";
import { append } from "../../../model/lists.js";
import { once, rememberedByFile } from "../../../model/remember.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";
import type { ChangedSymbol } from "../../../protocol/sessions/inputs.js";

type Named = Pick<ChangedSymbol, "symbol" | "path" | "kind">;

/** Enough for the files of one large session. */
const REMEMBERED_FILES = 20_000;

/** What the importers of one file take from it. */
interface Takers {
  readonly byName: Map<string, FileId[]>;
  /** They are linked to the file and name nothing of it, so they take the module whole. */
  readonly whole: FileId[];
}

function namesIn(symbol: string): string[] {
  return symbol.split("(", 1)[0]!.split(/::|[.#\\]/);
}

/** Gives those of `paths` that import a symbol, directly or through barrels. */
export function importersAmong(
  index: RepositoryIndex,
  paths: ReadonlySet<string>,
): (changed: Named) => string[] {
  const importers = new Map<FileId, FileId[]>();
  for (const importer of [...paths].flatMap((path) => index.fileAt(path) ?? [])) {
    for (const { file } of index.linksFrom(importer)) append(importers, file, importer);
  }
  const takers = new Map<FileId, Takers>();
  let declarers: Map<string, FileId[]> | undefined;

  return ({ symbol, path, kind }) => {
    const names = namesIn(symbol);
    // Without a path, the symbol is looked for in what the files import.
    const definers =
      path === undefined
        ? ((declarers ??= byDeclaredName(index, importers.keys())).get(names[0]!) ?? [])
        : [index.fileAt(path) ?? []].flat();
    const users = definers.flatMap((definer) => {
      const all = importers.get(definer) ?? [];
      if (all.length === 0 || kind === "module") return all;
      if (!takers.has(definer)) takers.set(definer, takersOf(index, definer, all));
      const { byName, whole } = takers.get(definer)!;
      const reachedBy = [...namesThatReach(index, definer, names)];
      return [...reachedBy.flatMap((name) => byName.get(name) ?? []), ...whole];
    });
    return [...new Set(users)]
      .sort((left, right) => left - right)
      .map((file) => index.files[file]!.path);
  };
}

/** The uses of a symbol in `paths`. One that the index no longer defines is found by its name. */
export function usesAmong(
  index: RepositoryIndex,
  paths: ReadonlySet<string>,
): { mayBeUsed: (changed: Named) => boolean; usesOf: (changed: Named) => Use[] } {
  const binder = new Binder(index);
  const files = new Set([...paths].flatMap((path) => index.fileAt(path) ?? []));
  const isMentioned = once((name: string) =>
    [...(filesWithWord(index, name) ?? files)].some((file) => files.has(file)),
  );
  return {
    mayBeUsed({ symbol, path = "" }) {
      const names = namesIn(symbol);
      const definer = index.fileAt(path);
      if (definer === undefined || definitionOf(index, definer, names)?.parent === undefined)
        return false;
      return isMentioned(names.at(-1)!);
    },
    usesOf({ symbol, path = "" }) {
      const names = namesIn(symbol);
      const [file] = [index.fileAt(path) ?? binder.mentioning(names.at(-1)!, files)].flat();
      if (file === undefined) return [];
      const definition = path === "" ? undefined : definitionOf(index, file, names);
      const declared = definition && declarationOf(binder, file, definition);
      const sought = {
        name: declared?.name ?? names.at(-1)!,
        file,
        declared: declared ? [declared] : [],
        within: files,
      };
      return usesOfSought(binder, sought).uses.filter((use) => paths.has(use.path));
    },
  };
}

function definitionOf(
  index: RepositoryIndex,
  file: FileId,
  names: readonly string[],
): Definition | undefined {
  const namesakes = surfaceOf(index, file).definitions.get(names.at(-1)!) ?? [];
  return namesakes.find(({ parent }) => parent === names.at(-2)) ?? namesakes[0];
}

function byDeclaredName(index: RepositoryIndex, files: Iterable<FileId>): Map<string, FileId[]> {
  const declarers = new Map<string, FileId[]>();
  for (const file of files) {
    for (const name of index.linkage(file).declares) append(declarers, name, file);
  }
  return declarers;
}

const surfaceOf = rememberedByFile((index: RepositoryIndex, file) => {
  const definitions = new Map<string, Definition[]>();
  for (const definition of index.definitions(file))
    append(definitions, definition.name, definition);
  const declared = new Set(index.linkage(file).declares);
  const aliases = new Map<string, string[]>();
  const barrels = new Set([file]);
  for (const barrel of barrels) {
    for (const { file, kind } of index.linksTo(barrel)) if (kind === "re-export") barrels.add(file);
    const passedOn = index.linkage(barrel).imports.filter(({ kind }) => kind === "re-export");
    for (const { name, alias } of passedOn.flatMap((statement) => statement.names ?? [])) {
      if (alias !== undefined) append(aliases, name, alias);
    }
  }
  const undefinedNames = [...declared].filter((name) => !definitions.has(name));
  return { definitions, declared, aliases, undefinedNames };
}, REMEMBERED_FILES);

/** A method is reached through its class, and any name through the aliases that barrels give it. */
function namesThatReach(
  index: RepositoryIndex,
  definer: FileId,
  written: readonly string[],
): Set<string> {
  const { definitions, declared, aliases, undefinedNames } = surfaceOf(index, definer);
  const names = new Set(written);
  const named = (name: string): Definition[] => definitions.get(name) ?? [];
  for (const name of names) {
    // A member that is written with its container is not its namesakes.
    if (written.indexOf(name) > 0) continue;
    for (const { parent } of named(name)) if (parent !== undefined) names.add(parent);
  }
  // What is not exported under its own name may be under any that has no definition: `default`.
  const isExported = [...names].flatMap(named).some(({ exported }) => exported);
  if (isExported && ![...names].some((name) => declared.has(name))) {
    for (const name of undefinedNames) names.add(name);
  }
  names.add("*");
  for (const name of names) for (const alias of aliases.get(name) ?? []) names.add(alias);
  names.delete("*");
  return names;
}

const namesTakenBy = rememberedByFile((index: RepositoryIndex, file) => {
  const { imports, references = [] } = index.linkage(file);
  const taken = [
    ...references,
    ...imports.flatMap((statement) => (statement.names ?? []).map(({ name }) => name)),
    ...imports.map(({ specifier }) => specifier),
  ];
  return [...new Set(taken.flatMap((name) => name.split(/::|[.\\+]/)))];
}, REMEMBERED_FILES);

function takersOf(index: RepositoryIndex, definer: FileId, importers: readonly FileId[]): Takers {
  const { declared } = surfaceOf(index, definer);
  const takers: Takers = { byName: new Map(), whole: [] };
  for (const importer of importers) {
    const taken = namesTakenBy(index, importer);
    for (const name of taken) append(takers.byName, name, importer);
    if (!taken.some((name) => declared.has(name))) takers.whole.push(importer);
  }
  return takers;
}
