import { createHash } from "node:crypto";
import { moduleGraph } from "../../src/engine/graph/edges.js";
import { extractBatch } from "../../src/engine/indexing/extraction.js";
import { indexSource } from "../../src/engine/indexing/index-source.js";
import { DEFAULT_LIMITS } from "../../src/model/limits.js";
import { FolderStore } from "../../src/engine/snapshot/folder-store.js";
import type { Snapshot } from "../../src/engine/snapshot/snapshot.js";
import type { Source, SourceCommit } from "../../src/engine/sources/source.js";
import { perFile } from "./cleanup.js";
import { temporaryFolder } from "./repositories.js";

export type Contents = Record<string, string | Uint8Array>;

/** Newest first. */
export type Commits = (Pick<SourceCommit, "message" | "paths"> & Partial<SourceCommit>)[];

export const DEFAULT_SETTINGS = { limits: DEFAULT_LIMITS, secretPatterns: [] };

const sha1 = (...parts) =>
  parts.reduce((hash, part) => hash.update(part), createHash("sha1")).digest("hex");

/** For tests of what comes after the source. Those of git and folders use real ones. */
export function inlineSource(contents: Contents, commits: Commits = []): Source {
  const bytes = new Map(Object.entries(contents).map(([path, text]) => [path, Buffer.from(text)]));
  const files = [...bytes].map(([path, data]) => ({
    path,
    blob: sha1(`blob ${data.length}\0`, data),
  }));
  const history = commits.map((commit, position) => ({
    id: sha1(JSON.stringify([commit, commits.length - position])),
    renames: [],
    ...commit,
  }));
  return {
    commit: sha1(JSON.stringify([files, history])),
    branch: "main",
    immutable: true,
    list: async ({ isSecret }) => ({
      files: files.filter(({ path }) => !isSecret(path)),
      skipped: files
        .filter(({ path }) => isSecret(path))
        .map(({ path }) => ({ path, reason: "secret" })),
      uncommitted: false,
    }),
    async *read(wanted, maxBytes) {
      for (const file of wanted) {
        const data = bytes.get(file.path);
        if (data.length > maxBytes) yield { kind: "too-large", file, size: data.length };
        else yield { kind: "bytes", file, bytes: data };
      }
    },
    ancestors: async (limit) => history.slice(0, limit).map(({ id }) => id),
    async *readCommits(ids) {
      const byId = new Map(history.map((commit) => [commit.id, commit]));
      for (const id of ids) yield byId.get(id);
    },
  };
}

let lastBatch: Promise<unknown> = Promise.resolve();

/** Does a parser process's work in this one, which spares each test file the start-up. */
export const inlinePool = {
  size: 1,
  capacity: 1,
  warmUp() {},
  expect() {},
  extract(batch) {
    const extraction = lastBatch.then(() => extractBatch(batch));
    lastBatch = extraction.catch(() => {});
    return extraction;
  },
};

export const sharedStore = perFile(() => new FolderStore(temporaryFolder()));

export async function indexOf(
  contents: Contents,
  { commits = [], previous }: { commits?: Commits; previous?: Snapshot } = {},
): Promise<Snapshot> {
  const source = inlineSource(contents, commits);
  const job = { source, previous, store: sharedStore(), pool: inlinePool };
  return (await indexSource({ ...job, settings: DEFAULT_SETTINGS })).snapshot;
}

/** `{edges, unresolved}`, as `madebook graph` gives them. */
export async function graphOf(contents: Contents) {
  return moduleGraph(await indexOf(contents));
}

/** The links of one file, with their reach. */
export async function linksOf(path: string, contents: Contents) {
  const index = await indexOf(contents);
  return index
    .linksFrom(index.fileAt(path))
    .map(({ file, kind, reach }) => ({ to: index.files[file].path, kind, reach }));
}

export async function factsOf(path: string, text: string | Uint8Array) {
  const index = await indexOf({ [path]: text });
  return {
    definitions: index.definitions(0),
    linkage: index.linkage(0),
    manifest: index.manifest(0),
    file: index.files[0],
  };
}
