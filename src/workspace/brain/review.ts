import type { Actor } from "../../platform/access/principal.js";
import type { Database } from "../../platform/control/database.js";
import { Refusal } from "../../platform/control/refusal.js";
import type { BrainEntry } from "../../protocol/rules/brain-entry.js";
import { auditEntry, contentAfter, type EntryChanges, holdsContent } from "./entries.js";
import {
  changeBrain,
  deleteRow,
  entryOf,
  requireVersion,
  revise,
  rowWithId,
  type Row,
} from "./rows.js";

export interface Verdict {
  readonly id: number;
  /** The version that the person read. A push may have reworded the proposal since. */
  readonly version?: number | undefined;
}

/** All or none. Confirming twice changes nothing, and a rejected proposal can still be confirmed. */
export function confirmProposals(
  database: Database,
  actor: Actor,
  workspaceId: number,
  verdicts: readonly (Verdict & EntryChanges)[],
): Promise<BrainEntry[]> {
  return review(database, workspaceId, verdicts, async (changing, row, verdict) => {
    const content = contentAfter(row, verdict);
    if (row.status === "confirmed") {
      if (holdsContent(row, content)) return row;
      throw alreadyConfirmed(row, "Edit");
    }
    requireVersion(row, verdict.version);
    if (row.replaces !== null) {
      const replaced = await rowWithId(changing, workspaceId, row.replaces, "brain entry");
      await deleteRow(changing, replaced.id);
      await auditEntry(changing, actor, "brain.replace", replaced);
    }
    const confirmed = await revise(changing, row, {
      ...content,
      status: "confirmed",
      replaces: null,
    });
    await auditEntry(changing, actor, "brain.confirm", confirmed);
    return confirmed;
  });
}

/** All or none. No later run proposes them again. */
export function rejectProposals(
  database: Database,
  actor: Actor,
  workspaceId: number,
  verdicts: readonly Verdict[],
): Promise<BrainEntry[]> {
  return review(database, workspaceId, verdicts, async (changing, row, { version }) => {
    if (row.status === "rejected") return row;
    if (row.status === "confirmed") throw alreadyConfirmed(row, "Delete");
    requireVersion(row, version);
    const rejected = await revise(changing, row, { status: "rejected" });
    await auditEntry(changing, actor, "brain.reject", rejected);
    return rejected;
  });
}

function review<Given extends Verdict>(
  database: Database,
  workspaceId: number,
  verdicts: readonly Given[],
  decide: (transaction: Database, row: Row, verdict: Given) => Promise<Row>,
): Promise<BrainEntry[]> {
  return changeBrain(database, workspaceId, async (changing) => {
    const entries: BrainEntry[] = [];
    for (const verdict of verdicts) {
      const row = await rowWithId(changing, workspaceId, verdict.id, "proposal");
      entries.push(entryOf(await decide(changing, row, verdict)));
    }
    return entries;
  });
}

function alreadyConfirmed(row: Row, verb: string): Refusal {
  const message = `Proposal ${row.id} is already confirmed. ${verb} brain entry ${row.id} instead.`;
  return new Refusal("conflict", message, { current: entryOf(row) });
}
