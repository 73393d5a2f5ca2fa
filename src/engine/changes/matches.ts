// Which symbol of the base each symbol of the change was.
import { append } from "../../model/lists.js";
import type { DefinedName, Outline } from "./outlines.js";
import { pairAlike } from "./pairing.js";
import { NAME } from "./shapes.js";

export interface Match {
  readonly before: DefinedName | undefined;
  readonly after: DefinedName | undefined;
}

export type OutlinePair = Readonly<Record<keyof Match, Outline | undefined>>;

/** Of the pairs of neighbouring words, the share that a renamed symbol keeps. */
const LEAST_LIKENESS = 0.6;
const MOST_NAMESAKES = 20;

/** The same name in the same file, then the same name in another, then a like text. */
export function matchSymbols(files: readonly OutlinePair[]): Match[] {
  const pairs = new Map<DefinedName, DefinedName>();
  const gone = new Set<DefinedName>();
  const come = new Set(files.flatMap(({ after }) => [...(after?.symbols.values() ?? [])]));
  const pair = (old: DefinedName, now: DefinedName | undefined): void => {
    if (now === undefined || !come.has(now) || !gone.has(old)) return;
    pairs.set(old, now);
    gone.delete(old);
    come.delete(now);
    // Members follow their type, whatever it is called now.
    const [from, to] = [old, now].map(({ parts }) => parts[0].definition.name);
    if (from === to && old.outline.changed === now.outline.changed) return;
    const heirOf = (name: string): string => (name === from ? to! : name);
    for (const member of members.get(old.outline)?.get(from) ?? [])
      pair(member, now.outline.symbols.get(`${to}.${heirOf(member.parts[0].definition.name)}`));
  };

  const members = new Map<Outline, Map<string | undefined, DefinedName[]>>();
  for (const { before, after } of files) {
    if (before === undefined) continue;
    members.set(before, new Map());
    for (const old of before.symbols.values()) {
      gone.add(old);
      append(members.get(before)!, old.parts[0].definition.parent, old);
      pair(old, after?.symbols.get(old.fullName));
    }
  }

  const namesakes = new Map<string, DefinedName[]>();
  for (const now of come) append(namesakes, now.fullName, now);
  for (const old of gone) {
    const others = namesakes.get(old.fullName)?.slice(0, MOST_NAMESAKES) ?? [];
    pair(
      old,
      others.find((now) => come.has(now) && mayHaveMoved(old, now)),
    );
  }

  for (const isType of [true, false]) {
    const some = (all: Set<DefinedName>): DefinedName[] =>
      [...all].filter(({ parts }) => parts[0].members.length > 0 === isType);
    const edited = new Set([...gone].map(({ outline }) => outline.changed));
    const candidates = some(come).filter(({ outline }) => edited.has(outline.changed));
    const renamed = pairAlike(some(gone), candidates, wordPairsOf, LEAST_LIKENESS, (old, now) => {
      const [was, is] = [old.parts[0].definition, now.parts[0].definition];
      const isAlike = was.kind === is.kind && was.parent === is.parent;
      return isAlike && old.outline.changed === now.outline.changed ? 0 : undefined;
    });
    for (const [old, now] of renamed) pair(old, now);
  }
  return [
    ...[...pairs].map(([before, after]) => ({ before, after })),
    ...[...gone].map((before) => ({ before, after: undefined })),
    ...[...come].map((after) => ({ before: undefined, after })),
  ];
}

/** A `main` or a `setup` elsewhere is another thing, unless it looks the same. */
function mayHaveMoved(old: DefinedName, now: DefinedName): boolean {
  const [was, is] = [old, now].map(({ outline: { index, file } }) => index.files[file]!);
  if (was!.role !== is!.role) return false;
  const known = new Set(wordPairsOf(old));
  const all = wordPairsOf(now);
  return all.filter((each) => known.has(each)).length >= Math.min(known.size, all.length) / 2;
}

function wordPairsOf({ parts }: DefinedName): string[] {
  return parts.flatMap(({ definition: { name }, shape: { words }, members }) => [
    ...words.map((word, at) => `${words[at - 1] ?? ""} ${word}`),
    ...members.map(({ definition }) => (definition.name === name ? NAME : definition.name)),
  ]);
}
