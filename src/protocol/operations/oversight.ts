import { z } from "zod";
import { operation } from "../operation.js";
import { decisionSchema } from "../rules/decision.js";
import { prose } from "../rules/fields.js";
import { evidenceSchema } from "../sessions/evidence.js";
import { matterSchema } from "../sessions/matters.js";
import {
  pageSchema,
  reviewInput,
  answerInput,
  rulingInput,
  confirmationInput,
  observationInput,
} from "../sessions/oversight.js";

const HALT = {
  access: { roles: ["admin"], scope: "session" },
  body: z.strictObject({ reason: prose(2_000).default("") }),
  reply: pageSchema,
} as const;

export const OVERSIGHT_OPERATIONS = [
  operation({
    ...HALT,
    name: "session.pause",
    endpoint: "POST /sessions/:id/pause",
    summary: "Halt a session until its next brief",
  }),
  operation({
    ...HALT,
    name: "session.stop",
    endpoint: "POST /sessions/:id/stop",
    summary: "Halt a session and its work until a person resumes it",
  }),
  operation({
    ...HALT,
    name: "session.resume",
    endpoint: "POST /sessions/:id/resume",
    summary: "Lift a session's pause, and the stops on its work, also after it has ended",
    body: HALT.body.extend({
      seen: z
        .string()
        .max(100)
        .optional()
        .describe("The latest `at` among the `halts` that were read. A later one is not lifted."),
    }),
  }),
  operation({
    name: "plan.review",
    endpoint: "POST /sessions/:id/plan/review",
    summary: "Approve or reject a plan that waits for a lead",
    access: { roles: ["admin"], scope: "session" },
    body: reviewInput,
    reply: pageSchema,
  }),
  operation({
    name: "matter.answer",
    endpoint: "POST /matters/:id/answer",
    summary: "Answer a decision request or a blocker, or rule on a violation",
    access: { roles: ["admin"], scope: "matter" },
    body: answerInput,
    reply: matterSchema.extend({
      decision: decisionSchema.optional().describe("What was remembered."),
    }),
  }),
  operation({
    name: "matter.overrule",
    endpoint: "POST /matters/:id/ruling",
    summary: "Change the ruling on a violation",
    access: { roles: ["admin"], scope: "matter" },
    body: rulingInput,
    reply: matterSchema,
  }),
  operation({
    name: "evidence.confirm",
    endpoint: "POST /evidence/:id/confirm",
    summary: "Confirm evidence that an agent reported",
    access: { roles: ["admin", "ci"], scope: "evidence" },
    body: confirmationInput,
    reply: evidenceSchema,
  }),
  operation({
    name: "evidence.observe",
    endpoint: "POST /sessions/:id/evidence",
    summary: "Add evidence that CI or a person observed",
    access: { roles: ["admin", "ci"], scope: "session" },
    body: observationInput,
    status: 201,
    reply: evidenceSchema,
  }),
];
