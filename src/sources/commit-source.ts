import type { SkippedFile } from "../model/files.js";
import { foldersAbove, isInside, nameOf } from "../model/paths.js";
import type { GitObjects } from "./git/objects.js";
import { readTree, type TreeEntry } from "./git/tree.js";
import { PathRules, pathIn, RULE_FILE_BYTES, RULE_FILE_NAMES } from "./listing/path-rules.js";
import type { Listing, ListingRules, Source, SourceFile } from "./source.js";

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
    list: (rules) => listCommit(objects, commit, rules),
    read: (files, maxBytes) => objects.read(files, maxBytes),
    ancestors: (limit) => objects.ancestors(commit, limit),
    readCommits: (ids) => objects.readCommits(ids),
  };
}

async function listCommit(
  objects: GitObjects,
  commit: string,
  rules: ListingRules,
): Promise<Listing> {
  const { git, folder } = objects;
  const ruleFilesAbove = foldersAbove(folder).flatMap((above) =>
    RULE_FILE_NAMES.map((name) => pathIn(above, name)),
  );
  const wanted = folder === "" ? [] : [`${folder}/`, ...ruleFilesAbove];
  const tree = await readTree(git, commit, wanted, rules.limits);
  const pathRules = await readRuleFiles(objects, tree, rules);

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

async function readRuleFiles(
  objects: GitObjects,
  tree: ReadonlyMap<string, TreeEntry>,
  rules: ListingRules,
): Promise<PathRules> {
  const ruleFiles: SourceFile[] = [];
  for (const [path, { kind, id }] of tree) {
    if (kind === "file" && RULE_FILE_NAMES.includes(nameOf(path)))
      ruleFiles.push({ path, blob: id });
  }
  const pathRules = new PathRules(rules);
  for await (const content of objects.read(ruleFiles, RULE_FILE_BYTES)) {
    await pathRules.addFile(
      content.file.path,
      content.kind === "bytes" ? content.bytes : undefined,
    );
  }
  return pathRules;
}
