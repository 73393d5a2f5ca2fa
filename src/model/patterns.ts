// Patterns come from people, agents and repositories, and glob libraries build regular expressions
// that one can stall for hours. So matching here never backtracks further than the last wildcard.
// Brackets and parentheses are plain text: `app/[id]/(shop)` is a real path.
import { append } from "./lists.js";
import { GLOBSTAR, type Place, reachAfter, startOf } from "./pattern-tree.js";
import { ANY_CHARACTER, STAR, type Token } from "./wildcards.js";

export const MAX_ALTERNATIVES = 64;

const BRACES = /\{([^{},]*,[^{}]*)\}/;

/** `*.{ts,tsx}` gives `*.ts` and `*.tsx`. Stops once there are too many. */
export function alternativesOf(pattern: string): string[] {
  const pending = [pattern];
  const alternatives: string[] = [];
  while (pending.length > 0 && alternatives.length <= MAX_ALTERNATIVES) {
    const next = pending.pop()!;
    const braces = BRACES.exec(next);
    if (braces === null) alternatives.push(next);
    else
      pending.push(
        ...braces[1]!.split(",").map((choice) => next.replace(BRACES, () => choice.trim())),
      );
  }
  return alternatives;
}

/** As in `data/a,b.csv`. */
const FILE_NAME_WITH_COMMA = /^(?:[^,*]*\/)?[^/,*.]+(?:,[^/,*.\s]+)+\.\w+$/;

/** A list typed as one text. A comma within braces belongs to its pattern. */
export function splitAtCommas(typed: string): string[] {
  if (!/[,，、\n]/.test(typed)) return [typed.trim()].filter(Boolean);
  const items = [""];
  let depth = 0;
  for (const character of typed) {
    if (character === "{") depth++;
    if (character === "}" && depth > 0) depth--;
    if (depth === 0 && ",，、\n".includes(character)) items.push("");
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

export function patternsIn(typed: string): string[] {
  return FILE_NAME_WITH_COMMA.test(typed) ? [typed] : splitAtCommas(typed);
}

/** A stored pattern with a comma may be a list or one name, so it matches as either. */
function readingsOf(pattern: string): string[] {
  return [...new Set([pattern, ...splitAtCommas(pattern)])].flatMap(alternativesOf);
}

function matchesSequence(
  pattern: ArrayLike<string>,
  subject: ArrayLike<string>,
  wildcard: string,
  matchesOne: (expected: string, actual: string) => boolean,
): boolean {
  let expected = 0;
  let actual = 0;
  let retry: { expected: number; actual: number } | undefined;
  while (actual < subject.length) {
    if (pattern[expected] === wildcard) {
      retry = { expected: ++expected, actual };
    } else if (expected < pattern.length && matchesOne(pattern[expected]!, subject[actual]!)) {
      expected++;
      actual++;
    } else if (retry !== undefined) {
      expected = retry.expected;
      actual = ++retry.actual;
    } else {
      return false;
    }
  }
  while (pattern[expected] === wildcard) expected++;
  return expected === pattern.length;
}

function matchesWildcards(pattern: string, text: string): boolean {
  return matchesSequence(pattern, text, "*", (left, right) => left === right || left === "?");
}

function segmentsOf(path: string): string[] {
  return path.split(/[/\\]/).filter((segment) => segment !== "" && segment !== ".");
}

/** The whole path, from the root, as build tools' manifests mean it. */
export function matchesGlob(pattern: string, path: string): boolean {
  const segments = segmentsOf(path);
  return alternativesOf(pattern).some((alternative) =>
    matchesSequence(segmentsOf(alternative), segments, "**", matchesWildcards),
  );
}

/** How a kind of pattern, and what it is matched against, divide into segments. */
interface Dialect {
  readonly ofPattern: (pattern: string) => string[];
  readonly ofSubject: (subject: string) => string[];
}

/**
 * As in CODEOWNERS: `*` stays within a name and `**` crosses folders, a folder covers all that is
 * in it, and a pattern with no slash before its end matches at any depth.
 */
const PATHS: Dialect = {
  ofPattern(pattern) {
    const anchored = /[/\\]/.test(pattern.slice(0, -1));
    return [...(anchored ? [] : [GLOBSTAR]), ...segmentsOf(pattern), GLOBSTAR];
  },
  ofSubject: segmentsOf,
};

/** For names of packages, branches and symbols: whole, without case, and `*` matches anything. */
const NAMES: Dialect = {
  ofPattern: (pattern) => [pattern.toLowerCase()],
  ofSubject: (name) => [name.toLowerCase()],
};

function tokensOf(segment: string): Token[] {
  if (!/[*?]/.test(segment)) return [segment];
  const parts = segment.match(/[*?]|[^*?]+/g)!;
  return parts.map((part) => (part === "*" ? STAR : part === "?" ? ANY_CHARACTER : part));
}

/** Gives the places at which the patterns that match a subject end. */
function finderOf(
  { ofPattern, ofSubject }: Dialect,
  patterns: readonly string[],
): (subject: string) => Place<string>[] {
  const segmented = [...new Set(patterns)].flatMap((value) =>
    readingsOf(value).map((reading) => ({ segments: ofPattern(reading), value })),
  );
  const start = startOf(segmented, tokensOf);
  return (subject) =>
    [...ofSubject(subject).reduce(reachAfter, start)].filter(({ values }) => values.length > 0);
}

export function nameMatcher(patterns: readonly string[]): (name: string) => boolean {
  const find = finderOf(NAMES, patterns);
  return (name) => find(name).length > 0;
}

/** Which subjects some of the patterns match. */
export interface Coverage {
  coversAny(patterns: readonly string[]): boolean;
  coveredBy(patterns: readonly string[]): Set<string>;
}

/** Give it the patterns of all rules together, and ask about each rule's afterwards. */
export function pathCoverage(patterns: readonly string[]): (paths: Iterable<string>) => Coverage {
  return coverageBy(finderOf(PATHS, patterns));
}

export function nameCoverage(patterns: readonly string[]): (names: Iterable<string>) => Coverage {
  return coverageBy(finderOf(NAMES, patterns));
}

function coverageBy(find: ReturnType<typeof finderOf>): (subjects: Iterable<string>) => Coverage {
  return (subjects) => {
    const byPlace = new Map<Place<string>, string[]>();
    for (const subject of new Set(subjects)) {
      for (const place of find(subject)) append(byPlace, place, subject);
    }
    const byPattern = new Map<string, string[][]>();
    for (const [{ values }, matched] of byPlace) {
      for (const pattern of values) append(byPattern, pattern, matched);
    }
    return {
      coversAny: (patterns) => patterns.some((pattern) => byPattern.has(pattern)),
      coveredBy: (patterns) =>
        new Set([...new Set(patterns.flatMap((pattern) => byPattern.get(pattern) ?? []))].flat()),
    };
  };
}

const MOST_REPEATS = 2;
const MOST_CHOICES = 12;

/** A repository's regular expression, unless it is invalid or could backtrack for long. */
export function boundedRegExp(source: string, ignoresCase = false): RegExp | undefined {
  const shape = source.replace(/\\[^1-9k]|\[(?:\\.|[^\\\][])*\]/g, "a").replace(/\(\?[:!=]/g, "(");
  const count = (marks: RegExp): number => shape.match(marks)?.length ?? 0;
  const repeats = count(/[*+{]/g) - Number(shape.startsWith("^") && !shape.includes("|"));
  if (/\)[*+{]|\\/.test(shape) || repeats > MOST_REPEATS || count(/[?(]/g) > MOST_CHOICES)
    return undefined;
  // Groups in a row multiply their alternatives.
  if (count(/\|[^()|]*\)/g) > MOST_REPEATS + 1) return undefined;
  try {
    return new RegExp(source, ignoresCase ? "i" : "");
  } catch {
    return undefined;
  }
}
