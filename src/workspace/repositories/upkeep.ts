import { fromNow, now, type Database } from "../../platform/control/database.js";
import { WHOLE_SERVICE, type Job } from "../../platform/queue/job.js";
import { ensureJob } from "../../platform/queue/rows.js";
import { compactSnapshot } from "../../engine/snapshot/compaction.js";
import { segmentIdsOf, type Snapshot } from "../../engine/snapshot/snapshot.js";
import { collectGarbage } from "../../engine/snapshot/storage.js";
import { branchesOf, findBranch, type Branch } from "./branches.js";
import type { RepositoryContext } from "./context.js";
import { forgetSnapshots, moveToCompacted } from "./pointers.js";

/** Deletes the files of repositories that are no longer in the database. */
export const REMOVAL: Job = { kind: "removal", subject: WHOLE_SERVICE };

/** Forges resend a delivery for at most a few days. */
const DELIVERY_MEMORY_MILLISECONDS = 7 * 24 * 60 * 60 * 1000;

/** Runs once the pointer has moved, so that no push waits for it. */
export async function compactBranch(
  context: RepositoryContext,
  { repository_id, name }: Branch,
  snapshot: Snapshot,
): Promise<void> {
  const { database, storage } = context;
  const branch = await findBranch(database, repository_id, name);
  if (branch?.snapshot !== snapshot.id) return;
  const compacted = await compactSnapshot(storage.store(repository_id), snapshot);
  if (compacted === snapshot || !(await moveToCompacted(database, branch, compacted))) return;
  await collect(context, repository_id);
}

/** Drops the segments that no branch needs, and notices when the store has lost one that it does. */
export async function tidySnapshots(context: RepositoryContext, id: number): Promise<void> {
  const branches = await collect(context, id);
  const stored = new Set((await context.storage.store(id).list()).map((segment) => segment.id));
  const lost = branches.find((branch) =>
    segmentsOf(branch).some((segment) => !stored.has(segment)),
  );
  if (lost) await forgetSnapshots(context, lost);
}

export async function runRemovalJob({ database, storage }: RepositoryContext): Promise<void> {
  const stored = [...(await storage.localRepositories()), ...(await storage.bucketRepositories())];
  for (const id of await withoutRow(database, stored)) await storage.remove(id);
}

export async function maintainRepositories({ database, queue }: RepositoryContext): Promise<void> {
  const longAgo = fromNow(-DELIVERY_MEMORY_MILLISECONDS);
  await database.deleteFrom("deliveries").where("received_at", "<", longAgo).execute();
  await queue.add(database, REMOVAL);
  // With no branch to index, the index job tidies.
  for (const { id } of await database.selectFrom("repositories").select("id").execute()) {
    await ensureJob(database, { kind: "index", subject: id }, now());
  }
}

/** A job runs on one machine, so each process also looks after its own machine's copies. */
export async function tidyMachine({ database, storage }: RepositoryContext): Promise<void> {
  const stored = await storage.localRepositories();
  for (const id of await withoutRow(database, stored)) await storage.removeLocal(id);
  await storage.trimCopies(async () => {
    const indexed = database.selectFrom("branches").where("snapshot", "is not", null);
    return new Set((await indexed.select("snapshot").execute()).flatMap(segmentsOf));
  });
}

async function collect(context: RepositoryContext, repositoryId: number): Promise<Branch[]> {
  const writtenBefore = new Date(Date.now() - context.settings.retentionMilliseconds);
  const branches = await branchesOf(context.database, repositoryId);
  const kept = branches.flatMap(({ snapshot }) => snapshot ?? []);
  await collectGarbage(context.storage.store(repositoryId), kept, writtenBefore);
  return branches;
}

function segmentsOf({ snapshot }: Pick<Branch, "snapshot">): string[] {
  return snapshot === null ? [] : segmentIdsOf(snapshot);
}

/** List the files before calling this: a repository's row is written before any of its files. */
async function withoutRow(database: Database, ids: readonly number[]): Promise<Set<number>> {
  const orphans = new Set(ids);
  const rows = await database.selectFrom("repositories").select("id").execute();
  for (const { id } of rows) orphans.delete(id);
  return orphans;
}
