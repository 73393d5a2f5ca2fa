import { append } from "../../model/lists.js";
import { code, listed } from "../../model/wording.js";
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

interface Item extends Proposal {
  readonly label: string;
  /** Where it was found, and whose list it is in. */
  readonly home: string;
  readonly folder: string;
}

/** Joins the small findings into one entry for each part and package. The most useful come first. */
export function folded(findings: readonly Proposal[]): Proposal[] {
  const all = findings.flatMap((finding) =>
    (finding.listings ?? []).map((listing) => ({ ...finding, ...listing })),
  );
  const stack = all.filter(({ part }) => part === "stack");
  const lists = new Map<string, Item[]>();
  for (const { folder: home, ...rest } of all) {
    const isPackage =
      rest.part === "stack" && stack.filter((each) => each.folder === home).length >= FEWEST_ITEMS;
    const folder = isPackage ? home : "";
    const key = `${LIST_KEY} ${rest.part} ${folder}`;
    append(lists, key, { ...rest, home, folder });
  }
  const place = ({ usefulness }: Proposal): number => USEFULNESS.indexOf(usefulness);
  return [
    ...findings.filter(({ listings }) => !listings),
    ...[...lists].map(([key, items]) => storable(listOf(key, items))),
  ].sort((left, right) => place(left) - place(right) || compareParts(left.part, right.part));
}

/** What several folders have is named once. */
function listOf(key: string, items: readonly Item[]): Proposal {
  const { part, usefulness, folder } = items.at(-1)!;
  const named = [...new Set(items.map(({ label }) => label))].map((label) => {
    const homes = new Set(items.filter((each) => each.label === label).map(({ home }) => home));
    if (homes.has(folder)) return label;
    return `${label}, in ${listed([...homes].map((home) => code(`${home}/`)))}`;
  });
  return {
    key,
    part,
    category: part === "standards" ? "Tools" : null,
    usefulness,
    folder,
    text: `${TITLES[part]}${inFolder(folder)}: ${named.join("; ")}`,
    evidence: items.flatMap(({ evidence }) => evidence),
  };
}
