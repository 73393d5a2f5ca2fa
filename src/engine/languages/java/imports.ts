// Packages and imports as Kotlin and Scala write them.
import { NAME } from "../scan/lexer.js";
import { memberOf, moduleNamed } from "../scan/terms.js";
import type { TableReader } from "../table/reader.js";
import { isCapitalised } from "../tokens.js";

/** The form of the import that a package clause implies, where another follows it. */
export const ENCLOSING = "enclosing";
/** What the file of a package object declares. */
export const PACKAGE_OBJECT = "package";

function readDotted(reader: TableReader): string[] {
  const names: string[] = [];
  while (reader.word && reader.word !== "_" && reader.word !== "given") {
    names.push(reader.words[reader.at++]!);
    if (!reader.take(".")) break;
  }
  return names;
}

export function readPackageClause(reader: TableReader): void {
  const outer = reader.module;
  if (outer !== undefined)
    reader.imports.push({ specifier: `${outer}.*`, kind: "same-package", form: ENCLOSING });
  reader.module = [...(outer === undefined ? [] : [outer]), ...readDotted(reader)].join(".");
  reader.declares.add(`${reader.module}.*`);
  reader.collected.opened.unshift(moduleNamed(reader.module));
}

/** `a.B`, `a.*`, `a.B as C` and `a.{B => C, _}`. */
export function readImport(reader: TableReader): void {
  const path = readDotted(reader);
  const isOpen = reader.tokens[reader.at - 1] === ".";
  if (!isOpen) return readSelector(reader, path.slice(0, -1), path.at(-1));
  const readOne = (): void => {
    const name = reader.word === "_" || reader.word === "given" ? "*" : reader.word || reader.token;
    const isTyped = reader.takeWord("given");
    if (!isTyped) reader.skip();
    while (isTyped && (reader.token === NAME || reader.token === "[")) reader.skip();
    if (name === "*" || /^\w/.test(name)) readSelector(reader, path, name);
  };
  if (reader.token === "{") reader.inside(readOne);
  else readOne();
}

function readSelector(
  reader: TableReader,
  path: readonly string[],
  name: string | undefined,
): void {
  if (name === undefined) return;
  const line = reader.lines[reader.at - 1]!;
  const isRenamed = reader.takeWord("as") || reader.take("=>");
  const alias = isRenamed ? reader.word : name;
  if (isRenamed) reader.skip();
  if (alias === "_") return;
  const names = name === "*" ? path : [...path, name];
  // Scala imports from any value in scope.
  const local = reader.table.patternsBind ? reader.declared(names[0] ?? "") : undefined;
  if (local) reader.mention(local, "read", line);
  else reader.imports.push({ specifier: [...path, name].join("."), kind: "import" });
  const capitalised = names.findIndex(isCapitalised);
  const first = local ? 1 : capitalised >= 0 ? capitalised : path.length;
  let value =
    local ??
    (first === 0 && reader.table.patternsBind
      ? undefined
      : moduleNamed(names.slice(0, first).join(".")));
  for (const each of names.slice(first))
    value = reader.mention(value ? memberOf(value, each) : reader.named(each), "import", line);
  if (value && name === "*") reader.collected.opened.push(value);
  else if (value) reader.alias(alias, value, line);
}
