import { now, transaction, type Database } from "../../platform/control/database.js";
import { isBranchName } from "../../protocol/repository.js";
import type { Run } from "../../platform/queue/job.js";
import { ensureJob } from "../../platform/queue/rows.js";
import type { Branches } from "../../engine/sources/git/refs.js";
import { listRemoteBranches } from "../../engine/sources/open.js";
import {
  branchesOf,
  DEFAULT_ROW,
  findBranch,
  isWanted,
  wantIndex,
  wantIndexOnce,
  type Branch,
} from "./branches.js";
import type { RepositoryContext } from "./context.js";
import { COMMIT_CODES, deservesReport, failureOf } from "./failures.js";
import { builderStamp, recordFailure } from "./pointers.js";
import { accessTo } from "./remote.js";
import { findRepository, lockRepository, type Repository } from "./repository.js";

/** Well under either database's limit on parameters. */
const ROWS_PER_INSERT = 1_000;

/** Catches what no delivery told of. A remote that stays out of reach shows as a failure. */
export async function runSweepJob(context: RepositoryContext, run: Run): Promise<void> {
  const repository = await findRepository(context.database, run.subject);
  const main = await findBranch(context.database, run.subject, DEFAULT_ROW);
  if (!repository || !main) return;
  try {
    await syncBranches(context, repository, run.signal);
  } catch (error) {
    const failure = failureOf(error);
    if (run.signal.aborted || !deservesReport(failure, run.attempt)) throw error;
    if (main.error !== failure.message)
      context.log.warn({ repository: run.subject }, failure.message);
    if (!isWanted(main)) await recordFailure(context.database, main, failure);
    return;
  }
  await resumeIndexing(context, repository.id);
}

async function resumeIndexing(context: RepositoryContext, repositoryId: number): Promise<void> {
  const branches = await branchesOf(context.database, repositoryId);
  for (const branch of branches) {
    if (deservesAnotherRun(context, branch)) await wantIndexOnce(context, branch);
  }
  // The job may have used up its attempts on another branch.
  if (branches.some(isWanted)) {
    await ensureJob(context.database, { kind: "index", subject: repositoryId }, now());
  }
}

function deservesAnotherRun({ settings }: RepositoryContext, branch: Branch): boolean {
  if (branch.error_code !== null) return !COMMIT_CODES.includes(branch.error_code);
  // After an upgrade, the default branch does not wait for a reader to find its snapshot outdated.
  return branch.name === DEFAULT_ROW && branch.built_by !== builderStamp(settings);
}

/** Asks the remote for its branches, and brings the rows into line. */
export async function syncBranches(
  context: RepositoryContext,
  repository: Repository,
  signal: AbortSignal,
  idleMilliseconds?: number,
): Promise<void> {
  const before = await branchesOf(context.database, repository.id);
  const access = await accessTo(context, repository, signal);
  const remote = await listRemoteBranches({ ...access, idleMilliseconds });
  await transaction(context.database, async (changes) => {
    await lockRepository(changes, repository.id);
    const current = await findRepository(changes, repository.id);
    if (current?.url !== repository.url) return;
    await reconcile({ ...context, database: changes }, current, before, remote);
  });
}

/** At a new address, the branches that are there were not just pushed, so none is indexed unasked. */
export async function forgetListing(database: Database, repositoryId: number): Promise<void> {
  await database
    .updateTable("repositories")
    .set({ first_listed_at: null })
    .where("id", "=", repositoryId)
    .execute();
  await database
    .deleteFrom("branches")
    .where("repository_id", "=", repositoryId)
    .where("name", "!=", DEFAULT_ROW)
    .where((row) =>
      row.or([
        row("snapshot", "is", null),
        row("error", "is not", null),
        row("wanted", ">", row.ref("handled")),
      ]),
    )
    .execute();
}

async function reconcile(
  context: RepositoryContext,
  repository: Repository,
  before: readonly Branch[],
  remote: Branches,
): Promise<void> {
  const { database } = context;
  const defaultName = repository.chosen_branch ?? remote.defaultBranch;
  const isFirst = repository.first_listed_at === null;
  const isRenamed = defaultName !== repository.default_branch;
  if (isFirst || isRenamed) {
    await database
      .updateTable("repositories")
      .set({ default_branch: defaultName, first_listed_at: repository.first_listed_at ?? now() })
      .where("id", "=", repository.id)
      .execute();
  }

  const unseen = new Map(
    [...remote.branches].filter(([name]) => name !== defaultName && isBranchName(name)),
  );
  for (const branch of before) {
    const isDefault = branch.name === DEFAULT_ROW;
    const tip = isDefault ? remote.branches.get(defaultName ?? "") : unseen.get(branch.name);
    // An index from the address before is kept only if it is of the very commit.
    const isLeftOver = isFirst && !isDefault && !isWanted(branch) && tip !== branch.commit;
    if (!isLeftOver) unseen.delete(branch.name);
    if (isLeftOver || (tip === undefined && !isDefault)) {
      await removeUnlessPushed(database, branch);
    } else if (hasMoved(branch, tip)) {
      await wantIndex(context, repository.id, branch.name, tip);
    }
  }

  if (isFirst) return noteBranches(database, repository.id, [...unseen]);
  for (const [name, tip] of unseen) await wantIndex(context, repository.id, name, tip);
}

function hasMoved(branch: Branch, tip: string | undefined): boolean {
  return tip === undefined ? branch.tip !== null && !isWanted(branch) : tip !== branch.tip;
}

/** A delivery that came after the remote was asked knows better. */
async function removeUnlessPushed(database: Database, { id, wanted }: Branch): Promise<void> {
  await database
    .deleteFrom("branches")
    .where((row) => row.and({ id, wanted }))
    .execute();
}

async function noteBranches(
  database: Database,
  repositoryId: number,
  branches: readonly (readonly [string, string])[],
): Promise<void> {
  const rows = branches.map(([name, tip]) => ({ repository_id: repositoryId, name, tip }));
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    await database
      .insertInto("branches")
      .values(rows.slice(start, start + ROWS_PER_INSERT))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
