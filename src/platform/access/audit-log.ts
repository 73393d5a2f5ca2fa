// Reads the audit log. An entry's words and link are made here, so that old entries have them too.
import { type Selectable, sql } from "kysely";
import type { AuditEntry, AuditQuery } from "../../protocol/operations/audit.js";
import type { Database } from "../control/database.js";
import { type Page, readPage } from "../control/paging.js";
import type { AuditTable } from "../control/tables/service.js";
import type { Principal } from "./principal.js";
import { workspacesInReach } from "./workspaces.js";

type Row = Selectable<AuditTable>;

/** By the action's noun, within a workspace's pages. */
const PAGES: Readonly<Record<string, string>> = {
  policy: "policies",
  constitution: "constitution",
  skill: "skills",
  skill_router: "skills",
  decision: "decisions",
  mission: "missions",
  profile: "brain/purpose",
  brain: "brain/confirmed",
  "brain.reject": "brain/rejected",
  repository: "repositories",
  token: "connections/tokens",
  approvals: "connections/approvals",
  workspace: "settings",
};

/** For an action whose verb says all. */
const OUTCOMES: Readonly<Record<string, string>> = {
  add: "added",
  answer: "answered",
  approve: "approved",
  change: "changed",
  confirm: "confirmed",
  connect: "connected",
  create: "created",
  edit: "edited",
  keep: "kept",
  pause: "paused",
  refuse: "refused",
  reject: "rejected",
  remove: "removed",
  rename: "renamed",
  replace: "replaced",
  reset: "reset",
  restore: "restored",
  resume: "resumed",
  retire: "retired",
  revoke: "revoked",
  rotate: "rotated",
  stop: "stopped",
};

/** Newest first. */
export async function listAudit(
  database: Database,
  principal: Principal,
  request: AuditQuery,
): Promise<Page<AuditEntry>> {
  const page = await readRows(database, principal, request);
  const workspaces = await workspacesInReach(database, principal).orderBy("id").execute();
  const ids = workspaces.map(({ id }) => id);
  // What belongs to the organization shows on the pages of any of its workspaces.
  const home = ids.find((id) => id === request.workspace_id) ?? ids[0];
  const items = page.items.map((row) =>
    entryOf(row, row.workspace_id === null ? home : ids.find((id) => id === row.workspace_id)),
  );
  return { ...page, items };
}

async function readRows(
  database: Database,
  principal: Principal,
  request: AuditQuery,
): Promise<Page<Row>> {
  const { session_id, actor, actor_kind, kind, cursor, limit } = request;
  let query = database
    .selectFrom("audit_log")
    .selectAll()
    .where("organization_id", "=", principal.organizationId);
  for (const workspaceId of [principal.workspaceId, request.workspace_id]) {
    if (workspaceId) query = query.where("workspace_id", "=", workspaceId);
  }
  if (session_id) query = query.where("session_id", "=", session_id);
  if (actor_kind) query = query.where("actor_kind", "=", actor_kind);
  if (actor)
    query = query.where(
      sql<boolean>`lower(actor) like lower(${`%${literally(actor)}%`}) escape '!'`,
    );
  if (kind)
    query = query.where(sql<boolean>`action || '.' like ${`${literally(kind)}.%`} escape '!'`);
  if (!request.people_first) return readPage(query, request, "desc");

  // The cursor's own row tells whether the people's acts are all read.
  const others = query.where("actor_kind", "!=", "person");
  const isPast = cursor !== undefined && (await others.where("id", "=", cursor).executeTakeFirst());
  if (isPast) return readPage(others, request, "desc");
  const people = await readPage(query.where("actor_kind", "=", "person"), request, "desc");
  if (people.next_cursor !== null) return people;
  const rows = [...people.items, ...(await readPage(others, { limit: limit + 1 }, "desc")).items];
  return {
    items: rows.slice(0, limit),
    next_cursor: rows.length > limit ? rows[limit - 1]!.id : null,
  };
}

function literally(text: string): string {
  return text.trim().replaceAll("\0", "").replace(/[!%_]/g, "!$&");
}

function entryOf(row: Row, workspaceId: number | undefined): AuditEntry {
  const details = JSON.parse(row.details) as Record<string, unknown>;
  const first = (...names: string[]): string | null =>
    names
      .map((name) => details[name])
      .find((value): value is string => typeof value === "string" && value !== "") ?? null;
  const page = pageOf(row);
  return {
    ...row,
    details,
    title: first("title", "name", "text", "key"),
    outcome: first("outcome", "state") ?? OUTCOMES[row.action.split(".").at(-1)!] ?? null,
    note: first("note"),
    link: page && workspaceId ? `/console/#/workspaces/${workspaceId}/${page}` : null,
  };
}

function pageOf({ action, subject, session_id }: Row): string | undefined {
  if (action === "access.refuse") return undefined;
  const repository = /(?:^repository |\/repositories\/)(\d+)/.exec(subject)?.[1];
  if (repository && action !== "repository.remove") return `repositories/${repository}`;
  const pullRequest = /^pull request (\d+)/.exec(subject)?.[1];
  if (pullRequest) return `pull-requests/${pullRequest}`;
  const page = PAGES[action] ?? PAGES[action.split(".")[0]!];
  return page ?? (session_id === null ? undefined : `sessions/${session_id}`);
}
