import { createHash } from "node:crypto";
import { recordAudit } from "../../platform/access/audit.js";
import type { Actor } from "../../platform/access/principal.js";
import type { Workspace } from "../../platform/access/workspaces.js";
import type { Database } from "../../platform/control/database.js";
import { Refusal } from "../../platform/control/refusal.js";
import { MISSION } from "../../protocol/rules/kinds.js";
import { changingRules, type Seen } from "./lifecycle.js";
import type {
  Clause,
  Mission,
  TrackedClause,
  VerificationState,
} from "../../protocol/rules/mission.js";
import { readRecord, workspaceRecords, standingVersion, type StoredRecord } from "./records.js";

/** A state belongs to a clause's content: it follows a clause that moves, and an edit resets it. */
export function fingerprintOf({ text, evidence }: Clause): string {
  return createHash("sha256")
    .update(JSON.stringify([text, evidence.toSorted()]))
    .digest("hex");
}

export async function trackClauses(
  database: Database,
  mission: StoredRecord<Mission>,
): Promise<TrackedClause[]> {
  const rows = await database
    .selectFrom("clause_verifications")
    .select(["clause", "state"])
    .where("record_id", "=", mission.id)
    .execute();
  const states = new Map(rows.map(({ clause, state }) => [clause, state]));
  return mission.content.clauses.map((clause, position) => ({
    ...clause,
    number: position + 1,
    verification: states.get(fingerprintOf(clause)) ?? "unverified",
  }));
}

/** `number` counts the clauses of the approved contract from 1. */
function setClauseVerification(
  database: Database,
  workspace: Workspace,
  missionId: number,
  number: number,
  state: VerificationState,
  actor: Actor,
): Promise<void> {
  const recordSet = workspaceRecords(MISSION, workspace);
  return changingRules(database, recordSet.organizationId, async (changes) => {
    const newest = await readRecord(changes, recordSet, missionId);
    const mission = await standingVersion(changes, recordSet, newest);
    if (mission.approved_version === null) {
      throw new Refusal(
        "conflict",
        `The mission ${mission.key} has no approved contract to verify.`,
      );
    }
    const clause = (await trackClauses(changes, mission))[number - 1];
    if (clause === undefined) {
      throw new Refusal("not-found", `The mission ${mission.key} has no clause ${number}.`);
    }
    if (clause.verification !== state)
      await moveClause(changes, workspace, mission, clause, state, actor);
  });
}

/** For a caller that holds the rules' lock, and has read the approved contract under it. */
export async function moveClause(
  changes: Database,
  workspace: Workspace,
  { id, key, version }: Pick<StoredRecord, "id" | "key" | "version">,
  clause: TrackedClause,
  state: VerificationState,
  actor: Actor,
): Promise<void> {
  await changes
    .insertInto("clause_verifications")
    .values({ record_id: id, clause: fingerprintOf(clause), state })
    .onConflict((conflict) => conflict.columns(["record_id", "clause"]).doUpdateSet({ state }))
    .execute();
  await recordAudit(changes, actor, {
    action: "mission.verify",
    subject: `mission ${id}`,
    workspaceId: workspace.id,
    details: { title: clause.text, key, version, clause: clause.number, state },
  });
}

/** For a caller who read the contract earlier, when the number may have meant another clause. */
export function verifySeenClause(
  database: Database,
  workspace: Workspace,
  seen: Seen,
  number: number,
  state: VerificationState,
  actor: Actor,
): Promise<void> {
  const recordSet = workspaceRecords(MISSION, workspace);
  return changingRules(database, recordSet.organizationId, async (changes) => {
    const { id, approved_version: version } = await readRecord(changes, recordSet, seen.key);
    if (version !== null && version !== seen.version) {
      const message = `The contract of ${seen.key} is at version ${version}, not ${seen.version}.`;
      throw new Refusal("conflict", `${message} Read its clauses again first.`, { version });
    }
    await setClauseVerification(changes, workspace, id, number, state, actor);
  });
}
