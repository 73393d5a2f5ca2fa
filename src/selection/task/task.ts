import type { FileRole } from "../../model/file-roles.js";
import { linesOf, type TaskLine } from "./lines.js";
import { withoutLinks } from "./links.js";
import { namesIn, pathsIn, type NameMention, type PathMention } from "./mentions.js";
import { termsOfTask, type TaskTerm } from "./terms.js";
import { rolesWantedBy } from "./wanted-roles.js";

export interface Task {
  readonly title: string;
  readonly lines: readonly TaskLine[];
  readonly terms: readonly TaskTerm[];
  readonly paths: readonly PathMention[];
  readonly names: readonly NameMention[];
  readonly wantedRoles: ReadonlySet<FileRole>;
}

export function parseTask(text: string): Task {
  const lines = linesOf(text).map(({ part, text }) => ({
    part,
    text: spelledOut(withoutLinks(text)),
  }));
  const title = lines[0]?.text ?? "";
  const wantedRoles = rolesWantedBy(title);
  // People say "CI", and the files that they mean seldom do.
  if (wantedRoles.has("ci")) lines.push({ part: "prose", text: "ci workflows pipelines jobs" });
  return {
    title,
    lines,
    terms: termsOfTask(lines),
    paths: pathsIn(lines),
    names: namesIn(lines),
    wantedRoles,
  };
}

/** Code cannot put `+` or `#` in a name, so it writes these languages out. */
function spelledOut(text: string): string {
  return text.replace(/\bc\+\+/gi, "cpp").replace(/\b([cf])#(?!\w)/gi, "$1sharp");
}
