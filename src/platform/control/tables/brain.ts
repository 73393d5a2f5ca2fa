import type { Generated } from "kysely";

export interface BrainTables {
  brain_entries: BrainEntryTable;
}

export interface BrainEntryTable {
  id: Generated<number>;
  workspace_id: number;
  version: Generated<number>;
  part: string;
  category: string | null;
  text: string;
  resolved: Generated<number>;
  status: "proposed" | "confirmed" | "rejected";
  author: "detector" | "person";
  /** Null for what a person added, and once the repository is disconnected. */
  repository_id: number | null;
  /** Kept, so that a repository that is connected again finds its entries. */
  repository_name: string | null;
  /** The key of the proposal that the entry began as. */
  finding: string | null;
  /** What the detector said when a person last decided, or says now while nobody has. */
  found_text: string | null;
  evidence: Generated<string>;
  flag: "evidence-gone" | "evidence-changed" | null;
  replaces: number | null;
  folder: string | null;
  /** JSON: the paths of the policy that it offers. */
  companion: string | null;
  /** Among its repository's proposals, the most useful first. Null until a detector of today finds it. */
  position: number | null;
  updated_at: string;
}
