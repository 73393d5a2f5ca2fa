// A script as words and separators. A word keeps its text, and is followed by what it expands.
import { HOLE, INDENT, type Lexer, lexiconOf, type Opener } from "../scan/lexer.js";
import { closeBlock } from "../table/lexicon.js";
import { endOfLine, endOfMatch, endOfQuoted, offsetAfter, setOf } from "../tokens.js";

export const WORD = "a word";
export const VARIABLE = "a variable";
/** The command that backticks run. */
export const CALLED = "a command";
export const FUNCTION = "a function";
/** ShellCheck's directive, which names the file that the next `source` reads. */
export const HINT = "a hint";
/** Opens words that are no commands: an array, arithmetic or a pattern. */
export const LIST = "[";

const BEFORE_COMMAND = new Set([";", "(", HOLE, INDENT, FUNCTION]);
const RESERVED = setOf("! do done elif else esac fi if then time until while");
const ENDS_WORD = " \t\n;&|()<>";
const HEADER =
  /(?:function[ \t]+([^\s(){};=$"']{1,200})(?:[ \t]*\([ \t]*\))?|([^\s(){};=$"'`<>|&]{1,200})[ \t]*\([ \t]*\)|@test[ \t]+["']?(.{1,200}?)["']?(?=[ \t]+\{))/y;
const PATTERN =
  /(?!esac\b)\(?(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|\\[^]|\([^()\n]{0,200}\)|[^()\n"'\\]){1,2000}\)/y;
const HEREDOC = /<<-?[ \t]*((?:"[^"\n]{1,100}"|'[^'\n]{1,100}'|[^\s"';&|<>()]){1,100})/y;
const REDIRECTION = /(?:&>>?|<<<|[<>][<>&|]?)/y;
const EXPANDED = /\$(?:\{[#!]?)?([A-Za-z_]\w*)|`\s*([\w:.-]+)/y;
const DIRECTIVE = /#\s*shellcheck\b.{0,80}?\bsource=(\S+)/y;

function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

/** Passes the character at `at`, or the escape or expansion that starts there. */
function afterPart(lexer: Lexer, at: number, isQuoted: boolean): number {
  const { text } = lexer;
  const character = text[at];
  if (character === "\\") return at + 2;
  if (character !== "$" && character !== "`") return at + 1;
  const [, variable, command] = matchAt(EXPANDED, text, at) ?? [];
  if (variable ?? command) lexer.push(variable ? VARIABLE : CALLED, at, (variable ?? command)!);
  if (character === "`") return endOfQuoted(text, at, true);
  if (text[at + 1] === "(") return lexer.hole(at + 2, ")") + 1;
  if (text[at + 1] === "{") return endOfText(lexer, at + 2, "}", isQuoted) + 1;
  if (text[at + 1] === "[" && !isQuoted) return endOfText(lexer, at + 2, "]\n") + 1;
  return text[at + 1] === "'" && !isQuoted ? endOfQuoted(text, at + 1, true) : at + 1;
}

/** The offset of the first of `ends` that is neither quoted nor expanded. */
function endOfText(lexer: Lexer, from: number, ends: string, isQuoted = false): number {
  const { text } = lexer;
  let at = from;
  while (at < text.length && !ends.includes(text[at]!)) {
    if (text[at] === '"') at = endOfText(lexer, at + 1, '"', true) + 1;
    else if (text[at] === "'" && !isQuoted) at = offsetAfter(text, "'", at + 1);
    else at = afterPart(lexer, at, isQuoted);
  }
  return at;
}

const word: Opener = (lexer, start) => {
  const { text, last, words } = lexer;
  if (text.startsWith("\\\n", start)) return start + 2;
  const patternEnd = last === ";;" ? endOfMatch(PATTERN, text, start) : 0;
  if (patternEnd > start + 1) return separator(lexer, patternEnd - 1);
  const isFirst = (last === ";;" || BEFORE_COMMAND.has(last)) && lexer.opener !== LIST;
  const header = isFirst && last !== FUNCTION && matchAt(HEADER, text, start);
  if (header) {
    lexer.push(FUNCTION, start, header.slice(1).find(Boolean)!);
    return start + header[0].length;
  }
  const position = words.length;
  lexer.push(WORD, start, "");
  const end = Math.max(start + 1, endOfText(lexer, start, ENDS_WORD));
  const written = (words[position] = text.slice(start, end));
  if (written === "in" && lexer.opener === "case") {
    lexer.close("case");
    lexer.add(";;");
  } else if (written === "}" && lexer.opener === INDENT) {
    lexer.tokens[position] = ";";
    closeBlock(lexer, INDENT, end);
    lexer.add(";");
  } else if (isFirst && (written === "{" || written === "case" || RESERVED.has(written))) {
    lexer.tokens[position] = lexer.last = ";";
    words[position] = "";
    if (written !== "{" && written !== "case") return end;
    lexer.begin(written === "{" ? INDENT : "case");
  }
  return end;
};

const separator: Opener = (lexer, start) => {
  if (lexer.text.startsWith("&>", start)) return redirection(lexer, start);
  const endsCase = /^;[;&]/.test(lexer.text.slice(start, start + 2));
  const staysPattern = lexer.last === ";;" && lexer.text[start] !== ")";
  if (!staysPattern) lexer.add(endsCase ? ";;" : ";");
  return start + (endsCase ? 2 : 1);
};

const redirection: Opener = (lexer, start) => {
  const heredoc = lexer.opener !== LIST && matchAt(HEREDOC, lexer.text, start);
  if (heredoc) lexer.pending.push(start);
  else lexer.add(">");
  return heredoc ? start + heredoc[0].length : endOfMatch(REDIRECTION, lexer.text, start);
};

/** The text of a here-document starts here. */
const lineBreak: Opener = (lexer, start) => {
  const { text } = lexer;
  let at = start;
  for (const opening of lexer.pending.splice(0)) {
    const written = matchAt(HEREDOC, text, opening)![1]!;
    const delimiter = written.replace(/["'\\]/g, "");
    for (let isLast = false; !isLast && at < text.length; at = endOfLine(text, at)) {
      const end = endOfLine(text, ++at);
      isLast = text.slice(at, end).replace(/^\t+/, "") === delimiter;
      while (!isLast && written === delimiter && at < end)
        at =
          text[at] === "$"
            ? afterPart(lexer, at, true)
            : Math.min(end, at + (text[at] === "\\" ? 2 : 1));
    }
  }
  if (lexer.last !== FUNCTION) separator(lexer, start);
  return Math.max(at, start + 1);
};

const parenthesis: Opener = (lexer, start) => {
  const { text, last } = lexer;
  if (last === ";;") return word(lexer, start);
  const runs = (BEFORE_COMMAND.has(last) || last === ">") && text[start - 1] !== "(";
  lexer.begin(runs && lexer.opener !== LIST ? "(" : LIST);
  return start + 1;
};

const printable = Array.from({ length: 94 }, (_, code) => String.fromCharCode(code + 33));

export const LEXICON = lexiconOf({
  keywords: "",
  accessors: "",
  word: (lexer, start) => word(lexer, start),
  openers: {
    ...Object.fromEntries(printable.map((character) => [character, word])),
    ";": separator,
    "&": separator,
    "|": separator,
    "<": redirection,
    ">": redirection,
    "\n": lineBreak,
    "(": parenthesis,
    ")": (lexer, start) => closeBlock(lexer, lexer.opener === LIST ? LIST : "(", start + 1),
    "#"(lexer, start) {
      // In arithmetic it is an operator.
      if (/[^\s;&|]/.test(lexer.text[start - 1] ?? " ")) return word(lexer, start);
      const file = matchAt(DIRECTIVE, lexer.text, start)?.[1];
      if (file && lexer.last === ";") lexer.push(HINT, start, file);
      return endOfLine(lexer.text, start);
    },
  },
});
