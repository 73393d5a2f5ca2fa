import type { Generated } from "kysely";

export interface SessionTables {
  sessions: SessionTable;
  session_events: EventTable;
  session_reports: ReportTable;
  session_matters: MatterTable;
  session_news: NoticeTable;
  session_evidence: EvidenceTable;
  context_snapshots: SnapshotTable;
  brief_packs: BriefPackTable;
  pull_requests: PullRequestTable;
  comparisons: ComparisonTable;
  ci_results: CiResultTable;
  approvals: ApprovalTable;
}

export interface SessionTable {
  id: Generated<number>;
  workspace_id: number;
  token_id: number;
  mission_id: number | null;
  /** A start that repeats the key of an open session continues it. */
  start_key: string | null;
  plan_waits: number;
  /** It is stopped, or its plan was rejected: that binds other sessions on the same work. */
  holds_work: number;
  started_at: string;
  last_seen_at: string;
  ended_at: string | null;
  /** All that no query filters by. */
  state: string;
}

interface EventTable {
  id: Generated<number>;
  session_id: number;
  kind: string;
  text: string;
  actor: string;
  at: string;
}

interface ReportTable {
  id: Generated<number>;
  session_id: number;
  reported_via: "hook" | "model";
  retry_key: string | null;
  fingerprint: string;
  content: string;
  at: string;
}

/** A question, a blocker or a violation. It is a session's or a pull request's. */
export interface MatterTable {
  id: Generated<number>;
  session_id: number | null;
  pull_request_id: number | null;
  status: "open" | "answered" | "resolved";
  content: string;
  answer: string | null;
  raised_at: string;
}

/** What waits to be handed to the agent with a brief. */
interface NoticeTable {
  id: Generated<number>;
  session_id: number;
  content: string;
}

interface EvidenceTable {
  id: Generated<number>;
  session_id: number;
  source: "reported" | "ci" | "person";
  /** A failure that CI or a person found, and that neither has replaced. */
  holds_work: number;
  content: string;
  created_at: string;
}

interface SnapshotTable {
  id: Generated<number>;
  session_id: number;
  fingerprint: string;
  /** Empty once the brief is in a pack. */
  content: string;
  pack_id: number | null;
  pack_line: number | null;
  created_at: string;
}

interface BriefPackTable {
  id: Generated<number>;
  workspace_id: number;
  /** A loose one is new, or holds a deleted brief. An open one has room for more. */
  state: "loose" | "open" | "full";
  characters: number;
  /** The briefs' JSON, one to a line, in Brotli. */
  content: Uint8Array;
}

export interface PullRequestTable {
  id: Generated<number>;
  repository_id: number;
  number: number;
  /** Null until the forge has delivered an event about it. */
  state: "open" | "closed" | null;
  head_commit: string | null;
  branch: string | null;
  url: string | null;
  forge_updated_at: string | null;
  title: string | null;
  base_branch: string | null;
  fork: string | null;
  /** Text, since GitLab's ids outgrow 32 bits. */
  pipeline_id: string | null;
  /** What a merge queue has made of this head. */
  queue_commit: string | null;
  /** The first session that named it. */
  session_id: number | null;
  /** The session whose branch and commits it has. */
  found_session_id: number | null;
  /** The base branch's tip at the time. Null until this head has been compared with this base. */
  compared_with: string | null;
  comparison_error: string | null;
  rules_state: "success" | "pending" | "failure" | null;
  rules_reason: string | null;
  /** The statuses that the forge last took, one on each line. */
  posted: string | null;
  status_error: string | null;
  /** The end of a rate limit, which holds also when the job is asked for again. */
  post_after: string | null;
  changed_at: string;
}

/** What a pull request's head has changed. */
interface ComparisonTable {
  /** The pull request's. */
  id: number;
  /** Those that its base lacks, one on each line. */
  commits: string;
  content: string;
}

/** The last result of one check of a commit. */
interface CiResultTable {
  id: Generated<number>;
  repository_id: number;
  commit: string;
  name: string;
  passed: number;
  url: string | null;
  /** No session has been told yet. */
  is_new: number;
  received_at: string;
}

/** A null list approves everything. */
interface ApprovalTable {
  organization_id: number;
  version: number;
  clients: string | null;
  models: string | null;
}
