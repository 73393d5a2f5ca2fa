// The definitions that a task spells out by name.
import { remembered } from "../../model/remember.js";
import { append } from "../../model/lists.js";
import type { SelectedDefinition, Selection } from "../selection/selection.js";
import type { NameMention } from "../selection/task/mentions.js";
import { namesInTask } from "../selection/task/task.js";
import { exactNames } from "../terms/fields.js";

export interface NamedInTask {
  readonly definitions: readonly SelectedDefinition[];
  /** A short task is about what it names. A long report mentions symbols in passing. */
  readonly isShort: boolean;
  /** As "rename X" and "who calls X" are. */
  readonly isAboutUses: boolean;
}

const LONGEST_SHORT_TASK = 400;
/** A name in the task means a definition in one of these files, or something from elsewhere. */
const LEADING_FILES = 10;
const LEADING_DEFINITIONS = 3;
const MOST_NAMED = { short: 4, long: 2 };
const MOST_NAMESAKES = 3;
const ABOUT_USES =
  /\b(?:rename|callers?|call ?sites?|usages?|(?:who|what) (?:calls|uses)|uses of|references to|signature of|where is \S+ (?:used|called))\b/i;

const namesOf = remembered(exactNames);

export function namedInTask(task: string, selection: Selection): NamedInTask {
  const isShort = task.length <= LONGEST_SHORT_TASK;
  const mayBeAboutUses = isShort && ABOUT_USES.test(task);
  const names = namesInTask(task);
  const byName = definitionsByName(selection, new Set(names.map(({ name }) => name)));
  const leading = selection.definitions.slice(0, LEADING_DEFINITIONS);
  const isMeant = ({ name, marked, part }: NameMention): boolean => {
    const isLeading = leading.includes(byName.get(name)![0]!);
    // A plain word can be a symbol too: "rename checkout".
    if (!marked) return mayBeAboutUses && isLeading && !ABOUT_USES.test(name);
    return isShort || isLeading || part === "title";
  };
  const mentions = names.filter(({ name }) => byName.has(name)).filter(isMeant);
  // `Cart.total` names one thing, and not also `Cart` and any `total`.
  const parts = mentions.flatMap(({ name }) => (name.includes(".") ? name.split(".") : []));
  const hasMarked = mentions.some(({ marked }) => marked);
  const named = mentions
    .filter(({ name, marked }) => !parts.includes(name) && (marked || !hasMarked))
    .flatMap(({ name }) => byName.get(name)!.slice(0, mayBeAboutUses ? MOST_NAMESAKES : 1));
  const definitions = [...new Set(named)].slice(0, isShort ? MOST_NAMED.short : MOST_NAMED.long);
  return { definitions, isShort, isAboutUses: mayBeAboutUses && definitions.length > 0 };
}

/** By each of the names, the definitions of the best files: the ranked ones first. */
function definitionsByName(
  { files, definitions }: Selection,
  wanted: ReadonlySet<string>,
): Map<string, SelectedDefinition[]> {
  const byName = new Map<string, SelectedDefinition[]>();
  for (const ranked of definitions) {
    for (const name of namesOf(ranked.definition))
      if (wanted.has(name)) append(byName, name, ranked);
  }
  for (const file of files.slice(0, LEADING_FILES)) {
    const { index } = file.repository;
    if (index.files[file.file]!.origin !== "own") continue;
    const rankedLines = definitions.flatMap((each) =>
      each.file === file ? each.definition.line : [],
    );
    for (const definition of index.definitions(file.file)) {
      const names = namesOf(definition).filter((name) => wanted.has(name));
      if (names.length === 0 || rankedLines.includes(definition.line)) continue;
      const reason = `the task names \`${definition.name}\``;
      const unranked = { file, definition, probability: 0, via: "match", reason } as const;
      for (const name of names) append(byName, name, unranked);
    }
  }
  return byName;
}
