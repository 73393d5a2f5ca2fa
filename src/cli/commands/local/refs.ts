import { printJson } from "../../output.js";
import { printReferences } from "../answers.js";
import { answerOf, type SourceFlags } from "./open.js";

export interface RefsFlags extends SourceFlags {
  readonly file?: string;
}

export async function runRefs(source: string, symbol: string, flags: RefsFlags): Promise<void> {
  const references = await answerOf(source, flags, (repository) =>
    repository.refs(symbol, { file: flags.file }),
  );
  if (flags.json) return printJson(references);
  printReferences(references, symbol);
}
