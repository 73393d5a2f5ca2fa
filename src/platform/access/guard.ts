import type { Database } from "../control/database.js";
import { notFound, Refusal } from "../control/refusal.js";
import { LARGEST_ID } from "../../protocol/fields.js";
import { type Holding, type Access, isHolding } from "../../protocol/operation.js";
import { isOperator, type Principal } from "./principal.js";
import { workspacesInReach, type Workspace } from "./workspaces.js";

type WorkspaceFinder = (database: Database, id: number) => Promise<number | undefined>;

export const WORKSPACE_OF: Readonly<Record<Holding, WorkspaceFinder>> = {
  workspace: (_, id) => Promise.resolve(id),
  repository: inWorkspace("repositories"),
  session: inWorkspace("sessions"),
  "pull request": async (database, id) => {
    const row = database.selectFrom("pull_requests").select("repository_id").where("id", "=", id);
    const found = await row.executeTakeFirst();
    return found && WORKSPACE_OF.repository(database, found.repository_id);
  },
  matter: async (database, id) => {
    const rows = database.selectFrom("session_matters").select(["session_id", "pull_request_id"]);
    const found = await rows.where("id", "=", id).executeTakeFirst();
    if (found?.pull_request_id)
      return WORKSPACE_OF["pull request"](database, found.pull_request_id);
    return found && WORKSPACE_OF.session(database, found.session_id!);
  },
  evidence: async (database, id) => {
    const row = database.selectFrom("session_evidence").select("session_id").where("id", "=", id);
    const found = await row.executeTakeFirst();
    return found && WORKSPACE_OF.session(database, found.session_id);
  },
};

function inWorkspace(table: "repositories" | "sessions"): WorkspaceFinder {
  return async (database, id) => {
    const row = database.selectFrom(table).select("workspace_id").where("id", "=", id);
    return (await row.executeTakeFirst())?.workspace_id;
  };
}

/** Decides every request that carries a token. Gives the workspace, where the scope has one. */
export async function authorize(
  database: Database,
  principal: Principal,
  { roles, scope }: Access,
  id: string | undefined,
): Promise<Workspace | undefined> {
  // Reach comes before role, so that a refusal never confirms that something exists.
  const workspace = isHolding(scope)
    ? await reach(database, principal, scope, id ?? "")
    : undefined;
  if (!roles.includes(principal.role)) {
    const needed = roles.join(" or ");
    throw forbidden(`a token with the ${needed} role; this one has the ${principal.role} role`);
  }
  if (scope === "organization" && principal.workspaceId !== null) {
    throw forbidden("a token for the whole organization; this one is for one workspace");
  }
  if (scope === "service" && !isOperator(principal)) {
    throw forbidden("an operator's token: an admin token for the whole default organization");
  }
  return workspace;
}

async function reach(
  database: Database,
  principal: Principal,
  thing: Holding,
  id: string,
): Promise<Workspace> {
  const isId = /^\d+$/.test(id) && Number(id) <= LARGEST_ID;
  const workspaceId = isId ? await WORKSPACE_OF[thing](database, Number(id)) : undefined;
  if (workspaceId === undefined) throw notFound(thing, id);
  return workspacesInReach(database, principal)
    .where("id", "=", workspaceId)
    .executeTakeFirstOrThrow(() => notFound(thing, id));
}

function forbidden(need: string): Refusal {
  return new Refusal("forbidden", `This needs ${need}.`);
}
