// Opens those of a workspace's repositories that have to do with one of them, and no others.
import { LRUCache } from "lru-cache";
import { concernedWith, type Surface } from "../../engine/between/surface.js";
import type { Code } from "../../engine/section/pipeline.js";
import { Snapshot } from "../../engine/snapshot/snapshot.js";
import { remembered } from "../../model/remember.js";
import type { Warning } from "../../model/warnings.js";
import type { Database } from "../../platform/control/database.js";
import { DEFAULT_ROW } from "./branches.js";
import type { Compute } from "./computation.js";
import { surfaceAnswer } from "./graph-answers.js";
import type { Indexes, OpenRepository } from "./indexes.js";
import type { Repository } from "./repository.js";

/** Routes, calls and packages, at some hundred bytes each. */
const MOST_REMEMBERED = 200_000;

/** By snapshot id. A surface is small, and outlives its snapshot's stay in memory. */
const surfacesOf = remembered<Indexes, LRUCache<string, Surface>>(
  () =>
    new LRUCache({
      maxSize: MOST_REMEMBERED,
      sizeCalculation: ({ packages: { offers, wanted }, routes: { routes, calls } }) =>
        Math.min(1 + offers.length + wanted.size + routes.length + calls.length, MOST_REMEMBERED),
    }),
);

/** By repository, the snapshot that would answer for the branch. */
async function snapshotsOf(
  database: Database,
  repositories: readonly Repository[],
  branch: string | null | undefined,
): Promise<Map<number, string | null>> {
  const rows = await database
    .selectFrom("branches")
    .select(["repository_id", "snapshot"])
    .where(
      "repository_id",
      "in",
      repositories.map(({ id }) => id),
    )
    .where("name", "in", [DEFAULT_ROW, branch?.trim().replace(/^refs\/heads\//, "") ?? DEFAULT_ROW])
    .where("snapshot", "is not", null)
    // The default branch's row comes first, and gives way.
    .orderBy("name")
    .execute();
  return new Map(rows.map((row) => [row.repository_id, row.snapshot]));
}

interface Context {
  readonly database: Database;
  readonly indexes: Indexes;
  readonly compute: Compute;
}

async function surfaceIn({ indexes, compute }: Context, opened: OpenRepository): Promise<Surface> {
  const id = opened.index instanceof Snapshot ? opened.index.id : undefined;
  const known = surfacesOf(indexes);
  const surface =
    known.get(id ?? "") ??
    (await compute(surfaceAnswer, { repositories: [opened], warnings: [] }, undefined));
  if (id !== undefined) known.set(id, surface);
  return surface;
}

/** The repository itself comes first. The warnings are of the others. */
export async function openRelated(
  context: Context,
  repository: Repository,
  home: OpenRepository,
  branch: string | null | undefined,
): Promise<Code<OpenRepository>> {
  const { database, indexes } = context;
  const others = await database
    .selectFrom("repositories")
    .selectAll()
    .where("workspace_id", "=", repository.workspace_id)
    .where("id", "!=", repository.id)
    .orderBy("name")
    .execute();
  if (others.length === 0) return { repositories: [home], warnings: [] };
  const snapshots = await snapshotsOf(database, others, branch);
  const known = surfacesOf(indexes);
  const surfaces = new Map<Repository, Surface>();
  const unknown: Warning[] = [];
  // One at a time, so that a large workspace is never in memory at once.
  for (const other of others) {
    let surface = known.get(snapshots.get(other.id) ?? "");
    if (surface === undefined) {
      const {
        repositories: [opened],
        warnings,
      } = await indexes.open([other], branch);
      if (opened === undefined) unknown.push(...warnings);
      else surface = await surfaceIn(context, opened);
    }
    if (surface) surfaces.set(other, surface);
  }
  const own = await surfaceIn(context, home);
  const concerned = concernedWith(own, [own, ...surfaces.values()]);
  const related = others.filter((other) => concerned.has(surfaces.get(other)!));
  const opened = related.length > 0 ? await indexes.open(related, branch) : undefined;
  return {
    repositories: [home, ...(opened?.repositories ?? [])],
    // An answer names the branch of each, and few repositories have another's branch.
    warnings: [
      ...unknown,
      ...(opened?.warnings ?? []).filter(({ kind }) => kind !== "other-branch"),
    ],
  };
}
