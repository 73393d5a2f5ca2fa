// Both sides of a change, as indexes. Each is the source's snapshot with the changed files laid
// over it in memory, so the base costs no more than those files, and nothing is stored.
import type { FileId } from "../../model/files.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { indexSource, type IndexJob } from "../indexing/index-source.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { EMPTY_SOURCE } from "../sources/commit-source.js";
import type { Source } from "../sources/source.js";
import type { ChangedFile, Version } from "./files.js";

export type Indexing = Pick<IndexJob, "pool" | "settings" | "signal">;

export interface States {
  readonly before: RepositoryIndex;
  readonly after: RepositoryIndex;
}

export async function statesOf(
  snapshot: Snapshot,
  read: Readonly<Record<keyof States, Source["read"]>>,
  files: readonly ChangedFile[],
  indexing: Indexing,
): Promise<States> {
  const only = [...new Set(files.flatMap(({ path, before }) => [path, before?.path ?? path]))];
  const overlay = async (side: keyof States): Promise<Snapshot> => {
    const versions = files.flatMap((file) => file[side] ?? []);
    const listing = {
      files: versions.filter(({ isFile, exclusion }) => isFile && exclusion === undefined),
      skipped: [],
      uncommitted: snapshot.uncommitted,
      only,
    };
    const source: Source = {
      ...EMPTY_SOURCE,
      commit: snapshot.commit,
      immutable: false,
      list: () => Promise.resolve(listing),
      read: read[side],
    };
    return (await indexSource({ ...indexing, source, previous: snapshot })).snapshot;
  };
  // The snapshot lacks a file that the change itself has put in `.madebookignore`.
  const isWhole = files.every(
    ({ after }) => after?.text === undefined || snapshot.fileAt(after.path) !== undefined,
  );
  return { before: await overlay("before"), after: isWhole ? snapshot : await overlay("after") };
}

/** Undefined for a version that is absent, or was not read. */
export function fileOf(index: RepositoryIndex, version: Version | undefined): FileId | undefined {
  return version?.text === undefined ? undefined : index.fileAt(version.path);
}
