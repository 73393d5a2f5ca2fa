// Each way in which an answer can fall short. Code passes these values; only a reply words them.
import type { Degradation, SkipReason } from "./files.js";
import { counted, formatNumber, someOf } from "./wording.js";

export interface UnparsedFile {
  readonly path: string;
  readonly reason: Degradation | "unreadable" | "invalid" | "language-not-read";
}

export const UNPARSED_REASONS: Record<UnparsedFile["reason"], string> = {
  "too-large": "too large to read",
  minified: "minified",
  "parse-timeout": "too slow to parse",
  "parse-failed": "could not be parsed",
  unreadable: "could not be read",
  invalid: "not a valid manifest",
  "language-not-read": "its language is not read",
};

export type Warning =
  | { readonly kind: "no-repository" | "no-brain" | "no-match" | "secret-named" | "repository-cut" }
  | { readonly kind: "not-indexed" | "still-indexing"; readonly repository: string }
  | { readonly kind: "no-rulebook" | "rulebook-uncommitted" | "rulebook-changed" }
  | {
      readonly kind: "index-failed" | "bodies-left-out";
      readonly repository: string;
      readonly cause: string;
    }
  | {
      readonly kind: "other-branch";
      readonly repository: string;
      readonly asked: string;
      readonly fallback: string | null;
      readonly isBeingIndexed: boolean;
      readonly cause: string | null;
    }
  | {
      readonly kind: "maybe-behind";
      readonly repository: string;
      readonly commit: string | null;
      readonly cause: string;
    }
  | {
      readonly kind: "behind";
      readonly repository: string;
      readonly commit: string | null;
      readonly branch: string | null;
      readonly tip: string;
    }
  | {
      readonly kind: "foreign-checkout";
      readonly repositories: readonly string[];
      /** False while one of them has no index to compare with. */
      readonly isCertain: boolean;
    }
  | { readonly kind: "named-file-skipped"; readonly path: string; readonly reason: SkipReason }
  | { readonly kind: "no-such-file"; readonly path: string }
  /** Null for a symbol that is named like a secret file. */
  | { readonly kind: "no-such-symbol"; readonly symbol: string | null }
  | {
      readonly kind: "ambiguous-symbol";
      readonly symbol: string;
      readonly candidates: readonly string[];
      readonly isSearched: boolean;
    }
  | { readonly kind: "too-many-named"; readonly named: number; readonly limit: number }
  | {
      readonly kind: "unparsed";
      readonly files: readonly UnparsedFile[];
      readonly consequence: string;
    }
  | { readonly kind: "section-cut"; readonly section: string }
  | { readonly kind: "over-budget"; readonly characters: number; readonly budget: number };

export const MOST_NAMED = 20;
const SHORT_COMMIT = 7;

/** A branch is mostly one repository's. So many others that lack it are named together. */
const FEWEST_FOLDED = 3;

/** A warning that comes twice is said once. */
export function wordWarnings(warnings: readonly Warning[]): string[] {
  const lacking = warnings
    .filter((each) => each.kind === "other-branch")
    .filter(({ cause, isBeingIndexed }) => cause === null && !isBeingIndexed);
  const folded = new Set<Warning>(lacking.length < FEWEST_FOLDED ? [] : lacking);
  const names = lacking.map(({ repository }) => repository);
  const together = `There is no index of branch ${lacking[0]?.asked} in ${someOf(names, MOST_NAMED)}, so this answer comes from their default branches.`;
  return [...new Set(warnings.map((each) => (folded.has(each) ? together : wordWarning(each))))];
}

export function wordWarning(warning: Warning): string {
  switch (warning.kind) {
    case "no-repository":
      return "No repository is connected to this workspace, so nothing here is grounded in real code.";
    case "no-brain":
      return "This workspace has no Workspace Brain yet. Fill it in — business context, stack, standards and security rules — and the output of this and every future run improves substantially.";
    case "not-indexed":
      return `${warning.repository} has not been indexed yet.`;
    case "still-indexing":
      return `${warning.repository} is still being indexed, so this brief has the rules and no code. The next one will have both once that is done.`;
    case "no-rulebook":
      return "This checkout has no madebook.yaml, so no rules are checked. `madebook init` writes a starter.";
    case "rulebook-uncommitted":
      return "madebook.yaml is not in the commit that this session began at, so none of its rules apply. It counts for sessions that begin once it is committed.";
    case "rulebook-changed":
      return "madebook.yaml differs from the commit that this session began at. The rules of that commit still apply.";
    case "index-failed":
      return `Indexing ${warning.repository} failed. ${warning.cause}`;
    case "other-branch": {
      const fallback = ["its default branch", warning.fallback].filter(Boolean).join(", ");
      const outlook = warning.cause ?? (warning.isBeingIndexed && "The branch is being indexed.");
      const answer = `${warning.repository} has no index of branch ${warning.asked}, so this answer comes from ${fallback}.`;
      return outlook ? `${answer} ${outlook}` : answer;
    }
    case "maybe-behind":
      return `The last run to index ${warning.repository} failed, so it may be behind: this answer rests on ${short(warning.commit)}. ${warning.cause}`;
    case "behind":
      return `The index of ${warning.repository} is behind: ${warning.branch ?? "its tip"} is at ${short(warning.tip)}, and this answer rests on ${short(warning.commit)}.`;
    case "foreign-checkout": {
      const names = someOf(warning.repositories, MOST_NAMED);
      const doubt = warning.isCertain ? "" : ", as far as can be told before all are indexed";
      return `This checkout is none of the workspace's repositories (${names})${doubt}. Their code is left out of the brief, and the workspace's rules may not be meant for this project. Tell the engineer: they can connect this repository, or choose another workspace.`;
    }
    case "bodies-left-out":
      return `The bodies of ${warning.repository}'s files are left out. ${warning.cause}`;
    case "no-match":
      return "The task matches nothing in the indexed files. Use words that the code would use, or name a file or symbol.";
    // It is the same whether or not such a file exists, and never repeats the name.
    case "secret-named":
      return "A named file matches a secret pattern. Such files are never included.";
    case "named-file-skipped":
      return `${JSON.stringify(warning.path)} is not indexed (${warning.reason}).`;
    case "no-such-file":
      return `No indexed file or folder is named ${JSON.stringify(warning.path)}.`;
    case "no-such-symbol":
      return `No indexed file defines ${warning.symbol === null ? "one of the named symbols" : JSON.stringify(warning.symbol)}.`;
    case "ambiguous-symbol":
      return `${JSON.stringify(warning.symbol)} is ambiguous, so ${warning.isSearched ? "the uses of each candidate are listed" : "no uses are listed"}. Name its container or its file to pick one of: ${someOf(warning.candidates, MOST_NAMED)}.`;
    case "too-many-named":
      return `The request names ${warning.named} files, and the limit is ${warning.limit}.`;
    case "unparsed":
      return `${counted(warning.files.length, "file was", "files were")} not parsed, so ${warning.consequence}: ${namesOf(warning.files)}.`;
    case "repository-cut":
      return "The repository is larger than the context budget, so only part of it was included. Ask a narrower question, or name the area you care about, for a more grounded answer.";
    case "section-cut":
      return `The ${warning.section} section was too large for the context budget and was shortened.`;
    case "over-budget":
      return `The brief has ${formatNumber(warning.characters)} characters, over its budget of ${formatNumber(warning.budget)}, because policies, the constitution and the task are never cut.`;
  }
}

function short(commit: string | null): string {
  return commit?.slice(0, SHORT_COMMIT) ?? "no commit";
}

/** Bundles are many and seldom matter, so they must not take the place of another's name. */
function namesOf(files: readonly UnparsedFile[]): string {
  const named = files
    .toSorted(
      (left, right) => Number(left.reason === "minified") - Number(right.reason === "minified"),
    )
    .map(({ path, reason }) => `${path} (${UNPARSED_REASONS[reason]})`);
  return someOf(named, MOST_NAMED);
}
