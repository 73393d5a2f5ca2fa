import { INDENT, interned, type Lexer, lexiconOf, type Opener } from "../scan/lexer.js";
import {
  dollarHole,
  endingStatements,
  nestingComment,
  quotedName,
  readString,
} from "../table/lexicon.js";
import { endOfMatch } from "../tokens.js";

const OPERATOR = /(?:[!#%&*+\-:<=>?@\\^|~]|\/(?![/*]))+/y;
const CHARACTER = /'(?:\\u+\w{4}|\\?.)'/y;
const OPENS_REGION = new Set(
  interned(": = => ?=> <- catch do else finally for match then try yield"),
);
const endStatement = endingStatements("do else extends match then with yield derives");

const operator: Opener = (lexer, start) => {
  const end = endOfMatch(OPERATOR, lexer.text, start);
  lexer.push(lexer.text.slice(start, end), start, "");
  return end;
};

const closer: Opener = (lexer, start) => {
  while (lexer.opener === INDENT) lexer.closeDownTo(lexer.open.length - 1);
  return start;
};

/** `extension (…)` and `given … with` open a region with no mark of their own. */
function endsBareHead({ last, lines, words }: Lexer): boolean {
  const first = words[lines.lastIndexOf(lines.at(-1)! - 1) + 1];
  return last === "with" ? first === "given" : first === "extension";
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
