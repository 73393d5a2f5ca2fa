import { MadebookError } from "../../../model/errors.js";
import { counted } from "../../../model/wording.js";
import type { Rulebook } from "../../../protocol/rules/rulebook.js";
import { readRulebookFiles } from "../../../workspace/rulebook/files.js";
import { describePlace, type Mistake, type Path } from "../../../workspace/rulebook/places.js";
import { printNotice } from "../../output.js";

const MISTAKES_SHOWN = 20;

export interface RulebookFiles {
  readonly rulebook: Rulebook;
  /** Reports a mistake that was found later, at the line that `path` leads to. */
  refuseAt(path: Path, message: string): never;
}

export async function readRulebook(paths: readonly string[]): Promise<RulebookFiles> {
  const parsed = await readRulebookFiles(paths);
  if ("mistakes" in parsed) refuse(parsed.mistakes);
  return {
    rulebook: parsed.rulebook,
    refuseAt: (path, message) => refuse([{ place: parsed.placeOf(path), message }]),
  };
}

function refuse(mistakes: readonly Mistake[]): never {
  for (const { place, message } of mistakes.slice(0, MISTAKES_SHOWN)) {
    printNotice(place ? `${describePlace(place)}: ${message}` : message);
  }
  const found = counted(mistakes.length, "mistake");
  throw new MadebookError("invalid-input", `Nothing was applied: the rulebook has ${found}.`);
}
