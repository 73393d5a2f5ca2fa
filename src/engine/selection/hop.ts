import type { FileId } from "../../model/files.js";
import type { Corpus } from "./corpus.js";

export interface Hop {
  readonly file: FileId;
  readonly reason: string;
}

/** By file, why it is a seed's neighbour in one direction. */
type Neighbours = ReadonlyMap<FileId, string>;

const DIRECTIONS = [
  { direction: "linksFrom", verb: "imported by" },
  { direction: "linksTo", verb: "imports" },
] as const;

/** The files one link away from the seeds, in either direction, best first. */
export function oneHop(
  corpus: Corpus,
  seeds: readonly FileId[],
  relevanceOf: (file: FileId) => number,
): Hop[] {
  return weighedHops(corpus, seeds, relevanceOf, (seed) =>
    DIRECTIONS.map(({ direction, verb }) => {
      const reason = `one hop, ${verb} ${corpus.pathOf(seed)}`;
      return new Map(corpus.neighbours(seed, direction).map((file) => [file, reason]));
    }),
  );
}

/**
 * Best first. A neighbour counts for more when its seed ranks high and has few others, and when it
 * is itself relevant to the task.
 */
export function weighedHops(
  corpus: Corpus,
  seeds: readonly FileId[],
  relevanceOf: (file: FileId) => number,
  neighboursOf: (seed: FileId) => readonly Neighbours[],
): Hop[] {
  const candidates = new Map<FileId, Hop & { strength: number }>();
  seeds.forEach((seed, rank) => {
    for (const neighbours of neighboursOf(seed)) {
      const pull = 1 / ((rank + 1) * Math.sqrt(neighbours.size));
      for (const [file, reason] of neighbours) {
        if (!candidates.has(file)) candidates.set(file, { file, reason, strength: 0 });
        candidates.get(file)!.strength += pull * relevanceOf(file);
      }
    }
  });
  return [...candidates.values()]
    .filter(({ file }) => corpus.isOwn(file))
    .sort((left, right) => right.strength - left.strength || left.file - right.file);
}
