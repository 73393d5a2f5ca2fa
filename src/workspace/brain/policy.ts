import { createHash } from "node:crypto";
import { clipped } from "../../model/wording.js";
import type { Actor } from "../../platform/access/principal.js";
import type { Database } from "../../platform/control/database.js";
import { Refusal } from "../../platform/control/refusal.js";
import type { Companion } from "../../protocol/rules/brain-entry.js";
import { keyFrom } from "../../protocol/rules/fields.js";
import type { Policy } from "../../protocol/rules/policy.js";
import { changingRules, createRecord } from "../governance/lifecycle.js";
import { findRecord, type RecordSet, type StoredRecord } from "../governance/records.js";
import { entryOf, rowWithId } from "./rows.js";

const LONGEST_PATH = 80;

/** The same two paths always get the same key, so that drafting again makes no second policy. */
export function companionPolicy(
  text: string,
  companion: Companion,
): { key: string; content: Policy } {
  const [path, other] = [companion.paths, companion.companions].map(([pattern]) =>
    clipped(pattern!.slice(1), LONGEST_PATH),
  );
  const hash = createHash("sha1").update(JSON.stringify(companion)).digest("hex").slice(0, 6);
  return {
    key: `${keyFrom(`with ${path}`)}-${hash}`,
    content: {
      name: `A change to ${path} comes with one to ${other}`,
      severity: "medium",
      trigger: { kind: "missing_companion", ...companion },
      action: "warn",
      description: text,
    },
  };
}

/** It binds nobody until a person approves it. A policy that was drafted before stays as it is. */
export async function draftPolicy(
  database: Database,
  actor: Actor,
  policies: RecordSet<Policy>,
  id: number,
): Promise<StoredRecord<Policy>> {
  const { text, companion } = entryOf(
    await rowWithId(database, policies.workspaceId!, id, "proposal"),
  );
  if (companion === null) {
    throw new Refusal(
      "conflict",
      `Proposal ${id} offers no policy. Only one with a \`companion\` does.`,
    );
  }
  const { key, content } = companionPolicy(text, companion);
  return changingRules(
    database,
    policies.organizationId,
    async (changes) =>
      (await findRecord(changes, policies, key)) ??
      createRecord(changes, actor, policies, content, key),
  );
}
