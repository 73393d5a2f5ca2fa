import type { Forge } from "../../protocol/repository.js";

/** What a forge says about a pull request. Deliveries repeat, and come out of order. */
export interface PullRequestEvent {
  readonly number: number;
  readonly state: "open" | "closed";
  /** Bitbucket gives only the first 12 characters. */
  readonly headCommit: string;
  readonly branch: string;
  readonly baseBranch: string | null;
  /** Where the branch is, if not in this repository: GitLab's id of that project, or else its path. */
  readonly fork: string | null;
  /** GitLab's head pipeline. After a push it may still be that of the commit before. */
  readonly pipelineId?: number | null;
  readonly title: string | null;
  readonly url: string | null;
  /** When the forge last changed the pull request, in ISO 8601, if it said. */
  readonly updatedAt: string | null;
}

/** Stands for a fork that has been deleted. No project has this path. */
export const LOST_FORK = "?";

/** Where a repository keeps the head of a pull request from a fork. Bitbucket does not. */
export function pullRefOf(forge: Forge | null, number: number): string | undefined {
  if (forge === "bitbucket") return undefined;
  return `refs/${forge === "gitlab" ? "merge-requests" : "pull"}/${number}/head`;
}
