// The operations behind the seven tools and the hooks.
import { z } from "zod";
import { LARGEST_ID, idText } from "../fields.js";
import { operation } from "../operation.js";
import { CLIENTS } from "../sessions/clients.js";
import * as inputs from "../sessions/inputs.js";
import * as replies from "../sessions/replies.js";

const ROLES = ["admin", "agent"] as const;

const callQuery = z.object({
  via: z.enum(["model", "hook"]).default("model"),
  key: z.string().max(100).optional().describe("The same in every retry of one call."),
  received: z.coerce
    .number()
    .int()
    .min(0)
    .max(LARGEST_ID)
    .optional()
    .describe("The last `received_through` that arrived. Later news is handed over again."),
});

const CALL = { access: { roles: ROLES, scope: "session" }, query: callQuery } as const;

export const AGENT_OPERATIONS = [
  operation({
    name: "session.start",
    endpoint: "POST /sessions",
    summary: "Open a session, or continue an open one, and brief it",
    access: { roles: ROLES, scope: "token" },
    query: callQuery.extend({
      client: z.enum(CLIENTS).default("other"),
      continue: idText.optional().describe("The session that the client has open already."),
    }),
    isQueued: true,
    body: inputs.startInput,
    reply: replies.startReply,
  }),
  operation({
    ...CALL,
    name: "session.brief",
    endpoint: "POST /sessions/:id/context",
    summary: "Brief a session again, with what people have decided since",
    isQueued: true,
    body: inputs.contextInput,
    reply: replies.briefReply,
  }),
  operation({
    ...CALL,
    name: "session.prompt",
    endpoint: "POST /sessions/:id/prompts",
    summary: "Brief a session in short for a prompt, with only what is new to it",
    isQueued: true,
    body: inputs.promptInput,
    reply: replies.promptReply,
  }),
  operation({
    ...CALL,
    name: "session.plan",
    endpoint: "POST /sessions/:id/plan",
    summary: "Propose a plan, or move one of its steps",
    body: inputs.planInput,
    reply: replies.planReply,
  }),
  operation({
    ...CALL,
    name: "session.report",
    endpoint: "POST /sessions/:id/reports",
    summary: "Report a change",
    body: inputs.reportInput,
    reply: replies.reportReply,
  }),
  operation({
    ...CALL,
    name: "session.ask",
    endpoint: "POST /sessions/:id/decision-requests",
    summary: "Ask a person for a decision, or name a blocker",
    body: inputs.decisionRequestInput,
    reply: replies.decisionRequestReply,
  }),
  operation({
    ...CALL,
    name: "session.complete",
    endpoint: "POST /sessions/:id/completion",
    summary: "Say that the code is written, and learn what the evidence gate still needs",
    body: inputs.completionInput,
    reply: replies.completionReply,
  }),
  operation({
    ...CALL,
    name: "session.heartbeat",
    endpoint: "POST /sessions/:id/heartbeat",
    summary: "Keep a session live, and read its state",
    body: z.object({}),
    reply: replies.heartbeatReply,
    readOnly: true,
  }),
  operation({
    ...CALL,
    name: "session.end",
    endpoint: "POST /sessions/:id/end",
    summary: "Close a session",
    body: inputs.endInput,
    reply: replies.endReply,
  }),
];
