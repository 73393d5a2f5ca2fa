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
 * For each of the best definitions, a file outside the pool whose function it uses. That often does
 * the work in question, under other words: what `authenticate` calls may never say "auth".
 */
export function usedFiles(pool: Pool, ranked: readonly RankedDefinition[]): Hop[] {
  const { corpus } = pool.search;
  const hops: Hop[] = [];
  const isNew = (file: FileId): boolean =>
    ownSource(corpus)[file] === 1 && ![...pool.files, ...hops].some((each) => each.file === file);
  for (const { file: from, definition, probability } of ranked.slice(0, USERS_READ)) {
    const user = pool.candidates.find((each) => each.definition === definition);
    if (user === undefined || probability < LEAST_PROBABILITY) continue;
    const imported = corpus.neighbours(from, "linksFrom").filter(isNew).slice(0, MOST_IMPORTS_READ);
    const used = imported.flatMap((file) => {
      const called = usedFunction(pool, user, file);
      return called ? { file, called, importers: corpus.neighbours(file, "linksTo").length } : [];
    });
    // A helper that everything imports says nothing of this question.
    const [own] = used.sort((left, right) => left.importers - right.importers);
    if (own === undefined) continue;
    const { name, line } = own.called;
    const reason = `one hop, \`${definition.name}\` uses its \`${name}\` (L${line})`;
    if (hops.push({ file: own.file, reason }) === MOST_FILES) break;
  }
  return hops;
}

function usedFunction({ search }: Pool, user: Candidate, file: FileId): Definition | undefined {
  const place = search.corpus.locate(file);
  const used = new Set(user.used);
  return place.index
    .definitions(place.file)
    .find((each) => isFunction(each) && each.exported && used.has(each.name));
}
