// One file's links that the module graph lacks: to other repositories, and through routes.
import type { OtherRepository } from "../../model/answers.js";
import type { FileId } from "../../model/files.js";
import type { EdgeKind } from "../../model/links.js";
import { append } from "../../model/lists.js";
import { compareText } from "../../model/paths.js";
import {
  type Crossing,
  isCertain,
  type Links,
  type Member,
  pathAt,
  rivalryWarnings,
  stateOf,
} from "./links.js";

interface LinkedFile extends OtherRepository {
  readonly path: string;
  readonly kinds: readonly (EdgeKind | "route")[];
  /** The packages or routes that make the link. */
  readonly names: readonly string[];
  readonly certain: boolean;
}

/** One for each file at the links' other end. */
function filesAt(side: "from" | "to", crossings: readonly Crossing<Member>[]): LinkedFile[] {
  const byFile = new Map<string, Crossing<Member>[]>();
  for (const link of crossings)
    append(byFile, `${link[side].repository.name}\0${pathAt(link[side])}`, link);
  return [...byFile]
    .sort(([left], [right]) => compareText(left, right))
    .map(([, links]) => ({
      ...stateOf(links[0]![side].repository),
      path: pathAt(links[0]![side]),
      kinds: [...new Set(links.map(({ kind }) => kind))],
      names: [...new Set(links.map(({ name }) => name))],
      certain: links.some(isCertain),
    }));
}

export function crossingsOf(
  links: Links,
  repository: Member,
  file: FileId,
): { uses: LinkedFile[]; used_by: LinkedFile[]; warnings: string[] } {
  const [leaving, reaching] = [
    links.leaving({ repository, file }),
    links.reaching({ repository, file }),
  ];
  return {
    uses: filesAt("to", leaving),
    used_by: filesAt("from", reaching),
    warnings: rivalryWarnings([...leaving, ...reaching]),
  };
}
