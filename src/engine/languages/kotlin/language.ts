import { readImport, readPackageClause } from "../java/imports.js";
import { JVM_NAMING, resolveJvm } from "../java/resolve.js";
import { type Lexer, lexiconOf, NAME, type Opener, plainString } from "../scan/lexer.js";
import { stopsOf, tableOf } from "../scan/reader.js";
import { moduleNamed, type Term, UNKNOWN } from "../scan/terms.js";
import { readFunction, readTypeDeclaration } from "../table/declarations.js";
import { tabledLanguage } from "../table/language.js";
import {
  dollarHole,
  endingStatements,
  nestingComment,
  quotedName,
  readString,
} from "../table/lexicon.js";
import type { Table, TableReader } from "../table/reader.js";
import { endOfMatch, setOf } from "../tokens.js";

const DOLLARS = /\${1,20}/y;

/** Within `$$"…"`, it takes two dollars to start code. */
function string(lexer: Lexer, start: number, dollars = "$"): number {
  const hole: Opener = (_, at) =>
    lexer.text.startsWith(dollars, at) && lexer.text[at + dollars.length] !== "$"
      ? dollarHole(lexer, at + dollars.length - 1)
      : at;
  return readString(lexer, start, (isRaw) => ({ isRaw, hole, holeStarts: "$" }));
}

const TABLE: Table = {
  lexicon: lexiconOf({
    keywords: `as break catch class continue do else finally for fun if in interface is null object
      return super this throw try typealias val var when while`,
    marks: "-> !! ?: .. ..< === !==",
    accessors: ". ?. ::",
    openers: {
      '"': string,
      $(lexer, start) {
        const end = endOfMatch(DOLLARS, lexer.text, start);
        return lexer.text[end] === '"' ? string(lexer, end, "$".repeat(end - start)) : end;
      },
      "'": plainString,
      "`": quotedName,
      "/": nestingComment,
      // A label, as in `return@forEach`.
      "@": (lexer, start) =>
        /\w/.test(lexer.text[start - 1] ?? "") ? lexer.endOfWord(start + 1) : start,
    },
    atLineStart: endingStatements("as by where"),
  }),
  declares: tableOf({
    class: "class object",
    interface: "interface",
    function: "fun",
    constructor: "constructor",
    variable: "val var",
    type: "typealias",
  }),
  does: tableOf({
    branch: "if when while",
    loop: "for",
    catch: "catch",
    cast: "as",
    test: "is",
    return: "return",
    self: "this",
    super: "super",
    nothing: "null",
    bare: "do else finally try",
  }),
  modifiers: tableOf({
    private: "private",
    other: `abstract actual annotation companion const crossinline data enum expect external final fun
      in infix inline inner internal lateinit noinline open operator out override protected public
      reified sealed suspend tailrec value vararg`,
  }),
  containers: tableOf({
    list: "List MutableList ArrayList Set MutableSet Collection Iterable Sequence Array Flow",
    wrapped: "Map MutableMap HashMap Deferred Lazy Result",
  }),
  callbacks: tableOf({
    element:
      "all any collect count filter find first firstOrNull flatMap forEach map mapNotNull none onEach sumOf",
    awaited: "also let takeIf",
  }),
  stops: stopsOf(""),
  typeBracket: "<",
  typeArrow: "->",
  label: "=",
  blockArrow: "->",
  hasInfixCalls: true,
  hasPackages: true,
  isOrdered: true,
  bareMembers: "everywhere",
  statement,
  primary,
};

function statement(reader: TableReader): boolean {
  const { words, at, scope, file } = reader;
  if (scope !== file) return false;
  if (reader.collected.opened.length === 0) reader.collected.opened.push(moduleNamed(""));
  if (reader.token === "@" && words[at + 1] === "file") {
    // The class by which Java knows the file's functions.
    const facade = words[at + 3] === "JvmName" && reader.stringAt(at + 5);
    if (facade) reader.declares.add(facade);
    for (reader.at += 3; reader.sees(NAME) || reader.sees(".");) reader.at++;
    return true;
  }
  if (reader.takeWord("package")) readPackageClause(reader);
  else if (words[at + 1] && reader.takeWord("import")) readImport(reader);
  else return false;
  return true;
}

function primary(reader: TableReader): Term | undefined {
  const head = { start: reader.at, modifiers: [] };
  if (reader.take("object")) return readTypeDeclaration(reader, head, "class");
  if (!reader.take("fun")) return undefined;
  readFunction(reader, head);
  return UNKNOWN;
}

export const KOTLIN = tabledLanguage(TABLE, {
  ids: ["kotlin"],
  naming: {
    ...JVM_NAMING,
    hasExtensions: true,
    constructorName: "constructor",
    itemMethods: setOf(
      "await first firstOrNull get getOrNull getOrThrow getValue last lastOrNull single",
    ),
    keepingMethods: setOf(
      "asSequence distinct drop filter reversed sorted sortedBy take toList toSet",
    ),
  },
  resolve: resolveJvm,
});
