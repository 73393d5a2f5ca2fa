// The evidence in the attention queue. A mission's is read once, however many sessions share it.
import { append } from "../../../model/lists.js";
import type { Workspace } from "../../../platform/access/workspaces.js";
import { type Database, fromNow } from "../../../platform/control/database.js";
import type { Evidence } from "../../../protocol/sessions/evidence.js";
import type { AttentionItem } from "../../../protocol/sessions/oversight.js";
import { type Failure, concerns, failuresIn, inOrder, sharedEvidence } from "../evidence.js";
import { lastOnTask } from "../holds.js";
import { checkOf, counts, latestOf } from "../rules/evidence-gate.js";
import { taskOf } from "../rules/work.js";
import { type Session, sessionIn, sessionRows } from "../session.js";
import { standingOf } from "./views.js";

/** Most teams never confirm all evidence, so it leaves the queue by itself. */
const EVIDENCE_WAITS_MILLISECONDS = 7 * 24 * 60 * 60_000;

type Waiting = readonly [Session, readonly Evidence[]];

export async function waitingEvidence(
  database: Database,
  workspace: Workspace,
  stopped: readonly Session[],
): Promise<AttentionItem[]> {
  const failures = await failuresIn(database, workspace.id);
  const waiting = [
    ...(await unconfirmed(database, workspace, failures)),
    ...(await disputed(database, failures)),
  ];
  const items = new Map<number, AttentionItem>();
  for (const [holder, entries] of waiting.filter(([, entries]) => entries.length > 0)) {
    const session = standingOf(holder, stopped);
    for (const evidence of entries) {
      const { id, kind, label, created_at: since } = evidence;
      items.set(id, { kind: "evidence", id, title: `${kind}: ${label}`, since, session, evidence });
    }
  }
  return [...items.values()];
}

function grouped<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** Only of missions whose agent has finished writing: before that, evidence is still replaced. */
async function unconfirmed(
  database: Database,
  workspace: Workspace,
  failures: readonly Failure[],
): Promise<Waiting[]> {
  const rows = await sessionRows(database, workspace.id)
    .where("mission_id", "is not", null)
    .where("last_seen_at", ">=", fromNow(-EVIDENCE_WAITS_MILLISECONDS))
    .execute();
  const finished = rows.map(sessionIn).filter(({ phase }) => phase === "implementation_complete");
  const failuresOf = grouped(failures, ({ evidence }) => checkOf(evidence));
  const waiting: Waiting[] = [];
  for (const sessions of grouped(finished, ({ mission_id }) => mission_id).values()) {
    const passes = latestOf(await sharedEvidence(database, sessions[0]!)).filter(
      (entry) => entry.source === "reported" && counts(entry),
    );
    const passesOf = grouped(passes, ({ session_id }) => session_id);
    for (const session of sessions) {
      const isUnrefuted = (entry: Evidence): boolean =>
        !failuresOf.get(checkOf(entry))?.some((failure) => concerns(session, failure));
      waiting.push([session, passesOf.get(session.id)?.filter(isUnrefuted) ?? []]);
    }
  }
  return waiting;
}

/** A failure that stands waits for a new check once an agent says that it has mended it. */
async function disputed(database: Database, failures: readonly Failure[]): Promise<Waiting[]> {
  const holders = failures.map(({ holder }) => holder).sort((left, right) => left.id - right.id);
  const ofMissions = new Map<number | null, Evidence[]>();
  const waiting: Waiting[] = [];
  for (const [holder] of grouped(holders, taskOf).values()) {
    const session = (await lastOnTask(database, holder!)) ?? holder!;
    if (session.last_seen_at < fromNow(-EVIDENCE_WAITS_MILLISECONDS)) continue;
    const { mission_id } = session;
    const shared = ofMissions.get(mission_id) ?? (await sharedEvidence(database, session));
    if (mission_id !== null) ofMissions.set(mission_id, shared);
    const standing = failures.flatMap((each) => (concerns(session, each) ? each.evidence : []));
    const latest = latestOf(inOrder([...shared, ...standing]));
    waiting.push([session, latest.filter(({ reported_since }) => reported_since === "passed")]);
  }
  return waiting;
}
