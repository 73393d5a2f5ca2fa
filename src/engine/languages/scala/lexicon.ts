import { INDENT, interned, type Lexer, lexiconOf, type Opener, Unreadable } from "../scan/lexer.js";
import {
  dollarHole,
  endingStatements,
  nestingComment,
  quotedName,
  readString,
} from "../table/lexicon.js";
import { endOfMatch, offsetAfter } from "../tokens.js";

const OPERATOR = /(?:[!#%&*+\-:<=>?@\\^|~]|\/(?![/*]))+/y;
const CHARACTER = /'(?:\\u+\w{4}|\\?.)'/y;
const XML_START = /(?<=[\s({])<(?:[A-Za-z_][\w:.-]*(?:\s*\/?>|\s+[\w:-]+\s*=)|!--|!\[CDATA\[)/y;
const XML_PART = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^>]*>?|<\/?|\/?>|\{\{?|["']/g;
const OPENS_REGION = new Set(
  interned(": = => ?=> <- catch do else finally for match then try yield"),
);
const endStatement = endingStatements("do else extends match then with yield derives");

const operator: Opener = (lexer, start) => {
  const end = endOfMatch(OPERATOR, lexer.text, start);
  const mark = lexer.text.slice(start, end);
  // `???` and `a.##` are values, and so can end a statement.
  if (mark === "???") return lexer.literal(start, end);
  if (lexer.last === "." && mark !== "*" && mark !== "#") return lexer.name(start, end);
  lexer.push(mark, start, "");
  return end;
};

/** An element of XML, with the code in its braces. */
function xml(lexer: Lexer, start: number): number {
  const { text } = lexer;
  lexer.literal(start, start);
  let [at, depth, tag] = [start, 0, ""];
  do {
    XML_PART.lastIndex = at;
    const part = XML_PART.exec(text)?.[0];
    if (part === undefined) throw new Unreadable();
    at = XML_PART.lastIndex;
    if (part === "{") at = lexer.hole(at) + 1;
    else if (part === "<" || part === "</") tag = part;
    else if (tag && (part === '"' || part === "'")) at = offsetAfter(text, part, at);
    else if (tag && (part === ">" || part === "/>")) {
      if (part === ">") depth += tag === "<" ? 1 : -1;
      tag = "";
    }
  } while (depth > 0 || tag);
  return lexer.literal(at - 1, at);
}

const closer: Opener = (lexer, start) => {
  while (lexer.opener === INDENT) lexer.closeDownTo(lexer.open.length - 1);
  return start;
};

/** `extension (…)` and `given … with` open a region with no mark of their own. */
function endsBareHead({ last, lines, tokens, words }: Lexer): boolean {
  let first = lines.length;
  while (first > 0 && lines[first - 1] === lines.at(-1)) first--;
  if (last === "with") return words.includes("given", first);
  return words[first] === "extension" && /^[([]$/.test(tokens[first + 1] ?? "");
}

/** Makes blocks of indented regions. `pending` has the indent of the statements at each depth. */
function atLineStart(lexer: Lexer, token: string, indent: number, word: string): void {
  const { pending, open, last } = lexer;
  pending.length = open.length + 1;
  if ((OPENS_REGION.has(last) || endsBareHead(lexer)) && indent > (pending.at(-1) ?? -1)) {
    lexer.begin(INDENT);
    pending.push(indent);
    return;
  }
  while (lexer.opener === INDENT && indent < pending[open.length]!)
    lexer.closeDownTo(open.length - 1);
  endStatement(lexer, token, indent, word);
  if (lexer.opener !== INDENT && /^[;{(,]$/.test(lexer.last)) pending[open.length] = indent;
}

export const LEXICON = lexiconOf({
  keywords: `case catch class def do else extends finally for given if import match new null object package
    return super then this throw trait try type val var while with yield`,
  accessors: ".",
  openers: {
    ...Object.fromEntries([..."!#%&*+-:<=>?\\^|~"].map((mark) => [mark, operator])),
    "@": (lexer, start) =>
      /[\w`]/.test(lexer.text[start + 1] ?? "") ? start : operator(lexer, start),
    "<": (lexer, start) =>
      (endOfMatch(XML_START, lexer.text, start) > start + 1 ? xml : operator)(lexer, start),
    ")": closer,
    "]": closer,
    "}": closer,
    '"'(lexer, start) {
      const isInterpolated = lexer.takePrefix(start, /./) !== "";
      const hole: Opener = (_, at) =>
        /[$"]/.test(lexer.text[at + 1] ?? "") ? at + 2 : dollarHole(lexer, at);
      return readString(lexer, start, (isRaw) => ({
        isRaw,
        hole,
        holeStarts: isInterpolated ? "$" : "",
      }));
    },
    "'"(lexer, start) {
      CHARACTER.lastIndex = start;
      return CHARACTER.test(lexer.text) ? lexer.literal(start, CHARACTER.lastIndex) : start + 1;
    },
    "`": quotedName,
    "/": nestingComment,
  },
  atLineStart,
});
