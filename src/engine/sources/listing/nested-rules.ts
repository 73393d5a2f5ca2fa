import { folderOf, nameOf } from "../../../model/paths.js";
import { type Reach, reachAfter, startOf } from "../../../model/pattern-tree.js";
import { asBytes, segmentsOf, tokensOf } from "./patterns.js";

export interface Line<Said> {
  readonly pattern: string;
  readonly says: Said;
}

interface Rule<Said> {
  readonly number: number;
  readonly isForFolders: boolean;
  readonly says: Said;
}

/** Gives a folder's value from its parent's, once. The root's parent has `outside`. */
export function inherited<Value>(
  outside: Value,
  inside: (parent: Value, folder: string) => Value,
): (folder: string) => Value {
  const known = new Map<string, Value>();
  return (folder) => {
    const unknown: string[] = [];
    let value = known.get(folder);
    for (let next = folder; value === undefined;) {
      unknown.push(next);
      value = next === "" ? outside : known.get((next = folderOf(next)));
    }
    for (const next of unknown.reverse()) known.set(next, (value = inside(value, next)));
    return value;
  };
}

/** Rule files in any folders, as git reads them: the nearest decides, and in it the last line. */
export class NestedRules<Said> {
  readonly #own = new Map<string, Reach<Rule<Said>>>();

  /** How far each file's patterns have come at a folder, the nearest file first. */
  readonly #reachesIn = inherited<Reach<Rule<Said>>[]>([], (outer, folder) => {
    const name = asBytes(nameOf(folder));
    const reaches = [this.#own.get(folder), ...outer.map((reach) => reachAfter(reach, name))];
    return reaches.filter((reach) => reach !== undefined).filter(({ size }) => size > 0);
  });

  get isEmpty(): boolean {
    return this.#own.size === 0;
  }

  /** Add a folder's file before asking about anything in that folder. */
  add(file: string, lines: readonly Line<Said>[]): void {
    const lastOfEach = new Map(lines.map(({ pattern }, number) => [pattern, number]));
    const patterns = [...lastOfEach].flatMap(([pattern, number]) => {
      const isForFolders = pattern.endsWith("/");
      const segments = segmentsOf(isForFolders ? pattern.slice(0, -1) : pattern);
      return segments
        ? { segments, value: { number, isForFolders, says: lines[number]!.says } }
        : [];
    });
    if (patterns.length > 0) this.#own.set(folderOf(file), startOf(patterns, tokensOf));
  }

  /** Of the path itself, whatever is said of the folders around it. */
  saidOf(path: string, kind: "file" | "folder"): Said | undefined {
    if (this.isEmpty) return undefined;
    const name = asBytes(nameOf(path));
    for (const reach of this.#reachesIn(folderOf(path))) {
      let last: Rule<Said> | undefined;
      for (const { values } of reachAfter(reach, name)) {
        for (const rule of values) {
          if (rule.isForFolders && kind === "file") continue;
          if (last === undefined || rule.number > last.number) last = rule;
        }
      }
      if (last) return last.says;
    }
    return undefined;
  }
}
