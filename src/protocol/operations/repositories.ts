import { z } from "zod";
import { pageQuery, page } from "../fields.js";
import { operation, ROLES } from "../operation.js";
import {
  repositoryInput,
  repositoryReply,
  webhookReply,
  branchName,
  branchReply,
} from "../repository.js";

export const REPOSITORY_OPERATIONS = [
  operation({
    name: "repository.connect",
    endpoint: "POST /workspaces/:id/repositories",
    summary: "Connect a repository, and start indexing it",
    access: { roles: ["admin"], scope: "workspace" },
    body: repositoryInput,
    status: 201,
    reply: repositoryReply.extend({ webhook: webhookReply }),
  }),
  operation({
    name: "repository.list",
    endpoint: "GET /workspaces/:id/repositories",
    summary: "List a workspace's repositories",
    access: { roles: ROLES, scope: "workspace" },
    query: pageQuery,
    reply: page({ repositories: z.array(repositoryReply) }),
  }),
  operation({
    name: "repository.get",
    endpoint: "GET /repositories/:id",
    summary: "Read a repository and the state of its default branch",
    access: { roles: ROLES, scope: "repository" },
    reply: repositoryReply,
  }),
  operation({
    name: "repository.change",
    endpoint: "PATCH /repositories/:id",
    summary: "Change a repository's address, name, branch or credential",
    access: { roles: ["admin"], scope: "repository" },
    body: repositoryInput.partial(),
    reply: repositoryReply,
  }),
  operation({
    name: "repository.remove",
    endpoint: "DELETE /repositories/:id",
    summary: "Remove a repository, its clone and its snapshots",
    access: { roles: ["admin"], scope: "repository" },
  }),
  operation({
    name: "repository.index",
    endpoint: "POST /repositories/:id/index",
    summary: "Fetch a branch and index it now",
    access: { roles: ["admin", "ci"], scope: "repository" },
    body: z.strictObject({ branch: branchName.optional() }),
    status: 202,
    reply: repositoryReply,
  }),
  operation({
    name: "repository.branches",
    endpoint: "GET /repositories/:id/branches",
    summary: "List a repository's branches and their states, the default one first",
    access: { roles: ROLES, scope: "repository" },
    query: pageQuery,
    reply: page({ branches: z.array(branchReply) }),
  }),
];
