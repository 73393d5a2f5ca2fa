// The writes behind lifecycle.ts, which checks and audits them.
import type { Actor } from "../../platform/access/principal.js";
import { now, type Database } from "../../platform/control/database.js";
import type { RecordStatus } from "../../protocol/rules/kinds.js";
import type { RecordSet, StoredRecord } from "./records.js";

/** The record's first version, or the one after `newest`. */
export async function addVersion<Content>(
  changes: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  newest: StoredRecord<Content> | undefined,
  { key, status, content }: Pick<StoredRecord<Content>, "key" | "status" | "content">,
): Promise<StoredRecord<Content>> {
  const { organizationId: organization_id, workspaceId: workspace_id, kind } = recordSet;
  const version = (newest?.version ?? 0) + 1;
  const isApproved = status === "approved";
  const heads = { newest_version: version, ...(isApproved && { approved_version: version }) };
  const { id, approved_version } = await (
    newest
      ? changes
          .updateTable("governance_records")
          .set(heads)
          .where("id", "=", newest.id)
          .returning(["id", "approved_version"])
      : changes
          .insertInto("governance_records")
          .values({ organization_id, workspace_id, kind: kind.name, key, ...heads })
          .returning(["id", "approved_version"])
  ).executeTakeFirstOrThrow();
  const columns = {
    version,
    status,
    author: actor.name,
    created_at: now(),
    approved_by: isApproved ? actor.name : null,
    approved_at: isApproved ? now() : null,
  };
  const json = JSON.stringify(content);
  await changes
    .insertInto("governance_versions")
    .values({ record_id: id, ...columns, content: json })
    .execute();
  return {
    id,
    key,
    workspace_id,
    approved_version,
    ...columns,
    content: JSON.parse(json) as Content,
  };
}

export async function updateVersion(
  changes: Database,
  record: StoredRecord,
  values: { status: RecordStatus; approved_by?: string; approved_at?: string },
): Promise<void> {
  await changes
    .updateTable("governance_versions")
    .set(values)
    .where("record_id", "=", record.id)
    .where("version", "=", record.version)
    .execute();
}

export async function setInForce(
  changes: Database,
  record: StoredRecord,
  version: number | null,
): Promise<void> {
  await changes
    .updateTable("governance_records")
    .set({ approved_version: version })
    .where("id", "=", record.id)
    .execute();
}
