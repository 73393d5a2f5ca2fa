import { tellingTerms } from "../../engine/selection/task/terms.js";
import { termsOfText, wordsOf } from "../../engine/terms/terms.js";
import { nameCoverage, pathCoverage } from "../../model/patterns.js";
import { remembered } from "../../model/remember.js";
import type { Decision } from "../../protocol/rules/decision.js";
import type { TaskScope, Versioned } from "./governance.js";

/** Further down the ranking, a file says little about what the task will touch. */
const SELECTED_FILES_CONSIDERED = 10;
const MENTIONED_PATHS_CONSIDERED = 100;

export interface MatchedDecision {
  readonly record: Versioned<Decision>;
  readonly reason: string;
}

/** One way in which an entry of `applies_to` can meet a task. */
interface Ground {
  readonly reason: string;
  readonly holds: (entry: string) => boolean;
}

/** The decisions that bear on a task, the most pertinent first. */
export function matchDecisions(
  decisions: readonly Versioned<Decision>[],
  scope: TaskScope,
): MatchedDecision[] {
  const grounds = groundsOf(scope, decisions);
  const taskTerms = new Set(termsOfText(scope.intent));
  return decisions
    .flatMap((record) => {
      const match = strongestMatch(record.content.applies_to, grounds);
      if (match === undefined) return [];
      const sharedTerms = titleTermsOf(record).filter((term) => taskTerms.has(term));
      const security = Number(record.content.category === "security");
      return [{ record, ...match, security, overlap: new Set(sharedTerms).size }];
    })
    .sort(
      (left, right) =>
        left.distance - right.distance ||
        right.security - left.security ||
        right.overlap - left.overlap ||
        right.record.id - left.record.id,
    )
    .map(({ record, reason }) => ({ record, reason }));
}

/** The reason names the decision's entry and never the caller's path, which may be a secret's. */
function strongestMatch(
  entries: readonly string[],
  grounds: readonly Ground[],
): { distance: number; reason: string } | undefined {
  if (entries.length === 0) {
    return { distance: grounds.length, reason: "applies to the whole workspace" };
  }
  for (const [distance, ground] of grounds.entries()) {
    const entry = entries.find(ground.holds);
    if (entry !== undefined) return { distance, reason: `${entry} ${ground.reason}` };
  }
  return undefined;
}

const titleTermsOf = remembered(({ content }: Versioned<Decision>) => termsOfText(content.title));

/** All the entries of `applies_to`, read once. */
const entriesOf = remembered((decisions: readonly Versioned<Decision>[]) => {
  const entries = decisions.flatMap(({ content }) => content.applies_to);
  return { entries, coverageOf: pathCoverage(entries) };
});

function isInAny(folders: ReadonlySet<string>, entry: string): boolean {
  for (let end = entry.indexOf("/"); end >= 0; end = entry.indexOf("/", end + 1))
    if (folders.has(entry.slice(0, end))) return true;
  return false;
}

/** Strongest first. */
function groundsOf(scope: TaskScope, decisions: readonly Versioned<Decision>[]): Ground[] {
  const { entries, coverageOf } = entriesOf(decisions);
  const symbols = scope.symbols.flatMap((symbol) => [symbol, ...wordsOf(symbol)]);
  const defined = new Set(scope.definedSymbols);
  const words = new Set(wordsOf(scope.intent));
  const terms = new Set(termsOfText(scope.intent));
  const isPhraseOfTask = (entry: string): boolean => {
    const needed = entry.includes(" ") ? tellingTerms(entry) : [];
    return needed.length > 0 && needed.every((term) => terms.has(term));
  };
  const named = coverageOf(scope.files);
  const mentioned = coverageOf(pathsMentionedIn(scope.intent));
  const selected = coverageOf(scope.selectedFiles.slice(0, SELECTED_FILES_CONSIDERED));
  const namedSymbols = nameCoverage(symbols.length > 0 ? entries : [])(symbols);
  const folders = new Set(scope.files.map((file) => file.replace(/^\.\//, "").replace(/\/$/, "")));
  return [
    { reason: "covers a named file", holds: (entry) => named.coversAny([entry]) },
    { reason: "is a named symbol", holds: (entry) => namedSymbols.coversAny([entry]) },
    { reason: "lies in a named folder", holds: (entry) => isInAny(folders, entry) },
    { reason: "is defined in a named file", holds: (entry) => defined.has(entry) },
    {
      reason: "is mentioned in the task",
      holds: (entry) => words.has(entry) || isPhraseOfTask(entry) || mentioned.coversAny([entry]),
    },
    { reason: "covers a selected file", holds: (entry) => selected.coversAny([entry]) },
  ];
}

/** Also finds qualified names such as `Order.refund`, which match as a file name would. */
export function pathsMentionedIn(intent: string): string[] {
  const paths = intent
    .split(/[\s`'",;:]+/)
    .map((token) => token.replace(/^\(|[.()?!]{1,4}$/g, ""))
    .filter((token) => /\w[./]\w/.test(token));
  return [...new Set(paths)].slice(0, MENTIONED_PATHS_CONSIDERED);
}
