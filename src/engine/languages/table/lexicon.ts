// Pieces of a lexicon that several languages share.
import {
  CLOSE,
  INDENT,
  interned,
  type Lexer,
  LITERAL,
  type Opener,
  quoted,
  slashComment,
} from "../scan/lexer.js";

const COMMENT_MARK = /\/\*|\*\//g;
const ENDS_LINE = new Set([LITERAL, CLOSE, ...interned("> ? ! !! * ++ --")]);
const STARTS_LINE = new Set([LITERAL, ...interned("( [ @ # ! - ++ -- ::")]);

export const nestingComment: Opener = (lexer, start) => {
  const { text } = lexer;
  if (text[start + 1] !== "*") return slashComment(lexer, start);
  COMMENT_MARK.lastIndex = start;
  for (let depth = 0, mark; (mark = COMMENT_MARK.exec(text));) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return COMMENT_MARK.lastIndex;
  }
  lexer.unpaired++;
  return text.length;
};

export const quotedName: Opener = (lexer, start) => {
  const name = /^`([^`\n]+)`/.exec(lexer.text.slice(start, start + 300))?.[1];
  return name === undefined ? start : lexer.name(start + 1, start + 1 + name.length) + 1;
};

/** `$name` and `${code}`. */
export const dollarHole: Opener = (lexer, start) => {
  const { text } = lexer;
  if (text[start + 1] === "{") return lexer.hole(start + 2) + 1;
  const name = /^[a-z_]\w*/i.exec(text.slice(start + 1, start + 200))?.[0];
  if (name === undefined) return start;
  lexer.aside(start + 1, start + 1 + name.length, ";");
  return start + 1 + name.length;
};

/** A string in one quote or in three. Its end is a token too, so that its last line is known. */
export function readString(
  lexer: Lexer,
  start: number,
  quoting: (isLong: boolean) => Omit<Parameters<typeof quoted>[3], "closer">,
  fence = "",
): number {
  const { text } = lexer;
  const quote = text[start]!;
  const isLong = text.startsWith(quote.repeat(3), start);
  const opener = isLong ? quote.repeat(3) : quote;
  const closing = { ...quoting(isLong), closer: opener + fence, isMultiline: isLong };
  let end = quoted(lexer, start, start + opener.length, closing);
  while (isLong && text[end] === quote) end++;
  return isLong ? lexer.literal(end - 1, end) : end;
}

/** Ends a statement at a line break, unless a mark or one of these words carries it on. */
export function endingStatements(
  joiners: string,
): (lexer: Lexer, token: string, indent: number, word: string) => void {
  const joins = new Set(interned(joiners));
  return (lexer, token, _indent, word) => {
    const { last, opener } = lexer;
    if (opener !== undefined && opener !== "{" && opener !== INDENT) return;
    const canEnd = lexer.words.at(-1) ? !joins.has(last) : ENDS_LINE.has(last);
    if (canEnd && (word ? !joins.has(word) : STARTS_LINE.has(token))) lexer.add(";");
  };
}

/** Closes a block at a word or mark that ends at `end`, so that its last line is known. */
export function closeBlock(lexer: Lexer, opener: string, end: number): number {
  lexer.close(opener);
  if (lexer.last === CLOSE) lexer.starts[lexer.starts.length - 1] = end - 1;
  return end;
}
