import type { Use } from "../../model/answers.js";
import { counted, formatNumber, someOf } from "../../model/wording.js";
import { isTest } from "../graph/tests-of.js";
import type { Selection } from "../selection/selection.js";
import { fullNameOf } from "../symbols/uses.js";
import { NO_PIECE, entryOf, lengthOf, textOf, type PathLabel, type Piece } from "./piece.js";
import type { Subject, Subjects } from "./subjects.js";

const INDENT = "   ";
const MOST_LISTED: Record<Subject["why"], number> = {
  asked: 100,
  sought: 100,
  named: 20,
  mentioned: 6,
  best: 8,
};
/** An explicit limit or budget asks for more. */
const FULL_FACTOR = 4;
/** When not all fit, one place in so many is kept for tests. */
const PLACES_PER_TEST = 4;
const MOST_UNPARSED = 3;
const MOST_REPOSITORIES = 3;
const MOST_FILES_ELSEWHERE = 5;
const REASONS: Record<Subject["why"], string> = {
  asked: "named in the request",
  sought: "the task is about its uses",
  named: "named in the task",
  mentioned: "named in the task",
  best: "plainly the best match",
};

interface UsesRequest {
  readonly subjects: Subjects;
  readonly selection: Selection;
  readonly label: PathLabel;
  readonly isFull: boolean;
}

/** Each list says whether it is complete. For want of room the lists shrink, and then the last go. */
export function renderUses(request: UsesRequest, allowance: number): Piece {
  const { subjects, selection, label, isFull } = request;
  if (subjects.found.length === 0) return NO_PIECE;
  const unsearched = `The uses of ${counted(subjects.unsearched, "more symbol")} were not looked for.`;
  const closing = textOf(subjects.unsearched > 0 ? [unsearched] : []);
  const room = allowance - "\n".length - closing.length;
  const listers = subjects.found.map((subject) => listerOf(subject, selection, label));
  const layOut = (factor: number): Piece[] =>
    listers.map((list, at) => list(Math.floor(MOST_LISTED[subjects.found[at]!.why] * factor)));
  const fits = (some: readonly Piece[]): boolean => lengthOf(some.map(({ text }) => text)) <= room;

  let factor = isFull ? FULL_FACTOR : 1;
  let lists = layOut(factor);
  const shortened = !fits(lists);
  while (!fits(lists) && lists.some(({ files }) => files!.length > 0))
    lists = layOut((factor /= 2));
  while (lists.length > 0 && !fits(lists)) lists.pop();
  if (lists.length === 0) return { ...NO_PIECE, shortened };
  return {
    text: `\n${lists.map(({ text }) => text).join("")}${closing}`,
    entries: lists.flatMap(({ entries }) => entries),
    files: lists.flatMap(({ files }) => files!),
    shortened,
  };
}

/** Writes one symbol's list, with up to so many of its uses. */
export function listerOf(
  subject: Subject,
  selection: Selection,
  label: PathLabel,
): (most: number) => Piece {
  const { repository, definition, why } = subject;
  const ordered = mostTellingFirst(subject, selection);
  const item = { kind: "uses", reference: fullNameOf(definition), reason: REASONS[why] };
  return (most) => {
    const listed = ordered.slice(0, most);
    const text = textOf([...linesOf(subject, listed, label), ...linesElsewhere(subject, most)]);
    const files = listed.map(({ path }) => ({
      repository,
      path,
      file: repository.index.fileAt(path)!,
    }));
    return { text, entries: [entryOf(repository, item, text)], files, shortened: false };
  };
}

/** Certain before uncertain, imports last, and the selected files first. Tests get places of their own. */
function mostTellingFirst({ repository, uses }: Subject, { files }: Selection): Use[] {
  const { index } = repository;
  const selected = files.filter((each) => each.repository === repository);
  const ranks = new Map(selected.map(({ path }, at) => [path, at]));
  const rankOf = ({ path }: Use): number => ranks.get(path) ?? ranks.size;
  const tierOf = ({ certain, kind }: Use): number => (kind === "import" ? 2 : certain ? 0 : 1);
  const seen = { tests: 0, others: 0 };
  return uses
    .toSorted((left, right) => tierOf(left) - tierOf(right) || rankOf(left) - rankOf(right))
    .map((use) => ({
      use,
      turn: isTest(index, index.fileAt(use.path)!)
        ? ++seen.tests * (PLACES_PER_TEST - 1)
        : ++seen.others,
    }))
    .sort((left, right) => tierOf(left.use) - tierOf(right.use) || left.turn - right.turn)
    .map(({ use }) => use);
}

function linesOf(subject: Subject, listed: readonly Use[], label: PathLabel): string[] {
  const { repository, file, definition, namesakes } = subject;
  const byPath = new Map<string, Use[]>(listed.map(({ path }) => [path, []]));
  for (const use of listed) byPath.get(use.path)!.push(use);
  const place = `${label(repository, repository.index.files[file]!.path)}:${definition.line}`;
  const others = `${counted(namesakes, "more definition")} of this name: \`madebook refs\` has them.`;
  return [
    `Uses of \`${fullNameOf(definition)}\` (${place}): ${describeList(subject, listed)}`,
    ...[...byPath].map(([path, uses]) => `${INDENT}${label(repository, path)}: ${describe(uses)}`),
    ...(namesakes > 0 ? [others] : []),
  ];
}

/** A few files of each other repository, with the commit that was read. */
function linesElsewhere({ elsewhere = [] }: Subject, most: number): string[] {
  const each = Math.min(MOST_FILES_ELSEWHERE, Math.ceil(most / 2));
  const lines = elsewhere.slice(0, MOST_REPOSITORIES).flatMap(({ repository, commit, uses }) => {
    const paths = [...new Set(uses.map(({ path }) => path))];
    const all = `Also in ${repository}${commit === null ? "" : ` at ${commit.slice(0, 7)}`}: ${formatNumber(uses.length)} in ${counted(paths.length, "file")}`;
    return [
      `${all}${paths.length > each ? "; `madebook repo refs` gives all" : ""}.`,
      ...paths
        .slice(0, each)
        .map(
          (path) =>
            `${INDENT}[${repository}] ${path}: ${describe(uses.filter((use) => use.path === path))}`,
        ),
    ];
  });
  const rest = elsewhere.slice(MOST_REPOSITORIES).map(({ repository }) => repository);
  return rest.length > 0 ? [...lines, `Also in ${someOf(rest, MOST_FILES_ELSEWHERE)}.`] : lines;
}

function describeList({ uses, unparsed, elsewhere = [] }: Subject, listed: readonly Use[]): string {
  const files = new Set(uses.map(({ path }) => path)).size;
  const all =
    uses.length === 0 ? "none found" : `${formatNumber(uses.length)} in ${counted(files, "file")}`;
  const paths = unparsed.map(({ path }) => path);
  const gaps = [
    listed.length < uses.length &&
      `${formatNumber(listed.length)} are listed, and \`madebook refs\` gives all`,
    paths.length > 0 && `more may be in ${someOf(paths, MOST_UNPARSED)} (not parsed)`,
  ].filter(Boolean);
  return [
    elsewhere.length > 0 ? `${all} here.` : `${all}.`,
    gaps.length === 0 ? "The list is complete." : `The list is incomplete: ${gaps.join("; ")}.`,
    ...(listed.some(({ certain }) => !certain) ? ["At a ?, only the name matches."] : []),
  ].join(" ");
}

/** `L3 import; L12, L14 in checkout`. A call is the usual kind, and goes without saying. */
function describe(uses: readonly Use[]): string {
  const linesByPlace = new Map<string, string[]>();
  for (const { line, kind, in: around, certain } of uses.toSorted((a, b) => a.line - b.line)) {
    const place = (kind === "call" ? "" : ` ${kind}`) + (around === null ? "" : ` in ${around}`);
    if (!linesByPlace.has(place)) linesByPlace.set(place, []);
    linesByPlace.get(place)!.push(`L${line}${certain ? "" : "?"}`);
  }
  return [...linesByPlace].map(([place, lines]) => lines.join(", ") + place).join("; ");
}
