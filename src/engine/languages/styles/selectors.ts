/** A name is for finding a rule, and its first selectors do that. */
const MOST_SELECTORS = 12;
const LONGEST_NAME = 200;

/** The parts between the commas that no bracket holds. */
export function itemsOf(list: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of list.matchAll(/[,()[\]]/g)) {
    if (mark !== ",") depth += "([".includes(mark) ? 1 : -1;
    else if (depth === 0) {
      items.push(list.slice(start, index));
      start = index + 1;
    }
  }
  return [...items, list.slice(start)].map((item) => item.trim().replace(/\s+/g, " "));
}

/** A rule's selectors as they are compiled: `&-wide` within `.card` is `.card-wide`. */
export function selectorsWithin(outer: readonly string[], list: string): string[] {
  const own = itemsOf(list)
    .slice(0, MOST_SELECTORS)
    .map((selector) => selector.slice(0, LONGEST_NAME));
  if (outer.length === 0) return own;
  return outer
    .flatMap((parent) =>
      own.map((selector) =>
        selector.includes("&") ? selector.split("&").join(parent) : `${parent} ${selector}`,
      ),
    )
    .slice(0, MOST_SELECTORS)
    .map((selector) => selector.slice(-LONGEST_NAME));
}

export function ruleNameOf(selectors: readonly string[]): string {
  return selectors.reduce((name, next) =>
    name.length + next.length + 2 > LONGEST_NAME ? name : `${name}, ${next}`,
  );
}
