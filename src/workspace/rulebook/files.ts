import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Source } from "../../engine/sources/source.js";
import { MadebookError, messageOf, systemCodeOf } from "../../model/errors.js";
import { RULEBOOK_FILE } from "../../model/paths.js";
import { counted, someOf } from "../../model/wording.js";
import { type ParsedRulebook, parseRulebook } from "./parse.js";
import { describePlace, type Mistake } from "./places.js";
import { MAX_CHARACTERS, type YamlFile } from "./yaml-values.js";

const STDIN = "-";
const MISTAKES_SHOWN = 5;

/** Each path is a file, a folder of them, or `-`. */
export async function readRulebookFiles(paths: readonly string[]): Promise<ParsedRulebook> {
  const names = new Set((await Promise.all(paths.map(filesAt))).flat());
  const files: YamlFile[] = [];
  for (const name of names) files.push(await readFile(name));
  return parseRulebook(files);
}

/** `blob` is undefined where the commit has something other than a file under that name. */
export async function readCommittedRulebook(
  read: Source["read"],
  blob: string | undefined,
): Promise<ParsedRulebook> {
  let message = "It is a link or a folder, not a file";
  for await (const content of read(blob ? [{ path: RULEBOOK_FILE, blob }] : [], MAX_CHARACTERS)) {
    if (content.kind === "bytes") {
      const text = legacyHookDecode(content.bytes);
      // A starter whose every line was deleted, or made a comment, states no rules.
      const isBlank = /^\s*$/.test(text.replace(/^\s*#.*$/gm, ""));
      return parseRulebook(isBlank ? [] : [{ name: RULEBOOK_FILE, text }]);
    }
    message =
      content.kind === "too-large"
        ? `It has more than ${counted(MAX_CHARACTERS, "byte")}`
        : "This clone lacks its content";
  }
  return { mistakes: [{ place: undefined, message }] };
}

export function cannotCheck(rulebook: string, mistakes: readonly Mistake[]): string {
  const described = mistakes.map(({ place, message }) =>
    place ? `${describePlace(place)}: ${message}` : message,
  );
  return `No rules can be checked, because ${rulebook} cannot be used. ${someOf(described, MISTAKES_SHOWN).replace(/\.$/, "")}.`;
}

async function filesAt(path: string): Promise<string[]> {
  if (path === STDIN) return [path];
  const status = await stat(path).catch((error: unknown) => {
    throw unreadable(path, systemCodeOf(error) === "ENOENT" ? "there is no such file" : error);
  });
  if (!status.isDirectory()) return [path];
  const { default: glob } = await import("fast-glob");
  const found = await glob("**/*.{yaml,yml}", { cwd: path, caseSensitiveMatch: false });
  if (found.length === 0) throw unreadable(path, "the folder has no .yaml or .yml file");
  return found.sort().map((file) => join(path, file));
}

async function readFile(path: string): Promise<YamlFile> {
  const name = path === STDIN ? "stdin" : path;
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of path === STDIN ? process.stdin : createReadStream(path)) {
      bytes += (chunk as Buffer).length;
      if (bytes > MAX_CHARACTERS) break;
      chunks.push(chunk as Buffer);
    }
  } catch (error) {
    throw unreadable(name, error);
  }
  if (bytes > MAX_CHARACTERS) {
    throw unreadable(name, `it has more than ${counted(MAX_CHARACTERS, "byte")}`);
  }
  return { name, text: legacyHookDecode(Buffer.concat(chunks)) };
}

function unreadable(name: string, cause: unknown): MadebookError {
  return new MadebookError("invalid-input", `Cannot read ${name}: ${messageOf(cause)}.`);
}
