// Which pull requests exist, by what the forges say.
import type {
  Expression,
  ExpressionBuilder,
  Selectable,
  SelectQueryBuilder,
  SqlBool,
} from "kysely";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import { clipped } from "../../model/wording.js";
import { type Database, type Tables, lock, now } from "../../platform/control/database.js";
import type { PullRequestTable } from "../../platform/control/tables/sessions.js";
import type { PullRequestEvent } from "../../platform/forges/pull-request.js";
import type { Pipeline } from "../../platform/forges/webhooks/webhook.js";
import type { Queue } from "../../platform/queue/queue.js";

const LONGEST_TITLE = 300;

export type PullRequest = Selectable<PullRequestTable>;

export function findPullRequest(database: Database, id: number): Promise<PullRequest | undefined> {
  return database.selectFrom("pull_requests").selectAll().where("id", "=", id).executeTakeFirst();
}

/** One that only a session has named counts as open. */
export function openPullRequests(
  database: Database,
): SelectQueryBuilder<Tables, "pull_requests", PullRequest> {
  return database
    .selectFrom("pull_requests")
    .selectAll("pull_requests")
    .where((row) => row("state", "is", null).or("state", "=", "open"));
}

export function inWorkspace(
  workspaceId: number,
): (rows: ExpressionBuilder<Tables, "pull_requests">) => Expression<SqlBool> {
  return (rows) =>
    rows(
      "repository_id",
      "in",
      rows
        .selectFrom("repositories")
        .select("repositories.id")
        .where("workspace_id", "=", workspaceId),
    );
}

/** A branch's name is used again, so the work on it is over once its pull request closes. */
export async function lastClosingOn(
  database: Database,
  { workspace_id, name }: { readonly workspace_id: number; readonly name: string },
  branch: string | null,
  except = 0,
): Promise<string> {
  const last = await database
    .selectFrom("pull_requests")
    .innerJoin("repositories", "repositories.id", "repository_id")
    .select("changed_at")
    .where((row) => row.and({ workspace_id, name, branch, fork: null, state: "closed" }))
    .where("pull_requests.id", "!=", except)
    .orderBy("changed_at", "desc")
    .executeTakeFirst();
  return last?.changed_at ?? "";
}

export function sessionIdOf({ session_id, found_session_id }: PullRequest): number | null {
  return session_id ?? found_session_id;
}

/** Deliveries repeat, and come out of order. */
export async function recordDelivery(
  database: Database,
  queue: Queue,
  repositoryId: number,
  event: PullRequestEvent,
): Promise<void> {
  const { state, headCommit, branch, baseBranch, fork, title, url, updatedAt } =
    withoutSecrets(event);
  await changePullRequest(database, queue, repositoryId, event.number, (known) => {
    if (updatedAt !== null && updatedAt < (known?.forge_updated_at ?? "")) return {};
    const head_commit = known?.head_commit?.startsWith(headCommit) ? known.head_commit : headCommit;
    const pipeline_id = event.pipelineId?.toString();
    return {
      ...{ state, head_commit, branch, base_branch: baseBranch, fork, url },
      title: title && clipped(title, LONGEST_TITLE),
      forge_updated_at: updatedAt,
      // Pipelines are numbered in order. One that is known already is not that of a new head.
      ...(Number(pipeline_id) > Number(known?.pipeline_id ?? 0) && { pipeline_id }),
    };
  });
}

export async function recordPipeline(
  database: Database,
  queue: Queue,
  repositoryId: number,
  { id, commit, number }: Pipeline,
): Promise<void> {
  const ofRepository = openPullRequests(database).where("repository_id", "=", repositoryId);
  for (const each of await ofRepository.where("head_commit", "=", commit).orderBy("id").execute()) {
    if (number !== null && number !== each.number) continue;
    await changePullRequest(database, queue, repositoryId, each.number, (known) =>
      id > Number(known?.pipeline_id ?? 0) ? { pipeline_id: String(id) } : {},
    );
  }
}

export async function lockPullRequest(
  transaction: Database,
  repositoryId: number,
  number: number,
): Promise<PullRequest | undefined> {
  await lock(transaction, `pull request ${repositoryId} ${number}`);
  return transaction
    .selectFrom("pull_requests")
    .selectAll()
    .where("repository_id", "=", repositoryId)
    .where("number", "=", number)
    .executeTakeFirst();
}

/** In a transaction. What was found of one head, or against one base, does not outlast it. */
export async function changePullRequest(
  database: Database,
  queue: Queue,
  repositoryId: number,
  number: number,
  change: (known: PullRequest | undefined) => Partial<PullRequest>,
): Promise<PullRequest> {
  const known = await lockPullRequest(database, repositoryId, number);
  const given = change(known);
  const differs = (name: keyof PullRequest): boolean =>
    given[name] !== undefined && given[name] !== known?.[name];
  if (known && !(Object.keys(given) as (keyof PullRequest)[]).some(differs)) return known;

  const isNewChange =
    (["head_commit", "base_branch", "fork", "state"] as const).some(differs) &&
    given.state !== "closed";
  const columns = {
    ...(isNewChange && {
      compared_with: null,
      comparison_error: null,
      rules_state: null,
      rules_reason: null,
    }),
    ...(differs("head_commit") && known?.head_commit && { pipeline_id: null, queue_commit: null }),
    ...given,
    ...{ repository_id: repositoryId, number, changed_at: now() },
  };
  const saved = await database
    .insertInto("pull_requests")
    .values(columns)
    .onConflict((conflict) => conflict.columns(["repository_id", "number"]).doUpdateSet(columns))
    .returningAll()
    .executeTakeFirstOrThrow();
  if (saved.head_commit === null) return saved;
  if (saved.compared_with === null && isNewChange)
    await queue.add(database, { kind: "comparison", subject: saved.id });
  await queue.add(database, { kind: "status", subject: saved.id });
  // Those that shared the old head's status now have it to themselves.
  if (known?.head_commit && differs("head_commit")) {
    const left = openPullRequests(database)
      .where((row) => row.and({ repository_id: repositoryId, head_commit: known.head_commit }))
      .orderBy("id");
    for (const { id } of await left.execute())
      await queue.add(database, { kind: "status", subject: id });
  }
  return saved;
}
