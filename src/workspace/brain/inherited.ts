// What people decided outlasts a change of the detectors: of a key, of a wording, or their removal.
import type { Database } from "../../platform/control/database.js";
import { claimOf, type Proposal } from "./proposal.js";
import { entryOf, note, type Row } from "./rows.js";
import type { Survey } from "./survey.js";

/** An earlier release found it. Items of the stack have kept their keys and their words. */
export function isInherited({ finding, position, status, part }: Row): boolean {
  return finding !== null && position === null && status !== "proposed" && part !== "stack";
}

/** The ids of the inherited entries whose quoted lines are all still there. */
export async function stillShown(survey: Survey, inherited: readonly Row[]): Promise<Set<number>> {
  const shown = inherited.map(async (row) => {
    const { evidence } = entryOf(row);
    const documents = await survey.read(evidence.map(({ path }) => path));
    const isThere = evidence.every(({ path, quote }) => {
      const document = documents.get(path);
      return document?.lines.some((_, position) => document.cite(position).quote === quote);
    });
    return isThere && evidence.length > 0 ? row.id : [];
  });
  return new Set((await Promise.all(shown)).flat());
}

/** Ties each decided entry to the finding that says the same today. Its words stay. */
export async function followFindings(
  database: Database,
  rows: readonly Row[],
  findings: readonly Proposal[],
  shown: ReadonlySet<number>,
): Promise<void> {
  const decided = rows.filter(({ status, replaces }) => status !== "proposed" && replaces === null);
  const taken = new Set(decided.map(({ finding }) => finding));
  for (const row of decided) {
    const isUnchanged = shown.has(row.id) && row.flag === null;
    const same =
      findings.find(({ key }) => key === row.finding) ??
      findings.find((finding) => !taken.has(finding.key) && saysTheSame(row, finding, isUnchanged));
    if (!same || (same.key === row.finding && !isUnchanged)) continue;
    taken.add(same.key);
    await note(database, row, { finding: same.key, found_text: same.text });
  }
}

function saysTheSame(row: Row, { key, text, evidence }: Proposal, isUnchanged: boolean): boolean {
  const [cited] = entryOf(row).evidence;
  const isOneStatement =
    [key, row.finding!].every((each) => each.startsWith("statement ")) &&
    cited?.path === evidence[0]!.path &&
    cited.quote === evidence[0]!.quote;
  return claimOf(row.found_text!) === claimOf(text) || (isUnchanged && isOneStatement);
}
