import type { Edge } from "../../src/engine/graph/edges.js";
import type { RepositoryIndex } from "../../src/model/repository-index.js";

export interface Subject {
  /** The checkout, as an absolute path without symbolic links. */
  readonly folder: string;
  readonly index: RepositoryIndex;
  readonly edges: readonly Edge[];
}

/** Both sides in the unit that the oracle can judge, such as `pair(from, to)`. */
interface Comparison {
  readonly expected: ReadonlySet<string>;
  readonly actual: ReadonlySet<string>;
  /** Printed with the figures: what was left out, and how much. */
  readonly notes?: readonly string[];
}

/** An independent tool that knows the true graph of a language. */
export interface Oracle {
  /** As given on the command line. */
  readonly language: string;
  readonly tool: string;
  /** In percent. Below it the run fails, as something has broken. */
  readonly floor: { readonly precision?: number; readonly recall?: number };
  compare(subject: Subject): Comparison | Promise<Comparison>;
}

export function pair(from: string, to: string): string {
  return `${from} -> ${to}`;
}
