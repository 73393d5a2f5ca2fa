/**
 * Matches a path against a pattern with `*`, `?`, `**` and one `{a,b}` group. Patterns come from
 * repositories, and glob libraries build regular expressions that a pattern can stall for hours.
 */
export function matchesGlob(pattern: string, path: string): boolean {
  const names = path === "" ? [] : path.split("/");
  return alternativesOf(pattern).some((alternative) => {
    const parts = alternative.split("/").filter((part) => part !== "" && part !== ".");
    return matchesSequence(parts, names, "**", matchesName);
  });
}

function alternativesOf(pattern: string): string[] {
  const open = pattern.indexOf("{");
  const close = pattern.indexOf("}", open);
  if (open === -1 || close === -1) return [pattern];
  const choices = pattern.slice(open + 1, close).split(",");
  return choices.map((choice) => pattern.slice(0, open) + choice + pattern.slice(close + 1));
}

function matchesName(part: string, name: string): boolean {
  return matchesSequence(part, name, "*", (wanted, letter) => wanted === "?" || wanted === letter);
}

/** After a mismatch only the latest wildcard takes more, so the cost is the product of the lengths. */
function matchesSequence(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  wildcard: string,
  matches: (wanted: string, item: string) => boolean,
): boolean {
  let inPattern = 0;
  let inItems = 0;
  let latestWildcard = -1;
  let takenUpTo = 0;
  while (inItems < items.length) {
    const wanted = pattern[inPattern];
    if (wanted === wildcard) {
      latestWildcard = inPattern++;
      takenUpTo = inItems;
    } else if (wanted !== undefined && matches(wanted, items[inItems]!)) {
      inPattern++;
      inItems++;
    } else if (latestWildcard === -1) {
      return false;
    } else {
      inPattern = latestWildcard + 1;
      inItems = ++takenUpTo;
    }
  }
  while (pattern[inPattern] === wildcard) inPattern++;
  return inPattern === pattern.length;
}
