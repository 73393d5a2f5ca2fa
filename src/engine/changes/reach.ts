// Who could use a symbol before the change, and whether they still find it.
import { posix } from "node:path";
import type { Use } from "../../model/answers.js";
import type { Definition } from "../../model/facts.js";
import type { FileId, FileRole } from "../../model/files.js";
import { LANGUAGES } from "../../model/languages.js";
import { folderOf, isInside, nameOf } from "../../model/paths.js";
import { EVERY_NAME, WHOLE_MODULE } from "../../model/symbol-facts.js";
import { notationOf } from "../languages/notation.js";
import { languageSteeredBy } from "../manifests/registry.js";
import { Binder } from "../symbols/binder.js";
import { familyAround, originOf } from "../symbols/documents.js";
import { declarationOf, usesOfSought } from "../symbols/uses.js";
import type { ChangedFile } from "./files.js";
import type { DefinedName, Outline, Part } from "./outlines.js";
import { piecesOf, statementsOf } from "./pieces.js";
import type { States } from "./states.js";

/** Nothing outside the repository depends on what these define. */
const FOR_OWN_USE = new Set<FileRole>([
  "test",
  "fixture",
  "example",
  "benchmark",
  "docs",
  "config",
  "ci",
]);

/** The lines of a call that are looked at, to tell whether the change touched it. */
const LONGEST_CALL = 40;

const DERIVES = /\bderive\(/;

/** `a.js`, `a.tsx` and `a/index.ts` answer to one import, and so do `a.py` and `a/__init__.py`. */
function moduleOf(path: string): string {
  return path
    .replace(/(?:\/index)?\.[jt]sx?$/, ".js")
    .replace(/\/__init__\.py$/, ".py")
    .replace(/\/mod\.rs$/, ".rs");
}

export function isForOwnUse({ index, file }: Outline): boolean {
  const { role, origin } = index.files[file]!;
  return FOR_OWN_USE.has(role) || origin !== "own";
}

/** It says that a supertype has it too, although that may be another package's. */
const isOverride = ({ lead }: Part): boolean => /\b[Oo]verride\b/.test(lead);

/** Its interface is still implemented, or is now derived, and so brings the member along. */
function isSupplied({ outline: { lines, notation, changed }, parts }: DefinedName): boolean {
  const { implementation } = notation;
  const now = implementation && changed.after?.text?.split("\n");
  if (!now) return false;
  const derived = now.filter((line, at) => !changed.alignment?.was[at + 1] && DERIVES.test(line));
  return parts.every(({ definition }) => {
    const opening = lines.slice(0, definition.line).findLast((line) => implementation.test(line));
    const name = opening && implementation.exec(opening)![1];
    return name && (now.includes(opening) || derived.join().split(/\W/).includes(name));
  });
}

export class Reach {
  private readonly before: Binder;
  private readonly after: Binder;
  private readonly changed: ReadonlyMap<string | undefined, ChangedFile>;
  private readonly movedManifests: readonly ChangedFile[];
  private readonly lines = new Map<ChangedFile, readonly string[]>();

  constructor(states: States, files: readonly ChangedFile[]) {
    this.before = new Binder(states.before);
    this.after = new Binder(states.after);
    this.changed = new Map(files.map((file) => [file.before?.path, file]));
    this.movedManifests = files.filter(
      ({ before, path }) => before && before.path !== path && languageSteeredBy(path),
    );
  }

  /** In the base, where a removed or renamed symbol can still be bound. */
  usesOf({ file }: Outline, definition: Definition): readonly Use[] {
    const declared = declarationOf(this.before, file, definition);
    const name = declared?.name ?? definition.name;
    const { uses } = usesOfSought(this.before, {
      name,
      file,
      declared: declared ? [declared] : [],
    });
    // A constructor is bound as its type, and to name the type is not to use the constructor.
    const isConstructor = definition.kind === "method" && definition.name === definition.parent;
    return isConstructor ? uses.filter(({ kind }) => kind === "call" || kind === "extends") : uses;
  }

  /** The uses of the fields that these declarations name. */
  usesOfFields({ outline, parts }: DefinedName, fields: readonly string[]): Use[] {
    const { definition } = parts[0];
    const words = new Set(fields.flatMap((field) => field.split(" ")));
    const { declared } = this.before.document(outline.file);
    return declared
      .filter((each) => words.has(each.name) && this.before.ownerOf(each)?.name === definition.name)
      .flatMap(({ name }) => this.usesOf(outline, { ...definition, name, kind: "variable" }));
  }

  isUsedElsewhere({ outline, parts }: DefinedName): boolean {
    const { index, file, path } = outline;
    const { definition } = parts[0];
    const isSealed = this.before.document(file).naming.listsExports && !definition.parent;
    if (isSealed && !definition.exported) return false;
    const mentions = this.before.mentioning(definition.name, familyAround(index, file));
    if (mentions.every((other) => other === file)) return false;
    return this.usesOf(outline, definition).some((use) => use.certain && use.path !== path);
  }

  /** Of a moved symbol's uses, those that still look for it where it was: its imports, if it has any. */
  staleImports({ outline }: DefinedName, uses: readonly Use[]): Use[] {
    const { index } = outline;
    const direct = index.linksTo(outline.file).filter(({ reach }) => reach === "direct");
    const links = new Map(direct.map((link) => [index.files[link.file]!.path, link]));
    const home = this.after.index.fileAt(outline.path);
    const byName = new Set(uses.flatMap(({ path, kind }) => (kind === "import" ? path : [])));
    return uses.filter(({ path, kind }) => {
      const link = links.get(path);
      const pathNow = this.changed.get(path)?.path ?? path;
      const file = this.after.index.fileAt(pathNow);
      if (!link || file === undefined || (kind !== "import" && byName.has(path))) return false;
      if (link.kind === "same-package") return pathNow === path;
      return home === undefined
        ? this.after.index.unresolved(file).length > index.unresolved(link.file).length
        : this.after.index.linksFrom(file).some((each) => each.file === home);
    });
  }

  /** Those that the change left alone, where they stand now. */
  notUpdated(uses: readonly Use[]): Use[] {
    return uses.flatMap((use) => {
      const file = this.changed.get(use.path);
      if (file === undefined) return [use];
      const line = file.alignment?.kept[use.line];
      if (!line || (use.kind === "call" && this.isCallEdited(file, use.line))) return [];
      return [{ ...use, path: file.path, line }];
    });
  }

  /** Its arguments may stand on the lines below its name. */
  private isCallEdited(file: ChangedFile, line: number): boolean {
    const { index } = this.before;
    if (!this.lines.has(file)) this.lines.set(file, file.before!.text!.split("\n"));
    const lines = this.lines.get(file)!.slice(line - 1, line + LONGEST_CALL);
    const notation = notationOf(index.files[index.fileAt(file.before!.path)!]!.language);
    const [statement = []] = statementsOf(
      piecesOf(lines.join("\n"), line, notation),
      notation,
      false,
    );
    const call = statement.findLast((piece) => piece.text === "(" && piece.line === line);
    const last = call?.inner!.at(-1)?.line ?? line;
    const { kept } = file.alignment!;
    // An argument that is added comes after the last one.
    for (let at = line; last > line && at <= last && at + 1 < kept.length; at++)
      if (kept[at + 1] !== kept[at]! + 1) return true;
    return false;
  }

  /** What its users wrote still leads somewhere: it is re-exported, inherited or in the same package. */
  isStillFound(old: DefinedName, now: DefinedName | undefined): boolean {
    const { name, parent } = old.parts[0].definition;
    const file = this.after.index.fileAt(old.outline.path);
    if (now && now.fullName === old.fullName && this.sharePackage(old.outline, now.outline))
      return true;
    if (file === undefined) return false;
    const document = this.after.document(file);
    if (parent === undefined)
      return this.namesOf(old).every((each) => this.offers(this.after, file, each));
    if (
      old.outline.notation.inherited?.test(name) ||
      old.parts.every(isOverride) ||
      isSupplied(old)
    )
      return true;
    const type = document.named(parent).find(({ kind }) => kind !== "variable");
    // One supertype may be unknown, and the next have it.
    const ancestry = type ? this.after.ancestryOf(type) : [];
    return ancestry.some((each) => each && this.after.memberOfType(each, name));
  }

  /** A file that passed it on to its users still does. */
  isStillPassedOn({ outline: { index, file }, parts }: DefinedName): boolean {
    const { name, parent = name } = parts[0].definition;
    return index.linksTo(file).some((link) => {
      const now = this.after.index.fileAt(index.files[link.file]!.path);
      const passesOn = link.kind === "re-export" || this.isBarrel(link.file);
      return (
        passesOn &&
        now !== undefined &&
        this.offers(this.before, link.file, parent) &&
        this.offers(this.after, now, parent)
      );
    });
  }

  /** The names that a file passed on and no longer does, each with its line and its users. */
  lostExports(outline: Outline): { name: string; line: number; uses: Use[] }[] {
    const { index, file, lines, changed } = outline;
    const { facts, declared, naming } = this.before.document(file);
    const own = new Set([...outline.symbols.values()].flatMap((symbol) => this.namesOf(symbol)));
    const { imports } = index.linkage(file);
    const passed = imports
      .filter(({ kind }) => kind === "re-export")
      .flatMap(({ names }) => names ?? []);
    const named = [
      ...(naming.listsExports ? facts.exports : []),
      ...passed.map(({ name, alias }) => ({ name: alias ?? name })),
    ];
    const names = new Set(named.map(({ name }) => name));
    for (const alias of this.isBarrel(file) ? declared : []) {
      const isImported = alias.kind === "alias" && !alias.isLocal && !alias.name.startsWith("_");
      if (isImported && this.before.meaningOf(alias.document, alias.value).kind === "declared")
        names.add(alias.name);
    }
    for (const name of this.takenFromImports(file)) names.add(name);
    for (const link of names.has(EVERY_NAME) ? index.linksFrom(file) : [])
      for (const name of index.linkage(link.file).declares)
        if (this.offers(this.before, file, name)) names.add(name);

    const now = changed.after && this.after.index.fileAt(changed.path);
    const stillPassed = now === undefined ? [] : this.after.index.linkage(now).imports;
    const kept = new Set(
      stillPassed.flatMap(({ kind, names = [] }) =>
        kind === "re-export" ? names.map(({ name, alias }) => alias ?? name) : [],
      ),
    );
    const isLost = (name: string): boolean =>
      ![EVERY_NAME, WHOLE_MODULE, "_"].includes(name) &&
      !own.has(name) &&
      !kept.has(name) &&
      (now === undefined || !this.offers(this.after, now, name));
    return [...names].filter(isLost).map((name) => {
      const isGone = (at: number): boolean => !changed.alignment?.kept[at + 1];
      const line = lines.findIndex((text, at) => isGone(at) && text.includes(name));
      return { name, line: Math.max(line, 0) + 1, uses: this.usesThrough(file, name) };
    });
  }

  /** Where whatever a file imports can be taken from it, the names that others did take. */
  private takenFromImports(file: FileId): string[] {
    const { index } = this.before;
    if (LANGUAGES[index.files[file]!.language].reExports !== "implicit") return [];
    const document = this.before.document(file);
    const module = nameOf(document.path).replace(/\.\w+$/, "");
    return index
      .linksTo(file)
      .flatMap((link) => index.linkage(link.file).imports)
      .filter(({ specifier }) => specifier.split(".").at(-1) === module)
      .flatMap(({ names = [] }) => names.map(({ name }) => name))
      .filter((name) => document.topLevel(name)?.kind === "alias");
  }

  private usesThrough(barrel: FileId, name: string): Use[] {
    const { index } = this.before;
    const meaning = this.before.offeredBy(this.before.document(barrel), name);
    if (meaning?.kind !== "declared") return [];
    const { declared } = meaning;
    const sought = { name: declared.name, file: declared.document.file, declared: [declared] };
    const importers = new Set(index.linksTo(barrel).map(({ file }) => index.files[file]!.path));
    importers.delete(declared.document.path);
    return usesOfSought(this.before, sought).uses.filter(({ path }) => importers.has(path));
  }

  /** What importers call it: `default`, or an alias, where a file lists its exports. */
  namesOf({ outline, parts }: DefinedName): string[] {
    const { name, parent } = parts[0].definition;
    if (parent !== undefined) return [];
    const { facts, naming } = this.before.document(outline.file);
    const listed = naming.listsExports
      ? facts.exports.filter(({ value }) => originOf(facts, value) === name)
      : [];
    return listed.length > 0 ? listed.map((each) => each.name) : [name];
  }

  private offers(binder: Binder, file: FileId, name: string): boolean {
    const document = binder.document(file);
    return document.isRead && binder.offeredBy(document, name) !== undefined;
  }

  private isBarrel(file: FileId): boolean {
    const { path, language } = this.before.index.files[file]!;
    return notationOf(language).barrel?.test(path) ?? false;
  }

  /** Its package has moved whole, with the manifest that names it. */
  movesWithPackage({ outline: old }: DefinedName, { outline: now }: DefinedName): boolean {
    const nameAt = ({ index }: Binder, path: string): string | undefined => {
      const file = index.fileAt(path);
      return file === undefined ? undefined : index.manifest(file)?.name;
    };
    return this.movedManifests.some(({ before, path }) => {
      const [from, to] = [folderOf(before!.path), folderOf(path)];
      const name = nameAt(this.before, before!.path);
      return (
        isInside(from, old.path) &&
        posix.relative(from, old.path) === posix.relative(to, now.path) &&
        name !== undefined &&
        name === nameAt(this.after, path)
      );
    });
  }

  /** Its users name a module, a package, a namespace or a type, and never its file. */
  private sharePackage(old: Outline, now: Outline): boolean {
    const [was, is] = [old, now].map(({ index, file }) => index.linkage(file).module);
    if (moduleOf(old.path) === moduleOf(now.path) && was === is) return true;
    const { reach, isGlobal } = this.before.document(old.file).naming;
    if (reach === "package") return was === is && folderOf(old.path) === folderOf(now.path);
    return was === is && (was !== undefined || isGlobal === true);
  }
}
