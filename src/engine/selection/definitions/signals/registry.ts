import { body } from "./body.js";
import { calls } from "./calls.js";
import { frame } from "./frame.js";
import { nameWords } from "./name-words.js";
import { named } from "./named.js";
import { quotedText } from "./quote.js";
import { shape } from "./shape.js";
import type { DefinitionSignal } from "./signal.js";
import { uses } from "./uses.js";

/** The plainest evidence first, as a reason gives it. After a change, fit the weights again. */
export const DEFINITION_SIGNALS: readonly DefinitionSignal[] = [
  frame,
  quotedText,
  named,
  calls,
  uses,
  nameWords,
  body,
  shape,
];

export const DEFINITION_MEASURES = DEFINITION_SIGNALS.flatMap((signal) =>
  Object.entries(signal.measures).map(([name, measure]) => ({
    key: `${signal.name}.${name}`,
    measure,
  })),
);
