import { z } from "zod";
import { id, timestamp, name, pageQuery, page } from "../fields.js";
import { operation, ROLES } from "../operation.js";

const workspaceReply = z.object({ id, name: z.string(), created_at: timestamp });

export const WORKSPACE_OPERATIONS = [
  operation({
    name: "workspace.create",
    endpoint: "POST /workspaces",
    summary: "Create a workspace",
    access: { roles: ["admin"], scope: "organization" },
    body: z.strictObject({ name }),
    status: 201,
    reply: workspaceReply,
  }),
  operation({
    name: "workspace.list",
    endpoint: "GET /workspaces",
    summary: "List the workspaces that the token reaches",
    access: { roles: ROLES, scope: "token" },
    query: pageQuery,
    reply: page({ workspaces: z.array(workspaceReply) }),
  }),
  operation({
    name: "workspace.get",
    endpoint: "GET /workspaces/:id",
    summary: "Read a workspace",
    access: { roles: ROLES, scope: "workspace" },
    reply: workspaceReply,
  }),
  operation({
    name: "workspace.rename",
    endpoint: "PATCH /workspaces/:id",
    summary: "Rename a workspace",
    access: { roles: ["admin"], scope: "workspace" },
    body: z.strictObject({ name }),
    reply: workspaceReply,
  }),
  operation({
    name: "workspace.remove",
    endpoint: "DELETE /workspaces/:id",
    summary: "Remove a workspace and everything in it",
    access: { roles: ["admin"], scope: "workspace" },
  }),
];
