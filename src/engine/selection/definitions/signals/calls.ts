import { remembered } from "../../../../model/remember.js";
import { isFunction } from "../parts.js";
import type { Candidate, Pool } from "../pool.js";
import { namings } from "./named.js";
import { someDefinitions, type DefinitionSignal } from "./signal.js";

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
  for (const [named, naming] of namings(pool)) {
    const caller = pool.candidates[named]!;
    if (!naming.marked || !isFunction(caller.definition)) continue;
    for (const { row, share } of calleesOf(pool, caller)) {
      const strength = share * naming.share * (naming.part === "title" ? 1 : 0.5);
      if (strength > (callers.get(row)?.strength ?? 0)) callers.set(row, { caller, strength });
    }
  }
  return callers;
});

/** Of a name with more definitions than about four, it is not known which one is used. */
const LEAST_SHOWN_STRENGTH = 0.25;

/** A function that the task names uses it. */
export const calls: DefinitionSignal = {
  name: "calls",
  measures: {
    byNamed: (pool) => someDefinitions(pool, namedCallers(pool), ({ strength }) => strength),
  },
  reason(pool, { row }) {
    const named = namedCallers(pool).get(row);
    if (named === undefined || named.strength < LEAST_SHOWN_STRENGTH) return undefined;
    return `used in \`${named.caller.definition.name}\`, which the task names`;
  },
};
