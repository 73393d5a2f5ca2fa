// The fault is often not in the function that has the task's words, but in one near it.
import { strongest } from "../evidence/strongest.js";
import { isFunction } from "./parts.js";
import type { Candidate, Pool } from "./pool.js";

/** Adds to each row what it gets of the lender's chance. */
type Lend = (pool: Pool, lender: Candidate, chance: number, lent: Float32Array) => void;

const LENDERS = 10;
/** What a less likely function's callees use is not worth reading. */
const LEAST_CHANCE_TO_GO_ON = 0.03;
const NEIGHBOURS = 6;
/** A name that more definitions use makes none of them alike. */
const MOST_USERS = 40;
/** About half a rare name's. Without it, copies that share only common names would lift each other. */
const WEIGHT_KEPT = 10;

/** The functions that it uses, each with a share that is less when others use it too. */
function eachHelper(
  pool: Pool,
  user: Candidate,
  visit: (helper: Candidate, share: number) => void,
): void {
  for (const name of user.used) {
    const rows = pool.rowsNamed(name);
    if (rows.length === 0 || name === user.definition.name) continue;
    const namesakes = rows.map((row) => pool.candidates[row]!);
    const inFile = namesakes.filter(({ place }) => place === user.place);
    const inClass = inFile.filter(({ definition }) => definition.parent === user.definition.parent);
    const meant = [inClass, inFile, namesakes].find((some) => some.length > 0)!;
    const share = 1 / meant.length / Math.sqrt(pool.rowsUsing(name).length);
    for (const each of meant) if (isFunction(each.definition)) visit(each, share);
  }
}

const helpers: Lend = (pool, lender, chance, lent) =>
  eachHelper(pool, lender, ({ row }, share) => (lent[row]! += chance * share));

const theirHelpers: Lend = (pool, lender, chance, lent) => {
  if (chance < LEAST_CHANCE_TO_GO_ON) return;
  eachHelper(pool, lender, (helper, share) => {
    if (chance * share >= LEAST_CHANCE_TO_GO_ON / 10) helpers(pool, helper, chance * share, lent);
  });
};

/** Those that use the same rare names work on the same data. */
const sameNames: Lend = (pool, { used }, chance, lent) => {
  const shared = used
    .map((name) => pool.rowsUsing(name))
    .filter((rows) => rows.length < MOST_USERS);
  const weights = shared.map((rows) => Math.log(lent.length / rows.length) ** 2);
  const total = weights.reduce((sum, each) => sum + each, WEIGHT_KEPT);
  shared.forEach((rows, at) => {
    for (const row of rows) lent[row]! += (chance * weights[at]!) / total;
  });
};

const beside: Lend = ({ firstRows }, { row, place }, chance, lent) => {
  const end = Math.min(firstRows[place + 1]!, row + NEIGHBOURS + 1);
  for (let other = Math.max(firstRows[place]!, row - NEIGHBOURS); other < end; other++) {
    if (other !== row) lent[other]! += chance / Math.abs(other - row);
  }
};

const LENDINGS = Object.entries({ helpers, theirHelpers, sameNames, beside });

export const LENT_KEYS = LENDINGS.map(([name]) => `near.${name}`);

/** For each of `LENT_KEYS`, what the likeliest definitions lend to the others. */
export function lentBy(pool: Pool, chances: Float32Array): Float32Array[] {
  // A question asks for the match itself.
  const lenders = pool.search.task.isLookup ? [] : strongest(chances, LENDERS);
  return LENDINGS.map(([, lend]) => {
    const lent = new Float32Array(chances.length);
    for (const row of lenders) {
      const fromOthers = lent[row]!;
      lend(pool, pool.candidates[row]!, chances[row]!, lent);
      lent[row] = fromOthers;
    }
    return lent.map(Math.sqrt);
  });
}
