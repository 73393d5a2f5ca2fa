import { z } from "zod";
import { page, pageQuery } from "../fields.js";
import { operation } from "../operation.js";
import { pullRequestPageSchema, pullRequestSchema } from "../sessions/pull-requests.js";

export const PULL_REQUEST_OPERATIONS = [
  operation({
    name: "pull_request.list",
    endpoint: "GET /workspaces/:id/pull-requests",
    summary: "List the open pull requests with their statuses, newest first",
    access: { roles: ["admin", "ci"], scope: "workspace" },
    query: pageQuery,
    reply: page({ pull_requests: z.array(pullRequestSchema) }),
  }),
  operation({
    name: "pull_request.get",
    endpoint: "GET /pull-requests/:id",
    summary: "Read why a pull request passes the rules, waits or fails",
    access: { roles: ["admin", "ci"], scope: "pull request" },
    reply: pullRequestPageSchema,
  }),
];
