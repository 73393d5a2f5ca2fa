import { folderOf } from "../../src/model/paths.js";

const DECISIONS = 200;
const SKILLS = 50;

/** Scoped to the repository's real folders and worded like its history, so that many match. */
export function rulebookFor(
  paths: readonly string[],
  messages: readonly string[],
  times = 1,
): object {
  const folder = (number: number): string =>
    folderOf(paths[(number * 37) % paths.length]!) || "src";
  const subject = (number: number): string =>
    messages[number % messages.length]!.split("\n")[0]!.slice(0, 150);
  const decisions = Array.from({ length: DECISIONS * times }, (_, number) => ({
    key: `decision-${number}`,
    title: subject(number),
    rationale: "The reason for it, at a usual length. ".repeat(6),
    applies_to:
      number % 5 === 0 ? [] : [`${folder(number)}/**`, `symbol${number}`, "*.{sql,proto}"],
  }));
  const skills = Array.from({ length: SKILLS * times }, (_, number) => ({
    key: `skill-${number}`,
    name: `Working in ${folder(number)}`.slice(0, 150),
    description: subject(number),
    keywords: subject(number).match(/\w{6,50}/g) ?? [],
    paths: [folder(number)],
    instructions: "A step of the procedure, at a usual length.\n".repeat(50),
    examples: [1, 2, 3].map((each) => ({ title: `Case ${each}`, text: "run();\n".repeat(60) })),
  }));
  return { decisions, skills };
}
