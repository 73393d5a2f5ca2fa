import type { Impact, Dependent } from "../../model/answers.js";
import { MadebookError } from "../../model/errors.js";
import type { FileId } from "../../model/files.js";
import { LANGUAGES } from "../../model/languages.js";
import type { Neighbour } from "../../model/links.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { filesBehind, onlyPassesOn, takesWhole } from "./barrels.js";
import { gapsInDependents } from "./gaps.js";
import { type Place, placeAt } from "./places.js";
import { isTest } from "./tests-of.js";

export interface Step extends Pick<Dependent, "certain" | "route"> {
  readonly file: FileId;
  readonly distance: number;
  readonly through: FileId;
}

/** What depends on these files or folders, however far away. `spread` may know more than imports. */
export function impactOf(
  index: RepositoryIndex,
  paths: readonly string[],
  spread = spreadOf,
): Impact {
  if (paths.length === 0 || paths.some((path) => path.trim() === "")) {
    throw new MadebookError("invalid-input", "Name each file or folder whose impact you want.");
  }
  const places = [...new Set(paths)].map((path) => placeAt(index, path));
  const changed = inPathOrder(
    new Set(places.flatMap((place) => (place.kind === "file" ? [place.file] : place.files))),
  );
  const pathOf = (file: FileId): string => index.files[file]!.path;

  const dependents: Dependent[] = [];
  const tests: Dependent[] = [];
  const steps = spread(index, changed);
  for (const { file, distance, through, ...doubt } of steps) {
    const dependent = { path: pathOf(file), distance, through: pathOf(through), ...doubt };
    dependents.push(dependent);
    if (isTest(index, file)) tests.push(dependent);
  }
  const meant = inPathOrder(new Set(places.flatMap((place) => filesMeantBy(index, place))));
  const gaps = gapsInDependents(
    index,
    meant,
    steps.map(({ file }) => file),
  );
  const complete = gaps.warnings.length === 0;
  return { commit: index.commit, files: changed.map(pathOf), dependents, tests, complete, ...gaps };
}

/** Whoever asks about a folder of code does not wonder what imports its README. */
function filesMeantBy(index: RepositoryIndex, place: Place): readonly FileId[] {
  if (place.kind === "file") return [place.file];
  const code = place.files.filter((file) =>
    ["code", "markup"].includes(LANGUAGES[index.files[file]!.language].category),
  );
  return code.length > 0 ? code : place.files;
}

/**
 * Each dependent once, nearest first. A file that only re-exports a change is a dependent, but its
 * own definitions are not touched, and so neither are those who use them.
 */
export function spreadOf(index: RepositoryIndex, changed: readonly FileId[]): Step[] {
  const steps: Step[] = [];
  const listed = new Set(changed);
  const touched = new Set(changed);
  const rerouted = filesBehind(index, changed);
  for (const file of changed) rerouted.delete(file);

  function carries(link: Neighbour, used: FileId, distance: number): boolean {
    if (distance === 1) return true;
    const takesChange =
      link.reach !== "barrel" &&
      (touched.has(used) || link.kind === "re-export" || takesWhole(index, link, used));
    // Whoever takes names from an unchanged barrel has links to the files that define them. Only a
    // change to a barrel further along the way can send those names elsewhere.
    return takesChange || index.linksFrom(link.file).some(({ file }) => rerouted.has(file));
  }

  for (let ring = changed, distance = 1; ring.length > 0; distance++) {
    const through = new Map<FileId, FileId>();
    const newlyTouched = new Set<FileId>();
    for (const used of ring) {
      for (const link of index.linksTo(used)) {
        if (touched.has(link.file) || !carries(link, used, distance)) continue;
        if (!listed.has(link.file) && !through.has(link.file)) through.set(link.file, used);
        if (!onlyPassesOn(index, link)) newlyTouched.add(link.file);
      }
    }
    for (const file of inPathOrder(through.keys())) {
      steps.push({ file, distance, through: through.get(file)! });
      listed.add(file);
    }
    for (const file of newlyTouched) touched.add(file);
    ring = inPathOrder(new Set([...through.keys(), ...newlyTouched]));
  }
  return steps;
}

function inPathOrder(files: Iterable<FileId>): FileId[] {
  return [...files].sort((left, right) => left - right);
}
