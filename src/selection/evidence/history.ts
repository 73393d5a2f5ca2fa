import type { FileId } from "../../model/files.js";
import type { Corpus } from "../corpus.js";
import { remembered } from "../remember.js";
import type { Search } from "../search.js";
import { append } from "./append.js";
import { bm25, saturationsOf, Tally, wholeTask } from "./bm25.js";
import { ownSource } from "./main-files.js";
import { strongest } from "./strongest.js";

export interface Commit {
  /** How many newer commits its repository has. */
  readonly age: number;
  readonly files: readonly FileId[];
  readonly changedCount: number;
}

/** The message of a commit that changes more, such as a reformatting, describes no one file. */
const MOST_CHANGED = 40;
const SIMILAR_COMMITS = 100;
/** At this age, in commits, a vote counts half. */
const HALF_VOTE_AGE = 300;

export const commitsOf = remembered(({ members }: Corpus): Commit[] =>
  members.flatMap(({ index: { history }, firstFile }) =>
    Array.from({ length: history.length }, (_, age) => {
      const changedCount = history.changedCount(age);
      const files = changedCount > MOST_CHANGED ? [] : history.filesOf(age);
      return {
        age,
        changedCount,
        files: firstFile === 0 ? files : files.map((file) => file + firstFile),
      };
    }),
  ),
);

/** Newest first. */
export const commitsByFile = remembered((corpus: Corpus): Map<FileId, number[]> => {
  const byFile = new Map<FileId, number[]>();
  commitsOf(corpus).forEach(({ files }, commit) => {
    for (const file of files) append(byFile, file, commit);
  });
  return byFile;
});

const saturations = remembered((corpus: Corpus) => {
  const lengths = new Int32Array(corpus.files.length);
  commitsOf(corpus).forEach(({ files }, commit) => {
    for (const file of files) lengths[file]! += corpus.messageLengths[commit]!;
  });
  return {
    ofFiles: saturationsOf(lengths, 1.2, 0.5),
    ofCommits: saturationsOf(corpus.messageLengths, 1.2, 0.75),
  };
});

export const inMessages = remembered(
  ({ corpus, task }: Search) =>
    new Map(task.terms.map(({ term }) => [term, corpus.inMessages(term)])),
);

/** Each file stands for the messages of all the commits that changed it. */
export const messageScores = remembered((search: Search) => {
  const { corpus, task } = search;
  const commits = commitsOf(corpus);
  const tally = new Tally(corpus.files.length);
  return bm25(wholeTask(task), saturations(corpus).ofFiles, (term) => {
    for (const commit of inMessages(search).get(term)!.units) {
      for (const file of commits[commit]!.files) tally.add(file, 1);
    }
    return { postings: tally.take() };
  });
});

/** The commits whose messages are most like the task, the likest first. */
const similarCommits = remembered((search: Search) => {
  const { corpus, task } = search;
  const scores = bm25(wholeTask(task), saturations(corpus).ofCommits, (term) => ({
    postings: inMessages(search).get(term)!,
  }));
  return strongest(scores, SIMILAR_COMMITS).map((commit) => ({
    ...commitsOf(corpus)[commit]!,
    likeness: scores[commit]!,
  }));
});

export const likestCommitScores = remembered((search: Search): Float32Array => {
  const scores = new Float32Array(search.corpus.files.length);
  for (const { files, likeness } of similarCommits(search)) {
    for (const file of files) scores[file] ||= likeness;
  }
  return scores;
});

/** Similar commits vote for the files that they changed: more if they are small and recent. */
export const recentVotes = remembered((search: Search): Float32Array => {
  const isSource = ownSource(search.corpus);
  const votes = new Float32Array(search.corpus.files.length);
  for (const { files, likeness, age } of similarCommits(search)) {
    const spread = Math.max(1, files.filter((file) => isSource[file]).length);
    const vote = likeness ** 2 / Math.sqrt(spread) / (1 + age / HALF_VOTE_AGE);
    for (const file of files) votes[file]! += vote;
  }
  return votes.map(Math.sqrt);
});
