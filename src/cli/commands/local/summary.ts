import { unparsedForSelection, unparsedWarnings } from "../../../engine/graph/gaps.js";
import { summarize } from "../../../engine/indexing/summary.js";
import type { LocalRepository } from "../../../local/open.js";
import { counted, formatNumber } from "../../../model/wording.js";
import { printJson, printNotice, printTable } from "../../output.js";
import { openLocal, type SourceFlags } from "./open.js";

export async function runIndex(source: string, flags: SourceFlags): Promise<void> {
  const local = await openLocal(source, { ...flags, retry: true });
  const summary = summarize(local.run);
  const unparsed = unparsedForSelection(local.index, []);
  for (const warning of unparsedWarnings(unparsed, "answers may be incomplete"))
    printNotice(warning);
  if (flags.json) return printJson({ ...summary, uncommitted: local.index.uncommitted });

  const [parsed, reused, skipped] = [summary.parsed, summary.reused, summary.skipped].map(
    formatNumber,
  );
  const files = `${counted(summary.files, "file")} (${parsed} parsed, ${reused} reused)`;
  const counts = `${files}, ${skipped} skipped, ${counted(summary.edges, "edge")}`;
  printTable([[`Indexed ${describe(local)}: ${counts}.`]]);
}

function describe({ name, branch, index: { commit, uncommitted } }: LocalRepository): string {
  if (commit === null) return name;
  const state = `${branch === null ? "" : `, ${branch}`} at ${commit.slice(0, 7)}`;
  return name + state + (uncommitted ? " with uncommitted edits" : "");
}
