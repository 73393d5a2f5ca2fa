import type { Node } from "commonmark";
import { blocksOf, isTangled } from "../../engine/section/prose.js";
import type { Document } from "./document.js";
import { RULE_FILE } from "./rule-files.js";

/** A paragraph or a list item with what is nested in it, as plain text, or a block of code. */
export interface Passage {
  readonly text: string;
  readonly kind: "paragraph" | "item" | "code";
  /** Of its first line, from zero. */
  readonly position: number;
  /** The headings above it, outermost first. */
  readonly headings: readonly string[];
  /** The paragraph ending in a colon that its list continues. */
  readonly leadIn: string | undefined;
}

/** Tables, link definitions and reStructuredText's directives and fields. */
const NOT_PROSE = /^\s*(?:\||\[[^\]]{1,200}\]: |\.\. |:[\w -]{1,40}:(?: |$))/;
const OWN_BLOCK = /^\s*<!--(?=.*\bmadebook\b).*?\b(begin|start|end)\b.*-->/i;
const LONGEST_PASSAGE = 4_000;
/** As word processors, chats and hasty hands write them. */
const TYPED_BULLET = /^(\s*)(?:[•◦▪‣●]\s*|-(?=\p{Lu}\p{Ll}))/u;
const BULLET = /^(\s*)(?:[-*+]|\d{1,9}[.)])\s/;
const FEWEST_BARE_ITEMS = 3;
const LONGEST_BARE_PARAGRAPH = 500;

export function proseOf(document: Document): Passage[] {
  return passagesOf(document).filter(({ kind }) => kind !== "code");
}

export function passagesOf(document: Document): Passage[] {
  const lines = withListsAtTheEdge(markdownOf(document));
  const passages: Passage[] = [];
  const above: { level: number; text: string }[] = [];
  const items = new Map<Node, number>();
  let leadIn: string | undefined;

  function add(kind: Passage["kind"], text: string, position: number): void {
    if (text === "") return;
    const headings = above.map((each) => each.text);
    passages.push({ text, kind, position, headings, leadIn: kind === "item" ? leadIn : undefined });
    if (kind !== "item") leadIn = kind === "paragraph" && text.endsWith(":") ? text : undefined;
  }

  function enter(level: number, text: string): void {
    while ((above.at(-1)?.level ?? 0) >= level) above.pop();
    above.push({ level, text });
    leadIn = undefined;
  }

  for (const block of blocksOf(lines.join("\n"))) {
    const [[line, column], [end]] = block.sourcepos;
    if (block.type === "code_block") {
      add("code", block.literal!, block.info === null ? line - 1 : line);
    } else if (
      block.type === "html_block" &&
      !/^\s*<(?:!--|pre|script|style)/.test(block.literal!)
    ) {
      let position = line - 1;
      for (const element of block.literal!.split(/\n(?=\s{0,40}<(?:p|div|h[1-6])\b)/)) {
        const level = /^\s*<h([1-6])/.exec(element)?.[1];
        if (level) enter(Number(level), plainText(element));
        else add("paragraph", plainText(element), position);
        position += element.split("\n").length;
      }
    } else if (block.type === "heading") {
      enter(block.level, plainText(lines[line - 1]!.replace(/^[\s>]*#* ?| #+\s*$/g, "")));
    } else if (block.type === "paragraph") {
      const own = [lines[line - 1]!.slice(column - 1), ...lines.slice(line, end)]
        .map((each) => each.replace(/^[\s>]*(?:\[[ x]\] )?/, ""))
        .filter((each) => !NOT_PROSE.test(each));
      const text = plainText(own.join(" "));
      const item = outermostItem(block);
      const opened = item && passages[items.get(item) ?? -1];
      if (opened) {
        const joint = /[:.;]\W{0,2}$/.test(opened.text.slice(-3)) ? " " : "; ";
        const joined = (opened.text + joint + text).slice(0, LONGEST_PASSAGE);
        passages[items.get(item)!] = { ...opened, text: joined };
      } else if (!item && RULE_FILE.test(document.path) && isBareList(own)) {
        own.forEach((each, at) => add("item", plainText(each), line - 1 + at));
      } else {
        if (item && text !== "") items.set(item, passages.length);
        add(item ? "item" : "paragraph", text, line - 1);
      }
    }
  }
  return passages;
}

/** One rule a line, with no bullets. Wrapped prose has lines that start in mid-sentence. */
function isBareList(lines: readonly string[]): boolean {
  return (
    lines.length >= FEWEST_BARE_ITEMS &&
    lines.every((line) => /^\p{Lu}/u.test(line) && !/[:,]$/.test(line)) &&
    (!lines.some((line) => line.endsWith(".")) || lines.join(" ").length > LONGEST_BARE_PARAGRAPH)
  );
}

/** Markdown would take a list that is indented as a whole for code. */
function withListsAtTheEdge(lines: readonly string[]): string[] {
  let margin: string | undefined;
  return lines.map((typed) => {
    if (typed === "") return typed;
    const line = typed.replace(TYPED_BULLET, "$1- ");
    const isInList = margin !== undefined && line.startsWith(margin);
    if (!isInList || !/\s/.test(line.charAt(margin!.length))) margin = BULLET.exec(line)?.[1];
    return line.slice(margin?.length);
  });
}

function outermostItem({ parent }: Node): Node | undefined {
  return parent
    ? (outermostItem(parent) ?? (parent.type === "item" ? parent : undefined))
    : undefined;
}

/** Without front matter and Madebook's own block, and with every line in its place. */
function markdownOf({ path, lines, frontMatter }: Document): string[] {
  let isOwn = false;
  return lines.map((line, position) => {
    const mark = OWN_BLOCK.exec(line)?.[1];
    if (mark) isOwn = mark.toLowerCase() !== "end";
    if (mark || isOwn || position < frontMatter.length || isTangled(line)) return "";
    if (path.endsWith(".adoc"))
      return line.replace(/^={1,6}(?= )/, (marks) => "#".repeat(marks.length));
    return /\.(?:rst|txt)$/.test(path) ? line.replace(/^([~^*#])\1{2,}\s*$/, "---") : line;
  });
}

/** A tag or a link that an odd number of backticks follows is code, and stays. */
const MARKUP: readonly (readonly [RegExp, string])[] = [
  [/<!--.{0,1000}?-->/g, ""],
  [/^\[!(\w+)\]/, "$1:"],
  [/!\[[^[\]]{0,200}\](?:\([^()]{0,500}\)|\[[^[\]]{0,200}\])/g, ""],
  [/\[([^[\]]{0,200})\](?:\([^()]{0,500}\)|\[[^[\]]{0,200}\])(?=[^`]*(?:`[^`]*`[^`]*)*$)/g, "$1"],
  [/`([^`<]{1,200}) <[^<>]{1,500}>`_+/g, "$1"],
  [/`([^`]{1,200})`_+(?![\w])/g, "$1"],
  [
    /<\/?(?:a|b|br|div|em|i|img|p|picture|source|span|strong|sub|sup|h[1-6]|hr|details|summary|center|kbd|figure|figcaption)\b[^<>]{0,1000}>(?=[^`]*(?:`[^`]*`[^`]*)*$)/gi,
    " ",
  ],
  [/(``[^`]{1,500}``|`[^`]{1,500}`)|\*\*|(?<=^|\s)__|__(?=\s|$)/g, "$1"],
  [/:[a-z]{1,12}:`[~.]{0,2}/g, "`"],
  [/(?<=^|\s)\[([\w .-]{2,60})\](?=[\s.,;]|$)/g, "$1"],
  [/``/g, "`"],
  [/&nbsp;/g, " "],
  [/&amp;/g, "&"],
  [/\s+/g, " "],
];

function plainText(markup: string): string {
  return MARKUP.reduce(
    (text, [pattern, replacement]) => text.replace(pattern, replacement),
    markup.slice(0, LONGEST_PASSAGE),
  ).trim();
}

/** Whole sentences, up to about `most` characters. */
export function opening(text: string, most: number): string {
  if (text.length <= most) return text;
  const end = [...text.slice(0, most).matchAll(/(?<!\be\.g|\bi\.e|\betc)[.!?](?= [A-Z`])/g)].at(-1);
  return end ? text.slice(0, end.index + 1) : text;
}
