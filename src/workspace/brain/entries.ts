import { withoutSecrets } from "../../engine/secrets/typed.js";
import { recordAudit } from "../../platform/access/audit.js";
import type { Actor } from "../../platform/access/principal.js";
import { now, type Database } from "../../platform/control/database.js";
import { Refusal } from "../../platform/control/refusal.js";
import type { BrainEntry, EntryContent, BrainProposal } from "../../protocol/rules/brain-entry.js";
import { compareParts, type BrainPart } from "../../protocol/rules/brain-parts.js";
import {
  changeBrain,
  deleteRow,
  deleteUpdatesOf,
  entryOf,
  requireVersion,
  revise,
  rowsOf,
  rowWithId,
  type Row,
} from "./rows.js";

export type EntryChanges = {
  readonly [Field in keyof EntryContent]?: EntryContent[Field] | undefined;
};

/** What a brief may hold: confirmed and not resolved, in the order of the parts. */
export async function confirmedBrain(
  database: Database,
  workspaceId: number,
): Promise<BrainEntry[]> {
  return (await standingEntries(database, workspaceId)).filter(({ resolved }) => !resolved);
}

/** Confirmed, and not of a repository that was removed. */
export async function standingEntries(
  database: Database,
  workspaceId: number,
): Promise<BrainEntry[]> {
  return (await confirmedEntries(database, workspaceId)).filter(
    (entry) => !entry.repository_removed,
  );
}

export function confirmedEntries(database: Database, workspaceId: number): Promise<BrainEntry[]> {
  return entriesWithStatus(database, workspaceId, "confirmed");
}

/** The most useful first, each with the entry that confirming it would delete. */
export async function listProposals(
  database: Database,
  workspaceId: number,
  status: "proposed" | "rejected",
): Promise<BrainProposal[]> {
  // Read first: an edit in between then leaves the proposal's version old, and so refused.
  const proposals = await entriesWithStatus(database, workspaceId, status);
  const confirmed = await confirmedEntries(database, workspaceId);
  const byId = new Map<number | null, BrainEntry>(confirmed.map((entry) => [entry.id, entry]));
  return proposals.map((proposal) => ({
    ...proposal,
    replaced: byId.get(proposal.replaces) ?? null,
  }));
}

async function entriesWithStatus(
  database: Database,
  workspaceId: number,
  status: BrainEntry["status"],
): Promise<BrainEntry[]> {
  const rows = await rowsOf(database, workspaceId)
    .where("status", "=", status)
    .orderBy("id")
    .execute();
  const place = (row: Row): number => (status === "confirmed" ? 0 : (row.position ?? 0));
  return rows
    .sort(
      (left, right) =>
        place(left) - place(right) || compareParts(left.part as BrainPart, right.part as BrainPart),
    )
    .map(entryOf);
}

export async function readEntry(
  database: Database,
  workspaceId: number,
  id: number,
): Promise<BrainEntry> {
  return entryOf(await rowWithId(database, workspaceId, id, "brain entry"));
}

/** What a person writes needs no confirming. Writing it again makes no second entry. */
export function addEntry(
  database: Database,
  actor: Actor,
  workspaceId: number,
  content: EntryContent,
): Promise<BrainEntry> {
  return changeBrain(database, workspaceId, async (changing) => {
    const written = await rowsOf(changing, workspaceId)
      .where((row) => row.and({ status: "confirmed", finding: null, ...wordsIn(content) }))
      .executeTakeFirst();
    return written ? entryOf(written) : insertEntry(changing, actor, workspaceId, content);
  });
}

function wordsIn({
  part,
  category,
  text,
  folder,
  resolved,
}: EntryContent): Pick<Row, keyof EntryContent> {
  return {
    part,
    ...withoutSecrets({ category, text, folder: folder || null }),
    resolved: Number(resolved),
  };
}

/** For a caller that knows, under the brain's lock, that there is no such entry yet. */
export async function insertEntry(
  changing: Database,
  actor: Actor,
  workspaceId: number,
  content: EntryContent,
): Promise<BrainEntry> {
  const row = await changing
    .insertInto("brain_entries")
    .values({
      workspace_id: workspaceId,
      ...wordsIn(content),
      status: "confirmed",
      author: "person",
      updated_at: now(),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await auditEntry(changing, actor, "brain.add", row);
  return entryOf(row);
}

export function editEntry(
  database: Database,
  actor: Actor,
  workspaceId: number,
  id: number,
  { version, ...changes }: EntryChanges & { readonly version: number },
): Promise<BrainEntry> {
  return changeBrain(database, workspaceId, async (changing) => {
    const row = await confirmedRow(changing, workspaceId, id, version);
    const content = contentAfter(row, changes);
    if (holdsContent(row, content)) return entryOf(row);
    const edited = await revise(changing, row, content);
    // Whoever read a proposal to replace this entry has not seen these words.
    const updates = await rowsOf(changing, workspaceId).where("replaces", "=", id).execute();
    for (const update of updates) await revise(changing, update, {});
    await auditEntry(changing, actor, "brain.edit", edited);
    return entryOf(edited);
  });
}

/** An entry that a detector found is remembered as rejected, or the next run would propose it. */
export function removeEntry(
  database: Database,
  actor: Actor,
  workspaceId: number,
  id: number,
  version?: number,
): Promise<void> {
  return changeBrain(database, workspaceId, async (changing) => {
    const row = await confirmedRow(changing, workspaceId, id, version);
    await deleteUpdatesOf(changing, row);
    if (row.finding === null) await deleteRow(changing, row.id);
    else await revise(changing, row, { status: "rejected", flag: null });
    await auditEntry(changing, actor, "brain.remove", row);
  });
}

/** A person vouches for a flagged entry. Without evidence it becomes theirs alone. */
export function keepEntry(
  database: Database,
  actor: Actor,
  workspaceId: number,
  id: number,
  version?: number,
): Promise<BrainEntry> {
  return changeBrain(database, workspaceId, async (changing) => {
    const row = await confirmedRow(changing, workspaceId, id, version);
    const { flag } = entryOf(row);
    if (flag === null) return entryOf(row);
    const update = await rowsOf(changing, workspaceId)
      .where("replaces", "=", id)
      .executeTakeFirst();
    await deleteUpdatesOf(changing, row);
    const source =
      flag === "evidence-changed" && update
        ? { found_text: update.found_text, evidence: update.evidence }
        : { finding: null, found_text: null, evidence: "[]" };
    const kept = await revise(changing, row, { ...source, flag: null, author: "person" });
    await auditEntry(changing, actor, "brain.keep", kept);
    return entryOf(kept);
  });
}

export function holdsContent(row: Row, content: Partial<Row>): boolean {
  return Object.entries(content).every(([field, value]) => row[field as keyof Row] === value);
}

export function contentAfter(
  row: Row,
  changes: EntryChanges,
): Pick<Row, "part" | "category" | "text" | "folder" | "resolved" | "author"> {
  const { part, category, text, folder, resolved } = withoutSecrets(changes);
  return {
    part: part ?? row.part,
    category: category === undefined ? row.category : category,
    text: text ?? row.text,
    folder: folder === undefined ? row.folder : folder || null,
    resolved: resolved === undefined ? row.resolved : Number(resolved),
    author: text === undefined || text === row.text ? row.author : "person",
  };
}

/** The log keeps each version's words. */
export function auditEntry(
  database: Database,
  actor: Actor,
  action: string,
  row: Row,
): Promise<void> {
  const { version, part, category, text, folder, resolved } = entryOf(row);
  return recordAudit(database, actor, {
    action,
    subject: `brain entry ${row.id}`,
    workspaceId: row.workspace_id,
    details: { version, part, category, text, resolved, ...(folder && { folder }) },
  });
}

async function confirmedRow(
  database: Database,
  workspaceId: number,
  id: number,
  version: number | undefined,
): Promise<Row> {
  const row = await rowWithId(database, workspaceId, id, "brain entry");
  if (row.status !== "confirmed") {
    throw new Refusal(
      "conflict",
      `Brain entry ${id} is ${row.status}. Confirm it first; you can give your own text as you do.`,
    );
  }
  requireVersion(row, version);
  return row;
}
