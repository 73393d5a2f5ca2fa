/** `toLocaleString` would load ICU's number data, which costs a cold start more than the section. */
export function formatNumber(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

/** The first `most` items, and a count of the rest. */
export function someOf(items: readonly string[], most: number, separator = ", "): string {
  const shown = items.slice(0, most);
  if (items.length > most) shown.push(`+${formatNumber(items.length - most)} more`);
  return shown.join(separator);
}

export function clipped(text: string, most: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  if (line.length <= most) return line;
  return `${line.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[], conjunction = "and"): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** As Markdown's inline code. */
export function code(text: string): string {
  return `\`${text}\``;
}

const MAX_NAMED = 10;

/** Someone else's words inside one of our sentences: on one line, and plainly a quotation. */
export function quote(text: string): string {
  const readsBetterUnescaped = /["\\]/.test(text) && !/[\p{Cc}“”]/u.test(text);
  return readsBetterUnescaped ? `“${text}”` : JSON.stringify(text);
}

/** `"a", "b" and 3 more`. */
export function quoteSome(items: readonly string[]): string {
  const named = items.slice(0, MAX_NAMED).map(quote).join(", ");
  return items.length > MAX_NAMED ? `${named} and ${items.length - MAX_NAMED} more` : named;
}
