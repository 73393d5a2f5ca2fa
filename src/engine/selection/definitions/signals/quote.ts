import { remembered } from "../../../../model/remember.js";
import { clipped } from "../../../../model/wording.js";
import { withoutSecrets } from "../../../secrets/typed.js";
import { rarityOf } from "../../evidence/bm25.js";
import type { Pool } from "../pool.js";
import { rarityInPool } from "./body.js";
import { someDefinitions, type DefinitionSignal } from "./signal.js";

/** A message has values filled in, which the code lacks. */
const LEAST_COVERAGE = 0.7;
const LONGEST_SHOWN = 60;
/** Words this rare, taken together, meet in no definition by chance. */
const TELLING_RARITY = 12;
const LEAST_SHOWN_STRENGTH = 0.5;

/** The rows that have nearly all of a quote's words. The index keeps no word order. */
function holdersOf(pool: Pool, terms: readonly string[]): { rows: number[]; strength: number } {
  const found = new Uint8Array(pool.candidates.length);
  let rarity = 0;
  for (const term of terms) {
    const { presence, chunks } = pool.occurrencesOf(term);
    if (chunks === 0) continue;
    rarity += rarityInPool(pool, term);
    for (let row = 0; row < found.length; row++) if (presence[row]! > 0.5) found[row]!++;
  }
  const most = found.reduce((best, count) => Math.max(best, count), 0);
  if (most < Math.max(3, LEAST_COVERAGE * terms.length)) return { rows: [], strength: 0 };
  const rows = [...found.keys()].filter((row) => found[row] === most);
  // Among few definitions no word is very rare, and two that only one of them has are enough.
  const telling = Math.min(TELLING_RARITY, 2 * rarityOf(1, found.length));
  return { rows, strength: Math.min(1, rarity / telling) / rows.length };
}

const bestQuotes = remembered((pool: Pool) => {
  const best = new Map<number, { text: string; strength: number }>();
  for (const { text, terms } of pool.search.task.quotes) {
    const { rows, strength } = holdersOf(pool, terms);
    for (const row of rows) {
      if (strength > (best.get(row)?.strength ?? 0)) best.set(row, { text, strength });
    }
  }
  return best;
});

/** It has the words of a message that the task quotes. */
export const quotedText: DefinitionSignal = {
  name: "quote",
  measures: {
    message: (pool) => someDefinitions(pool, bestQuotes(pool), ({ strength }) => strength),
  },
  reason(pool, { row }) {
    const held = bestQuotes(pool).get(row);
    if (held === undefined || held.strength < LEAST_SHOWN_STRENGTH) return undefined;
    return `has the words of the message "${clipped(withoutSecrets(held.text), LONGEST_SHOWN)}"`;
  },
};
