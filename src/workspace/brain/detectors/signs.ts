import { folderOf } from "../../../model/paths.js";
import type { Proposal } from "../proposal.js";
import { type Survey, inFolder } from "../survey.js";
import { SIGNS } from "../tables/signs.js";

const MOST_FILES_A_SIGN = 40;
/** A tool's own folder speaks for the folder above it. */
const TOOL_FOLDER = /(?:^|\/)\.[\w-]+(?:\/workflows)?$/;

/** Runtimes, platforms, linters, formatters and strictness, from the files that configure them. */
export async function detectSigns(survey: Survey): Promise<Proposal[]> {
  const candidates = SIGNS.map((sign) => ({
    sign,
    places: survey.setupFiles
      .flatMap((path) =>
        sign.places.flatMap(([file, line], rank) =>
          file.test(path) ? [{ path, line, rank }] : [],
        ),
      )
      .slice(0, MOST_FILES_A_SIGN)
      .sort(
        (left, right) => scopeDepth(left.path) - scopeDepth(right.path) || left.rank - right.rank,
      ),
  }));
  const documents = await survey.read(
    candidates.flatMap(({ places }) => places.map(({ path }) => path)),
  );

  return candidates.flatMap(({ sign: { key, part, category, text }, places }): Proposal | [] => {
    for (const { path, line } of places) {
      const document = documents.get(path);
      const position =
        document?.find((each) => (line ? line.test(each) : each.trim() !== "")) ?? -1;
      if (!document || (line && position < 0)) continue;
      const value = line?.exec(document.lines[position]!)?.[1]?.trim() ?? "";
      const label = text.replace("$1", () => value);
      const folder = scopeOf(path);
      const evidence = [document.cite(Math.max(0, position))];
      const found = { key, part, category, text: label + inFolder(folder), evidence, folder };
      if (category === "Commits" || category === "Testing")
        return { ...found, usefulness: "convention" };
      const usefulness = part === "stack" ? "inventory" : "convention";
      return { ...found, usefulness, listings: [{ folder, label }] };
    }
    return [];
  });
}

function scopeOf(path: string): string {
  return folderOf(path).replace(TOOL_FOLDER, "");
}

function scopeDepth(path: string): number {
  return scopeOf(path).split("/").filter(Boolean).length;
}
