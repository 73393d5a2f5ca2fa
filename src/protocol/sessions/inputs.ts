// The parameters of the seven tools. Each schema serves the HTTP route, OpenAPI and MCP.
import { z } from "zod";
import { DECISION_CATEGORIES } from "../rules/decision.js";
import { patternSchema, prose, requiredProse, titleSchema } from "../rules/fields.js";
import { EVIDENCE_KINDS } from "../rules/mission.js";
import { FILE_CHANGE_KINDS } from "../rules/policy.js";
import {
  DEFAULT_LIMITS,
  INTENT_CHARACTERS,
  MARKS_OF_A_KIND,
  PROMPT_CHARACTERS,
} from "../../model/limits.js";

const id = z.int32().positive();
const count = z.int().min(0);
const progress = z.int().min(0).max(100);
const path = requiredProse(DEFAULT_LIMITS.pathBytes);
const paths = z.array(path).max(50);
const name = requiredProse(500);
const webUrl = z.url({ protocol: /^https?$/ }).max(2_000);
const scope = z.array(name).max(20);

const marks = z.array(z.string().regex(/^[0-9a-f]{12}$/)).max(MARKS_OF_A_KIND);

const checkoutMarks = z
  .object({ remotes: marks, commits: marks, blobs: marks })
  .describe("Hashes by which Madebook tells whether the checkout is one of its repositories.");

export const startInput = z.object({
  mission_id: z
    .union([id, requiredProse(80)], "Must be a mission's id or key")
    .optional()
    .describe("The mission to work on, by its id or its key. Its contract must be approved."),
  workspace_id: id.optional().describe("Only when the token is not scoped to a workspace."),
  label: prose(80).optional(),
  branch: prose(200).optional(),
  base_commit: prose(80).optional(),
  worktree_path: prose(500).optional(),
  files: paths.optional().describe("Files that you expect to touch, if known."),
  intent: prose(INTENT_CHARACTERS).optional().describe("What you are about to do, in a sentence."),
  checkout: checkoutMarks.optional(),
});

const DETAILS = ["mission", "constitution", "decisions", "policies", "skills"] as const;

export const contextInput = z.object({
  files: paths.optional().describe("Files that you are working in now."),
  symbols: z.array(name).max(50).optional().describe("Symbols whose uses you want listed."),
  intent: prose(INTENT_CHARACTERS).optional(),
  detail: z.array(z.enum(DETAILS)).max(5).optional().describe("Sections to attach in full."),
  changes_only: z
    .boolean()
    .optional()
    .describe("Only what differs from your last brief. Omit it if that is no longer in view."),
});

export const promptInput = z.object({
  prompt: prose(PROMPT_CHARACTERS).default("").describe("What the engineer has asked."),
  shown: z
    .record(z.string(), z.string())
    .default({})
    .describe("The `shown` of the last reply that the model still has."),
  bytes: z.int().min(4_000).max(100_000).default(8_000).describe("The most that `text` may hold."),
});

export const plannedStep = z.object({
  title: titleSchema.describe("One concrete technical change."),
  detail: prose(4_000).optional(),
  kind: z
    .enum([
      "analysis",
      "authorization",
      "backend",
      "frontend",
      "data",
      "integration",
      "audit",
      "tests",
      "docs",
      "other",
    ])
    .default("other"),
  files: paths.default([]),
  depends_on: z.array(id).max(20).default([]).describe("One-based steps that must land first."),
  evidence_kind: z.enum(EVIDENCE_KINDS).optional(),
});

export const STEP_MOVES = ["active", "complete", "skipped", "blocked"] as const;

const stepMove = z.object({
  sequence: id.describe("The step's number."),
  status: z.enum(STEP_MOVES),
  note: prose(4_000).optional(),
  files: paths.optional().describe("The files that it touched, if they differ from the plan."),
});

export const planInput = z.object({
  steps: z.array(plannedStep).min(1).max(40).optional().describe("Proposes the whole plan."),
  step: stepMove.optional().describe("Moves one step."),
});

export const changedFile = z.object({
  path: path.describe("From the repository's root."),
  change_kind: z.enum(FILE_CHANGE_KINDS).default("modified"),
  previous_path: path.optional().describe("Of a renamed file."),
  lines_added: count.optional().describe("Since the session began."),
  lines_removed: count.optional(),
});

export const changedSymbol = z.object({
  symbol: name,
  kind: z
    .enum(["class", "interface", "function", "method", "endpoint", "table", "type", "module"])
    .optional(),
  path: path.optional(),
  change_kind: z
    .enum(["added", "modified", "removed", "renamed", "signature_changed"])
    .default("modified"),
  contract_changed: z.boolean().default(false).describe("Its callers must change too."),
  contract_detail: prose(4_000).optional(),
});

export const addedDependency = z.object({
  name,
  ecosystem: prose(80).optional(),
  manifest_path: path.optional(),
});

export const evidenceInput = z.object({
  kind: z.enum([...EVIDENCE_KINDS, "build", "lint", "other"]),
  label: titleSchema.describe(
    "A later entry with the same kind and label replaces this one, unless CI or a person found it to fail.",
  ),
  status: z.enum(["passed", "failed", "partial", "not_run", "unavailable"]),
  counts: z
    .object({ total: count, passed: count, failed: count, skipped: count })
    .partial()
    .optional(),
  artifact_url: webUrl.optional(),
  detail: prose(4_000).optional(),
  unavailable_reason: prose(4_000).optional(),
});

const evidence = z.array(evidenceInput).max(100);
const namesOrCount = z.union([count, z.array(path).max(2_000)]);

const runInput = z.object({
  provider: requiredProse(80).optional(),
  model: requiredProse(200),
  purpose: z
    .enum(["plan", "implement", "test", "review", "explain", "fix", "other"])
    .default("other"),
  status: prose(80).optional(),
  error: prose(4_000).optional(),
  duration_ms: count.optional(),
  files_read: namesOrCount.optional(),
  files_changed: namesOrCount.optional(),
  commands: namesOrCount.optional(),
  tests_run: namesOrCount.optional(),
  input_tokens: count.optional(),
  output_tokens: count.optional(),
  cache_read_tokens: count.optional(),
  cache_write_tokens: count.optional(),
});

export const namedPullRequest = z.object({
  number: id,
  url: webUrl.optional(),
  title: prose(500).optional(),
});

const decisionMade = z.object({
  title: titleSchema.describe("Stated as a rule."),
  rationale: prose(4_000).default(""),
  alternatives: prose(4_000).default("").describe("What else you considered."),
  category: z.enum(DECISION_CATEGORIES).default("architecture"),
  applies_to: z.array(patternSchema).max(20).default([]).describe("Paths or symbols."),
});

export const addedName = z.object({ name, path: path.optional() });

export const addedSecret = z.object({
  path,
  kind: z.enum(["file", "value"]),
  line: count.optional(),
});

const fromCheckout = z
  .object({
    contents: z
      .array(z.tuple([path, z.string().regex(/^[0-9a-f]{12}$/)]))
      .max(2_500)
      .default([])
      .describe("Each file with the start of its blob id, or zeros if it is gone."),
    imports: z.array(addedName).max(2_000).default([]),
    names: z
      .array(addedName)
      .max(2_000)
      .default([])
      .describe("New uses of what is on a do-not-use list."),
    secrets: z.array(addedSecret).max(2_000).default([]),
    compared: z
      .boolean()
      .default(false)
      .describe("The report has all that was found in its files."),
    gap: prose(4_000).optional().describe("What could not be compared, and why."),
  })
  .describe("What the hooks and the MCP server read in the checkout.");

export const reportInput = z.object({
  files: z.array(changedFile).max(2_000).optional(),
  symbols: z.array(changedSymbol).max(500).optional(),
  dependencies_added: z.array(addedDependency).max(200).optional(),
  rationale: prose(4_000).optional().describe("Why the change was made."),
  head_commit: prose(80).optional(),
  branch: prose(200).optional(),
  progress: progress.optional(),
  pull_request: namedPullRequest.optional(),
  evidence: evidence.optional().describe("Stored as your own account until it is confirmed."),
  run: runInput.optional().describe("One model invocation. Never the prompt or the output."),
  decisions_made: z
    .array(decisionMade)
    .max(10)
    .optional()
    .describe("What future sessions should be told, once a lead approves it."),
  checkout: fromCheckout.optional(),
});

export const decisionRequestInput = z.object({
  kind: z
    .enum(["architecture", "security", "product", "governance", "data", "ambiguity", "blocked"])
    .default("ambiguity"),
  title: titleSchema.describe("The decision, or the blocker, in one line."),
  question: prose(4_000)
    .optional()
    .describe("What has to be decided, and why the rules do not settle it."),
  detail: prose(4_000).optional(),
  proposal: prose(4_000).optional().describe("What you would do if it were your choice."),
  blocked_scope: scope.default([]).describe("What cannot proceed until this is answered."),
  allowed_scope: scope.default([]).describe("What you will work on meanwhile."),
});

export const completionInput = z.object({
  detail: prose(4_000).optional().describe("What you built."),
  evidence: evidence.optional(),
});

export const endInput = z.object({
  detail: prose(4_000).optional(),
  progress: progress.default(100),
});

export type StartInput = z.infer<typeof startInput>;
export type CheckoutMarks = z.infer<typeof checkoutMarks>;
export type PromptInput = z.infer<typeof promptInput>;
export type ContextInput = z.infer<typeof contextInput>;
export type Detail = (typeof DETAILS)[number];
export type PlannedStep = z.infer<typeof plannedStep>;
export type StepMove = z.infer<typeof stepMove>;
export type PlanInput = z.infer<typeof planInput>;
export type ChangedFile = z.infer<typeof changedFile>;
export type ChangedSymbol = z.infer<typeof changedSymbol>;
export type EvidenceInput = z.infer<typeof evidenceInput>;
export type NamedPullRequest = z.infer<typeof namedPullRequest>;
export type ReportInput = z.infer<typeof reportInput>;
export type DecisionRequestInput = z.infer<typeof decisionRequestInput>;
export type CompletionInput = z.infer<typeof completionInput>;
export type EndInput = z.infer<typeof endInput>;
