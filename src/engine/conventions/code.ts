// Tells code from comments and strings, for the languages that conventions are written in.
import type { LanguageId } from "../../model/languages.js";
import { scriptOf } from "../languages/components/script-blocks.js";
import { Scanner } from "../languages/javascript/scanner.js";

export interface Code {
  /** With spaces for comments, and for the line breaks in them. */
  readonly text: string;
  /** The same, with spaces for what strings hold. */
  readonly bare: string;
}

export type Reader = (text: string, language: LanguageId) => Code;

export const SCRIPTS: readonly LanguageId[] = ["javascript", "typescript", "tsx"];
export const COMPONENTS: readonly LanguageId[] = ["vue", "svelte", "astro"];
export const PAGES: readonly LanguageId[] = ["html", "template"];

function blank(text: string): string {
  return " ".repeat(text.length);
}

const QUOTED = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/;

// Whatever opens also matches where it is never closed, so that no text is searched twice.
function readerOf(comments: RegExp, strings?: RegExp): (text: string) => Code {
  const pattern = new RegExp(comments.source + (strings ? `|(${strings.source})` : ""), "g");
  return (raw) => {
    let [text, bare, copied] = ["", "", 0];
    for (let found = pattern.exec(raw); found !== null; found = pattern.exec(raw)) {
      const { 0: span, index } = found;
      const before = raw.slice(copied, index);
      const isString = strings !== undefined && found.at(-1) !== undefined;
      text += before + (isString ? span : blank(span));
      bare += before + (isString ? span[0]! + blank(span.slice(1)) : blank(span));
      copied = index + span.length;
    }
    return { text: text + raw.slice(copied), bare: bare + raw.slice(copied) };
  };
}

export const asWritten: Reader = (text) => ({ text, bare: text });
export const python = readerOf(/#.*|("""|''')[^]*?(?:\1|$)/, QUOTED);
export const elixir = readerOf(/#.*|"""[^]*?(?:"""|$)/, QUOTED);
export const go = readerOf(/\/\/.*|\/\*[^]*?(?:\*\/|$)/, RegExp(`${QUOTED.source}|\`[^\`]*\`?`));
export const jinja = readerOf(
  /\{#(?![\w-]{1,60}\})[^]*?(?:#\}|$)|\{%-?\s*(comment|raw|verbatim)\b[^]*?(?:\{%-?\s*end\1|$)/,
);
export const goTemplate = readerOf(/\{\{-?\s*\/\*[^]*?(?:\*\/|$)/);
export const blade = readerOf(/\{\{--[^]*?(?:--\}\}|$)|@verbatim[^]*?(?:@endverbatim|$)|@@\w+/);
export const html = readerOf(
  /<!--[^]*?(?:-->|$)|\{\{--[^]*?(?:--\}\}|$)|\{#\s[^]*?(?:#\}|$)|<%#[^]*?(?:%>|$)|\{%\s*comment\b[^]*?(?:endcomment|$)|\{\{-?\s*\/\*[^]*?(?:\*\/|$)/,
);

const plainPhp = readerOf(
  /\/\/.*|#(?!\[).*|\/\*[^]*?(?:\*\/|$)|<<<['"]?(\w+)[^]*?(?:\n[ \t]*\1\b|$)/,
  /"(?:\\[^]|[^"\\])*"?|'(?:\\[^]|[^'\\])*'?/,
);

export function isPlainPhp(text: string): boolean {
  return /^\s*<\?php/.test(text) && !/\?>\s*[<@]/.test(text);
}

export const php: Reader = (text) => (isPlainPhp(text) ? plainPhp(text) : blade(text));

const plainRuby = readerOf(
  /#.*|\n=begin[^]*?(?:\n=end|$)|<<[~-]['"]?([A-Z_]+)[^]*?(?:\n[ \t]*\1\b|$)/,
  QUOTED,
);
const ERB_TEXT = /(?:^|-?%>)[^]*?(?:<%(?![%#])[=-]*|$)/g;
const INDENTED_COMMENT = /^([ \t]*)(?:-#|\/).*(?:\n(?:\1[ \t].*)?$)*/gm;
/** In Haml and Slim code follows `=` or `-`, after a tag if there is one, and goes on after a comma. */
const INDENTED_TEXT = /^(?<!,\n)(?:[ \t]*(?:-|[\w%.#-]*(?:[{(].{0,300}?[})])? ?[!&]?=+)|.*)/gm;

/** Ruby itself, or what ERB, Haml or Slim holds of it. */
export const ruby: Reader = (text, language) => {
  if (language === "ruby") return plainRuby(text);
  if (!text.includes("<%"))
    return plainRuby(text.replace(INDENTED_COMMENT, "").replace(INDENTED_TEXT, ""));
  return plainRuby(text.replace(ERB_TEXT, "\n"));
};

/** JavaScript, JSON, or a component's script blocks. */
export const script: Reader = (whole, language) => {
  const raw = COMPONENTS.includes(language) ? scriptOf(whole, language).code : whole;
  const scanner = new Scanner(raw);
  /** For each open brace, whether a template literal goes on after it. */
  const braces: boolean[] = [];
  let [text, bare, copied] = ["", "", 0];
  for (let kind = scanner.next(); kind !== "end"; kind = scanner.next()) {
    const mark = kind === "mark" ? raw[scanner.start] : undefined;
    const inTemplate = mark === "`" || (mark === "}" && braces.pop() === true);
    if (mark === "{") braces.push(false);
    if (inTemplate && scanner.skipTemplateText()) braces.push(true);
    if (!inTemplate && kind !== "comment" && kind !== "literal") continue;
    const start = kind === "comment" ? scanner.start : scanner.start + 1;
    const [before, span] = [raw.slice(copied, start), raw.slice(start, scanner.end)];
    text += before + (kind === "comment" ? blank(span) : span);
    bare += before + blank(span);
    copied = scanner.end;
  }
  return { text: text + raw.slice(copied), bare: bare + raw.slice(copied) };
};
