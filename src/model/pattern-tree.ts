// Many patterns at once. They share the segments that they start with, and a path is read once,
// name by name, so its cost follows the patterns that it comes near and not their number.
import { append } from "./lists.js";
import { type Token, Wildcards } from "./wildcards.js";

/** As a whole segment: any number of names, or none. */
export const GLOBSTAR = "**";

export interface SegmentedPattern<Value> {
  readonly segments: readonly string[];
  readonly value: Value;
}

/** Reads the wildcards in a segment. Neighbouring plain text is one token. */
export type Syntax = (segment: string) => readonly Token[];

/** All the places in the patterns that the names so far lead to. */
export type Reach<Value> = ReadonlySet<Place<Value>>;

/** The patterns that start alike. Only a place that a path gets to is ever made. */
export class Place<Value> {
  /** Of the patterns that end here. */
  readonly values: Value[] = [];
  readonly #byName = new Map<string, () => Place<Value>>();
  #wildcards: Wildcards<() => Place<Value>> | undefined;
  #globstar: (() => Place<Value>) | undefined;

  constructor(
    patterns: readonly SegmentedPattern<Value>[],
    syntax: Syntax,
    depth: number,
    private readonly takesAnyName: boolean,
  ) {
    const bySegment = new Map<string, SegmentedPattern<Value>[]>();
    for (const pattern of patterns) {
      const segment = pattern.segments[depth];
      if (segment === undefined) this.values.push(pattern.value);
      else append(bySegment, segment, pattern);
    }
    for (const [segment, alike] of bySegment) {
      let made: Place<Value> | undefined;
      const next = (): Place<Value> =>
        (made ??= new Place(alike, syntax, depth + 1, segment === GLOBSTAR));
      if (segment === GLOBSTAR) {
        this.#globstar = next;
        continue;
      }
      const tokens = syntax(segment);
      if (tokens[0] === segment) this.#byName.set(segment, next);
      else (this.#wildcards ??= new Wildcards()).add(tokens, next);
    }
  }

  /** Adds itself, and what lies behind globstars that take no name. */
  enter(reach: Set<Place<Value>>): void {
    reach.add(this);
    for (let next = this.#globstar?.(); next && !reach.has(next); next = next.#globstar?.())
      reach.add(next);
  }

  follow(name: string, reach: Set<Place<Value>>): void {
    if (this.takesAnyName) this.enter(reach);
    this.#byName.get(name)?.().enter(reach);
    this.#wildcards?.match(name, (next) => next().enter(reach));
  }
}

export function startOf<Value>(
  patterns: readonly SegmentedPattern<Value>[],
  syntax: Syntax,
): Reach<Value> {
  const reach = new Set<Place<Value>>();
  new Place(patterns, syntax, 0, false).enter(reach);
  return reach;
}

export function reachAfter<Value>(before: Reach<Value>, name: string): Reach<Value> {
  if (before.size === 0) return before;
  const reach = new Set<Place<Value>>();
  for (const place of before) place.follow(name, reach);
  return reach;
}
