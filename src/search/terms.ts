import { stem } from "./stem.js";

const WORD = /[\p{L}\p{M}\p{N}_]+/gu;
const PLAIN_WORD = /^[a-z]{2,80}$/;
const NOT_ASCII = /[^\w]/;
const ASCII_PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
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
  if (PLAIN_WORD.test(word)) return STOP_WORDS.has(word) ? [] : [stem(word)];
  if (!NOT_ASCII.test(word)) return termsOfIdentifier(word, ASCII_PART);
  const folded = word.normalize("NFKD").replace(LATIN_ACCENT, "").normalize("NFC");
  return folded
    .split(UNSPACED_RUN)
    .flatMap((run, position) =>
      position % 2 === 1 ? characterPairs(run) : termsOfIdentifier(run, PART),
    );
}

export function termsOfText(text: string): string[] {
  return wordsOf(text).flatMap(termsOfWord);
}

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

function termsOfIdentifier(identifier: string, partPattern: RegExp): string[] {
  if (identifier.length > LONGEST_IDENTIFIER) return [];
  const parts = identifier.match(partPattern)?.map((part) => part.toLowerCase()) ?? [];
  if (looksRandom(identifier, parts)) return [];
  const terms = parts.filter(isSearchable).map(stem);
  // Joined without separators, so that `get_user` finds `getUser`.
  if (parts.length > 1) terms.push(stem(parts.join("")));
  return terms;
}

function isSearchable(part: string): boolean {
  if (part.length < 2 || STOP_WORDS.has(part)) return false;
  return part.length <= LONGEST_NUMBER || !DIGITS.test(part);
}

/** Hashes and base64 fall into many tiny parts, which would only swell the index. */
function looksRandom(identifier: string, parts: readonly string[]): boolean {
  return parts.length >= 7 && identifier.length < parts.length * 3;
}

function characterPairs(run: string): string[] {
  const characters = Array.from(run);
  if (characters.length === 1) return characters;
  return characters.slice(1).map((character, position) => characters[position]! + character);
}

/** Of one identifier's terms, those of its parts. */
export function withoutWhole(terms: readonly string[]): readonly string[] {
  return terms.length > 2 ? terms.slice(0, -1) : terms;
}
