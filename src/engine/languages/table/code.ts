import { CLOSE, HOLE, interned, NAME } from "../scan/lexer.js";
import { type Reader, readStatement } from "../scan/reader.js";
import { derived, NOTHING, type Term, UNKNOWN } from "../scan/terms.js";
import { readDeclaration, readParameter, readParameters } from "./declarations.js";
import { readPattern } from "./patterns.js";
import type { TableReader } from "./reader.js";
import { readType, readTypeArguments } from "./types.js";

const ENDS_CASE = new Set(interned("=> ; {"));
const ENDS_LABELLED_CASE = new Set(interned(": => ;"));
const ENDS_BINDING = new Set(interned("in <- = ; {"));
const ENDS_BLOCK_PARAMETERS = new Set(interned("-> => in ; = {"));
const ENDS_SWIFT_PARAMETERS = new Set(interned("in ; = {"));
const STARTS_BLOCK_PARAMETERS = new Set([NAME, ...interned("( [ @")]);
const ENDS_BARE_HEAD = new Set([CLOSE, ...interned("{ ; else")]);
const AFTER_TYPE_ARGUMENTS = new Set(interned("( { . ::"));

export function readTableStatement(plain: Reader): boolean {
  const reader = plain as TableReader;
  if (reader.table.statement?.(reader) || readDeclaration(reader)) return true;
  switch (reader.table.does.get(reader.token)) {
    case "branch":
    case "loop":
    case "catch":
    case "guard":
      readControl(reader);
      return true;
    case "case":
      readCase(reader);
      return true;
    case "bare":
      return reader.take(reader.token);
    default:
      if (!reader.seesBlock || reader.table.blockArrow) return false;
      reader.block();
      return true;
  }
}

/** A branch, a loop or a handler, whose variables last as long as its body. */
function readControl(reader: TableReader): void {
  const { does, hasBareHeads, patternsBind } = reader.table;
  const role = does.get(reader.tokens[reader.at++]!);
  const { inHead } = reader;
  const readPart = (): void => readHeadPart(reader, role === "loop", role === "catch");
  if (role !== "guard") reader.enter("block");
  if (hasBareHeads) {
    reader.inHead = true;
    reader.take(";");
    for (let before = -1; !ENDS_BARE_HEAD.has(reader.token);) {
      if (reader.at === before || reader.token === ",") reader.skip();
      else [before] = [reader.at, readPart()];
    }
  } else if (reader.token === "(" || (patternsBind && role === "loop" && reader.seesBlock))
    reader.inside(readPart);
  else if (role === "loop") reader.nested(readPart);
  reader.inHead = false;
  if (patternsBind && !reader.take("yield")) reader.take("do");
  if (reader.seesBlock) reader.body();
  else if (!hasBareHeads) reader.nested(readStatement);
  reader.inHead = inHead;
  if (role !== "guard") reader.leave();
}

function readHeadPart(reader: TableReader, isLoop: boolean, isCatch: boolean): void {
  const isCase = reader.take("case");
  const end = reader.find(ENDS_BINDING);
  const isDrawn = isLoop && (reader.tokens[end] === "in" || reader.tokens[end] === "<-");
  const isNamed = isLoop && reader.table.patternsBind && reader.tokens[end] === "=";
  if (isCatch && !reader.inHead) readParameter(reader);
  else if (isCatch || (isCase && reader.token !== CLOSE && !isDrawn))
    readPattern(reader, end, false);
  else if (isDrawn || isNamed) {
    // What is drawn from cannot see the new names.
    const start = reader.at;
    reader.at = end + 1;
    const source = reader.expression();
    const after = reader.at;
    reader.at = start;
    readPattern(reader, end, true, isDrawn ? derived("element", source) : source);
    reader.at = after;
  } else readStatement(reader);
}

/** A pattern, and the statements up to the next one. */
function readCase(reader: TableReader): void {
  reader.at++;
  reader.enter("block");
  reader.arrowAt = reader.find(reader.table.label === ":" ? ENDS_LABELLED_CASE : ENDS_CASE);
  readPattern(reader, reader.arrowAt, false);
  while (reader.token !== CLOSE && reader.token !== "case") {
    const before = reader.at;
    reader.nested(readStatement);
    if (reader.at === before) reader.skip();
  }
  reader.leave();
}

export function readLabel(plain: Reader): void {
  const reader = plain as TableReader;
  if (!reader.word || reader.next !== reader.table.label) return;
  // The key of a map is a value.
  if (reader.tokens[reader.bracket] !== "(") return;
  reader.key();
  reader.at++;
}

export function readPrimary(plain: Reader): Term | undefined {
  const reader = plain as TableReader;
  const { table, token } = reader;
  const special = table.primary?.(reader);
  if (special) return special;
  if (token === HOLE) {
    reader.block();
    return UNKNOWN;
  }
  if (reader.seesBlock && table.blockArrow) return readBlock(reader, UNKNOWN);
  const isLambda = reader.tokens[reader.after()] === "=>" && reader.after() !== reader.arrowAt;
  if (isLambda && (token === "(" || (token === NAME && table.blockArrow)))
    return readLambda(reader);
  if (token === NAME) {
    if (reader.takeWord("_")) return UNKNOWN;
    const module = reader.packageHere();
    return module && reader.member(module, reader.next === "(" ? "call" : "read");
  }
  // A member of the type that is expected here.
  if (table.lexicon.accessors.has(token) && reader.next === NAME && reader.take(token))
    return reader.name(token === "::" ? undefined : UNKNOWN);
  return readKeyword(reader);
}

function readKeyword(reader: TableReader): Term | undefined {
  const role = reader.table.does.get(reader.token);
  switch (role) {
    case "branch":
    case "loop":
    case "catch":
      readControl(reader);
      return UNKNOWN;
    case "self":
    case "super": {
      // `this@Outer` is another's.
      const isLabelled =
        reader.lexer.text[reader.lexer.starts[reader.at]! + reader.word.length] === "@";
      reader.at++;
      return isLabelled ? UNKNOWN : reader.self(role === "self" ? "instance" : "super");
    }
    case "nothing":
      reader.at++;
      return NOTHING;
    case "return":
      reader.at++;
      reader.returned();
      return UNKNOWN;
    case "test":
      reader.at++;
      reader.take("!");
      readType(reader);
      return UNKNOWN;
    case "prefix":
    case "await": {
      reader.at++;
      if (!reader.take("?")) reader.take("!");
      const value = reader.nested(() => reader.operand()) ?? UNKNOWN;
      return role === "await" ? derived("awaited", value) : value;
    }
    default:
      return undefined;
  }
}

/** `name => …` and `(a, b) => …`, or the same with a block. */
export function readLambda(reader: TableReader): Term {
  const given = reader.givenAt(reader.at);
  reader.enter("function");
  if (reader.token === NAME) reader.declareNext("variable").type = given;
  else readParameters(reader, given);
  while (reader.table.modifiers?.has(reader.word) || reader.token === "*") reader.at++;
  if (reader.take("=>")) reader.expression();
  else if (reader.seesBlock) reader.body();
  reader.leave();
  return UNKNOWN;
}

/** A block that may be a lambda. Its first parameter holds `given`. */
function readBlock(reader: TableReader, given: Term): Term {
  const { blockArrow } = reader.table;
  const first = reader.at + 1;
  const arrow = reader.find(
    blockArrow === "in" ? ENDS_SWIFT_PARAMETERS : ENDS_BLOCK_PARAMETERS,
    first,
  );
  const hasParameters =
    reader.token === "{" &&
    reader.tokens[arrow] === blockArrow &&
    STARTS_BLOCK_PARAMETERS.has(reader.next) &&
    reader.tokens[first + 1] !== ".";
  reader.enter("function");
  if (given !== UNKNOWN && !hasParameters)
    reader.declare(blockArrow === "in" ? "$0" : "it", "variable").type = given;
  reader.inside(() => {
    if (!hasParameters || reader.at > arrow) return readStatement(reader);
    reader.arrowAt = arrow;
    if (reader.sees("[")) reader.group();
    else if (reader.sees("(")) readParameters(reader, given);
    else if (reader.at < arrow && reader.take("->")) readType(reader);
    else if (reader.at < arrow) readParameter(reader, reader.at === first ? given : UNKNOWN);
  });
  reader.leave();
  return UNKNOWN;
}

export function readPostfix(plain: Reader, value: Term): Term | undefined {
  const reader = plain as TableReader;
  const { table, token } = reader;
  const special = table.postfix?.(reader, value);
  if (special) return special;
  if (token === "{" && table.blockArrow && !reader.inHead) {
    const isCalled = value.operation === "call";
    if (!isCalled) reader.remention(value, "call");
    const operation = value.of && table.callbacks?.get(value.name);
    readBlock(reader, operation ? derived(operation, value.of!) : UNKNOWN);
    return isCalled ? value : derived("call", value);
  }
  if (token === table.typeBracket) {
    const after = token === "[" ? reader.after() : reader.afterAngles();
    const following = after > 0 ? reader.tokens[after]! : "";
    if (token === "<" && !AFTER_TYPE_ARGUMENTS.has(following)) return undefined;
    if (following === "(" || following === "{") reader.remention(value, "call");
    readTypeArguments(reader);
    return value;
  }
  if (token === "!!" || token === "!") return reader.take(token) ? value : undefined;
  if (table.does.get(token) === "cast") {
    reader.at++;
    if (!reader.take("?")) reader.take("!");
    return readType(reader);
  }
  if (token !== NAME || !table.hasInfixCalls || table.stops.has(reader.next)) return undefined;
  reader.name(value, "call");
  reader.nested(() => reader.operand());
  return UNKNOWN;
}
