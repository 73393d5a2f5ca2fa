// Apart from `text.ts`, so that the repository section, which holds no prose, loads no parser.
import { type Node, Parser } from "commonmark";
import { fenceLines, linesOf, withoutStructure } from "./text.js";

/** Holds a backslash's place until it is known whether the line is code. `linesOf` gives none. */
const PLACEHOLDER = "\x01";
const FENCE = /^[ \t>*+\d.)-]*(?:```|~~~)/;
const RULE = /^-{3,}$/;
const NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t]))*/;
/** The parser's cost grows with the square of a line's nesting, and of a run of backticks. */
const LONGEST_MARKS = 100;
const LONG_FENCE = "`".repeat(LONGEST_MARKS);
const CODE_INDENTATION = 4;
/** Readers differ on a fence after a tab or a bullet, so such a block moves to the left edge. */
const PLAIN_MARGIN = /^[ >]*$/;

/** Only blocks matter here, and some inline markup takes quadratic time. */
const parser = Object.assign(new Parser(), { processInlines() {} });

interface CodeBlock {
  /** Positions among the text's lines; `end` is the first after the block. */
  readonly start: number;
  readonly end: number;
  readonly margin: string;
  readonly language: string;
  readonly code: readonly string[];
}

/**
 * For Markdown or plain prose. Headings, HTML blocks and link definitions are escaped. Code blocks
 * keep their content and their place in lists and quotes, and are always closed.
 */
export function inertProse(text: string): string {
  const lines = linesOf(text);
  const escaped = escapedLines(lines, "\\");
  if (escaped.every((line, at) => line === lines[at])) return escaped.join("\n");
  if (lines.some(isTangled)) return fenceLines(lines, "");

  const blocks = codeBlocksOf(lines).filter(({ start, end }) =>
    lines.slice(start, end).some((line, at) => line !== escaped[start + at]),
  );
  const inert = withCode(escaped, blocks);
  return keepsToItself(inert) ? inert : fenceLines(lines, "");
}

function escapedLines(lines: readonly string[], escape: string): string[] {
  // After an empty line, dashes underline nothing.
  return lines.map((line, at) =>
    lines[at - 1] === "" && RULE.test(line) ? line : withoutStructure(line, escape),
  );
}

export function isTangled(line: string): boolean {
  return NESTING.exec(line)![0].length > LONGEST_MARKS || line.includes(LONG_FENCE);
}

/** Where the code is once all else is escaped: a fence after `<details>` is a fence then. */
function codeBlocksOf(lines: readonly string[]): CodeBlock[] {
  const masked = escapedLines(lines, PLACEHOLDER).map((line, at) =>
    FENCE.test(lines[at]!) ? lines[at]! : line,
  );
  return blocksOf(masked.join("\n"))
    .filter(({ type }) => type === "code_block")
    .map(({ sourcepos: [[line, column], [end]], info, literal }) => {
      const before = lines[line - 1]!.slice(0, column - 1);
      const margin = info === null ? before.slice(0, -CODE_INDENTATION) : before;
      return {
        start: line - 1,
        end,
        margin: PLAIN_MARGIN.test(before) ? margin : "",
        language: info ?? "",
        code: literal!.replaceAll(PLACEHOLDER, "").split("\n").slice(0, -1),
      };
    });
}

function withCode(escaped: readonly string[], blocks: readonly CodeBlock[]): string {
  const parts = blocks.flatMap(({ start, code, language, margin }, at) => [
    ...escaped.slice(blocks[at - 1]?.end ?? 0, start),
    fenceLines(code, language, margin),
  ]);
  return parts.concat(escaped.slice(blocks.at(-1)?.end ?? 0)).join("\n");
}

/** It holds no heading and no HTML block, and a heading after it is read as one. */
function keepsToItself(markdown: string): boolean {
  const blocks = blocksOf(`${markdown}\n\n# Next`);
  const first = blocks.find(({ type }) => type === "heading" || type === "html_block");
  return first?.type === "heading" && first === blocks.at(-1);
}

/** The positions of the lines that are headings, down to a depth. */
export function headingsOf(markdown: string, deepest: number): number[] {
  return blocksOf(markdown)
    .filter(({ type, level }) => type === "heading" && level <= deepest)
    .map(({ sourcepos: [[line]] }) => line - 1);
}

export function blocksOf(markdown: string): Node[] {
  const walker = parser.parse(markdown).walker();
  const blocks: Node[] = [];
  for (let step = walker.next(); step; step = walker.next()) {
    if (step.entering) blocks.push(step.node);
  }
  return blocks;
}
