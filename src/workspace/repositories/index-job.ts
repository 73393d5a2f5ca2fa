import { sql } from "kysely";
import { transaction, type Database } from "../../platform/control/database.js";
import { indexSource, type IndexRun } from "../../engine/indexing/index-source.js";
import type { ParserPool } from "../../engine/indexing/parser-pool.js";
import type { Run } from "../../platform/queue/job.js";
import type { Snapshot } from "../../engine/snapshot/snapshot.js";
import { BRANCH_PREFIX } from "../../engine/sources/git/refs.js";
import { branchNameOf, DEFAULT_ROW, findBranch, type Branch } from "./branches.js";
import type { RepositoryContext } from "./context.js";
import { ABANDONED, deservesReport, failureOf, hasCode, mayPass } from "./failures.js";
import { PASSING_CODES } from "./failures.js";
import { movePointer, recordFailure, recordSetback } from "./pointers.js";
import { recordTip, reportProgress } from "./pointers.js";
import { ProgressReporter } from "./progress.js";
import { openRef } from "./remote.js";
import { findRepository, type Repository } from "./repository.js";
import { syncBranches } from "./sweep.js";
import { compactBranch, tidySnapshots } from "./upkeep.js";

/** Lets a run of pushes end before the brain reads the repository again. */
const BRAIN_DELAY_MILLISECONDS = 2_000;

/** A person waits on the default branch, so its first tries give a silent host less time. */
const FIRST_SILENCES_MILLISECONDS = [10_000, 20_000];

/**
 * All work on one repository's clone and snapshots passes through this job, so none of it overlaps.
 * A run takes one branch and then goes to the back of the queue, to starve no other repository.
 */
export async function runIndexJob(
  context: RepositoryContext,
  pool: ParserPool,
  run: Run,
): Promise<void> {
  const { database, queue, storage } = context;
  try {
    const branch = await nextBranch(database, run.subject);
    await (branch ? attempt(context, pool, run, branch) : tidySnapshots(context, run.subject));
  } catch (error) {
    if (await findRepository(database, run.subject)) throw error;
  }
  if (!(await findRepository(database, run.subject))) return storage.remove(run.subject);
  if (await nextBranch(database, run.subject)) {
    await queue.add(database, { kind: "index", subject: run.subject });
  }
}

export async function abandonIndexJob(context: RepositoryContext, id: number): Promise<void> {
  const branch = await nextBranch(context.database, id);
  if (branch) await recordFailure(context.database, branch, ABANDONED);
}

/** The default branch first, since the others build on it. Retries come last. */
function nextBranch(database: Database, repositoryId: number): Promise<Branch | undefined> {
  return database
    .selectFrom("branches")
    .selectAll()
    .where("repository_id", "=", repositoryId)
    .where((row) =>
      row.or([row("wanted", ">", row.ref("handled")), row("error_code", "in", PASSING_CODES)]),
    )
    .orderBy(sql`wanted > handled`, "desc")
    .orderBy(sql`name = ${DEFAULT_ROW}`, "desc")
    .orderBy(sql`coalesce(indexed_at, '')`)
    .limit(1)
    .executeTakeFirst();
}

async function attempt(
  context: RepositoryContext,
  pool: ParserPool,
  run: Run,
  first: Branch,
): Promise<void> {
  let branch: Branch | undefined = first;
  let snapshot: Snapshot | undefined;
  try {
    // A push spares the list, unless its branch is new, and so perhaps the new default one.
    const isListed = branch.tip !== null && branch.snapshot !== null;
    if (!isListed) branch = await relist(context, run, first);
    try {
      snapshot = branch && (await indexBranch(context, pool, run, branch));
    } catch (error) {
      if (!isListed || !hasCode(error, "unknown-ref")) throw error;
      branch = await relist(context, run, first);
      snapshot = branch && (await indexBranch(context, pool, run, branch));
    }
  } catch (error) {
    await fail(context, run, branch ?? first, error);
  }
  if (snapshot) await compactBranch(context, first, snapshot);
}

/** Asks the remote for its branches. The row may change, or go. */
async function relist(
  context: RepositoryContext,
  run: Run,
  branch: Branch,
): Promise<Branch | undefined> {
  const { database } = context;
  const repository = await findRepository(database, run.subject);
  if (!repository) return undefined;
  const progress = new ProgressReporter(database, branch);
  const signal = AbortSignal.any([run.signal, progress.obsolete]);
  const silence =
    branch.name === DEFAULT_ROW ? FIRST_SILENCES_MILLISECONDS[run.attempt - 1] : undefined;
  try {
    await syncBranches(context, repository, signal, silence);
  } catch (error) {
    if (progress.obsolete.aborted) return undefined;
    throw error;
  } finally {
    await progress.stop();
  }
  const listed = await findBranch(database, run.subject, branch.name);
  // After an interruption the list may be of another address, and a row made anew is not wanted.
  return listed?.id === branch.id && listed.generation === branch.generation ? listed : undefined;
}

async function fail(
  { database, log }: RepositoryContext,
  run: Run,
  branch: Branch,
  error: unknown,
): Promise<void> {
  const failure = failureOf(error);
  if (run.signal.aborted) await reportProgress(database, branch, null);
  else if (deservesReport(failure, run.attempt)) await recordFailure(database, branch, failure);
  else await recordSetback(database, branch, failure);
  if (failure.code === "internal" && !run.signal.aborted)
    log.error({ err: error }, failure.message);
  if (mayPass(failure)) throw error;
  log.warn({ repository: run.subject }, failure.message);
}

/** Gives the snapshot that the branch now points to, unless another run got there first. */
async function indexBranch(
  context: RepositoryContext,
  pool: ParserPool,
  run: Run,
  branch: Branch,
): Promise<Snapshot | undefined> {
  const { database, storage, settings } = context;
  const repository = await findRepository(database, run.subject);
  if (!repository) return undefined;
  const progress = new ProgressReporter(database, branch);
  const signal = AbortSignal.any([run.signal, progress.obsolete]);
  const name = branchNameOf(repository, branch);
  let result: IndexRun;
  try {
    const source = await openRef(
      context,
      repository,
      name ? BRANCH_PREFIX + name : undefined,
      signal,
    );
    await recordTip(database, branch, source.commit);
    result = await indexSource({
      source,
      store: storage.store(repository.id),
      previous: await closestSnapshot(context, branch),
      pool,
      settings,
      retry: source.commit === branch.commit,
      signal,
      onProgress: (state) => progress.report(state),
    });
  } catch (error) {
    if (progress.obsolete.aborted) return undefined;
    throw error;
  } finally {
    await progress.stop();
  }
  return (await publish(context, repository, branch, result)) ? result.snapshot : undefined;
}

/** The branch's own, or else the default branch's. */
export async function closestSnapshot(
  context: RepositoryContext,
  branch: Branch,
): Promise<Snapshot | undefined> {
  const { database, storage } = context;
  const base = branch.snapshot
    ? branch
    : await findBranch(database, branch.repository_id, DEFAULT_ROW);
  if (!base?.snapshot) return undefined;
  try {
    return await storage.open(base, base.snapshot);
  } catch (error) {
    if (!hasCode(error, "snapshot-unreadable")) throw error;
    return undefined;
  }
}

function publish(
  context: RepositoryContext,
  repository: Repository,
  branch: Branch,
  result: IndexRun,
): Promise<boolean> {
  const { queue, settings, log } = context;
  const { id, commit } = result.snapshot;
  return transaction(context.database, async (changes) => {
    if (!(await movePointer(changes, settings, branch, result))) return false;
    if (id === branch.snapshot) return true;
    log.info(
      { repository: repository.id, branch: branchNameOf(repository, branch), commit },
      "Indexed.",
    );
    if (branch.name === DEFAULT_ROW) {
      const delay = branch.snapshot === null ? 0 : BRAIN_DELAY_MILLISECONDS;
      await queue.add(changes, { kind: "brain", subject: repository.id }, delay);
    } else {
      await queue.add(changes, { kind: "push", subject: branch.id });
    }
    return true;
  });
}
