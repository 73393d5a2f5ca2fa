// Patterns come from people, agents and repositories, and glob libraries build regular expressions
// that one can stall for hours. So matching here never backtracks further than the last wildcard.
// Brackets and parentheses are plain text: `app/[id]/(shop)` is a real path.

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
function readingsOf(patterns: readonly string[]): string[] {
  return [...new Set([...patterns, ...patterns.flatMap(splitAtCommas)])].flatMap(alternativesOf);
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

/**
 * As in CODEOWNERS: `*` stays within a name and `**` crosses folders, a folder covers all that is
 * in it, and a pattern with no slash before its end matches at any depth.
 */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const compiled = readingsOf(patterns).map((pattern) => {
    const anchored = /[/\\]/.test(pattern.slice(0, -1));
    return [...(anchored ? [] : ["**"]), ...segmentsOf(pattern), "**"];
  });
  return (path) => {
    const segments = segmentsOf(path);
    return compiled.some((pattern) => matchesSequence(pattern, segments, "**", matchesWildcards));
  };
}

/** For names of packages, branches and symbols: whole, without case, and `*` matches anything. */
export function nameMatcher(patterns: readonly string[]): (name: string) => boolean {
  const compiled = readingsOf(patterns).map((pattern) => pattern.toLowerCase());
  return (name) => compiled.some((pattern) => matchesWildcards(pattern, name.toLowerCase()));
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
