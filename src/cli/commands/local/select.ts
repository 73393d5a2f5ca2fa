import type { Repository, SelectedFile, Selection } from "../../../local/api.js";
import { readSettings } from "../../../platform/settings/settings.js";
import { printJson, printNotice, printTable, printText } from "../../output.js";
import { readTask } from "../../task.js";
import type { SelectionFlags } from "../selection-options.js";
import { answerOf, openRepository, type SourceFlags } from "./open.js";

export interface SelectFlags extends SourceFlags, SelectionFlags {
  readonly explain?: boolean;
}

export async function runSelect(
  source: string,
  words: string | undefined,
  flags: SelectFlags,
): Promise<void> {
  const task = await readTask(words, flags, readSettings().limits);
  const { file: files, symbol: symbols, limit, budget, bodies, explain } = flags;
  const select = (repository: Repository): Promise<Selection> =>
    repository.select(task, { files, symbols, limit, budget, bodies, explain });
  // Bodies are read from the disk, which may happen only once it has been listed.
  const selection = bodies
    ? await select(await openRepository(source, flags))
    : await answerOf(source, flags, select);
  if (flags.json) return printJson(selection);

  if (explain) printTable(selection.files.flatMap(explanationOf));
  else printText(selection.text);
  for (const warning of selection.warnings) printNotice(warning);
}

function explanationOf(file: SelectedFile, position: number): string[][] {
  const shares = (file.signals ?? []).map(
    ({ name, share }) => `   ${share.toFixed(2).padStart(6)}  ${name}`,
  );
  const title = `${position + 1}. ${file.path} (${file.via}, score ${file.score.toFixed(2)}): ${file.reason}`;
  return [title, ...shares].map((line) => [line]);
}
