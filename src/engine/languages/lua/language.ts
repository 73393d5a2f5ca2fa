import { WHOLE_MODULE } from "../../../model/symbol-facts.js";
import {
  CLOSE,
  INDENT,
  interned,
  type Lexer,
  lexiconOf,
  lineComment,
  LITERAL,
  NAME,
  type Opener,
  quoted,
} from "../scan/lexer.js";
import { stopsOf, tableOf } from "../scan/reader.js";
import { moduleNamed, type Term, UNKNOWN, type Variable } from "../scan/terms.js";
import { tabledLanguage } from "../table/language.js";
import { closeBlock } from "../table/lexicon.js";
import type { Table, TableReader } from "../table/reader.js";
import { resolutionOf } from "../targets.js";
import { endOfMatch, offsetAfter, setOf } from "../tokens.js";
import { FILE, moduleTarget, SEARCHED } from "./modules.js";

const OPENS_BLOCK = setOf("do function if repeat");
const ENDS_OPERAND = new Set([NAME, LITERAL, CLOSE, ...interned("nil true false ...")]);
const LONG_BRACKET = /\[=*\[/y;
const ESCAPE = /\\(?:z\s*|[^])/y;
const ENDS_ARGUMENT = new Set([","]);

/** The end of `[[…]]` or `[==[…]==]`, or `start` if none opens there. */
function endOfLong(text: string, start: number): number {
  const level = endOfMatch(LONG_BRACKET, text, start) - start - 2;
  return level < 0 ? start : offsetAfter(text, `]${"=".repeat(level)}]`, start + 2);
}

/** `\z` skips the white space after it, line breaks included. */
const escape: Opener = ({ text }, start) => endOfMatch(ESCAPE, text, start);
const string: Opener = (lexer, start) =>
  quoted(lexer, start, start + 1, {
    closer: lexer.text[start]!,
    isRaw: true,
    hole: escape,
    holeStarts: "\\",
  });

function word(lexer: Lexer, start: number, end: number, keyword: string | undefined): number {
  if (keyword === "end" || keyword === "until") return closeBlock(lexer, INDENT, end);
  // Nothing separates statements, and no expression has two operands in a row.
  if ((!keyword || keyword === "function") && ENDS_OPERAND.has(lexer.last)) lexer.add(";");
  lexer.push(keyword ?? NAME, start, lexer.text.slice(start, end));
  if (keyword && OPENS_BLOCK.has(keyword)) lexer.begin(INDENT);
  return end;
}

const TABLE: Table = {
  lexicon: lexiconOf({
    keywords: `and break do else elseif end false for function if in local nil not or repeat return then true until while`,
    marks: ".. :: ~=",
    accessors: ". :",
    word,
    openers: {
      '"': string,
      "'": string,
      "#": (lexer, start) => (start === 0 ? lineComment(lexer, start) : start),
      "["(lexer, start) {
        const end = endOfLong(lexer.text, start);
        return end > start ? lexer.literal(start, end) : start;
      },
      "-"(lexer, start) {
        if (lexer.text[start + 1] !== "-") return start;
        const end = endOfLong(lexer.text, start + 2);
        return end > start + 2 ? end : lineComment(lexer, start);
      },
    },
  }),
  declares: new Map(),
  does: tableOf({
    return: "return",
    nothing: "nil",
    bare: "break do else elseif if repeat then while",
  }),
  modifiers: tableOf({ private: "local" }),
  containers: new Map(),
  stops: stopsOf("break do else elseif for if local repeat return then while"),
  isOrdered: true,
  statement,
  primary,
  postfix(reader, value) {
    if (reader.token !== LITERAL && reader.token !== "{") return undefined;
    reader.remention(value, "call");
    if (!reader.take(LITERAL)) readTable(reader);
    return UNKNOWN;
  },
};

function statement(reader: TableReader): boolean {
  const { scope, file, tokens, at: start } = reader;
  // What a branch at the top defines is the file's too.
  if (scope.hoisted === file) reader.containers.set(scope, { exported: true });
  if (reader.take("for")) readLoop(reader);
  else if (reader.take("local")) readLocal(reader, start);
  else if (reader.token === "function" && tokens[start + 2] === NAME)
    readNamedFunction(reader, start);
  else if (scope === file && reader.take("return"))
    reader.collected.exports.push([
      WHOLE_MODULE,
      reader.token === "{" ? readTable(reader, "") : reader.expression(),
    ]);
  else return scope.hoisted === file && readDefinition(reader);
  return true;
}

function readLoop(reader: TableReader): void {
  reader.enter("block");
  while (reader.token === NAME || reader.token === ",") {
    if (!reader.take(",")) reader.declareNext("variable").type = UNKNOWN;
  }
  do reader.expression();
  while (reader.take(","));
  if (reader.take("do")) reader.body();
  reader.leave();
}

function readLocal(reader: TableReader, start: number): void {
  if (reader.token === "function") return readNamedFunction(reader, start);
  const names: number[] = [];
  do {
    if (reader.token === NAME) names.push(reader.at++);
    // An attribute, such as `<const>`.
    if (reader.token === "<" && reader.tokens[reader.at + 2] === ">") reader.at += 3;
  } while (reader.take(","));
  const isGiven = reader.take("=");
  // `local ok, json = pcall(require, "json")`
  const given = reader.word === "pcall" ? 1 : 0;
  const body = reader.at;
  const value = isGiven ? readValue(reader, reader.words[names[0]!]) : undefined;
  names.forEach((at, position) => {
    const name = reader.words[at]!;
    const held = position === given ? value : value && UNKNOWN;
    if (
      held?.operation === "module" ||
      (held?.of?.operation === "module" && held.operation === "member")
    ) {
      reader.remention(held, "import");
      reader.alias(name, held, reader.lines[at]);
      return;
    }
    const variable = reader.declare(name, "variable", reader.lines[at]);
    if (held) reader.give(variable, held);
    const isOutlined =
      variable.kind === "function" ||
      (reader.scope === reader.file && held && held.operation !== "member");
    if (isOutlined && position === 0) define(reader, variable, start, body);
  });
}

/** `a.b.` before a name that is being defined. */
function readOwner(reader: TableReader): { owner?: Term; parent?: string } {
  let owner: Term | undefined;
  const parts: string[] = [];
  for (; reader.token === NAME && (reader.next === "." || reader.next === ":"); reader.at++) {
    parts.push(reader.word);
    owner = reader.name(owner, "read");
  }
  return owner ? { owner, parent: parts.join(".") } : {};
}

function declareIn(
  reader: TableReader,
  owner: Term | undefined,
  kind: Variable["kind"],
  isLocal = false,
): Variable {
  if (!owner) return reader.declareNext(kind, isLocal ? reader.scope : reader.file);
  const variable = reader.declareApart(kind, reader.word, owner);
  reader.skip();
  return variable;
}

function readNamedFunction(reader: TableReader, start: number): void {
  const end = reader.after(reader.at + 1);
  reader.at += 2;
  const { owner, parent } = readOwner(reader);
  const self = reader.tokens[reader.at - 1] === ":" ? owner : undefined;
  const variable = declareIn(reader, owner, "function", reader.tokens[start] === "local");
  const body = reader.after();
  readFunction(reader, variable, self);
  reader.at = end;
  reader.define(variable.name, self ? "method" : "function", headAt(reader, start), body, parent);
}

/** From its parameters to its closer. */
function readFunction(reader: TableReader, variable: Variable, self?: Term): void {
  reader.enterFunction(variable);
  if (self) reader.declare("self", "variable").type = self;
  reader.inside(() => reader.token === NAME && (reader.declareNext("variable").type = UNKNOWN));
  reader.statements();
  reader.leave();
}

/** `name = …` or `M.name = …` at the top of a file. */
function readDefinition(reader: TableReader): boolean {
  const { tokens, at: start } = reader;
  let last = start;
  while (tokens[last] === NAME && tokens[last + 1] === ".") last += 2;
  const first = reader.file.names?.get(reader.word);
  // A setting of another's table, such as `vim.o.wrap = true`, defines nothing.
  const isOwn =
    last === start
      ? !reader.named(reader.word).variable && !first?.values.length
      : first?.kind === "variable";
  if (
    tokens[last] !== NAME ||
    tokens[last + 1] !== "=" ||
    !(isOwn || tokens[last + 2] === "function")
  )
    return false;
  const { owner, parent } = readOwner(reader);
  readMember(reader, start, owner, parent);
  return true;
}

/** `name = value`. One that only passes on its namesake is that. */
function readMember(
  reader: TableReader,
  start: number,
  owner: Term | undefined,
  parent?: string,
): void {
  const { word: name, line, at } = reader;
  reader.at += 2;
  const value = readValue(reader, name);
  const kind = owner && value.name === name ? "alias" : "variable";
  const variable = owner
    ? reader.declareApart(kind, name, owner, line)
    : reader.declare(name, kind, line, reader.file);
  reader.give(variable, value);
  const isField = reader.tokens[reader.bracket] === "{";
  if (variable.kind === "function" || (kind === "variable" && !isField && !name.startsWith("__")))
    define(reader, variable, start, at + 2, parent);
}

function define(
  reader: TableReader,
  { name, kind }: Variable,
  start: number,
  value: number,
  parent?: string,
): void {
  const isFunction = reader.tokens[value] === "function";
  const body = isFunction
    ? reader.after(value + 2)
    : reader.tokens[value] === "{"
      ? value - 1
      : reader.at;
  reader.define(
    name,
    kind === "function" ? kind : "variable",
    headAt(reader, start),
    body,
    parent || undefined,
  );
}

function headAt(reader: TableReader, start: number): { start: number; modifiers: string[] } {
  return { start, modifiers: [reader.words[start]!] };
}

function readValue(reader: TableReader, name: string | undefined): Term {
  return reader.token === "{" && !reader.scope.hoisted.isLocal
    ? readTable(reader, name)
    : reader.expression();
}

/** The fields of one that has a name are its members. Those of any other are only keys. */
function readTable(reader: TableReader, name?: string): Term {
  const table = reader.declareApart("class");
  reader.inside(() => {
    if (reader.token !== NAME || reader.next !== "=") reader.expression();
    else if (name !== undefined) readMember(reader, reader.at, table.term, name);
    else {
      reader.key();
      reader.at++;
    }
  });
  return name === undefined ? UNKNOWN : table.term;
}

function primary(reader: TableReader): Term | undefined {
  const { token, word, at, tokens, words } = reader;
  if (token === "{") return readTable(reader);
  if (reader.take("function")) {
    const lambda = reader.declareApart("function");
    const end = reader.after();
    reader.at++;
    readFunction(reader, lambda);
    reader.at = end;
    return lambda.term;
  }
  if (token === LITERAL && reader.stringAt(at)?.includes("?.lua"))
    reader.declares.add(SEARCHED + reader.stringAt(at)!);
  const isGuarded = word === "pcall" && words[at + 2] === "require" && tokens[at + 3] === ",";
  const isCalled = reader.next === "(" || reader.next === LITERAL;
  if (token !== NAME || !isCalled || !(isGuarded || /^(?:require|dofile|loadfile)$/.test(word)))
    return undefined;
  const argument = at + (isGuarded ? 4 : reader.next === "(" ? 2 : 1);
  const isPlain = argument === at + 1 || reader.find(ENDS_ARGUMENT, argument) === argument + 1;
  const specifier = isPlain ? reader.stringAt(argument) : undefined;
  const { text, starts } = reader.lexer;
  const written =
    specifier ??
    text
      .slice(starts[argument], starts[reader.after(at + 1) - 1])
      .slice(0, 200)
      .replace(/\s+/g, " ");
  const form = specifier === undefined ? "computed" : word.endsWith("file") ? FILE : undefined;
  reader.imports.push({ specifier: written, kind: "require", ...(form && { form }) });
  reader.at++;
  if (!reader.take(LITERAL)) reader.group();
  return form ? UNKNOWN : moduleNamed(written);
}

export const LUA = tabledLanguage(TABLE, {
  ids: ["lua"],
  naming: {
    holders({ module, path }, repository) {
      const target = moduleTarget(path, { specifier: module, kind: "require" }, repository);
      return target.kind === "outside" ? undefined : target.kind === "file" ? [target.path] : [];
    },
    listsExports: true,
    builtins: setOf("coroutine debug io math os package string table utf8 vim"),
  },
  resolve: (path, { imports }, repository) =>
    resolutionOf(imports, (found) => moduleTarget(path, found, repository)),
});
