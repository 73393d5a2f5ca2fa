import type { FileId } from "../../model/files.js";
import { DEFAULT_LIMITS, type Limits } from "../../model/limits.js";
import { secretNameMatcher } from "../secrets/names.js";
import { Across } from "./across.js";
import { askedFor } from "./asked-for.js";
import { centrality, whyCentral } from "./central.js";
import { companionsOf } from "./companions.js";
import { corpusOf, type Corpus } from "./corpus.js";
import { Pool } from "./definitions/pool.js";
import { chancesOf, filesByChance, POOLED_FILES, rankDefinitions } from "./definitions/rank.js";
import { usedFiles } from "./definitions/used-files.js";
import { highest, strongest } from "./evidence/strongest.js";
import { reasonFor, sharesOf } from "./explain.js";
import { generatedTwins } from "./generated-twins.js";
import { oneHop, type Hop } from "./hop.js";
import { namedFiles } from "./named.js";
import { rankMatches, type Match, type Weights } from "./rank.js";
import { searchFor, type Search } from "./search.js";
import type { NamedRepository, SelectedFile, Selection, SelectionRequest } from "./selection.js";
import { weightedTerms } from "./signals/matched-words.js";
import { checkTaskLength } from "./task/length.js";
import { foldVariants, withVariants, type Folding } from "./variants.js";
import FITTED_WEIGHTS from "./weights.json" with { type: "json" };

type Choice = Omit<SelectedFile, "repository" | "path">;

/** The operator's part of a selection. The settings have this shape. */
export interface SelectionRules {
  readonly limits: Pick<Limits, "taskCharacters">;
  readonly secretPatterns: readonly string[];
}

const DEFAULT_RULES: SelectionRules = { limits: DEFAULT_LIMITS, secretPatterns: [] };
const HOP_SEEDS = 5;
const MOST_HOPS = 12;
/** When the matches alone would fill the selection, one place in so many goes to the hop. */
const PLACES_PER_HOP = 10;
const PLACES_PER_TWIN = 20;
const MOST_POOLED_NAMED = 30;
const COMPANION_SEEDS = 2;
const PLACES_BEFORE_COMPANIONS = 4;

/** The files that a task needs, best first: those named, those that match, then their neighbours. */
export function selectFiles(
  repositories: readonly NamedRepository[],
  request: SelectionRequest,
  { limits, secretPatterns }: SelectionRules = DEFAULT_RULES,
  weights: Weights = FITTED_WEIGHTS,
): Selection {
  checkTaskLength(request.task.length, limits);
  if (repositories.length === 0)
    return { files: [], definitions: [], warnings: [], terms: new Map() };

  const corpus = corpusOf(repositories.map(({ index }) => index));
  const across = new Across(repositories, corpus);
  const hasTask = request.task.trim() !== "";
  const search = searchFor(corpus, hasTask ? request.task : request.symbols.join(" "));
  const matches = rankMatches(search, weights, request.limit);
  const relevanceOf = relevanceAmong(corpus, matches);
  const named = namedFiles(
    corpus,
    repositories,
    request,
    secretNameMatcher(secretPatterns),
    (left, right) => relevanceOf(right) - relevanceOf(left) || left - right,
  );

  const first = named.files.map((file): Choice => ({ ...file, score: 1, via: "named" }));
  const choices =
    hasTask || first.length > 0 || matches.length > 0
      ? choose(search, request, first, foldVariants(search, matches), relevanceOf, across)
      : centralFiles(corpus, request.limit);

  const warnings = [...named.warnings];
  if (first.length > request.limit) {
    warnings.push({ kind: "too-many-named", named: first.length, limit: request.limit });
  }
  if (hasTask && matches.length === 0) warnings.push({ kind: "no-match" });
  const pooled = Math.max(POOLED_FILES, Math.min(first.length, MOST_POOLED_NAMED));
  const pool = new Pool(search, choices.slice(0, pooled));
  const chances = chancesOf(pool, weights);
  const ranked = rankDefinitions(pool, request.symbols, chances);
  const ordered = inOrderOf(filesByChance(pool, chances), search, choices);
  const seeds = ordered.slice(0, hasTask || first.length > 0 ? COMPANION_SEEDS : 0);
  const [place, added] = search.task.isLookup
    ? [pooled, usedFiles(pool, ranked)]
    : [
        PLACES_BEFORE_COMPANIONS,
        companionsOf(
          corpus,
          seeds.map(({ file }) => file),
        ),
      ];
  const all = withHopsAt(Math.max(place, first.length), ordered, added).slice(0, request.limit);
  const files = across.noted(placed(corpus, repositories, all));
  const definitions = ranked.flatMap((each) => {
    const file = files[all.findIndex((choice) => choice.file === each.file)];
    return file === undefined ? [] : { ...each, file };
  });
  return { files, definitions, warnings, terms: weightedTerms(search) };
}

/** From 1 for the best match down towards 0. Among files that do not match, source leads. */
function relevanceAmong(corpus: Corpus, matches: readonly Match[]): (file: FileId) => number {
  const best = matches[0]?.score ?? 0;
  const relevance = new Map(
    matches.map(({ file, score, foreign }) => [
      file,
      foreign ? 0 : Math.exp(Math.min(0, score - best) / 4),
    ]),
  );
  const least = (file: FileId): number => {
    if (!corpus.isOwn(file)) return 0.001;
    return corpus.roleOf(file) === "source" ? 0.02 : 0.01;
  };
  return (file) => Math.max(relevance.get(file) ?? 0, least(file));
}

function choose(
  search: Search,
  { limit, explain }: SelectionRequest,
  named: readonly Choice[],
  folding: Folding,
  relevanceOf: (file: FileId) => number,
  across: Across,
): Choice[] {
  const { matches, folded } = folding;
  const chosen = new Map(named.slice(0, limit).map((choice) => [choice.file, choice]));
  const addMatches = (candidates: readonly Match[], upTo: number): void => {
    for (const match of candidates) {
      const { file } = match;
      if (chosen.size >= upTo) break;
      if (chosen.has(file)) continue;
      const reason = reasonFor(search, match);
      const signals = explain ? { signals: sharesOf(match) } : {};
      chosen.set(file, { file, score: relevanceOf(file), via: "match", reason, ...signals });
    }
  };

  const own = matches.filter(({ file, foreign }) => !foreign && !folded.has(file));
  addMatches(own, limit - Math.floor(limit / PLACES_PER_HOP));
  const seeds = [...chosen.keys()].slice(0, Math.max(HOP_SEEDS, named.length));
  const twins = generatedTwins(search.corpus, seeds).slice(0, Math.floor(limit / PLACES_PER_TWIN));
  const addHops = (hops: readonly Hop[], upTo: number): void => {
    for (const { file, reason } of hops) {
      if (chosen.size >= upTo) break;
      if (!chosen.has(file) && !folded.has(file))
        chosen.set(file, { file, score: relevanceOf(file), via: "hop", reason });
    }
  };
  const ownPlaces = limit - twins.length;
  const placesAcross = Math.ceil(limit / PLACES_PER_HOP / 2);
  addHops(across.hops(seeds, relevanceOf), Math.min(chosen.size + placesAcross, ownPlaces));
  addHops(oneHop(search.corpus, seeds, relevanceOf), Math.min(chosen.size + MOST_HOPS, ownPlaces));
  addMatches(own, ownPlaces);
  addHops(twins, limit);
  addMatches(matches, limit);
  return [...chosen.values()].map((choice) => withVariants(folding, choice));
}

/** The matches among `order` trade places and scores. What was asked for stays where it is. */
function inOrderOf(order: readonly FileId[], search: Search, choices: readonly Choice[]): Choice[] {
  if (search.task.terms.length === 0) return [...choices];
  const asked = askedFor(
    search,
    choices.map(({ file }) => file),
  );
  const movable = choices.filter(
    ({ file, via }) =>
      via === "match" && order.includes(file) && !asked.includes(file) && search.corpus.isOwn(file),
  );
  const moved = movable.toSorted(
    (left, right) => order.indexOf(left.file) - order.indexOf(right.file),
  );
  return choices.map((choice) => ({
    ...(moved[movable.indexOf(choice)] ?? choice),
    score: choice.score,
  }));
}

/** They take the score of the file that they push down. */
function withHopsAt(place: number, choices: readonly Choice[], hops: readonly Hop[]): Choice[] {
  const isNew = ({ file }: Hop): boolean =>
    !choices.slice(0, place).some((each) => each.file === file);
  const score = (choices[place] ?? choices.at(-1))?.score;
  if (score === undefined) return [];
  const added = hops.filter(isNew).map(({ file, reason }): Choice => {
    const chosen = choices.find((each) => each.file === file);
    return { ...chosen, file, score, via: "hop", reason };
  });
  const rest = choices.slice(place).filter(({ file }) => !added.some((each) => each.file === file));
  return [...choices.slice(0, place), ...added.map((each) => ({ ...each, score })), ...rest];
}

function centralFiles(corpus: Corpus, limit: number): Choice[] {
  const scores = centrality(corpus);
  const best = highest(scores);
  return strongest(scores, limit).map((file) => ({
    file,
    score: scores[file]! / best,
    via: "match",
    reason: whyCentral(corpus, file),
  }));
}

/** Gives each file its repository, and a score no higher than that of the file before it. */
function placed(
  corpus: Corpus,
  repositories: readonly NamedRepository[],
  choices: readonly Choice[],
): SelectedFile[] {
  let score = 1;
  return choices.map((choice) => {
    const { member, file } = corpus.locate(choice.file);
    score = Math.min(score, Number(choice.score.toFixed(4)));
    const path = corpus.pathOf(choice.file);
    return { ...choice, repository: repositories[member]!, file, path, score };
  });
}
