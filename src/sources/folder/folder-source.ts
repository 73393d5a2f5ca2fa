import type { Stats } from "node:fs";
import { join } from "node:path";
import { setImmediate as yieldToEvents } from "node:timers/promises";
import type { SkippedFile, SkipReason } from "../../model/files.js";
import type { Limits } from "../../model/limits.js";
import { folderOf } from "../../model/paths.js";
import { EMPTY_SOURCE } from "../commit-source.js";
import { localObjects, resolveLocalRef, type LocalRepository } from "../git/local-repository.js";
import type { ObjectFormat } from "../git/refs.js";
import { readTree } from "../git/tree.js";
import { PathRules, pathIn, RULE_FILE_BYTES, RULE_FILE_NAMES } from "../listing/path-rules.js";
import type { FileContent, Listing, ListingRules, Source, SourceFile } from "../source.js";
import { findInCheckout } from "./checkout.js";
import { blobIdOf, Disk } from "./disk.js";
import type { FoundPaths } from "./found-paths.js";
import { StatCache } from "./stat-cache.js";
import { differsFromCommit, type CommittedState } from "./uncommitted.js";
import { findWithoutGit } from "./walk.js";

/** A larger file is known by its size alone, which is all that the index holds of it. */
const LARGEST_HASHED_BYTES = 32 * 1024 * 1024;

/** Files are read synchronously, which is several times quicker, with a pause this often. */
const FILES_BETWEEN_PAUSES = 256;

interface Folder {
  /** The top of the checkout, or the folder itself when it has no git. */
  readonly root: string;
  /** The part of `root` that is indexed; "" for all of it. */
  readonly part: string;
  readonly format: ObjectFormat;
  readonly cacheFolder: string;
  readonly signal: AbortSignal | undefined;
  find(limits: Limits): Promise<FoundPaths>;
  readCommitted(limits: Limits): Promise<CommittedState> | undefined;
}

export function plainFolderSource(
  root: string,
  cacheFolder: string,
  signal: AbortSignal | undefined,
): Source {
  const files = new FolderFiles({
    root,
    part: "",
    format: "sha1",
    cacheFolder,
    signal,
    find: (limits) => findWithoutGit(root, limits),
    readCommitted: () => undefined,
  });
  return { ...EMPTY_SOURCE, immutable: false, list: files.list, read: files.read };
}

export async function checkoutSource(
  repository: LocalRepository,
  cacheFolder: string,
): Promise<Source> {
  const state = await resolveLocalRef(repository);
  const { commit, branch, format } = state;
  const objects = localObjects(repository, state, cacheFolder);
  const root = repository.workTree!;
  const part = repository.folder;
  const env = { ...objects.git.env, GIT_WORK_TREE: root, GIT_INDEX_FILE: state.indexFile };
  const readCommitted = async (commit: string, limits: Limits): Promise<CommittedState> => ({
    commit,
    tree: await readTree(objects.git, commit, part === "" ? [] : [`${part}/`], limits),
    git: { ...objects.git, env },
  });
  const files = new FolderFiles({
    root,
    part,
    format,
    cacheFolder,
    signal: repository.git.signal,
    find: (limits) => findInCheckout(repository, limits),
    readCommitted: (limits) => (commit === null ? undefined : readCommitted(commit, limits)),
  });
  return {
    commit,
    branch,
    immutable: false,
    list: files.list,
    read: files.read,
    ancestors: async (limit) => (commit === null ? [] : objects.ancestors(commit, limit)),
    readCommits: (ids) => objects.readCommits(ids),
  };
}

class FolderFiles {
  private rawPaths: ReadonlyMap<string, Buffer> = new Map();
  private filesTouched = 0;

  constructor(private readonly folder: Folder) {}

  readonly list = async (rules: ListingRules): Promise<Listing> => {
    const { root, part, cacheFolder, format } = this.folder;
    const [found, committed] = await Promise.all([
      this.folder.find(rules.limits),
      this.folder.readCommitted(rules.limits),
    ]);
    this.rawPaths = found.rawPaths;
    const disk = new Disk(root, found.rawPaths);
    const pathRules = await readRuleFiles(disk, found.paths.keys(), rules);
    const cache = new StatCache(join(cacheFolder, `stats-${format}.json`));

    const files: SourceFile[] = [];
    const skipped: SkippedFile[] = [];
    const blobs = new Map<string, string | undefined>();
    for (const [fullPath, knownReason] of found.paths) {
      if (this.isPauseDue()) await yieldToEvents();
      const stats = knownReason ?? disk.stat(fullPath);
      if (stats === "absent" || (typeof stats === "object" && stats.isDirectory())) continue;
      const path = part === "" ? fullPath : fullPath.slice(part.length + 1);
      const outcome =
        pathRules.exclusionOf(fullPath) ??
        (typeof stats === "string" ? stats : this.identify(disk, cache, fullPath, stats, rules));
      if (typeof outcome === "string") skipped.push({ path, reason: outcome });
      else files.push({ path, blob: outcome.blob, declaredOrigin: pathRules.originOf(fullPath) });
      blobs.set(fullPath, typeof outcome === "string" ? undefined : outcome.blob);
    }
    cache.save();
    const uncommitted = committed !== undefined && (await differsFromCommit(blobs, committed));
    return { files, skipped, uncommitted };
  };

  readonly read = (files: readonly SourceFile[], maxBytes: number): AsyncIterable<FileContent> =>
    this.readFiles(files, maxBytes);

  private async *readFiles(
    files: readonly SourceFile[],
    maxBytes: number,
  ): AsyncGenerator<FileContent> {
    const { root, part, format } = this.folder;
    const disk = new Disk(root, this.rawPaths);
    for (const file of files) {
      if (this.isPauseDue()) await yieldToEvents();
      const found = disk.read(pathIn(part, file.path), maxBytes);
      if (found === undefined) {
        yield { kind: "unreadable", file };
      } else if (found.bytes === undefined) {
        yield { kind: "too-large", file, size: found.stats.size };
      } else {
        const { bytes } = found;
        yield { kind: "bytes", file: { ...file, blob: blobIdOf(bytes, format) }, bytes };
      }
    }
  }

  private identify(
    disk: Disk,
    cache: StatCache,
    path: string,
    stats: Stats,
    { limits }: ListingRules,
  ): { blob: string } | SkipReason {
    if (stats.isSymbolicLink()) return "symlink";
    if (!stats.isFile()) return "unreadable";
    const remembered = cache.recall(path, stats);
    if (remembered !== undefined) return { blob: remembered };

    const file = disk.read(path, Math.max(limits.fileBytes, LARGEST_HASHED_BYTES));
    if (file === undefined) return "unreadable";
    const blob = blobIdOf(file.bytes ?? Buffer.from(`\0${file.stats.size}`), this.folder.format);
    if (file.bytes) cache.remember(path, file.stats, blob);
    return { blob };
  }

  private isPauseDue(): boolean {
    this.folder.signal?.throwIfAborted();
    return ++this.filesTouched % FILES_BETWEEN_PAUSES === 0;
  }
}

/** Looks on disk and not in the listing: a rule file counts even where git ignores it. */
async function readRuleFiles(
  disk: Disk,
  paths: Iterable<string>,
  rules: ListingRules,
): Promise<PathRules> {
  const folders = new Set<string>();
  for (const path of paths) folders.add(folderOf(path));
  for (const folder of folders) folders.add(folderOf(folder));

  const pathRules = new PathRules(rules);
  for (const folder of folders) {
    for (const name of RULE_FILE_NAMES) {
      const path = pathIn(folder, name);
      const stats = disk.stat(path);
      if (typeof stats === "string" || !stats.isFile()) continue;
      await pathRules.addFile(path, disk.read(path, RULE_FILE_BYTES)?.bytes);
    }
  }
  return pathRules;
}
