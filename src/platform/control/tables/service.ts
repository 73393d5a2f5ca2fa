import type { Generated } from "kysely";

export interface ServiceTables {
  migrations: { name: string; applied_at: string };
  installation: InstallationTable;
  organizations: OrganizationTable;
  workspaces: WorkspaceTable;
  tokens: TokenTable;
  audit_log: AuditTable;
  repositories: RepositoryTable;
  branches: BranchTable;
  deliveries: { repository_id: number; delivery_id: string; received_at: string };
  jobs: JobTable;
  notifications: NotificationTable;
  notifier: NotifierTable;
}

/** One row. */
interface InstallationTable {
  /** Keeps this database's files apart from another's in a shared store. */
  id: string;
  /** The rules that all stored text has passed. */
  gate_version: Generated<number>;
  /** Set while a process with older rules may still be writing. */
  gate_again_at: string | null;
}

export interface OrganizationTable {
  id: Generated<number>;
  name: string;
  created_at: string;
}

export interface WorkspaceTable {
  id: Generated<number>;
  organization_id: number;
  name: string;
  created_at: string;
}

export interface TokenTable {
  id: Generated<number>;
  organization_id: number;
  workspace_id: number | null;
  name: string;
  role: "admin" | "agent" | "ci";
  hash: string;
  /** The token's last characters, by which a person can tell it from others. */
  hint: string;
  created_at: string;
  expires_at: string | null;
  revoked_at: string | null;
  last_used_at: string | null;
}

export interface AuditTable {
  id: Generated<number>;
  organization_id: number;
  workspace_id: number | null;
  token_id: number | null;
  session_id: number | null;
  actor: string;
  actor_kind: "person" | "ci" | "agent";
  action: string;
  subject: string;
  details: string;
  at: string;
}

export interface RepositoryTable {
  id: Generated<number>;
  workspace_id: number;
  name: string;
  /** Never holds a password or a token. */
  url: string;
  /** Null follows the remote's default branch. */
  chosen_branch: string | null;
  /** Null until the remote has said. */
  default_branch: string | null;
  forge: "github" | "gitlab" | "gitea" | "bitbucket" | null;
  api_url: string | null;
  /** Its path on the forge, where a delivery has told it. */
  forge_path: string | null;
  credential_kind: "token" | "ssh_key" | "github_app" | null;
  /** Encrypted. */
  credential: string | null;
  /** Encrypted. */
  webhook_secret: string;
  last_delivery_at: string | null;
  /** Branches that were already there at that time are indexed only once pushed or asked for. */
  first_listed_at: string | null;
  created_at: string;
}

export interface BranchTable {
  id: Generated<number>;
  repository_id: number;
  /** Empty for the default branch, whose row outlasts a change of name. */
  name: string;
  /** Counts requests. An index is wanted while `handled` is below it. */
  wanted: Generated<number>;
  handled: Generated<number>;
  /** Rises whenever the pointer moves. A run that began under an earlier one may not move it. */
  generation: Generated<number>;
  /** The newest commit that the remote is known to have. */
  tip: string | null;
  commit: string | null;
  snapshot: string | null;
  /** The release and the rules that the snapshot was last checked against. */
  built_by: string | null;
  counts: string | null;
  /** Set while a run is under way. */
  progress: string | null;
  error: string | null;
  error_code: string | null;
  /** From the first failure that was reported until the next run that succeeds. */
  failing_since: string | null;
  indexed_at: string | null;
}

export interface NotificationTable {
  id: Generated<number>;
  kind: "matter" | "plan" | "repository";
  /** The id of the matter, the planning session or the repository. */
  subject: number;
}

/** One row, while notifications are on. It never holds the receiver's address. */
export interface NotifierTable {
  id: number;
  /** For links, since a worker does not know where the server listens. */
  server_url: string | null;
  not_before: string;
  failures: number;
  /** Why the last message was not delivered. */
  error: string | null;
}

interface JobTable {
  kind: string;
  subject: number;
  /** Counts requests, so that one made during a run is noticed. */
  wanted: Generated<number>;
  failures: Generated<number>;
  due_at: string;
  holder: string | null;
  held_until: string | null;
}
