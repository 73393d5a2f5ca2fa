import { z } from "zod";
import { evidenceInput } from "./inputs.js";

export const evidenceSchema = evidenceInput.extend({
  id: z.int(),
  session_id: z.int(),
  /** `reported` is an agent's own account. */
  source: z.enum(["reported", "ci", "person"]),
  created_at: z.string(),
  stands: z.boolean().describe("A failure that only CI or a person can replace."),
  outdated: z.boolean().optional().describe("The source has changed since it passed."),
  commit: z.string().optional().describe("The session's head when it was given."),
  reported_since: evidenceInput.shape.status
    .optional()
    .describe("What an agent has said of such a failure since."),
});

const requirementSchema = z.object({
  name: z.string(),
  state: z.enum(["missing", "failed", "reported", "confirmed"]),
});

export const gateSchema = z.object({
  /** `reported`: nothing is missing, but some of it rests on an agent's word. */
  verdict: z.enum(["incomplete", "reported", "confirmed"]),
  requirements: z.array(requirementSchema),
});

export type Evidence = z.infer<typeof evidenceSchema>;

export type Gate = z.infer<typeof gateSchema>;

export type Requirement = z.infer<typeof requirementSchema>;
