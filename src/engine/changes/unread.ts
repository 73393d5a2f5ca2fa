// The changed files of which the comparison sees only the lines, and what may hide in each.
import type { UnreadFile } from "../../model/changes.js";
import { originOfPath, roleOf } from "../../model/file-roles.js";
import { importsAreRead, languageOf } from "../../model/languages.js";
import { counted, someOf } from "../../model/wording.js";
import { manifestFormatOf } from "../manifests/registry.js";
import { factsIn } from "../symbols/documents.js";
import type { ChangedFile, Version } from "./files.js";
import type { OutlinePair } from "./matches.js";
import type { DefinedName, Outline } from "./outlines.js";

/** Nothing for a file that was read, or would have had neither symbols nor dependencies. */
export function unreadOf(file: ChangedFile, pair: OutlinePair): UnreadFile[] {
  const was = whyUnread(file.before, pair.before);
  const is = whyUnread(file.after, pair.after) ?? (isMalformed(pair) ? "malformed" : undefined);
  const reason = is ?? was;
  if (reason === undefined) return [];
  const { path, before, after } = file;
  const isBuilt = was === "minified" || (is === "minified" && languageOf(path) === "css");
  const isForeign = [before, after].every((version) => !version || isNotOwn(version));
  const hides: UnreadFile["hides"] = [
    ...(before && isProgram(before.path) ? (["contracts"] as const) : []),
    ...(after && isManifest(path) ? (["dependencies"] as const) : []),
    ...(after && (isProgram(path) || isManifest(path)) ? (["names"] as const) : []),
  ];
  return [{ path, reason, hides: isBuilt || isForeign ? [] : hides }];
}

export function unreadWarning(unread: readonly UnreadFile[]): string {
  const named = unread.map(({ path, reason }) => `${path} (${reason})`);
  return `Only the lines of ${counted(unread.length, "changed file")} were compared, and not symbols or dependencies: ${someOf(named, 10)}.`;
}

const isNotOwn = ({ path, declaredOrigin = originOfPath(path) }: Version): boolean =>
  declaredOrigin !== "own" || roleOf(path) === "fixture";
const isProgram = (path: string): boolean => importsAreRead(languageOf(path));
const isManifest = (path: string): boolean =>
  !/^(?:tsconfig|$)/.test(manifestFormatOf(path)?.id ?? "");

function whyUnread(version: Version | undefined, outline: Outline | undefined): string | undefined {
  if (!version?.isFile || version.exclusion !== undefined) return undefined;
  if (outline !== undefined) return outline.index.files[outline.file]!.degraded;
  if (!isProgram(version.path) && !isManifest(version.path)) return undefined;
  return version.lines ? "too-large" : "not text";
}

/**
 * Behind a bracket or a string that is left open, a parser loses definitions that are still there. Both must show:
 * a regular expression or a here-document can seem open, and a comment can take a definition away.
 */
function isMalformed({ before, after }: OutlinePair): boolean {
  if (after === undefined) return false;
  if (after.index.manifest(after.file)?.problem !== undefined) return true;
  const lost = before ? definitionsLost(before, after) : [];
  if (lost.length === 0) return false;
  if (!after.isPaired && before!.isPaired) return true;
  // The scanner of names still sees a type that the parser has lost, with whatever became of its members.
  const { declarations } = factsIn(after.index, after.file);
  const seen = new Set(declarations.flatMap(({ name, isLocal }) => (isLocal ? [] : name)));
  return lost.some(({ fullName, parts: [part] }) => {
    const { line, endLine } = part.definition;
    const kept = after.changed.alignment!.kept.subarray(line, endLine + 1);
    return part.members.length > 0 && seen.has(fullName) && kept.includes(0);
  });
}

/** Those whose first line is still there. */
function definitionsLost(before: Outline, after: Outline): DefinedName[] {
  const lines = new Set(after.index.definitions(after.file).map(({ line }) => line));
  return [...before.symbols.values()].filter(({ fullName, parts }) => {
    const line = after.changed.alignment?.kept[parts[0].definition.line];
    return Boolean(line) && !lines.has(line!) && !after.symbols.has(fullName);
  });
}
