import { endOfLine, lineBreaksIn } from "../lines.js";

/** A statement as Python's tokenizer sees it: brackets and backslashes join physical lines. */
interface LogicalLine {
  readonly start: number;
  readonly indent: number;
  readonly end: number;
}

const FUNCTION_HEAD = /(?:async\s+)?def\s/y;
const CLASS_HEAD = /class\s/y;
const COMPOUND = /(?:async|case|class|def|elif|else|except|finally|for|if|match|try|while|with)\b/y;
const IMPORT_WORD = /import/g;

/**
 * The text without the bodies of its functions and the plain statements of its classes, each line
 * where it was. Parsing is most of the cost of indexing, and these matter only when they import.
 * Text that does not scan stays whole.
 */
export function skeletonOf(text: string): string {
  let skeleton = "";
  let copied = 0;
  for (const { start, indent, end } of unneededIn(text, logicalLinesOf(text) ?? [])) {
    const indentation = text.slice(start, start + indent);
    skeleton += `${text.slice(copied, start)}${lineBreaksIn(text, start, end)}${indentation}0`;
    copied = end;
  }
  return skeleton + text.slice(copied);
}

/** The stretches that one `0` can stand for. */
function unneededIn(text: string, lines: readonly LogicalLine[]): LogicalLine[] {
  const unneeded: LogicalLine[] = [];
  let nextImport = -1;
  const imports = (start: number, end: number): boolean => {
    if (nextImport < start) {
      IMPORT_WORD.lastIndex = start;
      nextImport = IMPORT_WORD.exec(text)?.index ?? Infinity;
    }
    return nextImport < end;
  };
  const begins = (line: LogicalLine, pattern: RegExp): boolean => {
    pattern.lastIndex = line.start + line.indent;
    return pattern.test(text);
  };
  /** That of the outermost class or function that is open. */
  let outerIndent = Infinity;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    if (line.indent <= outerIndent) outerIndent = Infinity;
    if (begins(line, COMPOUND)) {
      const isFunction = begins(line, FUNCTION_HEAD);
      if (isFunction || begins(line, CLASS_HEAD)) outerIndent = Math.min(outerIndent, line.indent);
      let last = at;
      while (isFunction && (lines[last + 1]?.indent ?? 0) > line.indent) last++;
      if (last === at || imports(lines[at + 1]!.start, lines[last]!.end)) continue;
      unneeded.push({ ...lines[at + 1]!, end: lines[last]!.end });
      at = last;
    } else if (line.indent > outerIndent && !imports(line.start, line.end)) {
      const before = unneeded.at(-1);
      const goesOn = before?.end === lines[at - 1]!.end && before.indent === line.indent;
      unneeded.push(goesOn ? { ...unneeded.pop()!, end: line.end } : line);
    }
  }
  return unneeded;
}

const INDENTATION = /[ \t\f\r]*/y;
const NOTABLE = /[\n#"'\\()[\]{}]/g;

/** Undefined when a bracket or a string is left open. */
function logicalLinesOf(text: string): LogicalLine[] | undefined {
  const lines: LogicalLine[] = [];
  for (let start = 0; start < text.length;) {
    INDENTATION.lastIndex = start;
    INDENTATION.test(text);
    const code = INDENTATION.lastIndex;
    const end = endOfLogicalLine(text, code);
    if (end === undefined) return undefined;
    if (end > code && text[code] !== "#") lines.push({ start, indent: code - start, end });
    start = end + 1;
  }
  return lines;
}

function endOfLogicalLine(text: string, from: number): number | undefined {
  let depth = 0;
  NOTABLE.lastIndex = from;
  while (NOTABLE.test(text)) {
    const at = NOTABLE.lastIndex - 1;
    const character = text[at]!;
    if (character === "\n") {
      if (depth === 0) return at;
    } else if (character === "#") {
      NOTABLE.lastIndex = endOfLine(text, at);
    } else if (character === "\\") {
      NOTABLE.lastIndex = endOfLine(text, at) + 1;
    } else if (character === '"' || character === "'") {
      const end = endOfString(text, at);
      if (end === undefined) return undefined;
      NOTABLE.lastIndex = end;
    } else if ((depth += "([{".includes(character) ? 1 : -1) < 0) {
      return undefined;
    }
  }
  return depth === 0 ? text.length : undefined;
}

function endOfString(text: string, start: number): number | undefined {
  const quote = text[start]!;
  const closer = text.startsWith(quote.repeat(3), start) ? quote.repeat(3) : quote;
  for (let at = start + closer.length; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at += text[at + 1] === "\r" ? 2 : 1;
    else if (character === quote && text.startsWith(closer, at)) return at + closer.length;
    else if (character === "\n" && closer === quote) return undefined;
  }
  return undefined;
}
