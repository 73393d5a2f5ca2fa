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
import { addVersion, setInForce, updateVersion } from "./rows.js";
import { endedByApproving, type Ending } from "./succession.js";

/** After this, the same content is meant as another record, such as a mission that recurs. */
const RESEND_MILLISECONDS = 60 * 60_000;

const ENFORCED = [POLICY.name, CONSTITUTION.name];

/** A record's key, and the version that the caller last saw: 0 when it expects none yet. */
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
  return changingRules(database, recordSet.organizationId, async (changes) => {
    const read = seen.version === 0 ? findRecord : readRecord;
    return saveOver(
      changes,
      actor,
      recordSet,
      await read(changes, recordSet, seen.key),
      seen,
      typed,
    );
  });
}

/**
 * For a caller that holds the rules' lock, and has read `newest` under it. New words that supersede
 * nothing can be approved as they are written.
 */
export async function saveOver<Content>(
  changes: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  newest: StoredRecord<Content> | undefined,
  seen: Seen,
  typed: Content,
  status: "draft" | "approved" = "draft",
): Promise<StoredRecord<Content>> {
  const { key } = seen;
  const content = withoutSecrets(typed);
  if (newest !== undefined) {
    // One version on is where a save stands that is sent again after a lost reply.
    const isCurrent = [seen.version, seen.version + 1].includes(newest.version);
    if (isCurrent && !isWithdrawal(newest) && holding(content)(newest)) return newest;
    refuseIfStale(recordSet, newest, seen);
  }
  await checkReferences(changes, recordSet, key, content);
  if (newest === undefined) refuseSecretKey(key);
  const saved = await addVersion(changes, actor, recordSet, newest, { key, status, content });
  const verbs = [newest ? "edit" : "create", ...(status === "approved" ? ["approve"] : [])];
  return audited(changes, actor, recordSet, saved, verbs);
}

/** `ends` is what the caller was told that approving would end, if it was told. */
export function approveRecord<Content>(
  database: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  seen: Seen & { readonly ends?: Seen | null | undefined },
): Promise<StoredRecord<Content>> {
  return moveTo("approved", database, recordSet, seen, async (changes, record) => {
    refuseUnlessDraft(recordSet, record);
    const ends = await endedByApproving(changes, recordSet, record);
    if (ends && seen.ends !== undefined) refuseUnseenEnding(record, ends, seen.ends);
    return approveDraft(changes, actor, recordSet, record, ends);
  });
}

/** For a caller that holds the rules' lock, and has read the draft and what it `ends` under it. */
export async function approveDraft<Content>(
  changes: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  draft: StoredRecord<Content>,
  ends: Ending | null,
): Promise<StoredRecord<Content>> {
  const approval = { status: "approved", approved_by: actor.name, approved_at: now() } as const;
  await setInForce(changes, draft, draft.version);
  await updateVersion(changes, draft, approval);
  if (ends) await retireRecord(changes, actor, recordSet, ends);
  const record = { ...draft, ...approval, approved_version: draft.version };
  return audited(changes, actor, recordSet, record, ["approve"]);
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
    const rejected = await withdraw(changes, actor, recordSet, record, "rejected", record.content);
    return audited(changes, actor, recordSet, rejected, ["reject"], record.version);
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
    const retired = await withdraw(
      changes,
      actor,
      recordSet,
      record,
      "retired",
      withoutSecrets(content),
    );
    return audited(
      changes,
      actor,
      recordSet,
      retired,
      ["retire"],
      record.approved_version ?? record.version,
    );
  });
}

async function withdraw<Content>(
  changes: Database,
  actor: Actor,
  recordSet: RecordSet<Content>,
  record: StoredRecord<Content>,
  status: "rejected" | "retired",
  content: Content,
): Promise<StoredRecord<Content>> {
  if (record.status === "draft") await updateVersion(changes, record, { status });
  return addVersion(changes, actor, recordSet, record, { key: record.key, status, content });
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
  record: StoredRecord<Content>,
  verbs: readonly string[],
  ruledOn?: number,
): Promise<StoredRecord<Content>> {
  if (ENFORCED.includes(recordSet.kind.name))
    await recheckPullRequests(changes, actor.organizationId);
  const events = verbs.map((verb) => ({
    action: `${recordSet.kind.name}.${verb}`,
    subject: `${recordSet.kind.name} ${record.id}`,
    workspaceId: recordSet.workspaceId,
    details: {
      title: recordSet.kind.title?.(record.content),
      key: record.key,
      version: ruledOn ?? record.version,
    },
  }));
  await recordAudit(changes, actor, ...events);
  return record;
}
