// Calls in a row, such as `app.route("/a").get(list)`, in any language that writes them so.
import { endOfQuoted } from "../../languages/tokens.js";
import type { Code } from "../code.js";
import { itemsAt } from "../expressions.js";

export interface Span {
  readonly at: number;
  readonly end: number;
}

/** One call. It starts at its name, and ends after its closing bracket. */
export interface Step extends Span {
  readonly name: string;
  readonly items: readonly string[];
}

export interface Chain {
  /** The names before the first call, joined by dots. Empty after anything else. */
  readonly receiver: string;
  /** What precedes the receiver on its line. */
  readonly before: string;
  /** The variable that takes the result. */
  readonly assigned: string | undefined;
  readonly steps: readonly [Step, ...Step[]];
}

/** Of one pattern in one file. */
const MOST_MATCHES = 5_000;
/** Each call inside another is read again, so this keeps the cost linear. */
const MAX_NESTING = 24;
const LOOK_BEHIND = 160;

const CALL = /([\w$]+)\s*(?:(?:::)?<[^()=]{0,300}>)?\(/y;
const NEXT_CALL = /\s*(?:\??\.|->)\s*(?=[\w$])/y;
const SEPARATOR = /\s*(?:[?!]?\.|->|::)\s*/g;
const NAME_CHARACTER = /[\w$]/;
const ASSIGNED = /(?<![\w$])([\w$]+)(?:\s*:\s*[\w.<>]+)?\s*:?=\s*(?:new\s+)?$/;

/** Those that lie in code, and not in a string. */
export function* matchesIn({ text, bare }: Code, pattern: RegExp): Generator<RegExpExecArray> {
  let count = 0;
  for (const match of text.matchAll(pattern)) {
    if (++count > MOST_MATCHES) return;
    if (bare[match.index] === text[match.index]) yield match;
  }
}

/** The offset after the bracket that closes the one before `from`. */
export function closeOf(text: string, from: number): number {
  let [at, depth] = [from, 0];
  for (; at < text.length && depth <= MAX_NESTING; at++) {
    const character = text[at]!;
    if ("\"'`".includes(character)) at = endOfQuoted(text, at, character === "`") - 1;
    else if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && depth-- === 0) return at + 1;
  }
  return at;
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The call whose name starts at the offset. */
export function stepAt({ text }: Code, at: number): Step | undefined {
  const call = matchAt(CALL, text, at);
  if (call === null) return undefined;
  const from = at + call[0].length;
  const end = closeOf(text, from);
  return { name: call[1]!, items: itemsAt(text.slice(from, end), 0), at, end };
}

/** Each chain that has a call which the pattern finds, from that call on. */
export function* chainsIn(code: Code, pattern: RegExp): Generator<Chain> {
  const read = new Set<number>();
  for (const { 0: found, index } of matchesIn(code, pattern)) {
    const at = index + found.search(NAME_CHARACTER);
    const first = read.has(at) ? undefined : stepAt(code, at);
    if (first === undefined) continue;
    const steps: [Step, ...Step[]] = [first];
    for (let step: Step | undefined = first; step && steps.length < MOST_MATCHES;) {
      const next = matchAt(NEXT_CALL, code.text, step.end);
      step = next ? stepAt(code, step.end + next[0].length) : undefined;
      if (step === undefined) break;
      steps.push(step);
      read.add(step.at);
    }
    yield { ...headOf(code, at), steps };
  }
}

function headOf({ text }: Code, at: number): Omit<Chain, "steps"> {
  const behind = text.slice(Math.max(0, at - LOOK_BEHIND), at).replace(SEPARATOR, ".");
  let start = behind.length;
  while (start > 0 && (behind[start - 1] === "." || NAME_CHARACTER.test(behind[start - 1]!)))
    start--;
  const before = behind.slice(behind.lastIndexOf("\n", start) + 1, start);
  return {
    receiver: behind.slice(start).replace(/^\.|\.$/g, ""),
    before,
    assigned: ASSIGNED.exec(before)?.[1],
  };
}
