// What people read of sessions, and what they send to steer them.
import { z } from "zod";
import { proposedDecisionSchema } from "../rules/decision.js";
import { prose, requiredProse, patternSchema } from "../rules/fields.js";
import { CLIENTS } from "./clients.js";
import { evidenceSchema, gateSchema } from "./evidence.js";
import { namedPullRequest, evidenceInput } from "./inputs.js";
import { matterSchema } from "./matters.js";
import { touchSchema } from "./neighbours.js";
import { planViewSchema } from "./plan.js";
import { pullRequestSchema } from "./pull-requests.js";
import {
  SESSION_STATUSES,
  verdictSchema,
  briefedOnSchema,
  healthSchema,
  footprintSchema,
  differenceSchema,
  pushSchema,
} from "./state.js";

const text = z.string().nullable();

const haltSchema = z.object({
  kind: z.enum(["pause", "stop"]),
  session_id: z
    .int()
    .describe("The session that it was put on: this one, or one on the same work."),
  reason: z.string(),
  by: z.string(),
  at: z.string(),
});

export type Halt = z.infer<typeof haltSchema>;

export const summarySchema = z.object({
  id: z.int(),
  workspace_id: z.int(),
  mission_id: z.int().nullable(),
  status: z.enum(SESSION_STATUSES),
  live: z.boolean(),
  halts: z.array(haltSchema).describe("The pause and the stops that a resume would lift."),
  next_action: verdictSchema.shape.next_action.nullable().describe("As of the last call."),
  label: text,
  intent: text,
  client: z.enum(CLIENTS),
  owner: z.string().describe("The name of the token that opened it."),
  branch: text,
  progress: z.int(),
  current_step: planViewSchema.shape.active_step,
  reported_via: z.enum(["hook", "model", "both"]).nullable().describe("From what has arrived."),
  started_at: z.string(),
  last_seen_at: z.string(),
  ended_at: text,
  ...touchSchema.shape,
});

export const pageSchema = summarySchema.extend({
  mission_title: text,
  base_commit: text,
  head_commit: text,
  worktree_path: text,
  pause_reason: text,
  state: verdictSchema.nullable(),
  report_counts: z.object({ hook: z.int(), model: z.int() }),
  briefed_at: text,
  briefed_on: briefedOnSchema.nullable(),
  context_snapshot_id: z.int().nullable(),
  context_health: healthSchema,
  plan: planViewSchema.nullable(),
  matters: z.array(matterSchema),
  held_by: z
    .array(matterSchema)
    .describe("Violations of other sessions on the same work that bind this one."),
  evidence: z.array(evidenceSchema),
  evidence_gate: gateSchema,
  changes: footprintSchema.describe("What the model reported, the hooks saw or a push holds."),
  pushes: z
    .array(pushSchema)
    .describe("The last head that was compared, for each of its branches."),
  differences: z.array(differenceSchema),
  pull_request: namedPullRequest
    .extend({
      id: z.int().nullable().describe("For `GET /pull-requests/:id`."),
      status: z.enum(["green", "red"]).nullable(),
      rules: pullRequestSchema.shape.rules.nullable(),
      status_error: text,
    })
    .nullable(),
});

export type Summary = z.infer<typeof summarySchema>;

export const eventSchema = z.object({
  id: z.int(),
  at: z.string(),
  kind: z.string(),
  actor: z.string(),
  text: z.string(),
});

/** Those that hold an agent up come first. */
export const ATTENTION_KINDS = [
  "stop",
  "violation",
  "blocker",
  "plan",
  "decision",
  "proposed_decision",
  "evidence",
] as const;

export const attentionItemSchema = z.object({
  kind: z.enum(ATTENTION_KINDS),
  id: z
    .int()
    .describe("Of the matter, the halted or planning session, the decision or the evidence."),
  title: z.string(),
  since: z.string(),
  session: summarySchema
    .pick({ id: true, label: true, owner: true, status: true, live: true, halts: true })
    .nullable(),
  pull_request: pullRequestSchema
    .pick({ id: true, repository: true, number: true, title: true })
    .optional(),
  matter: matterSchema.optional(),
  plan: planViewSchema.optional(),
  evidence: evidenceSchema.optional(),
  decision: proposedDecisionSchema.optional(),
});

export type AttentionItem = z.infer<typeof attentionItemSchema>;

const outcome = z.enum(["approved", "rejected"]);

export const answerInput = z.strictObject({
  answer: prose(4_000).default(""),
  outcome: outcome.optional().describe("On the agent's proposal, or on a violation."),
  remember: z.boolean().optional().describe("Also make it an active decision."),
  applies_to: z
    .array(patternSchema)
    .max(20)
    .optional()
    .describe("That decision's scope, in place of the question's. Empty is the whole workspace."),
});

export const reviewInput = z.strictObject({
  outcome,
  note: prose(4_000).default(""),
  revision: z
    .int()
    .optional()
    .describe("The revision that was read. Needed once the agent has replaced one that waited."),
});

export const rulingInput = z.strictObject({
  outcome,
  answer: requiredProse(4_000).describe("Why the ruling changes."),
  seen: z
    .string()
    .max(100)
    .optional()
    .describe("The `at` of the ruling that was read, if it must still stand."),
});

export const confirmationInput = z.strictObject({
  status: evidenceInput.shape.status.optional().describe("What was found, if that differs."),
  if_unconfirmed: z.boolean().optional().describe("Refuse if someone else has confirmed it."),
});

export const observationInput = evidenceInput.extend({
  replaces: z
    .int()
    .optional()
    .describe("The entry that was read, if it must still be the last that CI or a person gave."),
});
