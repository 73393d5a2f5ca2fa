import type { Selectable } from "kysely";
import { transaction, type Database } from "../../platform/control/database.js";
import type { BranchTable } from "../../platform/control/tables/service.js";
import type { INDEX_STATUSES } from "../../protocol/repository.js";
import type { RepositoryContext } from "./context.js";
import { lockRepository, type Repository } from "./repository.js";

export type Branch = Selectable<BranchTable>;

/** The name of the default branch's row. No real branch can have it. */
export const DEFAULT_ROW = "";

export function rowNameOf(repository: Repository, branch: string | undefined): string {
  return branch === undefined || branch === repository.default_branch ? DEFAULT_ROW : branch;
}

export function branchNameOf(repository: Repository, branch: Branch): string | null {
  return branch.name === DEFAULT_ROW ? repository.default_branch : branch.name;
}

export function isWanted(branch: Branch): boolean {
  return branch.wanted > branch.handled;
}

/** Undefined for a branch that the remote has and nobody has pushed to or asked for. */
export function statusOf(branch: Branch): (typeof INDEX_STATUSES)[number] | undefined {
  if (branch.progress !== null) return "indexing";
  if (isWanted(branch)) return "queued";
  if (branch.error !== null) return "failed";
  return branch.snapshot === null ? undefined : "ready";
}

export function findBranch(
  database: Database,
  repositoryId: number,
  rowName: string,
): Promise<Branch | undefined> {
  return database
    .selectFrom("branches")
    .selectAll()
    .where("repository_id", "=", repositoryId)
    .where("name", "=", rowName)
    .executeTakeFirst();
}

export function branchesOf(database: Database, repositoryId: number): Promise<Branch[]> {
  return database
    .selectFrom("branches")
    .selectAll()
    .where("repository_id", "=", repositoryId)
    .execute();
}

/** Records that a branch needs an index, and with `tip`, what the remote is said to have. */
export function wantIndex(
  { database, queue }: Pick<RepositoryContext, "database" | "queue">,
  repositoryId: number,
  rowName: string,
  tip?: string,
): Promise<void> {
  return transaction(database, async (changes) => {
    await lockRepository(changes, repositoryId);
    await changes
      .insertInto("branches")
      .values({ repository_id: repositoryId, name: rowName, wanted: 1, tip })
      .onConflict((conflict) =>
        conflict
          .columns(["repository_id", "name"])
          .doUpdateSet((row) => ({ wanted: row("branches.wanted", "+", 1), tip })),
      )
      .execute();
    await queue.add(changes, { kind: "index", subject: repositoryId });
  });
}

/** For a need that was read off the row. Many may read it off at once, and one run serves them all. */
export async function wantIndexOnce(
  { database, queue }: Pick<RepositoryContext, "database" | "queue">,
  branch: Branch,
): Promise<void> {
  if (isWanted(branch)) return;
  await transaction(database, async (changes) => {
    await lockRepository(changes, branch.repository_id);
    const { numUpdatedRows } = await changes
      .updateTable("branches")
      .set({ wanted: branch.wanted + 1 })
      .where((row) => row.and({ id: branch.id, wanted: branch.wanted }))
      .executeTakeFirst();
    if (numUpdatedRows === 0n) return;
    await queue.add(changes, { kind: "index", subject: branch.repository_id });
  });
}
