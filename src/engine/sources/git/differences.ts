import { MadebookError } from "../../../model/errors.js";
import type { Limits } from "../../../model/limits.js";
import { checkPathLength } from "../listing/limits.js";
import { streamRecords, type Git } from "./command.js";
import { decodePath, isUtf8Path, staysInside } from "./path-bytes.js";
import { FOLDER_MODE, treeEntryOf, type TreeEntry } from "./tree.js";

export interface Difference {
  readonly path: string;
  /** False for a name that is not UTF-8, which cannot be given back to git. */
  readonly isExact: boolean;
  readonly before: TreeEntry | undefined;
  readonly after: TreeEntry | undefined;
}

const NO_MODE = "000000";

/**
 * Runs `diff-tree` or `diff-index` with raw, NUL-ended output. Undefined when git cannot tell, or
 * when more than `most` files and folders differ.
 */
export async function readDifferences(
  git: Git,
  args: readonly string[],
  limits: Limits,
  most = Infinity,
): Promise<Difference[] | undefined> {
  const differences: Difference[] = [];
  let head: string | undefined;
  let count = 0;
  try {
    for await (const records of streamRecords(git, args)) {
      for (const record of records) {
        if (head === undefined) {
          head = record;
          continue;
        }
        if (++count > most) return undefined;
        checkPathLength(record, record.length, limits);
        if (staysInside(record) && !head.slice(0, 14).includes(FOLDER_MODE)) {
          differences.push(differenceOf(head, record));
        }
        head = undefined;
      }
    }
  } catch (error) {
    if (error instanceof MadebookError && error.code === "git-failed") return undefined;
    throw error;
  }
  return differences;
}

/** For an answer that must be whole. */
export async function requireDifferences(
  git: Git,
  args: readonly string[],
  limits: Limits,
): Promise<Difference[]> {
  const differences = await readDifferences(git, args, limits, 2 * limits.repositoryPaths);
  if (differences) return differences;
  throw git.explain("the change has too many paths, or the clone lacks the base's folders");
}

/** The head is a colon, both modes, both ids and a status. */
function differenceOf(head: string, bytes: string): Difference {
  const [oldMode, newMode, oldId, newId] = head.slice(1).split(" ");
  return {
    path: decodePath(bytes),
    isExact: isUtf8Path(bytes),
    before: oldMode === NO_MODE ? undefined : treeEntryOf(oldMode!, oldId!),
    after: newMode === NO_MODE ? undefined : treeEntryOf(newMode!, newId!),
  };
}
