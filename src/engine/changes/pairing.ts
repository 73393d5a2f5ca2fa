import { append } from "../../model/lists.js";

/** A part that so many candidates have, such as a closing brace, does not say which to look at. */
const MOST_HOLDERS = 20;

/** Pairs what went with what came, the most alike first. Likeness is the share of parts in common. */
export function pairAlike<Item, Part>(
  gone: readonly Item[],
  come: readonly Item[],
  partsOf: (item: Item) => readonly Part[],
  leastLikeness: number,
  preference: (gone: Item, come: Item) => number | undefined,
): Map<Item, Item> {
  const pairs = new Map<Item, Item>();
  if (gone.length === 0 || come.length === 0) return pairs;
  const parts = new Map([...gone, ...come].map((item) => [item, new Set(partsOf(item))]));
  const holders = new Map<Part, Item[]>();
  for (const item of come) for (const part of parts.get(item)!) append(holders, part, item);

  const scored = gone.flatMap((old) => {
    const own = [...parts.get(old)!];
    const votes = new Map<Item, number>();
    for (const part of own) {
      const some = holders.get(part) ?? [];
      if (some.length > MOST_HOLDERS) continue;
      for (const item of some) votes.set(item, (votes.get(item) ?? 0) + 1);
    }
    const likely = [...votes].sort((left, right) => right[1] - left[1]).slice(0, MOST_HOLDERS);
    return likely.flatMap(([now]) => {
      const other = parts.get(now)!;
      const likeness =
        own.filter((part) => other.has(part)).length / Math.max(own.length, other.size);
      const bonus = likeness < leastLikeness ? undefined : preference(old, now);
      return bonus === undefined ? [] : [{ old, now, score: likeness + bonus }];
    });
  });
  const taken = new Set<Item>();
  for (const { old, now } of scored.sort((left, right) => right.score - left.score)) {
    if (pairs.has(old) || taken.has(now)) continue;
    pairs.set(old, now);
    taken.add(now);
  }
  return pairs;
}
