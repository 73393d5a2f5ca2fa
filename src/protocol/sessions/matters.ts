import { z } from "zod";
import { policySchema } from "../rules/policy.js";
import { decisionRequestInput } from "./inputs.js";

export const violationSchema = z.object({
  key: z.string().describe("Names the rule through all its versions."),
  rule: z.string(),
  action: policySchema.shape.action,
  subjects: z.array(z.string()).describe("The paths or names that break it."),
  fault: z.string().describe("What is wrong with them."),
  fix: z.string(),
});

export type Violation = z.infer<typeof violationSchema>;

const answerSchema = z.object({
  outcome: z.enum(["approved", "rejected"]).nullable(),
  text: z.string(),
  by: z.string(),
  at: z.string(),
  replaces: z
    .object({ text: z.string(), by: z.string() })
    .optional()
    .describe("The opposite ruling, which stood before."),
  decision: z
    .object({ key: z.string(), applies_to: z.array(z.string()) })
    .optional()
    .describe("The decision that it was remembered as. No `applies_to` means the whole workspace."),
});

/** An agent's question or blocker, or a rule that it broke. It has one of the two. */
export const matterSchema = z.object({
  id: z.int(),
  session_id: z.int().nullable(),
  pull_request_id: z
    .int()
    .nullable()
    .describe("Set in place of `session_id`, where no session has it."),
  /** `resolved`: the violation is gone. One that a lead rejects stays open, to be fixed. */
  status: z.enum(["open", "answered", "resolved"]),
  title: z.string(),
  request: decisionRequestInput.optional(),
  violation: violationSchema.optional(),
  answer: answerSchema.nullable(),
  raised_at: z.string(),
});

export type Matter = z.infer<typeof matterSchema>;

/** A decision, by its key, or an earlier answer on the mission, by its matter. */
export const pointerSchema = z.object({
  decision: z.string().optional(),
  matter_id: z.int().optional(),
  title: z.string(),
  text: z.string(),
  applies_to: z.array(z.string()).optional(),
});

export const remediationSchema = z.object({
  matter_id: z.int(),
  violation: z.string(),
  fix: z.string(),
});

export const resolvedDecisionSchema = z.object({
  /** Null for the review of a plan. */
  matter_id: z.int().nullable(),
  title: z.string(),
  outcome: z.enum(["approved", "rejected"]).nullable(),
  answer: z.string(),
  answered_by: z.string(),
  instruction: z.string(),
});

export type ResolvedDecision = z.infer<typeof resolvedDecisionSchema>;
