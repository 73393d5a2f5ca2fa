import { remembered } from "../../../../model/remember.js";
import { clipped } from "../../../../model/wording.js";
import { withoutSecrets } from "../../../secrets/typed.js";
import { rarityOf, wholeTask } from "../../evidence/bm25.js";
import type { Quote } from "../../task/quotes.js";
import type { Pool } from "../pool.js";
import { rarityInPool } from "./body.js";
import type { DefinitionSignal } from "./signal.js";

/** A message has values filled in, which the code lacks. */
const LEAST_COVERAGE = { message: 0.7, line: 0.95 };
const LONGEST_SHOWN = 60;
/** Words this rare, taken together, meet in no definition by chance. */
const TELLING_RARITY = 12;
const LEAST_SHOWN_STRENGTH = 0.5;

/** The rows that have nearly all of a quote's words. The index keeps no word order. */
function holdersOf(pool: Pool, { terms, kind }: Quote): { rows: number[]; strength: number } {
  const searched = terms.filter(
    (term) => kind === "message" || wholeTask(pool.search.task).has(term),
  );
  const found = new Uint8Array(pool.candidates.length);
  let rarity = 0;
  for (const term of searched) {
    const { presence, chunks } = pool.occurrencesOf(term);
    if (chunks === 0) continue;
    rarity += rarityInPool(pool, term);
    for (let row = 0; row < found.length; row++) if (presence[row]! > 0.5) found[row]!++;
  }
  const most = found.reduce((best, count) => Math.max(best, count), 0);
  if (most < Math.max(3, LEAST_COVERAGE[kind] * searched.length)) return { rows: [], strength: 0 };
  const rows = [...found.keys()].filter((row) => found[row] === most);
  // Among few definitions no word is very rare, and two that only one of them has are enough.
  const telling = Math.min(TELLING_RARITY, 2 * rarityOf(1, found.length));
  return { rows, strength: Math.min(1, rarity / telling) / rows.length };
}

function bestQuotes(
  kind: Quote["kind"],
): (pool: Pool) => Map<number, Quote & { strength: number }> {
  return remembered((pool: Pool) => {
    const best = new Map<number, Quote & { strength: number }>();
    for (const quote of pool.search.task.quotes.filter((each) => each.kind === kind)) {
      const { rows, strength } = holdersOf(pool, quote);
      for (const row of rows) {
        if (strength > (best.get(row)?.strength ?? 0)) best.set(row, { ...quote, strength });
      }
    }
    return best;
  });
}

const messages = bestQuotes("message");
const lines = bestQuotes("line");

/** It has the words of a message or a line of code that the task quotes. */
export const quotedText: DefinitionSignal = {
  name: "quote",
  measures: {
    message: (pool) => pool.candidates.map(({ row }) => messages(pool).get(row)?.strength ?? 0),
    line: (pool) => pool.candidates.map(({ row }) => lines(pool).get(row)?.strength ?? 0),
  },
  reason(pool, { row }) {
    const held = messages(pool).get(row) ?? lines(pool).get(row);
    if (held === undefined || held.strength < LEAST_SHOWN_STRENGTH) return undefined;
    const shown = clipped(withoutSecrets(held.text), LONGEST_SHOWN);
    return `has the words of the ${held.kind} "${shown}"`;
  },
};
