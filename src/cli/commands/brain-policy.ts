import { inertLine } from "../../engine/section/text.js";
import { callApi, chooseWorkspace, connectionFrom } from "../../protocol/client.js";
import { printJson, printNotice, printText } from "../output.js";

export interface DraftFlags {
  readonly workspace?: string;
  readonly json?: boolean;
}

export async function runDraftPolicy(
  proposal: number | undefined,
  flags: DraftFlags,
): Promise<void> {
  const connection = connectionFrom(process.env);
  const id = await chooseWorkspace(connection, flags.workspace);
  if (proposal !== undefined) {
    const endpoint = "POST /workspaces/:id/brain/proposals/:proposal/policy";
    const policy = await callApi(connection, endpoint, { id, proposal });
    if (flags.json) return printJson(policy);
    printText(inertLine(`Policy ${policy.key} (${policy.status}): ${policy.content.name}`));
    if (policy.status === "draft")
      printNotice("It binds nobody until it is approved, under Policies in the console.");
    return;
  }
  const request = { id, query: { part: "standards" } } as const;
  const { proposals } = await callApi(connection, "GET /workspaces/:id/brain/proposals", request);
  const { entries } = await callApi(connection, "GET /workspaces/:id/brain/entries", request);
  const offers = [...proposals, ...entries].filter(({ companion }) => companion !== null);
  if (flags.json) printJson({ proposals: offers });
  else if (offers.length === 0)
    printNotice(
      "No proposal offers a policy. `madebook brain <source> --policies` prints all that history shows.",
    );
  else printText(offers.map((offer) => inertLine(`${offer.id}  ${offer.text}`)).join("\n"));
}
