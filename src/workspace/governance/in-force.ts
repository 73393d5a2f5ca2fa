import { LRUCache } from "lru-cache";
import { compareText } from "../../model/paths.js";
import { remembered } from "../../model/remember.js";
import type { Workspace } from "../../platform/access/workspaces.js";
import type { Database } from "../../platform/control/database.js";
import type { ReplyOf } from "../../protocol/endpoints.js";
import {
  CONSTITUTION,
  DECISION,
  MISSION,
  POLICY,
  PROFILE,
  SKILL,
  SKILL_ROUTER,
} from "../../protocol/rules/kinds.js";
import type { TrackedMission } from "../../protocol/rules/mission.js";
import { skillRouterSchema, type Skill, type SkillRouter } from "../../protocol/rules/skill.js";
import type { Governance, Versioned } from "./governance.js";
import { sharesKeyByChance } from "./keys.js";
import {
  findVersion,
  organizationRecords,
  readRecord,
  recordsInForce,
  workspaceRecords,
  standingRecords,
  standingVersion,
  type StoredRecord,
  isWithdrawal,
  type RecordSet,
} from "./records.js";
import { trackClauses } from "./verification.js";

const KEPT_RECORDS = 20_000;

/** By workspace. A transaction has its own, so nothing that is rolled back is kept. */
const keptIn = remembered<Database, LRUCache<number, { edition: string; governance: Governance }>>(
  () =>
    new LRUCache({
      maxSize: KEPT_RECORDS,
      sizeCalculation: ({ governance: { policies, skills, decisions } }) =>
        1 + policies.length + skills.length + decisions.length,
    }),
);

/** The same object for as long as the rules stay the same, in any process. */
export async function loadGovernance(
  database: Database,
  workspace: Workspace,
): Promise<Governance> {
  const edition = await editionOf(database, workspace);
  const kept = keptIn(database).get(workspace.id);
  if (kept?.edition === edition) return kept.governance;
  const governance = await readGovernance(database, workspace);
  keptIn(database).set(workspace.id, { edition, governance });
  return governance;
}

/** Every change adds a version or approves a later one. Only a new secret gate rewrites one. */
async function editionOf(database: Database, { id, organization_id }: Workspace): Promise<string> {
  const marks = await database
    .selectFrom("governance_records")
    .select((eb) => [
      eb.fn.sum("newest_version").as("written"),
      eb.fn.sum("approved_version").as("approved"),
      eb.selectFrom("installation").select("gate_version").as("gate"),
      eb.selectFrom("installation").select("gate_again_at").as("regate"),
    ])
    .where("organization_id", "=", organization_id)
    .where((row) => row("workspace_id", "=", id).or("workspace_id", "is", null))
    .executeTakeFirst();
  return JSON.stringify(marks);
}

/** The part that a change is checked against. */
export async function loadEnforced(
  database: Database,
  workspace: Workspace,
): Promise<Pick<Governance, "policies" | "constitution">> {
  const policies = [
    ...(await recordsInForce(database, organizationRecords(POLICY, workspace.organization_id))),
    ...(await recordsInForce(database, workspaceRecords(POLICY, workspace))),
  ];
  const constitution = (
    await standingRecords(database, workspaceRecords(CONSTITUTION, workspace))
  ).find(({ status, approved_version }) => approved_version !== null || status === "draft");
  return { policies: inKeyOrder(policies), constitution: constitution && versioned(constitution) };
}

async function readGovernance(database: Database, workspace: Workspace): Promise<Governance> {
  const [storedRouter] = await recordsInForce(database, workspaceRecords(SKILL_ROUTER, workspace));
  const router = storedRouter?.content ?? skillRouterSchema.parse({});
  const [profile] = await recordsInForce(database, workspaceRecords(PROFILE, workspace));
  return {
    ...(await loadEnforced(database, workspace)),
    skills: inKeyOrder(await pinnedSkills(database, workspace, router)),
    router,
    decisions: inKeyOrder(await recordsInForce(database, workspaceRecords(DECISION, workspace))),
    profile: profile && versioned(profile),
  };
}

/** The approved contract or, while there is none, the newest version with `approved` false. */
export async function loadMission(
  database: Database,
  workspace: Workspace,
  id: number,
): Promise<Versioned<TrackedMission>> {
  const recordSet = workspaceRecords(MISSION, workspace);
  const mission = await standingVersion(
    database,
    recordSet,
    await readRecord(database, recordSet, id),
  );
  const clauses = await trackClauses(database, mission);
  const content = { ...mission.content, clauses };
  return { ...versioned(mission), isWithdrawn: isWithdrawal(mission), content };
}

/** A workspace's skill replaces the organization's with the same key. */
async function pinnedSkills(
  database: Database,
  workspace: Workspace,
  router: SkillRouter,
): Promise<StoredRecord<Skill>[]> {
  const pins = new Map(router.pins.map(({ skill, version }) => [skill, version]));
  const atPin = async (
    recordSet: RecordSet<Skill>,
    skill: StoredRecord<Skill>,
  ): Promise<StoredRecord<Skill>> => {
    const pin = pins.get(skill.key);
    const pinned = pin ? await findVersion(database, recordSet, skill.key, pin) : undefined;
    return pinned?.approved_at ? pinned : skill;
  };
  const ofWorkspace = workspaceRecords(SKILL, workspace);
  const ofOrganization = organizationRecords(SKILL, workspace.organization_id);
  const own = new Map(
    (await recordsInForce(database, ofWorkspace)).map((skill) => [skill.key, skill]),
  );
  const skills: StoredRecord<Skill>[] = [];
  for (const skill of await recordsInForce(database, ofOrganization)) {
    const rival = own.get(skill.key);
    if (rival === undefined) skills.push(await atPin(ofOrganization, skill));
    else if (sharesKeyByChance(skill.key, skill.content, rival.content)) skills.push(skill);
  }
  for (const skill of own.values()) skills.push(await atPin(ofWorkspace, skill));
  return skills;
}

function versioned<Content>(record: StoredRecord<Content>): Versioned<Content> {
  const { id, key, version, content } = record;
  return { id, key, version, approved: record.approved_version !== null, content };
}

function inKeyOrder<Content>(records: readonly StoredRecord<Content>[]): Versioned<Content>[] {
  return records.map(versioned).sort((left, right) => compareText(left.key, right.key));
}

export async function readContract(
  database: Database,
  workspace: Workspace,
  key: string,
): Promise<ReplyOf<"GET /workspaces/:id/missions/:key/clauses">> {
  const record = await readRecord(database, workspaceRecords(MISSION, workspace), key);
  const { version, approved, content } = await loadMission(database, workspace, record.id);
  return { version, approved, clauses: content.clauses };
}
