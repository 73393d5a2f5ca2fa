import { now, type Database } from "../../platform/control/database.js";
import { holdsContent } from "./entries.js";
import { folded } from "./fold.js";
import { followFindings, isInherited } from "./inherited.js";
import { type Proposal, claimOf } from "./proposal.js";
import { changeBrain, deleteRow, deleteUpdatesOf, revise, rowsOf, type Row, note } from "./rows.js";

export interface BrainRepository {
  readonly id: number;
  readonly workspaceId: number;
  readonly name: string;
}

type Found = Pick<
  Row,
  | "part"
  | "category"
  | "text"
  | "found_text"
  | "evidence"
  | "folder"
  | "companion"
  | "finding"
  | "position"
>;

/**
 * Brings the stored brain in line with what a repository shows now. It changes no word that a
 * person wrote or confirmed: what differs is flagged, and proposed as an update.
 */
export async function reconcile(
  database: Database,
  repository: BrainRepository,
  findings: readonly Proposal[],
  stillShown: (inherited: readonly Row[]) => Promise<ReadonlySet<number>>,
): Promise<void> {
  const ownRows = (reading: Database): Promise<Row[]> =>
    rowsOf(reading, repository.workspaceId)
      .where("repository_id", "=", repository.id)
      .where("finding", "is not", null)
      .execute();
  await changeBrain(database, repository.workspaceId, (changing) =>
    adoptEntries(changing, repository),
  );
  const inherited = (await ownRows(database)).filter(isInherited);
  const shown = inherited.length > 0 ? await stillShown(inherited) : new Set<number>();

  await changeBrain(database, repository.workspaceId, async (changing) => {
    await followFindings(changing, await ownRows(changing), findings, shown);
    const own = await ownRows(changing);
    const originals = own.filter((row) => row.replaces === null);
    // An entry that followed its finding takes the place of that finding's proposal.
    const stored = new Map(
      originals
        .toSorted(
          (left, right) => Number(right.status === "proposed") - Number(left.status === "proposed"),
        )
        .map((row) => [row.finding!, row]),
    );
    const updates = new Map(own.map((row) => [row.replaces, row]));
    // As when the brain was exported from one server and applied to another.
    const written = await rowsOf(changing, repository.workspaceId)
      .where("finding", "is", null)
      .execute();
    const claims = new Set(written.map(({ text }) => claimOf(text)));
    const isDecided = ({ key }: Proposal): boolean =>
      (stored.get(key)?.status ?? "proposed") !== "proposed";
    const isOpen = (proposal: Proposal): boolean =>
      isDecided(proposal) || !claims.has(claimOf(proposal.text));
    // An item of the stack that a person has decided on stays by itself, and out of its package's list.
    const proposals = folded(
      findings
        .filter(isOpen)
        .map((each) => (isDecided(each) ? { ...each, listings: undefined } : each)),
    ).filter(isOpen);

    const unseen = new Set(originals);
    for (const [position, proposal] of proposals.entries()) {
      const row = stored.get(proposal.key);
      const found = { ...columnsOf(proposal), finding: proposal.key, position };
      if (row) unseen.delete(row);
      if (row === undefined) await propose(changing, repository, found, null);
      else if (row.status === "proposed") await refresh(changing, row, found);
      else if (row.status === "rejected") await note(changing, row, { position });
      else await recheck(changing, repository, row, updates.get(row.id), found);
    }
    for (const row of unseen) if (!shown.has(row.id)) await loseEvidence(changing, row);
  });
}

/** Follows a rename, and finds the entries of a repository that was connected under this name. */
async function adoptEntries(
  database: Database,
  { id, workspaceId, name }: BrainRepository,
): Promise<void> {
  const ofWorkspace = database.updateTable("brain_entries").where("workspace_id", "=", workspaceId);
  const known = await rowsOf(database, workspaceId)
    .where("repository_id", "=", id)
    .limit(1)
    .execute();
  if (known.length > 0) {
    await ofWorkspace
      .set({ repository_name: name })
      .where("repository_id", "=", id)
      .where("repository_name", "!=", name)
      .execute();
  } else {
    await ofWorkspace
      .set({ repository_id: id })
      .where("repository_id", "is", null)
      .where("repository_name", "=", name)
      .execute();
  }
}

async function propose(
  database: Database,
  repository: BrainRepository,
  found: Found,
  replaces: number | null,
): Promise<void> {
  await database
    .insertInto("brain_entries")
    .values({
      ...found,
      workspace_id: repository.workspaceId,
      repository_id: repository.id,
      repository_name: repository.name,
      status: "proposed",
      author: "detector",
      replaces,
      updated_at: now(),
    })
    .execute();
}

async function refresh(database: Database, row: Row, found: Found): Promise<void> {
  const { evidence, position, ...content } = found;
  // A rejected update stays rejected until the repository says something else again.
  const isSame = row.status === "rejected" ? claimsTheSame(row, found) : holdsContent(row, content);
  if (isSame) await note(database, row, { evidence, position });
  else await revise(database, row, { ...found, status: "proposed" });
}

async function recheck(
  database: Database,
  repository: BrainRepository,
  row: Row,
  update: Row | undefined,
  found: Found,
): Promise<void> {
  const { evidence, position } = found;
  if (claimsTheSame(row, found)) {
    if (update) await deleteRow(database, update.id);
    return note(database, row, { evidence, position, flag: null });
  }
  await note(database, row, { position, flag: "evidence-changed" });
  if (update) await refresh(database, update, found);
  else await propose(database, repository, found, row.id);
}

function claimsTheSame(row: Row, { text }: Found): boolean {
  return claimOf(row.found_text!) === claimOf(text);
}

async function loseEvidence(database: Database, row: Row): Promise<void> {
  if (row.status === "proposed") await deleteRow(database, row.id);
  if (row.status !== "confirmed") return;
  await deleteUpdatesOf(database, row);
  await note(database, row, { flag: "evidence-gone" });
}

function columnsOf({
  part,
  category,
  text,
  evidence,
  folder,
  companion,
}: Proposal): Omit<Found, "finding" | "position"> {
  return {
    part,
    category,
    text,
    found_text: text,
    evidence: JSON.stringify(evidence),
    folder: folder || null,
    companion: companion ? JSON.stringify(companion) : null,
  };
}
