import { createHash } from "node:crypto";
import { moduleGraph } from "../../src/engine/graph/edges.js";
import { compareText } from "../../src/model/paths.js";
import { pair, type Subject } from "./oracle.js";

/** For languages without an oracle: edges and unresolved imports to check against the source. */
export function printSample({ index }: Subject, languages: readonly string[], size: number): void {
  const { edges, unresolved } = moduleGraph(index);
  const wanted = ({ from }: { from: string }): boolean =>
    languages.includes(index.files[index.fileAt(from)!]!.language);
  const groups = {
    edges: edges.filter(wanted).map(({ from, to, kind }) => `${pair(from, to)} (${kind})`),
    unresolved: unresolved
      .filter(wanted)
      .map(({ from, specifier, reason }) => `${from}: ${specifier} (${reason})`),
  };
  for (const [title, lines] of Object.entries(groups)) {
    console.log(`${title}: ${Math.min(size, lines.length)} of ${lines.length}`);
    for (const line of drawn(lines, size)) console.log(`  ${line}`);
  }
}

/** Ordered by hash, so that every run draws the same lines. */
export function drawn(lines: readonly string[], size: number): string[] {
  return lines
    .map((line) => ({ line, hash: createHash("sha1").update(line).digest("hex") }))
    .sort((left, right) => compareText(left.hash, right.hash))
    .slice(0, size)
    .map(({ line }) => line)
    .sort();
}
