import { CLOSE, HOLE, interned, NAME } from "../scan/lexer.js";
import { type Reader, readStatement } from "../scan/reader.js";
import { derived, type Term, UNKNOWN, type Variable } from "../scan/terms.js";
import {
  afterType,
  dialectOf,
  readNamedType,
  readType,
  readTypeArgument,
  TYPE_KEYWORDS,
} from "./types.js";

const AFTER_DECLARED = new Set([CLOSE, HOLE, ...interned("= ; , ( : :: { [ < => in")]);
const ENDS_HEAD = new Set(interned("{ ; => ="));
const ENDS_PARAMETER = new Set(interned(", ="));
const BEFORE_SUPERTYPES = new Set(interned(": extends implements"));
const MACRO = /^[A-Z][A-Z_]+$/;
/** Macros can stand before a type as modifiers do. */
const MOST_LEADING_MACROS = 3;

/** Modifiers, annotations and attributes. */
function readModifiers(reader: Reader): void {
  const { modifiers } = dialectOf(reader);
  for (;;) {
    if (reader.token === "@" && reader.next === NAME) {
      reader.at++;
      reader.path("type");
      if (reader.sees("(")) reader.inside(readAttributeArgument);
    } else if (reader.token === "[" && !reader.scope.isLocal) reader.inside(readAttribute);
    else if (
      modifiers.has(reader.word) &&
      (reader.words[reader.at + 1] || /^[@<(~[]$/.test(reader.next))
    )
      reader.at++;
    else return;
  }
}

function readAttributeArgument(reader: Reader): void {
  if (reader.token === NAME && reader.next === "=") {
    reader.name(UNKNOWN, "call");
    reader.at++;
  }
  readInitialiser(reader);
}

/** `[Route]` means `RouteAttribute` too. */
function readAttribute(reader: Reader): void {
  if (reader.token !== NAME) return;
  if (reader.next !== ".") reader.mention(reader.named(`${reader.word}Attribute`), "type");
  reader.path("type");
  if (reader.sees("(")) reader.group();
}

export function readInitialiser(reader: Reader): Term {
  if (reader.token !== "{") return reader.expression();
  reader.inside(readInitialiser);
  return UNKNOWN;
}

/** A type, function or variable, if one is declared here. Reads its modifiers in any case. */
export function readDeclaration(reader: Reader): boolean {
  const start = reader.at;
  readModifiers(reader);
  const isAlias = reader.take("typedef");
  readModifiers(reader);
  // The type parameters of a method in Java.
  if (reader.token === "<" && !reader.scope.isLocal) reader.typeArguments(readTypeArgument);
  if (reader.next === "interface") reader.take("@");
  if (startsType(reader)) {
    const type = readTypeDeclaration(reader);
    const hasDeclarators = dialectOf(reader).suffixes.has("&") && !reader.sees(";");
    if (hasDeclarators) readDeclarators(reader, derived("instance", type.term), isAlias);
    return true;
  }
  if (readSpecialMember(reader)) return true;
  const typeStart = startOfDeclaredType(reader);
  if (typeStart === undefined) return reader.at > start;
  while (reader.at < typeStart) {
    if (reader.token === NAME) reader.name(undefined, "read");
    else reader.skip();
  }
  const isTuple = reader.token === "(";
  if (isTuple) reader.inside(readTupleElement);
  readDeclarators(reader, isTuple ? UNKNOWN : readType(reader), isAlias);
  return true;
}

function readTupleElement(reader: Reader): void {
  readType(reader);
  reader.take(NAME);
}

function startOfDeclaredType(reader: Reader): number | undefined {
  const { tokens, lines, scope } = reader;
  if (tokens[reader.at] === "(") {
    const name = reader.after();
    return !scope.isLocal && tokens[name] === NAME && AFTER_DECLARED.has(tokens[name + 1]!)
      ? reader.at
      : undefined;
  }
  for (let start = reader.at, count = 0; count <= MOST_LEADING_MACROS; count++) {
    const end = afterType(reader, start);
    if (end === 0) break;
    if (
      isPointerDeclarator(reader, end) ||
      tokens[end] === "operator" ||
      (tokens[end] === "this" && tokens[end + 1] === "[")
    )
      return start;
    if (tokens[end] !== NAME && !TYPE_KEYWORDS.has(tokens[end]!)) break;
    // A macro with no semicolon, and then a call.
    if (scope.isLocal && tokens[end + 1] === "(" && lines[end] !== lines[end - 1]) break;
    const isDeclared =
      AFTER_DECLARED.has(tokens[end + 1]!) || (tokens[end + 1] === "." && scope.kind === "type");
    // `Status error GUARDED_BY(lock);`
    const isAnnotated =
      MACRO.test(reader.words[end + 1] ?? "") &&
      /^[a-z_]/.test(reader.words[end]!) &&
      !dialectOf(reader).primitives.has(reader.words[end]!);
    if (
      isAnnotated &&
      tokens[end + 2] === "(" &&
      tokens[reader.after(end + 2)] === ";" &&
      scope.kind === "type"
    )
      return start;
    const isFollowed = tokens[end + 1] === "::" || tokens[end + 1] === "<";
    if (isDeclared && !(isFollowed && tokens[afterType(reader, end)] === NAME)) return start;
    start = end;
  }
  return undefined;
}

/** `(*name)(…)`. */
function isPointerDeclarator({ tokens }: Reader, at: number): boolean {
  return (
    tokens[at] === "(" &&
    tokens[at + 1] === "*" &&
    tokens[at + 2] === NAME &&
    tokens[at + 3] === CLOSE &&
    tokens[at + 4] === "("
  );
}

function startsType(reader: Reader): boolean {
  const { token, word, next, tokens } = reader;
  if (word === "record")
    return TYPE_KEYWORDS.has(next) || (next === NAME && /^[(<{:]$/.test(tokens[reader.at + 2]!));
  if (!TYPE_KEYWORDS.has(token)) return false;
  // `struct point origin;` and `struct point make(void) {` only name the type.
  let at = reader.at + 1;
  while (TYPE_KEYWORDS.has(tokens[at]!)) at++;
  if (!dialectOf(reader).suffixes.has("&")) return tokens[at] === NAME;
  while (tokens[at] === NAME || tokens[at] === "::") at++;
  if (tokens[at] === "<") at = reader.afterAngles(at);
  return tokens[at] === ":" || tokens[at] === "{";
}

function readTypeDeclaration(reader: Reader): Variable {
  const { token: keyword, next } = reader;
  while (TYPE_KEYWORDS.has(reader.token) || (reader.word === "record" && reader.next !== "("))
    reader.at++;
  const isCpp = dialectOf(reader).suffixes.has("&");
  // Macros come before the name, and `final` after it.
  while (
    isCpp &&
    reader.token === NAME &&
    (reader.next === "::" || (reader.next === NAME && reader.words[reader.at + 1] !== "final"))
  )
    reader.at += reader.next === NAME ? 1 : 2;
  const kind = keyword === "interface" ? "interface" : "class";
  const type = reader.token === NAME ? reader.declareNext(kind) : reader.declareApart(kind);
  const outer = reader.scope;
  const members = reader.enter("type", type.term);
  // Its supertypes are named outside it.
  reader.scope = outer;
  reader.typeArguments(readTypeArgument);
  if (reader.token === "(") reader.inside(() => readParameter(reader, members));
  readSupertypes(reader, type);
  reader.scope = members;
  // The constants of a plain enum in C belong to the scope around it.
  if (keyword === "enum")
    readEnumBody(reader, type, isCpp && !TYPE_KEYWORDS.has(next) ? outer : members);
  else if (reader.token === "{") reader.body();
  reader.leave();
  return type;
}

function readSupertypes(reader: Reader, type: Variable): void {
  const { modifiers } = dialectOf(reader);
  for (
    let inherits = false;
    reader.token !== CLOSE && reader.token !== "{" && reader.token !== ";";
  ) {
    const { token, word } = reader;
    if (word === "where" || word === "permits") inherits = false;
    else if (BEFORE_SUPERTYPES.has(token) && reader.words[reader.at - 2] !== "where")
      inherits = true;
    if (token === "(") reader.group();
    else if (token !== NAME || modifiers.has(word) || word === "where" || word === "permits")
      reader.skip();
    else if (inherits) type.inherit(readNamedType(reader, "extends"));
    else readNamedType(reader, "type");
  }
}

function readEnumBody(reader: Reader, type: Variable, scope: Reader["scope"]): void {
  if (reader.token !== "{") return;
  const end = reader.find(new Set([";"]), reader.at + 1);
  reader.inside(() => {
    if (reader.at > end || reader.token === HOLE) return readStatement(reader);
    readModifiers(reader);
    if (reader.token !== NAME) return;
    reader.declareNext("variable", scope).type = derived("instance", type.term);
    if (reader.sees("(")) reader.group();
    if (reader.sees("{")) readAnonymousClass(reader, type.term);
    if (reader.take("=")) reader.expression();
  });
}

export function readAnonymousClass(reader: Reader, ...bases: Term[]): Term {
  const type = reader.declareApart("class");
  type.supertypes = bases;
  reader.enter("type", type.term);
  reader.body();
  reader.leave();
  return derived("instance", type.term);
}

/** Constructors and destructors, which have no type before them. */
function readSpecialMember(reader: Reader): boolean {
  const { tokens, words, scope } = reader;
  if (scope.isLocal) return false;
  let last = reader.at;
  let ownerName = scope.kind === "type" ? scope.owner?.name : undefined;
  for (;;) {
    const after = tokens[last + 1] === "<" ? reader.afterAngles(last + 1) : last + 1;
    if (after === 0 || tokens[last] !== NAME || tokens[after] !== "::") break;
    ownerName = words[last];
    last = after + 1;
  }
  const name = tokens[last] === "~" ? last + 1 : last;
  const isConversion = tokens[last] === "operator";
  if (
    !isConversion &&
    (words[name] !== ownerName || (tokens[name + 1] !== "(" && tokens[name + 1] !== "{"))
  )
    return false;
  const owner = last > reader.at ? readOwner(reader) : undefined;
  reader.at = name;
  readFunction(reader, reader.declareApart("function"), owner);
  return true;
}

/** The `A::B::` or `IFace.` before the name of a member that is defined elsewhere. */
function readOwner(reader: Reader): Term | undefined {
  for (let owner: Term | undefined; ; reader.at++) {
    const after = reader.next === "<" ? reader.afterAngles(reader.at + 1) : reader.at + 1;
    if (
      after === 0 ||
      reader.token !== NAME ||
      (reader.tokens[after] !== "::" && reader.tokens[after] !== ".")
    )
      return owner;
    owner = reader.typeName(owner, "type");
    reader.at = after;
  }
}

function readDeclarators(reader: Reader, type: Term | undefined, isAlias: boolean): void {
  do {
    while (reader.take("*") || reader.take("&"));
    if (isPointerDeclarator(reader, reader.at)) {
      reader.declare(reader.words[reader.at + 2]!, isAlias ? "class" : "variable");
      reader.skip();
      return readFunction(reader, reader.declareApart("function"));
    }
    const qualifier = readOwner(reader);
    const owner = reader.tokens[reader.at - 1] === "::" ? qualifier : undefined;
    if (reader.token === "operator" || reader.token === "this")
      return readFunction(reader, reader.declareApart("function"), owner);
    if (reader.token !== NAME) return;
    if (isAlias) readAlias(reader, type ?? UNKNOWN);
    else if (startsFunction(reader)) {
      const variable = owner
        ? reader.declareApart("function", reader.word, owner)
        : reader.declare(reader.word, "function");
      variable.declareType(type ?? UNKNOWN);
      return readFunction(reader, variable, owner);
    } else readVariable(reader, type, owner);
  } while (reader.take(","));
}

function readAlias(reader: Reader, type: Term): void {
  const literal = type.of?.variable?.name === "" ? type.of.variable : undefined;
  // `typedef struct point point` gives no second name.
  const isSame = literal !== undefined || type.of?.name === reader.word;
  const alias = reader.declareNext(isSame ? "class" : "type");
  if (!isSame) alias.type = type;
  if (literal) [literal.kind, literal.type] = ["extension", alias.term];
  if (reader.token === "(") readFunction(reader, reader.declareApart("function"));
}

/** Inside a function, `Cart cart(1);` makes a variable. */
function startsFunction(reader: Reader): boolean {
  const opener = reader.next === "<" ? reader.afterAngles(reader.at + 1) : reader.at + 1;
  if (reader.tokens[opener] !== "(") return false;
  const following = reader.tokens[reader.after(opener)];
  return !reader.scope.isLocal || following === "{" || following === "=>";
}

function readVariable(reader: Reader, declared: Term | undefined, owner: Term | undefined): void {
  const { word, line } = reader;
  let type = declared;
  reader.at++;
  for (; reader.token === "["; reader.group()) type &&= derived("list", type);
  if (reader.sees("(")) reader.group();
  else if (reader.sees("{") && dialectOf(reader).arrow === "=>") readAccessors(reader, type);
  else if (reader.sees("{")) readInitialiser(reader);
  let value = UNKNOWN;
  if (reader.take("=") || reader.take("=>")) value = readInitialiser(reader);
  else if (reader.take(":") || reader.take("in")) value = derived("element", reader.expression());
  const variable = owner
    ? reader.declareApart("variable", word, owner, line)
    : reader.declare(word, "variable", line);
  variable.declareType(type ?? value);
}

function readAccessors(reader: Reader, type: Term | undefined): void {
  reader.enter("function");
  reader.declare("value", "variable").type = type;
  reader.inside(() => {
    readModifiers(reader);
    reader.take(NAME);
    if (reader.take("=>")) reader.expression();
    else if (reader.token === "{") reader.block();
  });
  reader.leave();
}

export function readParameter(reader: Reader, scope = reader.scope, given?: Term): void {
  while (reader.token === "[") reader.inside(readAttribute);
  readModifiers(reader);
  if (!reader.take("this")) reader.take("in");
  const end = reader.find(ENDS_PARAMETER);
  // A lambda's parameter can be a bare name, and a prototype's a bare type.
  let type = given && end === reader.at + 1 ? given : readType(reader);
  if (isPointerDeclarator(reader, reader.at))
    reader.declare(reader.words[reader.at + 2]!, "variable", reader.line, scope);
  else if (reader.token === NAME) {
    if (reader.next === "[") type &&= derived("list", type);
    reader.declareNext("variable", scope).type = type ?? UNKNOWN;
  }
  while (reader.token === "(" || reader.token === "[") reader.skip();
  if (reader.take("=")) reader.expression();
}

/** From the name, or the parameters, to the end of the body. */
function readFunction(reader: Reader, variable: Variable, owner?: Term): void {
  const scope = reader.enterFunction(variable);
  if (owner) scope.self = owner;
  if (reader.take("operator")) {
    if (reader.token === "(" && reader.next === CLOSE) reader.skip();
    while (!reader.sees("(") && !reader.sees(CLOSE) && !reader.sees(";")) reader.skip();
  } else if (!reader.take(NAME)) reader.take("this");
  reader.typeArguments(readTypeArgument);
  if (reader.token === "(" || reader.token === "[") reader.inside(() => readParameter(reader));
  const { modifiers } = dialectOf(reader);
  // What it throws, its constraints, and the members that a constructor sets.
  for (let sets = false; reader.token !== CLOSE && !ENDS_HEAD.has(reader.token);) {
    const { token, word } = reader;
    if (token === "," && !sets && reader.tokens[reader.at - 1] === CLOSE) break;
    sets ||= token === ":";
    if (token === "(") reader.group();
    else if (token !== NAME || modifiers.has(word)) reader.skip();
    else if (sets && (reader.next === "(" || reader.next === "{")) {
      reader.name(reader.self(), "write");
      reader.group();
    } else {
      const type = readNamedType(reader, "type");
      if (variable.type === UNKNOWN && reader.tokens[reader.at - 2] === "->") variable.type = type;
    }
  }
  if (reader.take("=>")) reader.expression();
  else if (reader.token === "{") {
    if (reader.words[reader.at + 1] === "get") readAccessors(reader, undefined);
    else reader.body();
  }
  reader.leave();
}
