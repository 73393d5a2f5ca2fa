// What can be known of an argument without running it.
import type { Mention } from "../../model/facts.js";
import { remembered } from "../../model/remember.js";
import type { Found } from "../languages/outline.js";
import { endOfQuoted } from "../languages/tokens.js";
import type { Code } from "./code.js";

export type Named = Omit<Mention, "form">;

/** Each call inside another is read again, so these keep the cost linear. */
const MAX_NESTING = 24;
const LONGEST_UNBRACKETED = 1_000;
const LONGEST_VARIABLE = 4_000;
const LONGEST_SHOWN = 80;

/** The items between commas, from just inside a bracket to its end, or else to the statement's end. */
export function itemsAt(text: string, from: number, bracketed = true, most = Infinity): string[] {
  const items: string[] = [];
  let [start, at, depth] = [from, from, 0];
  for (; at < text.length && depth <= MAX_NESTING; at++) {
    const character = text[at]!;
    if (character === "\\") at++;
    else if ("\"'`".includes(character)) at = endOfQuoted(text, at, character === "`") - 1;
    else if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && depth-- === 0) break;
    else if (depth > 0) continue;
    else if (!bracketed && at - from > LONGEST_UNBRACKETED) break;
    else if (!bracketed && "\n;".includes(character) && text.slice(start, at).trim() !== "") break;
    else if (character === ",") {
      items.push(text.slice(start, at).trim());
      if (items.length === most) return items;
      start = at + 1;
    }
  }
  return [...items, text.slice(start, at).trim()].filter(Boolean);
}

/** The items of a list, or the one value that stands for a list. */
export function listed(value: string | undefined): string[] {
  return value === undefined ? [] : /^[[(]/.test(value) ? itemsAt(value, 1) : [value];
}

const KEYED = /^(?:(["'])(.*?)\1\s*(?:=>|:)|:?([\w$]+)\s*(?:=>|:(?!:)|=(?!=)))\s*([^]*)/;

/** Those of the items that are `key: value`, `key=value` or `key => value`. */
export function keyed(items: readonly string[]): Map<string, string> {
  const entries = items.map((item) => KEYED.exec(item)).filter((entry) => entry !== null);
  return new Map(entries.map((entry) => [entry[2] ?? entry[3]!, entry[4]!]));
}

const STRING = /^[ru]?(["'`])((?:\\.|(?!\1)[^\\\n])*)\1$|^:(\w+)$/;

/** The value of a string or a symbol that has no code in it. */
export function literal(value: string | undefined): string | undefined {
  const [, quote, text, symbol] = STRING.exec(value ?? "") ?? [];
  if (quote !== "'" && /[#$]\{|\{\$/.test(text ?? "")) return undefined;
  return symbol ?? text?.replaceAll("\\\\", "\\");
}

export function literals(values: readonly (string | undefined)[]): Named[] {
  return values.flatMap((value) => literal(value) || []).map((name) => ({ name }));
}

/** A value that has to name a file, so that it is reported if it is computed. */
export function named(value: string | undefined, ...details: string[]): Named[] {
  if (value === undefined) return [];
  const name = literal(value);
  if (name === undefined) return [computed(value)];
  return name === "" ? [] : [{ name, ...(details.length > 0 && { details }) }];
}

export function computed(value: string): Named {
  return { name: value.slice(0, LONGEST_SHOWN).replace(/\s+/g, " "), computed: true };
}

/** By name, the text from where its value starts, for each variable that is set just once. */
const assignmentsIn = remembered(({ text, bare }: Code) => {
  const values = new Map<string, string>();
  const pattern = /^[ \t]{0,40}(?:(?:export )?(?:const|let|var) )?([\w$]+)(?:: ?\w+)? :?= /gm;
  for (const { 0: whole, 1: name, index } of bare.matchAll(pattern)) {
    const start = index + whole.length;
    values.set(name!, values.has(name!) ? "" : text.slice(start, start + LONGEST_VARIABLE));
  }
  return values;
});

/** What a variable is set to in the same file, or else the value as it is. */
export function valueOf(value: string, code: Code): string {
  const set = /^[\w$]+$/.test(value) ? assignmentsIn(code).get(value) : undefined;
  return itemsAt(set ?? "", 0, false, 1)[0] ?? value;
}

const PATH_PART =
  /(["'`])(.*?)\1|\.parents\[(\d)\]|\.parent\b|dirname\(|(?<![\w$.])[\w$]+(?![\w$(])/g;
const MOST_VARIABLES = 8;

/**
 * The path that an expression builds, such as `path.join(__dirname, "src")` or `BASE_DIR / "pages"`:
 * its strings in a row. It starts with `./` or `../` where Python's `__file__` says from where.
 */
export function builtPath(expression: string, code: Code): string {
  const parts: string[] = [];
  let [ups, variables, fromFile] = [0, 0, false];
  const read = (value: string): void => {
    for (const { 0: part, 2: text, 3: parents } of value.matchAll(PATH_PART)) {
      const set = text === undefined ? valueOf(part, code) : part;
      if (text !== undefined) {
        for (const piece of text.split(/(\$\{[^}]*\})/))
          if (piece.startsWith("${")) read(piece.slice(2, -1));
          else if (piece !== "") parts.push(piece.replaceAll("\\\\", "\\"));
      } else if (/^\.|\($/.test(part)) ups += Number(parents ?? 0) + 1;
      else if (part === "__file__") fromFile = true;
      else if (set !== part && !/\b(?:require|import)\(/.test(set) && variables++ < MOST_VARIABLES)
        read(set);
    }
  };
  read(expression);
  return (fromFile ? `./${"../".repeat(Math.max(0, ups - 1))}` : "") + parts.join("/");
}

/** The named blocks of a template. `tags` has the groups `end`, `name` and `macro`; others only nest. */
export function blocksIn(text: string, tags: RegExp): Found[] {
  const found: Found[] = [];
  const open: RegExpExecArray[] = [];
  for (const tag of text.matchAll(tags)) {
    const opening = tag.groups!["end"] === undefined ? void open.push(tag) : open.pop();
    const { name, macro } = opening?.groups ?? {};
    if (opening === undefined || name === undefined) continue;
    found.push({
      name,
      kind: macro ? "macro" : "module",
      start: opening.index,
      signatureEnd: opening.index + opening[0].length,
      end: tag.index + tag[0].length,
      exported: macro !== undefined,
    });
  }
  return found;
}

/** `user_profile` and `user-profile` give `UserProfile`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[_-]|(?<=\/))([a-z\d])/gi, (_, first: string) => first.toUpperCase());
}

/** `UserProfile` gives `user_profile`. */
export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
}
