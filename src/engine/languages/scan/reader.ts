// Reads a file's tokens for its names. It is no parser: it follows scopes, declarations and chains
// of members, passes over all else, and never fails on what it does not expect.
import type { Definition } from "../../../model/facts.js";
import type {
  DeclarationKind,
  Operation,
  SymbolFacts,
  UseKind,
} from "../../../model/symbol-facts.js";
import { factsOf } from "./facts.js";
import {
  CLOSE,
  interned,
  Lexer,
  type Lexicon,
  LITERAL,
  MAX_NESTING,
  NAME,
  Unreadable,
} from "./lexer.js";
import {
  type Collected,
  derived,
  type Mention,
  NOTHING,
  OUTSIDE,
  Scope,
  type Scoping,
  Term,
  UNKNOWN,
  Variable,
  memberOf,
} from "./terms.js";

/** What is particular to a language. Each function reads from the reader's position, or declines. */
export interface Dialect extends Scoping {
  readonly lexicon: Lexicon;
  /** The tokens that end an expression. `stopsOf` makes them. */
  readonly stops: ReadonlySet<string>;
  /** What a generic type holds of its last argument. `containersOf` makes them. */
  readonly containers: ReadonlyMap<string, Operation | "same">;
  /** What the first parameter of a function is, when a method of this name is given one. */
  readonly callbacks?: ReadonlyMap<string, Operation>;
  /** A declaration, an import or whatever else is no expression. */
  statement(reader: Reader): boolean;
  /** An operand that is more than a name, a literal or a bracket. */
  primary(reader: Reader): Term | undefined;
  /** What follows an operand and is no member, call or index. */
  postfix?(reader: Reader, value: Term): Term | undefined;
  /** Reads the label of an argument. */
  label?(reader: Reader): void;
  assigned?(reader: Reader, target: Term, value: Term, line: number): void;
}

export function stopsOf(tokens: string): ReadonlySet<string> {
  return new Set([CLOSE, ",", ";", ...interned(tokens)]);
}

export function tableOf<Value extends string>(
  lists: Partial<Record<Value, string>>,
): ReadonlyMap<string, Value> {
  const rows = Object.entries(lists) as [Value, string][];
  return new Map(rows.flatMap(([value, names]) => interned(names).map((name) => [name, value])));
}

const WRITES = new Set(interned("= += -= *= /= %= &= |= ^= ++ -- ||= &&= ??= .="));
const NOT_IN_TYPES = new Set([CLOSE, ...interned("; && || == != === !== <= / % += -= ++")]);
const LONGEST_TYPE_ARGUMENTS = 300;
const LONGEST_NAME = 200;
/** Real code takes a few steps for each token. */
const MOST_STEPS_PER_TOKEN = 100;

/** Throws for a text that is nested too deeply. */
export function scanSymbols(
  text: string,
  dialect: Dialect,
  definitions: readonly Definition[],
  from = 0,
): SymbolFacts {
  const reader = new Reader(new Lexer(text, dialect.lexicon).readAll(from), dialect);
  reader.statements();
  return factsOf(reader.collected, dialect, definitions);
}

export class Reader {
  at = 0;
  readonly file = new Scope("file", undefined);
  scope = this.file;
  readonly collected: Collected = {
    variables: [],
    mentions: [],
    assignments: [],
    opened: [],
    exports: [],
  };
  readonly tokens: readonly string[];
  readonly words: readonly string[];
  readonly lines: readonly number[];
  readonly closers: readonly number[];
  /** In the head of an `if` or a loop, where a brace starts the body and no literal. */
  inHead = false;
  /** The position of the opener that is being read. */
  bracket = -1;
  private depth = 0;
  private steps = 0;
  private callbackAt = -1;
  private callbackValue = UNKNOWN;

  constructor(
    readonly lexer: Lexer,
    readonly dialect: Dialect,
  ) {
    this.tokens = lexer.tokens;
    this.words = lexer.words;
    this.lines = lexer.lines;
    this.closers = lexer.closers;
  }

  // Moving

  get token(): string {
    return this.tokens[this.at] ?? CLOSE;
  }

  get next(): string {
    return this.tokens[this.at + 1] ?? CLOSE;
  }

  /** The text of a name or keyword, and otherwise empty. */
  get word(): string {
    return this.words[this.at] ?? "";
  }

  get line(): number {
    return this.lines[this.at] ?? 1;
  }

  /** The position after the token at `at`, or after its closer. */
  after(at = this.at): number {
    return (this.closers[at] || at) + 1;
  }

  /** Whether the token is this one, whatever the compiler concludes from an earlier test. */
  sees(token: string): boolean {
    return this.token === token;
  }

  take(token: string): boolean {
    if (this.token !== token) return false;
    this.at++;
    return true;
  }

  takeWord(word: string): boolean {
    if (this.word !== word) return false;
    this.at++;
    return true;
  }

  /** Passes one token or bracket unread, but never a closer. */
  skip(): void {
    if (this.token !== CLOSE) this.at = this.after();
  }

  /** The first of these tokens from here on, outside brackets; or else the closer. */
  find(tokens: ReadonlySet<string>, from = this.at): number {
    let at = from;
    for (; (this.tokens[at] ?? CLOSE) !== CLOSE && !tokens.has(this.tokens[at]!); this.spend())
      at = this.after(at);
    return at;
  }

  /** The text of the plain string at a position. */
  stringAt(at: number): string | undefined {
    const { text, starts } = this.lexer;
    const quote = this.tokens[at] === LITERAL ? text[starts[at]!]! : "";
    if (quote !== '"' && quote !== "'" && quote !== "`") return undefined;
    const rest = text.slice(starts[at]! + 1, starts[at]! + LONGEST_NAME);
    return rest.includes(quote) ? rest.slice(0, rest.indexOf(quote)) : undefined;
  }

  /** The position after the `>` that closes the `<` at `from`, or zero if it is a comparison. */
  afterAngles(from = this.at): number {
    for (let at = from, depth = 0, count = 0; count < LONGEST_TYPE_ARGUMENTS; count++) {
      const token = this.tokens[at] ?? CLOSE;
      if (NOT_IN_TYPES.has(token)) break;
      if (token === "<") depth++;
      else if (token === ">" && --depth === 0) return at + 1;
      at = this.after(at);
    }
    return 0;
  }

  /** Every recursion passes through here or through `expression`. */
  nested<Result>(read: (reader: Reader) => Result): Result {
    if (++this.depth > MAX_NESTING) throw new Unreadable();
    const result = read(this);
    this.depth--;
    return result;
  }

  /** Calls `read` until the closer, passing whatever it leaves. */
  each(read: (reader: Reader) => unknown): void {
    if (++this.depth > MAX_NESTING) throw new Unreadable();
    while (this.token !== CLOSE) {
      const before = this.at;
      this.spend();
      if (this.token !== "," && this.token !== ";") read(this);
      if (this.at !== before) continue;
      if (this.closers[before] === 0) this.at++;
      else this.inside(readStatement);
    }
    this.depth--;
  }

  /** Does the same within the bracket that opens here, and goes on after it. */
  inside(read: (reader: Reader) => unknown): void {
    const closer = this.closers[this.at];
    if (!closer) return;
    const { inHead, bracket } = this;
    this.inHead = false;
    this.bracket = this.at++;
    this.each(read);
    this.at = Math.max(this.at, closer + 1);
    this.inHead = inHead;
    this.bracket = bracket;
  }

  // Scopes

  enter(kind: Scope["kind"], owner?: Term): Scope {
    if (++this.depth > MAX_NESTING) throw new Unreadable();
    return (this.scope = new Scope(kind, this.scope, owner));
  }

  enterFunction(variable: Variable): Scope {
    this.enter("function").function = variable;
    return this.scope;
  }

  leave(): void {
    this.depth--;
    this.scope = this.scope.parent!;
  }

  /** A second declaration of a name in one scope is the same one, as with overloads. */
  declare(name: string, kind: DeclarationKind, line = this.line, scope = this.scope): Variable {
    const { callsApart, isOrdered } = this.dialect;
    const isField = callsApart === true && kind === "variable" && scope.kind === "type";
    const names = isField
      ? (scope.fields ??= new Map<string, Variable>())
      : (scope.names ??= new Map<string, Variable>());
    let variable = names.get(name);
    if (variable === undefined || (isOrdered && scope.isLocal && kind === "variable")) {
      variable = new Variable(name, kind, scope.owner, scope.kind !== "file");
      names.set(name, variable);
      this.collected.variables.push(variable);
    } else if (variable.kind !== kind && kind !== "variable") {
      variable.isContested ||=
        variable.kind !== "variable" && (kind === "alias" || variable.kind === "alias");
      if (variable.kind === "variable" || variable.kind === "alias" || kind === "class")
        variable.kind = kind;
    }
    variable.lines.push(line);
    return variable;
  }

  /** Declares the name here, and passes it. */
  declareNext(kind: DeclarationKind, scope = this.scope): Variable {
    const variable = this.declare(this.word, kind, this.line, scope);
    this.skip();
    return variable;
  }

  /** Declares what no scope holds: a lambda, a literal, or a member that is added from outside. */
  declareApart(kind: DeclarationKind, name = "", owner?: Term, line = this.line): Variable {
    const variable = new Variable(name, kind, owner, true);
    if (name === "") return variable;
    variable.lines.push(line);
    this.collected.variables.push(variable);
    return variable;
  }

  alias(name: string, value: Term, line = this.line): Variable {
    const variable = this.declare(name, "alias", line);
    variable.values.push(value);
    return variable;
  }

  /** A variable that is given a lambda is a function. */
  give(variable: Variable, value: Term): void {
    const lambda = lambdaOf(value);
    if (lambda && variable.kind === "variable" && !variable.type && variable.values.length === 0) {
      variable.kind = "function";
      variable.type = lambda.type;
      variable.values = lambda.values;
    } else {
      variable.values.push(value);
    }
  }

  /** `this`, or with "super" what it inherits. */
  self(operation: "instance" | "super" = "instance"): Term {
    return derived(operation, this.scope.self ?? UNKNOWN);
  }

  // Names

  mention(term: Term, kind: UseKind, line = this.line): Term {
    if (term.name.length <= LONGEST_NAME) this.collected.mentions.push({ term, line, kind });
    return term;
  }

  /** Corrects the kind of the last mention, if it is of this term. */
  remention(term: Term, kind: UseKind): void {
    const last: Mention | undefined = this.collected.mentions.at(-1);
    if (last?.term === term) last.kind = kind;
  }

  /** A bare name in the present scope. */
  named(name: string, isCalled = false): Term {
    const { isOrdered, callsApart, bareMembers } = this.dialect;
    let scope: Scope | undefined = this.scope;
    if (bareMembers === "in-body" && scope.kind === "type") {
      const member = scope.names?.get(name);
      if (member) return member.term;
    }
    for (; isOrdered && scope; scope = scope.parent) {
      const local = scope.isLocal ? scope.names?.get(name) : undefined;
      if (local && !(isCalled && callsApart && bareMembers)) return local.term;
    }
    const isField = callsApart && !isCalled && bareMembers === "everywhere";
    return new Term(isField ? "free-field" : "name", name, undefined, this.scope);
  }

  /** Mentions the name here, as a member of `owner` if there is one, and passes it. */
  name(owner?: Term, kind = this.kindOfUse()): Term {
    const { word } = this;
    const isField = this.dialect.callsApart === true && (kind === "read" || kind === "write");
    const term = owner
      ? new Term(isField ? "field" : "member", word, owner)
      : this.named(word, kind === "call");
    this.mention(term, kind);
    this.at++;
    return term;
  }

  /** The same, for a member that is no field even where it is not called. */
  member(owner: Term, kind: UseKind): Term {
    const term = this.mention(memberOf(owner, this.word), kind);
    this.at++;
    return term;
  }

  /** The same, for a name that no variable or function can hide. */
  typeName(owner: Term | undefined, kind: UseKind): Term {
    if (owner) return this.member(owner, kind);
    const term = this.mention(new Term("free-type", this.word, undefined, this.scope), kind);
    this.at++;
    return term;
  }

  /** Mentions the word here as a label, and passes it. */
  key(): void {
    this.mention(new Term("key", this.word, undefined), "write");
    this.at++;
  }

  /** `a.b.c`, whose last name is used as `kind`. */
  path(kind: UseKind, owner?: Term): Term {
    for (let term = owner; ; this.at++) {
      const goesOn =
        this.dialect.lexicon.accessors.has(this.next) && this.tokens[this.at + 2] === NAME;
      term = this.name(term, goesOn && kind !== "import" ? "read" : kind);
      if (!goesOn) return term;
    }
  }

  instanceOf(type: Term, typeArguments: readonly Term[]): Term {
    const container = typeArguments.length > 0 && this.dialect.containers.get(type.name);
    if (!container) return derived("instance", type);
    // A result holds its first argument, and a map its last.
    const held = type.name === "Result" ? typeArguments[0]! : typeArguments.at(-1)!;
    return container === "same" ? held : derived(container, held);
  }

  typeArguments(readType: (reader: Reader) => Term): Term[] {
    const end = this.token === "<" ? this.afterAngles() : 0;
    const types: Term[] = [];
    if (end > 0) this.at++;
    while (this.at < end - 1) {
      const before = this.at;
      const type = this.nested(readType);
      if (this.at > before) types.push(type);
      else if (this.token === CLOSE) break;
      else this.skip();
    }
    this.at = Math.max(this.at, end);
    return types;
  }

  // Code

  statements(): void {
    this.each(readStatement);
  }

  /** Reads the bracket here as statements, in the present scope. */
  body(): void {
    this.inside(readStatement);
  }

  block(): void {
    this.enter("block");
    this.body();
    this.leave();
  }

  /** Reads the bracket here as a list of expressions. Gives the value of one that stands alone. */
  group(): Term {
    const closer = this.closers[this.at];
    if (!closer) return UNKNOWN;
    if (closer === this.at + 1) {
      this.at += 2;
      return UNKNOWN;
    }
    let value: Term | undefined;
    this.inside(() => {
      this.dialect.label?.(this);
      const item = this.expression();
      value = value === undefined ? item : UNKNOWN;
    });
    return value ?? UNKNOWN;
  }

  /** After `return`. */
  returned(): Term {
    const value = this.dialect.stops.has(this.token) ? NOTHING : this.expression();
    this.scope.function?.values.push(value);
    return value;
  }

  /** Its value is known only when it is a single operand. */
  expression(): Term {
    if (++this.depth > MAX_NESTING) throw new Unreadable();
    const { stops } = this.dialect;
    let value: Term | undefined;
    for (let choices = 0; ;) {
      const { token } = this;
      if (stops.has(token) && (token !== ":" || choices-- === 0)) break;
      if (token === "{" && this.inHead) break;
      if (token === "=" && value !== undefined) {
        const target = value;
        const line = this.lines[this.at++ - 1]!;
        this.assign(target, (value = this.expression()), line);
        continue;
      }
      const operand = this.operand();
      if (operand === undefined && this.tokens[this.at++] === "?") choices++;
      value = value === undefined && operand !== undefined ? operand : UNKNOWN;
    }
    this.depth--;
    return value ?? UNKNOWN;
  }

  /** Undefined, with nothing read, at an operator. */
  operand(): Term | undefined {
    const value = this.dialect.primary(this) ?? this.plainPrimary();
    return value && this.chain(value);
  }

  /** The members, calls and indexes that follow a value. */
  chain(first: Term): Term {
    const { dialect } = this;
    for (let value = first; ;) {
      const special = dialect.postfix?.(this, value);
      const { token } = this;
      if (special !== undefined) value = special;
      else if (token === "(") value = this.call(value);
      else if (token === "[") {
        this.group();
        value = derived("item", value);
      } else if (this.next === NAME && dialect.lexicon.accessors.has(token)) {
        this.at++;
        value = this.name(value);
      } else return value;
    }
  }

  call(callee: Term): Term {
    const operation = callee.of && this.dialect.callbacks?.get(callee.name);
    if (operation) {
      this.callbackAt = this.at + 1;
      this.callbackValue = derived(operation, callee.of!);
    }
    this.group();
    return derived("call", callee);
  }

  /** What the first parameter of a lambda that starts at this position is given. */
  givenAt(start: number): Term {
    return start === this.callbackAt ? this.callbackValue : UNKNOWN;
  }

  assign(target: Term, value: Term, line: number): void {
    const { assignmentDeclares, assignmentAddsMembers } = this.dialect;
    const { self, members } = this.scope;
    if (target.variable) target.variable.values.push(value);
    else if (target.scope && !assignmentDeclares) this.collected.assignments.push([target, value]);
    else if (target.scope)
      this.declare(target.name, "variable", line, this.scope.hoisted).values.push(value);
    else if (
      assignmentAddsMembers &&
      members &&
      target.name !== "" &&
      isInstanceOf(target.of, self)
    ) {
      const known = members.fields?.get(target.name) ?? members.names?.get(target.name);
      const member = known ?? this.declare(target.name, "variable", line, members);
      if (member.kind === "variable") member.values.push(value);
    }
    this.dialect.assigned?.(this, target, value, line);
  }

  /** Keeps the cost of a text that is no code in step with its length. */
  spend(): void {
    if (++this.steps > MOST_STEPS_PER_TOKEN * this.tokens.length) throw new Unreadable();
  }

  private plainPrimary(): Term | undefined {
    const { token } = this;
    if (token === NAME) return this.name();
    if (token === LITERAL) {
      this.at++;
      return OUTSIDE;
    }
    if (!this.closers[this.at]) return undefined;
    const value = this.group();
    return token === "(" ? value : UNKNOWN;
  }

  private kindOfUse(): UseKind {
    const { next } = this;
    return next === "(" ? "call" : WRITES.has(next) ? "write" : "read";
  }
}

export function readStatement(reader: Reader): void {
  if (!reader.dialect.statement(reader)) reader.expression();
}

export function lambdaOf({ variable }: Term): Variable | undefined {
  return variable?.kind === "function" && variable.name === "" ? variable : undefined;
}

function isInstanceOf(value: Term | undefined, type: Term | undefined): boolean {
  return value?.operation === "instance" && value.of === type;
}
