// Code as nested words, without its comments and layout.
import { remembered } from "../../model/remember.js";
import type { Notation } from "../languages/notation.js";

/** A word, a literal, a mark, or a pair of brackets with what they hold. */
export interface Piece {
  /** Of brackets, the opening one. */
  readonly text: string;
  readonly line: number;
  /** Where it stands, if it is the first of its line. */
  readonly indent: number | undefined;
  readonly inner?: Piece[];
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** Far beyond what people write, and well within the stack. */
const MOST_NESTED = 200;

const LONG_STRING = /"""[^]*?(?:"""|(?![^]))|`(?:[^`\\]|\\[^])*`?/;
const STRING = /"(?:[^"\\\n]|\\[^])*"?/;
const APOSTROPHES = {
  string: /'''[^]*?(?:'''|(?![^]))|'(?:[^'\\\n]|\\[^])*'?/,
  character: /'(?:\\.[^'\n]{0,9}|[^\\\n])'/,
};
const OTHER = /[\p{L}\p{N}_$]+|=>|->|::|\.\.\.|[=!<]=+|\\\n|\S/u;

const patternOf = remembered(({ comment, apostrophe }: Notation) => {
  const rest = [LONG_STRING, STRING, APOSTROPHES[apostrophe], OTHER].map(({ source }) => source);
  return new RegExp(`(${comment.source})|${rest.join("|")}|\\n`, "gu");
});

/** Brackets that are never closed end with the text, and a closer with no opener stays a mark. */
export function piecesOf(text: string, firstLine: number, notation: Notation): Piece[] {
  const open: Piece[] = [{ text: "", line: firstLine, indent: undefined, inner: [] }];
  let line = firstLine;
  let lineStart: number | undefined = 0;
  for (const { 0: word, 1: comment, index } of text.matchAll(patternOf(notation))) {
    if (word === "\n") lineStart = index + 1;
    else if (word === CLOSERS[open.at(-1)!.text]) {
      open.pop();
      lineStart = undefined;
    } else if (comment === undefined && word !== "\\\n") {
      const indent = lineStart === undefined ? undefined : index - lineStart;
      const opens = word.length === 1 && word in CLOSERS && open.length < MOST_NESTED;
      const piece: Piece = { text: word, line, indent, ...(opens && { inner: [] }) };
      open.at(-1)!.inner!.push(piece);
      if (opens) open.push(piece);
      lineStart = undefined;
    }
    for (let at = word.indexOf("\n"); at >= 0; at = word.indexOf("\n", at + 1)) line++;
  }
  return open[0]!.inner!;
}

/** Whether each bracket has its partner. */
export function isPaired(text: string, notation: Notation): boolean {
  const last = "\u0001";
  const pieces = piecesOf(`${text}\n${last}`, 0, notation);
  return pieces.at(-1)?.text === last && pieces.every((piece) => !/^[)\]}]$/.test(piece.text));
}

/** A line that ends with the first, or begins with the second, is not a whole statement. */
const GOES_ON =
  /^(?:[,.=|&:<+]|=>|->|extends|implements|keyof|typeof|with|export|default|async|function|const|static|public|private|protected|readonly|abstract)$/;
const GOES_BACK = /^(?:[,.=|&:?>{+]|=>|->|extends|implements|where|with|throws|when)$/;

/** With `commas`, those outside angle brackets divide statements too, as in an enum. */
export function statementsOf(
  pieces: readonly Piece[],
  { needsSemicolons, block }: Notation,
  commas: boolean,
): Piece[][] {
  const statements: Piece[][] = [[]];
  let [angles, isValue] = [0, false];
  for (const piece of pieces) {
    const { text, indent } = piece;
    const last = statements.at(-1)!.at(-1);
    const mayEnd = needsSemicolons
      ? last?.text === "{"
      : indent !== undefined && (block === "indent" || !GOES_ON.test(last?.text ?? ""));
    const isBreak = mayEnd && !GOES_BACK.test(text) && (angles === 0 || block !== "braces");
    const isSeparator = text === ";" || (commas && text === "," && angles === 0);
    if (isBreak || isSeparator) {
      statements.push([]);
      [angles, isValue] = [0, false];
    }
    if (isSeparator) continue;
    // `a < b` and `1 << 2` are no brackets, and stand after an `=`.
    isValue ||= isEquals(piece);
    if (text === "<" && (angles > 0 || !isValue)) angles++;
    else if (text === ">" && angles > 0) angles--;
    statements.at(-1)!.push(piece);
  }
  return statements.filter((statement) => statement.length > 0);
}

export function isEquals({ text }: Piece): boolean {
  return text === "=";
}

/** They say how a thing is built or who may see it, and not how it is used. */
const WITHOUT_EFFECT = new Set(
  "export declare public pub open final override inline synchronized native extern partial".split(
    " ",
  ),
);

/** The words that are left when formatters, annotations and marks of the unused are set aside. */
export function wordsOf(pieces: readonly Piece[], notation: Notation, around = ""): string[] {
  const bare = withoutAnnotations(pieces);
  return bare.flatMap(({ text, inner }, at) => {
    const [previous, next] = [bare[at - 1]?.text, bare[at + 1]?.text];
    // How a typed parameter is taken apart is the body's business.
    if (text === "{" && around === "(" && next === ":") return "options";
    if (next === "[" && notation.unions?.has(text)) return [];
    const others = text === "[" ? notation.unions?.get(previous ?? "") : undefined;
    if (others) {
      const choices = inner!.map((each) => (each.text === "," ? { ...each, text: "|" } : each));
      return [...wordsOf(choices, notation), ...others];
    }
    // A formatter puts a long type in parentheses.
    const isWrapped =
      text === "(" && notation.block === "indent" && /^(?:->|[:|])$/.test(previous ?? "");
    if (isWrapped && inner?.length && inner.every((each) => each.text !== ","))
      return wordsOf(inner, notation);
    if (text === "{" && inner) {
      // A comma, a semicolon and a line break divide alike.
      const entries = statementsOf(withoutAnnotations(inner), notation, true);
      return [
        text,
        ...entries.flatMap((entry) => [",", ...wordsOf(entry, notation)]).slice(1),
        "}",
      ];
    }
    if (inner) return [text, ...wordsOf(inner, notation, text), CLOSERS[text]!];
    if (text === ";" || (text === "," && (next === undefined || next === ">"))) return [];
    if (text === "|" && (next === undefined || /^[=:<,]?$/.test(previous ?? ""))) return [];
    const isBound = bare[at + 2]?.text === ":" || (at === 0 && next === "self");
    const isModifier = WITHOUT_EFFECT.has(text) || (text === "mut" && isBound);
    if (isModifier && (/^[\p{L}_]/u.test(next ?? "") || (text === "public" && next === "<")))
      return [];
    if (!/^["'].*["']$/s.test(text)) return around === "(" ? text.replace(/^_(?=[a-z])/, "") : text;
    // Where blocks are indented, a type may be written in quotes.
    if (notation.block === "indent" && previous !== "=" && /^.[\p{L}_]/u.test(text))
      return wordsOf(piecesOf(text.slice(1, -1), 0, notation), notation, around);
    return `"${text.slice(1, -1).replace(/\\(["'])/g, "$1")}"`;
  });
}

/** `@Name(…)` and `#[…]`. */
export function withoutAnnotations(pieces: readonly Piece[]): Piece[] {
  const kept: Piece[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const [text, next] = [pieces[at]!.text, pieces[at + 1]?.text ?? "interface"];
    if (text === "#" && next === "[") at++;
    else if (text === "@" && next !== "interface") {
      for (at++; pieces[at + 1]?.text === ".";) at += 2;
      if (pieces[at + 1]?.text === "(") at++;
    } else kept.push(pieces[at]!);
  }
  return kept;
}
