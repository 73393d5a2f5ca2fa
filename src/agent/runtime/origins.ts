// What a working tree would hold without the session: where it began, and what others brought in.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Earlier } from "../../server/in-process/comparer.js";
import { branchOf, git, gitBytes, headOf, isAncestor, listed } from "./worktree.js";

/** A working tree when a conversation began. */
export interface Start {
  readonly commit: string | undefined;
  readonly branch: string | undefined;
  /** The newest entry of its reflog. */
  readonly mark: string | undefined;
}

export interface History {
  /** The commit that the session's work rests on. */
  readonly base: string | undefined;
  /** Made in this tree since the start, whether or not they are pushed. */
  readonly own: readonly string[];
  /** What a pull, a merge or a rebase has brought in, oldest first. */
  readonly tips: readonly string[];
}

const REFLOG = [
  "log",
  "--walk-reflogs",
  "--no-show-signature",
  "--date=raw",
  "--format=%H %gd\t%gs",
];
const BASE_BRANCHES = ["main", "master", "trunk", "develop"];
const MOST_ENTRIES = 5_000;
/** The entries that move HEAD to a commit which was there before. */
const MOVE =
  /\t(?:$|(?:checkout|reset|clone|branch|initial pull)\b|.*?(?:: fast-forward|\((?:start|finish|abort|reset)\):))/i;
const COMMIT = /\t(?:commit|revert)\b/;
/** A local base branch is no session's own, whoever committed to it. */
const TAKES_BASE = new RegExp(
  String.raw`\t(?:merge |.*\(start\): checkout )(?:${BASE_BRANCHES.join("|")})(?::|$)`,
);

function linesOf(output: string | undefined): string[] {
  return output?.split("\n").filter((line) => line !== "") ?? [];
}

function reflogOf(root: string, most: number): string[] {
  return linesOf(git(root, ...REFLOG, `--max-count=${most}`, "HEAD", "--"));
}

function commitIn(entry: string): string {
  return entry.slice(0, entry.indexOf(" "));
}

export function startOf(root: string): Start {
  return { commit: headOf(root), branch: branchOf(root), mark: reflogOf(root, 1)[0] };
}

/** Of a working tree that was added after the conversation began. */
export function firstStateOf(root: string): Start {
  const mark = reflogOf(root, MOST_ENTRIES).at(-1);
  return { commit: mark ? commitIn(mark) : headOf(root), branch: undefined, mark };
}

/** `ownElsewhere` are the session's commits in its other working trees. */
export function historyOf(root: string, start: Start, ownElsewhere: readonly string[]): History {
  const head = headOf(root);
  const merging = linesOf(git(root, "rev-parse", "--verify", "--quiet", "MERGE_HEAD"));
  if (head === start.commit || head === undefined)
    return { base: start.commit, own: [], tips: merging };
  const since = start.commit ? [head, `^${start.commit}`] : [head];
  const graph = linesOf(git(root, "rev-list", "--parents", ...since, "--")).map((line) =>
    line.split(" "),
  );
  const parents = new Map(graph.map(([commit, ...rest]) => [commit!, rest]));
  const made = new Set([...ownElsewhere, ...madeSince(root, start, since, parents)]);

  const [own, tips] = [[] as string[], [] as string[]];
  const reached = new Set([head]);
  for (const commit of reached) {
    if (!parents.has(commit)) continue;
    (made.has(commit) ? own : tips).push(commit);
    if (made.has(commit)) for (const parent of parents.get(commit)!) reached.add(parent);
  }
  const branch = branchOf(root);
  let base = start.commit;
  // On a branch that does not hold the start, the work rests on that branch alone.
  if (
    branch !== undefined &&
    branch !== start.branch &&
    start.branch !== undefined &&
    !isAncestor(root, base)
  ) {
    base = head;
    while (base !== undefined && made.has(base)) base = parents.get(base)?.[0];
  }
  return { base, own, tips: [...tips.reverse().filter((tip) => tip !== base), ...merging] };
}

function entriesSince(all: readonly string[], { mark }: Start): string[] {
  return all.slice(0, all.includes(mark ?? "") ? all.indexOf(mark!) : undefined);
}

function isMove(entry: string): boolean {
  return !COMMIT.test(entry) && MOVE.test(entry);
}

/** The other branches that end in a commit made here: one that was left again, or pushed under another name. */
export function otherBranchesOf(root: string, start: Start): Map<string, string> {
  const entries = entriesSince(reflogOf(root, MOST_ENTRIES), start);
  const made = new Set(entries.filter((entry) => !isMove(entry)).map(commitIn));
  const heads = new Map<string, string>();
  if (made.size === 0) return heads;
  const format = "--format=%(objectname) %(refname)";
  for (const line of linesOf(git(root, "for-each-ref", format, "refs/heads", "refs/remotes"))) {
    const branch = line.replace(/^\w+ refs\/(?:heads|remotes\/[^/]+)\//, "").slice(0, 200);
    if (made.has(commitIn(line))) heads.set(branch, commitIn(line));
  }
  for (const branch of [branchOf(root) ?? "", "HEAD", ...BASE_BRANCHES]) heads.delete(branch);
  return heads;
}

function madeSince(
  root: string,
  start: Start,
  range: readonly string[],
  parents: ReadonlyMap<string, readonly string[]>,
): string[] {
  const all = reflogOf(root, MOST_ENTRIES);
  // Without a reflog, a commit that is pushed cannot be told from one that was pulled.
  if (all.length === 0)
    return linesOf(git(root, "rev-list", "--first-parent", ...range, "--not", "--remotes"));
  const entries = entriesSince(all, start);
  const taken = new Set(
    entries
      .filter((entry) => TAKES_BASE.test(entry))
      .map((entry) => (isMove(entry) ? commitIn(entry) : parents.get(commitIn(entry))?.[1])),
  );
  return entries
    .filter((entry) => !isMove(entry))
    .map(commitIn)
    .filter((commit) => !taken.has(commit));
}

/** Where a commit parted from the base branch, if there is one. */
export function forkOf(root: string, commit: string | undefined): string | undefined {
  const own = branchOf(root);
  const refs = [
    ...BASE_BRANCHES.filter((name) => name !== own).map((name) => `refs/heads/${name}`),
    ...["HEAD", ...BASE_BRANCHES].map((name) => `refs/remotes/*/${name}`),
  ];
  const tips = linesOf(git(root, "for-each-ref", "--format=%(objectname)", ...refs));
  return commit && tips.length > 0 ? git(root, "merge-base", commit, ...tips)?.trim() : undefined;
}

/** Of a merge, only those that differ from all of its parents. */
export function pathsChangedBy(root: string, commits: readonly string[]): string[] {
  if (commits.length === 0) return [];
  const options = [
    "--stdin",
    "--root",
    "-r",
    "-c",
    "--no-commit-id",
    "--name-only",
    "--no-renames",
    "-z",
  ];
  return listed(gitBytes(root, ["diff-tree", ...options], `${commits.join("\n")}\n`)?.toString());
}

/** The files of a commit, of those that are wanted. */
export function versionsAt(
  root: string,
  commit: string | undefined,
  wanted: ReadonlySet<string>,
): Map<string, Earlier> {
  const entries = commit ? listed(git(root, "ls-tree", "-r", "-z", "--full-tree", commit)) : [];
  const versions = new Map<string, Earlier>();
  for (const entry of entries) {
    const path = entry.slice(entry.indexOf("\t") + 1);
    if (!wanted.has(path)) continue;
    const [mode, type, id] = entry.split(/\s/, 3);
    const kind = type === "commit" ? "submodule" : mode === "120000" ? "symlink" : "file";
    versions.set(path, { kind, id: id! });
  }
  return versions;
}

/** Merges what others have brought in into `versions`, as git would have without the session's edits. */
export function mergeTips(
  root: string,
  { base, tips }: History,
  paths: ReadonlySet<string>,
  accounts: readonly Map<string, Earlier>[],
  scratch: string,
): void {
  for (const [position, tip] of tips.entries()) {
    const held = [...(base ? [base] : []), ...tips.slice(0, position)];
    const common = held.length > 0 ? git(root, "merge-base", tip, ...held)?.trim() : undefined;
    const [ancestors, theirs] = [versionsAt(root, common, paths), versionsAt(root, tip, paths)];
    for (const path of paths) {
      const [ancestor, their] = [ancestors.get(path), theirs.get(path)];
      if (ancestor?.id === their?.id) continue;
      for (const versions of accounts) {
        const our = versions.get(path);
        const isBoth = our && ancestor && their && our.id !== ancestor.id && our.id !== their.id;
        const merged = isBoth ? mergeFile(root, [our, ancestor, their], scratch) : their;
        if (merged) versions.set(path, merged);
        else versions.delete(path);
      }
    }
  }
}

function mergeFile(root: string, sides: readonly Earlier[], scratch: string): Earlier {
  const folder = mkdtempSync(join(scratch, "merge-"));
  try {
    const files = sides.map(({ id, bytes }, position) => {
      const file = join(folder, String(position));
      writeFileSync(file, bytes ?? gitBytes(root, ["cat-file", "blob", id]) ?? "");
      return file;
    });
    const bytes = gitBytes(root, ["merge-file", "--stdout", "--theirs", ...files]);
    if (bytes === undefined) return sides[2]!;
    writeFileSync(files[0]!, bytes);
    return {
      kind: "file",
      id: git(root, "hash-object", "--no-filters", files[0]!)?.trim() ?? "",
      bytes,
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
