// The uses of a definition, from the index alone.
import type { Use } from "../../model/answers.js";
import type { Definition } from "../../model/facts.js";
import type { FileId, IndexedFile } from "../../model/files.js";
import { importsAreRead, familyOf, languageOf } from "../../model/languages.js";
import { compareText } from "../../model/paths.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { USE_KINDS } from "../../model/symbol-facts.js";
import type { UnparsedFile, Warning } from "../../model/warnings.js";
import { isUnreadProgram } from "../graph/gaps.js";
import { Binder } from "./binder.js";
import { type Declared, familyAround } from "./documents.js";
import { type FoundUse, findUses, type Sought } from "./search.js";

export interface Uses {
  /** In order of path and line. */
  readonly uses: readonly Use[];
  /** False when a file that was not read may hold more. */
  readonly complete: boolean;
  readonly unparsed: readonly UnparsedFile[];
  /** Says why it is not complete. */
  readonly warnings: readonly Warning[];
}

/** Every use of one of `index.definitions(file)`. */
export function usesOf(index: RepositoryIndex, file: FileId, definition: Definition): Uses {
  const binder = new Binder(index);
  const declared = declarationOf(binder, file, definition);
  return usesOfSought(binder, {
    name: declared?.name ?? definition.name,
    file,
    declared: declared ? [declared] : [],
  });
}

export function declarationOf(
  binder: Binder,
  file: FileId,
  { name, line, endLine, parent, kind }: Definition,
): Declared | undefined {
  const document = binder.document(file);
  // Where a constructor has its type's name, the two are used alike.
  if (name === parent && kind === "method") {
    for (const [id, expression] of document.facts.expressions.entries()) {
      const meaning = expression.name === name ? binder.meaningOf(document, id) : undefined;
      if (meaning?.kind === "declared" && meaning.declared.kind === "class")
        return meaning.declared;
    }
  }
  const firstLineIn = ({ lines }: Declared): number =>
    lines.find((each) => each >= line && each <= endLine) ?? Infinity;
  const isAlike = (each: Declared): number =>
    Number((each.kind === "variable") === (kind === "variable" || kind === "constant"));
  return document
    .named(name)
    .filter((each) => each.kind !== "alias" && firstLineIn(each) !== Infinity)
    .sort(
      (left, right) => firstLineIn(left) - firstLineIn(right) || isAlike(right) - isAlike(left),
    )[0];
}

export function usesOfSought(binder: Binder, sought: Sought): Uses {
  const { index } = binder;
  const findings = findUses(binder, sought);
  const unparsed = unparsedAmong(index, findings.unread, sought.file);
  const consequence = "there may be more uses";
  return {
    uses: placed(index, findings.uses),
    complete: unparsed.length === 0,
    unparsed,
    warnings: unparsed.length === 0 ? [] : [{ kind: "unparsed", files: unparsed, consequence }],
  };
}

export function fullNameOf({ name, parent }: Pick<Definition, "name" | "parent">): string {
  return parent === undefined ? name : `${parent}.${name}`;
}

/** One use for each line and kind, with the definition around it. */
function placed(index: RepositoryIndex, found: readonly FoundUse[]): Use[] {
  const sorted = found.toSorted(
    (left, right) =>
      left.file - right.file ||
      left.line - right.line ||
      USE_KINDS.indexOf(left.kind) - USE_KINDS.indexOf(right.kind) ||
      Number(right.certain) - Number(left.certain),
  );
  const uses: Use[] = [];
  let around: (line: number) => Definition | undefined;
  sorted.forEach(({ file, line, kind, certain }, at) => {
    const previous = sorted[at - 1];
    if (previous?.file !== file) around = enclosingFinder(index.definitions(file));
    else if (previous.line === line && previous.kind === kind) return;
    const enclosing = around(line);
    uses.push({
      path: index.files[file]!.path,
      line,
      kind,
      in: enclosing ? fullNameOf(enclosing) : null,
      certain,
    });
  });
  return uses;
}

/** Gives the innermost definition around each of a rising series of lines. */
function enclosingFinder(
  definitions: readonly Definition[],
): (line: number) => Definition | undefined {
  const open: Definition[] = [];
  let next = 0;
  return (line) => {
    while (next < definitions.length && definitions[next]!.line <= line)
      open.push(definitions[next++]!);
    while (open.length > 0 && open.at(-1)!.endLine < line) open.pop();
    return open.at(-1);
  };
}

/** Its uses are copies of those in its sources. */
function isBuiltCss({ language, origin }: IndexedFile): boolean {
  return language === "css" && origin === "generated";
}

/** Nothing is known of the words of a file that was too large or could not be read. */
function unparsedAmong(
  index: RepositoryIndex,
  mentioning: readonly FileId[],
  home: FileId,
): UnparsedFile[] {
  const family = familyOf(index.files[home]!.language);
  const tooLarge = familyAround(index, home).filter(
    (file) => index.files[file]!.degraded === "too-large",
  );
  const isProgram = (file: FileId): boolean =>
    importsAreRead(index.files[file]!.language) || isUnreadProgram(index.files[file]!);
  const files = [...new Set([...mentioning, ...tooLarge])]
    .filter((file) => isProgram(file) && !isBuiltCss(index.files[file]!))
    .map((file): UnparsedFile => {
      const { path, degraded, language } = index.files[file]!;
      return {
        path,
        reason: degraded ?? (importsAreRead(language) ? "parse-failed" : "language-not-read"),
      };
    });
  for (const { path, reason } of index.skipped) {
    const isUnread = reason === "unreadable" || reason === "too-large";
    if (isUnread && familyOf(languageOf(path)) === family) files.push({ path, reason });
  }
  return files.sort((left, right) => compareText(left.path, right.path));
}
