// A manifest's fields can hold anything. These read what has the expected type and drop the rest.
import type { NamedValue } from "../../model/manifest-digest.js";
import { isTable } from "../../model/tables.js";

export type Table = ReadonlyMap<string, unknown>;

/** The table at the end of a path of keys; empty when there is none. */
export function tableOf(value: unknown, ...keys: string[]): Table {
  const entriesOf = (inner: unknown): Table =>
    inner instanceof Map ? (inner as Table) : new Map(isTable(inner) ? Object.entries(inner) : []);
  return keys.reduce((table, key) => entriesOf(table.get(key)), entriesOf(value));
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: unknown): string | undefined {
  return (typeof value === "string" && value.trim().replaceAll("\r\n", "\n")) || undefined;
}

/** One string, or the strings of a list. */
export function textsOf(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).flatMap((item) => textOf(item) ?? []);
}

/** The entries whose values are strings, numbers or booleans. */
export function namedValues(entries: Iterable<readonly [string, unknown]>): NamedValue[] {
  return [...entries].flatMap(([name, value]) =>
    typeof value === "string" || typeof value === "number" || typeof value === "boolean"
      ? { name, value: String(value) }
      : [],
  );
}

/** Without the fields that are undefined or empty lists. */
export function compact<Fields extends object>(fields: Fields): Fields {
  const present = ([, value]: [string, unknown]): boolean =>
    value !== undefined && !(Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(fields).filter(present)) as Fields;
}
