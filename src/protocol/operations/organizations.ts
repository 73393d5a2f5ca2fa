import { z } from "zod";
import { id, timestamp, name, pageQuery, page } from "../fields.js";
import { operation, ROLES } from "../operation.js";

const organization = z.object({ id, name: z.string(), created_at: timestamp });

export const ORGANIZATION_OPERATIONS = [
  operation({
    name: "token.identify",
    endpoint: "GET /me",
    summary: "Who the token is, and what it reaches",
    access: { roles: ROLES, scope: "token" },
    reply: z.object({
      token_id: id,
      name: z.string(),
      role: z.enum(ROLES),
      operator: z.boolean(),
      organization,
      workspace_id: id.nullable(),
      public_url: z.string().nullable().describe("The server's address, if the operator set one."),
    }),
  }),
  operation({
    name: "organization.create",
    endpoint: "POST /organizations",
    summary: "Create an organization, with its first admin token",
    access: { roles: ["admin"], scope: "service" },
    body: z.strictObject({ name }),
    status: 201,
    reply: organization.extend({ token: z.string() }),
  }),
  operation({
    name: "organization.list",
    endpoint: "GET /organizations",
    summary: "List organizations",
    access: { roles: ["admin"], scope: "service" },
    query: pageQuery,
    reply: page({ organizations: z.array(organization) }),
  }),
  operation({
    name: "organization.rename",
    endpoint: "PATCH /organizations/:id",
    summary: "Rename an organization",
    access: { roles: ["admin"], scope: "organization" },
    body: z.strictObject({ name }),
    reply: organization,
  }),
  operation({
    name: "organization.remove",
    endpoint: "DELETE /organizations/:id",
    summary: "Remove an organization and everything in it",
    access: { roles: ["admin"], scope: "service" },
  }),
];
