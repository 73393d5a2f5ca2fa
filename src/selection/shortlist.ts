import type { FileId } from "../model/files.js";
import { messageScores, similarCommitScores } from "./evidence/history.js";
import { mentionedFiles } from "./evidence/mentioned-files.js";
import { pathScores } from "./evidence/paths.js";
import { highest, strongest } from "./evidence/strongest.js";
import { definedNames, symbolScores } from "./evidence/symbols.js";
import { passageScores, textScores } from "./evidence/text.js";
import { remembered } from "./remember.js";
import type { Search } from "./search.js";

const MAIN_FILES = 120;
const OTHER_FILES = 40;
const FOREIGN_FILES = 10;

/** A rough score for every file: positive for those that match the task at all. */
export const roughScores = remembered((search: Search): Float32Array => {
  const total = new Float32Array(search.corpus.files.length);
  const evidence = [
    textScores(search).task,
    passageScores(search).title,
    passageScores(search).task,
    symbolScores(search).task,
    pathScores(search).task,
    messageScores(search).task,
    similarCommitScores(search).title,
  ];
  for (const scores of evidence) {
    const scale = 1 / (highest(scores) || 1);
    for (let file = 0; file < total.length; file++) total[file]! += scores[file]! * scale;
  }
  for (const [file, mentions] of mentionedFiles(search)) {
    total[file]! += 2 * highest(mentions.map(({ share }) => share));
  }
  for (const [file, names] of definedNames(search)) {
    total[file]! += highest(names.map(({ share, marked }) => (marked ? share : share / 4)));
  }
  return total;
});

/** Generated and vendored files stand behind all others, unless the task gives their path. */
export function isForeign(search: Search, file: FileId): boolean {
  if (search.corpus.isOwn(file)) return false;
  const mentions = mentionedFiles(search).get(file) ?? [];
  return !mentions.some(({ form, depth }) => form === "path" && depth === undefined);
}

/**
 * The files worth measuring in full. Source, and whatever else the task asks for, has places of
 * its own: otherwise a thousand matching fixtures would crowd it out.
 */
export function shortlist(search: Search, atLeast: number): FileId[] {
  const { corpus, task } = search;
  const scores = roughScores(search);
  const isMain = (file: FileId): boolean =>
    corpus.roleOf(file) === "source" || task.wantedRoles.has(corpus.roleOf(file));
  const best = (places: number, accepts: (file: FileId) => boolean): FileId[] =>
    strongest(scores, Math.max(places, atLeast), accepts);
  const wanted = (file: FileId): boolean => task.wantedRoles.has(corpus.roleOf(file));
  return [
    ...new Set([
      ...best(MAIN_FILES, (file) => isMain(file) && !isForeign(search, file)),
      ...best(OTHER_FILES, (file) => !isMain(file) && !isForeign(search, file)),
      ...(task.wantedRoles.size > 0 ? best(OTHER_FILES, wanted) : []),
      ...best(FOREIGN_FILES, (file) => isForeign(search, file)),
    ]),
  ];
}
