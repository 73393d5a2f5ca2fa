// Gives what CI found of a branch's head to the sessions on that branch.
import type { Selectable } from "kysely";
import type { Tables } from "../../platform/control/database.js";
import { branchesOf, branchNameOf } from "../repositories/branches.js";
import { findRepository, type Repository } from "../repositories/repository.js";
import { observeCiStatus } from "../sessions/observed.js";
import type { SessionContext } from "../sessions/turn.js";
import { openPullRequests } from "../statuses/pull-requests.js";

interface Head {
  readonly branch: string;
  readonly commit: string;
}

/** Of every branch, and of each session's pull request from a fork. */
export async function headsOf(
  { database }: SessionContext,
  repository: Repository,
): Promise<Head[]> {
  const branches = await branchesOf(database, repository.id);
  const heads = new Map(branches.map((each) => [branchNameOf(repository, each), each.tip]));
  const linked = openPullRequests(database)
    .where("repository_id", "=", repository.id)
    .where("found_session_id", "is not", null);
  for (const { branch, head_commit } of await linked.execute()) {
    if (!heads.has(branch)) heads.set(branch, head_commit);
  }
  return [...heads].flatMap(([branch, commit]) => (branch && commit ? { branch, commit } : []));
}

export async function runCiJob(context: SessionContext, repositoryId: number): Promise<void> {
  const { database } = context;
  const repository = await findRepository(database, repositoryId);
  if (!repository) return;
  const heads = await headsOf(context, repository);
  const results = database
    .selectFrom("ci_results")
    .selectAll()
    .where("repository_id", "=", repositoryId);
  for (const result of await results.where("is_new", "=", 1).orderBy("id").execute()) {
    for (const { branch, commit } of heads) {
      if (result.commit.startsWith(commit)) await tell(context, repository, branch, result);
    }
    const { id, passed } = result;
    await database
      .updateTable("ci_results")
      .set({ is_new: 0 })
      .where((row) => row.and({ id, passed }))
      .execute();
  }
}

/** For the results that came before their commit was known to be the branch's head. */
export async function tellCiResults(
  context: SessionContext,
  repository: Repository,
  branch: string,
  commit: string,
): Promise<void> {
  const results = await context.database
    .selectFrom("ci_results")
    .selectAll()
    .where((row) => row.and({ repository_id: repository.id, commit }))
    .orderBy("id")
    .execute();
  for (const result of results) await tell(context, repository, branch, result);
}

function tell(
  context: SessionContext,
  repository: Repository,
  branch: string,
  { commit, name, passed, url }: Selectable<Tables["ci_results"]>,
): Promise<void> {
  const status = passed ? "passed" : "failed";
  return observeCiStatus(context, {
    repository,
    branch,
    commit,
    name,
    status,
    url: url ?? undefined,
  });
}
