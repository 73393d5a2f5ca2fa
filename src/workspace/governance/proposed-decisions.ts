import { withoutSecrets } from "../../engine/secrets/typed.js";
import type { Actor } from "../../platform/access/principal.js";
import type { Workspace } from "../../platform/access/workspaces.js";
import type { Database } from "../../platform/control/database.js";
import type { Decision } from "../../protocol/rules/decision.js";
import { DECISION } from "../../protocol/rules/kinds.js";
import type { AttentionItem } from "../../protocol/sessions/oversight.js";
import { freeKey } from "./keys.js";
import { changingRules, saveDraft } from "./lifecycle.js";
import { holding, workspaceRecords, standingRecords, type StoredRecord } from "./records.js";
import { endedByApproving } from "./succession.js";

/** A decision that is on record word for word, even as rejected, is not proposed again. */
export async function proposeDecisions(
  database: Database,
  workspace: Workspace,
  decisions: readonly Decision[],
  actor: Actor,
): Promise<StoredRecord<Decision>[]> {
  if (decisions.length === 0) return [];
  const recordSet = workspaceRecords(DECISION, workspace);
  return changingRules(database, recordSet.organizationId, async (changes) => {
    const known = await standingRecords(changes, recordSet);
    const records: StoredRecord<Decision>[] = [];
    for (const decision of withoutSecrets(decisions)) {
      const same = [...known, ...records]
        .filter(({ content }) => content.title === decision.title)
        .find(holding(decision));
      const key = same?.key ?? (await freeKey(changes, recordSet, decision.title));
      records.push(
        same ?? (await saveDraft(changes, actor, recordSet, { key, version: 0 }, decision)),
      );
    }
    return records;
  });
}

/** Those not yet in force, as items of the queue of what waits for a person. */
export async function proposedDecisions(
  database: Database,
  workspace: Workspace,
): Promise<AttentionItem[]> {
  const recordSet = workspaceRecords(DECISION, workspace);
  const items: AttentionItem[] = [];
  for (const draft of await standingRecords(database, recordSet)) {
    if (draft.status !== "draft") continue;
    const { id, key, version, content, created_at: since } = draft;
    const decision = {
      key,
      version,
      rationale: content.rationale,
      content,
      ends: await endedByApproving(database, recordSet, draft),
    };
    items.push({
      kind: "proposed_decision",
      id,
      title: content.title,
      since,
      session: null,
      decision,
    });
  }
  return items;
}
