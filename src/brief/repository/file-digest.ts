import { isTest, testsOf } from "../../graph/tests-of.js";
import { originOf } from "../../model/file-roles.js";
import type { Degradation, FileId } from "../../model/files.js";
import { folderOf, nameOf } from "../../model/paths.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import type { SelectedFile } from "../../selection/selection.js";
import { describeTheRest, outlineFor, outlineLines, type Outline } from "./outline.js";
import { describeLines, type Lines, type Passage, type TaskMatches } from "./passages.js";
import { cachedBy, textOf } from "./piece.js";
import { counted, formatNumber, someOf } from "../../model/wording.js";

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

const DEGRADATIONS: Record<Degradation, string> = {
  "too-large": "too large to read",
  minified: "minified",
  "parse-timeout": "too slow to parse",
  "parse-failed": "could not be parsed",
};

const INDENT = "   ";
/** In a shorter file nobody needs to be told where to look. */
const LONG_FILE_LINES = 150;
const MOST_PASSAGES = 2;
const MOST_IMPORTERS = 3;
const MOST_TESTS = 2;

export function digestOf(
  selected: SelectedFile,
  rank: number,
  path: string,
  matches: TaskMatches,
): FileDigest {
  const { index } = selected.repository;
  const passages = matches.passagesOf(selected.file);
  const outline = outlineFor(
    index.definitions(selected.file),
    passages,
    matches.weights,
    selected.reason,
  );
  const best = bestPassages(passages);
  const title = textOf([`${rank}. ${path} (${describeFile(selected)}): ${selected.reason}`]);
  const isLong = index.files[selected.file]!.lines >= LONG_FILE_LINES;
  const where =
    isLong && best.length > 0 ? `task's words at ${best.map(describeLines).join(", ")}` : "";

  return {
    selected,
    title,
    highlights: [...relevantOf(outline), ...best],
    text(definitions) {
      const lines = outlineLines(outline, definitions);
      const notes = [
        describeTheRest(outline, lines.length),
        where,
        ...relationsOf(index, selected.file),
      ];
      const footer = notes.filter((note) => note !== "").join(" · ");
      return (
        title +
        textOf([...lines, footer].filter((line) => line !== "").map((line) => INDENT + line))
      );
    },
  };
}

function relevantOf({ definitions, ranked, relevant }: Outline): Lines[] {
  return ranked.slice(0, relevant).map((at) => definitions[at]!);
}

function bestPassages(passages: readonly Passage[]): Passage[] {
  const ranked = passages
    .filter(({ score }) => score > 0)
    .sort((left, right) => right.score - left.score);
  return ranked.slice(0, MOST_PASSAGES).filter(({ score }) => score >= ranked[0]!.score * 0.8);
}

function describeFile({ repository, file: id }: SelectedFile): string {
  const file = repository.index.files[id]!;
  const origin = originOf(file);
  const size =
    file.degraded === "too-large" ? counted(file.bytes, "byte") : counted(file.lines, "line");
  return [size, origin !== "own" && origin, file.degraded && DEGRADATIONS[file.degraded]]
    .filter(Boolean)
    .join(", ");
}

const relationsByIndex = cachedBy<RepositoryIndex, Map<FileId, string[]>>(() => new Map());

function relationsOf(index: RepositoryIndex, file: FileId): string[] {
  const known = relationsByIndex(index);
  if (!known.has(file))
    known.set(file, [describeImporters(index, file), describeTests(index, file)]);
  return known.get(file)!;
}

function describeImporters(index: RepositoryIndex, file: FileId): string {
  const links = index.linksTo(file).filter((link) => !isTest(index, link.file));
  const importers = [...new Set(links.map((link) => link.file))];
  if (importers.length === 0) return "";
  const verb = links.every(({ kind }) => kind === "same-package") ? "used" : "imported";
  if (importers.length > MOST_IMPORTERS) return `${verb} by ${formatNumber(importers.length)}`;
  return `${verb} by ${importers.map((id) => nearName(index, file, id)).join(", ")}`;
}

function describeTests(index: RepositoryIndex, file: FileId): string {
  if (isTest(index, file)) return "";
  const tests = testsOf(index, file).map((id) => index.files[id]!.path);
  return tests.length === 0
    ? ""
    : `tested by ${someOf(tests, tests.length > MOST_TESTS ? 1 : MOST_TESTS)}`;
}

/** A file in the same folder goes by its name alone. */
function nearName(index: RepositoryIndex, from: FileId, to: FileId): string {
  const [here, { path }] = [index.files[from]!.path, index.files[to]!];
  return folderOf(here) === folderOf(path) && path.includes("/") ? `./${nameOf(path)}` : path;
}
