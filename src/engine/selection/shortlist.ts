import type { FileId } from "../../model/files.js";
import { remembered } from "../../model/remember.js";
import type { Corpus } from "./corpus.js";
import { messageScores, recentVotes } from "./evidence/history.js";
import { isMain, isWanted } from "./evidence/main-files.js";
import { mentionedFiles } from "./evidence/mentioned-files.js";
import { pathScores } from "./evidence/paths.js";
import { highest, highestOfFiles, strongest, withinReach } from "./evidence/strongest.js";
import { definedNames, symbolScores } from "./evidence/symbols.js";
import { textEvidence } from "./evidence/text.js";
import type { Search } from "./search.js";

const MAIN_FILES = 120;
const OTHER_FILES = 40;

/** What goes into a rough score. The highest of its `scores` becomes its `weight`. */
interface Column {
  readonly scores: Float32Array;
  readonly weight: number;
  readonly slack?: number;
}

function columnsOf(search: Search): Column[] {
  const text = textEvidence(search);
  return [
    { scores: text.files, weight: 1, slack: text.slack.files },
    { scores: text.rareWords, weight: 0.5, slack: text.slack.rareWords },
    { scores: text.passages, weight: 1, slack: text.slack.passages },
    { scores: text.titlePassages, weight: 1, slack: text.slack.titlePassages },
    { scores: text.compounds, weight: 0.25 },
    { scores: symbolScores(search), weight: 0.5 },
    { scores: pathScores(search), weight: 1 },
    { scores: messageScores(search), weight: 1 },
    { scores: recentVotes(search), weight: 1 },
  ];
}

const everyFile = remembered(({ files }: Corpus) =>
  new Int32Array(files.length).map((_, at) => at),
);

/** A rough score for every file: positive for those that match the task at all. */
class RoughScores {
  /** Exact for the files that `best` has given, and for others a lower bound. */
  readonly scores: Float32Array;
  readonly #columns: readonly { readonly scores: Float32Array; readonly scale: number }[];
  /** The most that a score can lack. */
  #slack = 0;

  constructor(private readonly search: Search) {
    this.#columns = columnsOf(search).flatMap(({ scores, weight, slack = 0 }) => {
      const most = highestOfFiles(scores);
      if (most === 0) return [];
      this.#slack += (slack * weight) / most;
      return { scores, scale: weight / most };
    });
    this.scores = new Float32Array(search.corpus.files.length);
    this.#addUp(everyFile(search.corpus), () => true);
  }

  /** As `strongest` would give them from exact scores. */
  best(count: number, accepts: (file: FileId) => boolean): FileId[] {
    const { scores } = this;
    const likely = strongest(scores, count, accepts);
    if (this.#slack === 0) return likely;
    // So many files have at least this score, so one that cannot reach it is not among the best.
    const least = likely.length < count ? 0 : scores[likely.at(-1)!]!;
    const text = textEvidence(this.search);
    const rivals = new Set(
      withinReach(scores, this.#slack, least).filter(
        (file) => !text.isSettled(file) && accepts(file),
      ),
    );
    if (rivals.size === 0) return likely;
    text.settle(rivals);
    this.#addUp(Int32Array.from(rivals), (file) => rivals.has(file));
    return strongest(scores, count, accepts);
  }

  #addUp(files: Int32Array, isAmongThem: (file: FileId) => boolean): void {
    const total = this.scores;
    for (let at = 0; at < files.length; at++) total[files[at]!] = 0;
    for (const { scores, scale } of this.#columns) addScaled(total, files, scores, scale);
    for (const [file, mentions] of mentionedFiles(this.search)) {
      if (isAmongThem(file)) total[file]! += 2 * highest(mentions.map(({ share }) => share));
    }
    for (const [file, names] of definedNames(this.search)) {
      if (!isAmongThem(file)) continue;
      total[file]! += highest(names.map(({ share, marked }) => (marked ? share : share / 4)));
    }
  }
}

export const roughScores = remembered((search: Search) => new RoughScores(search));

function addScaled(
  total: Float32Array,
  files: Int32Array,
  scores: Float32Array,
  scale: number,
): void {
  for (let at = 0; at < files.length; at++) total[files[at]!]! += scores[files[at]!]! * scale;
}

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
  const best = (places: number, accepts: (file: FileId) => boolean): FileId[] =>
    roughScores(search).best(Math.max(places, atLeast), accepts);
  return [
    ...new Set([
      ...best(MAIN_FILES, (file) => isMain(search, file) && !isForeign(search, file)),
      ...best(OTHER_FILES, (file) => !isMain(search, file) && !isForeign(search, file)),
      ...(search.task.wantedRoles.size > 0
        ? best(OTHER_FILES, (file) => isWanted(search, file))
        : []),
      ...best(OTHER_FILES, (file) => isForeign(search, file)),
    ]),
  ];
}
