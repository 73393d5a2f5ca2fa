// A brief without a server. The rulebook goes into a database in memory, so that the preview takes
// the same path as the real thing.
import { DEFAULT_ORGANIZATION_ID } from "../../../platform/access/principal.js";
import { createWorkspace, type Workspace } from "../../../platform/access/workspaces.js";
import type { BriefRequest } from "../../../workspace/brief/brief.js";
import { briefWorkspace } from "../../../workspace/briefing/briefing.js";
import type { Database } from "../../../platform/control/database.js";
import { openDatabase } from "../../../platform/control/open.js";
import { asStored } from "../../../platform/control/stored.js";
import { findRecord, workspaceRecords } from "../../../workspace/governance/records.js";
import { MadebookError } from "../../../model/errors.js";
import type { Warning } from "../../../model/warnings.js";
import type { ReplyOf } from "../../../protocol/endpoints.js";
import { compiledBrief } from "../../../protocol/operations/briefs.js";
import { MISSION } from "../../../protocol/rules/kinds.js";
import { computeHere } from "../../../workspace/repositories/computation.js";
import { applyAlone } from "../../../workspace/rulebook/apply.js";
import { RulebookConflict } from "../../../workspace/rulebook/conflict.js";
import { readSettings } from "../../../platform/settings/settings.js";
import { openLocal } from "../local/open.js";
import { readRulebook, type RulebookFiles } from "./rulebook-files.js";

export interface PreviewFlags {
  readonly source?: string;
  readonly ref?: string;
  readonly rulebook?: string[];
  readonly mission?: string;
}

const ACTOR = { organizationId: DEFAULT_ORGANIZATION_ID, tokenId: null, name: "preview" };

export async function previewBrief(
  request: BriefRequest,
  flags: PreviewFlags,
): Promise<ReplyOf<"POST /workspaces/:id/brief">> {
  const files = await readRulebook(flags.rulebook ?? []);
  const repositories = flags.source === undefined ? [] : [await openLocal(flags.source, flags)];
  const warnings: Warning[] = repositories.length === 0 ? [{ kind: "no-repository" }] : [];
  const indexes = { openWorkspace: () => Promise.resolve({ repositories, warnings }) };
  const database = await openDatabase({ kind: "sqlite", path: ":memory:" });
  try {
    const workspace = await createWorkspace(database, ACTOR, repositories[0]?.name ?? "Preview");
    await load(database, workspace, files);
    const missionId = await idOfMission(database, workspace, flags.mission);
    const context = { database, settings: readSettings(), indexes, compute: computeHere };
    return asStored(
      compiledBrief,
      await briefWorkspace(context, workspace, { ...request, missionId }),
    );
  } finally {
    await database.destroy();
  }
}

async function load(database: Database, workspace: Workspace, files: RulebookFiles): Promise<void> {
  try {
    await applyAlone(database, ACTOR, workspace, files.rulebook);
  } catch (error) {
    if (error instanceof RulebookConflict) files.refuseAt(error.path, error.message);
    throw error;
  }
}

async function idOfMission(
  database: Database,
  workspace: Workspace,
  key: string | undefined,
): Promise<number | undefined> {
  if (key === undefined) return undefined;
  const mission = await findRecord(database, workspaceRecords(MISSION, workspace), key);
  if (mission !== undefined) return mission.id;
  throw new MadebookError("invalid-input", `The rulebook has no mission with the key "${key}".`);
}
