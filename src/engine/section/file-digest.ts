import type { FileId } from "../../model/files.js";
import { UNPARSED_REASONS } from "../../model/warnings.js";
import { counted } from "../../model/wording.js";
import type { SelectedDefinition, SelectedFile } from "../selection/selection.js";
import { outlineFor, shapeOf, shownOf, type ShownDefinition } from "./outline.js";
import { describeLines, type Lines, type Passage, type TaskMatches } from "./passages.js";
import { textOf } from "./piece.js";
import { describeImporters, describeTemplates, describeTests } from "./relations.js";

/** One selected file, ready to be written at any length. */
export interface FileDigest {
  readonly selected: SelectedFile;
  /** Its line in the list, and nothing else. */
  readonly title: string;
  /** With up to so many definitions, and its place in the graph. */
  text(definitions: number): string;
  /** The parts that matter most for the task, best first. */
  readonly highlights: readonly Lines[];
}

const INDENT = "   ";
/** In a shorter file nobody needs to be told where to look. */
const LONG_FILE_LINES = 150;
const LONGEST_GENERICS = 60;
const MOST_PASSAGES = 2;
const RUNNER_UP_SHARE = 0.8;
/** Only these are worth a search within the file. */
const LEADING_FILES = 10;

/** What the digests of one repository's files share. */
export interface DigestContext {
  readonly matches: TaskMatches;
  readonly selectedFiles: readonly FileId[];
  /** Best first, across files. */
  readonly definitions: readonly SelectedDefinition[];
  /** One of them is plainly it, so its file needs no other pointers. */
  readonly isPlain: boolean;
}

export function digestOf(
  selected: SelectedFile,
  rank: number,
  path: string,
  context: DigestContext,
): FileDigest {
  const { repository, file, reason } = selected;
  const { index } = repository;
  const shape = shapeOf(index, file);
  const all = shape.definitions;
  const passages = context.matches.passagesOf(file, shape.chunkStarts);
  const leaders = context.definitions
    .filter((each) => each.file === selected)
    .map(({ definition }) => definition);
  const outline = outlineFor(shape, passages, context.matches.weights, reason, leaders);
  const best = bestPassages(passages, all[0]?.line ?? 1);
  const title = textOf([`${rank}. ${path} (${describeFile(selected)}): ${reason}`]);
  const saysWhere =
    !(context.isPlain && leaders.length > 0) &&
    index.files[file]!.lines >= LONG_FILE_LINES &&
    (rank <= LEADING_FILES || all.length === 0);
  const relations = [
    describeTemplates(index, file, context.selectedFiles),
    describeImporters(index, file),
    describeTests(index, file, context.selectedFiles),
    ...(selected.across ?? []),
  ];

  return {
    selected,
    title,
    highlights: [...outline.ranked.slice(0, outline.relevant).map((at) => all[at]!), ...best],
    text(definitions) {
      const shown = shownOf(outline, definitions);
      const unshown = saysWhere ? best.filter((passage) => !isPointedAt(passage, shown)) : [];
      const notes = [
        all.length > shown.length
          ? `+${counted(all.length - shown.length, "more definition")}`
          : "",
        unshown.length > 0
          ? `matches at ${joinedLines(unshown).map(describeLines).join(", ")}`
          : "",
        ...relations,
      ];
      const lines = [
        ...shown.map(describeDefinition),
        notes.filter((note) => note !== "").join(" · "),
      ];
      return title + textOf(lines.filter((line) => line !== "").map((line) => INDENT + line));
    },
  };
}

function describeDefinition({ definition, isMember }: ShownDefinition): string {
  return `${isMember ? "  " : ""}${describeLines(definition)} ${withoutLongGenerics(definition.signature)}`;
}

/** Type parameters can fill a signature and push out its arguments. */
function withoutLongGenerics(signature: string): string {
  const start = /^[\w ]+</.exec(signature)?.[0].length;
  if (start === undefined) return signature;
  let end = start;
  for (let depth = 1; depth > 0 && end < signature.length; end++) {
    if (signature[end] === "<") depth++;
    if (signature[end] === ">" && signature[end - 1] !== "=") depth--;
  }
  return end - start > LONGEST_GENERICS
    ? `${signature.slice(0, start)}…>${signature.slice(end)}`
    : signature;
}

/** The imports above the first definition match most tasks, and are never where the work is. */
function bestPassages(passages: readonly Passage[], firstDefinition: number): Passage[] {
  const ranked = passages
    .filter(({ score, line, endLine }) => score > 0 && (line + endLine) / 2 >= firstDefinition)
    .sort((left, right) => right.score - left.score);
  return ranked
    .slice(0, MOST_PASSAGES)
    .filter(({ score }) => score >= ranked[0]!.score * RUNNER_UP_SHARE);
}

/** An outline line leads the reader there already, and not to hundreds of lines around it. */
function isPointedAt(passage: Passage, shown: readonly ShownDefinition[]): boolean {
  return shown.some(
    ({ definition: { line, endLine } }) =>
      line <= passage.endLine && passage.line <= endLine && endLine - line < LONG_FILE_LINES,
  );
}

function joinedLines(ranges: readonly Lines[]): Lines[] {
  const joined: Lines[] = [];
  for (const range of ranges.toSorted((left, right) => left.line - right.line)) {
    const line = joined.at(-1)?.endLine === range.line - 1 ? joined.pop()!.line : range.line;
    joined.push({ line, endLine: range.endLine });
  }
  return joined;
}

function describeFile({ repository, file: id }: SelectedFile): string {
  const file = repository.index.files[id]!;
  const { origin } = file;
  const size =
    file.degraded === "too-large" ? counted(file.bytes, "byte") : counted(file.lines, "line");
  return [size, origin !== "own" && origin, file.degraded && UNPARSED_REASONS[file.degraded]]
    .filter(Boolean)
    .join(", ");
}
