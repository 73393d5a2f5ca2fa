import type { ImportedName } from "../../../model/facts.js";
import { CLOSE, interned, lexiconOf, LITERAL, NAME, type Opener } from "../scan/lexer.js";
import { stopsOf, tableOf } from "../scan/reader.js";
import { moduleNamed, type Term, UNKNOWN } from "../scan/terms.js";
import { readLambda } from "../table/code.js";
import {
  readExtension,
  readFunction,
  readTypeDeclaration,
  readVariable,
} from "../table/declarations.js";
import { tabledLanguage } from "../table/language.js";
import { dollarHole, nestingComment, readString } from "../table/lexicon.js";
import { readPattern } from "../table/patterns.js";
import type { Table, TableReader } from "../table/reader.js";
import { afterModifiers, readModifiers, readType, readTypeArguments } from "../table/types.js";
import { setOf } from "../tokens.js";
import { filesOffering, HIDING, LIBRARY, PART, PART_OF, resolveDart } from "./resolve.js";

const DIRECTIVES = setOf("import export part library");
const AFTER_VARIABLE = setOf("= ; ,");
const BEFORE_NAME = setOf("get set operator");
const STARTS_BODY = new Set(interned("{ => async sync"));

const string: Opener = (lexer, start) => {
  const isRaw = lexer.takePrefix(start, /^r$/) !== "";
  return readString(lexer, start, () => ({
    isRaw,
    hole: dollarHole,
    holeStarts: isRaw ? "" : "$",
  }));
};

const TABLE: Table = {
  lexicon: lexiconOf({
    keywords: `as assert await break case catch class const continue default do else enum extends final finally
      for if in is new null rethrow return super switch this throw try var while with yield`,
    marks: "=> .. ?.. ...? ?? ??=",
    accessors: ". ?.",
    wordCharacters: "$",
    openers: { '"': string, "'": string, "/": nestingComment },
  }),
  declares: tableOf({ class: "class mixin", enum: "enum", type: "typedef" }),
  does: tableOf({
    branch: "if switch while",
    loop: "for",
    catch: "catch",
    case: "case",
    condition: "when",
    binding: "final var",
    cast: "as",
    test: "is",
    prefix: "const new",
    await: "await",
    return: "return",
    self: "this",
    super: "super",
    nothing: "null",
    bare: "default do else finally try",
  }),
  modifiers: tableOf({
    other:
      "abstract async base const covariant external factory final interface late mixin required sealed static sync var",
  }),
  privateNames: /^_/,
  containers: tableOf({ list: "List Set Iterable Stream", wrapped: "Map Future FutureOr" }),
  callbacks: tableOf({
    element: "any every expand firstWhere forEach listen map where",
    awaited: "then",
  }),
  stops: stopsOf(": => case"),
  typeBracket: "<",
  label: ":",
  isOrdered: true,
  bareMembers: "everywhere",
  statement,
  primary,
  parameter,
};

/** The position after the type that starts at `from`, or zero if none does. */
function afterType(reader: TableReader, from: number): number {
  const { tokens, words } = reader;
  if (tokens[from] !== NAME && tokens[from] !== "(") return 0;
  let at = words[from] === "Function" ? from : reader.after(from);
  if (tokens[at] === "." && tokens[at + 1] === NAME) at += 2;
  for (;;) {
    const isFunction = words[at] === "Function";
    if (isFunction) at++;
    if (tokens[at] === "<") at = reader.afterAngles(at);
    if (isFunction && at > 0 && tokens[at] === "(") at = reader.after(at);
    if (at > 0 && tokens[at] === "?") at++;
    if (at === 0 || words[at] !== "Function") return at;
  }
}

function readTypeUpTo(reader: TableReader, end: number): Term | undefined {
  if (reader.at >= end) return undefined;
  const type = readType(reader);
  while (reader.at < end)
    if (reader.sees("(") || reader.sees(NAME)) readType(reader);
    else reader.skip();
  return type;
}

function statement(reader: TableReader): boolean {
  const { tokens, words, scope } = reader;
  if (reader.at === 0) reader.collected.opened.push(moduleNamed(""));
  const at = afterModifiers(reader);
  const word = words[at] ?? "";
  const isAlias = word === "typedef" && tokens[reader.find(AFTER_VARIABLE, at)] !== "=";
  if (scope.kind === "file" && DIRECTIVES.has(word) && tokens[at + 1] !== "(")
    readDirective(reader, at);
  else if (scope.kind === "file" && word === "extension") readDartExtension(reader);
  else if (word === "on" && tokens[at - 1] === CLOSE && reader.take(NAME)) readType(reader);
  else if (/^(?:final|var)$/.test(word) && !words[reader.after(at + 1)])
    readPattern(reader, reader.find(AFTER_VARIABLE), true);
  else
    return (
      (isAlias || !TABLE.declares.has(word)) &&
      readTyped(reader, at + Number(isAlias || /^(?:final|var)$/.test(word)), isAlias)
    );
  return true;
}

/** A function or variables, whose type, if any, starts at `start`. */
function readTyped(reader: TableReader, start: number, isAlias: boolean): boolean {
  const { tokens, words, scope } = reader;
  const isBare = (at: number): boolean =>
    BEFORE_NAME.has(words[at]!) &&
    !scope.isLocal &&
    tokens[at + 1] !== "(" &&
    !AFTER_VARIABLE.has(tokens[at + 1]!);
  const isConstructor =
    scope.kind === "type" &&
    words[start] === scope.owner?.name &&
    /^[(.]$/.test(tokens[start + 1]!);
  const typeEnd = isConstructor || isBare(start) ? 0 : afterType(reader, start);
  const name = tokens[typeEnd] === NAME && typeEnd > 0 ? typeEnd : start;
  if (tokens[name] !== NAME) return false;
  const isVariable = AFTER_VARIABLE.has(tokens[name + 1]!);
  if (
    isVariable
      ? name === reader.at
      : scope.isLocal && (name === start || !hasBody(reader, name + 1))
  )
    return false;
  const head = readModifiers(reader, start);
  const type = readTypeUpTo(reader, name);
  if (isVariable) {
    readVariable(reader, head, type);
    while (reader.next === NAME && reader.take(","))
      readVariable(reader, { ...head, start: reader.at }, type);
    return true;
  }
  const prefix = isBare(name) && reader.take(NAME) ? words[name] : undefined;
  if (isConstructor && reader.next === ".") reader.at += 2;
  const declared = readFunction(reader, head, isAlias ? "type" : "function");
  if (prefix !== "set") declared.declareType(isConstructor ? reader.self() : type);
  if (prefix === "get" || prefix === "set") declared.kind = "variable";
  if (isAlias) [declared.kind, declared.type] = ["type", UNKNOWN];
  return true;
}

function hasBody(reader: TableReader, from: number): boolean {
  const at = reader.tokens[from] === "<" ? reader.afterAngles(from) : from;
  const after = reader.after(at);
  return reader.tokens[at] === "(" && STARTS_BODY.has(reader.words[after] || reader.tokens[after]!);
}

function readDartExtension(reader: TableReader): void {
  const head = readModifiers(reader);
  reader.at++;
  if (reader.words[reader.at + 1] !== "on" && reader.takeWord("type")) {
    reader.take("const");
    return void readTypeDeclaration(reader, head, "class");
  }
  if (reader.word !== "on" && reader.token === NAME)
    reader.offer(reader.declareNext("class").name, head);
  readTypeArguments(reader);
  if (reader.takeWord("on")) readExtension(reader, head);
}

function readDirective(reader: TableReader, at: number): void {
  const word = reader.words[at];
  reader.at = at + 1;
  const form = word !== "part" ? undefined : reader.takeWord("of") ? PART_OF : PART;
  const uris: string[] = [];
  const names: ImportedName[] = [];
  let [combinator, dotted] = ["", ""];
  for (; reader.token !== ";" && reader.token !== CLOSE; reader.skip()) {
    const name = reader.word;
    if (reader.token === LITERAL) uris.push(reader.stringAt(reader.at) ?? "");
    else if (/^(?:as|show|hide|deferred|if)$/.test(name)) combinator = name;
    else if (combinator === "") dotted += name || reader.token;
    else if (name && combinator === "as") {
      names.push({ name: "*", alias: name });
      reader.alias(name, moduleNamed(name));
    } else if (name) {
      names.push({ name });
      reader.member(moduleNamed(uris[0] ?? ""), "import");
      reader.at--;
    }
  }
  if (word === "library" && dotted) reader.declares.add(LIBRARY + dotted);
  if (form === PART_OF && dotted) uris.push(LIBRARY + dotted);
  const isDeferred = reader.words.slice(at, reader.at).includes("deferred");
  const kind =
    word === "export"
      ? "re-export"
      : form === PART_OF
        ? "same-package"
        : isDeferred
          ? "dynamic"
          : "import";
  for (const specifier of uris.filter(Boolean))
    reader.imports.push({
      specifier,
      kind,
      names,
      form: combinator === "hide" ? HIDING : (form ?? word!),
    });
}

function primary(reader: TableReader): Term | undefined {
  if (
    reader.token === "(" &&
    !reader.inHead &&
    reader.after() !== reader.arrowAt &&
    hasBody(reader, reader.at)
  )
    return readLambda(reader);
  // A cascade's receiver lies before all its sections.
  return reader.next === NAME && (reader.take("..") || reader.take("?.."))
    ? reader.name(UNKNOWN)
    : undefined;
}

function parameter(reader: TableReader, given: Term): boolean {
  if (reader.token === "{" || reader.token === "[") reader.inside(() => parameter(reader, UNKNOWN));
  readModifiers(reader);
  const end = afterType(reader, reader.at);
  const type = readTypeUpTo(reader, end > 0 && reader.words[end] ? end : 0);
  if (reader.next === "." && /^(?:this|super)$/.test(reader.token)) {
    reader.at += 2;
    if (reader.word) reader.name(reader.self(), "write");
  } else if (reader.token === NAME) reader.declareNext("variable").type = type ?? given;
  if (reader.take("=")) reader.expression();
  return true;
}

export const DART = tabledLanguage(TABLE, {
  ids: ["dart"],
  naming: {
    holders: ({ module, name, path }, repository) => filesOffering(module, name, path, repository),
    hasOpenTypes: true,
    extendsBuiltins: true,
    itemMethods: setOf("elementAt firstWhere lastWhere removeAt removeLast singleWhere"),
    keepingMethods: setOf("skip take toList toSet where"),
  },
  resolve: resolveDart,
});
