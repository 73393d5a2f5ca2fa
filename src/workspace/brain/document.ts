import { clipped } from "../../model/wording.js";
import type { Evidence } from "./proposal.js";

const LONGEST_QUOTE = 160;
/** Patterns see no more of a line, which bounds their cost on any input. */
const LONGEST_LINE = 2_000;
const COMMENT = /^\s*(?:#(?!!?\[|\s?include)|\/[/*]|(?<= )\*(?:[ /]|$)|<!--|;)/;

/** A file's redacted text, as detectors search and cite it. */
export class Document {
  readonly lines: readonly string[];

  constructor(
    readonly path: string,
    readonly text: string,
    private readonly commit: string | null,
  ) {
    this.lines = text.split(/\r\n?|\n/).map((line) => line.slice(0, LONGEST_LINE).trimEnd());
  }

  /** With both its rules. Empty where there is none. */
  get frontMatter(): readonly string[] {
    return this.lines[0] === "---" ? this.lines.slice(0, this.lines.indexOf("---", 1) + 1) : [];
  }

  /** `position` counts from zero. */
  cite(position: number): Evidence {
    const quote = clipped(this.lines[position] ?? "", LONGEST_QUOTE);
    return { path: this.path, line: position + 1, commit: this.commit, quote };
  }

  /** The position of the first line that passes and is no comment; -1 when there is none. */
  find(passes: (line: string) => boolean, from = 0): number {
    for (let at = from; at < this.lines.length; at++) {
      if (passes(this.lines[at]!) && !COMMENT.test(this.lines[at]!)) return at;
    }
    return -1;
  }

  /** The same, but `from` itself when there is none. */
  findOr(from: number, passes: (line: string) => boolean): number {
    return Math.max(from, this.find(passes, from));
  }

  /** The first line that passes the first test that any line passes; else the first with text. */
  citeBest(...tests: readonly ((line: string) => boolean)[]): Evidence {
    for (const passes of [...tests, (line: string) => line.trim() !== ""]) {
      const position = this.find(passes);
      if (position >= 0) return this.cite(position);
    }
    return this.cite(0);
  }
}

/** A test for a line that holds `name` whole: `react`, and not `react-dom`. */
export function naming(name: string): (line: string) => boolean {
  const spelled = name.replace(/[^\w-]/g, "\\$&").replace(/[_-]/g, "[_-]");
  const pattern = new RegExp(`(?<![\\w@/-])${spelled}(?![\\w/-])`, "i");
  return (line) => pattern.test(line);
}
