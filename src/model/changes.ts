// What differs between two states of a repository, under the names that a change report uses. The
// library gives these as they are, so fields are never removed.
import type { Use } from "./answers.js";

export interface Comparison {
  /** The commit that the change starts from. */
  readonly base: string;
  readonly commit: string;
  /** The change includes edits on disk that `commit` lacks. */
  readonly uncommitted: boolean;
  /** Every path that git sees as changed, indexed or not. Each list is in path order. */
  readonly files: readonly FileChange[];
  readonly symbols: readonly SymbolChange[];
  readonly dependencies_added: readonly AddedName[];
  /** The imports from outside the repository that a file did not have, as written. */
  readonly imports_added: readonly AddedName[];
  /** What a file uses, or uses more often, and does not define: `LegacyClient`, `os.system`. */
  readonly names_used: readonly AddedName[];
  readonly secrets_added: readonly AddedSecret[];
  /** The changed files whose symbols or dependencies could not be read. */
  readonly unread: readonly UnreadFile[];
  /** Says the same in words. */
  readonly warnings: readonly string[];
}

export interface UnreadFile {
  readonly path: string;
  readonly reason: string;
  /** What it may have changed unseen. Nothing in a file that is built, vendored or a test's input. */
  readonly hides: readonly ("contracts" | "dependencies" | "names")[];
}

export interface FileChange {
  readonly path: string;
  readonly change_kind: "added" | "modified" | "deleted" | "renamed";
  readonly previous_path?: string;
  /** Absent for a binary, huge or secret file. Both are 0 when only its mode or line ends changed. */
  readonly lines_added?: number;
  readonly lines_removed?: number;
  /** The first line that differs. */
  readonly line?: number;
}

export interface SymbolChange {
  readonly path: string;
  /** `name` or `Container.name`. Of a renamed one, the name that it had. */
  readonly symbol: string;
  readonly kind: string;
  /** Of a removed one, where it stood in the base. */
  readonly line: number;
  /** `modified` is a change of its body. `renamed` includes a move that its users must follow. */
  readonly change_kind: "added" | "modified" | "removed" | "renamed" | "signature_changed";
  /** Other files can use it, and it is not what it was. This alone says so, whatever `change_kind` is. */
  readonly contract_changed: boolean;
  /** What changed, in a line. */
  readonly contract_detail?: string;
  readonly renamed_to?: string;
  /** Of a changed contract, the uses on lines that the change left alone, numbered as they are now. */
  readonly uses_not_updated?: readonly Use[];
}

export interface AddedName {
  readonly name: string;
  readonly path: string;
  readonly line?: number;
}

/** Never holds the value. */
export interface AddedSecret {
  readonly path: string;
  /** A file that is secret by its name, or a value in another file. */
  readonly kind: "file" | "value";
  readonly line?: number;
}

/** A rule that a comparison breaks. */
export interface ObservedViolation {
  /** Names the rule through all its versions. */
  readonly key: string;
  readonly rule: string;
  readonly action: "warn" | "remediate" | "require_decision" | "hard_stop";
  /** The paths or names that break it. */
  readonly subjects: string[];
  /** What is wrong with them. */
  readonly fault: string;
  readonly fix: string;
  /** At least one for each subject. */
  readonly places: readonly ViolationPlace[];
}

export interface ViolationPlace {
  readonly subject: string;
  /** For a fault of the whole change, its largest file. */
  readonly path: string;
  readonly line: number;
  readonly detail?: string;
}
