import type { FileId } from "../../model/files.js";
import type { Corpus } from "../corpus.js";
import { remembered } from "../remember.js";
import type { Search } from "../search.js";
import { bm25, saturationsOf, Tally, wholeTask } from "./bm25.js";
import { strongest } from "./strongest.js";

export interface Commit {
  /** How many newer commits its repository has. */
  readonly age: number;
  readonly files: readonly FileId[];
  readonly changedCount: number;
}

/** The message of a commit that changes more, such as a reformatting, describes no one file. */
const MOST_CHANGED = 40;
const SIMILAR_COMMITS = 30;

export const commitsOf = remembered(({ members }: Corpus): Commit[] =>
  members.flatMap(({ index: { history }, firstFile }) =>
    Array.from({ length: history.length }, (_, age) => {
      const changedCount = history.changedCount(age);
      const files = changedCount > MOST_CHANGED ? [] : history.filesOf(age);
      return { age, changedCount, files: files.map((file) => file + firstFile) };
    }),
  ),
);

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
  const scores = bm25(task.terms, saturations(corpus).ofFiles, (term) => {
    for (const commit of inMessages(search).get(term)!.units) {
      for (const file of commits[commit]!.files) tally.add(file, 1);
    }
    return tally.take();
  });
  return { title: scores.title, task: wholeTask(scores) };
});

export const commitScores = remembered((search: Search) => {
  const { ofCommits } = saturations(search.corpus);
  const scores = bm25(search.task.terms, ofCommits, (term) => inMessages(search).get(term)!);
  return { title: scores.title, task: wholeTask(scores) };
});

/** The commits most like the task vote for the files that they changed. */
export const similarCommitScores = remembered((search: Search) => {
  const { title, task } = commitScores(search);
  return { title: votesOf(search.corpus, title), task: votesOf(search.corpus, task) };
});

function votesOf(corpus: Corpus, likeness: Float32Array): Float32Array {
  const commits = commitsOf(corpus);
  const votes = new Float32Array(corpus.files.length);
  for (const commit of strongest(likeness, SIMILAR_COMMITS)) {
    const { files, changedCount } = commits[commit]!;
    for (const file of files) votes[file]! += likeness[commit]! ** 2 / Math.sqrt(changedCount);
  }
  return votes;
}
