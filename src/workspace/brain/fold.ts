import { compareParts, type BrainPart } from "../../protocol/rules/brain-parts.js";
import { storable, USEFULNESS, type Proposal } from "./proposal.js";
import { inFolder } from "./survey.js";

export const LIST_KEY = "list of";

const TITLES: Partial<Record<BrainPart, string>> = {
  stack: "Stack",
  standards: "Tools",
  data_flow: "Compose services",
};

/** A package with less to say is named in the list of the repository. */
const FEWEST_ITEMS = 3;

/** Joins the small findings into one entry for each part and package. The most useful come first. */
export function folded(findings: readonly Proposal[]): Proposal[] {
  const all = findings.flatMap((finding) =>
    (finding.listings ?? []).map((listing) => ({ ...finding, ...listing })),
  );
  const stack = all.filter(({ part }) => part === "stack");
  const folds = new Map<string, Proposal>();
  for (const { part, usefulness, label, evidence, folder: home } of all) {
    const isPackage =
      part === "stack" && stack.filter((each) => each.folder === home).length >= FEWEST_ITEMS;
    const folder = isPackage ? home : "";
    const item = isPackage ? label : label + inFolder(home);
    const key = `${LIST_KEY} ${part} ${folder}`;
    const fold = folds.get(key);
    folds.set(key, {
      key,
      part,
      category: part === "standards" ? "Tools" : null,
      usefulness,
      folder,
      text: fold ? `${fold.text}; ${item}` : `${TITLES[part]}${inFolder(folder)}: ${item}`,
      evidence: [...(fold?.evidence ?? []), ...evidence],
    });
  }
  const place = ({ usefulness }: Proposal): number => USEFULNESS.indexOf(usefulness);
  return [
    ...findings.filter(({ listings }) => !listings),
    ...[...folds.values()].map(storable),
  ].sort((left, right) => place(left) - place(right) || compareParts(left.part, right.part));
}
