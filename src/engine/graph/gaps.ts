// What the graph cannot know, for the answers that would otherwise pass for complete.
import type { Gaps } from "../../model/answers.js";
import type { FileId, IndexedFile } from "../../model/files.js";
import {
  familyOf,
  importsAreRead,
  LANGUAGES,
  languageOf,
  type LanguageId,
} from "../../model/languages.js";
import { compareText, folderOf, isInside, nameOf } from "../../model/paths.js";
import { remembered } from "../../model/remember.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { type UnparsedFile, MOST_NAMED, wordWarning } from "../../model/warnings.js";
import { counted, listed, someOf } from "../../model/wording.js";
import { languageSteeredBy } from "../manifests/registry.js";
import { termsOfText } from "../terms/terms.js";

/** Such a folder is the root of a site, so its name is in no address. */
const SERVED_FOLDER = /^(?:public|static|assets|resources|web|webapp|www|wwwroot|javascripts?)$/i;

/** Source files and manifests whose facts the index lacks, in path order. */
const unparsedFiles = remembered((index: RepositoryIndex): readonly UnparsedFile[] => {
  const found: UnparsedFile[] = [];
  for (const { path, degraded } of index.files)
    if (degraded) found.push({ path, reason: degraded });
  for (const { path, reason } of index.skipped)
    if (reason === "unreadable") found.push({ path, reason });
  return inPathOrder(
    found.filter(({ path, reason }) => {
      const language = languageAt(index, path);
      // A built stylesheet holds what it imported.
      if (importsAreRead(language) && !isCode(language)) return reason !== "minified";
      return isCode(language) || languageSteeredBy(path);
    }),
  );
});

/** Of the whole graph. */
export function gapsInGraph(index: RepositoryIndex): Gaps {
  const unparsed = missingLinks(index);
  const unread = index.files.filter((file) => isUnreadProgram(file) && isCode(file.language));
  const warnings = unparsedWarnings(unparsed, "edges may be missing");
  if (unread.length > 0) {
    warnings.push(`Imports are not read in ${byLanguage(unread)}, so their edges are not known.`);
  }
  return { unparsed, warnings };
}

/** Of what depends on `asked`, given that the graph leads to `dependents`. */
export function gapsInDependents(
  index: RepositoryIndex,
  asked: readonly FileId[],
  dependents: readonly FileId[],
): Gaps {
  const targets = asked.map((file) => index.files[file]!);
  const reached = [...targets, ...dependents.map((file) => index.files[file]!)];
  const families = familiesUsing(reached);
  const unparsed = missingLinks(index).filter(
    ({ path, reason }) =>
      families.has(familyAt(index, path)) &&
      (reason !== "invalid" || couldLeadTo(index, path, reached)),
  );
  const warnings = unparsedWarnings(unparsed, "more may depend on this than is known");

  const unknown = targets.filter(
    ({ language }, at) => !importsAreRead(language) && !isKnownTemplate(index, asked[at]!),
  );
  if (unknown.length > 0) {
    const labels = listed([...new Set(unknown.map(({ language }) => LANGUAGES[language].label))]);
    warnings.push(
      `Imports are not read in ${labels} files, so what ${dependents.length > 0 ? "else " : ""}` +
        `depends on ${someOf(pathsOf(unknown), MOST_NAMED)} is not known.`,
    );
  }
  const known = new Set(reached);
  const users = unreadUsersOf(
    index,
    reached.filter(({ language }) => importsAreRead(language)),
  ).filter((page) => !known.has(page));
  warnings.push(...unreadWarnings(users, "uses from there are not known"));
  return { unparsed, warnings };
}

/**
 * Any such file might have ranked by its words or definitions. A bundle's words are indexed and its
 * names mean nothing, so it counts only for the links that it could have.
 */
export function unparsedForSelection(
  index: RepositoryIndex,
  selected: readonly FileId[],
): UnparsedFile[] {
  const families = new Set(selected.map((file) => familyOf(index.files[file]!.language)));
  return unparsedFiles(index).filter(
    ({ path, reason }) => reason !== "minified" || families.has(familyAt(index, path)),
  );
}

/** For the files that sessions work in, when one of them has changed the shape of a symbol. */
export function unknownImportsAmong(index: RepositoryIndex, paths: ReadonlySet<string>): string[] {
  if (paths.size === 0) return [];
  const consequence = "uses of a changed symbol there are not known";
  const unparsed = unparsedFiles(index).filter(({ path }) => paths.has(path));
  const unread = [...paths]
    .flatMap((path) => index.files[index.fileAt(path) ?? -1] ?? [])
    .filter((file) => isUnreadProgram(file) && isCode(file.language));
  return [...unparsedWarnings(unparsed, consequence), ...unreadWarnings(unread, consequence)];
}

function unreadWarnings(files: readonly IndexedFile[], consequence: string): string[] {
  if (files.length === 0) return [];
  const names = someOf(pathsOf(files), MOST_NAMED);
  return [`Imports are not read in ${byLanguage(files)}, so ${consequence}: ${names}.`];
}

/** One warning, or none. */
export function unparsedWarnings(files: readonly UnparsedFile[], consequence: string): string[] {
  return files.length === 0 ? [] : [wordWarning({ kind: "unparsed", files, consequence })];
}

/** Those that would make links or steer them. A test's broken manifest is broken on purpose. */
const missingLinks = remembered((index: RepositoryIndex): readonly UnparsedFile[] => {
  const invalid = index.files
    .filter(
      ({ path, manifestFormat, role }, file) =>
        manifestFormat &&
        role !== "fixture" &&
        languageSteeredBy(path) &&
        index.manifest(file)?.problem,
    )
    .map(({ path }): UnparsedFile => ({ path, reason: "invalid" }));
  const linking = unparsedFiles(index).filter(
    ({ path }) => importsAreRead(languageAt(index, path)) || languageSteeredBy(path),
  );
  return inPathOrder([...linking, ...invalid]);
});

/** What a broken manifest loses is a way into its folder, or out of it for an import left unresolved. */
function couldLeadTo(
  index: RepositoryIndex,
  manifest: string,
  used: readonly IndexedFile[],
): boolean {
  const isBelow = ({ path }: IndexedFile): boolean => isInside(folderOf(manifest), path);
  return (
    used.some(isBelow) ||
    index.files.some(
      (file, id) =>
        isBelow(file) && importsAreRead(file.language) && index.unresolved(id).length > 0,
    )
  );
}

/** Code of the same family could use any of them. A page uses only a script that it names. */
function unreadUsersOf(index: RepositoryIndex, used: readonly IndexedFile[]): IndexedFile[] {
  const families = familiesUsing(used);
  const hasC = used.some(({ language }) => language === "c" || language === "cpp");
  let naming: ReadonlySet<FileId> | undefined;
  return index.files.filter((file, id) => {
    // Swift reaches C through headers that only its build names.
    if (file.language === "swift") return hasC;
    if (!families.has(familyOf(file.language)) || !isUnreadProgram(file)) return false;
    return isCode(file.language) || (naming ??= pagesNaming(index, used)).has(id);
  });
}

/** Those that hold the words of a file's name, and of its folder's where an address would need it. */
function pagesNaming(
  { words, files }: RepositoryIndex,
  named: readonly IndexedFile[],
): Set<FileId> {
  const pagesByTerm = new Map<string, ReadonlySet<FileId>>();
  const holding = (term: string): ReadonlySet<FileId> => {
    if (!pagesByTerm.has(term)) {
      const all = Array.from(words.inChunks(term).units, (chunk) => words.fileOfChunk[chunk]!);
      pagesByTerm.set(term, new Set(all.filter((id) => !importsAreRead(files[id]!.language))));
    }
    return pagesByTerm.get(term)!;
  };
  const naming = new Set<FileId>();
  for (const { path } of named) {
    const folder = folderOf(path);
    const [rarest = [], ...ofName] = termsOfText(nameOf(path))
      .map(holding)
      .sort((left, right) => left.size - right.size);
    const ofFolder = SERVED_FOLDER.test(nameOf(folder))
      ? []
      : termsOfText(nameOf(folder)).map(holding);
    for (const page of rarest) {
      const needed = isInside(folder, files[page]!.path) ? ofName : [...ofName, ...ofFolder];
      if (needed.every((pages) => pages.has(page))) naming.add(page);
    }
  }
  return naming;
}

/** Something renders it, so it belongs to a framework whose conventions are read. */
export function isKnownTemplate(index: RepositoryIndex, file: FileId): boolean {
  return index.linksTo(file).some(({ kind }) => kind === "template");
}

/** A build script, such as Gradle's, runs before the code beside it exists. */
export function isUnreadProgram({ language, role, manifestFormat }: IndexedFile): boolean {
  return !importsAreRead(language) && !manifestFormat && role !== "config" && role !== "ci";
}

/** Scripts and pages use stylesheets too. */
function familiesUsing(files: readonly IndexedFile[]): Set<LanguageId> {
  const families = new Set(files.map(({ language }) => familyOf(language)));
  return families.has("css") ? families.add("javascript") : families;
}

function isCode(language: LanguageId): boolean {
  return LANGUAGES[language].category === "code";
}

function languageAt(index: RepositoryIndex, path: string): LanguageId {
  return index.files[index.fileAt(path) ?? -1]?.language ?? languageOf(path);
}

function familyAt(index: RepositoryIndex, path: string): LanguageId {
  return familyOf(languageSteeredBy(path) ?? languageAt(index, path));
}

function byLanguage(files: readonly IndexedFile[]): string {
  const counts = new Map<string, number>();
  for (const { language } of files) {
    const { label } = LANGUAGES[language];
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return listed([...counts].map(([label, count]) => counted(count, `${label} file`)));
}

function pathsOf(files: readonly IndexedFile[]): string[] {
  return files.map(({ path }) => path);
}

function inPathOrder(files: UnparsedFile[]): UnparsedFile[] {
  return files.sort((left, right) => compareText(left.path, right.path));
}
