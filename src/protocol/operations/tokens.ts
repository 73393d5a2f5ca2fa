import { z } from "zod";
import { id, timestamp, name, pageQuery, page } from "../fields.js";
import { ROLES, operation } from "../operation.js";
import { AUDIT_OPERATION } from "./audit.js";

const tokenReply = z.object({
  id,
  name: z.string(),
  role: z.enum(ROLES),
  workspace_id: id.nullable(),
  hint: z.string().describe("The token's last characters."),
  created_at: timestamp,
  expires_at: timestamp.nullable(),
  revoked_at: timestamp.nullable(),
  last_used_at: timestamp.nullable(),
});

const futureTime = z.iso
  .datetime({ offset: true })
  .transform((time) => new Date(time).toISOString())
  .refine((time) => time > new Date().toISOString(), "Must be in the future");

export const TOKEN_OPERATIONS = [
  operation({
    name: "token.create",
    endpoint: "POST /tokens",
    summary: "Create a token, which is shown this once",
    access: { roles: ["admin"], scope: "token" },
    body: z.strictObject({
      role: z.enum(ROLES),
      name: name.optional(),
      workspace_id: id.nullish().describe("By default, the reach of the token that asks."),
      expires_at: futureTime.nullish(),
    }),
    status: 201,
    reply: tokenReply.extend({ token: z.string() }),
  }),
  operation({
    name: "token.list",
    endpoint: "GET /tokens",
    summary: "List tokens",
    access: { roles: ["admin"], scope: "token" },
    query: pageQuery,
    reply: page({ tokens: z.array(tokenReply) }),
  }),
  operation({
    name: "token.revoke",
    endpoint: "DELETE /tokens/:id",
    summary: "Revoke a token",
    access: { roles: ["admin"], scope: "token" },
  }),
  AUDIT_OPERATION,
];
