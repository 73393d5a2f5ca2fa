// The gate for all that is not a repository's file: what people and agents type, and what repeats it.
import type { LanguageId } from "../../model/languages.js";
import { pacer } from "../../model/pace.js";
import { findSecrets, masked } from "./content.js";
import { MASK } from "./rule.js";
import { secretPartsOf, secretsInSentences } from "./typed-prose.js";

/** Typed text has no file name. It is also read as each format of which it may hold a piece. */
const PASTED_FORMATS: readonly (readonly [LanguageId, RegExp])[] = [
  ["yaml", /[\s:=]/],
  ["properties", /[\s:=]/],
  ["dockerfile", /(?:ENV|ARG)[ \t]/],
  ["xml", /<\/|\/>/],
];

/** Real text settles in two. The limit keeps the cost of made-up text linear. */
const MOST_ROUNDS = 8;
const LONE_SURROGATE = /\p{Cs}/gu;

/** No field that is stored may be longer. */
const LONGEST_AHEAD = 50_000;

/** What the gate made of the strings of each request under way. */
const gatedAhead = new Set<ReadonlyMap<string, string>>();

/** A copy of a JSON value in which each string has passed the gate. A second pass changes nothing. */
export function withoutSecrets<Value>(value: Value): Value {
  return mapStrings(value, gated);
}

export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, change)) as Value;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(
    fields.map(([name, field]) => [name, mapStrings(field, change)]),
  ) as Value;
}

/** For an error that is handed to code which logs or keeps it: the library's caller, or BullMQ. */
export function errorWithoutSecrets(error: unknown): unknown {
  const seen = new Set<unknown>();
  for (let each = error; each instanceof Error && !seen.has(each); each = each.cause) {
    seen.add(each);
    const { message, stack } = withoutSecrets({ message: each.message, stack: each.stack });
    if (message !== each.message) Object.assign(each, { message, stack });
  }
  return error;
}

/** For pino. A finished line holds the message, the fields and the errors with their causes. */
export const LOG_GATE = {
  streamWrite: (line: string): string => `${JSON.stringify(withoutSecrets(JSON.parse(line)))}\n`,
};

/**
 * Runs `work`, in which the gate already knows every string of `value`. They pass it beforehand, one
 * by one, so that other requests are answered in between, and none passes it twice.
 */
export async function withGateAhead<Result>(
  value: unknown,
  work: () => Promise<Result>,
): Promise<Result> {
  const texts = new Set<string>();
  mapStrings(value, (text) => (texts.add(text), text));
  const known = new Map<string, string>();
  const pace = pacer();
  for (const text of texts) {
    if (text.length > LONGEST_AHEAD) continue;
    const safe = gated(text);
    known.set(text, safe).set(safe, safe);
    await pace();
  }
  gatedAhead.add(known);
  try {
    return await work();
  } finally {
    gatedAhead.delete(known);
  }
}

function gated(typed: string): string {
  for (const known of gatedAhead) if (known.has(typed)) return known.get(typed)!;
  // A database would store another character, and the same text would then count as an edit.
  let text = typed.replace(LONE_SURROGATE, "\uFFFD");
  // A mask can change how the text beside it is read.
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const next = gatedOnce(text);
    if (next === text) return text;
    text = next;
  }
  return MASK;
}

function gatedOnce(text: string): string {
  const formats = PASTED_FORMATS.filter(([, sign]) => sign.test(text)).map(([format]) => format);
  const found = [...findSecrets(text, "text", formats), ...secretsInSentences(text)];
  if (found.length === 0) return text;
  const distinct = new Map(found.map((span) => [`${span.start} ${span.end}`, span]));
  const secrets = [...distinct.values()].flatMap((span) => secretPartsOf(text, span));
  return masked(text, secrets).text;
}
