// The types of the library, and of what the commands print with `--json`. They are a promise to
// users, so they name no type of the index itself: fields may be added here, and never removed.
import type {
  IndexSummary,
  Impact,
  ManifestEntry,
  Gaps,
  References,
  SymbolImpact,
} from "../model/answers.js";
import type { Comparison, ObservedViolation, ViolationPlace } from "../model/changes.js";

export interface HomeOptions {
  /** Where indexes are kept. `MADEBOOK_HOME`, or the user's data folder, unless told. */
  readonly home?: string | undefined;
}

export interface IndexOptions extends HomeOptions {
  /** A branch, tag or commit. Without it a folder means its files on disk, and a URL its default branch. */
  readonly ref?: string | undefined;
  /** Try the files that failed to parse again now, however often they have failed. */
  readonly retry?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Told when something was put right, such as a damaged index that was built again. */
  readonly onNotice?: ((message: string) => void) | undefined;
}

export interface Progress {
  readonly phase: "opening" | "listing" | "parsing" | "resolving" | "writing";
  /** Of the files that have to be read. */
  readonly done: number;
  readonly total: number;
}

/** One state of a repository, held in memory. It needs no closing, and later edits do not change it. */
export interface Repository {
  readonly name: string;
  /** Null for a folder without git and a repository without commits. */
  readonly commit: string | null;
  readonly branch: string | null;
  /** The files on disk differ from the commit's. */
  readonly uncommitted: boolean;
  summary(): IndexSummary;
  /** With no task, gives the repository's central files. */
  select(task?: string, options?: SelectOptions): Promise<Selection>;
  graph(): Graph;
  /** A flowchart of a file's neighbours, or of a folder: the root unless told. */
  mermaid(path?: string): string;
  /** The only answer that names the files excluded as secret. */
  files(): FileList;
  /** What depends on these files or folders, however far away. */
  impact(paths: readonly string[]): Impact;
  /** The files that use a symbol, and the tests of those users. */
  impact(symbol: AskedSymbol): SymbolImpact;
  /** Every use of `name` or `Container.name`. */
  refs(symbol: string, options?: SymbolOptions): References;
}

export interface SymbolOptions {
  /** The file or folder that defines it, to pick among namesakes. */
  readonly file?: string | undefined;
}

export interface AskedSymbol extends SymbolOptions {
  readonly symbol: string;
}

export interface SelectOptions {
  /** These come first. */
  readonly files?: readonly string[] | undefined;
  /** The files that define these come first, and the text lists their uses. */
  readonly symbols?: readonly string[] | undefined;
  /** At most this many files: 40 unless told. A limit or a budget has the text outline every file. */
  readonly limit?: number | undefined;
  /** At most this many characters of text: 80,000 unless told. */
  readonly budget?: number | undefined;
  /** Include the files' content, redacted. */
  readonly bodies?: boolean | undefined;
  /** Give each file its `signals`. */
  readonly explain?: boolean | undefined;
}

export interface Selection {
  readonly commit: string | null;
  /** In rank order. */
  readonly files: readonly SelectedFile[];
  /** Up to 30, best first, across files. */
  readonly definitions: readonly SelectedDefinition[];
  /** The repository section, in Markdown. */
  readonly text: string;
  readonly warnings: readonly string[];
  readonly manifest: readonly ManifestEntry[];
}

export interface SelectedDefinition {
  readonly path: string;
  readonly name: string;
  /** The enclosing class, type or module. */
  readonly container?: string;
  readonly kind: string;
  /** One-based and inclusive. */
  readonly line: number;
  readonly endLine: number;
  /** The chance that the task is about this one. One that the request names has 1. */
  readonly probability: number;
  readonly reason: string;
}

export interface SelectedFile {
  readonly path: string;
  readonly score: number;
  readonly via: "named" | "match" | "hop";
  readonly reason: string;
  /** The files that differ from it only by locale or variant, and that it stands for. */
  readonly variants?: readonly string[];
  /** Each signal's share of the score. */
  readonly signals?: readonly { readonly name: string; readonly share: number }[];
}

export interface Graph extends Gaps {
  readonly commit: string | null;
  readonly edges: readonly { readonly from: string; readonly to: string; readonly kind: string }[];
  readonly unresolved: readonly {
    readonly from: string;
    readonly specifier: string;
    readonly reason: string;
  }[];
}

export interface FileList {
  readonly commit: string | null;
  readonly files: readonly ListedFile[];
  readonly skipped: readonly { readonly path: string; readonly reason: string }[];
}

export interface ListedFile {
  readonly path: string;
  readonly language: string;
  readonly bytes: number;
  readonly lines: number;
  readonly utf8: boolean;
  /** How many secret values were taken out. */
  readonly redactions: number;
  /** Why the file has no symbols or imports, though its language has them. */
  readonly degraded?: string;
  /** Why a manifest could not be read. */
  readonly problem?: string;
}

export interface CheckOptions extends IndexOptions {
  /** A branch, tag or commit. The change is what came after the merge base with it. */
  readonly base: string;
  /** A YAML file or a folder of them. `madebook.yaml` as committed at `base`, unless told. */
  readonly rulebook?: string | undefined;
  /** The branch that `branch` policies judge, for a detached head. */
  readonly branch?: string | undefined;
}

export interface Check extends Omit<Comparison, "names_used"> {
  /** Where the source lies in its repository; "" at the top. Paths start there. */
  readonly folder: string;
  /** Where the rules came from. Null when there are none. */
  readonly rulebook: string | null;
  /** The gravest first. */
  readonly violations: readonly CheckViolation[];
  /** No violation asks for more than a warning. */
  readonly passed: boolean;
}

/** One subject of a broken rule, at one place. */
export interface CheckViolation
  extends Omit<ObservedViolation, "subjects" | "places">, ViolationPlace {
  /** The rule, the subject and what is wrong with it, in a sentence. */
  readonly message: string;
}

export interface CachedSource {
  /** The URL, without credentials, or the path. Null when a first run was cut short. */
  readonly source: string | null;
  readonly folder: string;
  readonly bytes: number;
  readonly snapshots: number;
  /** In ISO 8601. */
  readonly lastUsed: string;
}

/** With none of these, prunes what was unused for 30 days and what came from a folder that is gone. */
export interface PruneOptions extends HomeOptions {
  readonly source?: string | undefined;
  readonly olderThanDays?: number | undefined;
  readonly all?: boolean | undefined;
}

export interface PruneResult {
  readonly removed: readonly CachedSource[];
  readonly freedBytes: number;
}
