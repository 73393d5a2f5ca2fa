import type { Definition } from "../../model/facts.js";
import { BODY_FIELD, termKey } from "./term-key.js";
import { termsOfName, wordsOf } from "./terms.js";

interface FileField {
  readonly name: string;
  termsOf(definition: Definition): readonly string[];
}

/** The terms of the names that a file defines. */
export const SYMBOLS_FIELD = "symbols";
/** The names that a file defines, exactly as written: `save` and `Model.save`. */
export const NAMES_FIELD = "names";

export const FILE_FIELDS: readonly FileField[] = [
  { name: SYMBOLS_FIELD, termsOf: ({ name }) => termsOfName(name) },
  { name: NAMES_FIELD, termsOf: exactNames },
];

/** A term as `WordIndex.definedKeys` has it. */
function definedKeyOf(term: string): number {
  return termKey(BODY_FIELD, term) | 0;
}

/** The same weights in the same order, by each term's key. */
export function byDefinedKey(weights: Iterable<readonly [string, number]>): Map<number, number> {
  return new Map(Array.from(weights, ([term, weight]) => [definedKeyOf(term), weight]));
}

export function definedKeysOf(definitions: readonly Definition[]): number[] {
  const keys: number[] = [];
  for (const { name } of definitions) {
    const terms = termsOfName(name);
    keys.push(terms.length);
    for (const term of terms) keys.push(definedKeyOf(term));
  }
  return keys;
}

const PLAIN_NAME = /^\w+$/;

/** One spelling for `Model.save`, `Model::save`, `Model#save` and `app.Model.save()`. */
export function exactNames({ name, parent }: Pick<Definition, "name" | "parent">): string[] {
  if (PLAIN_NAME.test(name) && (parent === undefined || PLAIN_NAME.test(parent))) {
    return parent === undefined ? [name] : [name, `${parent}.${name}`];
  }
  const words = wordsOf(`${parent ?? ""} ${name}`);
  return words.length < 2 ? words : [words.at(-1)!, words.slice(-2).join(".")];
}
