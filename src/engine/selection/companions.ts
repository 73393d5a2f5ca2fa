import type { FileId } from "../../model/files.js";
import { listAt } from "../../model/lists.js";
import type { Corpus } from "./corpus.js";
import { commitsChanging, commitsOf } from "./evidence/history.js";
import type { Hop } from "./hop.js";

/** Habits change, so only a file's latest commits are read. */
const COMMITS_READ = 30;
const FEWEST_SHARED = 3;
const LEAST_SHARE = 0.6;
const MOST_COMPANIONS = 2;

/**
 * The files that most changes to a seed have also changed, such as its header, its built form or
 * the changelog. They seldom have the task's words. Tests are left out: each entry names its own.
 */
export function companionsOf(corpus: Corpus, seeds: readonly FileId[]): Hop[] {
  const found = new Map<FileId, Hop>();
  for (const seed of seeds) {
    const commits = commitsChanging(corpus, seed).subarray(0, COMMITS_READ);
    const shared = new Map<FileId, number>();
    for (const commit of commits) {
      for (const file of listAt(commitsOf(corpus).files, commit)) {
        shared.set(file, (shared.get(file) ?? 0) + 1);
      }
    }
    const least = Math.max(FEWEST_SHARED, LEAST_SHARE * commits.length);
    const usual = [...shared].filter(([, count]) => count >= least);
    for (const [file, count] of usual.sort((a, b) => b[1] - a[1] || a[0] - b[0])) {
      const isTest = ["test", "fixture"].includes(corpus.roleOf(file));
      if (isTest || seeds.includes(file) || found.has(file)) continue;
      const reason = `changed with ${corpus.pathOf(seed)} in ${count} of its last ${commits.length} commits`;
      found.set(file, { file, reason });
    }
  }
  return [...found.values()].slice(0, MOST_COMPANIONS);
}
