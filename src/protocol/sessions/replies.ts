// What the seven tools answer. Fields are sent in this order, because clients cut long results.
import { z } from "zod";
import { gateSchema } from "./evidence.js";
import { remediationSchema, resolvedDecisionSchema, pointerSchema } from "./matters.js";
import { neighbourSchema, contractChangeSchema } from "./neighbours.js";
import { planViewSchema } from "./plan.js";
import { healthSchema, verdictSchema } from "./state.js";

const texts = z.array(z.string());

const stateReply = verdictSchema.extend({ session_id: z.int() });

export const heartbeatReply = stateReply.extend({
  do_not_use: texts.describe("The names whose uses a hook reports."),
});

export const briefReply = stateReply.extend({
  stop_requested: z.boolean(),
  pause_reason: z.string().nullable(),
  best_files: z
    .array(z.object({ repository: z.string(), path: z.string(), reason: z.string() }))
    .describe("The first of the brief's selected files, for a client that cuts long results."),
  resolved_decisions: z.array(resolvedDecisionSchema),
  new_remediations: z.array(remediationSchema),
  received_through: z.int().describe("Send it as `received` in later calls."),
  warnings: texts,
  unchanged: texts.optional().describe("With `changes_only`: what was left out, or left empty."),
  plan: planViewSchema.nullable(),
  context_health: healthSchema,
  other_sessions: z.object({
    guidance: z.string(),
    changed_under_you: z.array(contractChangeSchema),
    sessions: z.array(neighbourSchema),
  }),
  protocol: z.string(),
  context_snapshot_id: z.int(),
  detail: z.record(z.string(), z.unknown()).optional(),
  brief: z.string(),
});

export const promptReply = stateReply.extend({
  received_through: z.int().describe("Send it as `received` once `text` has reached the model."),
  text: z.string().describe("What is new to the model. Empty if nothing is."),
  shown: z.record(z.string(), z.string()).describe("Send it with the next prompt."),
});

const openedReply = stateReply.extend({
  checkout_warning: z.string().optional().describe("The checkout is none of the repositories."),
  workspace_id: z.int(),
  continued: z.boolean(),
  message: z.string(),
});

const workspaceChoice = z.object({
  guidance: z.string(),
  workspaces: z.array(z.object({ id: z.int(), name: z.string() })),
});

/** A hook is not briefed. */
export const startReply = z.union([
  openedReply.extend(briefReply.shape),
  openedReply,
  workspaceChoice,
]);

export const planReply = stateReply.extend({ plan: planViewSchema });

export const reportReply = stateReply.extend({
  already_recorded: z.boolean().describe("This was a retry."),
  new_remediations: z.array(remediationSchema),
  warnings: texts,
  affected_sessions: z.array(
    z.object({
      session_id: z.int(),
      symbols: texts.describe("The changed contracts that it uses."),
      files: texts.describe("Those that it has changed too."),
    }),
  ),
  proposed_decisions: z.array(z.object({ key: z.string(), title: z.string() })),
});

export const decisionRequestReply = stateReply.extend({
  matter_id: z.int(),
  guidance: z.string(),
  may_be_settled_by: z.array(pointerSchema).optional(),
});

export const completionReply = stateReply.extend({
  ready_for_pull_request: z.boolean(),
  still_required: texts,
  resting_on_your_own_word: texts,
  evidence_gate: gateSchema,
});

export const endReply = z.object({
  message: z.string(),
  session_id: z.int(),
  status: z.literal("ended"),
});

export type StateReply = z.infer<typeof stateReply>;
export type BriefReply = z.infer<typeof briefReply>;
export type PromptReply = z.infer<typeof promptReply>;
export type OpenedReply = z.infer<typeof openedReply>;
export type WorkspaceChoice = z.infer<typeof workspaceChoice>;
