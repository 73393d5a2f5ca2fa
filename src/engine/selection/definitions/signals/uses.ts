import { importsAreRead, languageOf } from "../../../../model/languages.js";
import { remembered } from "../../../../model/remember.js";
import { wordsOf } from "../../../terms/terms.js";
import { append } from "../../../../model/lists.js";
import type { Pool } from "../pool.js";
import { someDefinitions, type DefinitionSignal } from "./signal.js";

/** A name that more definitions use is no evidence for any of them. */
const MOST_USERS_SHOWN = 5;

/** By row, the task's identifiers that stand in its code, with how many definitions use each. */
const usedNames = remembered((pool: Pool) => {
  const byRow = new Map<number, { name: string; users: number }[]>();
  const { names, paths } = pool.search.task;
  // `refund.js` is spelled like a member, and is a file.
  const files = paths.filter(({ text }) => importsAreRead(languageOf(text)));
  const inFileNames = new Set(files.flatMap(({ text }) => wordsOf(text)));
  for (const { name, marked, part } of names) {
    if (!marked || part === "code" || inFileNames.has(name)) continue;
    const users = pool.rowsUsing(name);
    for (const row of users) append(byRow, row, { name, users: users.length });
  }
  return byRow;
});

/** Its code uses an identifier that the task's title or prose spells out. */
export const uses: DefinitionSignal = {
  name: "uses",
  measures: {
    names: (pool) =>
      someDefinitions(pool, usedNames(pool), (names) =>
        names.reduce((sum, { users }) => sum + 1 / Math.sqrt(users), 0),
      ),
  },
  reason(pool, { row }) {
    const used = usedNames(pool)
      .get(row)
      ?.find(({ users }) => users <= MOST_USERS_SHOWN);
    return used && `uses \`${used.name}\`, which the task names`;
  },
};
