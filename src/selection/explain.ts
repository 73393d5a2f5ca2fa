import type { Match } from "./rank.js";
import type { Search } from "./search.js";
import type { SelectedFile } from "./selection.js";

const MOST_CLAUSES = 2;

/** What the strongest signals have to say about a file. */
export function reasonFor(search: Search, { file, contributions }: Match): string {
  const clauses: string[] = [];
  for (const [signal, added] of byStrength(contributions)) {
    const clause = added > 0 ? signal.reason?.(search, file) : undefined;
    if (clause !== undefined) clauses.push(clause);
    if (clauses.length === MOST_CLAUSES) break;
  }
  return clauses.join("; ") || "matches words of the task";
}

/** A signal that counts against the file has a negative share. Without signs they add up to 1. */
export function sharesOf({ contributions }: Match): NonNullable<SelectedFile["signals"]> {
  const total = [...contributions.values()].reduce((sum, added) => sum + Math.abs(added), 0);
  return byStrength(contributions)
    .filter(([, added]) => added !== 0)
    .map(([{ name }, added]) => ({ name, share: Number((added / total).toFixed(3)) }));
}

function byStrength<Key>(contributions: ReadonlyMap<Key, number>): [Key, number][] {
  return [...contributions].sort((left, right) => right[1] - left[1]);
}
