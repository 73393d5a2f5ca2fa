// A stylesheet's structure, from postcss's tokens. Its parsers would refuse a file for one mistake.
import tokenize from "postcss-scss/lib/scss-tokenize";
import { MAX_NESTING, Unreadable } from "../scan/lexer.js";

export interface Statement {
  /** All before its block or its semicolon, with blanks for comments. */
  readonly head: string;
  readonly start: number;
  end: number;
  readonly block: Statement[] | undefined;
}

const LESS_INTERPOLATION = /@(?=\{[\w-]+\})/g;

/** Throws at a string that never ends, and for what is nested too deeply. */
export function statementsOf(text: string): Statement[] {
  const css = text.replace(LESS_INTERPOLATION, "#");
  const tokens = tokenize({ css, error: () => new Unreadable() }, { ignoreErrors: true });
  const top: Statement[] = [];
  const open: Statement[] = [];
  let head = "";
  let brackets = 0;
  let at = 0;

  const add = (end: number, block?: Statement[]): Statement => {
    const statement = { head: head.trimEnd(), start: at - head.length, end, block };
    if (head !== "" || block) (open.at(-1)?.block ?? top).push(statement);
    head = "";
    return statement;
  };
  const addUnended = (): Statement => add(at - head.length + head.trimEnd().length);

  for (let token; (token = tokens.nextToken()); at += token[1].length) {
    const [type, { length }] = token;
    if (type === "(") brackets++;
    else if (type === ")" && brackets > 0) brackets--;
    if (brackets + open.length > MAX_NESTING) throw new Unreadable();

    if (type === "comment" || type === "space") {
      if (head !== "") head += " ".repeat(length);
    } else if (brackets > 0 || !"{};".includes(type)) head += text.slice(at, at + length);
    else if (type === "{") open.push(add(text.length, []));
    else if (type === ";") add(at + 1);
    else {
      addUnended();
      if (open.length > 0) open.pop()!.end = at + 1;
    }
  }
  addUnended();
  return top;
}

const CODE_OF_LINE = /^(?:[^"'/u]+|url\([^)"']{0,999}\)|"[^"]*"|'[^']*'|\/(?!\/)|u)*/;

/** The indented syntax with braces and semicolons, each line where it was. */
export function withBraces(sass: string): string {
  const lines = sass.split("\n");
  const indents: number[] = [];
  let last: { at: number; indent: number } | undefined;
  let commentIndent = Infinity;
  let brackets = 0;

  const endLast = (nextIndent: number): void => {
    if (last === undefined) return;
    const opens = nextIndent > last.indent;
    lines[last.at] += opens ? " {" : ";";
    if (opens) indents.push(last.indent);
    for (; nextIndent <= (indents.at(-1) ?? -1); indents.pop()) lines[last.at] += "}";
  };

  lines.forEach((line, at) => {
    const indent = line.search(/\S/);
    if (indent < 0) return;
    // A comment goes on in the lines that are indented below it.
    if (indent <= commentIndent) commentIndent = /^\s*\/[/*]/.test(line) ? indent : Infinity;
    const code = commentIndent === Infinity ? CODE_OF_LINE.exec(line)![0].trim() : "";
    lines[at] = code.replace(/^=/, "@mixin ").replace(/^\+(?=[\w-])/, "@include ");
    if (code === "") return;
    const goesOn = last !== undefined && (brackets > 0 || lines[last.at]!.endsWith(","));
    if (!goesOn) endLast(indent);
    last = { at, indent: goesOn ? last!.indent : indent };
    brackets += code.split("(").length - code.split(")").length;
  });
  endLast(0);
  return lines.join("\n");
}
