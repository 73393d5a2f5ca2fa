import type { z } from "zod";
import type { NamedPullRequest } from "../../sessions/inputs.js";
import type { matterSchema } from "../../sessions/matters.js";
import type { touchSchema } from "../../sessions/neighbours.js";
import type { evidenceSchema, gateSchema } from "../../sessions/rules/evidence-gate.js";
import type { Footprint } from "../../sessions/rules/footprint.js";
import type { healthSchema } from "../../sessions/rules/health.js";
import type { planViewSchema } from "../../sessions/rules/plan.js";
import type { verdictSchema } from "../../sessions/rules/protocol.js";
import type { SESSION_STATUSES } from "../../sessions/session.js";

export type Matter = z.infer<typeof matterSchema>;
export type Plan = z.infer<typeof planViewSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;

export interface SessionSummary extends z.infer<typeof touchSchema> {
  readonly id: number;
  readonly status: (typeof SESSION_STATUSES)[number];
  readonly live: boolean;
  readonly next_action: string | null;
  readonly label: string | null;
  readonly intent: string | null;
  readonly client: string;
  readonly owner: string;
  readonly branch: string | null;
  readonly progress: number;
  readonly current_step: Plan["active_step"];
  readonly reported_via: "hook" | "model" | "both" | null;
  readonly last_seen_at: string;
  readonly ended_at: string | null;
}

export interface Session extends SessionSummary {
  readonly mission_title: string | null;
  readonly pause_reason: string | null;
  readonly state: z.infer<typeof verdictSchema> | null;
  readonly report_counts: { readonly hook: number; readonly model: number };
  readonly context_snapshot_id: number | null;
  readonly context_health: z.infer<typeof healthSchema>;
  readonly plan: Plan | null;
  readonly matters: readonly Matter[];
  readonly evidence: readonly Evidence[];
  readonly evidence_gate: z.infer<typeof gateSchema>;
  readonly changes: Footprint;
  readonly pull_request:
    (NamedPullRequest & { status: string | null; status_error: string | null }) | null;
}

export interface AttentionItem {
  readonly kind: string;
  readonly id: number;
  readonly title: string;
  readonly since: string;
  readonly session: Pick<SessionSummary, "id" | "label"> | null;
  readonly matter?: Matter;
  readonly plan?: Plan;
  readonly evidence?: Evidence;
  readonly decision?: { key: string; version: number; rationale: string };
}
