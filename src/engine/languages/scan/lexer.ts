import { remembered } from "../../../model/remember.js";
import { endOfLine, offsetAfter } from "../tokens.js";

// A token is a keyword, a mark or one of these. All are constants, so comparing two is quick.
export const NAME = "a name";
export const LITERAL = "a literal";
/** Opens code that is no part of the expression before it, as in a string's `${…}`. */
export const HOLE = "a hole";
/** Opens a block that has no bracket of its own. */
export const INDENT = "an indent";
/** Closes whatever was opened. Each opener has one, and the text ends with one more. */
export const CLOSE = "a closer";

/** Far beyond what people write, and well within the stack. */
export const MAX_NESTING = 400;

/** The text is nested too deeply, or is no code at all. */
export class Unreadable extends Error {}

/** Reads what starts at `start`, and gives its end. Giving `start` leaves it to be read as a mark. */
export type Opener = (lexer: Lexer, start: number) => number;

interface LexiconTable {
  readonly keywords: string;
  /** Beyond those that most languages have. */
  readonly marks?: string;
  /** After these, a keyword is a name. */
  readonly accessors: string;
  /** Beyond letters, digits and `_`. */
  readonly wordCharacters?: string;
  /** Comments and literals, by their first character. */
  readonly openers: Readonly<Record<string, Opener>>;
  /** Reads a word in the lexer's place, and gives its end. */
  readonly word?: (lexer: Lexer, start: number, end: number, keyword: string | undefined) => number;
  /** Called before the first token of a line, to end a statement or a block. */
  readonly atLineStart?: (lexer: Lexer, token: string, indent: number, word: string) => void;
}

export interface Lexicon {
  readonly table: LexiconTable;
  readonly accessors: ReadonlySet<string>;
}

interface Lookups {
  readonly word: LexiconTable["word"];
  readonly atLineStart: LexiconTable["atLineStart"];
  readonly keywords: ReadonlyMap<string, string>;
  readonly accessors: ReadonlySet<string>;
  /** The rest are by character code. */
  readonly classes: Uint8Array;
  readonly marks: readonly (readonly string[])[];
  readonly openers: readonly (Opener | undefined)[];
}

const SPACE = 0;
const MARK = 1;
const LETTER = 2;
const DIGIT = 3;
const ASCII = 128;
const TAB_WIDTH = 8;

/** `>` always stands alone, as it may end type arguments. */
const COMMON_MARKS = "... == != <= && || << ++ -- += -= *= /= %= &= |= ^=";
const BRACKETS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{" };
/** How many unclosed brackets one closer may end. */
const MOST_UNCLOSED = 3;

/** Property names are interned, so each of these is the very string that a literal in the code is. */
export function interned(list: string): string[] {
  const words = list.split(/\s+/).filter(Boolean);
  return Object.keys(Object.fromEntries(words.map((word) => [word, true])));
}

export function lexiconOf(table: LexiconTable): Lexicon {
  return { table, accessors: new Set(interned(table.accessors)) };
}

/** On first use: making those of all languages would add 8 ms to every start. */
const lookupsOf = remembered(({ table, accessors }: Lexicon): Lookups => {
  const characters = Array.from({ length: ASCII }, (_, code) => String.fromCharCode(code));
  const marks = interned(`${COMMON_MARKS} ${table.marks ?? ""} ${table.accessors}`)
    .filter((mark) => mark.length > 1)
    .sort((left, right) => right.length - left.length);
  const classOf = (character: string): number => {
    if (table.openers[character]) return MARK;
    if (character <= " ") return SPACE;
    if (/\d/.test(character)) return DIGIT;
    return /\w/.test(character) || table.wordCharacters?.includes(character) ? LETTER : MARK;
  };
  return {
    keywords: new Map(interned(table.keywords).map((word) => [word, word])),
    accessors,
    classes: Uint8Array.from(characters, classOf),
    marks: characters.map((first) => marks.filter((mark) => mark[0] === first)),
    openers: characters.map((first) => table.openers[first]),
    word: table.word,
    atLineStart: table.atLineStart,
  };
});

/** Cuts a text into tokens, without comments and the text of strings, and pairs its brackets. */
export class Lexer {
  readonly tokens: string[] = [];
  /** The text of a name or keyword, and otherwise empty. */
  readonly words: string[] = [];
  readonly starts: number[] = [];
  readonly lines: number[] = [];
  /** For an opener, the position of its closer, and otherwise zero. */
  readonly closers: number[] = [];
  /** The positions of the openers that are not closed yet. */
  readonly open: number[] = [];
  /** The last token. */
  last = ";";
  /** For the lexicon's own use: indents, or literals that are still to come. */
  readonly pending: number[] = [];
  /** How many more brackets were opened than closed. */
  unpaired = 0;
  /** How many of `open` lie outside the hole that is being read. */
  private floor = 0;
  private holes = 0;
  private line = 1;
  private lineEnd: number;
  private readonly lexicon: Lookups;

  constructor(
    readonly text: string,
    lexicon: Lexicon,
  ) {
    this.lexicon = lookupsOf(lexicon);
    this.lineEnd = endOfLine(text, 0);
  }

  /** Reads the whole text, or that part of it which is code. */
  readAll(from = 0): this {
    this.code(from, "");
    this.closeDownTo(0);
    this.add(CLOSE);
    return this;
  }

  /** Reads the code in a string, up to one of the characters `ends`, whose offset it gives. */
  hole(from: number, ends = "}"): number {
    return this.apart(() => this.code(from, ends));
  }

  /** Reads a stretch of code that stands apart from that around it, after a token of the caller's. */
  aside(from: number, end: number, first: string): void {
    this.apart(() => {
      this.add(first);
      return this.code(from, "", end);
    });
  }

  get isInHole(): boolean {
    return this.holes > 0;
  }

  private apart(read: () => number): number {
    if (++this.holes > MAX_NESTING) throw new Unreadable();
    const { floor } = this;
    this.begin(HOLE);
    this.floor = this.open.length;
    const end = read();
    this.closeDownTo(this.floor - 1);
    this.floor = floor;
    this.holes--;
    return end;
  }

  name(start: number, end: number): number {
    this.push(NAME, start, this.text.slice(start, end));
    return end;
  }

  literal(start: number, end: number): number {
    this.push(LITERAL, start, "");
    return end;
  }

  push(token: string, start: number, word: string): void {
    if (start > this.lineEnd) {
      const indent = this.indentAt(start);
      if (indent !== undefined) this.lexicon.atLineStart?.(this, token, indent, word);
      this.countLinesTo(start);
    }
    this.add(token, start, word);
  }

  private countLinesTo(offset: number): void {
    for (; offset > this.lineEnd; this.line++)
      this.lineEnd = endOfLine(this.text, this.lineEnd + 1);
  }

  /** Undefined when the line has begun with something else, such as the end of a long string. */
  private indentAt(start: number): number | undefined {
    const { text } = this;
    let indent = 0;
    let at = start - 1;
    for (; text[at] === " " || text[at] === "\t"; at--) indent += text[at] === " " ? 1 : TAB_WIDTH;
    // A slash is the end of a comment.
    return text[at] === "\n" || text[at] === "/" ? indent : undefined;
  }

  /** Adds a token that the text only implies. */
  add(token: string, start = 0, word = ""): void {
    this.tokens.push((this.last = token));
    this.words.push(word);
    this.starts.push(start);
    this.lines.push(this.line);
    this.closers.push(0);
  }

  begin(opener: string): void {
    this.open.push(this.tokens.length);
    this.add(opener);
  }

  /** The innermost opener that is not closed. */
  get opener(): string | undefined {
    return this.open.length === 0 ? undefined : this.tokens[this.open[this.open.length - 1]!];
  }

  closeDownTo(depth: number): void {
    while (this.open.length > Math.max(depth, 0)) {
      this.closers[this.open.pop()!] = this.tokens.length;
      this.add(CLOSE);
    }
  }

  /** Takes back the name that ends at `end`, if it is a literal's prefix such as the `f` of `f""`. */
  takePrefix(end: number, prefixes: RegExp): string {
    const at = this.tokens.length - 1;
    if (this.last !== NAME) return "";
    const word = this.words[at]!;
    if (this.starts[at]! + word.length !== end || !prefixes.test(word)) return "";
    this.truncate(at);
    return word;
  }

  /** Gives the way back to this point, for a reading that may prove wrong. */
  checkpoint(): () => void {
    const { line, lineEnd } = this;
    const { length } = this.tokens;
    const depth = this.open.length;
    return () => {
      this.truncate(length);
      this.open.length = depth;
      this.line = line;
      this.lineEnd = lineEnd;
    };
  }

  endOfWord(start: number): number {
    const { text } = this;
    const { classes } = this.lexicon;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code < ASCII ? classes[code]! < LETTER : isWideSpace(code)) break;
    }
    return end;
  }

  private truncate(length: number): void {
    for (const column of [this.tokens, this.words, this.starts, this.lines, this.closers])
      column.length = length;
    this.last = this.tokens[length - 1] ?? ";";
  }

  private code(from: number, ends: string, limit = this.text.length): number {
    const { text } = this;
    const { classes, openers } = this.lexicon;
    let at = from;
    while (at < limit) {
      const code = text.charCodeAt(at);
      const kind = code < ASCII ? classes[code] : isWideSpace(code) ? SPACE : LETTER;
      if (kind === SPACE) at++;
      else if (kind === LETTER) at = this.word(at);
      else if (kind === DIGIT) at = this.number(at);
      else if (ends !== "" && this.open.length === this.floor && this.ends(at, ends)) return at;
      else {
        const end = openers[code]?.(this, at) ?? at;
        at = end > at ? end : this.mark(at, code);
      }
    }
    return text.length;
  }

  private ends(at: number, ends: string): boolean {
    return ends.includes(this.text[at]!) && !this.text.startsWith("!=", at);
  }

  private word(start: number): number {
    const end = this.endOfWord(start + 1);
    const word = this.text.slice(start, end);
    const { keywords, accessors, word: readWord } = this.lexicon;
    let keyword = keywords.get(word);
    if (keyword !== undefined && accessors.has(this.last)) keyword = undefined;
    if (readWord) return readWord(this, start, end, keyword);
    this.push(keyword ?? NAME, start, word);
    return end;
  }

  private number(start: number): number {
    const end = this.endOfWord(start);
    const hasFraction =
      this.text[end] === "." && this.lexicon.classes[this.text.charCodeAt(end + 1)] === DIGIT;
    return this.literal(start, hasFraction ? this.endOfWord(end + 1) : end);
  }

  private mark(start: number, code: number): number {
    const { text } = this;
    for (const mark of this.lexicon.marks[code]!) {
      if (!text.startsWith(mark, start)) continue;
      this.push(mark, start, "");
      return start + mark.length;
    }
    const mark = text[start]!;
    if (mark === ")" || mark === "]" || mark === "}") {
      this.countLinesTo(start);
      this.close(BRACKETS[mark]!);
      if (this.last === CLOSE) this.starts[this.starts.length - 1] = start;
      this.unpaired--;
    } else {
      this.push(mark, start, "");
      if (mark === "(" || mark === "[" || mark === "{") {
        this.open.push(this.tokens.length - 1);
        this.unpaired++;
      }
    }
    return start + 1;
  }

  /** A closer that has no opener is dropped. */
  close(opener: string): void {
    const lowest = Math.max(this.floor, this.open.length - 1 - MOST_UNCLOSED);
    for (let depth = this.open.length - 1; depth >= lowest; depth--) {
      const token = this.tokens[this.open[depth]!];
      if (token === opener) return this.closeDownTo(depth);
      if (token === "{") return;
    }
  }
}

function isWideSpace(code: number): boolean {
  return code === 0xa0 || code === 0xfeff || code === 0x2028 || code === 0x2029 || code === 0x3000;
}

export const lineComment: Opener = ({ text }, start) => endOfLine(text, start);

export const slashComment: Opener = ({ text }, start) => {
  if (text[start + 1] === "/") return endOfLine(text, start);
  return text[start + 1] === "*" ? offsetAfter(text, "*/", start + 2) : start;
};

interface Quoting {
  readonly closer: string;
  readonly isMultiline?: boolean;
  /** A backslash is an ordinary character. */
  readonly isRaw?: boolean;
  /** Called at each of the characters `holeStarts`. Gives where the text goes on. */
  readonly hole?: Opener;
  readonly holeStarts?: string;
}

/** Reads a string whose text starts at `from`. One that is never closed ends with its line. */
export function quoted(lexer: Lexer, start: number, from: number, quoting: Quoting): number {
  const { text } = lexer;
  const { closer, isMultiline, isRaw, hole, holeStarts } = quoting;
  const first = closer[0];
  lexer.push(LITERAL, start, "");
  for (let at = from; at < text.length; at++) {
    const character = text[at]!;
    if (character === first && text.startsWith(closer, at)) return at + closer.length;
    if (character === "\\" && !isRaw) at++;
    else if (character === "\n" && !isMultiline) return at;
    else if (hole && holeStarts!.includes(character)) at = Math.max(at, hole(lexer, at) - 1);
  }
  return text.length;
}

/** A string on one line, with escapes. */
export const plainString: Opener = (lexer, start) =>
  quoted(lexer, start, start + 1, { closer: lexer.text[start]! });

/** `{code}` or `{code:format}`, where `{{` is a brace. */
export const formatHole: Opener = (lexer, start) =>
  lexer.text[start + 1] === "{" ? start + 2 : lexer.hole(start + 1, "}:!");
