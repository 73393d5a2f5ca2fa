import { MadebookError } from "../../model/errors.js";
import { streamRecords, type Git } from "../git/command.js";
import { decodePath } from "../git/path-bytes.js";
import type { TreeEntry } from "../git/tree.js";

export interface CommittedState {
  readonly commit: string;
  readonly tree: ReadonlyMap<string, TreeEntry>;
  /** Our own git directory over the checkout's files and index, so that no filter can run. */
  readonly git: Git;
}

/** `blobs` has every path on disk, with the id of each file that is indexed. */
export async function differsFromCommit(
  blobs: ReadonlyMap<string, string | undefined>,
  committed: CommittedState,
): Promise<boolean> {
  for (const [path, { kind }] of committed.tree) {
    if (kind !== "submodule" && !blobs.has(path)) return true;
  }
  const differing = new Set<string>();
  for (const [path, blob] of blobs) {
    if (blob === undefined) continue;
    const entry = committed.tree.get(path);
    if (entry === undefined) return true;
    if (entry.id !== blob) differing.add(path);
  }
  return differing.size > 0 && (await anyEdited(differing, committed));
}

/** Line-ending conversion and Git LFS make an untouched file differ. Git's index knows those. */
async function anyEdited(paths: ReadonlySet<string>, state: CommittedState): Promise<boolean> {
  const args = [
    ...["-C", state.git.env.GIT_WORK_TREE!, "diff-index", "-z", "--name-only"],
    ...["--ignore-submodules=all", state.commit, "--"],
  ];
  try {
    for await (const records of streamRecords(state.git, args)) {
      if (records.some((record) => paths.has(decodePath(record)))) return true;
    }
    return false;
  } catch (error) {
    // A split index cannot be read from outside its repository. The bytes do differ.
    if (error instanceof MadebookError) return true;
    throw error;
  }
}
