import type { Origin, SkippedFile } from "../../model/files.js";
import type { Limits } from "../../model/limits.js";
import type { TreeEntry } from "./git/tree.js";

/** One fixed state of a repository: a commit, or a folder as it is on disk. */
export interface Source {
  /** Null for a folder without git and a repository without commits. */
  readonly commit: string | null;
  /** Null for a tag, a commit id, a detached head and a folder without git. */
  readonly branch: string | null;
  /** The listing depends on `commit` alone, so a snapshot of that commit is current. */
  readonly immutable: boolean;
  /** With the bookmark of a listing under the same rules, it may list only what has changed. */
  list(rules: ListingRules, since?: Bookmark): Promise<Listing>;
  /** Yields each file once, in the order given. A file over `maxBytes` is not loaded. */
  read(files: readonly SourceFile[], maxBytes: number): AsyncIterable<FileContent>;
  /** Ids of `commit` and its ancestors in `git rev-list` order; fewer in a shallow clone. */
  ancestors(limit: number): Promise<readonly string[]>;
  /** Yields each commit once, in the order given. */
  readCommits(ids: readonly string[]): AsyncIterable<SourceCommit>;
  /** Undefined without git, and without a commit. */
  readonly past?: Past | undefined;
}

/** A source's earlier states. */
export interface Past {
  /** Where the source lies in its repository; "" at the top. */
  readonly folder: string;
  /** `path` starts at the top of the repository. */
  entryAt(commit: string, path: string): Promise<TreeEntry | undefined>;
  /** The newest commit that it shares with `commit`. Throws when there is none, or none at hand. */
  mergeBase(commit: string): Promise<string>;
  /** The commits that it has and `commit` lacks, newest first. Find their merge base before. */
  commitsSince(commit: string): Promise<readonly string[]>;
  /** Every path that differs from the commit's, whether or not it is indexed. */
  differencesFrom(commit: string, rules: ListingRules): Promise<readonly PathChange[]>;
  /** Reads committed files by their blobs, whatever is on disk. */
  readonly read: Source["read"];
}

export interface PathChange {
  readonly path: string;
  readonly before: TreeEntry | undefined;
  readonly after: TreeEntry | undefined;
  /** By the rule files of the earlier commit, so that a change cannot leave itself out. */
  readonly exclusion: "secret" | "ignored" | undefined;
  readonly declaredOrigin?: Origin | undefined;
}

export interface ListingRules {
  readonly limits: Limits;
  /** Such a file is never opened. */
  isSecret(path: string): boolean;
  /** Rules of one version give one answer to `isSecret`. Without it, no answer is remembered. */
  readonly secretsVersion?: string;
}

export interface Listing {
  /** In no set order. */
  readonly files: readonly SourceFile[];
  /** What can be told without reading: secret, ignored, symlink, submodule, unreadable. */
  readonly skipped: readonly SkippedFile[];
  /** The files differ from the commit's. */
  readonly uncommitted: boolean;
  /** When given, only these paths were looked at. All others are as they were at the bookmark. */
  readonly only?: readonly string[] | undefined;
  /** For a checkout. A commit's bookmark is the commit. */
  readonly bookmark?: Bookmark | undefined;
}

/** Where a listing left off. It is stored as JSON. */
export interface Bookmark {
  readonly commit: string;
  readonly checkout?: {
    /** Tells one version of git's index file from another. */
    readonly index: string;
    readonly ruleFiles: readonly string[];
    /** Tracked files that git does not compare with the disk. */
    readonly unchecked: readonly string[];
    /** The paths to look at whatever git says: those in its index, and the others. */
    readonly tracked: readonly string[];
    readonly others: readonly string[];
  };
}

export interface SourceFile {
  readonly path: string;
  /** Git's id for the content, in hex; computed the same way for a file on disk. */
  readonly blob: string;
  /** From `linguist-generated` and `linguist-vendored` in `.gitattributes`. */
  readonly declaredOrigin?: Origin | undefined;
  /** The content, where listing had to read it. It spares `read` the work. */
  readonly bytes?: Uint8Array | undefined;
}

/** `file.blob` is the id of what was read: a file on disk can change after it is listed. */
export type FileContent =
  | { readonly kind: "bytes"; readonly file: SourceFile; readonly bytes: Uint8Array }
  | { readonly kind: "too-large"; readonly file: SourceFile; readonly size: number }
  | { readonly kind: "unreadable"; readonly file: SourceFile };

/** Authors are never read. A merge, a root commit and a shallow clone's oldest change no paths. */
export interface SourceCommit {
  readonly id: string;
  readonly message: string;
  /** Added, changed and deleted paths, and the new path of each rename. */
  readonly paths: readonly string[];
  readonly renames: readonly (readonly [from: string, to: string])[];
}
