import type { z } from "zod";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import { nameMatcher } from "../../model/patterns.js";
import { quoteSome, quote } from "../../model/wording.js";
import { recordAudit } from "../../platform/access/audit.js";
import type { Actor } from "../../platform/access/principal.js";
import { type Database, lock, transaction } from "../../platform/control/database.js";
import { Refusal } from "../../platform/control/refusal.js";
import type { Approvals, approvalsChange } from "../../protocol/sessions/approvals.js";
import type { Client } from "../../protocol/sessions/clients.js";

export async function readApprovals(
  database: Database,
  organizationId: number,
): Promise<Approvals> {
  const row = await database
    .selectFrom("approvals")
    .selectAll()
    .where("organization_id", "=", organizationId)
    .executeTakeFirst();
  return {
    version: row?.version ?? 0,
    clients: JSON.parse(row?.clients ?? "null") as Approvals["clients"],
    models: JSON.parse(row?.models ?? "null") as Approvals["models"],
  };
}

export function changeApprovals(
  database: Database,
  actor: Actor,
  change: z.infer<typeof approvalsChange>,
): Promise<Approvals> {
  return transaction(database, async (changes) => {
    await lock(changes, `approvals of organization ${actor.organizationId}`);
    const before = await readApprovals(changes, actor.organizationId);
    const {
      version = before.version,
      clients = before.clients,
      models = before.models,
    } = withoutSecrets(change);
    if (version !== before.version) {
      const message = "Someone else changed the approved lists. Read them again first.";
      throw new Refusal("conflict", message, { version: before.version });
    }
    const columns = {
      version: version + 1,
      clients: clients && JSON.stringify(clients),
      models: models && JSON.stringify(models),
    };
    await changes
      .insertInto("approvals")
      .values({ organization_id: actor.organizationId, ...columns })
      .onConflict((conflict) => conflict.column("organization_id").doUpdateSet(columns))
      .execute();
    await recordAudit(changes, actor, {
      action: "approvals.change",
      subject: "approved clients and models",
      workspaceId: null,
      details: { clients, models },
    });
    return { version: columns.version, clients, models };
  });
}

export function isClientApproved({ clients }: Approvals, client: Client): boolean {
  return clients === null || clients.includes(client);
}

export function checkClient(approvals: Approvals, client: Client): void {
  if (!isClientApproved(approvals, client)) throw notApproved("client", client, approvals.clients!);
}

export function checkModel(
  { models }: Approvals,
  { provider, model }: { provider?: string | undefined; model: string },
): void {
  const names = provider === undefined ? [model] : [model, `${provider}/${model}`];
  if (models === null || names.some(nameMatcher(models))) return;
  throw notApproved("model", model, models);
}

function notApproved(kind: string, name: string, approved: readonly string[]): Refusal {
  const list = approved.length > 0 ? quoteSome(approved) : "none";
  const message = `The ${kind} ${quote(name)} is not approved by this organization. Approved: ${list}. An admin can change that list.`;
  return new Refusal("forbidden", message);
}
