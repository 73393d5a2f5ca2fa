import type { ListedFile } from "../../../local/api.js";
import { counted } from "../../../model/wording.js";
import { printJson, printTable } from "../../output.js";
import { openRepository, type SourceFlags } from "./open.js";

export async function runFiles(source: string, flags: SourceFlags): Promise<void> {
  const listing = (await openRepository(source, flags)).files();
  if (flags.json) return printJson(listing);
  printTable([
    ...listing.files.map((file) => [file.path, file.language, ...notesOn(file)]),
    ...listing.skipped.map(({ path, reason }) => [path, "skipped", reason]),
  ]);
}

function notesOn({ utf8, redactions, degraded, problem }: ListedFile): string[] {
  const notes = [
    !utf8 && "not UTF-8",
    redactions > 0 && `${counted(redactions, "value")} redacted`,
    degraded !== undefined && `words only (${degraded})`,
    problem,
  ].filter((note) => typeof note === "string");
  return notes.length === 0 ? [] : [notes.join("; ")];
}
