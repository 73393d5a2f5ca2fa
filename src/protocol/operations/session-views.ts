import { z } from "zod";
import { pageQuery, idText, page, id, timestamp } from "../fields.js";
import { operation } from "../operation.js";
import { reportInput } from "../sessions/inputs.js";
import {
  summarySchema,
  pageSchema,
  eventSchema,
  attentionItemSchema,
} from "../sessions/oversight.js";
import { briefedOnSchema } from "../sessions/state.js";
import { compiledBrief } from "./briefs.js";

const ofSession = { roles: ["admin"], scope: "session" } as const;

export const SESSION_VIEW_OPERATIONS = [
  operation({
    name: "session.list",
    endpoint: "GET /workspaces/:id/sessions",
    summary: "List sessions and what they touch, newest first",
    access: { roles: ["admin", "ci"], scope: "workspace" },
    query: pageQuery.extend({
      live: z.stringbool().optional().describe("`true` keeps only the live ones."),
      stopped: z
        .stringbool()
        .optional()
        .describe("`true` keeps those that a person stopped; with `live`, both."),
      mission_id: idText.optional(),
    }),
    reply: page({ sessions: z.array(summarySchema) }),
  }),
  operation({
    name: "session.get",
    endpoint: "GET /sessions/:id",
    summary: "Read a session, with its plan, matters, evidence gate and changes",
    access: { roles: ["admin", "ci"], scope: "session" },
    reply: pageSchema,
  }),
  operation({
    name: "session.timeline",
    endpoint: "GET /sessions/:id/timeline",
    summary: "Read a session's timeline, oldest first",
    access: ofSession,
    query: pageQuery,
    reply: page({ events: z.array(eventSchema) }),
  }),
  operation({
    name: "session.reports",
    endpoint: "GET /sessions/:id/reports",
    summary: "Read a session's reports as they arrived, oldest first",
    access: ofSession,
    query: pageQuery,
    reply: page({
      reports: z.array(
        z.object({
          id,
          at: timestamp,
          reported_via: z.enum(["hook", "model"]),
          ...reportInput.shape,
        }),
      ),
    }),
  }),
  operation({
    name: "session.snapshot",
    endpoint: "GET /sessions/:id/brief",
    summary: "Read a brief as the session was given it",
    access: ofSession,
    query: z.object({ snapshot_id: idText.optional().describe("By default, the last one.") }),
    reply: compiledBrief.extend({
      id,
      created_at: timestamp,
      briefed_on: briefedOnSchema,
      snapshots: z.array(z.object({ id, created_at: timestamp })),
    }),
  }),
  operation({
    name: "attention.list",
    endpoint: "GET /workspaces/:id/attention",
    summary: "List all that waits for a person, the most pressing first",
    access: { roles: ["admin"], scope: "workspace" },
    query: pageQuery,
    reply: page({
      items: z.array(attentionItemSchema),
      total: z.int(),
      notification_error: z.string().nullable().describe("Why the last notification failed."),
    }),
  }),
];
