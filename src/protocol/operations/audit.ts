import { z } from "zod";
import { id, idText, page, pageQuery, timestamp } from "../fields.js";
import { operation } from "../operation.js";

const actorKind = z.enum(["person", "ci", "agent"]);
const text = z.string().nullable();

const auditEntry = z.object({
  id,
  at: timestamp,
  actor: z.string(),
  actor_kind: actorKind,
  token_id: id.nullable(),
  workspace_id: id.nullable(),
  session_id: id.nullable(),
  action: z.string(),
  subject: z.string(),
  title: text.describe("The subject in words."),
  outcome: text.describe("What was decided: `approved`, `rejected`, `failed`, …"),
  note: text.describe("What the actor wrote with it."),
  link: text.describe("The subject's page in the console, from the server's address."),
  details: z.record(z.string(), z.unknown()),
});

const auditQuery = pageQuery.extend({
  workspace_id: idText.optional(),
  session_id: idText.optional(),
  actor: z.string().max(200).optional().describe("A token's name, or a part of it."),
  actor_kind: actorKind.optional(),
  kind: z.string().max(100).optional().describe("An action, or its noun: `plan.review`, `policy`."),
  people_first: z.stringbool().optional().describe("`true` puts people's acts before all others."),
});

export type AuditEntry = z.infer<typeof auditEntry>;

export type AuditQuery = z.infer<typeof auditQuery>;

export const AUDIT_OPERATION = operation({
  name: "audit.list",
  endpoint: "GET /audit",
  summary: "Read the audit log, newest first",
  access: { roles: ["admin"], scope: "token" },
  query: auditQuery,
  reply: page({ entries: z.array(auditEntry) }),
});
