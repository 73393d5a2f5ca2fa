import { MadebookError } from "../../model/errors.js";
import type { FileId } from "../../model/files.js";
import { joinPath, nameOf } from "../../model/paths.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { positionsInside } from "../snapshot/path-order.js";

export type Place =
  | { readonly kind: "file"; readonly path: string; readonly file: FileId }
  | { readonly kind: "folder"; readonly path: string; readonly files: readonly FileId[] };

const MAX_SUGGESTIONS = 3;

/** The file or folder that a person means by a path such as `./src/` or `src\a.ts`. */
export function placeAt(index: RepositoryIndex, typed: string): Place {
  const tidied = typed.trim().replaceAll("\\", "/");
  for (const path of [joinPath("", typed), joinPath("", tidied)]) {
    if (path === undefined) continue;
    const file = index.fileAt(path);
    if (file !== undefined) return { kind: "file", path, file };
    const files = positionsInside(index.files, path);
    if (files.length > 0 || path === "") return { kind: "folder", path, files };
  }
  throw new MadebookError("invalid-input", whyMissing(index, typed, tidied));
}

function whyMissing(index: RepositoryIndex, typed: string, tidied: string): string {
  const quoted = JSON.stringify(typed);
  const path = joinPath("", tidied);
  const skipped = index.skipped.find((file) => file.path === path);
  if (skipped)
    return `${quoted} is not indexed (${skipped.reason}), so it has no place in the graph, and what depends on it is not known.`;

  const name = nameOf(tidied).toLowerCase();
  const namesakes = index.files
    .filter((file) => nameOf(file.path).toLowerCase() === name)
    .slice(0, MAX_SUGGESTIONS)
    .map((file) => JSON.stringify(file.path));
  const advice =
    namesakes.length > 0
      ? `Did you mean ${namesakes.join(" or ")}?`
      : "Give a path from the repository's root.";
  return `No indexed file or folder is named ${quoted}. ${advice}`;
}
