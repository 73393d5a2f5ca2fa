import type { z } from "zod";
import { withoutSecrets } from "../../../engine/secrets/typed.js";
import { wordWarning } from "../../../model/warnings.js";
import { quote } from "../../../model/wording.js";
import type { Principal } from "../../../platform/access/principal.js";
import {
  type Workspace,
  reachWorkspace,
  workspacesInReach,
} from "../../../platform/access/workspaces.js";
import { type Database, now, transaction } from "../../../platform/control/database.js";
import { Refusal } from "../../../platform/control/refusal.js";
import { MISSION } from "../../../protocol/rules/kinds.js";
import type { Client } from "../../../protocol/sessions/clients.js";
import type { StartInput } from "../../../protocol/sessions/inputs.js";
import type { WorkspaceChoice, startReply } from "../../../protocol/sessions/replies.js";
import { groundsOf } from "../../briefing/briefing.js";
import { loadMission } from "../../governance/in-force.js";
import { workspaceRecords, readRecord, findRecord } from "../../governance/records.js";
import { repositoryOfCheckout } from "../../repositories/recognize.js";
import { checkClient, readApprovals } from "../approvals.js";
import { NO_FOOTPRINT } from "../rules/footprint.js";
import { NOT_BRIEFED } from "../rules/health.js";
import {
  type Session,
  lockSessions,
  rowOf,
  saveSession,
  sessionIn,
  moveToBranch,
} from "../session.js";
import { note } from "../turn.js";
import { brief } from "./brief.js";
import { type Call, heartbeat } from "./call.js";
import { closeSession } from "./finish.js";
import { takeOver } from "./take-over.js";

const NO_WORKSPACES =
  "This token reaches no workspaces. Create one in Madebook, or ask for a token with access.";
const ASK_WHICH =
  "This token reaches more than one workspace. Ask the engineer, in plain language, which one this work belongs to, then call madebook_session_start again with its id as workspace_id. Do not guess, and do not pick the first one.";

interface Start extends Omit<Call, "workspace" | "sessionId"> {
  readonly client: Client;
  /** The session that the client has open already. */
  readonly continue?: number | undefined;
}

/** What was asked for, once its mission has an id. */
type Wish = Omit<StartInput, "mission_id"> & { readonly mission_id?: number | undefined };

export async function startSession(
  start: Start,
  given: StartInput,
): Promise<z.infer<typeof startReply>> {
  const { context, principal } = start;
  const { database } = context;
  const { mission_id: mission, ...asked } = withoutSecrets(given);
  checkClient(await readApprovals(database, principal.organizationId), start.client);

  const workspaceId =
    asked.workspace_id ?? (await toContinue(database, start, asked))?.workspace_id;
  const workspace = await chooseWorkspace(database, principal, workspaceId);
  if ("guidance" in workspace) return workspace;
  const input = { ...asked, mission_id: await chooseMission(database, workspace, mission) };
  const { isKnown, repository, warning } = await placeCheckout(start, workspace, input);

  const { session, continued } = await transaction(database, async (changes) => {
    await lockSessions(changes, workspace.id);
    const earlier = await toContinue(changes, start, { ...input, workspace_id: workspace.id });
    const session = earlier ?? (await openSession(changes, start, workspace, input));
    session.label = input.label || session.label;
    moveToBranch(session, input.branch);
    session.baseCommit ??= input.base_commit || null;
    session.worktreePath ??= input.worktree_path || null;
    if (input.checkout) session.checkoutMarks = isKnown ? undefined : input.checkout;
    session.repository = repository ?? session.repository;
    await saveSession(changes, session);
    return { session, continued: earlier !== undefined };
  });

  if (!continued) await closeIfUnused(start, session);

  const received = session.id === start.continue ? start.received : 0;
  const call = { ...start, workspace, sessionId: session.id, received };
  const reply = start.via === "hook" ? await heartbeat(call) : await brief(call, input);
  const opener = session.openedVia === "hook" ? "the client's hooks opened" : "was already open";
  const message = continued
    ? `Continuing session ${session.id}, which ${opener}. No second session was opened.`
    : `Opened session ${session.id}.`;
  return { ...reply, workspace_id: workspace.id, continued, message, checkout_warning: warning };
}

/** An agent that asks for another mission or workspace means it, and gets a session of its own. */
async function toContinue(
  database: Database,
  start: Start,
  input: Wish,
): Promise<Session | undefined> {
  const rows = await database
    .selectFrom("sessions")
    .selectAll()
    .where("token_id", "=", start.principal.tokenId)
    .where("ended_at", "is", null)
    .where((eb) =>
      eb.or([eb("id", "=", start.continue ?? 0), eb("start_key", "=", start.key || "")]),
    )
    .execute();
  const fitting = rows.filter(
    (row) =>
      row.workspace_id === (input.workspace_id ?? row.workspace_id) &&
      row.mission_id === (input.mission_id ?? row.mission_id),
  );
  const row = fitting.find(({ id }) => id === start.continue) ?? fitting[0];
  return row && sessionIn(row);
}

/** The hooks' session that the agent passed over would else be listed as its neighbour. */
async function closeIfUnused(start: Start, successor: Session): Promise<void> {
  const { database } = start.context;
  const left = await toContinue(database, { ...start, key: undefined }, {});
  if (left === undefined || left.reports.hook + left.reports.model > 0) return;
  if (left.briefing !== null && left.lastBrief !== "short") return;
  await closeSession(database, left, start.principal, `Replaced by session ${successor.id}.`);
}

async function chooseWorkspace(
  database: Database,
  principal: Principal,
  id: number | undefined,
): Promise<Workspace | WorkspaceChoice> {
  if (id !== undefined) return reachWorkspace(database, principal, id);
  const workspaces = await workspacesInReach(database, principal).orderBy("id").execute();
  if (workspaces.length === 0) throw new Refusal("not-found", NO_WORKSPACES);
  return workspaces.length === 1 ? workspaces[0]! : { guidance: ASK_WHICH, workspaces };
}

async function chooseMission(
  database: Database,
  workspace: Workspace,
  named: StartInput["mission_id"],
): Promise<number | undefined> {
  if (named === undefined) return undefined;
  const missions = workspaceRecords(MISSION, workspace);
  // A model may put an id in quotes.
  const keyOrId = /^\d{1,9}$/.test(String(named)) ? Number(named) : named;
  const { id } =
    (await findRecord(database, missions, named)) ??
    (await readRecord(database, missions, keyOrId));
  const { approved, isWithdrawn, content } = await loadMission(database, workspace, id);
  if (approved) return id;
  const state = isWithdrawn
    ? "has been withdrawn"
    : "is not approved. A lead must approve it first";
  const message = `The contract of mission ${id}, ${quote(content.title)}, ${state}.`;
  throw new Refusal("conflict", message);
}

/** In a workspace without repositories, it is neither known nor foreign yet. */
async function placeCheckout(
  { context }: Start,
  workspace: Workspace,
  { checkout, branch }: StartInput,
): Promise<{ isKnown: boolean; repository?: string | undefined; warning?: string | undefined }> {
  if (checkout === undefined) return { isKnown: false };
  const { code } = await groundsOf(context, workspace, { branch, checkoutMarks: checkout });
  const foreign = code.warnings.find(({ kind }) => kind === "foreign-checkout");
  return {
    isKnown: code.repositories.length > 0,
    repository: await repositoryOfCheckout(context.database, workspace.id, code, checkout),
    warning: foreign && wordWarning(foreign),
  };
}

async function openSession(
  database: Database,
  { principal, client, via, key }: Start,
  workspace: Workspace,
  input: Wish,
): Promise<Session> {
  const blank = rowOf({
    workspace_id: workspace.id,
    token_id: principal.tokenId,
    mission_id: input.mission_id ?? null,
    start_key: key || null,
    started_at: now(),
    last_seen_at: now(),
    ended_at: null,
    client,
    owner: principal.name,
    openedVia: via,
    phase: "starting",
    label: null,
    intent: input.intent || null,
    namedFiles: [],
    branch: input.branch || null,
    branches: [input.branch ?? ""],
    baseCommit: null,
    headCommit: null,
    worktreePath: null,
    progress: 0,
    pauseOrStop: null,
    obeyedPause: null,
    plan: null,
    footprint: NO_FOOTPRINT,
    pullRequest: null,
    pullRequestId: null,
    reports: { hook: 0, model: 0 },
    briefing: null,
    handedThrough: 0,
    health: NOT_BRIEFED,
    verdict: null,
  });
  const inserted = database.insertInto("sessions").values(blank).returningAll();
  const session = sessionIn(await inserted.executeTakeFirstOrThrow());
  const by = via === "hook" ? "a hook of" : "the model in";
  const name = client === "other" ? "an unlisted client" : client;
  await note({ database, session, actor: principal }, "started", `Opened by ${by} ${name}.`);
  await takeOver(database, principal, session);
  return session;
}
