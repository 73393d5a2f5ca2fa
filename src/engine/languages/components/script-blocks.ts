import type { LanguageId } from "../../../model/languages.js";
import type { Dialect } from "../javascript/extract.js";

export interface ComponentScript {
  /** The code alone, each line at the number that it has in the component. */
  readonly code: string;
  readonly dialect: Dialect;
  /** The files that `src` attributes name. */
  readonly sources: readonly string[];
  readonly markupStart: number;
  readonly styles: readonly StyleBlock[];
}

interface Block {
  readonly start: number;
  readonly end: number;
}

interface StyleBlock extends Block {
  readonly lang: string;
}

const TAG_OR_COMMENT = /<!--|<(script|style|template)(?=[\s>])/g;
const REST_OF_TAG = /(?:"[^"]{0,1000}"|'[^']{0,1000}'|[^"'<>]){0,1000}>/y;
const ATTRIBUTE = /\s(lang|src|type)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))/g;
const CODE_TYPE = /^module$|script$|^ts$/;

export function scriptOf(text: string, language: LanguageId): ComponentScript {
  const frontMatter = language === "astro" ? frontMatterOf(text) : undefined;
  const blocks: Block[] = frontMatter ? [frontMatter] : [];
  const sources: string[] = [];
  const styles: StyleBlock[] = [];
  let dialect: Dialect = language === "astro" ? "typescript" : "javascript";
  let offset = frontMatter?.end ?? 0;
  for (;;) {
    TAG_OR_COMMENT.lastIndex = offset;
    const opening = TAG_OR_COMMENT.exec(text);
    if (opening === null) break;
    const tag = opening[1];
    offset = TAG_OR_COMMENT.lastIndex;
    if (tag === undefined) {
      offset = indexOrEnd(text, "-->", offset);
      continue;
    }
    REST_OF_TAG.lastIndex = offset;
    const rest = REST_OF_TAG.exec(text)?.[0];
    if (rest === undefined) continue;
    const start = offset + rest.length;
    offset =
      tag === "template" || rest.endsWith("/>") ? start : indexOrEnd(text, `</${tag}`, start);
    const attributes = attributesIn(rest);
    const source = attributes.get("src");
    if (source?.startsWith(".") || source?.startsWith("@")) sources.push(source);
    if (tag === "style") styles.push({ start, end: offset, lang: attributes.get("lang") ?? "css" });
    if (tag !== "script" || !CODE_TYPE.test(attributes.get("type") ?? "module")) continue;
    blocks.push({ start, end: offset });
    const lang = attributes.get("lang");
    if (lang === "tsx") dialect = "tsx";
    else if (dialect !== "tsx" && (lang === "ts" || lang === "typescript")) dialect = "typescript";
  }
  return {
    code: codeOf(text, blocks),
    dialect,
    sources,
    styles,
    markupStart: frontMatter?.end ?? 0,
  };
}

const FENCE = /^[ \t]*---/gm;

function frontMatterOf(text: string): Block | undefined {
  const [opening, closing] = text.matchAll(FENCE);
  return opening && closing && { start: opening.index + opening[0].length, end: closing.index };
}

function indexOrEnd(text: string, sought: string, from: number): number {
  const index = text.indexOf(sought, from);
  return index === -1 ? text.length : index;
}

function attributesIn(tag: string): Map<string, string> {
  const attributes = new Map<string, string>();
  for (const [, name, double, single, bare] of tag.matchAll(ATTRIBUTE)) {
    attributes.set(name!, (double ?? single ?? bare)!);
  }
  return attributes;
}

function codeOf(text: string, blocks: readonly Block[]): string {
  let code = "";
  let offset = 0;
  for (const { start, end } of blocks) {
    code += `${text.slice(offset, start).replace(/[^\n]+/g, "")}${text.slice(start, end)};`;
    offset = end;
  }
  return code;
}
