import type { UseKind } from "../../../model/symbol-facts.js";
import { CLOSE, interned, NAME } from "../scan/lexer.js";
import { derived, type Term, UNKNOWN } from "../scan/terms.js";
import { ANNOTATION, type Head, type TableReader, DEPRECATED } from "./reader.js";

const SUFFIXES = new Set(interned("? ! ?? ..."));
const ENDS_ITEM = new Set(interned(","));

/** The position after `@a.b`, `@use:a` and the arguments that follow with no space. */
function afterAnnotation(reader: TableReader, from: number): number {
  const { tokens, words, lexer } = reader;
  let at = from + 2;
  while ((tokens[at] === "." || tokens[at] === ":") && words[at + 1]) at += 2;
  if (tokens[at] === "<") at = reader.afterAngles(at) || at;
  const touches = /\S/.test(lexer.text[lexer.starts[at]! - 1] ?? "");
  while (touches && (tokens[at] === "(" || tokens[at] === "[")) at = reader.after(at);
  return at;
}

/** The position after the annotations and modifiers that start at `from`. */
export function afterModifiers(reader: TableReader, from = reader.at): number {
  const { tokens, words, table } = reader;
  for (let at = from; ;) {
    reader.spend();
    const word = words[at] ?? "";
    if (tokens[at] === "@" && words[at + 1]) at = afterAnnotation(reader, at);
    else if (tokens[at] === ";" && at > from) at++;
    else if (!table.modifiers?.has(word)) return at;
    else {
      // `private(set)` and `private[this]` have a word in brackets.
      const isQualified = reader.closers[at + 1] === at + 3 && words[at + 2] && words[at + 4];
      const next = isQualified ? at + 4 : at + 1;
      // `class` is a modifier in `class func f`.
      const isDeclaring =
        table.declares.has(word) &&
        !(
          words[next + 1] &&
          (table.declares.has(words[next]!) || table.modifiers.has(words[next]!))
        );
      const leads = words[next] || tokens[next] === "@" || (tokens[next] === ";" && at > from);
      if (isDeclaring || !leads) return at;
      at = next;
    }
  }
}

export function readModifiers(reader: TableReader, end = afterModifiers(reader)): Head {
  const modifiers: string[] = [];
  let start: number | undefined;
  while (reader.at < end) {
    if (reader.token === "@") {
      const after = afterAnnotation(reader, reader.at++);
      if (/^deprecated$/i.test(reader.word)) modifiers.push(DEPRECATED);
      if (reader.table.makeAnnotations?.has(reader.word)) modifiers.push(ANNOTATION);
      if (reader.next === ":") reader.at += 2;
      if (reader.sees(NAME)) readNamedType(reader, "type");
      if (reader.at < after && reader.sees("(")) reader.group();
      reader.at = after;
      continue;
    }
    if (reader.word) start ??= reader.at;
    // What is private only to setters, or to a package, is seen by other files.
    if (!reader.closers[reader.at + 1] || reader.words[reader.at + 2] === "this")
      modifiers.push(reader.word);
    reader.skip();
  }
  return { start: start ?? end, modifiers };
}

/** The value that has the type written here. */
export function readType(reader: TableReader, kind: UseKind = "type"): Term {
  const { typeArrow, modifiers } = reader.table;
  readModifiers(reader);
  if (reader.token !== NAME && modifiers?.has(reader.word)) reader.at++;
  if (modifiers?.has(reader.word) && /^[([]$/.test(reader.next) && typeArrow === "->") reader.at++;
  if (typeArrow === "=>") reader.take(typeArrow);
  const isGroup = reader.token === "(";
  let type = UNKNOWN;
  if (reader.token === NAME) type = readNamedType(reader, kind);
  else if (isGroup) readTypes(reader);
  else if (reader.token === "[") {
    const held = readTypes(reader);
    type = derived(held.length > 1 ? "wrapped" : "list", held.at(-1) ?? UNKNOWN);
  }
  while (SUFFIXES.has(reader.token)) reader.at++;
  while (isGroup && /^(?:async|throws)$/.test(reader.word)) reader.at++;
  const isFunction =
    reader.token === typeArrow && (isGroup || typeArrow === "=>") && reader.at !== reader.arrowAt;
  const isReceiver = reader.token === "." && reader.next === "(";
  if (isFunction || isReceiver || reader.token === "&") reader.at++;
  else if (reader.word !== "Function" || reader.tokens[reader.at + 1] !== "(") return type;
  else reader.at++;
  reader.nested(() => readType(reader));
  return UNKNOWN;
}

/** The types in the bracket here. Their labels and names are passed over. */
function readTypes(reader: TableReader): Term[] {
  const types: Term[] = [];
  const isLabelled = reader.token !== "[" || reader.table.typeBracket === "[";
  reader.inside(() => {
    if (reader.word === "_" && reader.words[reader.at + 1]) reader.at++;
    if (isLabelled && reader.word && reader.next === ":") reader.at += 2;
    if (reader.token === "{") readTypes(reader);
    else if (reader.word || reader.closers[reader.at] || reader.token === "@")
      types.push(readType(reader));
    if (reader.find(ENDS_ITEM) === reader.at + 1) reader.take(NAME);
  });
  return types;
}

export function readTypeArguments(reader: TableReader): Term[] {
  if (reader.token !== reader.table.typeBracket) return [];
  return reader.token === "[" ? readTypes(reader) : reader.typeArguments(() => readType(reader));
}

export function readNamedType(reader: TableReader, kind: UseKind): Term {
  for (let type = reader.packageHere(); ; reader.at++) {
    const goesOn = (): boolean =>
      (reader.token === "." || reader.token === "#") && reader.next === NAME;
    type = reader.typeName(type, "type");
    if (!goesOn()) reader.remention(type, kind);
    const held = readTypeArguments(reader);
    if (!goesOn()) return reader.instanceOf(type, held);
  }
}

/** Declares them in the present scope, so that they hide their namesakes. */
export function readTypeParameters(reader: TableReader): void {
  if (reader.token !== reader.table.typeBracket) return;
  const end = reader.token === "[" ? reader.after() : reader.afterAngles();
  for (let isNew = true, depth = 0; reader.at < end && !reader.sees(CLOSE);) {
    if (reader.sees(NAME) && !reader.table.modifiers?.has(reader.word)) {
      if (isNew) reader.declareNext("type");
      else readNamedType(reader, "type");
      isNew = false;
    } else if (depth++ === 0) reader.at++;
    else {
      isNew ||= reader.sees(",");
      reader.skip();
    }
  }
  reader.at = Math.max(reader.at, end);
}
