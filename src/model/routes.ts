// What a document says of HTTP routes. Prefixes are joined, and calls matched, when someone asks.
// A path is written `/articles/:slug`. A parameter that may be absent ends in `?`, `*` is all the
// rest, and a bare `:` is a part that the code computes.

export const ANY_METHOD = "ANY";
/** As a call's host: it starts with a base that the file does not spell out. */
export const UNKNOWN_HOST = "?";
/** The words that a base URL or a proxy usually adds. */
export const BASE_WORD = /^(?:_?apis?|rest|backend|v\d+(?:\.\d+)?)$/;
/** The files that have route facts are indexed under this name. No language's has a space. */
export const HAS_ROUTES = "http routes";

/** Something that is written elsewhere. */
export interface Reference {
  /**
   * - `name`: code, such as `users.router`.
   * - `module`: a specifier of the file's language.
   * - `file`: the end of a path.
   * - `below`: the routers of that name in and below the file's folder.
   */
  readonly by: "name" | "module" | "file" | "below";
  readonly name: string;
}

interface OnRouter {
  /** Names it within the file: `router`, or `routes.api` for a variable of the function `routes`. */
  readonly router: string;
  readonly path: string;
  readonly line: number;
  readonly endLine: number;
}

export interface ServedFact extends OnRouter {
  readonly role: "serves";
  readonly method: string;
  /** Absent where the code that answers stands at the route. */
  readonly handler?: Reference;
  /** It is an annotation, and ends on the first line of the function that answers. */
  readonly isAbove?: true;
}

/** The child's routes are the router's too, below the path. */
export interface MountFact extends OnRouter {
  readonly role: "mounts";
  readonly child: Reference;
  /** The path takes the place of the child's own prefix. */
  readonly replaces?: true;
}

/** A router that puts a path before all its routes. */
interface PrefixFact extends Pick<OnRouter, "router" | "path"> {
  readonly role: "prefix";
}

export interface CallFact {
  readonly role: "calls";
  readonly method: string;
  readonly path: string;
  readonly line: number;
  /** Absent for a path that starts at the root. */
  readonly host?: string;
}

/** The path of a base URL, which the repository's clients may put before their calls. */
interface BaseFact {
  readonly role: "base";
  readonly path: string;
}

export type RouteFact = ServedFact | MountFact | PrefixFact | CallFact | BaseFact;
