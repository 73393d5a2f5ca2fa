import { opening, proseOf } from "../prose.js";
import type { Proposal } from "../proposal.js";
import type { Survey } from "../survey.js";

const RECORD =
  /(?:^|\/)(?:adrs?|decisions|decision-records|architecture-decisions)\/(?:adr[_-]?)?\d[^/]*\.(?:md|rst|adoc)$/i;
const NOT_IN_FORCE =
  /superseded by|^\W*(?:superseded|deprecated|rejected|proposed|draft|withdrawn)/i;
const MOST_RECORDS = 30;
const LONGEST = 500;

/** The decision of each architecture decision record that is in force. */
export async function detectDecisionRecords(survey: Survey): Promise<Proposal[]> {
  const records = survey.index.files.filter(
    (file) => RECORD.test(file.path) && !/template/i.test(file.path) && file.origin === "own",
  );
  const documents = await survey.read(records.slice(-MOST_RECORDS).map(({ path }) => path));
  return [...documents.values()].flatMap((document) => {
    const passages = proseOf(document);
    const under = (heading: RegExp): typeof passages =>
      passages.filter(({ headings }) => heading.test(headings.at(-1) ?? ""));
    const statuses = [
      ...under(/^status/i).map(({ text }) => text),
      ...document.lines.flatMap((line) => /^\W*status\W+(.*)/i.exec(line)?.[1] ?? []),
    ];
    const [decision, ...rest] = under(/^decision(?: outcome)?s?$/i);
    if (!decision || statuses.some((status) => NOT_IN_FORCE.test(status))) return [];

    const items = rest.filter(({ leadIn }) => leadIn === decision.text).map(({ text }) => text);
    const title =
      decision.headings.length > 1
        ? decision.headings[0]!.replace(/^(?:adr[ -]?)?\d+[.:]?\s*(?:- )?/i, "")
        : "";
    const text = opening(`${decision.text} ${items.join("; ")}`, LONGEST);
    return {
      key: `record ${document.path}`,
      part: "architecture",
      category: null,
      usefulness: "statement",
      text: title === "" ? text : `${title}: ${text}`,
      evidence: [document.cite(decision.position)],
    };
  });
}
