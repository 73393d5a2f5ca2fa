import { printJson } from "../../output.js";
import { printReferences } from "../answers.js";
import { openRepository, type SourceFlags } from "./open.js";

export interface RefsFlags extends SourceFlags {
  readonly file?: string;
}

export async function runRefs(source: string, symbol: string, flags: RefsFlags): Promise<void> {
  const references = (await openRepository(source, flags)).refs(symbol, { file: flags.file });
  if (flags.json) return printJson(references);
  printReferences(references, symbol);
}
