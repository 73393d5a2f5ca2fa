import type { FileId } from "../model/files.js";
import { naming, type Document } from "./document.js";
import type { Evidence } from "./proposal.js";
import type { Survey } from "./survey.js";

const IMPORT_LINE =
  /\b(?:import|from|require|require_relative|use|using|include|mod)\b|^\s*(?:\w+ )?"[^"]+"$/;
const FOLDER_STEMS = /^(?:index|__init__|mod|lib)$/;

/** The line of `document` that reaches the file `to`. The index keeps no lines for its edges. */
export function citeImport(survey: Survey, document: Document, to: FileId): Evidence {
  const parts = survey
    .pathOf(to)
    .replace(/(?:\.d)?\.\w+$/, "")
    .split("/");
  if (FOLDER_STEMS.test(parts.at(-1)!) && parts.length > 1) parts.pop();
  const mentions = (line: string, count: number): boolean =>
    naming(parts.slice(-count).join(" "))(line.replace(/[/.:\\]+/g, " "));
  const inFolder = parts.slice(0, -1).slice(-2).join(" ");
  return document.citeBest(
    (line) => IMPORT_LINE.test(line) && mentions(line, 2),
    (line) => IMPORT_LINE.test(line) && mentions(line, 1),
    (line) =>
      IMPORT_LINE.test(line) &&
      inFolder !== "" &&
      line.replace(/[/.:\\]+/g, " ").includes(inFolder),
    (line) => mentions(line, 1),
  );
}
