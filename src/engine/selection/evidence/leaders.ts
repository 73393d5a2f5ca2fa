import type { FileId, FileRole } from "../../../model/files.js";
import { remembered } from "../../../model/remember.js";
import type { Search } from "../search.js";
import { roughScores } from "../shortlist.js";

/** A file among the best rough matches. It lends evidence to the files around it. */
export interface Leader {
  readonly file: FileId;
  /** At most 1. */
  readonly strength: number;
}

function leadersAmong(search: Search, roles: readonly FileRole[], count: number): Leader[] {
  const { corpus } = search;
  const { scores } = roughScores(search);
  const fits = (file: FileId): boolean => roles.includes(corpus.roleOf(file)) && corpus.isOwn(file);
  const files = roughScores(search).best(count, fits);
  return files.map((file) => ({ file, strength: Math.exp(scores[file]! - scores[files[0]!]!) }));
}

export const leaders = remembered((search: Search) => {
  const { scores } = roughScores(search);
  const source = leadersAmong(search, ["source"], 8);
  // The best test may still be a poor match.
  const besideSource = (others: Leader[]): Leader[] => {
    if (source.length === 0 || others.length === 0) return others;
    const share = Math.min(1, scores[others[0]!.file]! / scores[source[0]!.file]!);
    return others.map(({ file, strength }) => ({ file, strength: strength * share }));
  };
  return {
    source,
    tests: besideSource(leadersAmong(search, ["test"], 6)),
    pages: besideSource(leadersAmong(search, ["docs", "example", "fixture"], 6)),
  };
});
