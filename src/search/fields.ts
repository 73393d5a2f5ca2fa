import type { Definition, SourceFacts } from "../model/facts.js";
import { termsOfText, wordsOf } from "./terms.js";

interface FileField {
  readonly name: string;
  termsOf(facts: SourceFacts): string[];
}

/** The terms of the names that a file defines. */
export const SYMBOLS_FIELD = "symbols";
/** The names that a file defines, exactly as written: `save` and `Model.save`. */
export const NAMES_FIELD = "names";

export const FILE_FIELDS: readonly FileField[] = [
  {
    name: SYMBOLS_FIELD,
    termsOf: ({ definitions }) => definitions.flatMap(({ name }) => termsOfText(name)),
  },
  { name: NAMES_FIELD, termsOf: ({ definitions }) => definitions.flatMap(exactNames) },
];

/** One spelling for `Model.save`, `Model::save`, `Model#save` and `app.Model.save()`. */
export function exactNames({ name, parent }: Pick<Definition, "name" | "parent">): string[] {
  const words = wordsOf(`${parent ?? ""} ${name}`);
  return words.length < 2 ? words : [words.at(-1)!, words.slice(-2).join(".")];
}
