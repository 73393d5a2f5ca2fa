// Where a session stands: what it must do next, how current its brief is, and what it has changed.
import { z } from "zod";
import { changedFile, changedSymbol, addedDependency, addedName, addedSecret } from "./inputs.js";

export const SESSION_STATUSES = [
  "starting",
  "working",
  "blocked",
  "paused",
  "stopped",
  "implementation_complete",
  "abandoned",
  "ended",
] as const;

/** In order of precedence. */
export const NEXT_ACTIONS = [
  "HARD_STOP",
  "BLOCKED",
  "DECISION_REQUIRED",
  "REMEDIATE",
  "REBRIEF",
  "CONTINUE",
] as const;

export const verdictSchema = z.object({
  next_action: z.enum(NEXT_ACTIONS),
  instruction: z.string(),
  reasons: z.array(z.string()),
  blocked_scope: z.array(z.string()),
  allowed_scope: z.array(z.string()),
});

export type Verdict = z.infer<typeof verdictSchema>;

export type NextAction = Verdict["next_action"];

export const DIMENSIONS = [
  "constitution",
  "mission",
  "skills",
  "policies",
  "decisions",
  "repository",
] as const;

export const healthSchema = z.object({
  verdict: z.enum(["current", "drifted", "not_briefed"]),
  rebrief_recommended: z.boolean(),
  dimensions: z.record(
    z.enum(DIMENSIONS),
    z.object({ status: z.enum(["current", "drifted", "unknown"]), detail: z.string().optional() }),
  ),
});

export type Health = z.infer<typeof healthSchema>;

export const briefedOnSchema = z.object({
  constitution_version: z.int().nullable(),
  mission_version: z.int().nullable(),
  skill_versions: z.array(z.object({ key: z.string(), version: z.int() })),
  policy_count: z.int(),
  decision_count: z.int(),
});

/** How a session's code differs from where it began. */
export const footprintSchema = z.object({
  files: z.array(changedFile),
  symbols: z.array(changedSymbol),
  dependencies: z.array(addedDependency),
  imports: z.array(addedName).optional(),
  names: z.array(addedName).optional(),
  secrets: z.array(addedSecret).optional(),
});

export type Footprint = z.infer<typeof footprintSchema>;

export const pushSchema = z.object({
  repository: z.string(),
  branch: z.string(),
  commit: z.string(),
  at: z.string(),
});

/** A part of a change on which the accounts differ. One that has said nothing at all is null. */
export const differenceSchema = z.object({
  kind: z.enum(["file", "contract", "dependency", "import", "secret"]),
  name: z.string(),
  path: z.string().nullable(),
  by_model: z.boolean().nullable(),
  by_hooks: z.boolean().nullable(),
  pushed: z.boolean().nullable(),
});

export type Difference = z.infer<typeof differenceSchema>;

export type Reporter = "hook" | "model";
