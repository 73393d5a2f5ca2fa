// Finds the uses of one thing: a cheap search for its names, then each occurrence bound.
import type { FileId } from "../../model/files.js";
import type { LanguageId } from "../../model/languages.js";
import { append } from "../../model/lists.js";
import { remembered, rememberedByFile } from "../../model/remember.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import {
  DEFAULT_EXPORT,
  type ExpressionId,
  NO_EXPRESSION,
  type Occurrence,
  type SymbolFacts,
  type UseKind,
  WHOLE_MODULE,
} from "../../model/symbol-facts.js";
import { parsedLanguage } from "../languages/registry.js";
import type { Binder, Meaning } from "./binder.js";
import {
  type Declared,
  factsIn,
  familyAround,
  type SymbolDocument,
  originOf,
} from "./documents.js";

/** One thing that is declared, perhaps in several places. */
export interface Sought {
  readonly name: string;
  readonly file: FileId;
  /** Empty for a definition that its file's facts lack: then no use is certain. */
  readonly declared: readonly Declared[];
  /** Only the uses in these files are wanted. Others may be found too, and `unread` is partial. */
  readonly within?: ReadonlySet<FileId> | undefined;
}

export interface FoundUse {
  readonly file: FileId;
  readonly line: number;
  readonly kind: UseKind;
  readonly certain: boolean;
}

export interface Findings {
  /** In no order, and perhaps twice. */
  readonly uses: readonly FoundUse[];
  /** The files that may hold one of its names, and have no facts. */
  readonly unread: readonly FileId[];
}

const REMEMBERED_FILES = 20_000;

type Verdict = "certain" | "uncertain" | undefined;

export function findUses(binder: Binder, sought: Sought): Findings {
  const direct = new Search(binder, sought).run();
  const [first] = sought.declared;
  const type =
    first?.name === first?.document.naming.constructorName && first && binder.ownerOf(first);
  if (!type) return direct;
  // Calling a type runs its constructor, and so does calling an heir that has none.
  const uses = [...direct.uses];
  const types = new Set([type]);
  for (const each of types) {
    const found = new Search(binder, {
      name: each.name,
      file: each.document.file,
      declared: [each],
    }).run();
    for (const use of found.uses) {
      if (use.kind === "call") uses.push(use);
      if (use.kind !== "extends") continue;
      for (const heir of binder.document(use.file).declared)
        if (
          heir.kind === "class" &&
          heir.name !== "" &&
          binder.memberOfType(heir, first.name) === first
        )
          types.add(heir);
    }
  }
  return { uses, unread: direct.unread };
}

/** The other names under which a file passes things on. Most have none, and need no closer look. */
const renamingsIn = rememberedByFile((index: RepositoryIndex, file) => {
  const facts = factsIn(index, file);
  const aliases = parsedLanguage(index.files[file]!.language)?.naming?.listsExports
    ? []
    : facts.declarations.filter(({ kind }) => kind === "alias");
  return [...facts.exports, ...aliases]
    .map(({ name, value }) => ({ name, value, origin: originOf(facts, value) }))
    .filter(
      ({ name, origin }) => name !== origin || name === DEFAULT_EXPORT || name === WHOLE_MODULE,
    );
}, REMEMBERED_FILES);

/** Their positions. Many names are sought in one file when a session reports a wide change. */
const occurrencesByOrigin = remembered((facts: SymbolFacts) => {
  const positions = new Map<string, number[]>();
  facts.occurrences.forEach(({ expression }, at) =>
    append(positions, originOf(facts, expression), at),
  );
  return positions;
});

class Search {
  /** What it is called, here or behind a re-export. */
  private readonly names = new Set<string>();
  private readonly files = new Set<FileId>();
  private readonly first: Declared | undefined;
  private readonly owner: Declared | undefined;
  private mixedWith: ReadonlySet<Declared | undefined> | undefined;
  private readonly verdicts = new Map<Declared, Verdict>();

  constructor(
    private readonly binder: Binder,
    private readonly sought: Sought,
  ) {
    this.first = sought.declared[0];
    const owner = this.first && binder.ownerOf(this.first);
    this.owner = owner?.kind === "module" ? undefined : owner;
  }

  run(): Findings {
    const { binder, sought, files } = this;
    files.add(sought.file);
    this.addName(sought.name, sought.file);
    for (let size = 0; size !== files.size + this.names.size;) {
      size = files.size + this.names.size;
      for (const file of files) {
        for (const { name, origin, value } of renamingsIn(binder.index, file)) {
          if (this.names.has(origin) && this.judge(binder.document(file), value) === "certain")
            this.addName(name, file);
        }
      }
    }
    const wanted = [...files].filter((file) => sought.within?.has(file) ?? true);
    const documents = wanted.map((file) => binder.document(file));
    return {
      uses: documents.flatMap((document) => [
        ...this.usesIn(document),
        ...this.overridesIn(document),
      ]),
      unread: [
        ...documents.filter(({ isRead }) => !isRead).map(({ file }) => file),
        ...(sought.within ? [] : this.pagesNaming()),
      ],
    };
  }

  /** A template is rendered by code of any language, and calls back into it. */
  private pagesNaming(): FileId[] {
    const { files } = this.binder.index;
    const isPage = (language: LanguageId): boolean =>
      language === "template" || (language === "html" && this.owner !== undefined);
    return this.binder
      .mentioning(this.sought.name, files.keys())
      .filter((file) => isPage(files[file]!.language));
  }

  private addName(name: string, file: FileId): void {
    const { index } = this.binder;
    if (name === DEFAULT_EXPORT || name === WHOLE_MODULE) {
      this.names.add(DEFAULT_EXPORT).add(WHOLE_MODULE);
      for (const link of index.linksTo(file)) this.files.add(link.file);
    } else if (!this.names.has(name)) {
      this.names.add(name);
      for (const each of this.binder.mentioning(name, familyAround(index, file)))
        this.files.add(each);
    }
  }

  private usesIn(document: SymbolDocument): FoundUse[] {
    const { file, facts } = document;
    const verdicts = new Map<ExpressionId, Verdict>();
    const uses: FoundUse[] = [];
    const positions = [...this.names].flatMap((name) => occurrencesByOrigin(facts).get(name) ?? []);
    for (const at of positions.sort((left, right) => left - right)) {
      const occurrence = facts.occurrences[at]!;
      const { expression, line, kind } = occurrence;
      if (!verdicts.has(expression)) verdicts.set(expression, this.judge(document, expression));
      const verdict = verdicts.get(expression);
      if (verdict && !this.declares(document, occurrence))
        uses.push({ file, line, kind, certain: verdict === "certain" });
    }
    return uses;
  }

  /** Where a first assignment is the declaration, it is no use. */
  private declares(document: SymbolDocument, { line, kind }: Occurrence): boolean {
    if (kind !== "write" && kind !== "import") return false;
    return this.sought.declared.some(
      (declared) =>
        declared.document === document &&
        declared.lines[0] === line &&
        (kind === "write" || declared.isLocal),
    );
  }

  private overridesIn(document: SymbolDocument): FoundUse[] {
    if (this.owner === undefined || this.first?.name === document.naming.constructorName) return [];
    return document.named(this.sought.name).flatMap((member): FoundUse[] => {
      if (member.owner === NO_EXPRESSION || this.isSought(member) || this.isApart(member))
        return [];
      const certain = this.overrides(member, this.first!);
      if (!certain && !this.mayImplement(member, this.first!)) return [];
      return member.lines.map((line) => ({ file: document.file, line, kind: "extends", certain }));
    });
  }

  private judge(document: SymbolDocument, id: ExpressionId): Verdict {
    const { binder } = this;
    const { operation } = document.facts.expressions[id]!;
    const isField = operation === "field" || operation === "free-field";
    if (isField && this.first?.kind === "function") return undefined;
    if (operation === "key") {
      const isData = this.first?.kind === "variable" || this.owner?.kind === "interface";
      return this.owner && isData ? "uncertain" : undefined;
    }
    let meaning: Meaning = binder.meaningOf(document, id);
    if (meaning.kind === "module") meaning = binder.wholeOf(meaning) ?? meaning;
    if (meaning.kind === "declared") return this.judgeDeclared(meaning.declared);
    const origin = originOf(document.facts, id);
    // A member of a table is a value with no declaration.
    const isOpen = meaning.kind === "unknown" || meaning.kind === "instance";
    return isOpen && origin !== DEFAULT_EXPORT && origin !== WHOLE_MODULE ? "uncertain" : undefined;
  }

  private judgeDeclared(other: Declared): Verdict {
    if (!this.verdicts.has(other)) this.verdicts.set(other, this.relationTo(other));
    return this.verdicts.get(other);
  }

  private relationTo(other: Declared): Verdict {
    const { first } = this;
    if (first === undefined)
      return other.document.file === this.sought.file ? "uncertain" : undefined;
    if (this.isSought(other)) return "certain";
    if (this.isApart(other)) return undefined;
    if (this.mayBeSame(first, other)) return "uncertain";
    if (this.owner === undefined || other.owner === NO_EXPRESSION || other.name !== first.name)
      return undefined;
    // A constructor is inherited, but an heir's own is another.
    if (first.name === first.document.naming.constructorName) return undefined;
    if (this.overrides(other, first)) return "certain";
    // A call of what it overrides reaches it only for some receivers.
    const mayReach =
      this.overrides(first, other) ||
      this.mayImplement(first, other) ||
      this.mayImplement(other, first);
    return mayReach || this.sharesAnHeirWith(other) ? "uncertain" : undefined;
  }

  private isSought(other: Declared): boolean {
    return this.sought.declared.some((declared) => this.binder.areOne(declared, other));
  }

  /** A mixin overrides the members of whatever it is mixed with. */
  private sharesAnHeirWith(other: Declared): boolean {
    const { binder, owner } = this;
    if (!owner?.name || owner.document.naming.onlyEmbeds) return false;
    this.mixedWith ??= new Set(
      binder
        .mentioning(owner.name, familyAround(binder.index, this.sought.file))
        .flatMap((file) =>
          binder.document(file).declared.filter(({ supertypes }) => supertypes.length > 1),
        )
        .map((heir) => binder.ancestryOf(heir))
        .filter((ancestry) => ancestry.includes(owner))
        .flat(),
    );
    return this.mixedWith.has(binder.ownerOf(other));
  }

  private isApart({ kind, document }: Declared): boolean {
    return (
      document.naming.callsApart === true &&
      (kind === "variable") !== (this.first?.kind === "variable")
    );
  }

  /** As a function is, and a prototype of it in a file that includes nothing. */
  private mayBeSame(one: Declared, other: Declared): boolean {
    const { binder } = this;
    const isShared = ({ document, name, isLocal, owner }: Declared): boolean =>
      (!isLocal || owner !== NO_EXPRESSION) &&
      binder.index.definitions(document.file).some((each) => each.name === name && each.exported);
    return (
      one.document.naming.isGlobal === true &&
      binder.ownerOf(one)?.name === binder.ownerOf(other)?.name &&
      isShared(one) &&
      isShared(other)
    );
  }

  private overrides(member: Declared, base: Declared): boolean {
    const { binder } = this;
    const owner = binder.ownerOf(base);
    if (base.document.naming.onlyEmbeds && owner?.kind !== "interface") return false;
    return (
      owner !== undefined && binder.ancestryAbove(member).some((type) => binder.areOne(type, owner))
    );
  }

  /** Nothing says that it overrides the base's member, and nothing rules it out. */
  private mayImplement(member: Declared, base: Declared): boolean {
    const { binder } = this;
    const [type, owner] = [binder.ownerOf(member), binder.ownerOf(base)];
    if (type === undefined || owner === undefined) return true;
    if (owner.kind !== "interface" || !base.document.naming.isStructural) return false;
    // A literal can leave out what is optional.
    if (type.name === "" || owner.name === "" || base.document.naming.listsExports) return true;
    const required = owner.document.declared.filter(
      (each) => each.kind === "function" && each.owner === base.owner,
    );
    return (
      binder.ancestryOf(type).includes(undefined) ||
      required.every(({ name }) => binder.memberOfType(type, name))
    );
  }
}
