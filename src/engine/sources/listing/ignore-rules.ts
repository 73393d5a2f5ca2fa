import { folderOf } from "../../../model/paths.js";
import { inherited, type Line, NestedRules } from "./nested-rules.js";

/** Nested ignore files, with git's meaning: the nearest decides, and a folder takes all it holds. */
export class IgnoreRules {
  readonly #rules = new NestedRules<boolean>();

  readonly #ignoresAllIn = inherited(
    false,
    (isInIgnored, folder) =>
      isInIgnored || (folder !== "" && this.#rules.saidOf(folder, "folder") === true),
  );

  /** Add a folder's file before asking about anything in that folder. */
  add(file: string, text: string): void {
    const lines = text.split("\n").filter((line) => line !== "" && !line.startsWith("#"));
    this.#rules.add(file, lines.map(ruleIn));
  }

  ignores(path: string, kind: "file" | "folder" = "file"): boolean {
    if (this.#rules.isEmpty) return false;
    return this.#ignoresAllIn(folderOf(path)) || this.#rules.saidOf(path, kind) === true;
  }
}

/** Spaces at the end are dropped, but for one that a backslash keeps. */
function ruleIn(line: string): Line<boolean> {
  let end = 0;
  for (let at = 0; at < line.length; at++) {
    if (line[at] === "\\") end = ++at + 1;
    else if (line[at] !== " ") end = at + 1;
  }
  const isNegated = line.startsWith("!");
  return { pattern: line.slice(Number(isNegated), end), says: !isNegated };
}
