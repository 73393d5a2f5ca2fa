import {
  HOLE,
  INDENT,
  type Lexer,
  lexiconOf,
  lineComment,
  NAME,
  type Opener,
  quoted,
} from "../scan/lexer.js";
import { closeBlock, endingStatements } from "../table/lexicon.js";
import { endOfMatch, isCapitalised } from "../tokens.js";

/** A module's dotted name, as one token. */
export const ALIAS = "an alias";
/** A key with its colon. Its text is no word, so that no statement ends or starts with it. */
export const LABEL = "a label";

const DOTTED = /\w+(?:\.[A-Z]\w*)*/y;
const SIGIL = /~(?:[a-z]|[A-Z][A-Z\d]*)[/|"'([{<]/y;
const CHARACTER = /\?\\?[^]/y;
const ATOM = /:(?:[\w@]+[?!]?|%?\{\}|<<>>)/y;
const MARKUP_CALL =
  /<%!--[^]*?(?:--%>|$)|(?:<(?=[\w.]{0,200}\.)\.?|(?<![\w.@])(?=[\w.]{1,200}[?!]?\())(?:([A-Z][\w.]{0,200})\.)?([a-z_]\w*[?!]?)(?![\w.])/g;
const PAIRS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };

const hole: Opener = (lexer, at) => (lexer.text[at + 1] === "{" ? lexer.hole(at + 2) + 1 : at);

/** From its opening mark. Its end is a token too, so that its last line is known. */
function readString(lexer: Lexer, start: number, hasHoles = true): number {
  const mark = lexer.text[start]!;
  const isLong = "\"'".includes(mark) && lexer.text.startsWith(mark.repeat(3), start);
  const closer = isLong ? mark.repeat(3) : (PAIRS[mark] ?? mark);
  const holes = hasHoles && { hole, holeStarts: "#" };
  const end = quoted(lexer, start, start + closer.length, { closer, isMultiline: true, ...holes });
  if (/~[HL]$/.test(lexer.text.slice(Math.max(0, start - 2), start))) readMarkup(lexer, start, end);
  return lexer.literal(end - 1, end);
}

/** The components and calls in Phoenix's markup, whose pieces of code need not be whole. */
function readMarkup(lexer: Lexer, start: number, end: number): void {
  const depth = lexer.open.length;
  for (const { 1: module, 2: name, index } of lexer.text.slice(start, end).matchAll(MARKUP_CALL)) {
    if (name === undefined) continue;
    lexer.begin(HOLE);
    if (module) {
      lexer.push(ALIAS, start + index, module);
      lexer.add(".");
    }
    lexer.push(NAME, start + index, name);
    lexer.begin("(");
    lexer.closeDownTo(depth);
  }
}

function word(lexer: Lexer, start: number, wordEnd: number, keyword: string | undefined): number {
  const { text } = lexer;
  const written = text.slice(start, wordEnd);
  const end = wordEnd + Number(/^[?!](?!=)/.test(text.slice(wordEnd, wordEnd + 2)));
  if (/^:\s/.test(text.slice(end, end + 2))) {
    lexer.push(LABEL, start, "");
    return end + 1;
  }
  if (isCapitalised(written) || written === "__MODULE__") {
    const dottedEnd = Math.max(wordEnd, endOfMatch(DOTTED, text, start));
    lexer.push(ALIAS, start, text.slice(start, dottedEnd));
    return dottedEnd;
  }
  if (keyword === undefined || end > wordEnd) return lexer.name(start, end);
  if (keyword === "end") return closeBlock(lexer, INDENT, end);
  lexer.push(keyword, start, keyword);
  if (keyword === "do" || keyword === "fn") lexer.begin(INDENT);
  return end;
}

export const LEXICON = lexiconOf({
  keywords: "and do end fn in not or when",
  marks: "-> <- >> |> => :: .. \\\\",
  accessors: ".",
  wordCharacters: "@",
  word,
  openers: {
    '"': (lexer, start) => readString(lexer, start),
    "'": (lexer, start) => readString(lexer, start),
    "#": lineComment,
    "?": (lexer, start) => lexer.literal(start, endOfMatch(CHARACTER, lexer.text, start)),
    ":"(lexer, start) {
      const end = endOfMatch(ATOM, lexer.text, start);
      return end > start + 1 ? lexer.literal(start, end) : start;
    },
    "~"(lexer, start) {
      const opened = endOfMatch(SIGIL, lexer.text, start);
      if (opened === start + 1) return start;
      const end = readString(lexer, opened - 1, !isCapitalised(lexer.text[start + 1]));
      // Its modifiers.
      return lexer.endOfWord(end);
    },
  },
  atLineStart: endingStatements("and do in or when"),
});
