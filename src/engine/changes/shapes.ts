// What a definition looks like to its users, read from the lines that the index gives it. A stored
// signature would not do: it is cut, and has neither overloads nor fields.
import type { Definition } from "../../model/facts.js";
import { append } from "../../model/lists.js";
import { DEFAULT_EXPORT } from "../../model/symbol-facts.js";
import type { Notation } from "../languages/notation.js";
import {
  isEquals,
  type Piece,
  piecesOf,
  statementsOf,
  withoutAnnotations,
  wordsOf,
} from "./pieces.js";

export interface Shape {
  /** One for each overload, with `NAME` where its name stands. */
  readonly heads: readonly string[];
  /** Those that others can see, without their values. */
  readonly fields: readonly string[];
  /** All of its words, but those of its members. */
  readonly words: readonly string[];
  /** Its words say that it is not for every user, although it is exported. */
  readonly isHidden: boolean;
  /** Its words say that it is for more users than it would be without them. */
  readonly isOpened: boolean;
  /** It is only declared, as in an interface. */
  readonly isBodiless: boolean;
}

export const NAME = "\0";

/** Many definitions on one such line would each read all of it. */
const LONGEST_LINE = 2_000;

const TYPE_KINDS = new Set(["class", "interface", "enum"]);
/** How a function is introduced matters no more to its callers than its body. */
const INTRODUCERS = /^(?:function|const|let|var|async)$/;
/** After these, braces are a type and not a body. */
const BEFORE_TYPE = /^(?:[:|&?]|=>|extends|keyof|is)$/;
const TYPE_WORDS = /^(?:interface|struct)$/;

export function shapeOf(
  definition: Definition,
  members: readonly Definition[],
  lines: readonly string[],
  notation: Notation,
  isInInterface: boolean,
): Shape {
  const { name, kind, line } = definition;
  const pieces = withoutAnnotations(
    piecesOf(textOf(definition, members, lines, notation), line, notation),
  );
  const [first = [], ...later] = declarationsOf(definition, pieces, notation);
  const words = (some: readonly Piece[]): string[] => wordsOf(some, notation);
  const headOf = (statement: readonly Piece[]): string =>
    respelled(
      plainHead(
        statement.slice(0, endOfHead(statement, definition, notation)),
        definition,
        notation,
      ),
      notation,
    );
  const end = endOfHead(first, definition, notation);
  const hasFields = TYPE_KINDS.has(kind) || (kind === "module" && notation.block === "end");
  const body = !hasFields
    ? []
    : notation.block === "braces" && first[end]?.text !== ":"
      ? (first[end]?.inner ?? [])
      : pieces.slice(pieces.indexOf(first[end - 1]!) + 1 + Number(first[end]?.text === ":"));
  const isOfMember = memberFinder(members);
  // Where each member ends with a semicolon, a comma is part of one.
  const hasCommas =
    kind === "enum" || !notation.needsSemicolons || notation.hasTupleFields === true;
  const statements = statementsOf(
    withoutAnnotations(body),
    notation,
    notation.block === "braces" && hasCommas,
  ).filter((statement) => !isOfMember(statement));
  const own = hasFields ? [first.slice(0, end), ...statements] : [first, ...later];
  const isCallable = kind === "function" || kind === "method";
  const opening = spelled(withoutReceiverName(first.slice(0, end), definition));
  const mustState = notation.statesPublic === true && !isInInterface && kind !== "module";
  const isBodiless = isCallable && end === first.length && notation.block === "braces";
  // The body that follows a list of overloads has a head of its own, which no caller sees.
  const isDeclared = (other: Piece[]): boolean =>
    endOfHead(other, definition, notation) === other.length;
  const overloads = !isCallable ? [] : isBodiless ? later.filter(isDeclared) : later;
  return {
    heads: [first, ...overloads].map(headOf),
    fields: fieldsAmong(statements, definition, notation),
    words: words(isCallable && notation.block !== "braces" ? pieces : own.flat())
      .filter((word) => word !== ",")
      .map((word) => (word === name ? NAME : word)),
    isHidden: notation.hidden.test(opening) || (mustState && notation.hiddenField!.test(opening)),
    isOpened: notation.open?.test(opening) ?? false,
    isBodiless,
  };
}

/** Without the members that fill lines of their own. */
function textOf(
  { line, endLine, signature, kind }: Definition,
  members: readonly Definition[],
  lines: readonly string[],
  { block }: Notation,
): string {
  if ((lines[line - 1]?.length ?? Infinity) > LONGEST_LINE) return signature;
  const own = lines.slice(line - 1, endLine);
  for (const member of TYPE_KINDS.has(kind) || kind === "module" ? members : []) {
    const [first, last] = [lines[member.line - 1] ?? "", lines[member.endLine - 1] ?? ""];
    const isAlone =
      first.trimStart().startsWith(member.signature.slice(0, 3)) && /^[\s)\]};,]*$/.test(last);
    const isApart =
      member.line > line && member.endLine > member.line && (isAlone || block !== "braces");
    if (isApart) own.fill(";", member.line - line, member.endLine - line + 1);
  }
  return own.join("\n");
}

/** The statement that declares it, and those of its overloads. Others may share its lines. */
function declarationsOf(
  definition: Definition,
  pieces: readonly Piece[],
  notation: Notation,
): Piece[][] {
  const { name, kind, signature } = definition;
  const isNamed = (statement: readonly Piece[]): boolean => {
    const head = statement.slice(0, endOfHead(statement, definition, notation));
    return head.some(({ text }) => text === name);
  };
  const [lead] = withoutAnnotations(piecesOf(signature, 0, notation));
  const levels = [pieces];
  for (const level of levels) {
    const statements = statementsOf(level, notation, level !== pieces && kind !== "class");
    const at = statements.findIndex(isNamed);
    const first = statements[at];
    if (first !== undefined) {
      const start = Math.max(
        0,
        first.findIndex(({ text }) => text === lead?.text),
      );
      const isOverload = (other: Piece[]): boolean =>
        isNamed(other) && (notation.block === "braces" || other[0]!.indent === first[0]!.indent);
      return [first.slice(start), ...statements.slice(at + 1).filter(isOverload)];
    }
    for (const { inner } of level) if (inner) levels.push(withoutAnnotations(inner));
  }
  // Its name is not one word, or is not written, as with an operator or a default export.
  return statementsOf(pieces, notation, false).slice(0, 1);
}

/** Where its body or its value begins. */
function endOfHead(
  statement: readonly Piece[],
  { name, kind, signature }: Definition,
  { block, hasTupleFields, hasInitializers, mayIndent, typeName, assigns }: Notation,
): number {
  const isCallable = kind === "function" || kind === "method";
  const isValue = kind === "constant" || kind === "variable";
  const nameAt = statement.findIndex(({ text }) => text === name);
  const isAlias =
    isValue && typeName?.test(name) && statement.every(({ text }) => !/^[({]/.test(text));
  if (kind === "type" || isAlias) return statement.length;
  if (isValue && (nameAt < 0 || name === DEFAULT_EXPORT)) return 0;
  if (isValue && assigns && statement[nameAt + 1]?.text === assigns) return nameAt + 1;
  if (kind === "macro") return nameAt + (signature.includes(`${name}(`) ? 2 : 1);
  // A function that is held under a declared type is known by that type.
  const isTyped = statement[nameAt + 1]?.text === ":" && statement.some(isEquals);
  let parameters = -1;
  let angles = 0;
  for (const [at, { text }] of statement.entries()) {
    const previous = statement[at - 1]?.text ?? "";
    if (text === "<") angles++;
    else if (text === ">" && angles > 0) angles--;
    if (at <= nameAt || (angles > 0 && block === "braces")) {
      if (text === "{" && !BEFORE_TYPE.test(previous) && angles === 0 && !isValue) return at;
      continue;
    }
    if (text === "=" && (isValue || isTyped || parameters >= 0)) return at;
    if (
      text === "(" &&
      kind === "class" &&
      hasTupleFields &&
      (previous === name || previous === ">")
    )
      return at;
    if (text === "(" && parameters < 0) parameters = at;
    else if (block === "end" && (text === "do" || (isCallable && parameters >= 0))) return at;
    if (text === ":" && !isValue) {
      const endsLine = statement[at + 1]?.indent !== undefined || at === statement.length - 1;
      if (block === "indent" || (mayIndent && !isCallable && endsLine)) return at;
      const mayInitialize = hasInitializers === true || name === "constructor";
      if (isCallable && mayInitialize && /^(?:\(|noexcept)$/.test(previous)) return at;
    }
    // `: (a) => b` after the parameters is the type that it returns.
    const isOfType = isTyped || (previous === "(" && at - 1 > parameters);
    if (text === "=>" && !isOfType) return at;
    const isType =
      BEFORE_TYPE.test(previous) || (!TYPE_KINDS.has(kind) && TYPE_WORDS.test(previous));
    if (text === "{" && !isType) return at;
  }
  return statement.length;
}

/** The same for `const f = async a =>` and `async function f(a)`. */
function plainHead(head: readonly Piece[], definition: Definition, notation: Notation): string {
  if (head.length === 0) return NAME;
  const { name, kind } = definition;
  let pieces = withoutReceiverName(head, definition);
  if (pieces[0]?.text === "pub" && pieces[1]?.text === "(") pieces = pieces.slice(2);
  const at = pieces.findIndex(({ text }) => text === name);
  if (at < 0) return wordsOf(pieces, notation).join(" ");
  const before = wordsOf(pieces.slice(0, at + 1), notation).slice(0, -1);
  let rest = pieces.slice(at + 1);
  if ((TYPE_KINDS.has(kind) || kind === "module") && notation.takesValues?.includes("supertype")) {
    const supertypes = rest.findIndex(({ text }) => text === ":" || text === "extends");
    rest = rest.filter(({ text }, place) => text !== "(" || supertypes < 0 || place < supertypes);
  }
  if (kind !== "function" && kind !== "method")
    return [...before.filter((word) => word !== "default"), NAME, ...wordsOf(rest, notation)].join(
      " ",
    );

  const isIntroducer = (word: string): boolean => INTRODUCERS.test(word);
  // A declared promise says all that `async` would.
  const has = (word: RegExp): boolean => pieces.some(({ text }) => word.test(text));
  const isAsync = has(/^async$/) && !(notation.block === "braces" && has(/^(?:Promise|Task)$/));
  if (/^[=:]$/.test(rest[0]?.text ?? "")) {
    const arrow = rest[0]!.text === ":" ? rest.findIndex(({ text }) => text === "=>") : -1;
    if (arrow > 0) rest = rest.with(arrow, { ...rest[arrow]!, text: ":" });
    rest = rest.slice(1).filter(({ text }) => !isIntroducer(text) && text !== name);
    if (rest.length === 1 && !rest[0]!.inner) rest = [{ ...rest[0]!, text: "(", inner: rest }];
  }
  const modifiers = before.filter(
    (word) =>
      word !== "default" && !(isIntroducer(word) && !notation.needsSemicolons) && word !== "async",
  );
  return [...(isAsync ? ["async"] : []), ...modifiers, NAME, ...wordsOf(rest, notation)].join(" ");
}

/** `func (c *Cart) Total`: callers never see the `c`. */
function withoutReceiverName(head: readonly Piece[], { name, parent }: Definition): Piece[] {
  return head.map((piece, at) => {
    const type = piece.inner?.findIndex(({ text }) => text === parent || text === "*") ?? -1;
    const isReceiver = type > 0 && head[at + 1]?.text === name;
    return isReceiver ? { ...piece, inner: piece.inner!.slice(type) } : piece;
  });
}

/** Tells the statements that declare one of these. An operator is known by its line alone. */
function memberFinder(members: readonly Definition[]): (statement: readonly Piece[]) => boolean {
  const byLine = new Map<number, string[]>();
  for (const { name, line, endLine } of members)
    for (let at = line; at <= endLine; at++) append(byLine, at, name);
  return (statement) =>
    statement.some(({ text, line }) =>
      byLine
        .get(line)
        ?.some(
          (name) => name === text || (statement[0]!.indent !== undefined && /[^\w$]/.test(name)),
        ),
    );
}

function fieldsAmong(
  statements: readonly Piece[][],
  { kind, signature }: Definition,
  notation: Notation,
): string[] {
  const { hidden, hiddenField, field, block } = notation;
  const fields = new Set<string>();
  // In a class with labels, `private:` holds until the next one.
  const hasLabels = statements.some(isLabelled);
  let isClosed = hasLabels && /\bclass\b/.test(signature);
  for (let statement of statements) {
    for (; isLabelled(statement); statement = statement.slice(2))
      isClosed = statement[0]!.text === "private";
    const text = spelled(statement);
    const isHidden = hidden.test(text) || (kind === "class" && hiddenField?.test(text));
    const mayBeCode = block !== "braces" || (field !== undefined && kind !== "enum");
    const isCode =
      (mayBeCode && !field?.test(text)) ||
      /^(?:static |init |companion object )?(?:\{|$)/.test(text);
    if (isClosed || isHidden || isCode) continue;
    const isEntry = kind === "enum" && notation.takesValues?.includes("entry");
    const value = statement.findIndex(
      (piece, at) =>
        (kind === "class" && (isEquals(piece) || isBodyAt(statement, at, notation))) ||
        (isEntry && piece.inner),
    );
    // A string after a field is its tag.
    const shown = (value < 0 ? statement : statement.slice(0, value)).filter(
      (piece, at) => at === 0 || !piece.text.startsWith("`") || kind !== "class",
    );
    fields.add(respelled(wordsOf(shown, notation).join(" "), notation));
  }
  return [...fields];
}

/** An operator that is no member of the index stands among the fields. */
function isBodyAt(statement: readonly Piece[], at: number, { needsSemicolons }: Notation): boolean {
  return (
    needsSemicolons && statement[at - 1]?.text === "(" && /^(?:\{|=>)$/.test(statement[at]!.text)
  );
}

function isLabelled([first, second]: readonly Piece[]): boolean {
  return /^(?:public|protected|private)$/.test(first?.text ?? "") && second?.text === ":";
}

function respelled(words: string, { synonyms = [] }: Notation): string {
  return synonyms.reduce((text, [written, plain]) => text.replace(written, plain), words);
}

/** Shallow, and with every word kept: for a `Notation`'s patterns. */
function spelled(pieces: readonly Piece[]): string {
  return pieces
    .map(({ text, inner }) =>
      inner ? [text, ...inner.slice(0, 2).map((each) => each.text)].join(" ") : text,
    )
    .join(" ");
}
