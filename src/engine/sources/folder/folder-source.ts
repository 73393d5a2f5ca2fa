import type { Stats } from "node:fs";
import { join } from "node:path";
import { setImmediate as yieldToEvents } from "node:timers/promises";
import type { SkippedFile, SkipReason } from "../../../model/files.js";
import type { Limits } from "../../../model/limits.js";
import { EMPTY_SOURCE } from "../commit-source.js";
import { localObjects, resolveLocalRef, type LocalRepository } from "../git/local-repository.js";
import type { ObjectFormat } from "../git/refs.js";
import { PathRules, pathIn, RULE_FILE_BYTES } from "../listing/path-rules.js";
import type {
  Bookmark,
  FileContent,
  Listing,
  ListingRules,
  Source,
  SourceFile,
} from "../source.js";
import { pastOf } from "../past.js";
import { editsSince } from "./edits.js";
import { findInCheckout } from "./checkout.js";
import { blobIdOf, Disk, LARGEST_HASHED_BYTES } from "./disk.js";
import type { Findings } from "./found-paths.js";
import { StatCache } from "./stat-cache.js";
import { findWithoutGit } from "./walk.js";

/** Of the bytes that a listing hashes, this many are kept so as not to be read twice. */
const MOST_KEPT_BYTES = 48 * 1024 * 1024;
/** Opening a file costs more than reading this much. The few larger ones are most of the bytes. */
const LARGEST_KEPT_BYTES = 16 * 1024;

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
  find(limits: Limits, since: Bookmark | undefined): Promise<Findings>;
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
    find: async (limits) => ({
      ...(await findWithoutGit(root, limits)),
      conclude: () => ({ uncommitted: false }),
    }),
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
  const checkout = { repository, commit, indexFile: state.indexFile, git: { ...objects.git, env } };
  const files = new FolderFiles({
    root,
    part,
    format,
    cacheFolder,
    signal: repository.git.signal,
    find: (limits, since) => findInCheckout(checkout, limits, since),
  });
  return {
    commit,
    branch,
    immutable: false,
    list: files.list,
    read: files.read,
    ancestors: async (limit) => (commit === null ? [] : objects.ancestors(commit, limit)),
    readCommits: (ids) => objects.readCommits(ids),
    past:
      commit === null
        ? undefined
        : pastOf(objects, commit, {
            differ: (base, limits) => editsSince(checkout, format, base, limits),
            mergeFile: join(state.indexFile, "..", "MERGE_HEAD"),
          }),
  };
}

class FolderFiles {
  private rawPaths: ReadonlyMap<string, Buffer> = new Map();
  private filesTouched = 0;
  private keptBytes = 0;

  constructor(private readonly folder: Folder) {}

  readonly list = async (rules: ListingRules, since?: Bookmark): Promise<Listing> => {
    const { root, part, cacheFolder, format } = this.folder;
    const startedAt = Date.now();
    const found = await this.folder.find(rules.limits, since);
    this.rawPaths = found.rawPaths;
    this.keptBytes = 0;
    const disk = new Disk(root, found.rawPaths);
    const pathRules = readRuleFiles(disk, found.ruleFiles, rules);
    // A listing of a few paths must neither load the cache of all nor replace it.
    const cacheName = `stats-${format}${found.only ? "-watched" : ""}.json`;
    const cache = new StatCache(join(cacheFolder, cacheName), startedAt, rules.secretsVersion);

    const files: SourceFile[] = [];
    const skipped: SkippedFile[] = [];
    const blobs = new Map<string, string | undefined>();
    const unsettled: string[] = [];
    for (const [fullPath, knownReason] of found.paths) {
      if (this.isPauseDue()) await yieldToEvents();
      const stats = knownReason ?? disk.stat(fullPath);
      if (stats === "absent" || (typeof stats === "object" && stats.isDirectory())) continue;
      if (typeof stats === "object" && !cache.isSettled(stats)) unsettled.push(fullPath);
      const path = part === "" ? fullPath : fullPath.slice(part.length + 1);
      const outcome =
        pathRules.exclusionOf(fullPath, cache.has(fullPath)) ??
        (typeof stats === "string" ? stats : this.identify(disk, cache, fullPath, stats, rules));
      if (typeof outcome === "string") {
        skipped.push({ path, reason: outcome });
        blobs.set(fullPath, undefined);
      } else {
        const { blob, bytes } = outcome;
        files.push({ path, blob, declaredOrigin: pathRules.originOf(fullPath), bytes });
        blobs.set(fullPath, blob);
      }
    }
    cache.save();
    return { files, skipped, only: found.only, ...found.conclude({ blobs, unsettled }) };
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
      if (file.bytes !== undefined && file.bytes.length <= maxBytes) {
        yield { kind: "bytes", file, bytes: file.bytes };
        continue;
      }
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
  ): Pick<SourceFile, "blob" | "bytes"> | SkipReason {
    if (stats.isSymbolicLink()) return "symlink";
    if (!stats.isFile()) return "unreadable";
    const remembered = cache.recall(path, stats);
    if (remembered !== undefined) return { blob: remembered };

    const file = disk.read(path, Math.max(limits.fileBytes, LARGEST_HASHED_BYTES));
    if (file === undefined) return "unreadable";
    const blob = blobIdOf(file.bytes ?? Buffer.from(`\0${file.stats.size}`), this.folder.format);
    if (file.bytes === undefined) return { blob };
    cache.remember(path, file.stats, blob);
    const isKept =
      file.bytes.length <= LARGEST_KEPT_BYTES &&
      (this.keptBytes += file.bytes.length) <= MOST_KEPT_BYTES;
    return { blob, bytes: isKept ? file.bytes : undefined };
  }

  private isPauseDue(): boolean {
    this.folder.signal?.throwIfAborted();
    return ++this.filesTouched % FILES_BETWEEN_PAUSES === 0;
  }
}

function readRuleFiles(disk: Disk, paths: readonly string[], rules: ListingRules): PathRules {
  const pathRules = new PathRules(rules);
  for (const path of paths) {
    const stats = disk.stat(path);
    if (typeof stats === "string" || !stats.isFile()) continue;
    pathRules.addFile(path, disk.read(path, RULE_FILE_BYTES)?.bytes);
  }
  return pathRules;
}
