import type { FileId } from "../model/files.js";
import type { Corpus } from "./corpus.js";

export interface Hop {
  readonly file: FileId;
  readonly reason: string;
}

interface Candidate extends Hop {
  strength: number;
}

const DIRECTIONS = [
  { direction: "linksFrom", verb: "imported by", sameFolderVerb: "used by" },
  { direction: "linksTo", verb: "imports", sameFolderVerb: "uses" },
] as const;

/**
 * The files one link away from the seeds, in either direction, best first. A neighbour counts for
 * more when its seed ranks high and has few others, and when it is itself relevant to the task.
 */
export function oneHop(
  corpus: Corpus,
  seeds: readonly FileId[],
  relevanceOf: (file: FileId) => number,
): Hop[] {
  const candidates = new Map<FileId, Candidate>();
  seeds.forEach((seed, rank) => {
    for (const { direction, verb, sameFolderVerb } of DIRECTIONS) {
      // The link to the file behind a barrel stands in for the link to the barrel.
      const links = corpus.links(seed, direction).filter(({ reach }) => reach !== "barrel");
      const kinds = new Map(links.map(({ file, kind }) => [file, kind]));
      const pull = 1 / ((rank + 1) * Math.sqrt(kinds.size));
      for (const [file, kind] of kinds) {
        if (!candidates.has(file)) {
          const link = kind === "same-package" ? sameFolderVerb : verb;
          const reason = `one hop, ${link} ${corpus.pathOf(seed)}`;
          candidates.set(file, { file, reason, strength: 0 });
        }
        candidates.get(file)!.strength += pull * relevanceOf(file);
      }
    }
  });
  return [...candidates.values()]
    .filter(({ file }) => corpus.isOwn(file))
    .sort((left, right) => right.strength - left.strength || left.file - right.file);
}
