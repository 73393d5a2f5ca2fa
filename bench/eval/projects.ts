import { join } from "node:path";
import type { ParserPool } from "../../src/indexing/parser-pool.js";
import type { RepositoryIndex } from "../../src/model/repository-index.js";
import { inDateOrder } from "./git.js";
import { laterCommitTasks } from "./later-commits.js";
import { Snapshots } from "./snapshots.js";
import { cloneOf, groupBy, type EvalTask } from "./tasks.js";

/** One repository and its tasks. */
export interface Project {
  readonly repo: string;
  /** For what is cached of it. */
  readonly folder: string;
  readonly tasks: readonly EvalTask[];
  /** Each task with the index of its commit, oldest first. */
  visit(): AsyncIterable<{ task: EvalTask; index: RepositoryIndex }>;
}

interface ProjectOptions {
  readonly repositories: string;
  readonly cache: string;
  readonly laterCommits?: boolean;
}

/** A task whose repository or commit is not at hand is left out, and said to be. */
export function projectsOf(
  tasks: readonly EvalTask[],
  options: ProjectOptions,
  pool: ParserPool,
): Project[] {
  return [...groupBy(tasks, ({ repo }) => repo)].flatMap(([repo, given]) => {
    const clone = cloneOf(options.repositories, repo);
    const wanted = given.map(({ commit }) => commit);
    const commits = clone === undefined ? [] : inDateOrder(clone, wanted);
    const usable = given.filter(({ commit }) => commits.includes(commit));
    if (usable.length < given.length) {
      const cause = clone === undefined ? "there is no clone" : "the clone lacks their commits";
      console.error(`Left out ${given.length - usable.length} tasks of ${repo}: ${cause}.`);
    }
    if (clone === undefined || usable.length === 0) return [];

    const folder = join(options.cache, repo.replace("/", "+"));
    const all = [
      ...usable,
      ...(options.laterCommits ? laterCommitTasks(repo, clone, commits) : []),
    ];
    const byCommit = groupBy(all, ({ commit }) => commit);
    return {
      repo,
      folder,
      tasks: all,
      async *visit() {
        const snapshots = new Snapshots(clone, folder, pool);
        for (const commit of commits) {
          const index = await snapshots.at(commit);
          for (const task of byCommit.get(commit)!) yield { task, index };
        }
      },
    };
  });
}
