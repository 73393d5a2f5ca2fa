import { z } from "zod";
import { matterSchema, violationSchema } from "./matters.js";

const text = z.string().nullable();
const state = z.enum(["success", "pending", "failure"]);

export const pullRequestSchema = z.object({
  id: z.int(),
  workspace_id: z.int(),
  repository_id: z.int(),
  repository: z.string(),
  number: z.int(),
  title: text,
  url: text,
  state: z.enum(["open", "closed"]).nullable().describe("Null until the forge has told of it."),
  branch: text,
  base_branch: text,
  from_fork: z.boolean(),
  head_commit: text,
  session_id: z.int().nullable().describe("With one, `madebook/supervised` is green."),
  rules: state.describe("The state of `madebook/rules`."),
  reason: z.string().describe("The first of the reasons for it."),
  status_error: text.describe("Why the forge has not taken a status."),
});

export type PullRequestSummary = z.infer<typeof pullRequestSchema>;

const reasonSchema = z.object({
  state,
  text: z.string(),
  session_id: z.int().nullable(),
  matter_id: z.int().nullable(),
});

export type Reason = z.infer<typeof reasonSchema>;

const placeSchema = z.object({
  subject: z.string(),
  path: z.string(),
  line: z.int(),
  detail: z.string().optional(),
});

export const pullRequestPageSchema = pullRequestSchema.extend({
  reasons: z.array(reasonSchema).describe("All that keeps it from passing, the failures first."),
  merge_base: text.describe("Null until the head has been compared."),
  violations: z
    .array(violationSchema.extend({ places: z.array(placeSchema) }))
    .describe("What the head breaks, with warnings and what a lead has allowed."),
  matters: z.array(matterSchema).describe("Its own, and those of its sessions that bear on it."),
  warnings: z.array(z.string()),
});

export type PullRequestPage = z.infer<typeof pullRequestPageSchema>;
