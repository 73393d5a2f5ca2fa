import { remembered } from "../../../../model/remember.js";
import { strongest } from "../../evidence/strongest.js";
import { isFunction } from "../parts.js";
import type { Candidate, Pool } from "../pool.js";
import { bodyScores, withinFile } from "./body.js";
import { nameScores } from "./name-words.js";
import { namings } from "./named.js";
import type { DefinitionSignal } from "./signal.js";

const LIKELY_CALLERS = 10;

/** A first guess at each definition's chance, which it lends to those that it uses. */
const roughChances = remembered((pool: Pool): Float32Array => {
  const within = withinFile(pool);
  const names = nameScores(pool);
  const odds = bodyScores(pool).map((score, row) => {
    const { place, lines } = pool.candidates[row]!;
    const naming = namings(pool)[row];
    const named = naming && (naming.marked || naming.part === "title") ? naming.share : 0;
    const match = 2 * (score + within[row]!) + 1.5 * (names[row]! + named);
    return Math.exp(match) * lines ** 0.4 * pool.files[place]!.score ** 3;
  });
  const total = odds.reduce((sum, each) => sum + each, 0) || 1;
  return odds.map((each) => each / total);
});

/** The definitions whose names it uses. A name that several have counts for less. */
function calleesOf(pool: Pool, caller: Candidate): { row: number; share: number }[] {
  const callees: { row: number; share: number }[] = [];
  for (const name of caller.used) {
    if (name === caller.definition.name) continue;
    const rows = pool.rowsNamed(name);
    for (const row of rows) callees.push({ row, share: 1 / Math.sqrt(rows.length) });
  }
  return callees;
}

/** By row, a function that the task names and that uses the row's name. */
const namedCallers = remembered((pool: Pool) => {
  const callers = new Map<number, { caller: Candidate; strength: number }>();
  for (const caller of pool.candidates) {
    const naming = namings(pool)[caller.row];
    if (!naming?.marked || !isFunction(caller.definition)) continue;
    for (const { row, share } of calleesOf(pool, caller)) {
      const strength = share * naming.share * (naming.part === "title" ? 1 : 0.5);
      if (strength > (callers.get(row)?.strength ?? 0)) callers.set(row, { caller, strength });
    }
  }
  return callers;
});

function byLikely(pool: Pool): Float32Array {
  const chances = roughChances(pool);
  const lent = new Float32Array(chances.length);
  for (const caller of strongest(chances, LIKELY_CALLERS)) {
    for (const { row, share } of calleesOf(pool, pool.candidates[caller]!)) {
      lent[row]! += share * chances[caller]!;
    }
  }
  return lent.map(Math.sqrt);
}

/** Of a name with more definitions than about four, it is not known which one is used. */
const LEAST_SHOWN_STRENGTH = 0.25;

/** A function that the task names, or one that matches it well, uses it. */
export const calls: DefinitionSignal = {
  name: "calls",
  measures: {
    byNamed: (pool) => pool.candidates.map(({ row }) => namedCallers(pool).get(row)?.strength ?? 0),
    byLikely,
  },
  reason(pool, { row }) {
    const named = namedCallers(pool).get(row);
    if (named === undefined || named.strength < LEAST_SHOWN_STRENGTH) return undefined;
    return `used in \`${named.caller.definition.name}\`, which the task names`;
  },
};
