import { clipped } from "../../../model/wording.js";
import type { Matter } from "../../../protocol/sessions/matters.js";
import { heading, labelled, lines } from "../layout.js";
import type { Item } from "../section.js";

export interface MissionAnswer extends Pick<Matter, "id" | "title" | "request"> {
  readonly answer: NonNullable<Matter["answer"]>;
}

/** The asker's words only set the scene, so the room goes to the answer. */
const LONGEST_QUESTION = 400;
const ONE_SESSION = "It was for one session, and the rule still holds";

/** The oldest are dropped first, and all before anything whose rank is below `firstRank`. */
export function answerItems(answers: readonly MissionAnswer[], firstRank: number): Item[] {
  return answers.map(({ id, title, request, answer }, position) => ({
    text: lines(
      heading(3, `${request ? "Answered" : "Ruled"} on this mission: ${title}`),
      request
        ? labelled("Asked", clipped(request.question ?? "", LONGEST_QUESTION))
        : labelled("Ruling", `${answer.outcome}. ${ONE_SESSION}.`),
      proposalLine(request?.proposal ?? "", answer.outcome),
      labelled("Answer", answer.text),
      labelled("By", answer.by),
    ),
    rank: firstRank + answers.length - position,
    entry: {
      kind: "answer",
      reference: title,
      entity: `matter:${id}`,
      version: null,
      reason: "was given on this mission",
    },
  }));
}

function proposalLine(proposal: string, outcome: MissionAnswer["answer"]["outcome"]): string {
  if (outcome === "approved") return labelled("Approved proposal", proposal);
  return labelled(outcome ? "Rejected proposal" : "Proposed", clipped(proposal, LONGEST_QUESTION));
}
