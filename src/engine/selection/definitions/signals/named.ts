import { append } from "../../../../model/lists.js";
import { remembered } from "../../../../model/remember.js";
import type { NameMention } from "../../task/mentions.js";
import type { Candidate, Pool } from "../pool.js";
import {
  eachDefinition,
  someDefinitions,
  type DefinitionMeasure,
  type DefinitionSignal,
} from "./signal.js";

const mentionsByName = remembered(
  ({ search }: Pool) => new Map(search.task.names.map((mention) => [mention.name, mention])),
);

/** By row, where the task spells out its name, and with how many namesakes it shares that. */
export const namings = remembered((pool: Pool) => {
  const mentions = mentionsByName(pool);
  const namesakes = new Map<NameMention, number[]>();
  for (const { names, row } of pool.candidates) {
    const mention = mentions.get(names[0] ?? "");
    if (mention) append(namesakes, mention, row);
  }
  const byRow = new Map<number, NameMention & { share: number }>();
  for (const [mention, rows] of namesakes) {
    for (const row of rows) byRow.set(row, { ...mention, share: 1 / Math.sqrt(rows.length) });
  }
  return byRow;
});

function namedSo(fits: (mention: NameMention) => boolean): DefinitionMeasure {
  return (pool) => someDefinitions(pool, namings(pool), (each) => (fits(each) ? each.share : 0));
}

function qualified({ names }: Candidate, pool: Pool): NameMention | undefined {
  return mentionsByName(pool).get(names[1] ?? "");
}

function container({ names }: Candidate, pool: Pool): NameMention | undefined {
  return mentionsByName(pool).get(names[1]?.slice(0, names[1].indexOf(".")) ?? "");
}

/** The task spells out its name, or that of its class. */
export const named: DefinitionSignal = {
  name: "named",
  measures: {
    title: namedSo(({ part, marked }) => part === "title" && marked),
    titleWord: namedSo(({ part, marked }) => part === "title" && !marked),
    prose: namedSo(({ part, marked }) => part === "prose" && marked),
    code: namedSo(({ part, marked }) => part === "code" && marked),
    qualified: eachDefinition((candidate, pool) => qualified(candidate, pool) !== undefined),
    classInTitle: eachDefinition((candidate, pool) => container(candidate, pool)?.part === "title"),
  },
  reason(pool, candidate) {
    const own = qualified(candidate, pool) ?? namings(pool).get(candidate.row);
    if (own?.marked || own?.part === "title") return `the task names \`${own.name}\``;
    const outer = container(candidate, pool);
    return outer && `in \`${outer.name}\`, which the task names`;
  },
};
