// A language as rows. One pass over a file's tokens gives its outline, its linkage and its names.
import type { DefinitionKind, Import } from "../../../model/facts.js";
import type { Found } from "../outline.js";
import { CLOSE, INDENT, type Lexer } from "../scan/lexer.js";
import { type Dialect, Reader } from "../scan/reader.js";
import type { Scope, Term } from "../scan/terms.js";
import { readPackage } from "../typed/types.js";
import { isCapitalised } from "../tokens.js";

/** What a word declares. A `case` is an enum's, and an `extension` adds to another type. */
type Declares = DefinitionKind | "constructor" | "case" | "extension";

/**
 * What a keyword does in code.
 * - `branch`, `loop`, `catch`: has a head and a body. A `guard`'s variables outlast it.
 * - `case`: a pattern follows. `condition` ends a pattern, and `binding` declares the names in one.
 * - `cast`, `test`: a type follows. `prefix` leaves the value after it as it is.
 * - `bare`: says nothing of names, and a statement may follow it.
 */
type Does =
  | ("branch" | "loop" | "catch" | "guard" | "case" | "condition" | "binding")
  | ("cast" | "test" | "prefix" | "await" | "return" | "self" | "super" | "nothing" | "bare");

export interface Table extends Omit<Dialect, "statement" | "primary" | "postfix" | "label"> {
  readonly declares: ReadonlyMap<string, Declares>;
  /** By token, so each of these is a keyword of the lexicon. */
  readonly does: ReadonlyMap<string, Does>;
  /** The words before a declaration, a parameter or a type. A `private` one hides it. */
  readonly modifiers?: ReadonlyMap<string, "private" | "other">;
  readonly privateNames?: RegExp;
  /** Opens type arguments. */
  readonly typeBracket?: "<" | "[";
  /** Between a function type's parameters and its result. */
  readonly typeArrow?: string;
  /** Between a named argument and its value. */
  readonly label?: string;
  /** Ends the parameters of a lambda that is written as a block, and can follow a call. */
  readonly blockArrow?: string;
  /** `a plus b` calls a method. */
  readonly hasInfixCalls?: boolean;
  /** The head of a branch has no brackets. */
  readonly hasBareHeads?: boolean;
  /** Names in lower case before a type are its package. */
  readonly hasPackages?: boolean;
  /** An alias of a type and an object can have one name, in two files. */
  readonly hasCompanions?: boolean;
  /** A type can be an annotation only with one of these of its own. Any other is a macro's name. */
  readonly makeAnnotations?: ReadonlySet<string>;
  /** A name in lower case in a pattern is a new variable. */
  readonly patternsBind?: boolean;
  /** What rows cannot say. Each is asked first, and reads from the reader's position or declines. */
  statement?(reader: TableReader): boolean;
  primary?(reader: TableReader): Term | undefined;
  postfix?(reader: TableReader, value: Term): Term | undefined;
  parameter?(reader: TableReader, given: Term): boolean;
}

/** A scope whose declarations the outline lists. */
interface Container {
  readonly name?: string | undefined;
  readonly exported: boolean;
  /** The type to which its members are added. */
  readonly extended?: string | undefined;
}

/** The start of a declaration. */
export interface Head {
  /** The position of its first token after the annotations. */
  readonly start: number;
  readonly modifiers: readonly string[];
}

/** In a linkage: a type's own member, and one that an extension adds or that is used on a value. */
export const MEMBER = "#";
export const ADDED = "+";
/** The same: an alias that is declared, and a name that is used only as a type. */
export const TYPE = "=";

/** The same: what can be an annotation, and a name that is used only as one. */
export const ANNOTATION = "@";

/** Among modifiers, and before a declared function that yields to its namesakes in other files. */
export const DEPRECATED = "~";

export class TableReader extends Reader {
  readonly found: Found[] = [];
  readonly imports: Import[] = [];
  readonly declares = new Set<string>();
  module: string | undefined;
  readonly containers = new Map<Scope, Container>([[this.file, { exported: true }]]);
  /** The position of an arrow that ends a pattern, and so starts no lambda. */
  arrowAt = -1;

  constructor(
    lexer: Lexer,
    dialect: Dialect,
    readonly table: Table,
  ) {
    super(lexer, dialect);
  }

  get seesBlock(): boolean {
    return this.token === "{" || this.token === INDENT;
  }

  /** What the file has declared by this name so far, if it is in scope. */
  declared(name: string): Term | undefined {
    let scope: Scope | undefined = this.scope;
    while (scope && !scope.names?.has(name)) scope = scope.parent;
    return scope?.names?.get(name)?.term;
  }

  /** Reads the `a.b` of `a.b.Type`, unless `a` is a value. */
  packageHere(): Term | undefined {
    return this.next === "." && !this.declared(this.word) ? readPackage(this) : undefined;
  }

  isExported(name: string, { modifiers }: Head): boolean {
    return (
      this.containers.get(this.scope)?.exported === true &&
      !this.table.privateNames?.test(name) &&
      !modifiers.some((word) => this.table.modifiers?.get(word) === "private")
    );
  }

  /** Lists what was read from `head` up to here, unless it is local. Its body starts at `body`. */
  define(name: string, kind: DefinitionKind, head: Head, body: number, extended?: string): void {
    const container = this.containers.get(this.scope);
    if (container === undefined) return;
    this.offer(name, head, extended);
    if (kind === "type" && this.table.hasCompanions && this.scope === this.file)
      this.offer(TYPE + name, head);
    const { makeAnnotations } = this.table;
    if (makeAnnotations && this.scope === this.file)
      if (kind === "macro" || kind === "type" || head.modifiers.includes(ANNOTATION))
        this.offer(ANNOTATION + name, head);
    this.found.push({
      name,
      kind: kind === "function" && this.scope.kind === "type" ? "method" : kind,
      start: this.lexer.starts[head.start]!,
      signatureEnd: this.offsetBefore(body),
      end: this.offsetBefore(this.at),
      exported: this.isExported(name, head),
      parent: container.name ?? extended ?? container.extended,
    });
  }

  /** Tells other files of a name in the present scope. */
  offer(name: string, head: Head, extended = this.containers.get(this.scope)?.extended): void {
    if (name === "" || !this.isExported(name, head)) return;
    const yields =
      this.table.hasPackages && head.modifiers.includes(DEPRECATED) && !isCapitalised(name);
    if (yields && this.scope === this.file) return void this.declares.add(DEPRECATED + name);
    if (this.scope === this.file) this.declares.add(name);
    if (extended !== undefined && !head.modifiers.includes("override"))
      this.declares.add(ADDED + name).add(extended + ADDED + name);
    else if (this.scope !== this.file) this.declares.add(MEMBER + name);
  }

  /** Where the last token before this position ends, of those that the text spells. */
  private offsetBefore(position: number): number {
    const { starts } = this.lexer;
    let at = position - 1;
    while (at > 0 && starts[at] === 0) at--;
    const token = this.tokens[at] ?? CLOSE;
    return starts[at]! + (this.words[at]?.length || (token.includes(" ") ? 1 : token.length));
  }
}
