import { pacer } from "../../model/pace.js";
import type { Actor } from "../../platform/access/principal.js";
import type { Database } from "../../platform/control/database.js";
import { type RecordStatus, statusCalled } from "../../protocol/rules/kinds.js";
import { type Change, type Listed, type Outcome, REVIVED } from "../../protocol/rules/rulebook.js";
import { approveDraft, retireRecord, saveDraft, saveOver } from "../governance/lifecycle.js";
import {
  findRecord,
  holding,
  isWithdrawal,
  readRecord,
  recordsInForce,
  standingRecords,
  standingVersion,
  type RecordSet,
  type StoredRecord,
  findVersion,
} from "../governance/records.js";
import { BrokenReference } from "../governance/references.js";
import { endedByApproving } from "../governance/succession.js";
import { RulebookConflict } from "./conflict.js";

/** One chapter of a rulebook, on its way into the records. */
export interface ChapterJob {
  readonly database: Database;
  readonly actor: Actor;
  readonly recordSet: RecordSet;
  readonly path: readonly string[];
  readonly prune: boolean;
}

interface Wanted {
  readonly key: string;
  readonly status: RecordStatus;
  readonly isRevived: boolean;
  readonly content: unknown;
  readonly path: readonly (string | number)[];
}

interface Plan {
  readonly wanted: ReadonlyMap<string, Wanted>;
  /** By key, what each record in force supersedes already. */
  readonly superseding: ReadonlyMap<string, string | undefined>;
  readonly successors: ReadonlyMap<string | undefined, string>;
}

export async function applyRecords(job: ChapterJob, listed: Listed | Listed[]): Promise<Outcome> {
  const { database, actor, recordSet } = job;
  const section = job.path.join(".");
  const nameOf = (key: string): string | null => (recordSet.kind.title ? key : null);
  const wanted = wantedByKey(job, listed);
  const wasInForce = await recordsInForce(database, recordSet);
  const superseding = new Map(
    wasInForce.map(({ key, content }) => [key, recordSet.kind.supersedes?.(content)]),
  );
  const plan = { wanted, superseding, successors: lastingSuccessors(job, wasInForce, wanted) };
  const outcome: Outcome = { changes: [], unlisted: [] };

  const ordered = predecessorsFirst(recordSet, wanted);
  const begun = await openCircles(job, ordered, wanted);
  const stored = new Set((await standingRecords(database, recordSet)).map(({ key }) => key));
  const pace = pacer();
  for (const record of ordered) {
    await pace();
    const newest = stored.has(record.key)
      ? await findRecord(database, recordSet, record.key)
      : undefined;
    const action = await reach(job, record, newest, plan).catch((error: unknown) => {
      if (!(error instanceof BrokenReference)) throw error;
      throw new RulebookConflict([...record.path, ...error.path], error.detail);
    });
    if (action === undefined) continue;
    const isNew = action === "updated" && begun.has(record.key);
    outcome.changes.push({ action: isNew ? "created" : action, section, name: nameOf(record.key) });
  }

  for (const { key } of wasInForce.filter((record) => !wanted.has(record.key))) {
    const newest = await readRecord(database, recordSet, key);
    const isSuperseded = newest.approved_version === null;
    if (job.prune || isSuperseded) {
      await retireRecord(database, actor, recordSet, newest);
      outcome.changes.push({ action: "retired", section, name: key });
    } else {
      outcome.unlisted.push({ section, name: key });
    }
  }
  return outcome;
}

function wantedByKey(
  { recordSet, path }: ChapterJob,
  listed: Listed | Listed[],
): Map<string, Wanted> {
  const records = [listed].flat().map(({ key, status, ...content }, position) => ({
    key: key ?? recordSet.kind.name,
    status: statusCalled(recordSet.kind, status ?? "") ?? "approved",
    isRevived: status === REVIVED,
    content,
    path: Array.isArray(listed) ? [...path, position] : path,
  }));
  return new Map(records.map((record) => [record.key, record]));
}

/** A record can only supersede one that is stored, wherever the two stand in the rulebook. */
function predecessorsFirst({ kind }: RecordSet, wanted: ReadonlyMap<string, Wanted>): Set<Wanted> {
  const ordered = new Set<Wanted>();
  for (const start of wanted.values()) {
    const chain = new Set<Wanted>();
    let next: Wanted | undefined = start;
    while (next && !ordered.has(next) && !chain.has(next)) {
      chain.add(next);
      next = wanted.get(kind.supersedes?.(next.content) ?? "");
    }
    for (const record of [...chain].reverse()) ordered.add(record);
  }
  return ordered;
}

/** Going back to a decision makes two name each other. One is begun without that, and its key given. */
async function openCircles(
  { database, actor, recordSet }: ChapterJob,
  ordered: ReadonlySet<Wanted>,
  wanted: Plan["wanted"],
): Promise<Set<string>> {
  const passed = new Set<Wanted>();
  const begun = new Set<string>();
  for (const record of ordered) {
    passed.add(record);
    const predecessor = wanted.get(recordSet.kind.supersedes?.(record.content) ?? "");
    if (predecessor === undefined || passed.has(predecessor)) continue;
    const { key, content } = predecessor;
    if (await findRecord(database, recordSet, key)) continue;
    const alone = { ...(content as object), supersedes: undefined };
    await saveDraft(database, actor, recordSet, { key, version: 0 }, alone);
    begun.add(key);
  }
  return begun;
}

/** Takes the fewest steps from what is stored to what is wanted. */
async function reach(
  { database, actor, recordSet }: ChapterJob,
  record: Wanted,
  newest: StoredRecord | undefined,
  plan: Plan,
): Promise<Change["action"] | undefined> {
  const { key, status, content } = record;
  const standing = newest && (await standingVersion(database, recordSet, newest));
  const holdsIt = newest ? holding(content) : (): boolean => false;
  const stored = [standing, newest].find((version) => version && holdsIt(version));
  const seen = { key, version: newest?.version ?? 0 };
  const draft = (): Promise<StoredRecord> =>
    saveOver(database, actor, recordSet, newest, seen, content);

  if (status === "draft") {
    // A verdict that an admin has given on these very words stands.
    const ruledOn =
      newest?.status === "retired" &&
      (await findVersion(database, recordSet, key, newest.version - 1));
    if (stored || (ruledOn && holdsIt(ruledOn))) return undefined;
    await draft();
    return "drafted";
  }
  if (status === "retired") {
    if (stored && isWithdrawal(stored) && stored.approved_version === null) return undefined;
    await retireRecord(
      database,
      actor,
      recordSet,
      stored && newest ? newest : await draft(),
      content,
    );
    return "retired";
  }
  if (stored && stored.version === stored.approved_version) return undefined;
  refuseTwoInForce(recordSet, record, plan);
  const action = stored ? "approved" : newest ? "updated" : "created";
  const superseded = recordSet.kind.supersedes?.(content);
  if (!stored && superseded === undefined) {
    await saveOver(database, actor, recordSet, newest, seen, content, "approved");
    return action;
  }
  const predecessor = plan.wanted.get(superseded ?? "");
  const isProposedAgain = predecessor?.status === "draft" && !plan.superseding.has(predecessor.key);
  const drafted = await draft();
  const isSpared = isProposedAgain || predecessor?.isRevived === true;
  const ends = isSpared ? null : await endedByApproving(database, recordSet, drafted);
  await approveDraft(database, actor, recordSet, drafted, ends);
  return action;
}

/** Approving `record` must not put it beside its predecessor or its successor, unless a person has. */
function refuseTwoInForce({ kind }: RecordSet, record: Wanted, plan: Plan): void {
  const refuse = (successor: string, { path }: Wanted): never => {
    const advice = `Give it "status: ${kind.statuses.retired}", or take it out. To have both in force, give it "status: ${REVIVED}"`;
    throw new RulebookConflict(path, `"${successor}" supersedes it. ${advice}`);
  };
  const coexist = (successor: string, { key }: Wanted): boolean =>
    plan.superseding.get(successor) === key && plan.superseding.has(key);
  const predecessor = plan.wanted.get(kind.supersedes?.(record.content) ?? "");
  if (
    predecessor !== record &&
    predecessor?.status === "approved" &&
    !predecessor.isRevived &&
    !coexist(record.key, predecessor)
  ) {
    refuse(record.key, predecessor);
  }
  const successor = plan.successors.get(record.key);
  if (successor !== undefined && !coexist(successor, record)) refuse(successor, record);
}

/** By the key that it supersedes, each record in force that will go on superseding it. */
function lastingSuccessors(
  { recordSet: { kind }, prune }: ChapterJob,
  inForce: readonly StoredRecord[],
  wanted: Plan["wanted"],
): Map<string | undefined, string> {
  const pairs = inForce.flatMap(({ key, content }) => {
    const listed = wanted.get(key);
    if (listed ? listed.status === "retired" : prune) return [];
    const lasting = listed?.status === "approved" ? listed.content : content;
    const predecessor = kind.supersedes?.(lasting);
    // A file revives a record only against the successors that it knows of.
    if (listed?.status === "approved" && wanted.get(predecessor ?? "")?.isRevived) return [];
    return [[predecessor, key] as const];
  });
  return new Map(pairs);
}
