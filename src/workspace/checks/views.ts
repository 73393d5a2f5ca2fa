import type { Workspace } from "../../platform/access/workspaces.js";
import type { Database } from "../../platform/control/database.js";
import { type Page, type PageRequest, readPage } from "../../platform/control/paging.js";
import { notFound } from "../../platform/control/refusal.js";
import type { PullRequestPage, PullRequestSummary } from "../../protocol/sessions/pull-requests.js";
import type { Repository } from "../repositories/repository.js";
import { NOT_CHECKED } from "../statuses/posting.js";
import {
  findPullRequest,
  inWorkspace,
  openPullRequests,
  type PullRequest,
  sessionIdOf,
} from "../statuses/pull-requests.js";
import { groundsFor, sessionsOf, standingOf } from "./standing.js";

function summaryOf(
  pullRequest: PullRequest,
  { name, workspace_id }: Repository,
): PullRequestSummary {
  return {
    ...pullRequest,
    workspace_id,
    repository: name,
    from_fork: pullRequest.fork !== null,
    session_id: sessionIdOf(pullRequest),
    rules: pullRequest.rules_state ?? "pending",
    reason: pullRequest.rules_reason ?? NOT_CHECKED,
  };
}

export async function listPullRequests(
  database: Database,
  workspace: Workspace,
  request: PageRequest,
): Promise<Page<PullRequestSummary>> {
  const page = await readPage(
    openPullRequests(database).where(inWorkspace(workspace.id)),
    request,
    "desc",
  );
  const repositories = await database
    .selectFrom("repositories")
    .selectAll()
    .where("workspace_id", "=", workspace.id)
    .execute();
  const items = page.items.flatMap((each) =>
    repositories
      .filter(({ id }) => id === each.repository_id)
      .map((repository) => summaryOf(each, repository)),
  );
  return { ...page, items };
}

/** As it stands now, which the forge learns a moment later. A closed one keeps its last verdict. */
export async function pullRequestPage(database: Database, id: number): Promise<PullRequestPage> {
  const pullRequest = await findPullRequest(database, id);
  if (!pullRequest) throw notFound("pull request", id);
  const grounds = await groundsFor(database, pullRequest);
  const { repository, comparison, violations } = grounds;
  const { state, reason, reasons, matters } = await standingOf(
    database,
    grounds,
    await sessionsOf(database, grounds),
  );
  return {
    ...summaryOf(pullRequest, repository),
    ...(pullRequest.state === "closed" ? { reasons: [] } : { rules: state, reason, reasons }),
    merge_base: comparison?.base ?? null,
    violations: violations.map((each) => ({
      ...each,
      subjects: [...each.subjects],
      places: [...each.places],
    })),
    matters,
    warnings: [...(comparison?.warnings ?? [])],
  };
}
