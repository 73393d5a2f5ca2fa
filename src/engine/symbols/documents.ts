// The files as binding reads them: each one's facts, arranged for looking names up.
import type { FileId } from "../../model/files.js";
import { familyOf } from "../../model/languages.js";
import { append } from "../../model/lists.js";
import { remembered, rememberedByFile } from "../../model/remember.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import {
  type Declaration,
  type ExpressionId,
  type SymbolFacts,
  NO_EXPRESSION,
  WHOLE_MODULE,
} from "../../model/symbol-facts.js";
import type { Naming } from "../languages/language.js";
import { parsedLanguage } from "../languages/registry.js";
import { termsOfText } from "../terms/terms.js";

/** A declaration with its place. Within one `Binder`, each is one object. */
export interface Declared extends Declaration {
  readonly document: SymbolDocument;
}

const NO_FACTS: SymbolFacts = {
  expressions: [{ operation: "unknown", name: "", of: 0 }],
  declarations: [],
  occurrences: [],
  opened: [],
  exports: [],
};

/** Decoded facts take some ten times their stored size, so a server keeps only so many. */
const MOST_REMEMBERED_FILES = 500;

export const factsIn = rememberedByFile(
  (index: RepositoryIndex, file) => index.symbols(file) ?? NO_FACTS,
  MOST_REMEMBERED_FILES,
);

export class SymbolDocument {
  readonly path: string;
  readonly naming: Naming;
  readonly facts: SymbolFacts;
  /** False when it has no facts: its language is not read, or it could not be. */
  readonly isRead: boolean;
  readonly declared: readonly Declared[];
  private readonly byName = new Map<string, Declared[]>();
  private readonly exportsByName = new Map<string, ExpressionId[]>();

  constructor(
    index: RepositoryIndex,
    readonly file: FileId,
  ) {
    const { path, language } = index.files[file]!;
    this.path = path;
    this.naming = parsedLanguage(language)?.naming ?? {};
    this.facts = factsIn(index, file);
    this.isRead = this.facts !== NO_FACTS;
    this.declared = this.facts.declarations.map((declaration) => ({
      ...declaration,
      document: this,
    }));
    for (const declared of this.declared) append(this.byName, declared.name, declared);
    for (const { name, value } of this.facts.exports) append(this.exportsByName, name, value);
  }

  named(name: string): readonly Declared[] {
    return this.byName.get(name) ?? [];
  }

  topLevel(name: string): Declared | undefined {
    return this.named(name).find(({ isLocal }) => !isLocal);
  }

  exported(name: string): readonly ExpressionId[] {
    return this.exportsByName.get(name) ?? [];
  }
}

const filesByFamily = remembered((index: RepositoryIndex) => {
  const byFamily = new Map<string, FileId[]>();
  index.files.forEach(({ language }, file) => append(byFamily, familyOf(language), file));
  return byFamily;
});

/** The files that could use what this one defines, in path order. */
export function familyAround(index: RepositoryIndex, file: FileId): readonly FileId[] {
  return filesByFamily(index).get(familyOf(index.files[file]!.language))!;
}

/**
 * The files that may hold the name, in code or elsewhere. Undefined for a name that the index of
 * words leaves out, such as `on`: any file may.
 */
export function filesWithWord(index: RepositoryIndex, name: string): Set<FileId> | undefined {
  // The last term of a name is the whole of it.
  const term = termsOfText(name).at(-1);
  if (term === undefined) return undefined;
  const { words } = index;
  return new Set(Array.from(words.inChunks(term).units, (chunk) => words.fileOfChunk[chunk]!));
}

const MAX_ALIASES = 20;

/** The name that an expression has where it comes from, behind this file's aliases. */
export function originOf(facts: SymbolFacts, id: ExpressionId): string {
  let expression = facts.expressions[id]!;
  for (let steps = 0; expression.operation === "declared" && steps < MAX_ALIASES; steps++) {
    const { kind, value } = facts.declarations[expression.of]!;
    if (kind !== "alias" || value === NO_EXPRESSION) break;
    expression = facts.expressions[value]!;
  }
  return expression.operation === "module" ? WHOLE_MODULE : expression.name;
}
