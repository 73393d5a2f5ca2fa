import { textEvidence } from "../evidence/text.js";
import { bestPassage } from "./best-passage.js";
import { withMatchedWords } from "./matched-words.js";
import { relative, type Signal } from "./signal.js";

/** The task's words in the file: anywhere, and together in one definition-sized passage. */
export const text: Signal = {
  name: "text",
  measures: {
    file: relative((search) => textEvidence(search).files),
    rareWords: relative((search) => textEvidence(search).rareWords),
    passage: relative((search) => textEvidence(search).passages),
    titlePassage: relative((search) => textEvidence(search).titlePassages),
    compounds: relative((search) => textEvidence(search).compounds),
  },
  reason(search, file) {
    const passage = bestPassage(search, file);
    return passage && withMatchedWords(`${passage.label} mentions`, search, passage.terms);
  },
};
