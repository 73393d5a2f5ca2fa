import type { Code, TextReader } from "../../engine/section/pipeline.js";
import { stillShown } from "./inherited.js";
import type { Proposal } from "./proposal.js";
import { findingsOf } from "./propose.js";
import type { Row } from "./rows.js";
import { Survey } from "./survey.js";

function surveyOf({ repositories: [repository] }: Code, readTexts: TextReader): Survey {
  return new Survey(repository!.index, (paths) => readTexts(repository!, paths));
}

export function findingsAnswer(code: Code, _: null, readTexts: TextReader): Promise<Proposal[]> {
  return findingsOf(surveyOf(code, readTexts));
}

export function stillShownAnswer(
  code: Code,
  inherited: readonly Row[],
  readTexts: TextReader,
): Promise<Set<number>> {
  return stillShown(surveyOf(code, readTexts), inherited);
}
