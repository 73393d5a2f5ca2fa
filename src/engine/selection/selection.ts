import type { Definition } from "../../model/facts.js";
import type { FileId } from "../../model/files.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import type { Warning } from "../../model/warnings.js";

export interface NamedRepository {
  /** The index is of a session's own files on disk, and not of what was pushed. */
  readonly isWorkingTree?: boolean;
  readonly name: string;
  readonly branch: string | null;
  readonly index: RepositoryIndex;
}

export interface SelectionRequest {
  /** Empty asks for the repository's central files. */
  readonly task: string;
  readonly files: readonly string[];
  readonly symbols: readonly string[];
  readonly limit: number;
  readonly explain?: boolean;
}

export interface SelectedFile {
  readonly repository: NamedRepository;
  readonly file: FileId;
  readonly path: string;
  readonly score: number;
  readonly via: "named" | "match" | "hop";
  /** In plain words, for the reader of the section. */
  readonly reason: string;
  /** The paths that differ from it only by locale or variant, and get only places left over. */
  readonly variants?: readonly string[];
  /** Its links to the workspace's other repositories, in words. */
  readonly across?: readonly string[];
  /** Each signal's share of the score, when `explain` was asked for. */
  readonly signals?: readonly { readonly name: string; readonly share: number }[];
}

export interface SelectedDefinition {
  /** One of the selection's `files`. */
  readonly file: SelectedFile;
  readonly definition: Definition;
  /**
   * The chance that it is the one that the task changes, if any in the best files is. Those of
   * the matches add up to at most 1, and a named one has 1.
   */
  readonly probability: number;
  readonly via: "named" | "match";
  /** The evidence: a name, a message, a frame or a line. */
  readonly reason: string;
}

export interface Selection {
  /** In rank order, over all repositories. */
  readonly files: readonly SelectedFile[];
  /** Best first, across files. A section's text can show more of them than its answer lists. */
  readonly definitions: readonly SelectedDefinition[];
  readonly warnings: readonly Warning[];
  /** The task's search terms and their weights, so that an outline can show what matters. */
  readonly terms: ReadonlyMap<string, number>;
}
