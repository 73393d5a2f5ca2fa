// What follows the list of files: where to start, how sure that is, and how to get more.
import { counted } from "../../model/wording.js";
import type { SelectedDefinition } from "../selection/selection.js";
import { fullNameOf } from "../symbols/uses.js";
import type { Focus } from "./focus.js";
import { textOf, type PathLabel } from "./piece.js";

/** Who reads the section. A brief has no limit to raise. */
export type Reader = "selection" | "brief";

const RUNNERS_UP = 4;
const WEAK =
  "The match is weak: nothing stands out. Name a file, a symbol or an error message to narrow it.";
const HOW_TO_GET_MORE: Record<Reader, string> = {
  selection: "Give a limit or a budget, such as --limit 40, for more.",
  brief: "Give madebook_context other files or symbols, or another intent, for more.",
};

export function closingOf(focus: Focus, leftOut: number, reader: Reader, label: PathLabel): string {
  const lines = [
    focus.confidence === "weak" ? WEAK : "",
    focus.inTask.isAboutUses ? "" : startOf(focus, label),
    leftOut > 0
      ? `Not shown: ${counted(leftOut, "weaker match", "weaker matches")}. ${HOW_TO_GET_MORE[reader]}`
      : "",
  ].filter((line) => line !== "");
  return lines.length === 0 ? "" : `\n${textOf(lines)}`;
}

/** Entries are in the order of files and lines, so this is where the definitions' own order shows. */
function startOf({ confidence, definitions: [best, ...rest] }: Focus, label: PathLabel): string {
  if (best === undefined) return "";
  const nameOf = ({ definition }: SelectedDefinition): string => `\`${fullNameOf(definition)}\``;
  const place = `${label(best.file.repository, best.file.path)}:${best.definition.line}`;
  const isAlone = rest.every(({ probability }) => probability < best.probability / 2);
  const start = `${nameOf(best)} (${place}): ${best.reason}.`;
  if (confidence === "plain" && isAlone) return `One definition stands out, ${start}`;
  const names = rest.slice(0, RUNNERS_UP).map(nameOf);
  const next = [...new Set(names)].map((name) =>
    name === nameOf(best) ? `another ${name}` : name,
  );
  return `The likeliest definition is ${start}${next.length > 0 ? ` Then ${next.join(", ")}.` : ""}`;
}
