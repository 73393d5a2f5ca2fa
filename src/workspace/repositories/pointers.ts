// Each write here applies only if the row's generation is still the one that the caller read
// before it asked the remote. So the commit behind a pointer was always fetched after the one that
// it replaces, however many workers run the same job.
import type { UpdateObject } from "kysely";
import packageJson from "../../../package.json" with { type: "json" };
import type { IndexProgress, IndexRun } from "../../engine/indexing/index-source.js";
import { rulesFingerprint, type IndexSettings } from "../../engine/indexing/rules.js";
import { summarize } from "../../engine/indexing/summary.js";
import type { Snapshot } from "../../engine/snapshot/snapshot.js";
import { now, transaction, type Database, type Tables } from "../../platform/control/database.js";
import { notify } from "../../platform/notifications/outbox.js";
import { branchesOf, DEFAULT_ROW, wantIndex, type Branch } from "./branches.js";
import type { RepositoryContext } from "./context.js";
import type { Failure } from "./failures.js";
import { lockRepository } from "./repository.js";

export type Progress = Omit<IndexProgress, "phase"> & {
  readonly phase: "fetching" | IndexProgress["phase"];
};

export function builderStamp(settings: IndexSettings): string {
  return `${packageJson.version} ${rulesFingerprint(settings)}`;
}

async function change(
  database: Database,
  branch: Branch,
  values: UpdateObject<Tables, "branches">,
): Promise<boolean> {
  const { numUpdatedRows } = await database
    .updateTable("branches")
    .set(values)
    .where("id", "=", branch.id)
    .where("generation", "=", branch.generation)
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}

/** False when the run has lost its purpose: the branch is gone, or another run has settled it. */
export function reportProgress(
  database: Database,
  branch: Branch,
  progress: Progress | null,
): Promise<boolean> {
  return change(database, branch, { progress: progress && JSON.stringify(progress) });
}

/** What was fetched overrules what a delivery said, unless another has come since. */
export async function recordTip(
  database: Database,
  branch: Branch,
  tip: string | null,
): Promise<void> {
  await database
    .updateTable("branches")
    .set({ tip })
    .where((row) => row.and({ id: branch.id, generation: branch.generation }))
    .where("wanted", "=", branch.wanted)
    .execute();
}

export function movePointer(
  database: Database,
  settings: IndexSettings,
  branch: Branch,
  run: IndexRun,
): Promise<boolean> {
  const { commit, ...counts } = summarize(run);
  const isNew = run.snapshot.id !== branch.snapshot;
  return change(database, branch, {
    generation: branch.generation + 1,
    handled: branch.wanted,
    built_by: builderStamp(settings),
    progress: null,
    error: null,
    error_code: null,
    failing_since: null,
    ...(isNew && {
      commit,
      snapshot: run.snapshot.id,
      counts: JSON.stringify(counts),
      indexed_at: now(),
    }),
  });
}

export function moveToCompacted(
  database: Database,
  branch: Branch,
  compacted: Snapshot,
): Promise<boolean> {
  return change(database, branch, { generation: branch.generation + 1, snapshot: compacted.id });
}

/** The pointer stays: the last good snapshot keeps serving. */
export async function recordFailure(
  database: Database,
  branch: Branch,
  { message, code }: Failure,
): Promise<void> {
  const failed = { handled: branch.wanted, progress: null, error: message, error_code: code };
  await transaction(database, async (changes) => {
    if (!(await change(changes, branch, failed))) return;
    const began = await changes
      .updateTable("branches")
      .set({ failing_since: now() })
      .where("id", "=", branch.id)
      .where("failing_since", "is", null)
      .executeTakeFirst();
    if (began.numUpdatedRows > 0n && branch.name === DEFAULT_ROW)
      await notify(changes, "repository", branch.repository_id);
  });
}

/** The branch stays queued, and says why it is taking long. */
export async function recordSetback(
  database: Database,
  branch: Branch,
  { message, code }: Failure,
): Promise<void> {
  await change(database, branch, { progress: null, error: message, error_code: code });
}

/** A run that began under other settings ends at its next report, and moves no pointer. */
export async function interruptRuns(database: Database, repositoryId: number): Promise<void> {
  await database
    .updateTable("branches")
    .set((row) => ({ generation: row("generation", "+", 1), progress: null }))
    .where("repository_id", "=", repositoryId)
    .execute();
}

/**
 * Gives up a snapshot that is lost or damaged, and asks for a new one. The other branches share
 * its segments, so theirs go too, and are rebuilt when next pushed or asked for.
 */
export function forgetSnapshots(context: RepositoryContext, lost: Branch): Promise<void> {
  return transaction(context.database, async (changes) => {
    const forget = (branch: Branch): Promise<boolean> =>
      change(changes, branch, {
        generation: branch.generation + 1,
        snapshot: null,
        commit: null,
        counts: null,
        indexed_at: null,
        progress: null,
      });
    await lockRepository(changes, lost.repository_id);
    if (!(await forget(lost))) return;
    for (const branch of await branchesOf(changes, lost.repository_id)) {
      if (branch.snapshot !== null) await forget(branch);
    }
    for (const rowName of new Set([DEFAULT_ROW, lost.name])) {
      await wantIndex({ ...context, database: changes }, lost.repository_id, rowName);
    }
    context.log.warn({ repository: lost.repository_id }, "A snapshot is unreadable. Rebuilding.");
  });
}
