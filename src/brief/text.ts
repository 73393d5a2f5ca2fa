// Text from a repository, a rule or a task goes through one of these on its way into a brief.
// They change only what could pass for the brief's own structure.

/** Controls but tab and line feed, line separators, direction overrides, tags, lone surrogates. */
const HIDDEN = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}\p{Cs}]/gu;
const MARKER_END = /(shortened to fit the context budget)\]/g;
/** Markdown allows a heading inside a quote or a list item. */
const CONTAINERS = /^[\s\u200b-\u200d\u2060>*+\d.)-]*/;
const STRUCTURE = /^(?:#{1,6}(?:\s|$)|```|~~~|<(?:[!?]|(?:h[1-6]|script|pre|style|textarea)\b))/i;
const UNDERLINE = /^([\s>]*)([=-]+\s*)$/;
const OPENING_FENCE = /^([ \t]*)(`{3,}|~{3,})([^`]*)$/;
const BRIEF_HEADING = /^#{2,6}\s/;

/** For a path, a name or a signature: a line break becomes a visible `\n`. */
export function inertLine(text: string): string {
  return withoutStructure(printable(text).replaceAll("\n", "\\n"));
}

/** For Markdown or plain prose. Headings are escaped; code blocks stay, and are always closed. */
export function inertProse(text: string): string {
  const lines = linesOf(text);
  const inert: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const opening = OPENING_FENCE.exec(lines[at]!);
    if (!opening) {
      inert.push(withoutStructure(lines[at]!));
      continue;
    }
    const [, indentation = "", fence = "", language = ""] = opening;
    const code: string[] = [];
    while (++at < lines.length && !closes(fence, lines[at]!.trim())) {
      const line = lines[at]!;
      code.push(line.startsWith(indentation) ? line.slice(indentation.length) : line);
    }
    inert.push(fenceLines(code, language.trim()));
  }
  return inert.join("\n");
}

/** For code. The fence is longer than any run of backticks inside it. */
export function fenced(code: string, language = ""): string {
  return fenceLines(linesOf(code.replace(/\r?\n$/, "")), language);
}

function fenceLines(lines: readonly string[], language: string): string {
  let longest = 2;
  for (const [run] of lines.join("\n").matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  const block = [fence + (/^[\w+#.-]+/.exec(language)?.[0] ?? ""), ...lines, fence];
  // Markdown removes a fence's indentation from its lines; a reader that splits at "## " does not.
  const needsIndent = lines.some((line) => BRIEF_HEADING.test(line));
  return block.map((line) => (needsIndent && line !== "" ? `  ${line}` : line)).join("\n");
}

function closes(fence: string, line: string): boolean {
  return line.startsWith(fence) && line === fence[0]!.repeat(line.length);
}

function linesOf(text: string): string[] {
  return printable(text.replace(/\r\n?/g, "\n")).split("\n");
}

function printable(text: string): string {
  return text.replace(HIDDEN, escaped).replace(MARKER_END, "$1\\]");
}

function escaped(character: string): string {
  return character === "\r" ? "\\r" : `\\u{${character.codePointAt(0)!.toString(16)}}`;
}

function withoutStructure(line: string): string {
  const start = CONTAINERS.exec(line)![0].length;
  if (STRUCTURE.test(line.slice(start))) return `${line.slice(0, start)}\\${line.slice(start)}`;
  return line.replace(UNDERLINE, "$1\\$2");
}
