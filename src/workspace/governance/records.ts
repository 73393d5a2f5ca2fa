// Reads versioned records of any kind. lifecycle.ts changes them.
import { isDeepStrictEqual } from "node:util";
import type { SelectQueryBuilder } from "kysely";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import { someOf } from "../../model/wording.js";
import type { Workspace } from "../../platform/access/workspaces.js";
import type { Database, Tables } from "../../platform/control/database.js";
import { readPage, type Page, type PageRequest } from "../../platform/control/paging.js";
import { Refusal, notFound } from "../../platform/control/refusal.js";
import { type RecordStatus, type Kind, MISSION } from "../../protocol/rules/kinds.js";
import type { Skill } from "../../protocol/rules/skill.js";

/** The records of one kind that a workspace, or else the whole organization, owns. */
export interface RecordSet<Content = unknown> {
  readonly kind: Kind<Content>;
  readonly organizationId: number;
  readonly workspaceId: number | null;
}

/** One version of a record. */
export interface StoredRecord<Content = unknown> {
  readonly id: number;
  readonly key: string;
  readonly workspace_id: number | null;
  /** The version that is in force, which need not be this one. */
  readonly approved_version: number | null;
  readonly version: number;
  readonly status: RecordStatus;
  readonly content: Content;
  readonly author: string;
  readonly created_at: string;
  readonly approved_by: string | null;
  readonly approved_at: string | null;
}

type Row = StoredRecord<string>;
type Versions = SelectQueryBuilder<Tables, "governance_records" | "governance_versions", Row>;

export function workspaceRecords<Content>(
  kind: Kind<Content>,
  workspace: Workspace,
): RecordSet<Content> {
  return { kind, organizationId: workspace.organization_id, workspaceId: workspace.id };
}

export function organizationRecords<Content>(
  kind: Kind<Content>,
  organizationId: number,
): RecordSet<Content> {
  return { kind, organizationId, workspaceId: null };
}

/** Tells whether a record holds what storing `content` would give. */
export function holding<Content>(content: Content): (record: StoredRecord<Content>) => boolean {
  const stored: unknown = JSON.parse(JSON.stringify(withoutSecrets(content)));
  return (record) => isDeepStrictEqual(record.content, stored);
}

export function isWithdrawal({ status }: StoredRecord): boolean {
  return status === "rejected" || status === "retired";
}

function versionsOfKind(database: Database, recordSet: RecordSet): Versions {
  return database
    .selectFrom("governance_records")
    .innerJoin("governance_versions", "record_id", "id")
    .select(["id", "key", "workspace_id", "approved_version", "version", "status", "content"])
    .select(["author", "created_at", "approved_by", "approved_at"])
    .where("organization_id", "=", recordSet.organizationId)
    .where("kind", "=", recordSet.kind.name);
}

function versionsOn(database: Database, recordSet: RecordSet): Versions {
  const { workspaceId } = recordSet;
  return versionsOfKind(database, recordSet).where(
    "workspace_id",
    workspaceId === null ? "is" : "=",
    workspaceId,
  );
}

function newestOn(database: Database, recordSet: RecordSet): Versions {
  return versionsOn(database, recordSet).whereRef("version", "=", "newest_version");
}

function parsed<Content>(row: Row): StoredRecord<Content> {
  return { ...row, content: JSON.parse(row.content) as Content };
}

/** The newest version, by key or by id. */
export async function findRecord<Content>(
  database: Database,
  recordSet: RecordSet<Content>,
  keyOrId: string | number,
): Promise<StoredRecord<Content> | undefined> {
  const row = await newestOn(database, recordSet)
    .where(typeof keyOrId === "string" ? "key" : "id", "=", keyOrId)
    .executeTakeFirst();
  return row && parsed(row);
}

export async function readRecord<Content>(
  database: Database,
  recordSet: RecordSet<Content>,
  keyOrId: string | number,
): Promise<StoredRecord<Content>> {
  const record = await findRecord(database, recordSet, keyOrId);
  if (record === undefined) {
    const missing = notFound(recordSet.kind.name, keyOrId);
    if (recordSet.kind.name !== MISSION.name) throw missing;
    throw new Refusal("not-found", `${missing.message} ${await missionsIn(database, recordSet)}`);
  }
  return record;
}

export async function findVersion<Content>(
  database: Database,
  recordSet: RecordSet<Content>,
  key: string,
  version: number,
): Promise<StoredRecord<Content> | undefined> {
  const row = await versionsOn(database, recordSet)
    .where("key", "=", key)
    .where("version", "=", version)
    .executeTakeFirst();
  return row && parsed(row);
}

/** The version in force or, while there is none, the newest. */
export async function standingVersion<Content>(
  database: Database,
  recordSet: RecordSet<Content>,
  newest: StoredRecord<Content>,
): Promise<StoredRecord<Content>> {
  const { key, version, approved_version: inForce } = newest;
  if (inForce === null || inForce === version) return newest;
  return (await findVersion(database, recordSet, key, inForce)) ?? newest;
}

/** The standing version of every record, oldest record first. */
export async function standingRecords<Content>(
  database: Database,
  recordSet: RecordSet<Content>,
): Promise<StoredRecord<Content>[]> {
  const rows = await versionsOn(database, recordSet)
    .where((row) => row("version", "=", row.fn.coalesce("approved_version", "newest_version")))
    .orderBy("id")
    .execute();
  return rows.map(parsed<Content>);
}

export async function recordsInForce<Content>(
  database: Database,
  recordSet: RecordSet<Content>,
): Promise<StoredRecord<Content>[]> {
  const rows = await versionsOn(database, recordSet)
    .whereRef("version", "=", "approved_version")
    .execute();
  return rows.map(parsed<Content>);
}

/** First versions written since `time` that are in force, or still wait for a verdict. */
export async function openRecordsSince<Content>(
  database: Database,
  recordSet: RecordSet<Content>,
  time: string,
): Promise<StoredRecord<Content>[]> {
  const rows = await versionsOn(database, recordSet)
    .where("version", "=", 1)
    .where("created_at", ">=", time)
    .where((row) =>
      row.or([row("approved_version", "=", 1), row.and({ newest_version: 1, status: "draft" })]),
    )
    .execute();
  return rows.map(parsed<Content>);
}

/** For a workspace, its organization's skills. For the organization, those of all its workspaces. */
export async function skillsAtOtherLevel(
  database: Database,
  recordSet: RecordSet,
): Promise<StoredRecord<Skill>[]> {
  const rows = await versionsOfKind(database, recordSet)
    .where("workspace_id", recordSet.workspaceId === null ? "is not" : "is", null)
    .where((row) => row("version", "=", row.fn.coalesce("approved_version", "newest_version")))
    .orderBy("id")
    .execute();
  return rows.map(parsed<Skill>);
}

/** Each record's newest version. */
export async function listRecords<Content>(
  database: Database,
  recordSet: RecordSet<Content>,
  request: PageRequest,
  status: RecordStatus | undefined,
): Promise<Page<StoredRecord<Content>>> {
  const newest = newestOn(database, recordSet);
  const page = await readPage(status ? newest.where("status", "=", status) : newest, request);
  return { ...page, items: page.items.map(parsed<Content>) };
}

/** Newest first. The cursor is a version number. */
export async function listVersions<Content>(
  database: Database,
  recordSet: RecordSet<Content>,
  key: string,
  request: PageRequest,
): Promise<Page<StoredRecord<Content>>> {
  // A workspace's only record of a kind has an empty history until it is written.
  const read = recordSet.kind.title ? readRecord : findRecord;
  const newest = await read(database, recordSet, key);
  if (newest === undefined) return { items: [], next_cursor: null };
  const rows = await versionsOn(database, recordSet)
    .where("key", "=", key)
    .where("version", "<", request.cursor ?? newest.version + 1)
    .orderBy("version", "desc")
    .limit(request.limit)
    .execute();
  const oldest = rows.at(-1)?.version ?? 1;
  return { items: rows.map(parsed<Content>), next_cursor: oldest > 1 ? oldest : null };
}

const MOST_MISSIONS_LISTED = 30;

/** Newest first, because those are the ones that are being worked on. */
async function missionsIn(database: Database, recordSet: RecordSet): Promise<string> {
  const missions = (await standingRecords(database, { ...recordSet, kind: MISSION })).reverse();
  if (missions.length === 0) return "This workspace has no missions.";
  const names = missions.map(({ key, id, content, approved_version }) => {
    const standing = approved_version === null ? ", not approved" : "";
    return `${key} (id ${id}, ${JSON.stringify(content.title)}${standing})`;
  });
  return `The workspace's missions are: ${someOf(names, MOST_MISSIONS_LISTED)}.`;
}
