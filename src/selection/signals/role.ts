import type { FileRole } from "../../model/file-roles.js";
import type { FileId } from "../../model/files.js";
import { mentionedFiles } from "../evidence/mentioned-files.js";
import type { Search } from "../search.js";
import { eachFile, type Measure, type Signal } from "./signal.js";

function isWanted(search: Search, file: FileId): boolean {
  if (search.task.wantedRoles.has(search.corpus.roleOf(file))) return true;
  const mentions = mentionedFiles(search).get(file) ?? [];
  return mentions.some(({ part, form }) => part === "title" && form === "path");
}

function unasked(...roles: FileRole[]): Measure {
  return eachFile(
    (search, file) => roles.includes(search.corpus.roleOf(file)) && !isWanted(search, file),
  );
}

/** Most tasks change source. Other kinds of file rank lower, unless the task asks for them. */
export const role: Signal = {
  name: "role",
  measures: {
    wanted: eachFile(isWanted),
    test: unasked("test", "fixture"),
    example: unasked("example", "benchmark"),
    docs: unasked("docs", "changelog"),
    other: unasked("config", "ci", "script", "data"),
  },
};
