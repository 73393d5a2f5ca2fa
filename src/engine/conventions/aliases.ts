// Reads the aliases and import maps that languages/javascript/mappings.ts applies.
import { ALIAS, IMPORT_MAP } from "../languages/javascript/mappings.js";
import { type Code, html, PAGES, script, SCRIPTS } from "./code.js";
import type { Convention } from "./convention.js";
import { builtPath, itemsAt, keyed, listed, literal, valueOf, type Named } from "./expressions.js";

const entriesOf = (value = ""): [string, string][] =>
  value.startsWith("{") ? [...keyed(itemsAt(value, 1))] : [];

const escaped = (text: string): string => text.replace(/[^\w/@~#-]/g, "\\$&");

/** An alias is kept as a regular expression and what replaces its match. */
function alias(key: string, value: string, code: Code, setting: string): Named[] {
  const plain = key.replaceAll("\\\\", "\\");
  return listed(value).flatMap((each): Named[] => {
    const path = builtPath(each, code);
    const isPackage = /^[\w@]/.test(literal(each) ?? "");
    const target =
      (isPackage ? "" : "./") + path.replace("<rootDir>", ".").replace(/\\(?=\d)/g, "$");
    const named = (name: string, to = target): Named[] => [{ name, details: [to, setting] }];
    if (path === "" && !/dirname|cwd/.test(each)) return [];
    if (setting === "moduleNameMapper") return named(plain);
    if (setting !== "alias") return named("^", `./${target}/`);
    if (plain.startsWith("^")) return named(plain);
    if (plain.endsWith("/*"))
      return named(`^${escaped(plain.slice(0, -1))}`, target.replace(/\*$/, ""));
    if (plain.endsWith("/")) return named(`^${escaped(plain)}`, `${target}/`);
    return named(
      /.\$$/.test(plain) ? `^${escaped(plain.slice(0, -1))}$` : `^${escaped(plain)}(?=/|$)`,
    );
  });
}

function aliasesIn(written: string, code: Code, setting: string): Named[] {
  const value = valueOf(written, code);
  if (!/^(?:alias|moduleNameMapper)$/.test(setting)) return alias("", value, code, setting);
  if (!value.startsWith("["))
    return entriesOf(value).flatMap(([key, target]) => alias(key, target, code, setting));
  return listed(value).flatMap((item) => {
    const entry = new Map(entriesOf(item));
    const find = entry.get("find") ?? entry.get("name") ?? "";
    const key = literal(find) ?? /^\/(\^.*)\/\w*$/.exec(find)?.[1];
    const target = entry.get("replacement") ?? entry.get("alias");
    return key && target ? alias(key, target, code, setting) : [];
  });
}

function importMapIn(json: string): Named[] {
  const map = new Map(entriesOf(json.trim()));
  const scopes = [["", map.get("imports")], ...entriesOf(map.get("scopes"))] as const;
  return scopes.flatMap(([scope, imports]) =>
    entriesOf(imports).flatMap(([name, value]) => {
      const target = literal(value);
      return target === undefined ? [] : [{ name, details: [target, scope] }];
    }),
  );
}

export const ALIASES: Convention = {
  [ALIAS]: {
    // `.babelrc` is plain text by its name.
    languages: [...SCRIPTS, "json", "text"],
    pattern:
      /["']?(?:(alias)(?:es)?|(moduleNameMapper))["']?\s*[:=]\s*(?=[[{\w])|["']?(root|modules|modulePaths|moduleDirectories)["']?:\s*(?=\[)|alias(?:\[(["'].{1,99}?["'])\]|\.(\w+))\s*=(?!=)|(?:alias|\)\s)\s*\.set\(/g,
    wanted: (text, language) => language !== "text" || text.trimStart().startsWith("{"),
    reader: script,
    read({ code, end, groups: [, plain, mapper, roots, quotedKey, key] }) {
      const setting = plain ?? mapper ?? roots;
      const isCall = code.text[end - 1] === "(";
      const [first = "", second = ""] = itemsAt(code.text, end, isCall, 1 + Number(isCall));
      if (setting !== undefined) return aliasesIn(first, code, setting);
      const name = isCall ? literal(first) : (literal(quotedKey) ?? key);
      return name && code.text.includes("resolve.alias")
        ? alias(name, isCall ? second : first, code, "alias")
        : [];
    },
    shared: "by-form",
  },
  [IMPORT_MAP.json]: {
    languages: ["json"],
    pattern: /"(?:imports|scopes)"\s*:\s*\{/g,
    reader: script,
    once: true,
    read: ({ code }) => importMapIn(code.text),
  },
  [IMPORT_MAP.page]: {
    languages: PAGES,
    pattern: /<script\s[^<>]{0,200}type=["']?importmap\b[^<>]{0,200}>([^]*?)(?:<\/script|$)/gi,
    reader: html,
    read: ({ groups: [, json] }) => importMapIn(json!),
    shared: "by-form",
  },
};
