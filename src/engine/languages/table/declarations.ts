import type { DefinitionKind } from "../../../model/facts.js";
import { CLOSE, INDENT, interned, NAME } from "../scan/lexer.js";
import { readStatement } from "../scan/reader.js";
import { derived, type Term, UNKNOWN, type Variable } from "../scan/terms.js";
import { isCapitalised } from "../tokens.js";
import { readAnonymousClass } from "../typed/declarations.js";
import { readPattern } from "./patterns.js";
import type { Head, TableReader } from "./reader.js";
import {
  afterModifiers,
  readModifiers,
  readNamedType,
  readType,
  readTypeArguments,
  readTypeParameters,
} from "./types.js";

const ENDS_HEAD = new Set([CLOSE, INDENT, ...interned("{ ; = =>")]);
const ENDS_PATTERN = new Set(interned("= : ; , {"));
const BEFORE_SUPERTYPES = new Set(interned(": extends with implements on"));
const OPERATOR = /^(?:\[\]=?|[^\s\w([]+)/;

/** Whatever a row of `declares` starts. Annotations are read in any case. */
export function readDeclaration(reader: TableReader): boolean {
  const { tokens, words, scope } = reader;
  const at = afterModifiers(reader);
  const declares = reader.table.declares.get(words[at] ?? "");
  const isMember = declares === "constructor" || declares === "case";
  if (!declares || (isMember ? scope.kind !== "type" : tokens[at] === NAME && !words[at + 1])) {
    if (reader.token !== "@" || at === reader.at) return false;
    readModifiers(reader, at);
    return true;
  }
  const head = readModifiers(reader, at);
  if (declares === "constructor") {
    readFunction(reader, head);
    return true;
  }
  reader.at++;
  if (declares === "case") readCases(reader, head);
  else if (declares === "extension") readExtension(reader, head);
  else if (declares === "type") readAlias(reader, head);
  else if (declares === "variable" || declares === "constant") readVariables(reader, head);
  else if (declares === "function" || declares === "macro") readFunction(reader, head, declares);
  else readTypeDeclaration(reader, head, head.modifiers.includes("enum") ? "enum" : declares);
  return true;
}

/** From its name, if it has one. */
export function readTypeDeclaration(reader: TableReader, head: Head, kind: DefinitionKind): Term {
  const outer = reader.scope;
  const isOperator = /^(?:[^\w\s{(:]|:.)/.test(reader.token);
  const name = reader.token === NAME ? reader.word : isOperator ? reader.token : "";
  const exported = reader.isExported(name, head);
  if (head.modifiers.includes("companion") && outer.owner) {
    // Its members are reached as the class's own.
    reader.declare(name || "Companion", "variable").type = reader.self();
    reader.take(NAME);
    readSupertypes(reader, reader.declareApart("class"));
    if (reader.seesBlock) reader.body();
    return UNKNOWN;
  }
  const declared = kind === "interface" || kind === "module" ? kind : "class";
  const type = name ? reader.declare(name, declared) : reader.declareApart(declared);
  if (name) reader.at++;
  reader.enter("block");
  readTypeParameters(reader);
  const members = reader.enter("type", type.term);
  // An implicit class adds its members to the type of its parameter.
  const extended = head.modifiers.includes("implicit") ? reader.words[reader.at + 3] : undefined;
  if (name && reader.containers.has(outer))
    reader.containers.set(members, { name, exported, extended });
  readFields(reader, head);
  // Its supertypes are named outside it.
  reader.scope = members.parent!;
  readSupertypes(reader, type);
  reader.scope = members;
  const body = reader.at;
  if (reader.seesBlock) readMembers(reader, kind === "enum");
  reader.leave();
  reader.leave();
  reader.define(name, kind, head, body);
  return derived("instance", type.term);
}

/** The parameters of a primary constructor. */
function readFields(reader: TableReader, type: Head): void {
  const at = afterModifiers(reader, reader.at + Number(reader.token === ";"));
  const isSpelled = reader.table.declares.get(reader.words[at] ?? "") === "constructor";
  if (isSpelled) reader.at = readModifiers(reader, at) && at + 1;
  else if (reader.table.modifiers?.has(reader.word) && reader.token !== ";") {
    reader.at++;
    if (reader.token === "[") reader.skip();
  } else if (reader.token === "@") readModifiers(reader, at);
  for (let areFields = type.modifiers.includes("case"); reader.token === "("; areFields = false)
    reader.inside(() => {
      const head = readModifiers(reader);
      const isField = reader.table.declares.has(reader.token) && reader.take(reader.token);
      const { word } = reader;
      const body = reader.find(new Set(interned("= ,")));
      readParameter(reader);
      if (isField || areFields) reader.define(word, "variable", head, body);
    });
}

function readSupertypes(reader: TableReader, type: Variable): void {
  for (let inherits = false; !ENDS_HEAD.has(reader.token);) {
    const { token, word } = reader;
    if (word === "where" || word === "derives") return readConstraints(reader);
    if (BEFORE_SUPERTYPES.has(word || token)) inherits = reader.take(token);
    else if (token === "(") reader.group();
    else if (word === "by" && reader.take(token)) readInHead(reader);
    else if (!inherits) return;
    else if (token === NAME) type.inherit(readNamedType(reader, "extends"));
    else if (/^[,@~&]$/.test(token)) reader.at++;
    else return;
  }
}

/** An expression that a body may follow. */
function readInHead(reader: TableReader): void {
  reader.inHead = true;
  reader.expression();
  reader.inHead = false;
}

/** What stands between a signature and its body. */
function readConstraints(reader: TableReader): void {
  while (!ENDS_HEAD.has(reader.token)) {
    if (reader.token === "(") reader.group();
    else if (reader.token === NAME && isCapitalised(reader.word)) readNamedType(reader, "type");
    else reader.skip();
  }
}

function readMembers(reader: TableReader, isEnum: boolean): void {
  const { tokens, lexer } = reader;
  const { declares } = reader.table;
  let listsCases = isEnum && !declares.has("case");
  reader.inside(() => {
    const before = reader.at - 1;
    listsCases &&= !(tokens[before] === ";" && lexer.starts[before]! > 0);
    if (!listsCases || declares.has(reader.words[afterModifiers(reader)]!)) readStatement(reader);
    else readCases(reader, readModifiers(reader));
  });
}

function readCases(reader: TableReader, head: Head): void {
  do {
    if (!reader.word) return;
    reader.offer(reader.word, head);
    reader.declareNext("variable").type = reader.self();
    reader.enter("function");
    if (reader.table.declares.has("case")) readParameters(reader);
    else if (reader.token === "(") reader.group();
    if (reader.token === "extends") readSupertypes(reader, reader.declareApart("class"));
    if (reader.take("=")) reader.expression();
    if (reader.token === "{") readAnonymousClass(reader, reader.self());
    reader.leave();
  } while (reader.table.declares.has("case") && reader.take(","));
}

/** From the type that it extends. The outline has its members under that type's name. */
export function readExtension(reader: TableReader, head: Head): void {
  const extension = reader.declareApart("extension");
  const { mentions } = reader.collected;
  const first = mentions.length;
  const value = readType(reader);
  extension.type = value.operation === "instance" ? value.of : UNKNOWN;
  const name = extension.type?.name || (mentions[first]?.term.name ?? "");
  readSupertypes(reader, extension);
  const exported = reader.isExported("", head);
  // What a conformance adds is mostly named by its protocol.
  const extended = extension.supertypes ? undefined : name;
  reader.containers.set(reader.enter("type", extension.term), { name, exported, extended });
  if (reader.seesBlock) reader.body();
  reader.leave();
}

function readAlias(reader: TableReader, head: Head): void {
  if (!reader.word) return;
  const alias = reader.declareNext("type");
  reader.enter("block");
  readTypeParameters(reader);
  readConstraints(reader);
  if (reader.take("=")) {
    if (reader.token === INDENT) reader.inside(() => readType(reader));
    else alias.type = readType(reader);
  }
  reader.leave();
  reader.define(alias.name, "type", head, reader.at);
}

/** The `Type.` before the name of an extension. */
function readReceiver(reader: TableReader): Term | undefined {
  const { tokens } = reader;
  let dot = 0;
  for (let at = reader.at; tokens[at] === NAME || tokens[at] === "("; dot = at++) {
    at = reader.after(at);
    if (tokens[at] === "<") at = reader.afterAngles(at);
    if (tokens[at] !== "." && tokens[at] !== "?.") break;
  }
  if (dot === 0) return undefined;
  let type: Term | undefined;
  while (reader.at < dot) {
    if (reader.token === "(") readType(reader);
    else if (reader.token === NAME) type = reader.typeName(type, "type");
    else if (readTypeArguments(reader).length === 0) reader.at++;
  }
  reader.at = dot + 1;
  return type ?? UNKNOWN;
}

/** A word or an operator. Empty when there is none. */
function readName(reader: TableReader): string {
  const { word, lexer } = reader;
  const start = lexer.starts[reader.at]!;
  const name = word || (start > 0 && OPERATOR.exec(lexer.text.slice(start, start + 20))?.[0]) || "";
  if (word) reader.at++;
  else
    while (
      name &&
      lexer.starts[reader.at]! >= start &&
      lexer.starts[reader.at]! < start + name.length &&
      reader.token !== CLOSE
    )
      reader.skip();
  return name;
}

/** From its type parameters or its name, to the end of its body. */
export function readFunction(
  reader: TableReader,
  head: Head,
  kind: DefinitionKind = "function",
): Variable {
  const outer = reader.scope;
  const scope = reader.enter("function");
  if (reader.token === "<" && reader.words[reader.at + 1]) readTypeParameters(reader);
  const receiver = readReceiver(reader);
  const { line } = reader;
  const name = readName(reader);
  // A constructor that has its type's name must not hide it.
  const variable =
    name && name !== outer.owner?.name
      ? reader.declare(name, "function", line, outer)
      : reader.declareApart("function");
  scope.function = variable;
  if (receiver) variable.inherit((scope.self = receiver));
  if (!reader.take("?")) reader.take("!");
  const body = readSignatureAndBody(reader, variable);
  reader.leave();
  reader.define(name, kind, head, body, receiver?.name);
  return variable;
}

/** Gives the position of the body. */
function readSignatureAndBody(reader: TableReader, variable: Variable): number {
  readTypeParameters(reader);
  readParameters(reader);
  while (reader.table.modifiers?.has(reader.word)) reader.at++;
  if (reader.take("->") || (reader.table.typeArrow && reader.take(":"))) {
    if (reader.token === NAME || !reader.word) variable.declareType(readType(reader));
  }
  if (reader.token !== ":") readConstraints(reader);
  const body = reader.at;
  // The fields that a constructor sets.
  for (let more = reader.take(":"); more; more = reader.take(",")) readInHead(reader);
  if (reader.take("=") || reader.take("=>")) variable.values.push(reader.expression());
  else if (reader.seesBlock) reader.body();
  return body;
}

export function readParameters(reader: TableReader, given = UNKNOWN): void {
  const first = reader.at + 1;
  for (;;) {
    if (reader.token === ";" && reader.next === "(" && reader.table.typeBracket === "[")
      reader.at++;
    if (reader.token !== "(") return;
    reader.inside(() => readParameter(reader, reader.at === first ? given : UNKNOWN));
  }
}

/** `label name: Type = value`, of which a lambda's may have the name alone. */
export function readParameter(reader: TableReader, given = UNKNOWN): void {
  if (reader.table.parameter?.(reader, given)) return;
  if (reader.tokens[reader.at + 2] !== ":" || reader.token === "@") readModifiers(reader);
  if (reader.word && reader.tokens[reader.at + 2] === ":" && reader.words[reader.at + 1])
    reader.at++;
  const { word, line } = reader;
  if (reader.token === "(" && reader.table.blockArrow !== "=>") return readParameters(reader);
  const isNamed = word && (reader.next === ":" || !isCapitalised(word));
  if (isNamed) reader.at++;
  const type = !isNamed || reader.take(":") ? readType(reader) : given;
  if (reader.take("=")) reader.expression();
  if (isNamed) reader.declare(word, "variable", line).type = type;
}

function readVariables(reader: TableReader, head: Head): void {
  for (let { start } = head; ; start = reader.at) {
    if (reader.token === "<") readTypeArguments(reader);
    const receiver = reader.scope.isLocal ? undefined : readReceiver(reader);
    const end = reader.find(ENDS_PATTERN);
    if (reader.word && (end === reader.at + 1 || !/^[(.:]/.test(reader.next)))
      readVariable(reader, { ...head, start }, undefined, receiver);
    else {
      readPattern(reader, end, true);
      if (reader.take(":")) readType(reader);
      if (reader.take("=")) reader.expression();
    }
    if (reader.inHead || reader.next !== NAME || !reader.take(",")) return;
  }
}

/** From its name. `declared` is a type that stood before it. */
export function readVariable(
  reader: TableReader,
  head: Head,
  declared?: Term,
  receiver?: Term,
): void {
  const { word, line } = reader;
  // `if let name {` takes the variable that is there.
  if (reader.inHead && reader.next !== "=" && reader.next !== ":") return void reader.name();
  reader.at++;
  const type = reader.take(":") ? readType(reader) : declared;
  const body = reader.at;
  const isDelegated = reader.takeWord("by");
  const value = isDelegated || reader.take("=") ? reader.expression() : undefined;
  const variable = reader.declare(word, "variable", line);
  // A value that is given later may be of any type that the first one has.
  variable.declareType(type ?? (isDelegated ? UNKNOWN : value));
  if (receiver) variable.inherit(receiver);
  if (!reader.inHead) readAccessors(reader, receiver);
  const isConstant = head.modifiers.includes("const") || /^[A-Z][A-Z\d_]+$/.test(word);
  reader.define(word, isConstant ? "constant" : "variable", head, body, receiver?.name);
}

function readAccessors(reader: TableReader, receiver: Term | undefined): void {
  const { tokens, words, table } = reader;
  const isMember = !reader.scope.isLocal;
  const scope = reader.enter("function");
  if (receiver) scope.self = receiver;
  if (reader.token === "{") reader.body();
  while (isMember && table.blockArrow === "->") {
    const at = afterModifiers(reader, reader.at + Number(reader.token === ";"));
    if (!/^[gs]et$/.test(words[at] ?? "") || !/^[(;]|closer/.test(tokens[at + 1]!)) break;
    reader.at = at + 1;
    readSignatureAndBody(reader, reader.declareApart("function"));
  }
  reader.leave();
}
