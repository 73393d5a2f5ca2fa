import type { Origin } from "../../model/files.js";
import { foldersAbove, nameOf } from "../../model/paths.js";

const ATTRIBUTE = /^([-!]?)linguist-(generated|vendored)(?:=(.*))?$/;
const GIT_GLOBS = { dot: true, nobrace: true, noextglob: true, nonegate: true, posix: true };

/** Each further `*` multiplies the time of a failing match. Real patterns have three or four. */
const MOST_WILDCARDS = 6;

interface Rule {
  readonly origin: "generated" | "vendored";
  /** Undefined takes back what an earlier rule said. */
  readonly value: boolean | undefined;
  matches(path: string): boolean;
}

/** What nested `.gitattributes` files say with `linguist-generated` and `linguist-vendored`. */
export class DeclaredOrigins {
  /** The last line first, since it wins. */
  private readonly rulesByFolder = new Map<string, Rule[]>();

  async add(folder: string, text: string): Promise<void> {
    if (!text.includes("linguist-")) return;
    const { default: picomatch } = await import("picomatch");
    const rules: Rule[] = [];
    for (const line of text.split("\n")) {
      const [, quoted, plain, attributes = ""] = /^(?:"([^"]+)"|(\S+))(.*)/.exec(line.trim()) ?? [];
      const pattern = quoted ?? plain;
      if (pattern === undefined || !isUsable(pattern)) continue;
      for (const attribute of attributes.split(/\s+/)) {
        const [, sign, origin, value] = ATTRIBUTE.exec(attribute) ?? [];
        if (origin !== "generated" && origin !== "vendored") continue;
        const glob = pattern.replace(/^\//, "").replace(/(?<!\\)[()|+]/g, "\\$&");
        const matches = picomatch(glob, { ...GIT_GLOBS, strictSlashes: true });
        rules.push({
          origin,
          value: sign === "!" ? undefined : sign === "" && value !== "false",
          matches: pattern.includes("/") ? matches : (path) => matches(nameOf(path)),
        });
      }
    }
    this.rulesByFolder.set(folder, rules.reverse());
  }

  originOf(path: string): Origin | undefined {
    if (this.rulesByFolder.size === 0) return undefined;
    const said = new Map<Rule["origin"], Rule["value"]>();
    for (const folder of foldersAbove(path)) {
      const inside = folder === "" ? path : path.slice(folder.length + 1);
      for (const rule of this.rulesByFolder.get(folder) ?? []) {
        if (!said.has(rule.origin) && rule.matches(inside)) said.set(rule.origin, rule.value);
      }
    }
    if (said.get("generated")) return "generated";
    if (said.get("vendored")) return "vendored";
    return [...said.values()].includes(false) ? "own" : undefined;
  }
}

/** Git too skips comments, negations, folders and overlong lines. */
function isUsable(pattern: string): boolean {
  if (/^[#!]|\/$/.test(pattern) || pattern.length > 2048) return false;
  return (pattern.match(/\*+/g)?.length ?? 0) <= MOST_WILDCARDS;
}
