import type { SkippedFile } from "../../model/files.js";
import { foldersAbove, isInside } from "../../model/paths.js";
import { readDifferences } from "./git/differences.js";
import type { GitObjects } from "./git/objects.js";
import { readTree, type TreeEntry } from "./git/tree.js";
import { LONGEST_COMMAND, readRuleFiles } from "./listing/committed-rules.js";
import { MOST_CHANGES } from "./listing/limits.js";
import { isRuleFile, type PathRules, ruleFilesIn } from "./listing/path-rules.js";
import { pastOf } from "./past.js";
import type { Bookmark, Listing, ListingRules, Source, SourceFile } from "./source.js";

/** A repository without commits. */
export const EMPTY_SOURCE: Source = {
  commit: null,
  branch: null,
  immutable: true,
  list: () => Promise.resolve({ files: [], skipped: [], uncommitted: false }),
  read: async function* () {},
  ancestors: () => Promise.resolve([]),
  readCommits: async function* () {},
};

export function commitSource(objects: GitObjects, commit: string, branch: string | null): Source {
  return {
    commit,
    branch,
    immutable: true,
    list: async (rules, since) =>
      (await listChanges(objects, commit, rules, since)) ?? listCommit(objects, commit, rules),
    read: (files, maxBytes) => objects.read(files, maxBytes),
    ancestors: (limit) => objects.ancestors(commit, limit),
    readCommits: (ids) => objects.readCommits(ids),
    past: pastOf(objects, commit),
  };
}

async function listCommit(
  objects: GitObjects,
  commit: string,
  rules: ListingRules,
): Promise<Listing> {
  const { git, folder } = objects;
  const wanted = folder === "" ? [] : [`${folder}/`, ...ruleFilesIn(foldersAbove(folder))];
  const tree = await readTree(git, commit, wanted, rules.limits);
  return listingOf(tree, folder, await readRuleFiles(objects, tree, rules));
}

/** Undefined where everything has to be listed, as when the clone lacks the earlier commit. */
async function listChanges(
  objects: GitObjects,
  commit: string,
  rules: ListingRules,
  since: Bookmark | undefined,
): Promise<Listing | undefined> {
  const { git, folder } = objects;
  if (since === undefined || since.checkout !== undefined || folder !== "") return undefined;
  // Folders are listed to be counted: a few objects can expand to billions of empty ones.
  const args = ["diff-tree", "-r", "-t", "-z", since.commit, commit, "--"];
  const changes = await readDifferences(git, args, rules.limits, MOST_CHANGES);
  if (!changes || changes.some(({ path, isExact }) => isRuleFile(path) || !isExact)) {
    return undefined;
  }
  const only = changes.map(({ path }) => path);
  const wanted = ruleFilesIn([...new Set(["", ...only.flatMap(foldersAbove)])]);
  if (wanted.join(" ").length > LONGEST_COMMAND) return undefined;
  const ruleFiles = await readTree(git, commit, wanted, rules.limits);
  const tree = new Map(changes.flatMap(({ path, after }) => (after ? [[path, after]] : [])));
  return { ...listingOf(tree, "", await readRuleFiles(objects, ruleFiles, rules)), only };
}

function listingOf(
  tree: ReadonlyMap<string, TreeEntry>,
  folder: string,
  pathRules: PathRules,
): Listing {
  const files: SourceFile[] = [];
  const skipped: SkippedFile[] = [];
  for (const [fullPath, { kind, id }] of tree) {
    if (!isInside(folder, fullPath)) continue;
    const path = folder === "" ? fullPath : fullPath.slice(folder.length + 1);
    const reason = pathRules.exclusionOf(fullPath) ?? kind;
    if (reason !== "file") skipped.push({ path, reason });
    else files.push({ path, blob: id, declaredOrigin: pathRules.originOf(fullPath) });
  }
  return { files, skipped, uncommitted: false };
}
