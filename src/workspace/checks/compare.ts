// Compares what was pushed with its merge base: a branch for its sessions, a pull request for its status.
import { compareWithBase, mergeBaseOf } from "../../engine/changes/compare.js";
import { indexSource } from "../../engine/indexing/index-source.js";
import type { ParserPool } from "../../engine/indexing/parser-pool.js";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import type { Snapshot } from "../../engine/snapshot/snapshot.js";
import { BRANCH_PREFIX } from "../../engine/sources/git/refs.js";
import type { Source } from "../../engine/sources/source.js";
import type { Comparison } from "../../model/changes.js";
import { MadebookError, messageOf } from "../../model/errors.js";
import { DEFAULT_LIMITS } from "../../model/limits.js";
import { transaction } from "../../platform/control/database.js";
import { projectOf } from "../../platform/forges/forge.js";
import { LOST_FORK, pullRefOf } from "../../platform/forges/pull-request.js";
import type { Run } from "../../platform/queue/job.js";
import { DEFAULT_ROW, findBranch, rowNameOf } from "../repositories/branches.js";
import type { RepositoryContext } from "../repositories/context.js";
import { deservesReport, failureOf, hasCode, mayPass } from "../repositories/failures.js";
import { closestSnapshot } from "../repositories/index-job.js";
import { openRef } from "../repositories/remote.js";
import { type Repository, requireRepository } from "../repositories/repository.js";
import { sessionsOnBranch } from "../sessions/holds.js";
import { observePush } from "../sessions/observed.js";
import type { SessionContext } from "../sessions/turn.js";
import {
  changePullRequest,
  findPullRequest,
  openPullRequests,
  type PullRequest,
} from "../statuses/pull-requests.js";
import { tellCiResults } from "./ci.js";
import { authorOf } from "./link.js";

export type CheckContext = RepositoryContext & SessionContext;

interface Job {
  readonly context: CheckContext;
  readonly pool: ParserPool;
  readonly signal: AbortSignal;
  readonly repository: Repository;
}

interface Compared {
  readonly commit: string;
  readonly change: Comparison;
  readonly index: Snapshot;
}

const DEEPENING = 8;

export const ENDED_ITS_WORKERS =
  "Every attempt to compare it ended with its worker. Give the workers more memory, then push again or reopen it.";

/** Runs once a branch other than the default one is indexed. */
export async function runPushJob(context: CheckContext, pool: ParserPool, run: Run): Promise<void> {
  const { database, queue } = context;
  const row = database.selectFrom("branches").selectAll().where("id", "=", run.subject);
  const branch = await row.executeTakeFirst();
  if (!branch?.commit) return;
  const repository = await requireRepository(database, branch.repository_id);
  // A pull request knows the base that the branch is to join.
  const pullRequests = await openPullRequests(database)
    .where("repository_id", "=", repository.id)
    .where("branch", "=", branch.name)
    .execute();
  const own = pullRequests.filter(isFromOwnBranch);
  for (const { id } of own) await queue.add(database, { kind: "comparison", subject: id });
  if (own.length > 0) return;
  if ((await sessionsOnBranch(database, repository.workspace_id, branch.name)).length === 0) return;

  const job = { context, pool, signal: run.signal, repository };
  const head = await openRef(context, repository, branch.commit, run.signal);
  const base = await openBase(job, null);
  const compared = await compare(job, head, await findMergeBase(head, base), branch.name);
  const hasMoved = async (): Promise<boolean> =>
    (await row.executeTakeFirst())?.commit !== branch.commit;
  if (!(await hasMoved())) await tellSessions(job, branch.name, compared);
  // A worker that stalled can come in after the next one, whose result must then be given again.
  if (await hasMoved()) await queue.add(database, { kind: "push", subject: branch.id });
}

export async function runComparisonJob(
  context: CheckContext,
  pool: ParserPool,
  run: Run,
): Promise<void> {
  const pullRequest = await findPullRequest(context.database, run.subject);
  if (!pullRequest?.head_commit || pullRequest.state === "closed") return;
  const repository = await requireRepository(context.database, pullRequest.repository_id);
  const job = { context, pool, signal: run.signal, repository };
  try {
    await comparePullRequest(job, pullRequest);
  } catch (error) {
    const failure = failureOf(error);
    if (!run.signal.aborted && deservesReport(failure, run.attempt))
      await whileCurrent(context, pullRequest, {
        comparison_error: withoutSecrets(messageOf(error)),
        // What was found before the base moved outlasts an outage, and nothing else.
        ...(!mayPass(failure) && { compared_with: null }),
      });
    // A forge can tell of a commit a moment before it serves it.
    if (failure.code !== "limit-exceeded") throw error;
  }
}

export async function abandonComparisonJob(context: CheckContext, id: number): Promise<void> {
  const pullRequest = await findPullRequest(context.database, id);
  const change = { comparison_error: ENDED_ITS_WORKERS, compared_with: null };
  if (pullRequest) await whileCurrent(context, pullRequest, change);
}

async function comparePullRequest(job: Job, given: PullRequest): Promise<void> {
  const { context } = job;
  const { database, queue } = context;
  const head = await openHead(job, given);
  if (!head.commit!.startsWith(given.head_commit!)) {
    // The branch has moved on, and no delivery has said so. That queues this job again.
    await whileCurrent(context, given, { head_commit: head.commit });
    return;
  }
  const base = await openBase(job, given.base_branch);
  const mergeBase = await findMergeBase(head, base);
  const done = { compared_with: base.commit, comparison_error: null };
  if (await isKnown(job, given, mergeBase)) {
    await whileCurrent(context, given, done);
    return;
  }
  const compared = await compare(job, head, mergeBase, given.fork === null ? given.branch : null);
  const commits = await head.past!.commitsSince(base.commit!);
  const isCurrent = async (): Promise<boolean> =>
    isSameChange(given, await findPullRequest(database, given.id));

  // The sessions come first, so that a violation is theirs where it can be.
  if (given.branch !== null && (await isOfSessions(job, given, commits)) && (await isCurrent())) {
    await tellSessions(job, given.branch, compared);
    if (!(await isCurrent())) await queue.add(database, { kind: "comparison", subject: given.id });
  }
  const stored = {
    commits: commits.join("\n"),
    content: JSON.stringify(withoutSecrets(compared.change)),
  };
  await transaction(database, async (changes) => {
    if (!(await whileCurrent({ database: changes, queue }, given, done))) return;
    await changes
      .insertInto("comparisons")
      .values({ id: given.id, ...stored })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(stored))
      .execute();
  });
}

/** Most pushes to the base leave the merge base where it was. A session may still need telling. */
async function isKnown(
  { context, repository }: Job,
  given: PullRequest,
  mergeBase: string,
): Promise<boolean> {
  const { database } = context;
  if (given.compared_with === null) return false;
  const stored = await database
    .selectFrom("comparisons")
    .select("content")
    .where("id", "=", given.id)
    .executeTakeFirst();
  if (!stored || (JSON.parse(stored.content) as Comparison).base !== mergeBase) return false;
  return (
    (await sessionsOnBranch(database, repository.workspace_id, given.branch ?? "")).length === 0
  );
}

/** Changes nothing if the pull request has another head or base by now. */
function whileCurrent(
  { database, queue }: Pick<CheckContext, "database" | "queue">,
  given: PullRequest,
  change: Partial<PullRequest>,
): Promise<boolean> {
  return transaction(database, async (changes) => {
    let isCurrent = false;
    await changePullRequest(changes, queue, given.repository_id, given.number, (known) => {
      isCurrent = isSameChange(given, known);
      return isCurrent ? change : {};
    });
    return isCurrent;
  });
}

function isSameChange(given: PullRequest, known: PullRequest | undefined): boolean {
  return (["head_commit", "base_branch", "fork"] as const).every(
    (name) => given[name] === known?.[name],
  );
}

/** Only a delivery that names the base also says whether the branch is a fork's. */
function isFromOwnBranch({ fork, base_branch }: PullRequest): boolean {
  return fork === null && base_branch !== null;
}

/** A fork's branch is a session's only if that made its head, and has no such branch here. */
async function isOfSessions(
  { context, repository }: Job,
  pullRequest: PullRequest,
  commits: readonly string[],
): Promise<boolean> {
  if (isFromOwnBranch(pullRequest)) return pullRequest.branch !== repository.default_branch;
  const { database } = context;
  if (await findBranch(database, repository.id, rowNameOf(repository, pullRequest.branch!)))
    return false;
  return (await authorOf(database, repository, pullRequest, commits)) !== null;
}

async function tellSessions(
  { context, repository }: Job,
  branch: string,
  compared: Compared,
): Promise<void> {
  const sessions = await observePush(context, { repository, branch, ...compared });
  if (sessions.length > 0) await tellCiResults(context, repository, branch, compared.commit);
}

/** The repository's own branch is the truth. A forge's ref for a pull request can lag behind its word. */
async function openHead(
  { context, repository, signal }: Job,
  pullRequest: PullRequest,
): Promise<Source> {
  const { number, branch, fork, head_commit } = pullRequest;
  const isOwn = isFromOwnBranch(pullRequest);
  const pullRef = isOwn ? undefined : pullRefOf(repository.forge, number);
  const holder =
    pullRef === undefined && fork !== null && fork !== LOST_FORK
      ? forkOf(repository, fork)
      : repository;
  const source = await openRef(context, holder, pullRef ?? BRANCH_PREFIX + branch, signal).catch(
    (error: unknown) => {
      if (!hasCode(error, "unknown-ref")) throw error;
    },
  );
  if (source && (isOwn || source.commit!.startsWith(head_commit!))) return source;
  return openRef(context, holder, head_commit!, signal);
}

/** On the same host, and fetched into the same clone. */
function forkOf(repository: Repository, fork: string): Repository {
  const { url } = repository;
  const at = url.lastIndexOf(projectOf(repository.forge!, repository).path);
  return { ...repository, url: `${url.slice(0, at)}${fork}.git` };
}

/** Asked of the remote: against an old tip, what was merged from the base would count as the change. */
async function openBase(
  { context, repository, signal }: Job,
  branch: string | null,
): Promise<Source> {
  const name = branch ?? repository.default_branch;
  const base = await openRef(
    context,
    repository,
    name === null ? undefined : BRANCH_PREFIX + name,
    signal,
  );
  if (base.commit !== null) return base;
  throw new MadebookError("unknown-ref", "The repository has no branch to compare with.");
}

/** Deepens the clone until the two histories meet, or both are whole. */
async function findMergeBase(head: Source, base: Source): Promise<string> {
  for (let depth = DEFAULT_LIMITS.historyCommits, isWhole = false; ; depth *= DEEPENING) {
    try {
      return await mergeBaseOf(head, base.commit!);
    } catch (error) {
      if (isWhole || !hasCode(error, "unknown-ref")) throw error;
    }
    const histories = [await head.ancestors(depth), await base.ancestors(depth)];
    isWhole = histories.every(({ length }) => length < depth);
  }
}

async function compare(
  { context, pool, signal, repository }: Job,
  source: Source,
  base: string,
  branch: string | null,
): Promise<Compared> {
  const { database, settings } = context;
  const row =
    (await findBranch(database, repository.id, rowNameOf(repository, branch ?? undefined))) ??
    (await findBranch(database, repository.id, DEFAULT_ROW));
  const previous = row && (await closestSnapshot(context, row));
  const { snapshot } = await indexSource({ source, previous, pool, settings, signal });
  const change = await compareWithBase({ source, snapshot, base, pool, settings, signal });
  return { commit: source.commit!, change, index: snapshot };
}
