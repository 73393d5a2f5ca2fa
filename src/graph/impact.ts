import { MadebookError } from "../model/errors.js";
import type { FileId } from "../model/files.js";
import type { RepositoryIndex } from "../model/repository-index.js";
import { placeAt } from "./places.js";
import { isTest } from "./tests-of.js";

export interface Dependent {
  readonly path: string;
  /** 1 for a file that uses a changed file itself. */
  readonly distance: number;
  /** The file that it uses, one step nearer to the change. */
  readonly through: string;
}

export interface Impact {
  readonly commit: string | null;
  /** The files asked about. A folder stands for all its files. */
  readonly files: readonly string[];
  /** Nearest first, tests included. */
  readonly dependents: readonly Dependent[];
  /** The dependents that are tests. */
  readonly tests: readonly Dependent[];
}

/** What depends on these files or folders, however far away. */
export function impactOf(index: RepositoryIndex, paths: readonly string[]): Impact {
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
  const seen = new Set(changed);
  for (let ring = changed, distance = 1; ring.length > 0; distance++) {
    const through = new Map<FileId, FileId>();
    for (const used of ring) {
      for (const { file, reach } of index.linksTo(used)) {
        // Whoever takes names from an unchanged barrel has links to the files that define them.
        if (seen.has(file) || (reach === "barrel" && distance > 1)) continue;
        seen.add(file);
        through.set(file, used);
      }
    }
    ring = inPathOrder(through.keys());
    for (const file of ring) {
      const dependent = { path: pathOf(file), distance, through: pathOf(through.get(file)!) };
      dependents.push(dependent);
      if (isTest(index, file)) tests.push(dependent);
    }
  }
  return { commit: index.commit, files: changed.map(pathOf), dependents, tests };
}

function inPathOrder(files: Iterable<FileId>): FileId[] {
  return [...files].sort((left, right) => left - right);
}
