import type { Actor } from "../access/principal.js";
import type { Database } from "../control/database.js";
import type { RecordStatus } from "../control/tables/governance.js";
import { statusCalled } from "../governance/kinds.js";
import { approveRecord, retireRecord, saveDraft } from "../governance/lifecycle.js";
import {
  findRecord,
  holds,
  readRecord,
  recordsInForce,
  standingVersion,
  type Shelf,
} from "../governance/records.js";
import { BrokenReference } from "../governance/references.js";
import { RulebookConflict, type Change, type Listed, type Outcome } from "./rulebook.js";

/** One chapter of a rulebook, on its way to its shelf. */
export interface ChapterJob {
  readonly database: Database;
  readonly actor: Actor;
  readonly shelf: Shelf;
  readonly path: readonly string[];
  readonly prune: boolean;
}

interface Wanted {
  readonly key: string;
  readonly status: RecordStatus;
  readonly content: unknown;
  readonly path: readonly (string | number)[];
}

export async function applyRecords(job: ChapterJob, listed: Listed | Listed[]): Promise<Outcome> {
  const { database, actor, shelf } = job;
  const section = job.path.join(".");
  const nameOf = (key: string): string | null => (shelf.kind.title ? key : null);
  const wanted = wantedByKey(job, listed);
  const wasInForce = await recordsInForce(database, shelf);
  const outcome: Outcome = { changes: [], unlisted: [] };

  for (const record of predecessorsFirst(shelf, wanted)) {
    const action = await reach(job, record, wanted).catch((error: unknown) => {
      if (!(error instanceof BrokenReference)) throw error;
      throw new RulebookConflict([...record.path, ...error.path], error.detail);
    });
    if (action) outcome.changes.push({ action, section, name: nameOf(record.key) });
  }

  for (const { key } of wasInForce.filter((record) => !wanted.has(record.key))) {
    const newest = await readRecord(database, shelf, key);
    const isSuperseded = newest.approved_version === null;
    if (job.prune || isSuperseded) {
      await retireRecord(database, actor, shelf, newest);
      outcome.changes.push({ action: "retired", section, name: key });
    } else {
      outcome.unlisted.push({ section, name: key });
    }
  }
  return outcome;
}

function wantedByKey({ shelf, path }: ChapterJob, listed: Listed | Listed[]): Map<string, Wanted> {
  const records = [listed].flat().map(({ key, status, ...content }, position) => ({
    key: key ?? shelf.kind.name,
    status: statusCalled(shelf.kind, status ?? "") ?? "approved",
    content,
    path: Array.isArray(listed) ? [...path, position] : path,
  }));
  return new Map(records.map((record) => [record.key, record]));
}

/** A record can only supersede one that is stored, wherever the two stand in the rulebook. */
function predecessorsFirst({ kind }: Shelf, wanted: ReadonlyMap<string, Wanted>): Set<Wanted> {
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

/** Takes the fewest steps from what is stored to what is wanted. */
async function reach(
  { database, actor, shelf }: ChapterJob,
  record: Wanted,
  all: ReadonlyMap<string, Wanted>,
): Promise<Change["action"] | undefined> {
  const { key, status, content } = record;
  const newest = await findRecord(database, shelf, key);
  const standing = newest && (await standingVersion(database, shelf, newest));
  const stored = [standing, newest].find((version) => version && holds(version, content));
  const draft = (): ReturnType<typeof saveDraft> =>
    saveDraft(database, actor, shelf, { key, version: newest?.version ?? 0 }, content);

  if (status === "draft") {
    // A verdict that an admin has given on these very words stands.
    if (stored) return undefined;
    await draft();
    return "drafted";
  }
  if (status === "retired") {
    if (stored && newest?.status === "retired") return undefined;
    await retireRecord(database, actor, shelf, stored && newest ? newest : await draft());
    return "retired";
  }
  if (stored && stored.version === stored.approved_version) return undefined;
  refuseTwoInForce(shelf, record, all);
  await approveRecord(database, actor, shelf, await draft());
  return stored ? "approved" : newest ? "updated" : "created";
}

function refuseTwoInForce({ kind }: Shelf, record: Wanted, all: ReadonlyMap<string, Wanted>): void {
  const superseded = all.get(kind.supersedes?.(record.content) ?? "");
  if (superseded === record || superseded?.status !== "approved") return;
  throw new RulebookConflict(
    superseded.path,
    `"${record.key}" supersedes it. Give it "status: ${kind.statuses.retired}", or take it out`,
  );
}
