import type { IndexSummary } from "../../model/answers.js";
import type { IndexedFile, SkippedFile } from "../../model/files.js";
import { compareText } from "../../model/paths.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import type { IndexRun } from "./index-source.js";

export interface FileListing {
  readonly files: readonly IndexedFile[];
  readonly skipped: readonly SkippedFile[];
}

/** A file that is too large can be found by its path, but for an operator it was skipped. */
function wasRead(file: IndexedFile): boolean {
  return file.degraded !== "too-large";
}

export function summarize({ snapshot, firstNewDocument }: IndexRun): IndexSummary {
  const { files: all, documentOfFile, pathCount } = snapshot.contents;
  let read = 0;
  let parsed = 0;
  for (let file = 0; file < all.length; file++) {
    if (!wasRead(all[file]!)) continue;
    read++;
    if (documentOfFile[file]! >= firstNewDocument) parsed++;
  }
  return {
    commit: snapshot.commit,
    files: read,
    parsed,
    reused: read - parsed,
    skipped: pathCount - read,
    edges: snapshot.graph.edgeCount(),
  };
}

/** The operator's view, and the only one that names secret files. */
export function listFiles(index: RepositoryIndex): FileListing {
  const tooLarge = index.files.filter((file) => !wasRead(file));
  const skipped: SkippedFile[] = [
    ...index.skipped,
    ...index.secretPaths().map((path) => ({ path, reason: "secret" as const })),
    ...tooLarge.map(({ path }) => ({ path, reason: "too-large" as const })),
  ];
  return {
    files: index.files.filter(wasRead),
    skipped: skipped.sort((left, right) => compareText(left.path, right.path)),
  };
}
