import type { z } from "zod";
import type { BrainEntry } from "../../src/protocol/rules/brain-entry.js";
import type { TaskScope, Versioned } from "../../src/workspace/governance/governance.js";
import {
  CONSTITUTION,
  DECISION,
  MISSION,
  POLICY,
  PROFILE,
  SKILL,
} from "../../src/protocol/rules/kinds.js";
import type { TrackedMission, VerificationState } from "../../src/protocol/rules/mission.js";

let lastId = 0;

function maker<Content>(schema: z.ZodType<Content>, defaults: object) {
  return (fields: object = {}, record: Partial<Versioned<Content>> = {}): Versioned<Content> => ({
    id: ++lastId,
    key: `key-${String(lastId).padStart(9, "0")}`,
    version: 1,
    approved: true,
    content: schema.parse({ ...defaults, ...fields }),
    ...record,
  });
}

export const policy = maker(POLICY.schema, {
  name: "A policy",
  severity: "high",
  trigger: { kind: "dependency_added" },
  action: "warn",
});
export const constitution = maker(CONSTITUTION.schema, { rules: [] });
export const skill = maker(SKILL.schema, { name: "A skill", instructions: "Do it well." });
export const decision = maker(DECISION.schema, { title: "A decision" });
export const profile = maker(PROFILE.schema, {});

export function mission(
  fields: object,
  states: VerificationState[] = [],
): Versioned<TrackedMission> {
  const record = maker(MISSION.schema, { title: "A mission" })(fields);
  const clauses = record.content.clauses.map((clause, position) => ({
    ...clause,
    number: position + 1,
    verification: states[position] ?? "unverified",
  }));
  return { ...record, content: { ...record.content, clauses } };
}

export function entry(part: BrainEntry["part"], text: string, fields: Partial<BrainEntry> = {}) {
  return {
    id: ++lastId,
    version: 1,
    part,
    text,
    category: null,
    resolved: false,
    status: "confirmed",
    author: "person",
    repository: null,
    evidence: [],
    flag: null,
    replaces: null,
    folder: null,
    companion: null,
    repository_removed: false,
    updated_at: "",
    ...fields,
  } as BrainEntry;
}

export function scope(fields: Partial<TaskScope>): TaskScope {
  return { intent: "", files: [], symbols: [], selectedFiles: [], ...fields };
}
