import type { Definition } from "../../../model/facts.js";
import type { FileId } from "../../../model/files.js";
import { ownSource } from "../corpus.js";
import type { Hop } from "../hop.js";
import { isFunction } from "./parts.js";
import type { Candidate, Pool } from "./pool.js";
import type { RankedDefinition } from "./rank.js";

const USERS_READ = 5;
const LEAST_PROBABILITY = 0.05;
const MOST_IMPORTS_READ = 20;
const MOST_FILES = 2;

/**
 * The files outside the pool whose functions the best definitions use. They often do the work that
 * a question is about, under other words: what `authenticate` calls may never say "auth".
 */
export function usedFiles(pool: Pool, ranked: readonly RankedDefinition[]): Hop[] {
  const { corpus } = pool.search;
  const used = new Map<FileId, Hop & { strength: number }>();
  const isOutside = (file: FileId): boolean =>
    ownSource(corpus)[file] === 1 && !pool.files.some((each) => each.file === file);
  for (const { file: from, definition, probability } of ranked.slice(0, USERS_READ)) {
    const user = pool.candidates.find((each) => each.definition === definition);
    if (user === undefined || probability < LEAST_PROBABILITY) continue;
    const imported = corpus.neighbours(from, "linksFrom").filter(isOutside);
    for (const file of imported.slice(0, MOST_IMPORTS_READ)) {
      const called = usedFunction(pool, user, file);
      if (called === undefined) continue;
      const reason = `one hop, \`${definition.name}\` uses its \`${called.name}\` (L${called.line})`;
      if (!used.has(file)) used.set(file, { file, reason, strength: 0 });
      used.get(file)!.strength += probability;
    }
  }
  return [...used.values()]
    .sort((left, right) => right.strength - left.strength || left.file - right.file)
    .slice(0, MOST_FILES);
}

function usedFunction({ search }: Pool, user: Candidate, file: FileId): Definition | undefined {
  const place = search.corpus.locate(file);
  const used = new Set(user.used);
  return place.index
    .definitions(place.file)
    .find((each) => isFunction(each) && each.exported && used.has(each.name));
}
