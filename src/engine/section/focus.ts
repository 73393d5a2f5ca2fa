// How much of a selection is worth reading. Text is spent by confidence.
import type { SelectedDefinition, SelectedFile, Selection } from "../selection/selection.js";
import { termsOfText } from "../terms/terms.js";
import { namedInTask, type NamedInTask } from "./named-in-task.js";

export type Confidence = "plain" | "fair" | "weak";

export interface Focus {
  readonly confidence: Confidence;
  /** Best first. */
  readonly definitions: readonly SelectedDefinition[];
  readonly inTask: NamedInTask;
  /** The files that get a whole entry. */
  readonly outlined: ReadonlySet<SelectedFile>;
  /** Those, and a few more that get only their path, in rank order. */
  readonly files: readonly SelectedFile[];
}

interface Spending {
  /**
   * A definition with a smaller chance is not worth its line. A report gives evidence for many,
   * while those far down for a short task only share a common word with it.
   */
  readonly leastChance: { readonly short: number; readonly long: number };
  /** So many files are outlined for their own score, whatever they define. */
  readonly leadingFiles: number;
  readonly listedFiles: number;
}

const SPENDING: Record<Confidence, Spending> = {
  plain: { leastChance: { short: 0.02, long: 0.008 }, leadingFiles: 1, listedFiles: 3 },
  fair: { leastChance: { short: 0.007, long: 0.002 }, leadingFiles: 3, listedFiles: 4 },
  weak: { leastChance: { short: 0.005, long: 0 }, leadingFiles: 6, listedFiles: 8 },
};

/** The best definition's chance, from which it is plainly the one. */
const PLAIN_CHANCE = 0.7;
/** Under this geometric mean of their shares, neither the best definition nor its file stands out. */
const WEAK_LEAD = 0.2;
/** Of a short task's words, the best file has at least so many, or it is a thin match. */
const LEAST_SHARE_OF_TERMS = 1 / 3;
/** A file with this much of the best file's odds is its rival. */
const RIVAL_ODDS = 0.15;

export function focusOf(selection: Selection, task: string): Focus {
  const files = entriesOf(selection);
  const inTask = namedInTask(task, selection);
  const ranked = selection.definitions.filter(({ file }) => files.includes(file));
  const asked = ranked.filter(({ via }) => via === "named");
  // The uses of what such a task names are its answer, and no other definition is.
  const isSettled = inTask.isAboutUses || (asked.length > 0 && task.trim() === "");
  const confidence = isSettled ? "plain" : confidenceIn(files, ranked, inTask, selection.terms);
  const { leastChance, leadingFiles, listedFiles } = SPENDING[confidence];

  const least = inTask.isShort ? leastChance.short : leastChance.long;
  const likely = isSettled ? [] : ranked.filter(({ probability }) => probability >= least);
  const definitions = [
    ...new Set([...asked, ...likely, ...(inTask.isShort ? inTask.definitions : [])]),
  ];
  const leading = files
    .filter(({ via }) => via !== "named")
    .slice(0, isSettled ? 0 : leadingFiles)
    .filter((file) => oddsOf(file) >= RIVAL_ODDS);
  const isOutlined = (file: SelectedFile): boolean =>
    file.via === "named" ||
    leading.includes(file) ||
    definitions.some((each) => each.file === file);
  const listed = files.filter((file) => !isOutlined(file)).slice(0, isSettled ? 0 : listedFiles);
  return {
    confidence,
    definitions,
    inTask,
    outlined: new Set(files.filter(isOutlined)),
    files: files.filter((file) => isOutlined(file) || listed.includes(file)),
  };
}

/** The selected files, less the variants that another of them stands for. */
export function entriesOf({ files }: Pick<Selection, "files">): SelectedFile[] {
  const standIns = files.filter(({ variants }) => variants !== undefined);
  return files.filter(
    ({ repository, path, via }) =>
      via === "named" ||
      !standIns.some((each) => each.repository === repository && each.variants!.includes(path)),
  );
}

function confidenceIn(
  files: readonly SelectedFile[],
  ranked: readonly SelectedDefinition[],
  inTask: NamedInTask,
  terms: Selection["terms"],
): Confidence {
  const [[first], [best]] = [files, ranked];
  if (first === undefined) return "weak";
  const isNamed = first.via === "named" || (inTask.isShort && inTask.definitions.length > 0);
  if (inTask.isShort && !isNamed && isThinMatch(first, terms)) return "weak";
  const chance = best === undefined ? 0 : ownChance(best, ranked);
  if (best?.file === first && chance >= PLAIN_CHANCE) return "plain";
  if (isNamed) return "fair";
  const fileShare = oddsOf(first) / sum(files.map(oddsOf));
  const hasDefinitions = ranked.some(({ file }) => file === first);
  const lead = hasDefinitions ? Math.sqrt(chance * fileShare) : fileShare;
  return lead < WEAK_LEAD ? "weak" : "fair";
}

/** Odds only compare files, and the best of poor matches leads by as much as a good one does. */
function isThinMatch({ repository, file, path }: SelectedFile, terms: Selection["terms"]): boolean {
  const { index } = repository;
  const names = index.definitions(file).map(({ name }) => name);
  const inNames = new Set(termsOfText([path, ...names].join(" ")));
  const found = [...terms.keys()].filter(
    (term) => inNames.has(term) || index.words.inChunksOf([file], term).units.length > 0,
  );
  if (found.length < terms.size * LEAST_SHARE_OF_TERMS) return true;
  return found.length < 2 && !found.some((term) => inNames.has(term));
}

/** A named definition leads whatever the task. Its own chance is what the others leave. */
function ownChance(best: SelectedDefinition, ranked: readonly SelectedDefinition[]): number {
  if (best.via !== "named") return best.probability;
  return 1 - sum(ranked.slice(1).map(({ probability }) => probability));
}

/** A file's score is the fourth root of its odds against the best file. */
function oddsOf({ score }: SelectedFile): number {
  return score ** 4;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
