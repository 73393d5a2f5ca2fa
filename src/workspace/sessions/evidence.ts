import { isDeepStrictEqual } from "node:util";
import type { Selectable, SelectQueryBuilder } from "kysely";
import { once } from "../../model/remember.js";
import { quote, quoteSome } from "../../model/wording.js";
import { type Database, type Tables, now } from "../../platform/control/database.js";
import { asStored } from "../../platform/control/stored.js";
import type { VerificationState } from "../../protocol/rules/mission.js";
import type { Evidence, Gate } from "../../protocol/sessions/evidence.js";
import { type EvidenceInput, evidenceInput } from "../../protocol/sessions/inputs.js";
import type { Matter } from "../../protocol/sessions/matters.js";
import { loadMission } from "../governance/in-force.js";
import { changingRules } from "../governance/lifecycle.js";
import { moveClause } from "../governance/verification.js";
import { isOpen } from "./matters.js";
import { gapsOf } from "./rules/accounts.js";
import {
  evidenceGate,
  verificationOf,
  checkOf,
  isFailure,
  latestOf,
  isReview,
} from "./rules/evidence-gate.js";
import { isBoundBy } from "./rules/work.js";
import { type Session, readSession } from "./session.js";
import { MADEBOOK, type Rules, type Turn, note } from "./turn.js";

const SETTLED_BY_OTHERS: readonly VerificationState[] = ["verified", "failed"];

/** An entry with the code that it is about. */
type StoredEntry = EvidenceInput & Pick<Evidence, "commit" | "outdated">;

export function evidenceIn({
  content,
  holds_work,
  ...columns
}: Selectable<Tables["session_evidence"]>): Evidence {
  return { ...(JSON.parse(content) as StoredEntry), ...columns, stands: holds_work === 1 };
}

/** Oldest first. Evidence counts for a whole mission, and a failure that stands for the whole work. */
export async function evidenceOf(database: Database, session: Session): Promise<Evidence[]> {
  return inOrder([
    ...(await sharedEvidence(database, session)),
    ...(await standingFailures(database, session)),
  ]);
}

export function inOrder(entries: readonly Evidence[]): Evidence[] {
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()].sort(
    (left, right) => left.id - right.id,
  );
}

function evidenceRows(
  database: Database,
): SelectQueryBuilder<
  Tables,
  "session_evidence" | "sessions",
  Selectable<Tables["session_evidence"]>
> {
  return database
    .selectFrom("session_evidence")
    .innerJoin("sessions", "sessions.id", "session_evidence.session_id")
    .selectAll("session_evidence")
    .orderBy("session_evidence.id");
}

/** Oldest first: the mission's, or without one the session's own. */
export async function sharedEvidence(database: Database, session: Session): Promise<Evidence[]> {
  const own =
    session.mission_id === null
      ? evidenceRows(database).where("sessions.id", "=", session.id)
      : evidenceRows(database).where("sessions.mission_id", "=", session.mission_id);
  return (await own.execute()).map(evidenceIn);
}

export interface Failure {
  readonly evidence: Evidence;
  readonly holder: Session;
}

/** Oldest first: all that stand in a workspace, or only those that could concern one session. */
export async function failuresIn(
  database: Database,
  workspaceId: number,
  near?: Session,
): Promise<Failure[]> {
  const rows = await evidenceRows(database)
    .where("session_evidence.holds_work", "=", 1)
    .where("workspace_id", "=", workspaceId)
    .$if(near !== undefined, (all) =>
      all.where((eb) =>
        eb("token_id", "=", near!.token_id).or("mission_id", "=", near!.mission_id ?? 0),
      ),
    )
    .execute();
  const holderOf = once((id: number) => readSession(database, id));
  const failures: Failure[] = [];
  for (const row of rows)
    failures.push({ evidence: evidenceIn(row), holder: await holderOf(row.session_id) });
  return failures;
}

export function concerns(session: Session, { holder }: Failure): boolean {
  return sharesEvidence(session, holder) || isBoundBy(session, holder);
}

/** What CI or a person found to fail in the session's mission or work, and has not replaced. */
export async function standingFailures(database: Database, session: Session): Promise<Evidence[]> {
  const failures = await failuresIn(database, session.workspace_id, session);
  return failures.filter((each) => concerns(session, each)).map(({ evidence }) => evidence);
}

function sharesEvidence(left: Session, right: Session): boolean {
  return left.id === right.id || (left.mission_id !== null && left.mission_id === right.mission_id);
}

export function gateOf(
  session: Session,
  mission: Rules["mission"],
  evidence: readonly Evidence[],
  matters: readonly Matter[],
): Gate {
  const unsettled = matters
    .filter(isOpen)
    .map(({ request, title }) =>
      request ? `An answer to ${quote(title)}` : `A fix, or a lead's leave, for this: ${title}`,
    );
  // A withdrawn contract asks nothing more of an agent. An ended session keeps it as its record.
  const isReleased = mission?.isWithdrawn && session.ended_at === null;
  return evidenceGate({
    mission: isReleased ? null : (mission?.content ?? null),
    plan: session.plan,
    evidence,
    unsettled,
    gaps: gapsOf(session),
  });
}

/** An agent's own account. Saying the same again of unchanged code must not undo a confirmation. */
export async function addEvidence(
  turn: Turn,
  entries: readonly EvidenceInput[],
  { onlyRenewing = false } = {},
): Promise<Evidence[]> {
  if (entries.length === 0) return [];
  const { database, session } = turn;
  const last = new Map(
    (await evidenceOf(database, session)).map((entry) => [checkOf(entry), entry]),
  );
  const isKnown = (entry: EvidenceInput): boolean => {
    const known = last.get(checkOf(entry));
    if (onlyRenewing) return !known?.outdated;
    if (known?.session_id !== session.id || known.outdated) return false;
    return isDeepStrictEqual(asStored(evidenceInput, known), entry);
  };
  const fresh = entries.filter((entry) => !isKnown(entry));
  if (fresh.length === 0) return [];
  const added = await insertEvidence(database, session, fresh, "reported");
  await verifyClauses(turn, session);
  return added;
}

/** What CI or a person found. It replaces a failure of that check wherever on the work it was found. */
export async function addObservation(
  turn: Turn,
  entry: StoredEntry,
  source: Evidence["source"],
): Promise<Evidence> {
  const { database, session } = turn;
  const sessions = [session];
  for (const failure of await standingFailures(database, session)) {
    if (checkOf(failure) !== checkOf(entry)) continue;
    const holder = await readSession(database, failure.session_id);
    const isElsewhere = !sessions.some((each) => sharesEvidence(each, holder));
    if (isElsewhere && isFailure(entry)) continue;
    if (isElsewhere) sessions.push(holder);
    await database
      .updateTable("session_evidence")
      .set({ holds_work: 0 })
      .where("id", "=", failure.id)
      .execute();
  }
  const added: Evidence[] = [];
  for (const each of sessions) {
    added.push(...(await insertEvidence(database, each, [entry], source)));
    await verifyClauses(turn, each, [entry]);
  }
  return added[0]!;
}

export function columnsOfEvidence(
  entry: StoredEntry,
  source: Evidence["source"],
): Pick<Tables["session_evidence"], "source" | "content" | "holds_work"> {
  return {
    source,
    content: JSON.stringify(entry),
    holds_work: Number(source !== "reported" && isFailure(entry)),
  };
}

async function insertEvidence(
  database: Database,
  session: Session,
  entries: readonly StoredEntry[],
  source: Evidence["source"],
): Promise<Evidence[]> {
  const rows = entries.map((entry) => ({
    ...columnsOfEvidence({ commit: session.headCommit ?? undefined, ...entry }, source),
    session_id: session.id,
    created_at: now(),
  }));
  const added = await database.insertInto("session_evidence").values(rows).returningAll().execute();
  return added.map(evidenceIn);
}

/** What has passed so far, in the session or its mission, ran on other code, unless it ran on `commit`. */
export async function outdateEvidence(turn: Turn, commit?: string): Promise<void> {
  const { database, session } = turn;
  const passed = (await evidenceOf(database, session)).filter(
    (entry) => entry.status === "passed" && !entry.outdated && !(commit && entry.commit === commit),
  );
  for (const entry of passed) {
    const stored = { ...asStored(evidenceInput, entry), commit: entry.commit, outdated: true };
    const row = database.updateTable("session_evidence").where("id", "=", entry.id);
    await row.set(columnsOfEvidence(stored, entry.source)).execute();
  }
  const expired = latestOf(passed).filter((entry) => !isReview(entry));
  if (expired.length === 0) return;
  const byRule = { ...turn, actor: { ...turn.actor, ...MADEBOOK } };
  const labels = quoteSome(expired.map(({ label }) => label));
  await note(byRule, "evidence_outdated", `The source has changed since ${labels} passed.`);
  await verifyClauses(byRule, session, [], expired);
}

/**
 * An agent's word moves a clause only between `unverified` and `reported`. What CI or a person
 * `observed` settles only the clauses that ask for its kind, and what `expired` reopens only those.
 */
export async function verifyClauses(
  turn: Turn,
  session: Session,
  observed: readonly StoredEntry[] = [],
  expired: readonly EvidenceInput[] = [],
): Promise<void> {
  const { database, workspace, actor } = turn;
  const { mission_id } = session;
  if (mission_id === null) return;
  // Under the rules' lock, so that a state which a lead sets meanwhile is not written over.
  await changingRules(database, actor.organizationId, async () => {
    const mission = await loadMission(database, workspace, mission_id);
    if (!mission.approved) return;
    const current = latestOf(await evidenceOf(database, session));
    for (const clause of mission.content.clauses) {
      const state = verificationOf(clause, current);
      if (state === undefined || state === clause.verification) continue;
      const isSettled = SETTLED_BY_OTHERS.includes(clause.verification);
      const settles = SETTLED_BY_OTHERS.includes(state);
      const isAsked = (entry: EvidenceInput): boolean =>
        clause.evidence.some((kind) => kind === entry.kind);
      const isObserved = observed.some(isAsked);
      // A failure is also lifted by a pass that the code has left behind since.
      const reopens =
        clause.verification === "verified"
          ? expired.some(isAsked)
          : observed.some((entry) => entry.outdated && isAsked(entry));
      if (!reopens && (isObserved ? isSettled && !settles : isSettled || settles)) continue;
      await moveClause(database, workspace, mission, clause, state, actor);
    }
  });
  if (session.id !== turn.session.id) return;
  turn.rules = { ...turn.rules, mission: await loadMission(database, workspace, mission_id) };
}
