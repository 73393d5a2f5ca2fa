// What git says about a working tree. Nothing here writes to it, not even to its index.
import { execFileSync } from "node:child_process";
import { lstatSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DEFAULT_LIMITS } from "../../model/limits.js";
import type { ChangedFile } from "../../protocol/sessions/inputs.js";
import { fileNameFor } from "./checkout.js";

const GIT_MILLISECONDS = 8_000;
const CHANGE_KINDS = new Map<string, ChangedFile["change_kind"]>([
  ["A", "added"],
  ["D", "deleted"],
]);

/** Undefined where git has no answer: no repository, no commit yet, or no git. */
export function gitBytes(
  root: string,
  args: readonly string[],
  input?: string,
): Buffer | undefined {
  try {
    return execFileSync("git", ["--no-optional-locks", "-c", "core.fsmonitor=false", ...args], {
      cwd: root,
      input,
      stdio: ["pipe", "pipe", "ignore"],
      maxBuffer: Infinity,
      timeout: GIT_MILLISECONDS,
    });
  } catch {
    return undefined;
  }
}

export function git(root: string, ...args: string[]): string | undefined {
  return gitBytes(root, args)?.toString();
}

export function listed(output: string | undefined): string[] {
  return output?.split("\0").filter((entry) => entry !== "") ?? [];
}

export function headOf(root: string): string | undefined {
  return git(root, "rev-parse", "--verify", "--quiet", "HEAD")?.trim();
}

export function branchOf(root: string): string | undefined {
  const branch = git(root, "symbolic-ref", "--short", "--quiet", "HEAD")?.trim();
  return branch?.slice(0, 200);
}

/** The parameters of a session's start that the checkout can tell. */
export function whereabouts(root: string): Record<string, string | undefined> {
  return {
    branch: branchOf(root),
    base_commit: headOf(root),
    worktree_path: root.length <= 500 ? root : undefined,
  };
}

/** Every working tree of the same repository. */
export function worktreesOf(root: string): string[] {
  const lines = git(root, "worktree", "list", "--porcelain")?.split("\n") ?? [];
  return lines.filter((line) => line.startsWith("worktree ")).map((line) => line.slice(9));
}

/** As git would use them, so they can hold credentials. */
export function remotesOf(root: string): string[] {
  const lines = git(root, "remote", "--verbose")?.split("\n") ?? [];
  return lines.flatMap((line) => /\t(.+) \((?:fetch|push)\)/.exec(line)?.[1] ?? []);
}

/** Newest first. */
export function recentCommitsOf(root: string): string[] {
  const count = `--max-count=${DEFAULT_LIMITS.historyCommits}`;
  return git(root, "rev-list", count, "HEAD", "--")?.match(/\w+/g) ?? [];
}

/** Git's id for the content of each committed file. */
export function blobsOf(root: string): string[] {
  const entries = listed(git(root, "ls-tree", "-r", "-z", "--full-tree", "HEAD"));
  return entries.flatMap((entry) => /^100\d+ blob (\w+)/.exec(entry)?.[1] ?? []);
}

/** The clone's own list of ignored files, which all its working trees share. */
export function excludeFileOf(root: string): string | undefined {
  return git(root, "rev-parse", "--git-path", "info/exclude")?.trim();
}

/** Of some paths, those that git does not ignore. */
export function pathsSeenByGit(
  root: string,
  paths: readonly string[],
): { tracked: string[]; untracked: string[] } {
  const list = (...options: string[]): string[] =>
    listed(git(root, "ls-files", "-z", ...options, "--", ...paths));
  return { tracked: list("--cached"), untracked: list("--others", "--exclude-standard") };
}

export function uncommittedPaths(root: string): string[] {
  const status = git(root, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all");
  const paths = listed(status).map((entry) => entry.slice(3));
  // A repository inside this one is listed as a folder.
  return paths.filter((path) => !path.endsWith("/"));
}

export function isAncestor(root: string, commit: string | undefined): boolean {
  return commit !== undefined && git(root, "merge-base", "--is-ancestor", commit, "HEAD") === "";
}

/** Differs whenever the file has been written. */
export function stampOf(file: string): string {
  try {
    const { mtimeMs, size } = lstatSync(file);
    return `${mtimeMs} ${size}`;
  } catch {
    return "absent";
  }
}

/** The blob id that each file would get in a commit. A deleted file has none. */
export function idsOnDisk(root: string, paths: readonly string[]): Map<string, string> {
  const present = paths.filter((path) => exists(root, path));
  const plain = present.filter((path) =>
    lstatSync(resolve(root, path), { throwIfNoEntry: false })?.isFile(),
  );
  const escaped = (character: string): string =>
    `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const input = plain.map((path) => `"${path.replace(/["\\\n\r]/g, escaped)}"\n`).join("");
  const ids =
    (input && gitBytes(root, ["hash-object", "--stdin-paths"], input)?.toString().split("\n")) ||
    [];
  // A link, a submodule and a file that cannot be read are told apart by when they were written.
  const byStamp = (path: string): string => fileNameFor(stampOf(resolve(root, path)));
  return new Map([
    ...present.map((path) => [path, byStamp(path)] as const),
    ...plain.flatMap((path, at) => (ids[at] ? [[path, ids[at]] as const] : [])),
  ]);
}

/** How each file differs from the commit at which the session began, or else from HEAD. */
export function describeChanges(
  root: string,
  paths: readonly string[],
  base: string | undefined,
): ChangedFile[] {
  const tracked = git(root, "ls-files", "-z");
  if (tracked === undefined) {
    return paths.map((path) => ({
      path,
      change_kind: exists(root, path) ? "modified" : "deleted",
    }));
  }
  const head = headOf(root);
  const known = new Set(head === undefined ? [] : listed(tracked));
  const differences = differencesFrom(root, isAncestor(root, base) ? base! : "HEAD");
  const unchanged = { change_kind: "modified", lines_added: 0, lines_removed: 0 } as const;
  return paths.map((path) => {
    const isNew = !known.has(path) && exists(root, path);
    return differences.get(path) ?? (isNew ? newFile(root, path) : { path, ...unchanged });
  });
}

function exists(root: string, path: string): boolean {
  return stampOf(resolve(root, path)) !== "absent";
}

function differencesFrom(root: string, commit: string): Map<string, ChangedFile> {
  const options = ["-z", "--raw", "--numstat", "--no-renames", "--no-ext-diff", "--no-textconv"];
  const entries = listed(git(root, "diff-index", ...options, commit, "--"));
  const kinds = new Map<string, ChangedFile["change_kind"]>();
  let position = 0;
  for (; entries[position]?.startsWith(":"); position += 2) {
    kinds.set(entries[position + 1]!, CHANGE_KINDS.get(entries[position]!.at(-1)!) ?? "modified");
  }
  const differences = new Map<string, ChangedFile>();
  for (const entry of entries.slice(position)) {
    const [added, removed, ...name] = entry.split("\t");
    const path = name.join("\t");
    // Git counts no lines in a binary file.
    const counts = added !== "-" && { lines_added: Number(added), lines_removed: Number(removed) };
    differences.set(path, { path, change_kind: kinds.get(path) ?? "modified", ...counts });
  }
  return differences;
}

/** Git counts a file's lines only once it is in the index, which is not ours to change. */
function newFile(root: string, path: string): ChangedFile {
  const added = { path, change_kind: "added" } as const;
  try {
    const stats = lstatSync(join(root, path));
    if (!stats.isFile() || stats.size > DEFAULT_LIMITS.fileBytes) return added;
    const text = readFileSync(join(root, path), "latin1");
    if (text.includes("\0")) return added;
    const lines = text.split("\n");
    return { ...added, lines_added: lines.length - Number(lines.at(-1) === ""), lines_removed: 0 };
  } catch {
    return added;
  }
}
