import { readRedacted } from "../../engine/indexing/read-redacted.js";
import { stateOf } from "../../engine/section/summary.js";
import { inertLine } from "../../engine/section/text.js";
import { counted, someOf } from "../../model/wording.js";
import { PART_TITLES } from "../../protocol/rules/brain-parts.js";
import { companionPolicy } from "../../workspace/brain/policy.js";
import type { Proposal } from "../../workspace/brain/proposal.js";
import { proposeBrain } from "../../workspace/brain/propose.js";
import { formatRulebook } from "../../workspace/rulebook/format.js";
import { printJson, printText, printNotice } from "../output.js";
import { openLocal, type SourceFlags } from "./local/open.js";

const MOST_PLACES = 4;

export interface BrainFlags extends SourceFlags {
  readonly policies?: boolean;
}

export async function runBrain(location: string, flags: BrainFlags): Promise<void> {
  const repository = await openLocal(location, flags);
  const { name, source, index } = repository;
  const proposals = await proposeBrain(index, (paths) => readRedacted(source, index, paths));
  const policies = proposals.flatMap(({ text, companion }) => {
    if (!companion) return [];
    const { key, content } = companionPolicy(text, companion);
    return { key, status: "draft", ...content };
  });
  if (flags.policies) {
    if (flags.json) return printJson({ policies });
    if (policies.length > 0) return printText(formatRulebook({ policies }));
    return printNotice("History shows no files that nearly always change together.");
  }
  if (flags.json) {
    const shown = proposals.map(({ part, category, text, folder, companion, evidence }) => ({
      part,
      category,
      text,
      folder: folder || null,
      companion: companion ?? null,
      evidence,
    }));
    return printJson({ commit: index.commit, proposals: shown });
  }

  const title = inertLine(
    `${name}, ${stateOf(repository)}: ${counted(proposals.length, "proposal")}`,
  );
  // The most useful come first, so a part can come up again.
  const lines = proposals.flatMap((proposal, position) => [
    ...(proposal.part === proposals[position - 1]?.part
      ? []
      : [`\n## ${PART_TITLES[proposal.part]}`]),
    describe(proposal),
  ]);
  printText([title, ...lines].join("\n"));
  if (policies.length > 0) printNotice("--policies prints what history shows as draft policies.");
}

function describe({ text, evidence }: Proposal): string {
  const places = someOf(
    [...new Set(evidence.map(({ path, line }) => `${path}:${line}`))],
    MOST_PLACES,
  );
  return inertLine(`- ${text}  [${places}]`);
}
