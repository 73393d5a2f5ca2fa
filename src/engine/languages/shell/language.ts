import { CLOSE, HOLE, INDENT } from "../scan/lexer.js";
import { stopsOf } from "../scan/reader.js";
import { tabledLanguage } from "../table/language.js";
import type { TableReader } from "../table/reader.js";
import { resolutionOf } from "../targets.js";
import { setOf } from "../tokens.js";
import { CALLED, FUNCTION, HINT, LEXICON, LIST, VARIABLE, WORD } from "./lexicon.js";
import { HERE, isKnown, scriptTarget, SET, spelledIn, valueOf, within } from "./paths.js";

const ASSIGNMENT = /^([A-Za-z_]\w*)(\[[^\]]*\])?(\+)?=/;
const DECLARING = setOf("declare export local readonly typeset");
/** Each runs its first argument. */
const WRAPPERS = setOf("builtin command env exec nohup run sudo xargs");
const INTERPRETER = /^(?:(?:ba|da|k|z)?sh|bats|bun|lua|node|perl|php|python[\d.]*|ruby)$/;
const SCRIPT = /\.(?:(?:ba|z)?sh|bats|lua|[cm]?[jt]s|p[ly]|php|rb)$/;
const COMMAND_NAME = /^[\w:+@-][\w:.+@-]*$/;
/** Names in the table of values that no variable can have. */
const FOLDER = "cd ";
const HINTED = "hint ";

/** What each variable was last given, as far as the file has been read. */
const valuesByReader = new WeakMap<TableReader, Map<string, string>>();

function valuesOf(reader: TableReader): Map<string, string> {
  if (!valuesByReader.has(reader)) valuesByReader.set(reader, new Map());
  return valuesByReader.get(reader)!;
}

function statement(reader: TableReader): boolean {
  if (reader.token === FUNCTION) readFunction(reader);
  else if (reader.token === WORD) readCommand(reader);
  else readExpansion(reader);
  return true;
}

function readExpansion(reader: TableReader): void {
  const { token, word } = reader;
  if (token === VARIABLE || token === CALLED)
    reader.name(undefined, token === CALLED ? "call" : "read");
  else if (token === LIST || token === "case") reader.inside(() => readExpansion(reader));
  else if (token === INDENT) reader.body();
  else if (token === HOLE || token === "(") {
    // A subshell's folder is its own.
    const folder = valuesOf(reader).get(FOLDER) ?? ".";
    reader.body();
    valuesOf(reader).set(FOLDER, folder);
  } else {
    if (token === HINT) valuesOf(reader).set(HINTED, word);
    reader.skip();
  }
}

/** Wherever it stands, a function is the whole script's. */
function readFunction(reader: TableReader): void {
  const { scope, word: name, at: start } = reader;
  const folder = valuesOf(reader).get(FOLDER) ?? ".";
  reader.declareNext("function", reader.file);
  reader.take(";");
  const body = reader.at;
  reader.enter("function");
  reader.body();
  reader.leave();
  reader.scope = reader.file;
  reader.define(name, "function", { start, modifiers: [] }, body);
  reader.scope = scope;
  valuesOf(reader).set(FOLDER, folder);
}

function readCommand(reader: TableReader): void {
  const positions: number[] = [];
  const first = reader.at;
  while (reader.token !== ";" && reader.token !== ";;" && reader.token !== CLOSE) {
    // The number before a redirection and the word after it are no arguments.
    const isRedirected =
      reader.tokens[reader.at - 1] === ">" || (reader.next === ">" && /^\d$/.test(reader.word));
    if (reader.token === WORD && !isRedirected) positions.push(reader.at);
    readExpansion(reader);
  }
  const words = positions.map((at) => reader.words[at]!);
  const keyword = DECLARING.has(words[0] ?? "") ? words[0] : undefined;
  if (keyword ?? words.every((word) => ASSIGNMENT.test(word))) {
    const isLocal =
      reader.scope.isLocal &&
      /^(?:local|declare|typeset)$/.test(keyword ?? "") &&
      !/^-\w*g/.test(words[1] ?? "");
    for (const at of positions.slice(keyword ? 1 : 0)) readAssignment(reader, at, first, isLocal);
    return;
  }
  const name = words.findIndex(
    (word) => !ASSIGNMENT.test(word) && !WRAPPERS.has(word) && word[0] !== "-",
  );
  if (name >= 0) readCall(reader, words.slice(name), reader.lines[positions[name]!]!);
}

function readAssignment(reader: TableReader, at: number, start: number, isLocal: boolean): void {
  const word = reader.words[at]!;
  const line = reader.lines[at]!;
  const [target, name = word, ...partial] = ASSIGNMENT.exec(word) ?? [];
  if (!/^[A-Za-z_]\w*$/.test(name)) return;
  if (target) give(reader, name, partial.some(Boolean) ? "$?" : word.slice(target.length), isLocal);
  if (isLocal) reader.declare(name, "variable", line);
  else if (!target || reader.file.names?.has(name) || reader.named(name).variable)
    reader.mention(reader.named(name), target ? "write" : "read", line);
  else {
    reader.declare(name, "variable", line, reader.file);
    // A script's working variables would crowd its outline.
    if (at > start || !/[a-z]/.test(name))
      reader.define(name, "variable", { start, modifiers: [] }, at + 1);
  }
}

function give(reader: TableReader, name: string, word: string, isLocal = false): void {
  const value = valueOf(word, valuesOf(reader));
  valuesOf(reader).set(name, value);
  if (!isLocal && value.startsWith("‹") && isKnown(value) && !/[a-z]/.test(name))
    reader.declares.add(SET + name).add(`${SET}${name} ${value}`);
}

function readCall(
  reader: TableReader,
  [written = "", ...rest]: readonly string[],
  line: number,
): void {
  const values = valuesOf(reader);
  const name = written.replace(/^\\/, "");
  const argument = rest.find((word) => word[0] !== "-");
  const add = (word: string, kind: "import" | "dynamic", ...forms: string[]): void => {
    reader.imports.push({
      specifier: word.replace(/["']/g, "").slice(0, 200),
      kind,
      form: forms.join("\n"),
    });
  };
  const pathOf = (word: string): string => within(values.get(FOLDER) ?? ".", valueOf(word, values));

  if (COMMAND_NAME.test(name)) reader.mention(reader.named(name), "call", line);
  const handler =
    name === "trap" ? argument : name === "complete" ? rest[rest.indexOf("-F") + 1] : undefined;
  if (handler) reader.mention(reader.named(handler.replace(/["']/g, "")), "read", line);

  const defaulted = name === ":" && /^"?\$\{(\w+):?=/.exec(argument ?? "")?.[1];
  if (defaulted) give(reader, defaulted, argument!);
  else if (name === "cd") values.set(FOLDER, pathOf(argument ?? "$?"));
  else if ((name === "source" || name === ".") && argument) {
    const path = pathOf(argument);
    const hint = values.get(HINTED)?.replace("SCRIPTDIR", HERE) ?? [];
    add(argument, "import", path, ...(isKnown(path) ? [] : [hint, spelledIn(argument)].flat()));
    values.delete(HINTED);
  } else if (name === "load" && rest.length === 1 && !reader.file.names?.has(name)) {
    const path = within(HERE, valueOf(rest[0]!, values));
    const paths = isKnown(path) ? [path] : [path, spelledIn(rest[0]!)];
    add(rest[0]!, "import", ...paths.flatMap((each) => [`${each}.bash`, each]));
  } else {
    const isGiven =
      INTERPRETER.test(name) &&
      !rest.some((word) => /^-\w*[cm]$|^-e$/.test(word) && (word !== "-e" || !name.endsWith("sh")));
    const script = isGiven ? argument : name;
    const value = script === undefined ? "" : valueOf(script, values);
    // `$tool` and `$prefix/bin/tool` may be any program.
    const isPath = SCRIPT.test(value)
      ? isGiven || value.includes("/")
      : value.includes("/") && isKnown(value);
    if (isPath) add(script!, "dynamic", pathOf(script!));
  }
}

export const SHELL = tabledLanguage(
  {
    lexicon: LEXICON,
    declares: new Map(),
    does: new Map(),
    containers: new Map(),
    stops: stopsOf(""),
    isOrdered: true,
    statement,
  },
  {
    ids: ["shell"],
    naming: { reach: "bundle" },
    resolve: (path, { imports }, repository) =>
      resolutionOf(imports, (found) => scriptTarget(path, found, repository)),
  },
);
