// `impact` and `refs`, asked of a server, where they reach the workspace's other repositories.
import { MadebookError } from "../../../model/errors.js";
import { callApi, connectionFrom } from "../../../protocol/client.js";
import { printImpact, printReferences } from "../answers.js";
import { printJson } from "../../output.js";
import { idOf } from "./repositories.js";

export interface QuestionFlags {
  readonly workspace?: string;
  readonly branch?: string;
  readonly symbol?: string;
  readonly file?: string;
  readonly json?: boolean;
}

const server = connectionFrom(process.env);

export async function impact(
  repository: string,
  files: string[],
  flags: QuestionFlags,
): Promise<void> {
  const { symbol, file, branch } = flags;
  if ((symbol === undefined) === (files.length === 0)) {
    const message = "Name either the files and folders whose impact you want, or one --symbol.";
    throw new MadebookError("invalid-input", message);
  }
  const id = await idOf(repository, flags);
  const answer = await callApi(server, "POST /repositories/:id/impact", {
    id,
    body: { files, symbol, file, branch },
  });
  if (flags.json) printJson(answer);
  else printImpact(answer, symbol ?? files.join(" or "));
}

export async function refs(
  repository: string,
  symbol: string,
  flags: QuestionFlags,
): Promise<void> {
  const { file, branch } = flags;
  const id = await idOf(repository, flags);
  const answer = await callApi(server, "POST /repositories/:id/refs", {
    id,
    body: { symbol, file, branch },
  });
  if (flags.json) printJson(answer);
  else printReferences(answer, symbol);
}
