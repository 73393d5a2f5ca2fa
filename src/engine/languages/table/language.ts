import type { Linkage, SourceFacts } from "../../../model/facts.js";
import { type SymbolFacts, type ExpressionId, NO_EXPRESSION } from "../../../model/symbol-facts.js";
import type { Language } from "../language.js";
import { outlineOf } from "../outline.js";
import { factsOf } from "../scan/facts.js";
import { Lexer, Unreadable } from "../scan/lexer.js";
import type { Dialect } from "../scan/reader.js";
import { isCapitalised } from "../tokens.js";
import { readLabel, readPostfix, readPrimary, readTableStatement } from "./code.js";
import { ADDED, ANNOTATION, type Table, TableReader, TYPE } from "./reader.js";

const MOST_STEPS = 8;

interface Reading extends SourceFacts {
  readonly text: string;
  readonly symbols: SymbolFacts;
}

export function tabledLanguage(
  table: Table,
  language: Omit<Language, "extract" | "scan">,
): Language {
  const dialect: Dialect = {
    ...table,
    statement: readTableStatement,
    primary: readPrimary,
    postfix: readPostfix,
    label: readLabel,
  };
  // A file's names are asked for right after its outline.
  let last: Reading | undefined;
  const read = (text: string): Reading =>
    last?.text === text ? last : (last = readingOf(text, table, dialect));
  return { ...language, extract: read, scan: (text) => read(text).symbols };
}

function readingOf(text: string, table: Table, dialect: Dialect): Reading {
  const lexer = new Lexer(text, table.lexicon).readAll();
  // All that follows a stray bracket would be read in the wrong scope.
  if (lexer.unpaired !== 0) throw new Unreadable();
  const reader = new TableReader(lexer, dialect, table);
  reader.statements();
  const definitions = outlineOf(text, reader.found);
  const symbols = factsOf(reader.collected, dialect, definitions);
  const { imports, declares, module } = reader;
  const linkage: Linkage = {
    imports,
    declares: [...declares].sort(),
    references: referencesIn(symbols, reader),
    ...(module !== undefined && { module }),
  };
  return { text, definitions, linkage, symbols };
}

/** What the file does not explain: `name`, `module.name`, and `Type+name` for a member, or `+name`. */
function referencesIn(
  { expressions, occurrences, declarations }: SymbolFacts,
  { table, tokens, words }: TableReader,
): string[] {
  const values = new Set(
    expressions.flatMap(({ operation, name }) => (operation === "name" ? name : [])),
  );
  const plain = table.makeAnnotations && new Set(words.filter((_, at) => tokens[at - 1] !== "@"));
  const markOf = (name: string): string =>
    plain && !plain.has(name) ? ANNOTATION : table.hasCompanions && !values.has(name) ? TYPE : "";
  const own = new Set(declarations.map(({ name }) => name));
  const names = new Set<string>();

  /** The name of a value's type, as far as the file tells. */
  function typeOf(id: ExpressionId): string {
    for (let steps = 0; id !== NO_EXPRESSION && steps < MOST_STEPS; steps++) {
      const { operation, name, of } = expressions[id]!;
      if (isCapitalised(name)) return name;
      if (operation === "declared") id = declarations[of]!.value;
      else if (operation === "instance" || operation === "call") id = of;
      else break;
    }
    return "";
  }

  for (const { expression, kind } of occurrences) {
    const { operation, name, of } = expressions[expression]!;
    if (kind === "import" || operation === "declared" || operation === "key") continue;
    const isMember = operation === "member" || operation === "field";
    if (!isMember) names.add(markOf(name) + name);
    if (expressions[of]!.operation === "module") names.add(`${expressions[of]!.name}.${name}`);
    // A bare name can be a member of the type around it.
    else if (isMember ? !own.has(name) : of !== NO_EXPRESSION) names.add(typeOf(of) + ADDED + name);
  }
  return [...names].sort();
}
