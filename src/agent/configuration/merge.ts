// Puts Madebook's entries into a client's own files, and leaves all else in them as it is.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { type JSONPath, type ParseError, applyEdits, modify, parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { MadebookError, messageOf } from "../../model/errors.js";
import { isTable } from "../../model/tables.js";
import { SERVER_NAME, type Snippet } from "../../protocol/sessions/client-config.js";

type Table = Record<string, unknown>;

/** As `connect` writes it, or as the manual has it written by hand. */
const OWN_HOOK = /mcp\/hook\.mjs.* MADEBOOK_CLIENT=|^madebook hook( MADEBOOK_\w+=\S*)*$/;
const TOML_HEADER = /^\s*\[/;
const OWN_TOML_HEADER = new RegExp(
  `^\\s*\\[\\s*mcp_servers\\s*\\.\\s*["']?${SERVER_NAME}["']?\\s*[.\\]]`,
);

/** If one file cannot be merged, none is written. */
export function mergeIntoFiles(snippets: readonly (Snippet & { file: string })[]): string[] {
  const merged = snippets.map((snippet) => {
    const { file } = snippet;
    try {
      const text = existsSync(file) ? legacyHookDecode(readFileSync(file)) : "";
      if (text.trim() === "") return snippet;
      return { file, text: (file.endsWith(".toml") ? mergeToml : mergeJson)(text, snippet) };
    } catch (error) {
      const cause = messageOf(error).split("\n", 1)[0];
      const message = `Cannot merge into ${file}: ${cause}. No file was changed.`;
      throw new MadebookError("invalid-input", message);
    }
  });
  for (const { file, text } of merged) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return merged.map(({ file }) => file);
}

function mergeJson(original: string, { content }: Snippet): string {
  const errors: ParseError[] = [];
  const existing: unknown = parse(original, errors, { allowTrailingComma: true });
  if (errors[0]) {
    const line = original.slice(0, errors[0].offset).split("\n").length;
    throw new Error(`line ${line} is not valid JSON`);
  }
  if (!isTable(existing)) throw new Error("it does not hold a JSON object");

  const indent = /^[ \t]+(?=")/m.exec(original)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  let text = original;
  const set = (path: JSONPath, value: unknown): void => {
    text = applyEdits(text, modify(text, path, value, { formattingOptions }));
  };
  for (const [key, ours] of Object.entries(content)) {
    const theirs = existing[key];
    if (theirs === undefined || theirs === null) set([key], ours);
    else if (isTable(ours) && !isTable(theirs)) throw new Error(`"${key}" is not an object`);
    else if (isTable(ours) && isTable(theirs)) {
      for (const [name, entry] of Object.entries(ours)) {
        const wanted = Array.isArray(entry) ? withHooks(theirs[name], entry) : entry;
        if (!isDeepStrictEqual(wanted, theirs[name])) set([key, name], wanted);
      }
    }
  }
  return text;
}

/** Claude Code and Codex group commands under a matcher; the others list them bare. */
function withHooks(theirs: unknown = [], ours: readonly unknown[]): unknown[] {
  if (!Array.isArray(theirs)) throw new Error("an event's hooks are not a list");
  const isOwn = (hook: unknown): boolean => isTable(hook) && OWN_HOOK.test(String(hook.command));
  const kept = theirs.flatMap((entry: unknown) => {
    if (!isTable(entry) || !Array.isArray(entry.hooks)) return isOwn(entry) ? [] : [entry];
    const hooks = entry.hooks.filter((hook) => !isOwn(hook));
    return hooks.length > 0 ? [{ ...entry, hooks }] : [];
  });
  return [...kept, ...ours];
}

/** By lines, because writing parsed TOML back would lose its comments. */
function mergeToml(original: string, snippet: Snippet): string {
  const existing = parseToml(original);
  let isOwn = false;
  const kept = original.split(/\r?\n/).filter((line) => {
    if (TOML_HEADER.test(line)) isOwn = OWN_TOML_HEADER.test(line);
    return !isOwn || line.trimStart().startsWith("#");
  });
  const text = `${kept.join("\n").trimEnd()}\n\n${snippet.text}`.trimStart();

  const servers = { ...(existing.mcp_servers as Table), ...(snippet.content.mcp_servers as Table) };
  const plain = (table: object): unknown => JSON.parse(JSON.stringify(table));
  if (!isDeepStrictEqual(plain(parseToml(text)), plain({ ...existing, mcp_servers: servers }))) {
    throw new Error(`remove its "${SERVER_NAME}" server by hand first`);
  }
  return original.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}
