// The control database of a developer with no server. Each repository, and each version of a
// rulebook, is an organization of one workspace, so that none can reach into another.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import { writeAtomically } from "../../engine/sources/private-files.js";
import type { Actor } from "../../platform/access/principal.js";
import { type Workspace, createWorkspace } from "../../platform/access/workspaces.js";
import { type Database, now, transaction, fromNow } from "../../platform/control/database.js";
import { openDatabase } from "../../platform/control/open.js";
import { deleteBriefs } from "../../workspace/sessions/frozen-briefs.js";
import { closeAbandonedSessions } from "../../workspace/sessions/maintenance.js";
import { regateIfDue } from "../service/regate.js";

const KEEP_BRIEFS_MILLISECONDS = 7 * 24 * 60 * 60_000;

/** Apart from the database of a service that shares this home. */
export async function openState(home: string): Promise<Database> {
  const folder = join(home, "agents");
  // A home inside a checkout must stay out of its index and its commits.
  const ignoreFile = join(folder, ".gitignore");
  if (!existsSync(ignoreFile)) writeAtomically(ignoreFile, "*\n");
  const database = await openDatabase({ kind: "sqlite", path: join(folder, "sessions.db") });
  await regateIfDue(database, { warn: () => undefined }, "upkeep");
  return database;
}

/** No worker runs here, so each new session does the upkeep. Briefs are most of what is stored. */
export async function tidyState(database: Database): Promise<void> {
  await closeAbandonedSessions(database);
  const longOver = database
    .selectFrom("sessions")
    .select("id")
    .where("ended_at", "<", fromNow(-KEEP_BRIEFS_MILLISECONDS));
  await deleteBriefs(database, longOver);
}

export function actorIn({ organization_id }: Pick<Workspace, "organization_id">): Actor {
  return { organizationId: organization_id, tokenId: null, name: "Madebook" };
}

/** The workspace that stands for `identity`. A new one is stored together with its filling, or not at all. */
export async function workspaceFor(
  database: Database,
  identity: string,
  name: string,
  fill?: (changes: Database, workspace: Workspace) => Promise<void>,
): Promise<Workspace> {
  return (
    (await findWorkspaceFor(database, identity)) ??
    transaction(database, async (changes) => {
      const madeMeanwhile = await findWorkspaceFor(changes, identity);
      if (madeMeanwhile) return madeMeanwhile;
      const { id } = await changes
        .insertInto("organizations")
        .values({ name: organizationNameOf(identity), created_at: now() })
        .returning("id")
        .executeTakeFirstOrThrow();
      const actor = actorIn({ organization_id: id });
      const workspace = await createWorkspace(changes, actor, withoutSecrets(name));
      await fill?.(changes, workspace);
      return workspace;
    })
  );
}

export function findWorkspaceFor(
  database: Database,
  identity: string,
): Promise<Workspace | undefined> {
  return database
    .selectFrom("workspaces")
    .innerJoin("organizations", "organizations.id", "organization_id")
    .selectAll("workspaces")
    .where("organizations.name", "=", organizationNameOf(identity))
    .executeTakeFirst();
}

/** A number, because stored names pass the secret gate, and a path might not come through whole. */
function organizationNameOf(identity: string): string {
  return String(createHash("sha256").update(identity).digest().readUIntBE(0, 6));
}
