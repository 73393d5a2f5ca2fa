// Everything that a command prints goes through here: a path or a signature can hold an escape
// sequence that would take over the terminal.
import { withoutSecrets } from "../engine/secrets/typed.js";

/** Controls but tab and line feed, and the marks that reorder text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escapeUnsafe(text: string): string {
  return text.replace(UNSAFE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function oneLine(text: string): string {
  return escapeUnsafe(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** The escapes are JSON's own, so the value is unchanged. */
export function printJson(value: unknown): void {
  printText(JSON.stringify(value, undefined, process.stdout.isTTY ? 2 : undefined));
}

export function printText(text: string): void {
  if (text !== "") process.stdout.write(escapeUnsafe(text.endsWith("\n") ? text : `${text}\n`));
}

/** Each cell stays on its line. Columns are aligned on a terminal and tab-separated in a pipe. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const cells = rows.map((row) => row.map(oneLine));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  const align = (row: string[]): string =>
    row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ");
  const lines = cells.map((row) => (process.stdout.isTTY ? align(row).trimEnd() : row.join("\t")));
  printText(lines.join("\n"));
}

/** One line on stderr, for a person: a warning, or why the command failed. */
export function printNotice(message: string): void {
  const clearProgress = process.stderr.isTTY ? "\r\x1b[K" : "";
  process.stderr.write(`${clearProgress}madebook: ${oneLine(withoutSecrets(message))}\n`);
}
