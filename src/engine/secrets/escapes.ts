// Text inside text: JSON in a JSON string, a notebook's cells, HTML entities, an encoded URL.
import type { LanguageId } from "../../model/languages.js";
import type { Scan } from "./rule.js";

const ESCAPE_STARTS = ["\\", "&", "%"];
const ENCODED_SIGN = String.raw`\\"|\\u00[23]|&(?:quot|apos|lt|#3[49]|#x2[27]);|%(?:22|3[ADad])`;
const IN_ANY_TEXT = new RegExp(ENCODED_SIGN, "g");
/** In a program, a line with `\n` is mostly code. In data it is a string. */
const IN_DATA = new RegExp(String.raw`${ENCODED_SIGN}|\\[n/]`, "g");
const DATA_LANGUAGES = new Set<LanguageId>(["json", "notebook", "table", "yaml", "toml", "hcl"]);

const ESCAPE =
  /\\(?:u([\da-f]{4})|(.))|&(?:#x([\da-f]{2})|#(\d{2})|(quot|apos|lt|gt|amp));|%([2-7][\da-f])/gi;
const NAMED: Record<string, string> = {
  n: "\n",
  r: "\r",
  t: "\t",
  quot: '"',
  apos: "'",
  lt: "<",
  gt: ">",
  amp: "&",
};
const WORTH_DECODING = /pass|pwd|secret|token|key|auth|cred|@|%40|hooks/i;

/** A decoded view of each stretch that holds escapes in any reading. What is hidden in it is hidden there. */
export function* escapedParts(readings: readonly Scan[]): Generator<Scan> {
  const scan = readings[0]!;
  if (!ESCAPE_STARTS.some((start) => scan.text.includes(start))) return;
  const seen = new Set<string>();
  for (const isData of new Set(readings.map(({ language }) => DATA_LANGUAGES.has(language)))) {
    for (const [start, end] of escapedStretches(scan.text, isData)) {
      const part = scan.text.slice(start, end);
      if (!WORTH_DECODING.test(part) || seen.has(`${start} ${end}`)) continue;
      seen.add(`${start} ${end}`);
      yield decoded(scan, start, part);
    }
  }
}

function escapedStretches(text: string, isData: boolean): [start: number, end: number][] {
  const stretches: [number, number][] = [];
  const signs = isData ? IN_DATA : IN_ANY_TEXT;
  // A part never reaches over a real quote, so hiding in it leaves the outer string whole.
  const boundaries = isData ? '\n"' : "\n\"'`";
  let end = 0;
  for (let sign; (sign = signs.exec(text)); signs.lastIndex = Math.max(end, signs.lastIndex)) {
    let start = sign.index;
    while (start > end && !boundaries.includes(text[start - 1]!)) start--;
    for (end = start; end < text.length && !boundaries.includes(text[end]!); end++) {
      if (text[end] === "\\" && text[end + 1] !== "\n") end++;
    }
    stretches.push([start, end]);
  }
  return stretches;
}

function decoded(scan: Scan, offset: number, part: string): Scan {
  const origins = new Int32Array(part.length + 1);
  let length = 0;
  let copied = 0;
  const copyUpTo = (end: number): void => {
    while (copied <= end) origins[length++] = offset + copied++;
  };
  let text = "";
  for (const match of part.matchAll(ESCAPE)) {
    const [escape, unicode, letter, entity, decimal, name, percent] = match;
    const code = decimal ? Number(decimal) : parseInt(unicode ?? entity ?? percent ?? "", 16);
    const character = Number.isNaN(code)
      ? (NAMED[letter ?? name!.toLowerCase()] ?? letter!)
      : String.fromCharCode(code);
    text += part.slice(copied, match.index) + character;
    copyUpTo(match.index);
    copied = match.index + escape.length;
  }
  text += part.slice(copied);
  copyUpTo(part.length);
  return {
    text,
    language: "text",
    hide: (start, end) => scan.hide(origins[start]!, origins[end]!),
  };
}
