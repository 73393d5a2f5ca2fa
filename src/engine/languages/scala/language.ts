import { PACKAGE_OBJECT, readImport, readPackageClause } from "../java/imports.js";
import { JVM_NAMING, resolveJvm } from "../java/resolve.js";
import { CLOSE, INDENT, NAME } from "../scan/lexer.js";
import { readStatement, stopsOf, tableOf } from "../scan/reader.js";
import { moduleNamed, type Term, UNKNOWN } from "../scan/terms.js";
import { readFunction, readParameters, readTypeDeclaration } from "../table/declarations.js";
import { tabledLanguage } from "../table/language.js";
import type { Table, TableReader } from "../table/reader.js";
import {
  afterModifiers,
  readModifiers,
  readNamedType,
  readType,
  readTypeParameters,
} from "../table/types.js";
import { isCapitalised, setOf } from "../tokens.js";
import { readAnonymousClass } from "../typed/declarations.js";
import { LEXICON } from "./lexicon.js";

const ENDS_SELF_TYPE = setOf("=> ; = {");

const TABLE: Table = {
  lexicon: LEXICON,
  declares: tableOf({
    class: "class object",
    interface: "trait",
    enum: "enum",
    case: "case",
    function: "def",
    variable: "val var",
    type: "type",
  }),
  does: tableOf({
    branch: "if while",
    loop: "for",
    catch: "catch",
    case: "case",
    return: "return",
    self: "this",
    super: "super",
    nothing: "null",
    bare: "do else finally then try yield",
  }),
  modifiers: tableOf({
    private: "private",
    other:
      "abstract case final implicit infix inline lazy opaque open override protected sealed transparent using",
  }),
  containers: tableOf({
    list: "List Seq Vector Set Array Iterable Iterator Option Future",
    wrapped: "Map",
  }),
  callbacks: tableOf({ element: "count exists filter filterNot find flatMap forall foreach map" }),
  stops: stopsOf("=> case"),
  typeBracket: "[",
  typeArrow: "=>",
  label: "=",
  blockArrow: "=>",
  hasInfixCalls: true,
  hasPackages: true,
  hasCompanions: true,
  patternsBind: true,
  isOrdered: true,
  bareMembers: "everywhere",
  statement,
  primary,
};

function statement(reader: TableReader): boolean {
  const { word, next, scope, at } = reader;
  if (at === 0) reader.collected.opened.push(moduleNamed(""));
  if (reader.take("package")) readPackage(reader);
  else if ((word === "import" || word === "export") && reader.words[at + 1]) {
    reader.at++;
    do readImport(reader);
    while (reader.take(","));
  } else if (word === "extension" && (next === "(" || next === "[")) readExtension(reader);
  else if (word === "end" && /^;|closer/.test(reader.tokens[at + 2] ?? "") && reader.words[at + 1])
    reader.at += 2;
  else if (reader.tokens[afterModifiers(reader)] === "given") readGiven(reader);
  else if (scope.kind === "type" && at === reader.bracket + 1 && /^(?::|=>)$/.test(next)) {
    // `self: Other =>` opens no lambda.
    reader.arrowAt = reader.find(ENDS_SELF_TYPE);
    if (reader.token === NAME) reader.declare(word, "variable").type = reader.self();
    for (reader.at++; reader.take(":") || reader.take("with");) readType(reader);
    if (reader.take("=>") && reader.sees(INDENT)) reader.body();
  } else return false;
  return true;
}

/** A package object that has its file to itself is that package's top level. */
function readPackage(reader: TableReader): void {
  const head = { start: reader.at - 1, modifiers: [] };
  const isObject = reader.take("object");
  const body = reader.find(new Set(["{", ";", INDENT]));
  const end = reader.closers[body] ? reader.after(body) : body;
  const isAlone = reader.found.length === 0 && reader.tokens[end] === CLOSE;
  if (isObject ? !isAlone : end > body && !isAlone)
    return void readTypeDeclaration(reader, head, "module");
  readPackageClause(reader);
  if (isObject) reader.declares.add(PACKAGE_OBJECT);
  while (reader.take("extends") || reader.take("with"))
    reader.collected.opened.push(readType(reader, "extends").of ?? UNKNOWN);
  reader.take(":");
  if (reader.seesBlock) reader.body();
}

function readExtension(reader: TableReader): void {
  const { containers, scope } = reader;
  const container = containers.get(scope);
  reader.at++;
  reader.enter("block");
  readTypeParameters(reader);
  const extended = reader.words[reader.at + 3];
  readParameters(reader);
  reader.leave();
  if (container) containers.set(scope, { ...container, extended });
  if (reader.seesBlock) reader.body();
  else reader.nested(readStatement);
  if (container) containers.set(scope, container);
}

function readGiven(reader: TableReader): void {
  const head = readModifiers(reader);
  reader.at++;
  if (reader.token === NAME && !isCapitalised(reader.word)) readFunction(reader, head);
}

function primary(reader: TableReader): Term | undefined {
  if (!reader.take("new")) return undefined;
  const bases: Term[] = [];
  while (reader.sees(NAME) || reader.take("with")) {
    bases.push(reader.sees(NAME) ? readNamedType(reader, "call") : UNKNOWN);
    while (reader.sees("(")) reader.group();
    if (!reader.sees("with")) break;
  }
  if (reader.next === INDENT) reader.take(":");
  if (!reader.seesBlock) return bases[0] ?? UNKNOWN;
  return readAnonymousClass(reader, ...bases);
}

export const SCALA = tabledLanguage(TABLE, {
  ids: ["scala"],
  naming: {
    ...JVM_NAMING,
    hasExtensions: true,
    itemMethods: setOf("get head last"),
    keepingMethods: setOf(
      "distinct drop filter filterNot find headOption reverse sortBy take toList toSeq",
    ),
  },
  resolve: resolveJvm,
});
