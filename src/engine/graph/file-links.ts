import type { DefinedSymbol, Gaps } from "../../model/answers.js";
import { MadebookError } from "../../model/errors.js";
import { importsAreRead } from "../../model/languages.js";
import type { EdgeKind, Neighbour, UnresolvedImport } from "../../model/links.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { isEdge } from "./edges.js";
import { gapsInDependents, isKnownTemplate } from "./gaps.js";
import { placeAt } from "./places.js";

interface LinkedFile {
  readonly path: string;
  readonly kinds: readonly EdgeKind[];
}

interface FileLinks extends Gaps {
  readonly path: string;
  readonly imports: readonly LinkedFile[];
  /** False for a file that was not parsed, or whose language's imports are not read. */
  readonly importsRead: boolean;
  readonly unresolved: readonly UnresolvedImport[];
  readonly importers: readonly LinkedFile[];
  /** In line order. */
  readonly definitions: readonly Omit<DefinedSymbol, "path">[];
}

/** Every edge of the graph that leaves a file or leads to it, in path order. */
export function fileLinks(index: RepositoryIndex, typed: string): FileLinks {
  const place = placeAt(index, typed);
  if (place.kind !== "file") {
    throw new MadebookError("invalid-input", `${JSON.stringify(typed)} is a folder. Name a file.`);
  }
  const { file, path } = place;
  const { language, degraded } = index.files[file]!;
  const hasLinks = index.linkCountFrom(file) > 0 || isKnownTemplate(index, file);
  return {
    path,
    imports: byFile(index, index.linksFrom(file)),
    importsRead: (importsAreRead(language) || hasLinks) && !degraded,
    unresolved: index.unresolved(file),
    importers: byFile(index, index.linksTo(file)),
    definitions: index
      .definitions(file)
      .map(({ name, kind, line, parent = null }) => ({ name, kind, line, container: parent })),
    ...gapsInDependents(index, [file], []),
  };
}

function byFile(index: RepositoryIndex, links: readonly Neighbour[]): LinkedFile[] {
  const kindsOf = new Map<string, Set<EdgeKind>>();
  for (const { file, kind } of links.filter(isEdge).sort((left, right) => left.file - right.file)) {
    const { path } = index.files[file]!;
    kindsOf.set(path, (kindsOf.get(path) ?? new Set<EdgeKind>()).add(kind));
  }
  return [...kindsOf].map(([path, kinds]) => ({ path, kinds: [...kinds] }));
}
