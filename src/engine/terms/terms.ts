import { asciiPartBounds } from "./ascii-parts.js";
import { stem } from "./stem.js";

const WORD = /[\p{L}\p{M}\p{N}_]+/gu;
const PART = /\p{Lu}+(?![\p{Ll}\p{M}])|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
const LATIN_ACCENT = /[\u0300-\u036f]/g;
/** Scripts that put no space between words, or join particles to them. */
const UNSPACED_RUN = /([\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}]+)/u;
const DIGITS = /^\d+$/;

const LONGEST_IDENTIFIER = 80;
const LONGEST_NUMBER = 6;

// Only words that no search of code could want. A task has a longer list of its own.
const STOP_WORDS = new Set(
  "an and are as at be by for if in is it of on or that the this to was with".split(" "),
);

/** The terms of one run of letters, digits and `_`: `parseURLs` gives pars, url and parseurl. */
export function termsOfWord(word: string): string[] {
  const bounds = asciiPartBounds(word);
  if (bounds !== undefined) return termsOfAscii(word, bounds);
  const folded = word.normalize("NFKD").replace(LATIN_ACCENT, "").normalize("NFC");
  if (!UNSPACED_RUN.test(folded)) return termsOfIdentifier(folded);
  return folded
    .split(UNSPACED_RUN)
    .flatMap((run, position) =>
      position % 2 === 1 ? characterPairs(run) : termsOfIdentifier(run),
    );
}

export function termsOfText(text: string): string[] {
  // Most names are one ASCII word.
  const bounds = asciiPartBounds(text);
  return bounds ? termsOfAscii(text, bounds) : wordsOf(text).flatMap(termsOfWord);
}

const MOST_REMEMBERED_NAMES = 20_000;
const termsByName = new Map<string, readonly string[]>();

/** For the names of definitions and folders, which come again and again. */
export function termsOfName(name: string): readonly string[] {
  let terms = termsByName.get(name);
  if (terms === undefined) {
    if (termsByName.size === MOST_REMEMBERED_NAMES) termsByName.clear();
    // Cut from a text, a string keeps all of that text alive. Its copy does not.
    const copy = Buffer.from(name).toString();
    termsByName.set(copy, (terms = termsOfText(copy)));
  }
  return terms;
}

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

function termsOfAscii(identifier: string, bounds: readonly number[]): string[] {
  if (isNoise(identifier, bounds.length / 2)) return [];
  const lower = identifier.toLowerCase();
  const parts: string[] = [];
  for (let at = 0; at < bounds.length; at += 2) parts.push(lower.slice(bounds[at], bounds[at + 1]));
  return termsOfParts(parts);
}

function termsOfIdentifier(identifier: string): string[] {
  if (identifier.length > LONGEST_IDENTIFIER) return [];
  const parts = identifier.match(PART)?.map((part) => part.toLowerCase()) ?? [];
  return isNoise(identifier, parts.length) ? [] : termsOfParts(parts);
}

function termsOfParts(parts: readonly string[]): string[] {
  const terms: string[] = [];
  for (const part of parts) if (isSearchable(part)) terms.push(stem(part));
  // Joined without separators, so that `get_user` finds `getUser`.
  if (parts.length > 1) terms.push(stem(parts.join("")));
  return terms;
}

function isSearchable(part: string): boolean {
  if (part.length < 2 || STOP_WORDS.has(part)) return false;
  return part.length <= LONGEST_NUMBER || !DIGITS.test(part);
}

/** Hashes and base64 fall into many tiny parts, which would only swell the index. */
function isNoise({ length }: string, partCount: number): boolean {
  return length > LONGEST_IDENTIFIER || (partCount >= 7 && length < partCount * 3);
}

function characterPairs(run: string): string[] {
  const characters = Array.from(run);
  if (characters.length === 1) return characters;
  return characters.slice(1).map((character, position) => characters[position]! + character);
}

/** How many of one identifier's terms are those of its parts. The whole comes after them. */
export function partCountOf(termCount: number): number {
  return termCount > 2 ? termCount - 1 : termCount;
}
