// Reads what a brief rests on. brief/ puts it together, and reads nothing.
import type { Code } from "../../engine/section/pipeline.js";
import type { SelectionRules } from "../../engine/selection/select.js";
import type { Warning } from "../../model/warnings.js";
import type { Workspace } from "../../platform/access/workspaces.js";
import type { Database } from "../../platform/control/database.js";
import type { Settings } from "../../platform/settings/settings.js";
import type { PartOf, Frozen, ReplyOf } from "../../protocol/endpoints.js";
import type { CheckoutMarks } from "../../protocol/sessions/inputs.js";
import { confirmedBrain } from "../brain/entries.js";
import type { Brief, BriefRequest } from "../brief/brief.js";
import type { Governance } from "../governance/governance.js";
import { loadGovernance, loadMission } from "../governance/in-force.js";
import type { Compute } from "../repositories/computation.js";
import type { Indexes } from "../repositories/indexes.js";
import { codeOfCheckout } from "../repositories/recognize.js";
import { answersOn } from "./answers.js";
import { type BriefBasis, briefAnswer, selectionAnswer } from "./computations.js";

/** The running service has all of this, and so has a preview without a server. */
export interface BriefContext {
  readonly database: Database;
  readonly settings: Pick<Settings, "limits" | "secretPatterns">;
  readonly indexes: {
    openWorkspace(id: number, branch?: string | null): Promise<Code>;
  };
  readonly compute: Compute;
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
  const { intent, files, symbols, budget } = request;
  const { code, ...basis } = await briefBasis(context, workspace, request);
  return context.compute(briefAnswer, code, {
    ...basis,
    request: { intent, files, symbols, budget },
  });
}

export async function briefBasis(
  context: BriefContext,
  workspace: Workspace,
  request: Standpoint & Pick<WorkspaceBriefRequest, "missionId">,
): Promise<BriefBasis & { readonly code: Code }> {
  const { database, settings } = context;
  const { missionId } = request;
  const mission = missionId ? await loadMission(database, workspace, missionId) : undefined;
  const { governance, code, rulebook } = await groundsOf(context, workspace, request);
  const brain = await confirmedBrain(database, rulebook?.workspaceId ?? workspace.id);
  const answers = mission ? await answersOn(database, mission.id, governance) : [];
  const rulebookWarnings = rulebook?.warnings;
  return {
    code,
    sources: { workspace, governance, brain, mission, answers, rulebookWarnings },
    rules: rulesIn(settings),
  };
}

/** One ranking and one budget over all of a workspace's repositories. */
export async function selectInWorkspace(
  {
    indexes,
    settings,
    compute,
  }: Pick<BriefContext, "settings" | "compute"> & { readonly indexes: Indexes },
  workspace: Workspace,
  request: PartOf<"POST /workspaces/:id/selection", "body", "output">,
): Promise<Frozen<ReplyOf<"POST /workspaces/:id/selection">>> {
  const code = await indexes.openWorkspace(workspace.id, request.branch);
  const input = { request, rules: rulesIn(settings) };
  const answer = await compute(selectionAnswer, code, input, indexes.readTexts.bind(indexes));
  const repositories = code.repositories.map((each) => ({ ...each, commit: each.index.commit }));
  return {
    ...answer,
    commit: repositories.length === 1 ? repositories[0]!.commit : null,
    repositories,
  };
}

function rulesIn({ limits, secretPatterns }: SelectionRules): SelectionRules {
  return { limits, secretPatterns };
}
