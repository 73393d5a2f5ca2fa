import { createScanner } from "jsonc-parser";

/** The keys that lead to a cell's text, in nbformat 4 and 3. */
const SOURCE = /^(?:worksheets\.)?cells\.(?:source|input)$/;
const DEEPEST_SOURCE = 3;

/**
 * The source of a notebook's cells, without outputs, attachments and metadata. Its lines stay where
 * the file has them, if the file gives each its own. Undefined for a text that has no cells.
 */
export function cellsOf(json: string): string | undefined {
  const scanner = createScanner(json, true);
  const lines: string[] = [];
  /** For each object that is open, its latest key. */
  const keys: string[] = [];
  let hasCells = false;
  let string: { value: string; line: number } | undefined;
  for (scanner.scan(); scanner.getTokenOffset() < json.length; scanner.scan()) {
    const mark = json[scanner.getTokenOffset()];
    if (string && mark === ":") {
      keys.splice(-1, 1, string.value);
      hasCells ||= string.value === "cells";
    } else if (string && keys.length <= DEEPEST_SOURCE && SOURCE.test(keys.join("."))) {
      while (lines.length < string.line) lines.push("");
      for (const line of string.value.replace(/\r?\n$/, "").split("\n")) lines.push(line);
    }
    if (mark === "{") keys.push("");
    else if (mark === "}") keys.pop();
    string =
      mark === '"'
        ? { value: scanner.getTokenValue(), line: scanner.getTokenStartLine() }
        : undefined;
  }
  return hasCells ? `${lines.join("\n")}\n` : undefined;
}
