import { LANGUAGES, type LanguageId } from "../../../model/languages.js";
import { openQuote, quotedAt, type Literal } from "../literals.js";
import { LOOK_BACK, lineBefore, matchAt, type Scan } from "../rule.js";

/**
 * How far a value's surroundings can be trusted to hold values.
 * - `config` and `number`: whatever stands there is the value.
 * - `code`: a string, which may also be a label or the name of a field.
 * - `sample`: a bare word in a document, which may also be an expression.
 * - `prose`: a word that may also be part of a sentence.
 * - `nearby`: nothing but its place ties it to the name.
 */
export type Context = "config" | "number" | "code" | "sample" | "prose" | "nearby";

/** The value that a name is given. */
export interface Binding extends Literal {
  readonly context: Context;
}

/** The values in an expression or a list after a name. Other names may stand in it too. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly bindings: readonly Binding[];
}

/** A name in its text: `start` and `end` bound it, and `before` is its line up to `start`. */
export interface Site extends Pick<Scan, "text" | "language"> {
  readonly scan: Scan;
  readonly start: number;
  readonly end: number;
  readonly before: string;
}

export const COMMAND_FORMATS = new Set<LanguageId>([
  "shell",
  "fish",
  "dockerfile",
  "batch",
  "makefile",
  "yaml",
]);

export const isConfig = (language: LanguageId): boolean =>
  LANGUAGES[language].category === "config" || COMMAND_FORMATS.has(language);
export const isProse = (language: LanguageId): boolean => LANGUAGES[language].category === "prose";
export const isProgram = (language: LanguageId): boolean =>
  !isConfig(language) && !isProse(language);

const COMMENT = /\/\/|\/\*|#|^\s*(?:\*|--)/;

/** In a minified line, nothing can be counted from the line's start. */
export const isComment = (before: string): boolean =>
  before.length < LOOK_BACK && COMMENT.test(before);

export function within(context: Context, literal: Literal | undefined): Binding | undefined {
  return literal && { start: literal.start, end: literal.end, form: literal.form, context };
}

const CLOSING_QUOTE = /(?<!["']\]? ?[:=] ?)["'`](?: ?\+[ \w$(]|[,;)\]}]|\.concat\()/y;

/** A quote after `"password=` closes the string that the name is in, and opens no value. */
export function valueInLine(text: string, at: number): Literal | undefined {
  const quoted = quotedAt(text, at);
  if (!quoted) return undefined;
  const line = lineBefore(text, at);
  // In a minified line, quotes cannot be counted from the line's start.
  const closes =
    line.length < LOOK_BACK ? openQuote(line) === text[at] : matchAt(CLOSING_QUOTE, text, at);
  return closes ? { ...quoted, end: quoted.start } : quoted;
}
