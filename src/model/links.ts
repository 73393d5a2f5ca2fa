import type { FileId } from "./files.js";

/** Snapshots store a kind as its position here: add new kinds at the end. */
export const EDGE_KINDS = [
  "import",
  "type-only",
  "dynamic",
  "re-export",
  "require",
  "same-package",
  "template",
  "convention",
] as const;

export type EdgeKind = (typeof EDGE_KINDS)[number];

/**
 * Snapshots store a reach as its position here.
 * - `direct`: an edge of the graph, to a file that defines what is used.
 * - `barrel`: an edge of the graph, to a file that only passes on the names that are used.
 * - `behind-barrel`: no edge of the graph; the file that defines a name which a barrel passed on.
 */
export const REACHES = ["direct", "barrel", "behind-barrel"] as const;

type Reach = (typeof REACHES)[number];

export interface Link {
  readonly to: string;
  readonly kind: EdgeKind;
  readonly reach: Reach;
}

export interface UnresolvedImport {
  readonly specifier: string;
  readonly reason: "no-such-file" | "unknown-package" | "ambiguous" | "not-indexed" | "computed";
}

/** An import of the standard library or of a declared outside dependency is in neither list. */
export interface Resolution {
  readonly links: readonly Link[];
  readonly unresolved: readonly UnresolvedImport[];
}

/** The file at the other end of a link. */
export interface Neighbour {
  readonly file: FileId;
  readonly kind: EdgeKind;
  readonly reach: Reach;
}

/** What a file is said to be, by those that have links of these kinds to it. */
export function linkVerb(kinds: readonly EdgeKind[]): "rendered" | "used" | "imported" {
  if (kinds.every((kind) => kind === "template")) return "rendered";
  const isImport = (kind: EdgeKind): boolean =>
    !["same-package", "template", "convention"].includes(kind);
  return kinds.some(isImport) ? "imported" : "used";
}
