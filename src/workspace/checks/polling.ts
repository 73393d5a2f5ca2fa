// Catches what no delivery told of, with each sweep and with maintenance.
import { messageOf } from "../../model/errors.js";
import { type Database, fromNow, now, transaction } from "../../platform/control/database.js";
import { formatOf } from "../../platform/forges/webhooks/verify.js";
import type { Get } from "../../platform/forges/webhooks/webhook.js";
import { ensureJob } from "../../platform/queue/rows.js";
import { branchesOf, branchNameOf, rowNameOf } from "../repositories/branches.js";
import { type ForgeApi, forgeApiOf } from "../repositories/forge-api.js";
import { findRepository, type Repository } from "../repositories/repository.js";
import { sessionsWithOpenMatters } from "../sessions/holds.js";
import { forgetPushes } from "../sessions/observed.js";
import { branchesNamedBy } from "../sessions/rules/work.js";
import { liveSince, sessionIn, sessionRows } from "../sessions/session.js";
import { recordCiResults } from "../statuses/ci-results.js";
import {
  findPullRequest,
  openPullRequests,
  recordDelivery,
  recordPipeline,
} from "../statuses/pull-requests.js";
import { headsOf } from "./ci.js";
import { type CheckContext, ENDED_ITS_WORKERS } from "./compare.js";

/** At a sweep a minute this stays within Bitbucket's 1,000 calls an hour. */
const COMMITS_PER_SWEEP = 10;
const WEEK = 7 * 24 * 60 * 60_000;

export async function sweepPullRequests(
  context: CheckContext,
  repositoryId: number,
): Promise<void> {
  const repository = await findRepository(context.database, repositoryId);
  if (!repository) return;
  const forge = await forgeApiOf(context, repositoryId);
  for (const poll of forge ? [pollPullRequests, pollCi] : []) {
    // The token may be for git alone. The next sweep asks again.
    await poll(context, repository, forge!).catch((error: unknown) =>
      context.log.debug({ repository: repositoryId }, `Cannot ask the forge: ${messageOf(error)}`),
    );
  }
  await compareAgain(context.database, repository);
  await forgetDeletedBranches(context, repository);
}

/** No push can mend what is held against a branch that is gone. */
async function forgetDeletedBranches(context: CheckContext, repository: Repository): Promise<void> {
  const { database } = context;
  if (repository.first_listed_at === null) return;
  // The sessions are read first, so that the branch of each of their pushes is known by then.
  const sessions = await sessionsWithOpenMatters(database, repository.workspace_id);
  if (!sessions.some(({ pushes }) => pushes?.length)) return;
  const open = await openPullRequests(database)
    .where("repository_id", "=", repository.id)
    .execute();
  const present = new Set([
    ...(await branchesOf(database, repository.id)).map((each) => branchNameOf(repository, each)),
    ...open.map(({ branch }) => branch),
  ]);
  for (const session of sessions) {
    const gone = session.pushes?.filter(
      (push) => push.repository === repository.name && !present.has(push.branch),
    );
    if (gone?.length) await forgetPushes(context, session, gone);
  }
}

function getFrom(forge: ForgeApi): Get {
  return async (path) => {
    const response = await forge.request(path);
    if (!response.ok) throw new Error(`It answered HTTP ${response.status}.`);
    return response.json();
  };
}

/** A repository that is connected only to be indexed gets no statuses unasked. */
async function pollPullRequests(
  { database, queue }: CheckContext,
  repository: Repository,
  forge: ForgeApi,
): Promise<void> {
  const rows = database
    .selectFrom("pull_requests")
    .select("number")
    .where("repository_id", "=", repository.id);
  if (!(await rows.limit(1).executeTakeFirst())) return;
  for (const event of await formatOf(forge.forge).listPullRequests(getFrom(forge), forge.path)) {
    const isMissed =
      repository.last_delivery_at !== null &&
      event.state === "open" &&
      (event.updatedAt ?? "") > repository.created_at;
    if (isMissed || (await rows.where("number", "=", event.number).executeTakeFirst()))
      await transaction(database, (changes) =>
        recordDelivery(changes, queue, repository.id, event),
      );
  }
}

/** GitLab tells of a push before it has made the pipeline that the statuses must join. */
export async function pollPipeline(context: CheckContext, id: number): Promise<void> {
  const { database, queue } = context;
  const known = await findPullRequest(database, id);
  if (known?.state !== "open" || known.pipeline_id !== null || known.post_after !== null) return;
  const forge = await forgeApiOf(context, known.repository_id);
  const asked =
    forge && formatOf(forge.forge).headPipeline?.(getFrom(forge), forge.path, known.number);
  const pipeline = await asked?.catch(() => undefined);
  if (pipeline)
    await transaction(database, (changes) =>
      recordPipeline(changes, queue, known.repository_id, pipeline),
    );
}

/** Of the branches that a session has worked on within the hour, taking turns if they are many. */
async function pollCi(
  context: CheckContext,
  repository: Repository,
  forge: ForgeApi,
): Promise<void> {
  const { database, queue, settings } = context;
  const recent = await sessionRows(database, repository.workspace_id)
    .where("last_seen_at", ">=", liveSince())
    .execute();
  const branches = new Set(recent.map(sessionIn).flatMap(branchesNamedBy));
  if (branches.size === 0) return;
  const heads = (await headsOf(context, repository)).filter(({ branch }) => branches.has(branch));
  const turns = Math.ceil(heads.length / COMMITS_PER_SWEEP);
  const turn = Math.floor(Date.now() / settings.sweepMilliseconds) % turns;
  for (const { commit } of heads.filter((_, position) => position % turns === turn)) {
    const results = await formatOf(forge.forge).listResults(getFrom(forge), forge.path, commit);
    await recordCiResults(database, queue, repository.id, results);
  }
}

/** When the base has moved, so may the merge base have. */
async function compareAgain(database: Database, repository: Repository): Promise<void> {
  const open = await openPullRequests(database)
    .where("repository_id", "=", repository.id)
    .where("compared_with", "is not", null)
    .where("comparison_error", "is", null)
    .execute();
  if (open.length === 0) return;
  const tips = new Map(
    (await branchesOf(database, repository.id)).map(({ name, tip }) => [name, tip]),
  );
  for (const { id, base_branch, compared_with } of open) {
    const tip = tips.get(rowNameOf(repository, base_branch ?? undefined));
    if (tip && tip !== compared_with)
      await ensureJob(database, { kind: "comparison", subject: id }, now());
  }
}

/** What failed gets through once the token is set, or the commit pushed. */
export async function maintainPullRequests(database: Database): Promise<void> {
  const longAgo = fromNow(-WEEK);
  for (const { id, comparison_error } of await openPullRequests(database)
    .where("changed_at", ">=", longAgo)
    .execute()) {
    if (comparison_error !== null && comparison_error !== ENDED_ITS_WORKERS)
      await ensureJob(database, { kind: "comparison", subject: id }, now());
    await ensureJob(database, { kind: "status", subject: id }, now());
  }
  const closed = database
    .selectFrom("pull_requests")
    .select("id")
    .where("state", "=", "closed")
    .where("changed_at", "<", longAgo);
  await database.deleteFrom("comparisons").where("id", "in", closed).execute();
  await database.deleteFrom("ci_results").where("received_at", "<", longAgo).execute();
}
