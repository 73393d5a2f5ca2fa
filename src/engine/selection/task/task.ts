import type { FileRole } from "../../../model/files.js";
import { termsOfText } from "../../terms/terms.js";
import { compoundsIn } from "./compounds.js";
import { framesIn, type Frame } from "./frames.js";
import { quotesIn, type Quote } from "./quotes.js";
import { isLookup, withoutQuestion } from "./question.js";
import { linesOf, type TaskLine } from "./lines.js";
import { withoutLinks } from "./links.js";
import { namesIn, pathsIn, type NameMention, type PathMention } from "./mentions.js";
import { termsOfTask, type TaskTerm } from "./terms.js";
import { rolesHintedBy, rolesWantedBy } from "./wanted-roles.js";

export interface Task {
  readonly lines: readonly TaskLine[];
  /** The most important first. */
  readonly terms: readonly TaskTerm[];
  readonly compounds: readonly string[];
  /** The terms of the area that the title starts with: `fix(router):`, `router:`, `[router]`. */
  readonly scope: readonly string[];
  readonly paths: readonly PathMention[];
  readonly names: readonly NameMention[];
  readonly frames: readonly Frame[];
  readonly quotes: readonly Quote[];
  /** It asks where something is, and for no change. */
  readonly isLookup: boolean;
  readonly wantedRoles: ReadonlySet<FileRole>;
  readonly hintedRoles: ReadonlySet<FileRole>;
  /** From 1 for no words at all to 0 for a full report. */
  readonly brevity: number;
}

const SCOPE = /^\W?(?:\w+\(([^)]+)\)!?:|([\w/.-]+):|\[([^\]]+)\])/;
const TERMS_OF_FULL_REPORT = 60;

export function parseTask(text: string): Task {
  const written = linesOf(text);
  const lines = written.map(asSearched);
  const title = lines[0]?.text ?? "";
  const wantedRoles = rolesWantedBy(title);
  // People say "CI", and the files that they mean seldom do.
  if (wantedRoles.has("ci")) lines.push({ part: "prose", text: "ci workflows pipelines jobs" });

  const terms = termsOfTask(lines);
  const known = new Set(terms.map(({ term }) => term));
  const compounds = compoundsIn(lines).filter((term) => !known.has(term));
  const names = namesIn(lines);
  const scope = SCOPE.exec(title)?.slice(1).join("") ?? "";
  return {
    lines,
    terms,
    compounds,
    scope: termsOfText(scope.replaceAll("-", "_")).filter(
      (term) => known.has(term) || compounds.includes(term),
    ),
    paths: pathsIn(lines),
    names,
    frames: framesIn(written),
    quotes: quotesIn(written),
    isLookup: wantedRoles.size === 0 && isLookup(written, names),
    wantedRoles,
    hintedRoles: rolesHintedBy(title),
    brevity: Math.max(0, 1 - Math.log1p(terms.length) / Math.log(TERMS_OF_FULL_REPORT)),
  };
}

/** The `names` of a task, without the work of reading the rest. */
export function namesInTask(text: string): NameMention[] {
  return namesIn(linesOf(text).map(asSearched));
}

function asSearched({ part, text }: TaskLine): TaskLine {
  return { part, text: spelledOut(withoutLinks(part === "title" ? withoutQuestion(text) : text)) };
}

/** Code cannot put `+` or `#` in a name, so it writes these languages out. */
function spelledOut(text: string): string {
  return text.replace(/\bc\+\+/gi, "cpp").replace(/\b([cf])#(?!\w)/gi, "$1sharp");
}
