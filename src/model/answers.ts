// Answers that the engine makes and the library gives as they are. Fields are never removed.

export interface IndexSummary {
  readonly commit: string | null;
  readonly files: number;
  /** Files whose content this run read. With `reused` they make up `files`. */
  readonly parsed: number;
  readonly reused: number;
  readonly skipped: number;
  readonly edges: number;
}

/** One item that a brief holds, and why. */
export interface ManifestEntry {
  /** What the item is: "tree", "manifest", "file", "policy", "skill" and so on. */
  readonly kind: string;
  /** How the text names it: a path, a title. */
  readonly reference: string;
  /** Where it came from: a repository's name, or a stored record. */
  readonly entity: string;
  /** A commit or a version number. */
  readonly version: string | null;
  readonly tokens: number;
  readonly reason: string;
}

export interface Gaps {
  /** The files that could change the answer if they were parsed, in path order. */
  readonly unparsed: readonly { readonly path: string; readonly reason: string }[];
  /** Each way in which the answer may be incomplete. */
  readonly warnings: readonly string[];
}

export interface Impact extends Gaps {
  readonly commit: string | null;
  /** The files asked about. A folder stands for all its files. */
  readonly files: readonly string[];
  /** Nearest first, tests included. */
  readonly dependents: readonly Dependent[];
  /** The dependents that are tests. */
  readonly tests: readonly Dependent[];
  /** False when other files may depend on them too. The warnings say why. */
  readonly complete: boolean;
}

export interface Dependent {
  readonly path: string;
  /** 1 for a file that uses a changed file itself. */
  readonly distance: number;
  /** The file that it uses, nearer to the change. */
  readonly through: string;
  /** That of `through`. Always given in another repository, and at home when it is another. */
  readonly through_repository?: string;
  /** False when a step of the way is not proven, as the call of a route never is. */
  readonly certain?: boolean;
  /** The route of `through` that it calls, such as `GET /articles/:slug`. */
  readonly route?: string;
}

export interface Use {
  readonly path: string;
  /** The line of the name. */
  readonly line: number;
  /** A re-export is an `import`. An override or implementation of a member `extends` it. */
  readonly kind: "call" | "read" | "write" | "type" | "extends" | "import";
  /** The definition around it, as `name` or `Container.name`. Null at the top of a file. */
  readonly in: string | null;
  /** A scope, an import or a declared type proves it. Otherwise only the name matches. */
  readonly certain: boolean;
}

export interface DefinedSymbol {
  readonly path: string;
  readonly name: string;
  readonly kind: string;
  readonly line: number;
  readonly container: string | null;
  /** Given when it is not the repository that was asked. */
  readonly repository?: string;
}

export interface References extends Gaps {
  readonly commit: string | null;
  /** Several for overloads, for a prototype with its body, and for an ambiguous symbol. */
  readonly definitions: readonly DefinedSymbol[];
  /** In order of path and line. A certain use has its symbol's position in `definitions`. */
  readonly uses: readonly (Use & { readonly definition: number | null })[];
  /** The definitions are of different things. */
  readonly ambiguous: boolean;
  /** False when there may be more uses. The warnings say why. */
  readonly complete: boolean;
}

/** `files` are those that define the symbol. A dependent at distance 2 is a test of a user. */
export interface SymbolImpact extends Impact, Pick<References, "definitions" | "ambiguous"> {
  /** One is certain when each step that leads to it is a certain use. */
  readonly dependents: readonly (Dependent & Pick<Use, "certain">)[];
  readonly tests: SymbolImpact["dependents"];
}

/** Another repository of the workspace, and the state of it that an answer rests on. */
export interface OtherRepository {
  readonly repository: string;
  readonly branch: string | null;
  readonly commit: string | null;
}

export interface DependentsElsewhere extends OtherRepository {
  readonly dependents: readonly Dependent[];
  readonly tests: readonly Dependent[];
}

export interface UsesElsewhere extends OtherRepository {
  readonly uses: References["uses"];
}
