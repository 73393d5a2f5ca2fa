// Every change to a record of any kind: draft, approve, reject, retire. No request changes a
// version's content once it is written, and nothing is deleted. Rejecting and retiring each add a
// version, so that a save from before them is refused like any other stale one.
import { withoutSecrets } from "../../engine/secrets/typed.js";
import { recordAudit } from "../../platform/access/audit.js";
import type { Actor } from "../../platform/access/principal.js";
import { lock, now, transaction, type Database, fromNow } from "../../platform/control/database.js";
import { Refusal } from "../../platform/control/refusal.js";
import { wantJob } from "../../platform/queue/rows.js";
import { type RecordStatus, POLICY, CONSTITUTION } from "../../protocol/rules/kinds.js";
import { freeKey } from "./keys.js";
import {
  findRecord,
  holding,
  readRecord,
  type RecordSet,
  type StoredRecord,
  openRecordsSince,
  isWithdrawal,
  standingVersion,
} from "./records.js";
import { checkReferences } from "./references.js";
import { insertRecord, insertVersion, setInForce, updateVersion } from "./rows.js";
import { endedByApproving, type Ending } from "./succession.js";

/** After this, the same content is meant as another record, such as a mission that recurs. */
const RESEND_MILLISECONDS = 60 * 60_000;

/** A record's key, and the version that the caller last saw: 0 when it expects none yet. */
const ENFORCED = [POLICY.name, CONSTITUTION.name];

export interface Seen {
  readonly key: string;
  readonly version: number;
}

/** One organization's changes run one after another, so that what `work` reads stays true. */
export function changingRules<Result>(
  database: Database,
  organizationId: number,
  work: (changes: Database) => Promise<Result>,
): Promise<Result> {
  return transaction(database, async (changes) => {
    await lock(changes, `governance:${organizationId}`);
    return work(changes);
  });
}

/** Makes a key from the title when none is given. A request that is sent again makes no second. */
export function createRecord<Content>(
  database: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  content: Content,
  chosenKey?: string,
): Promise<StoredRecord<Content>> {
  return changingRules(database, recordSet.organizationId, async (changes) => {
    if (chosenKey === undefined) {
      const recent = await openRecordsSince(changes, recordSet, fromNow(-RESEND_MILLISECONDS));
      const same = recent.find(holding(content));
      if (same) return same;
    }
    const title = withoutSecrets(recordSet.kind.title?.(content) ?? "");
    const key = chosenKey ?? (await freeKey(changes, recordSet, title));
    return saveDraft(changes, actor, recordSet, { key, version: 0 }, content);
  });
}

/** The approved version, if there is one, stays in force. Saving the same content changes nothing. */
export function saveDraft<Content>(
  database: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  seen: Seen,
  typed: Content,
): Promise<StoredRecord<Content>> {
  const content = withoutSecrets(typed);
  return changingRules(database, recordSet.organizationId, async (changes) => {
    const isFirst = seen.version === 0;
    const newest = await (isFirst ? findRecord : readRecord)(changes, recordSet, seen.key);
    if (newest !== undefined) {
      // One version on is where a save stands that is sent again after a lost reply.
      const isCurrent = [seen.version, seen.version + 1].includes(newest.version);
      if (isCurrent && !isWithdrawal(newest) && holding(content)(newest)) return newest;
      refuseIfStale(recordSet, newest, seen);
    }
    await checkReferences(changes, recordSet, seen.key, content);
    if (newest === undefined) refuseSecretKey(seen.key);
    const id = newest?.id ?? (await insertRecord(changes, recordSet, seen.key));
    await insertVersion(changes, actor, id, {
      version: seen.version + 1,
      status: "draft",
      content,
    });
    return audited(changes, actor, recordSet, id, isFirst ? "create" : "edit");
  });
}

/** `ends` is what the caller was told that approving would end, if it was told. */
export function approveRecord<Content>(
  database: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  seen: Seen & { readonly ends?: Seen | null | undefined },
  { sparesPredecessor = false } = {},
): Promise<StoredRecord<Content>> {
  return moveTo("approved", database, recordSet, seen, async (changes, record) => {
    refuseUnlessDraft(recordSet, record);
    const ends = sparesPredecessor ? null : await endedByApproving(changes, recordSet, record);
    if (ends && seen.ends !== undefined) refuseUnseenEnding(record, ends, seen.ends);
    await setInForce(changes, record, record.version);
    await updateVersion(changes, record, {
      status: "approved",
      approved_by: actor.name,
      approved_at: now(),
    });
    if (ends) await retireRecord(changes, actor, recordSet, ends);
    return audited(changes, actor, recordSet, record.id, "approve");
  });
}

/** Both or neither. A save that changed nothing may give a version that is in force already. */
export function saveAndApprove<Content>(
  database: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  save: (changes: Database) => Promise<StoredRecord<Content>>,
): Promise<StoredRecord<Content>> {
  return changingRules(database, recordSet.organizationId, async (changes) => {
    const record = await save(changes);
    return record.status === "draft" ? approveRecord(changes, actor, recordSet, record) : record;
  });
}

/** Turns down the draft alone: an approved version before it stays in force. */
export function rejectRecord<Content>(
  database: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  seen: Seen,
): Promise<StoredRecord<Content>> {
  return moveTo("rejected", database, recordSet, seen, async (changes, record) => {
    refuseUnlessDraft(recordSet, record);
    await withdraw(changes, actor, record, "rejected", record.content);
    return audited(changes, actor, recordSet, record.id, "reject", record.version);
  });
}

/** Takes the record out of every later brief. It keeps the words last in force, unless given others. */
export function retireRecord<Content>(
  database: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  seen: Seen,
  words?: Content,
): Promise<StoredRecord<Content>> {
  return moveTo("retired", database, recordSet, seen, async (changes, record) => {
    const content = words ?? (await standingVersion(changes, recordSet, record)).content;
    await setInForce(changes, record, null);
    await withdraw(changes, actor, record, "retired", withoutSecrets(content));
    return audited(
      changes,
      actor,
      recordSet,
      record.id,
      "retire",
      record.approved_version ?? record.version,
    );
  });
}

async function withdraw(
  changes: Database,
  actor: Actor,
  record: StoredRecord,
  status: "rejected" | "retired",
  content: unknown,
): Promise<void> {
  if (record.status === "draft") await updateVersion(changes, record, { status });
  await insertVersion(changes, actor, record.id, { version: record.version + 1, status, content });
}

/** A request that is sent again after a lost reply finds its work done, and succeeds. */
function moveTo<Content>(
  status: RecordStatus,
  database: Database,
  recordSet: RecordSet<Content>,
  seen: Seen,
  move: (changes: Database, record: StoredRecord<Content>) => Promise<StoredRecord<Content>>,
): Promise<StoredRecord<Content>> {
  return changingRules(database, recordSet.organizationId, async (changes) => {
    const record = await readRecord(changes, recordSet, seen.key);
    // A withdrawal brings no new words, so a verdict from just before it is judged on its merits.
    const isJustBefore = isWithdrawal(record) && record.version === seen.version + 1;
    if (!isJustBefore) refuseIfStale(recordSet, record, seen);
    return record.status === status ? record : move(changes, record);
  });
}

/** "policy no-secrets", or just "constitution". */
function nameOfRecord({ kind }: RecordSet, key: string): string {
  const noun = kind.name.replace("_", " ");
  return kind.title ? `${noun} ${key}` : noun;
}

function refuseIfStale(recordSet: RecordSet, newest: StoredRecord, seen: Seen): void {
  if (newest.version === seen.version) return;
  const name = nameOfRecord(recordSet, newest.key);
  const act = isWithdrawal(newest) ? recordSet.kind.statuses[newest.status] : "written";
  const message =
    seen.version === 0
      ? `The ${name} exists already, at version ${newest.version}. To edit it, send that version.`
      : `The ${name} is at version ${newest.version}, ${act} by ${newest.author}, and this ` +
        `request is based on version ${seen.version}. Read it again first.`;
  throw new Refusal("conflict", message, { version: newest.version });
}

function refuseUnseenEnding({ version }: StoredRecord, ends: Ending, seen: Seen | null): void {
  if (seen?.key === ends.key && seen.version === ends.version) return;
  const message = `Approving this would end "${ends.title}", which has changed since you read it.`;
  throw new Refusal("conflict", `${message} Read it again first.`, { version, ends });
}

/** Other records and files name a record by its key, so a key is never altered. */
function refuseSecretKey(key: string): void {
  if (withoutSecrets(key) === key) return;
  throw new Refusal("invalid", "key: Looks like a secret. Choose another.");
}

function refuseUnlessDraft(recordSet: RecordSet, { key, version, status }: StoredRecord): void {
  if (status === "draft") return;
  throw new Refusal(
    "conflict",
    `Version ${version} of the ${nameOfRecord(recordSet, key)} is ${recordSet.kind.statuses[status]}. ` +
      (status === "approved" ? "Retire it instead." : "Save it again to make a new version."),
    { version },
  );
}

async function recheckPullRequests(changes: Database, organizationId: number): Promise<void> {
  const any = await changes.selectFrom("pull_requests").select("id").limit(1).executeTakeFirst();
  if (any) await wantJob(changes, { kind: "rules", subject: organizationId }, now());
}

async function audited<Content>(
  changes: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  id: number,
  verb: string,
  ruledOn?: number,
): Promise<StoredRecord<Content>> {
  const record = await readRecord(changes, recordSet, id);
  if (ENFORCED.includes(recordSet.kind.name))
    await recheckPullRequests(changes, actor.organizationId);
  await recordAudit(changes, actor, {
    action: `${recordSet.kind.name}.${verb}`,
    subject: `${recordSet.kind.name} ${id}`,
    workspaceId: recordSet.workspaceId,
    details: {
      title: recordSet.kind.title?.(record.content),
      key: record.key,
      version: ruledOn ?? record.version,
    },
  });
  return record;
}
