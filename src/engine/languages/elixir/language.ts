import type { DefinitionKind } from "../../../model/facts.js";
import type { UseKind } from "../../../model/symbol-facts.js";
import { CLOSE, INDENT, LITERAL, NAME } from "../scan/lexer.js";
import { stopsOf, tableOf } from "../scan/reader.js";
import { memberOf, moduleNamed, type Scope, type Term, UNKNOWN } from "../scan/terms.js";
import { tabledLanguage } from "../table/language.js";
import type { TableReader } from "../table/reader.js";
import { setOf } from "../tokens.js";
import { ALIAS, LABEL, LEXICON } from "./lexicon.js";
import { filesOfModule, resolveElixir, STANDARD } from "./resolve.js";

const DEFINES = tableOf<DefinitionKind>({
  module: "defmodule defimpl",
  interface: "defprotocol",
  function: "def defp defdelegate defn defnp @callback",
  macro: "defmacro defmacrop defguard defguardp @macrocallback",
  type: "@type @typep @opaque",
});
const DIRECTIVES = setOf("alias import require use");
const RESERVED_ATTRIBUTES =
  setOf(`@after_compile @before_compile @behaviour @compile @deprecated @derive
  @describetag @dialyzer @doc @enforce_keys @external_resource @impl @moduledoc @moduletag @on_load
  @optional_callbacks @spec @tag @typedoc`);
/** In a router of Phoenix, the module after one of these lies within those of its scopes. */
const ROUTES = setOf("delete forward get head live options patch post put resources");
const ENDS_HEAD = new Set(["do", ",", ";", "::"]);
const ENDS_STATEMENT = new Set([";"]);
const ARGUMENT_STARTS = new Set([NAME, ALIAS, LITERAL, LABEL, "do", "fn"]);
/** `def a <~> b`. */
const OPERATOR = /^\w+ ([-+*/<>=~|&^!.]+) /;
const SELF = "__MODULE__";
/** Among the aliases: the module of the routes here, and the last function with its arity. */
const ROUTED = "scope ";
const LAST_CLAUSE = "def ";
const LONGEST_MODULE = 400;

const aliasesByScope = new WeakMap<Scope, Map<string, string>>();

function setAlias({ scope }: TableReader, name: string, module: string): void {
  aliasesByScope.set(
    scope,
    (aliasesByScope.get(scope) ?? new Map<string, string>()).set(
      name,
      module.slice(0, LONGEST_MODULE),
    ),
  );
}

function aliasOf(scope: Scope | undefined, name: string): string | undefined {
  return scope && (aliasesByScope.get(scope)?.get(name) ?? aliasOf(scope.parent, name));
}

function expanded(reader: TableReader, written: string): string {
  const [first = "", ...rest] = written.split(".");
  return first === "Elixir"
    ? rest.join(".")
    : [aliasOf(reader.scope, first) ?? first, ...rest].join(".");
}

const lastPartOf = (module: string): string => module.slice(module.lastIndexOf(".") + 1);

/** Modules are global, so each is a member of one nameless module, under its full name. */
function mentionModule(reader: TableReader, module: string, kind: UseKind): Term {
  return reader.mention(memberOf(moduleNamed(""), module), kind);
}

/** The token here is a key such as `as:`. */
function seesLabel({ token, lexer, at }: TableReader, name: string): boolean {
  return token === LABEL && lexer.text.startsWith(`${name}:`, lexer.starts[at]);
}

function statement(reader: TableReader): boolean {
  const { word, next, token } = reader;
  const kind = DEFINES.get(word);
  const opensAlias = next === ALIAS || (next === "(" && reader.tokens[reader.at + 2] === ALIAS);
  if (token !== NAME) return false;
  if (kind === "module" || kind === "interface") return next === ALIAS && readModule(reader, kind);
  if (kind && next === NAME) readDefinition(reader, kind);
  else if (DIRECTIVES.has(word) && opensAlias) readDirective(reader);
  else if (word === "@spec" && next === NAME) reader.at += 2;
  else if (word === "scope" && next === LITERAL) readScope(reader);
  else if (word[0] === "@" && reader.scope.kind === "module" && isGivenValue(reader))
    readAttribute(reader);
  else return false;
  return true;
}

function readModule(reader: TableReader, kind: "module" | "interface"): boolean {
  const { at: start, line, word: keyword } = reader;
  const outer = aliasOf(reader.scope, SELF);
  const written = reader.words[++reader.at]!;
  let module =
    outer && !/^(?:Elixir\.|__MODULE__)/.test(written)
      ? `${outer}.${written}`
      : expanded(reader, written);
  if (keyword === "defimpl") {
    const protocol = expanded(reader, written);
    mentionModule(reader, protocol, "extends");
    const type =
      reader.tokens[start + 4] === ALIAS ? expanded(reader, reader.words[start + 4]!) : outer;
    module = type ? `${protocol}.${type}` : `${protocol}.Impl`;
  } else if (outer) {
    const [first = ""] = written.split(".");
    if (first !== SELF && first !== "Elixir") setAlias(reader, first, `${outer}.${first}`);
  }
  for (reader.at++; reader.take(",") && reader.take(LABEL);)
    if (reader.token !== "do") reader.operand();
  const name = lastPartOf(module);
  const { term } = reader.declareApart("module", name, undefined, line);
  reader.collected.exports.push([module, term]);
  for (let part = module; part !== ""; part = part.slice(0, Math.max(0, part.lastIndexOf("."))))
    reader.declares.add(part === module ? part : `${part}.`);
  const body = reader.at;
  reader.enter("module", term).self = term;
  reader.containers.set(reader.scope, { name: module, exported: true });
  setAlias(reader, SELF, module);
  if (reader.take("do")) reader.body();
  // Its place in the outline is under the rest of its name, wherever it is written.
  reader.containers.set(reader.scope, {
    name: module.slice(0, -name.length - 1) || undefined,
    exported: true,
  });
  reader.define(name, kind, { start, modifiers: [] }, body);
  reader.leave();
  return true;
}

function readDefinition(reader: TableReader, kind: DefinitionKind): void {
  const { at: start, word: keyword, found } = reader;
  const first = reader.words[++reader.at]!;
  if (first === "unquote") return;
  const operator = OPERATOR.exec(
    reader.lexer.text.slice(reader.lexer.starts[reader.at], reader.lexer.starts[reader.at]! + 100),
  )?.[1];
  const name = operator ?? first;
  const arity = reader.next === "(" ? arityAt(reader, reader.at + 1) : 0;
  reader.declare(name, kind === "type" ? "class" : "function");
  reader.at++;
  const body = reader.find(ENDS_HEAD);
  const end = reader.find(ENDS_STATEMENT);
  reader.enter("function");
  readUpTo(reader, end);
  reader.leave();

  const count = found.length;
  reader.define(name, kind, { start, modifiers: [keyword] }, body);
  const [before, clause] = found.slice(count - 1);
  const isClause =
    aliasesByScope.get(reader.scope)?.get(LAST_CLAUSE) === `${keyword} ${name}/${arity}`;
  if (isClause && clause && before?.name === name)
    found.splice(count - 1, 2, { ...before, end: clause.end });
  setAlias(reader, LAST_CLAUSE, `${keyword} ${name}/${arity}`);
}

function arityAt(reader: TableReader, opener: number): number {
  let arity = 0;
  for (let at = opener + 1, binaries = 0; reader.tokens[at] !== CLOSE; at = reader.after(at)) {
    const token = reader.tokens[at];
    if (arity === 0 || (token === "," && binaries === 0)) arity++;
    binaries += Number(token === "<<") - Number(token === ">>");
  }
  return arity;
}

function readUpTo(reader: TableReader, end: number): void {
  while (reader.at < end) {
    const { at } = reader;
    reader.expression();
    if (reader.at === at) reader.at++;
  }
}

function isGivenValue({ lexer, at, word, next }: TableReader): boolean {
  const isSpaced = lexer.text[lexer.starts[at]! + word.length] === " ";
  return isSpaced && (ARGUMENT_STARTS.has(next) || /^(?:[[{(%&-]|<<)$/.test(next));
}

function readAttribute(reader: TableReader): void {
  const { at: start, word } = reader;
  const isOwn = !RESERVED_ATTRIBUTES.has(word) && !DEFINES.has(word);
  if (isOwn) reader.declare(word, "variable");
  reader.at++;
  readUpTo(reader, reader.find(ENDS_STATEMENT));
  if (isOwn) reader.define(word, "constant", { start, modifiers: ["defp"] }, reader.at);
}

function readDirective(reader: TableReader): void {
  const { word: form } = reader;
  reader.at++;
  const isBracketed = reader.token === "(";
  const end = isBracketed ? reader.after() : reader.find(ENDS_STATEMENT);
  if (isBracketed) reader.at++;
  const add = (module: string): void => {
    reader.imports.push({ specifier: module, kind: "import", form });
    const term = mentionModule(reader, module, "import");
    if (form === "import") reader.collected.opened.push(term);
    reader.at++;
    const isRenamed =
      reader.tokens[reader.bracket] !== "{" && reader.take(",") && seesLabel(reader, "as");
    if (isRenamed) reader.at++;
    if (isRenamed || form === "alias")
      setAlias(reader, isRenamed ? reader.word : lastPartOf(module), module);
  };
  const module = expanded(reader, reader.word);
  if (reader.next !== ".") add(module);
  else {
    reader.at += 2;
    reader.inside(() => reader.token === ALIAS && add(`${module}.${reader.word}`));
  }
  // What follows `as:` is no use, and the options of `use` may hold any.
  if (form !== "use" && reader.token === ALIAS) reader.at++;
  if (isBracketed) {
    readUpTo(reader, end - 1);
    reader.at = end;
  }
}

/** `scope "/admin", Shop.Admin do`. */
function readScope(reader: TableReader): void {
  const outer = aliasOf(reader.scope, ROUTED);
  const body = reader.find(new Set(["do", ";"]));
  const at = reader.find(new Set([ALIAS, "do", ";"]));
  reader.enter("block");
  if (at < body)
    setAlias(
      reader,
      ROUTED,
      outer ? `${outer}.${reader.words[at]}` : expanded(reader, reader.words[at]!),
    );
  reader.at = body;
  if (reader.take("do")) reader.body();
  reader.leave();
}

function isCalled(reader: TableReader): boolean {
  const { next, tokens, at } = reader;
  const isCaptured =
    next === "/" && tokens[at + 2] === LITERAL && /&[\w.]*$/.test(textBefore(reader));
  return next === "(" || isCaptured || tokens[at - 1] === "|>" || ARGUMENT_STARTS.has(next);
}

function textBefore({ lexer, at }: TableReader): string {
  return lexer.text.slice(Math.max(0, lexer.starts[at]! - 100), lexer.starts[at]);
}

function primary(reader: TableReader): Term | undefined {
  const { token, word } = reader;
  if (token === INDENT) {
    reader.body();
    return UNKNOWN;
  }
  if (token === ALIAS) {
    // A string is two tokens.
    const routed = ROUTES.has(reader.words[reader.at - 4] ?? "") && aliasOf(reader.scope, ROUTED);
    const module = routed ? `${routed}.${word}` : expanded(reader, word);
    const term =
      word === SELF ? memberOf(moduleNamed(""), module) : mentionModule(reader, module, "read");
    reader.at++;
    return term;
  }
  if (token !== NAME) return undefined;
  if (word[0] === "@" || isCalled(reader))
    return reader.name(undefined, word[0] === "@" ? "read" : "call");
  // Any other name is a variable, and none is seen outside its function.
  reader.at++;
  return UNKNOWN;
}

export const ELIXIR = tabledLanguage(
  {
    lexicon: LEXICON,
    declares: new Map(),
    does: new Map(),
    modifiers: tableOf({ private: "defp defnp defmacrop defguardp @typep" }),
    containers: new Map(),
    stops: stopsOf("->"),
    bareMembers: "everywhere",
    statement,
    primary,
    postfix(reader, value) {
      if (reader.token !== "." || reader.next !== NAME) return undefined;
      reader.at++;
      if (value.of?.operation === "module" || reader.tokens[reader.at + 1] === "(")
        return reader.name(value, "call");
      // A key of a map.
      reader.at++;
      return UNKNOWN;
    },
  },
  {
    ids: ["elixir"],
    naming: {
      holders({ name, path }, repository) {
        const files = filesOfModule(name, path, repository);
        // A macro may have aliased a short name.
        return files.length > 0 || !(name.includes(".") || STANDARD.has(name)) ? files : undefined;
      },
      listsExports: true,
    },
    resolve: resolveElixir,
  },
);
