// Reads what a brief rests on. brief/ puts it together, and reads nothing.
import { withoutSecrets } from "../../engine/secrets/typed.js";
import { type Code, selectCode, sectionForTask } from "../../engine/section/pipeline.js";
import { DEFAULT_FILE_LIMIT } from "../../model/limits.js";
import { type Warning, wordWarnings } from "../../model/warnings.js";
import type { Workspace } from "../../platform/access/workspaces.js";
import type { Database } from "../../platform/control/database.js";
import type { Settings } from "../../platform/settings/settings.js";
import type { PartOf, Frozen, ReplyOf } from "../../protocol/endpoints.js";
import type { CheckoutMarks } from "../../protocol/sessions/inputs.js";
import { confirmedBrain } from "../brain/entries.js";
import type { Brief, BriefRequest } from "../brief/brief.js";
import { type BriefSources, compileBrief, definitionsOf } from "../brief/compile.js";
import type { Governance } from "../governance/governance.js";
import { loadGovernance, loadMission } from "../governance/in-force.js";
import type { Indexes } from "../repositories/indexes.js";
import { codeOfCheckout } from "../repositories/recognize.js";
import { answersOn } from "./answers.js";

/** The running service has all of this, and so has a preview without a server. */
export interface BriefContext {
  readonly database: Database;
  readonly settings: Pick<Settings, "limits" | "secretPatterns">;
  readonly indexes: {
    openWorkspace(id: number, branch?: string | null): Promise<Code>;
  };
  /** With no server, the rules and the code come from the session's own checkout. */
  readonly groundsInCheckout?: (workspace: Workspace, standpoint: Standpoint) => Promise<Grounds>;
}

/** Where a session works. */
export interface Standpoint {
  readonly branch?: string | null | undefined;
  readonly baseCommit?: string | null | undefined;
  readonly worktreePath?: string | null | undefined;
  /** Set while the checkout is not known to be one of the workspace's repositories. */
  readonly checkoutMarks?: CheckoutMarks | undefined;
}

/** What a brief rests on, and a session is held to. */
export interface Grounds {
  readonly governance: Governance;
  readonly code: Code;
  /** Set where the rules come from a committed file: the workspace that holds what it says. */
  readonly rulebook?: { readonly workspaceId: number; readonly warnings: readonly Warning[] };
}

export async function groundsOf(
  { database, indexes, groundsInCheckout }: BriefContext,
  workspace: Workspace,
  standpoint: Standpoint,
): Promise<Grounds> {
  if (groundsInCheckout) return groundsInCheckout(workspace, standpoint);
  const code = await indexes.openWorkspace(workspace.id, standpoint.branch);
  return {
    governance: await loadGovernance(database, workspace),
    code: await codeOfCheckout(database, workspace.id, code, standpoint.checkoutMarks),
  };
}

export interface WorkspaceBriefRequest extends BriefRequest, Standpoint {
  readonly missionId?: number | undefined;
}

export async function briefWorkspace(
  context: BriefContext,
  workspace: Workspace,
  request: WorkspaceBriefRequest,
): Promise<Brief> {
  return compileBrief(await briefSources(context, workspace, request), withoutSecrets(request));
}

export async function briefSources(
  context: BriefContext,
  workspace: Workspace,
  request: WorkspaceBriefRequest,
): Promise<BriefSources> {
  const { database, settings } = context;
  const { intent, files, symbols, missionId } = request;
  const mission = missionId ? await loadMission(database, workspace, missionId) : undefined;
  const { governance, code: opened, rulebook } = await groundsOf(context, workspace, request);
  const brain = await confirmedBrain(database, rulebook?.workspaceId ?? workspace.id);
  const answers = mission ? await answersOn(database, mission.id, governance) : [];
  const code = selectCode(
    opened,
    { task: intent, files, symbols, limit: DEFAULT_FILE_LIMIT },
    settings,
  );
  return {
    workspace,
    governance,
    brain,
    mission,
    answers,
    code,
    rulebookWarnings: rulebook?.warnings,
  };
}

/** One ranking and one budget over all of a workspace's repositories. */
export async function selectInWorkspace(
  { indexes, settings }: Pick<BriefContext, "settings"> & { readonly indexes: Indexes },
  workspace: Workspace,
  request: PartOf<"POST /workspaces/:id/selection", "body", "output">,
): Promise<Frozen<ReplyOf<"POST /workspaces/:id/selection">>> {
  const code = await indexes.openWorkspace(workspace.id, request.branch);
  const readTexts = request.bodies ? indexes.readTexts.bind(indexes) : undefined;
  const section = await sectionForTask(
    code,
    { ...request, task: request.intent, readTexts },
    settings,
  );
  const repositories = code.repositories.map((each) => ({ ...each, commit: each.index.commit }));
  return {
    ...section,
    commit: repositories.length === 1 ? repositories[0]!.commit : null,
    repositories,
    files: section.files.map((file) => ({ ...file, repository: file.repository.name })),
    definitions: definitionsOf(section),
    warnings: wordWarnings(section.warnings),
  };
}
