import type { FileId } from "../../../model/files.js";
import { remembered } from "../../../model/remember.js";
import { NAMES_FIELD, SYMBOLS_FIELD } from "../../terms/fields.js";
import type { Corpus } from "../corpus.js";
import type { Search } from "../search.js";
import type { NameMention } from "../task/mentions.js";
import { append } from "../../../model/lists.js";
import { bm25, saturationsOf, wholeTask } from "./bm25.js";

const saturations = remembered((corpus: Corpus) =>
  saturationsOf(corpus.fieldLengths(SYMBOLS_FIELD), 1.2, 0.5),
);

export function symbolScores({ corpus, task }: Search): Float32Array {
  return bm25(wholeTask(task), saturations(corpus), (term) => ({
    postings: corpus.inField(SYMBOLS_FIELD, term),
  }));
}

export interface DefinedName extends NameMention {
  /** 1 when no other file defines the name. */
  readonly share: number;
}

/** A name with more definitions than this points at no file. */
const MOST_DEFINERS = 40;

/** By file, the names in the task that it defines. */
export const definedNames = remembered(({ corpus, task }: Search) => {
  const byFile = new Map<FileId, DefinedName[]>();
  for (const mention of task.names) {
    const { units } = corpus.inField(NAMES_FIELD, mention.name);
    if (units.length > MOST_DEFINERS) continue;
    for (const file of units) append(byFile, file, { ...mention, share: 1 / units.length });
  }
  return byFile;
});
