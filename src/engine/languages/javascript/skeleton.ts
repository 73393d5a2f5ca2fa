import { lineBreaksIn } from "../lines.js";
import { lineFinder } from "../syntax.js";
import { Scanner } from "./scanner.js";
import { LONG_FUNCTION_LINES, WRAPPER_CALLS } from "./shapes.js";

/**
 * - `function`: a body whose inner functions are listed when it is long.
 * - `unread`: a block that never holds a definition, such as a loop or a test's callback.
 * - `wrapper`: a body that holds a module's code.
 * - `result`: the parentheses after `return` or `=>`, where they open with `<`.
 */
type Block = "function" | "unread" | "wrapper" | "result" | "other";

/** An open bracket, or a `${` of a template. */
interface Frame {
  readonly closer: string;
  readonly start: number;
  readonly block: Block;
  readonly inFunction: boolean;
  readonly cutsBefore: number;
  /** The token before the bracket. */
  readonly after: string;
  /** What the next `{` directly inside belongs to, as far as the tokens so far tell. */
  expecting?: "class" | "typed-function" | undefined;
  /** The token before the last pair of parentheses directly inside. */
  lastCallee?: string;
}

type Cut = readonly [start: number, end: number, filler?: string];

const LINKING = /\b(?:import|require|define)\s*\(|\bexports\b|@import\b|<reference\b/g;
const BRANCHES = new Set(["if", "else", "try", "catch", "finally"]);
const LOOPS = new Set(["for", "await", "while", "do", "switch"]);
const STARTS_STATEMENT =
  /^(?:class|const|declare|enum|export|import|interface|let|module|namespace|return|type|var)$/;
const ENDS_TYPE = /[\w$>\]}"']/;
const ELEMENT_AHEAD = /\s*<[\w>]/y;
const LONGEST_CALLEE = 40;

/**
 * The text without the comments, bodies and JSX that hold neither a definition nor an import, each
 * line where it was. Parsing is most of the cost of indexing, and `{}` is valid wherever a block is.
 * Text whose brackets do not pair stays whole.
 */
export function skeletonOf(text: string): string {
  let skeleton = "";
  let copied = 0;
  for (const [start, end, filler = ""] of new Cutter(text).cutsOf() ?? []) {
    skeleton += text.slice(copied, start) + filler + lineBreaksIn(text, start, end);
    copied = end;
  }
  return skeleton + text.slice(copied);
}

class Cutter {
  private readonly scanner: Scanner;
  private readonly cuts: Cut[] = [];
  private readonly outer: Frame[] = [];
  private frame: Frame = {
    closer: "",
    start: 0,
    block: "other",
    inFunction: false,
    cutsBefore: 0,
    after: "",
  };
  private readonly lineAt: (offset: number) => number;
  private readonly linkings: number[];
  private linkingsPassed = 0;

  constructor(private readonly text: string) {
    this.scanner = new Scanner(text);
    this.lineAt = lineFinder(text);
    this.linkings = Array.from(text.matchAll(LINKING), ({ index }) => index);
  }

  cutsOf(): Cut[] | undefined {
    for (let kind = this.scanner.next(); kind !== "end"; kind = this.scanner.next()) {
      if (kind === "word") this.readWord();
      else if (kind === "comment") this.readComment();
      else if (kind === "mark" && !this.readMark(this.text[this.scanner.start]!)) return undefined;
    }
    return this.outer.length === 0 ? this.cuts : undefined;
  }

  private readWord(): void {
    const { text, frame } = this;
    const { start, end } = this.scanner;
    if (end - start === "class".length && text.startsWith("class", start)) {
      frame.expecting = "class";
    } else if (
      frame.expecting === "typed-function" &&
      STARTS_STATEMENT.test(text.slice(start, end))
    ) {
      frame.expecting = undefined;
    }
  }

  /** Only one that starts its line: `//` after other text may be part of a URL in JSX. */
  private readComment(): void {
    const { start, end } = this.scanner;
    let before = start - 1;
    while (this.text[before] === " " || this.text[before] === "\t") before--;
    const startsLine = before < 0 || this.text[before] === "\n";
    if (startsLine && !this.links(start, end)) this.cuts.push([start, end]);
  }

  /** False when the brackets do not pair. */
  private readMark(mark: string): boolean {
    if (mark === "(") this.open(")", this.opensResult() ? "result" : "other");
    else if (mark === "[") this.open("]", "other");
    else if (mark === "{") this.open("}", this.blockHere());
    else if (mark === "`") this.readTemplate();
    else if (mark === ")" || mark === "]" || mark === "}") return this.close(mark);
    else if (mark === ":" && this.scanner.previous === ")")
      this.frame.expecting ??= "typed-function";
    else if (mark === ";") this.frame.expecting = undefined;
    else if (mark === "=" && this.frame.expecting === "typed-function")
      this.frame.expecting = undefined;
    return true;
  }

  private readTemplate(): void {
    if (this.scanner.skipTemplateText()) this.open("`", "other");
  }

  private open(closer: string, block: Block): void {
    const inFunction = block === "function" || (block !== "wrapper" && this.frame.inFunction);
    const { start, previousToken: after } = this.scanner;
    this.outer.push(this.frame);
    this.frame = {
      closer,
      start,
      block,
      inFunction,
      cutsBefore: this.cuts.length,
      after,
      expecting: undefined,
      lastCallee: "",
    };
  }

  private close(mark: string): boolean {
    const closed = this.frame;
    const inTemplate = closed.closer === "`" && mark === "}";
    if (closed.closer !== mark && !inTemplate) return false;
    this.frame = this.outer.pop()!;
    if (inTemplate) this.readTemplate();
    else if (mark === ")") this.frame.lastCallee = closed.after;
    if (this.isUnneeded(closed, this.scanner.start)) {
      this.cuts.length = closed.cutsBefore;
      this.cuts.push([closed.start + 1, this.scanner.start, mark === ")" ? "0" : ""]);
    }
    return true;
  }

  private opensResult(): boolean {
    const { end, previousEnd, previousToken } = this.scanner;
    if (previousToken !== "return" && !this.text.startsWith("=>", previousEnd - 2)) return false;
    ELEMENT_AHEAD.lastIndex = end;
    return ELEMENT_AHEAD.test(this.text);
  }

  private blockHere(): Block {
    const { frame } = this;
    const { previous, previousToken, previousEnd } = this.scanner;
    const endsType = ENDS_TYPE.test(previous) && previousToken !== "extends";
    const expected = frame.expecting;
    if (endsType || previous === ")") frame.expecting = undefined;
    if (expected === "class") return "other";
    const keyword = previous === ")" ? (frame.lastCallee ?? "") : previousToken;
    if (LOOPS.has(keyword)) return "unread";
    if (BRANCHES.has(keyword)) return frame.inFunction ? "unread" : "other";
    const isArrow = this.text.startsWith("=>", previousEnd - 2);
    const isBody = isArrow || previous === ")" || (expected === "typed-function" && endsType);
    return isBody ? this.bodyHere() : "other";
  }

  private bodyHere(): Block {
    const { closer, after, start } = this.frame;
    if (closer !== ")") return "function";
    const isCall = /^[\w$]+$/.test(after) && !/^(?:await|void|default|return)$/.test(after);
    if (!isCall) return "wrapper";
    const before = this.text.slice(Math.max(0, start - LONGEST_CALLEE), start);
    const callee = before.slice(before.lastIndexOf("\n") + 1).trim();
    if (WRAPPER_CALLS.test(callee) || after === "call") return "wrapper";
    return this.outer.length === 1 && /^[\w$.]+$/.test(callee) ? "unread" : "function";
  }

  private isUnneeded({ block, start }: Frame, end: number): boolean {
    if (block === "other" || block === "wrapper" || this.links(start, end)) return false;
    // A signature may show what stands on one line.
    const lineBreaks = this.lineAt(end) - this.lineAt(start);
    if (block === "unread") return lineBreaks > 0;
    // A generic function starts as an element does, but seldom ends so.
    if (block === "result") return lineBreaks > 0 && this.scanner.previous === ">";
    const isCalledAtOnce = this.text[end + 1] === "(";
    return lineBreaks > 0 && lineBreaks < LONG_FUNCTION_LINES && !isCalledAtOnce;
  }

  /** Whether the span may hold an import or an export. Spans come in the order of their ends. */
  private links(start: number, end: number): boolean {
    while ((this.linkings[this.linkingsPassed] ?? end) < end) this.linkingsPassed++;
    return (this.linkings[this.linkingsPassed - 1] ?? -1) >= start;
  }
}
