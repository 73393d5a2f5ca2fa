import type { GitObjects } from "../git/objects.js";
import type { TreeEntry } from "../git/tree.js";
import type { ListingRules, SourceFile } from "../source.js";
import { isRuleFile, PathRules, RULE_FILE_BYTES } from "./path-rules.js";

/** Below the 32,767 characters that Windows allows. */
export const LONGEST_COMMAND = 30_000;

export async function readRuleFiles(
  objects: GitObjects,
  tree: ReadonlyMap<string, TreeEntry>,
  rules: ListingRules,
): Promise<PathRules> {
  const ruleFiles: SourceFile[] = [];
  for (const [path, { kind, id }] of tree) {
    if (kind === "file" && isRuleFile(path)) ruleFiles.push({ path, blob: id });
  }
  const pathRules = new PathRules(rules);
  for await (const content of objects.read(ruleFiles, RULE_FILE_BYTES)) {
    pathRules.addFile(content.file.path, content.kind === "bytes" ? content.bytes : undefined);
  }
  return pathRules;
}
