import { readBlobs } from "../../engine/sources/git/blobs.js";
import type { Git } from "../../engine/sources/git/command.js";
import { RULEBOOK_FILE } from "../../model/paths.js";
import type { Workspace } from "../../platform/access/workspaces.js";
import type { Database } from "../../platform/control/database.js";
import { Refusal } from "../../platform/control/refusal.js";
import { applyAlone } from "../../workspace/rulebook/apply.js";
import { RulebookConflict } from "../../workspace/rulebook/conflict.js";
import { readCommittedRulebook, cannotCheck } from "../../workspace/rulebook/files.js";
import type { Mistake } from "../../workspace/rulebook/places.js";
import { actorIn } from "./state.js";

interface Committed {
  readonly commit: string;
  readonly mode: string;
  readonly blob: string;
}

/** Gives what applies the file to an empty workspace. Either step refuses a file with mistakes. */
export async function readCommitted(
  git: Git,
  file: Committed,
): Promise<(changes: Database, workspace: Workspace) => Promise<void>> {
  const parsed = await readCommittedRulebook(
    (files, maxBytes) => readBlobs(git, files, maxBytes),
    file.mode.startsWith("100") ? file.blob : undefined,
  );
  if ("mistakes" in parsed) throw broken(file, parsed.mistakes);
  return async (changes, workspace) => {
    try {
      await applyAlone(changes, actorIn(workspace), workspace, parsed.rulebook);
    } catch (error) {
      if (!(error instanceof RulebookConflict)) throw error;
      throw broken(file, [{ place: parsed.placeOf(error.path), message: error.message }]);
    }
  };
}

function broken({ commit }: Committed, mistakes: readonly Mistake[]): Refusal {
  const cause = cannotCheck(`${RULEBOOK_FILE} in commit ${commit.slice(0, 7)}`, mistakes);
  return new Refusal("conflict", `${cause} Mend the file and commit it.`);
}
