import { definedName } from "./defined-name.js";
import { history } from "./history.js";
import { mentionedPath } from "./mentioned-path.js";
import { pathWords } from "./path-words.js";
import { role } from "./role.js";
import type { Signal } from "./signal.js";
import { symbolWords } from "./symbol-words.js";
import { text } from "./text.js";

/** After a change here, fit the weights again: docs/ranking.md says how. */
const SIGNALS: readonly Signal[] = [
  mentionedPath,
  definedName,
  pathWords,
  symbolWords,
  text,
  history,
  role,
];

export const MEASURES = SIGNALS.flatMap((signal) =>
  Object.entries(signal.measures).map(([name, measure]) => ({
    key: `${signal.name}.${name}`,
    signal,
    measure,
  })),
);
