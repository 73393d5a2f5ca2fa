import type { EdgeKind } from "./links.js";
import type { RouteFact } from "./routes.js";

export type DefinitionKind =
  | "function"
  | "method"
  | "class"
  | "interface"
  | "type"
  | "enum"
  | "constant"
  | "variable"
  | "module"
  | "macro"
  | "mixin"
  | "rule";

export interface Definition {
  readonly name: string;
  readonly kind: DefinitionKind;
  /** The declaration without its body, on one line. */
  readonly signature: string;
  /** One-based and inclusive. */
  readonly line: number;
  readonly endLine: number;
  /** Visible outside its file or class. */
  readonly exported: boolean;
  /** The enclosing class, type or module. */
  readonly parent?: string;
}

export interface ImportedName {
  /** The name in the imported module; "*" for all of them. */
  readonly name: string;
  /** The name that it takes here, when that differs. */
  readonly alias?: string;
}

export interface Import {
  /** As written. */
  readonly specifier: string;
  readonly kind: EdgeKind;
  readonly names?: readonly ImportedName[];
  /** The language's own word for the statement, where it changes how the specifier resolves. */
  readonly form?: string;
}

/** A name that a framework or a bundler turns into a link, such as a template's. */
export interface Mention {
  /** The row of the conventions that read it. */
  readonly form: string;
  readonly name: string;
  readonly details?: readonly string[];
  /** `name` is code, whose value is not known. */
  readonly computed?: true;
}

/** All that resolution needs of a file. It holds no line numbers, so most edits leave it equal. */
export interface Linkage {
  readonly imports: readonly Import[];
  /** The names that other files can reach. */
  readonly declares: readonly string[];
  /** Names used without an import that says where they come from. */
  readonly references?: readonly string[];
  /** The package or namespace that the file declares itself part of. */
  readonly module?: string;
  readonly mentions?: readonly Mention[];
  /** These alone have lines. No resolver reads them. */
  readonly routes?: readonly RouteFact[];
}

export interface SourceFacts {
  /** In line order, an enclosing definition before its members. */
  readonly definitions: readonly Definition[];
  readonly linkage: Linkage;
}

export const NO_LINKAGE: Linkage = { imports: [], declares: [] };

/** The form of a re-export that records where a name comes from; another import makes the edge. */
export const PASSED_ON = "passed-on";
