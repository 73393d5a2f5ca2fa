// Says what an expression of a document means, through scopes, imports and declared types. Whatever
// it cannot prove is unknown.
import type { FileId } from "../../model/files.js";
import { folderOf } from "../../model/paths.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import {
  DEFAULT_EXPORT,
  EVERY_NAME,
  type Expression,
  type ExpressionId,
  NO_EXPRESSION,
  WHOLE_MODULE,
} from "../../model/symbol-facts.js";
import { RecordingView } from "../indexing/recording-view.js";
import type { Asked, Holder, Naming, RepositoryView } from "../languages/language.js";
import { type Declared, familyAround, filesWithWord, SymbolDocument } from "./documents.js";

export type Meaning =
  | { readonly kind: "unknown" | "outside" }
  | Module
  /** The thing itself; a value of that type; that value with only what its type inherits. */
  | { readonly kind: "declared" | "instance" | "super"; readonly declared: Declared }
  | { readonly kind: "list" | "wrapped" | "table"; readonly held: Meaning };

interface Module {
  readonly kind: "module";
  readonly importer: SymbolDocument;
  readonly specifier: string;
}

interface Holding {
  readonly document: SymbolDocument;
  readonly within: readonly string[];
}

/** An index of several repositories says itself where a module lies. */
export interface ModuleFinder {
  holders(naming: Naming, asked: Asked): readonly Holder[] | undefined;
  innerModule(naming: Naming, asked: Asked): string | undefined;
}

const UNKNOWN: Meaning = { kind: "unknown" };
const OUTSIDE: Meaning = { kind: "outside" };

/** What takes more steps than this is unknown, which bounds the recursion. */
const MAX_STEPS = 150;
const MAX_ANCESTORS = 200;

/** Computes once. What asks for itself meanwhile is given `meanwhile`. */
function once<Key, Value>(
  known: Map<Key, Value>,
  key: Key,
  meanwhile: Value,
  compute: () => Value,
): Value {
  if (known.has(key)) return known.get(key)!;
  known.set(key, meanwhile);
  const value = compute();
  known.set(key, value);
  return value;
}

function mapIn<Key, Inner, Value>(maps: Map<Key, Map<Inner, Value>>, key: Key): Map<Inner, Value> {
  return once(maps, key, undefined!, () => new Map<Inner, Value>());
}

/** Make one for each question: where code runs in a circle, an answer depends on what was asked first. */
export class Binder {
  private readonly view: RepositoryView;
  private readonly modules: ModuleFinder;
  private readonly documents = new Map<FileId, SymbolDocument>();
  private readonly meanings = new Map<SymbolDocument, Map<ExpressionId, Meaning>>();
  private readonly offers = new Map<SymbolDocument, Map<string, Meaning | undefined>>();
  private readonly members = new Map<Declared, Map<string, readonly Declared[]>>();
  private readonly ancestries = new Map<Declared, readonly (Declared | undefined)[]>();
  private readonly reaches = new Map<SymbolDocument, ReadonlySet<FileId>>();
  private readonly mentions = new Map<string, ReadonlySet<FileId> | undefined>();
  private steps = 0;

  constructor(readonly index: RepositoryIndex & { readonly modules?: ModuleFinder }) {
    this.view = new RecordingView(index);
    this.modules = index.modules ?? {
      holders: (naming, asked) => naming.holders?.(asked, this.view),
      innerModule: (naming, asked) => naming.innerModule?.(asked, this.view),
    };
  }

  document(file: FileId): SymbolDocument {
    return once(this.documents, file, undefined!, () => new SymbolDocument(this.index, file));
  }

  /** Those of `files` that may hold the name. */
  mentioning(name: string, files: Iterable<FileId>): FileId[] {
    const holders = once(this.mentions, name, undefined, () => filesWithWord(this.index, name));
    return [...files].filter((file) => holders?.has(file) ?? true);
  }

  meaningOf(document: SymbolDocument, id: ExpressionId): Meaning {
    const expression = document.facts.expressions[id]!;
    return this.step(UNKNOWN, () =>
      once(mapIn(this.meanings, document), id, UNKNOWN, () => this.evaluate(document, expression)),
    );
  }

  /** The type or module of which it is a member. */
  ownerOf({ document, owner }: Declared): Declared | undefined {
    return owner === NO_EXPRESSION ? undefined : this.typeOf(this.meaningOf(document, owner));
  }

  /** The type itself, then its supertypes in the order of lookup. One that is not known is undefined. */
  ancestryOf(type: Declared): readonly (Declared | undefined)[] {
    return this.step([type], () =>
      once(this.ancestries, type, [type], () => {
        const extensions = type.document
          .named("")
          .filter((each) => each.kind === "extension" && this.extendedBy(each) === type);
        const all = [type, ...extensions]
          .flatMap((part) => this.inheritedBy(part))
          .slice(0, MAX_ANCESTORS);
        // A base that several share comes after them all.
        return [type, ...all.filter((each, at) => each !== type && all.lastIndexOf(each) === at)];
      }),
    );
  }

  /** The types whose members this one can override. */
  ancestryAbove(member: Declared): readonly (Declared | undefined)[] {
    const owner = this.ownerOf(member);
    const direct = this.meaningOf(member.document, member.owner);
    const isExtension = direct.kind === "declared" && direct.declared.kind === "extension";
    return [
      ...(owner ? this.ancestryOf(owner).slice(1) : []),
      ...(isExtension ? this.inheritedBy(direct.declared) : []),
    ];
  }

  /** Its own member of that name, or the one that it inherits. */
  memberOfType(type: Declared, name: string, isField = false, skipped = 0): Declared | undefined {
    for (const ancestor of this.ancestryOf(type).slice(skipped)) {
      // A base that is not known could have the member.
      if (ancestor === undefined) return undefined;
      const own = this.ownMembers(ancestor, name).filter(
        ({ kind }) => !isField || kind !== "function",
      );
      const alike = own.filter(({ kind }) => (kind === "variable") === isField);
      const [first, ...others] = alike.length > 0 ? alike : own;
      if (first) return others.every((other) => this.areOne(first, other)) ? first : undefined;
    }
    return undefined;
  }

  /** Whether they are declarations of one thing, such as a function and its prototype. */
  areOne(one: Declared | undefined, other: Declared | undefined): boolean {
    if (one === other) return true;
    if (!one || !other || one.name !== other.name || one.name === "") return false;
    if (one.document.naming.universalNames?.test(one.name)) return true;
    if (
      (one.kind === "variable") !== (other.kind === "variable") &&
      one.document === other.document
    )
      return false;
    if (one.owner === NO_EXPRESSION || other.owner === NO_EXPRESSION) {
      if (one.isLocal || other.isLocal) return false;
    } else {
      const owner = this.ownerOf(one);
      if (!owner || !this.step(false, () => this.areOne(owner, this.ownerOf(other)))) return false;
      if (owner.kind !== "module") return true;
    }
    if (describes(one.document, other.document) || describes(other.document, one.document))
      return true;
    if (!one.document.naming.declaresTwice || !other.document.naming.declaresTwice) return false;
    return (
      (one.kind === "module" && other.kind === "module") ||
      this.reachOf(one.document).has(other.document.file) ||
      this.reachOf(other.document).has(one.document.file)
    );
  }

  private step<Result>(beyond: Result, take: () => Result): Result {
    if (this.steps > MAX_STEPS) return beyond;
    this.steps++;
    const result = take();
    this.steps--;
    return result;
  }

  private evaluate(document: SymbolDocument, { operation, name, of }: Expression): Meaning {
    if (operation === "unknown" || operation === "key") return UNKNOWN;
    if (operation === "outside") return document.naming.extendsBuiltins ? UNKNOWN : OUTSIDE;
    if (operation === "declared") return this.meaningOfDeclared(document.declared[of]!);
    if (operation === "module") return { kind: "module", importer: document, specifier: name };
    if (operation === "name" || operation === "free-field" || operation === "free-type")
      return this.freeName(document, { operation, name, of });
    if (operation === "call") return this.resultOf(document, of);
    const operand = this.meaningOf(document, of);
    if (operation === "member" || operation === "field")
      return this.memberOf(operand, name, operation === "field", document);
    if (operation === "list" || operation === "wrapped" || operation === "table")
      return { kind: operation, held: operand };
    const value = this.valueOf(operand);
    if (operation === "instance" || operation === "super") {
      if ("held" in value) return value;
      const declared = this.typeOf(operand);
      return declared ? { kind: operation, declared } : UNKNOWN;
    }
    if (operation === "awaited") return value.kind === "wrapped" ? value.held : value;
    return value.kind === "list" || ("held" in value && operation === "item")
      ? value.held
      : UNKNOWN;
  }

  private meaningOfDeclared(declared: Declared): Meaning {
    return declared.kind === "alias"
      ? this.meaningOf(declared.document, declared.value)
      : { kind: "declared", declared };
  }

  /** What a variable holds, or a type's other name stands for. Anything else is its own value. */
  private valueOf(meaning: Meaning): Meaning {
    if (meaning.kind === "module") return this.step(UNKNOWN, () => this.valueOfModule(meaning));
    if (meaning.kind !== "declared") return meaning;
    const { kind, document, value } = meaning.declared;
    if (kind !== "variable" && kind !== "type" && kind !== "extension") return meaning;
    return this.step(UNKNOWN, () => this.valueOf(this.meaningOf(document, value)));
  }

  private valueOfModule(module: Module): Meaning {
    const whole = this.wholeOf(module);
    return whole ? this.valueOf(whole) : module;
  }

  /** What a module puts in its own place, if anything. */
  wholeOf(module: Module): Meaning | undefined {
    if (!module.importer.naming.listsExports) return undefined;
    const holder = this.holdersOf(module, WHOLE_MODULE)?.[0]?.document;
    const [whole, rival] = holder?.exported(WHOLE_MODULE) ?? [];
    return whole === undefined
      ? undefined
      : rival === undefined
        ? this.meaningOf(holder!, whole)
        : UNKNOWN;
  }

  /** A variable that holds nothing known can still be given members. */
  private typeOf(meaning: Meaning): Declared | undefined {
    const value = this.valueOf(meaning);
    if (value.kind === "instance" && value.declared.kind !== "variable") return value.declared;
    if (value.kind === "declared" || value.kind === "instance") return value.declared;
    return meaning.kind === "declared" && meaning.declared.kind === "variable"
      ? meaning.declared
      : undefined;
  }

  private extendedBy({ document, value }: Declared): Declared | undefined {
    return this.typeOf(this.meaningOf(document, value));
  }

  private inheritedBy({ document, supertypes }: Declared): (Declared | undefined)[] {
    return supertypes.flatMap((id) => {
      const supertype = this.typeOf(this.meaningOf(document, id));
      return supertype && supertype.kind !== "variable" ? this.ancestryOf(supertype) : [undefined];
    });
  }

  private resultOf(document: SymbolDocument, calleeId: ExpressionId): Meaning {
    const { operation, name, of } = document.facts.expressions[calleeId]!;
    const { itemMethods, keepingMethods } = document.naming;
    if (operation === "member" && (itemMethods?.has(name) || keepingMethods?.has(name))) {
      const container = this.valueOf(this.meaningOf(document, of));
      if (container.kind === "list" || container.kind === "wrapped")
        return itemMethods?.has(name) ? container.held : container;
    }
    const callee = this.valueOf(this.meaningOf(document, calleeId));
    if (callee.kind !== "declared") return UNKNOWN;
    const { declared } = callee;
    if (declared.kind === "function")
      return this.valueOf(this.meaningOf(declared.document, declared.value));
    return declared.kind === "module" ? UNKNOWN : { kind: "instance", declared };
  }

  private memberOf(owner: Meaning, name: string, isField: boolean, asker: SymbolDocument): Meaning {
    const given =
      owner.kind === "declared" &&
      owner.declared.kind === "variable" &&
      this.ownMembers(owner.declared, name)[0];
    if (given) return this.meaningOfDeclared(given);
    if (owner.kind === "module") return this.memberOfModule(owner, name) ?? UNKNOWN;
    const value = this.valueOf(owner);
    switch (value.kind) {
      case "unknown":
        return UNKNOWN;
      case "outside":
        return owner.kind === "outside" && !asker.naming.hasExtensions ? OUTSIDE : UNKNOWN;
      case "list":
      case "wrapped":
        return asker.naming.extendsBuiltins || asker.naming.hasExtensions ? UNKNOWN : OUTSIDE;
      case "table":
        return this.valueOf(value.held);
      case "module":
        return this.memberOfModule(value, name) ?? UNKNOWN;
      default: {
        const member = this.memberOfType(
          value.declared,
          name,
          isField,
          value.kind === "super" ? 1 : 0,
        );
        if (member) return this.meaningOfDeclared(member);
        return asker.naming.hasExtensions ? this.extensionOf(value.declared, name, asker) : UNKNOWN;
      }
    }
  }

  private extensionOf(type: Declared, name: string, asker: SymbolDocument): Meaning {
    const ancestry = this.ancestryOf(type);
    // A member comes first, and a base that is not known could have one.
    if (ancestry.includes(undefined)) return UNKNOWN;
    const own = asker.topLevel(name);
    // To look in an opened type would ask for an extension again.
    const packages = asker.facts.opened.filter(
      (id) => asker.facts.expressions[id]!.operation === "module",
    );
    const found = own ? this.meaningOfDeclared(own) : this.firstIn(asker, packages, name);
    if (found?.kind !== "declared" || found.declared.kind === "class") return UNKNOWN;
    const { document, supertypes } = found.declared;
    const fits = supertypes.some((id) =>
      ancestry.includes(this.typeOf(this.meaningOf(document, id))),
    );
    return fits ? found : UNKNOWN;
  }

  private ownMembers(type: Declared, name: string): readonly Declared[] {
    return once(mapIn(this.members, type), name, [], () => {
      const { document } = type;
      const within = (holder: SymbolDocument): Declared[] =>
        holder
          .named(name)
          .filter((each) => each.owner !== NO_EXPRESSION && this.isOwnedBy(each, type));
      const here = within(document);
      if (here.length > 0 || !document.naming.hasOpenTypes || type.name === "") return here;
      const files =
        document.naming.reach === "package"
          ? this.reachOf(document)
          : familyAround(this.index, document.file);
      return this.mentioning(name, this.mentioning(type.name, files)).flatMap((file) =>
        within(this.document(file)),
      );
    });
  }

  private isOwnedBy(member: Declared, type: Declared): boolean {
    const { operation, name, of } = member.document.facts.expressions[member.owner]!;
    if (operation === "declared" && member.document.declared[of] === type) return true;
    // Most namesakes are of a type with another name, and need no binding.
    return (name === type.name || name === "") && this.areOne(this.ownerOf(member), type);
  }

  private holdersOf({ importer, specifier }: Module, name: string): Holding[] | undefined {
    const { naming, path } = importer;
    if (naming.holders === undefined) return [];
    return this.modules.holders(naming, { module: specifier, name, path })?.flatMap((holder) => {
      const { path, within } = typeof holder === "string" ? { path: holder, within: [] } : holder;
      const file = this.index.fileAt(path);
      return file === undefined ? [] : [{ document: this.document(file), within }];
    });
  }

  private heldBy(
    { document, within: [outermost, ...inner] }: Holding,
    name: string,
  ): Meaning | undefined {
    if (outermost === undefined) return this.offeredBy(document, name);
    let found = document.topLevel(outermost);
    for (const each of [...inner, name]) found &&= this.ownMembers(found, each)[0];
    return found && this.meaningOfDeclared(found);
  }

  /** Undefined when the module has no such name. */
  private memberOfModule(module: Module, name: string): Meaning | undefined {
    const holders = this.holdersOf(module, name);
    if (holders === undefined) return OUTSIDE;
    const offered = this.agreed(holders.map((holder) => this.heldBy(holder, name)));
    if (offered && offered.kind !== "unknown") return offered;
    const { importer } = module;
    const specifier = this.modules.innerModule(importer.naming, {
      module: module.specifier,
      name,
      path: importer.path,
    });
    if (specifier !== undefined) return { kind: "module", importer, specifier };
    const whole = offered ? undefined : this.wholeOf(module);
    if (whole)
      return name === DEFAULT_EXPORT
        ? whole
        : this.step(UNKNOWN, () => this.memberOf(whole, name, false, importer));
    return offered ?? (name === DEFAULT_EXPORT && holders.length > 0 ? module : undefined);
  }

  /** What a file gives its importers under the name. Undefined when it has no such name. */
  offeredBy(holder: SymbolDocument, name: string): Meaning | undefined {
    if (!holder.isRead) return UNKNOWN;
    return this.step<Meaning | undefined>(UNKNOWN, () =>
      once(mapIn(this.offers, holder), name, undefined, () => {
        const own = holder.naming.listsExports ? undefined : holder.topLevel(name);
        if (own) return this.meaningOfDeclared(own);
        const exported = holder.exported(name).map((id) => this.meaningOf(holder, id));
        if (exported.length > 0 || name === DEFAULT_EXPORT) return this.agreed(exported);
        return this.firstIn(holder, holder.exported(EVERY_NAME), name);
      }),
    );
  }

  /** A module from outside may or may not have the name, so it decides nothing. */
  private firstIn(
    document: SymbolDocument,
    opened: readonly ExpressionId[],
    name: string,
  ): Meaning | undefined {
    for (const id of opened) {
      const owner = this.meaningOf(document, id);
      if (owner.kind === "module" && this.holdersOf(owner, name) === undefined) continue;
      const found =
        owner.kind === "module"
          ? this.memberOfModule(owner, name)
          : this.memberOf(owner, name, false, document);
      if (owner.kind === "module" ? found : found?.kind === "declared") return found;
    }
    return undefined;
  }

  private freeName(document: SymbolDocument, { operation, name, of: within }: Expression): Meaning {
    const seen = new Set<Declared>();
    let type = this.typeOf(this.meaningOf(document, within));
    for (; type && !seen.has(type); type = this.ownerOf(type)) {
      const member = this.memberOfType(type, name, operation === "free-field");
      const isValue = member?.kind === "variable" || member?.kind === "function";
      if (member && !(isValue && operation === "free-type")) return this.meaningOfDeclared(member);
      seen.add(type);
    }
    const opened = this.firstIn(document, document.facts.opened, name);
    if (opened) return opened;
    const isUniversal = document.naming.universalNames?.test(name);
    const reach = isUniversal ? familyAround(this.index, document.file) : this.reachOf(document);
    const near = this.mentioning(name, reach)
      .flatMap((file) => this.document(file).named(name))
      .filter(
        ({ kind }) => kind !== "alias" && !(operation === "free-type" && kind === "function"),
      );
    const global = near.filter(({ isLocal }) => !isLocal);
    // A link is there because the resolver found a name, in whatever namespace.
    const isLinked = (each: Declared): boolean =>
      document.naming.reach === "links" &&
      each.kind !== "function" &&
      each.document !== document &&
      this.ownerOf(each)?.kind === "module";
    const found = this.agreed(
      (global.length > 0 ? global : near.filter(isLinked)).map((each) =>
        this.meaningOfDeclared(each),
      ),
    );
    return found ?? (document.naming.builtins?.has(name) ? OUTSIDE : UNKNOWN);
  }

  /** The meaning that all of these have. Undefined if there is none, and unknown if they differ. */
  private agreed(meanings: readonly (Meaning | undefined)[]): Meaning | undefined {
    const all = meanings.filter((meaning) => meaning !== undefined);
    if (all.length < 2) return all[0];
    const isOneWith =
      (first: Meaning) =>
      (other: Meaning): boolean =>
        other === first ||
        (first.kind === "declared" &&
          other.kind === "declared" &&
          this.areOne(first.declared, other.declared));
    return all.every(isOneWith(all[0]!)) ? all[0] : UNKNOWN;
  }

  /** The files whose names it can use without an import. */
  private reachOf(document: SymbolDocument): ReadonlySet<FileId> {
    return once(this.reaches, document, undefined!, () => {
      const { index } = this;
      const { file, path, naming } = document;
      const files = new Set(naming.reach ? [file] : []);
      if (naming.reach === "package") {
        const { module } = this.view.linkage(path);
        for (const sibling of this.view.filesIn(folderOf(path)))
          if (this.view.linkage(sibling).module === module)
            files.add(index.fileAt(sibling) ?? file);
        return files;
      }
      for (const part of naming.reach === "bundle" ? files : [])
        for (const link of index.linksTo(part)) if (link.kind !== "dynamic") files.add(link.file);
      const apart = naming.reach === "bundle" ? "dynamic" : "same-package";
      for (const from of naming.reach === "links" ? [...files] : files)
        for (const link of index.linksFrom(from))
          if (naming.reach === "links" || link.kind !== apart) files.add(link.file);
      return files;
    });
  }
}

/** Whether the first file is the stub of the second. */
function describes({ path, naming }: SymbolDocument, other: SymbolDocument): boolean {
  const stem = naming.stubs?.test(path) && path.replace(naming.stubs, "");
  return path !== other.path && stem === other.path.replace(/\.\w+$/, "");
}
