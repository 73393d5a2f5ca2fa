import type { Database } from "../control/database.js";
import { notFound, Refusal } from "../control/refusal.js";
import { isOperator, type Principal, type Role } from "./principal.js";
import { workspacesInReach, type Workspace } from "./workspaces.js";

/** Finds the workspace that holds the thing with an id. */
export interface Owner {
  readonly thing: string;
  workspaceOf(database: Database, id: number): Promise<number | undefined>;
}

/**
 * - `token`: any token; the operation itself keeps to what the principal reaches.
 * - `organization`: a token that is not tied to one workspace.
 * - `service`: an operator's token.
 * - `workspace`: a token that reaches the workspace with the request's id.
 * - An owner: a token that reaches the workspace holding the thing with the request's id.
 */
export type Scope = "token" | "organization" | "service" | "workspace" | Owner;

export interface Access<Within extends Scope = Scope> {
  readonly roles: readonly Role[];
  readonly scope: Within;
}

const WORKSPACE: Owner = { thing: "workspace", workspaceOf: (_, id) => Promise.resolve(id) };
export const LARGEST_ID = 2 ** 31 - 1;

/** Decides every request that carries a token. Gives the workspace, where the scope has one. */
export async function authorize(
  database: Database,
  principal: Principal,
  { roles, scope }: Access,
  id: string | undefined,
): Promise<Workspace | undefined> {
  // Reach comes before role, so that a refusal never confirms that something exists.
  const owner = scope === "workspace" ? WORKSPACE : scope;
  const workspace =
    typeof owner === "object" ? await reach(database, principal, owner, id ?? "") : undefined;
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
  owner: Owner,
  id: string,
): Promise<Workspace> {
  const isId = /^\d+$/.test(id) && Number(id) <= LARGEST_ID;
  const workspaceId = isId ? await owner.workspaceOf(database, Number(id)) : undefined;
  if (workspaceId === undefined) throw notFound(owner.thing, id);
  return workspacesInReach(database, principal)
    .where("id", "=", workspaceId)
    .executeTakeFirstOrThrow(() => notFound(owner.thing, id));
}

function forbidden(need: string): Refusal {
  return new Refusal("forbidden", `This needs ${need}.`);
}
