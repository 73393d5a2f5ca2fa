import { withoutSecrets } from "../../engine/secrets/typed.js";
import { now, type Database } from "../control/database.js";
import type { Actor, Principal } from "./principal.js";

export interface AuditEvent {
  /** A noun and a verb: "policy.approve". */
  readonly action: string;
  /** What was acted on: "policy 12". */
  readonly subject: string;
  readonly workspaceId: number | null;
  readonly sessionId?: number;
  /** The log shows `title`, `outcome` and `note` apart from the rest. */
  readonly details?: Readonly<Record<string, unknown>>;
}

const audited = new WeakSet<Actor>();

/** Call it in the transaction that makes the change. */
export async function recordAudit(
  database: Database,
  actor: Actor,
  ...events: readonly AuditEvent[]
): Promise<void> {
  await database
    .insertInto("audit_log")
    .values(
      events.map((event) => ({
        organization_id: actor.organizationId,
        workspace_id: event.workspaceId,
        token_id: actor.tokenId,
        session_id: event.sessionId ?? actor.sessionId ?? null,
        actor: actor.name,
        actor_kind: actor.role === "ci" || actor.role === "agent" ? actor.role : "person",
        action: event.action,
        subject: withoutSecrets(event.subject),
        details: JSON.stringify(withoutSecrets(event.details ?? {})),
        at: now(),
      })),
    )
    .execute();
  audited.add(actor);
}

/** Whether this request has written an entry of its own. */
export function wasAudited(principal: Principal): boolean {
  return audited.has(principal);
}
