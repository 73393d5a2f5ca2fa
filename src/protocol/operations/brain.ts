import { z } from "zod";
import { pageQuery, id, page, idText } from "../fields.js";
import { ROLES, operation } from "../operation.js";
import {
  entryFields,
  entrySchema,
  entryContentSchema,
  proposalSchema,
} from "../rules/brain-entry.js";
import { POLICY } from "../rules/kinds.js";
import { recordReply } from "./records.js";

/** A brain is reviewed as a whole, so a page holds all of an ordinary one. */
const LARGEST_LIST = 1_000;

const listQuery = pageQuery.extend({
  limit: pageQuery.shape.limit.unwrap().default(LARGEST_LIST),
  part: entryFields.part.optional(),
});

const version = id.describe("The version that you read. A newer one refuses the change.");

const ADMIN = { roles: ["admin"], scope: "workspace" } as const;

const ANYONE = { roles: ROLES, scope: "workspace" } as const;

const rejection = z.strictObject({ version: version.optional() });

const confirmation = rejection.extend({
  text: entryFields.text.optional().describe("Your own words, in place of the proposal's."),
  part: entryFields.part.optional(),
  category: entryFields.category.optional(),
  folder: entryFields.folder.optional(),
});

const manyReply = z.object({ proposals: z.array(entrySchema) });

export const BRAIN_OPERATIONS = [
  operation({
    name: "brain.proposals",
    endpoint: "GET /workspaces/:id/brain/proposals",
    summary: "List what the repositories show and nobody has confirmed yet, the most useful first",
    access: { roles: ROLES, scope: "workspace" },
    query: listQuery.extend({ status: z.enum(["proposed", "rejected"]).default("proposed") }),
    reply: page({ proposals: z.array(proposalSchema) }),
  }),
  operation({
    name: "brain.confirm",
    endpoint: "POST /workspaces/:id/brain/proposals/:proposal/confirm",
    summary: "Confirm a proposal, as it is or in your own words",
    access: ADMIN,
    body: confirmation,
    reply: entrySchema,
  }),
  operation({
    name: "brain.reject",
    endpoint: "POST /workspaces/:id/brain/proposals/:proposal/reject",
    summary: "Reject a proposal for good",
    access: ADMIN,
    body: rejection,
    reply: entrySchema,
  }),
  operation({
    name: "brain.draft_policy",
    endpoint: "POST /workspaces/:id/brain/proposals/:proposal/policy",
    summary: "Draft the missing_companion policy that a proposal offers",
    access: ADMIN,
    reply: recordReply(POLICY),
  }),
  operation({
    name: "brain.confirm_many",
    endpoint: "POST /workspaces/:id/brain/proposals/confirm",
    summary: "Confirm several proposals: all of them or none",
    access: ADMIN,
    body: z.strictObject({
      proposals: z.array(confirmation.extend({ id })).min(1).max(LARGEST_LIST),
    }),
    reply: manyReply,
  }),
  operation({
    name: "brain.reject_many",
    endpoint: "POST /workspaces/:id/brain/proposals/reject",
    summary: "Reject several proposals: all of them or none",
    access: ADMIN,
    body: z.strictObject({ proposals: z.array(rejection.extend({ id })).min(1).max(LARGEST_LIST) }),
    reply: manyReply,
  }),
  operation({
    name: "brain.entries",
    endpoint: "GET /workspaces/:id/brain/entries",
    summary: "List the confirmed entries of the context brain, in the order of its parts",
    access: ANYONE,
    query: listQuery,
    reply: page({ entries: z.array(entrySchema) }),
  }),
  operation({
    name: "brain.add",
    endpoint: "POST /workspaces/:id/brain/entries",
    summary: "Write an entry. It enters the next brief",
    access: ADMIN,
    body: entryContentSchema,
    status: 201,
    reply: entrySchema,
  }),
  operation({
    name: "brain.entry",
    endpoint: "GET /workspaces/:id/brain/entries/:entry",
    summary: "Read an entry",
    access: ANYONE,
    reply: entrySchema,
  }),
  operation({
    name: "brain.edit",
    endpoint: "PATCH /workspaces/:id/brain/entries/:entry",
    summary: "Edit, resolve or reopen an entry",
    access: ADMIN,
    body: z.strictObject(entryFields).partial().extend({ version }),
    reply: entrySchema,
  }),
  operation({
    name: "brain.keep",
    endpoint: "POST /workspaces/:id/brain/entries/:entry/keep",
    summary: "Keep a flagged entry as it is, and clear its flag",
    access: ADMIN,
    body: z.strictObject({ version: version.optional() }),
    reply: entrySchema,
  }),
  operation({
    name: "brain.remove",
    endpoint: "DELETE /workspaces/:id/brain/entries/:entry",
    summary: "Remove an entry. One that a detector found is not proposed again",
    access: ADMIN,
    query: z.object({ version: idText.optional() }),
  }),
];
