import { readFile } from "node:fs/promises";
import { MadebookError } from "../../model/errors.js";
import { DEFAULT_LIMITS, type Limits } from "../../model/limits.js";
import { foldersAbove, isInside } from "../../model/paths.js";
import { readBoundary } from "./git/ancestors.js";
import { linesOf, runGit } from "./git/command.js";
import { type Difference, requireDifferences } from "./git/differences.js";
import type { GitObjects } from "./git/objects.js";
import { readTree } from "./git/tree.js";
import { LONGEST_COMMAND, readRuleFiles } from "./listing/committed-rules.js";
import { ruleFilesIn } from "./listing/path-rules.js";
import type { Past } from "./source.js";

export const FETCH_HISTORY =
  "Fetch the base with its history (`git fetch --unshallow`), or check out all of it: `fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab.";

type Differ = (base: string, limits: Limits) => Promise<readonly Difference[]>;

/** What a checkout has beyond its commit. */
interface Edits {
  readonly differ: Differ;
  /** Where git notes a merge that is not yet committed. */
  readonly mergeFile: string;
}

export function pastOf(objects: GitObjects, commit: string, edits?: Edits): Past {
  const { git, folder } = objects;
  return {
    folder,
    entryAt: async (at, path) => (await readTree(git, at, [path], DEFAULT_LIMITS)).get(path),
    read: (files, maxBytes) => objects.read(files, maxBytes),
    async mergeBase(other) {
      const base = await mergeBaseOf(objects, commit, other);
      const noted = edits && (await readFile(edits.mergeFile, "utf8").catch(() => ""));
      const merging = /^[0-9a-f]{40,64}$/m.exec(noted ?? "")?.[0];
      if (merging === undefined) return base;
      // The files on disk already hold what is being merged. Git takes the last two as one commit.
      return linesOf(await runGit(git, ["merge-base", other, commit, merging]))[0]!;
    },
    commitsSince: async (other) =>
      linesOf(await runGit(git, ["rev-list", commit, `^${other}`, "--"])),
    async differencesFrom(base, rules) {
      const { limits } = rules;
      const all = await (edits?.differ(base, limits) ??
        requireDifferences(git, ["diff-tree", "-r", "-t", "-z", base, commit, "--"], limits));
      const differences = all.filter(({ path }) => isInside(folder, path));
      if (differences.length === 0) return [];
      const folders = new Set(differences.flatMap(({ path }) => foldersAbove(path)));
      const wanted = ruleFilesIn([...folders]);
      const isShort = wanted.join(" ").length <= LONGEST_COMMAND;
      const tree = await readTree(git, base, isShort ? wanted : [], limits);
      const pathRules = await readRuleFiles(objects, tree, rules);
      return differences.map(({ path, before, after }) => ({
        path: folder === "" ? path : path.slice(folder.length + 1),
        before,
        after,
        exclusion: pathRules.exclusionOf(path),
        declaredOrigin: pathRules.originOf(path),
      }));
    },
  };
}

async function mergeBaseOf(objects: GitObjects, commit: string, other: string): Promise<string> {
  if (commit === other) return commit;
  let search = await searchMergeBase(objects, commit, other);
  if (search.isCut) {
    // Our own clone of a remote fetches the history that it is asked for.
    for (const tip of [commit, other]) await objects.ancestors(tip, DEFAULT_LIMITS.historyCommits);
    search = await searchMergeBase(objects, commit, other);
  }
  if (search.base !== undefined && !search.isCut) return search.base;
  const both = `${commit.slice(0, 12)} and the base, ${other.slice(0, 12)}`;
  const message = search.isCut
    ? `The clone is too shallow to tell where ${both}, parted. ${FETCH_HISTORY}`
    : `${both}, share no history, so there is no change to compare. Name another base.`;
  throw new MadebookError("unknown-ref", message);
}

/** Behind a cut in the history of only one side, a newer merge base may lie. */
async function searchMergeBase(
  { git }: GitObjects,
  commit: string,
  other: string,
): Promise<{ base: string | undefined; isCut: boolean }> {
  const none = new MadebookError("unknown-ref", "No merge base.");
  // Git fails without a word when there is none.
  const quiet = { ...git, explain: (stderr: string) => (stderr ? git.explain(stderr) : none) };
  const boundary = new Set(linesOf(readBoundary(git)));
  const [base] = await runGit(quiet, ["merge-base", commit, other]).then(linesOf, (error) => {
    if (error !== none) throw error;
    return [];
  });
  if (boundary.size === 0 || base === other || base === commit) return { base, isCut: false };
  const apart = linesOf(await runGit(git, ["rev-list", `${commit}...${other}`, "--"]));
  return { base, isCut: apart.some((id) => boundary.has(id)) };
}
