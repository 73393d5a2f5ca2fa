import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { beforeAll, expect, test } from "vitest";
import { skillRouterSchema } from "../../src/governance/skill.js";
import { BRAIN_PARTS } from "../../src/brain/parts.js";
import type { Brief } from "../../src/brief/brief.js";
import {
  constitution,
  decision,
  entry,
  mission,
  policy,
  profile,
  skill,
} from "../support/governance.js";
import { indexOf } from "../support/indexes.js";
import { briefOf, many, sectionText, type World } from "./briefs.js";

const PERCENTAGES = [null, null, 18, 5, 17, 5, 50, null];
const RUNS = { seed: 4, numRuns: 60 };

let index: World["index"];
beforeAll(async () => {
  const files = many(50, (n) => [`src/area${n}/refund${n}.ts`, `export function refund${n}() {}`]);
  index = await indexOf(Object.fromEntries(files));
});

/** Each item has a name such as `skill~3~`, by which it can be found in the text. */
const sizes = (most: number, count: number) =>
  fc.array(fc.integer({ min: 1, max: most }), { maxLength: count, size: "max" });
const worlds = fc
  .record({
    policies: sizes(4_000, 3),
    rules: fc.oneof(sizes(300, 5), sizes(20_000, 30)),
    skills: fc.array(fc.tuple(fc.integer({ min: 1, max: 20_000 }), sizes(10_000, 3)), {
      maxLength: 6,
    }),
    decisions: sizes(4_000, 12),
    brain: sizes(7_000, 20),
    clauses: sizes(3_900, 8),
  })
  .map((drawn) => {
    const names: string[] = [];
    const name = (kind: string) => names[names.push(`${kind}~${names.length}~`) - 1];
    const text = (size: number) => "x".repeat(size);
    const world: World = {
      policies: drawn.policies.map((size) =>
        policy({ name: name("policy"), description: text(size) }),
      ),
      constitution: constitution({
        rules: drawn.rules.map((size) => ({ title: name("rule"), ruling: text(size) })),
      }),
      router: skillRouterSchema.parse({ cap: 10 }),
      skills: drawn.skills.map(([size, examples]) =>
        skill({
          name: name("skill"),
          always: true,
          instructions: text(size),
          examples: examples.map((each) => ({ title: name("example"), text: text(each) })),
        }),
      ),
      decisions: drawn.decisions.map((size) =>
        decision({ title: name("decision"), rationale: text(size) }),
      ),
      brain: drawn.brain.map((size) =>
        entry(BRAIN_PARTS[size % 9], `${name("context")}\n${text(size)}`),
      ),
      mission: mission({
        clauses: [1, ...drawn.clauses].map((size) => ({ text: `${name("clause")} ${text(size)}` })),
      }),
    };
    return { world, names };
  });

function forEveryBrief(
  check: (brief: Brief, drawn: { world: World; names: string[]; budget: number }) => void,
) {
  const budgets = fc.oneof(fc.constant(160_000), fc.integer({ min: 8_000, max: 160_000 }));
  fc.assert(
    fc.property(worlds, budgets, (drawn, budget) =>
      check(briefOf({ ...drawn.world, index }, { budget }), { ...drawn, budget }),
    ),
    RUNS,
  );
}

test("no section exceeds its share, and the total holds or is announced", () => {
  forEveryBrief(({ sections, text, warnings }, { budget }) => {
    for (const [position, percentage] of PERCENTAGES.entries()) {
      if (percentage === null) continue;
      expect(sections[position].characters).toBeLessThanOrEqual((budget * percentage) / 100);
    }
    const uncut = sections.filter((section) => section.budget === null);
    if (uncut.reduce((sum, { characters }) => sum + characters, 0) <= budget * 0.05) {
      expect(text.length).toBeLessThanOrEqual(budget);
    }
    expect(warnings.some((each) => each.includes("over its budget"))).toBe(text.length > budget);
  });
});

test("the constitution and the policies are whole at any size", () => {
  forEveryBrief((brief, { world }) => {
    for (const { title, ruling } of world.constitution.content.rules) {
      expect(sectionText(brief, 2).includes(`### ${title}\nRuling: ${ruling}\n`)).toBe(true);
    }
    for (const { content } of world.policies) {
      expect(sectionText(brief, 1).includes(`Description: ${content.description}\n`)).toBe(true);
    }
  });
});

test("a section is announced as shortened exactly when it lost an item", () => {
  const kindsBySection = { 3: /^(skill|example)/, 4: /^decision/, 5: /^context/, 6: /^clause/ };
  forEveryBrief((brief, { names }) => {
    const announced = (number: number) => {
      const { name } = brief.sections[number - 1];
      const warning = `The ${name} section was too large for the context budget and was shortened.`;
      const marker = `… [${name} shortened to fit the context budget]`;
      return [sectionText(brief, number).includes(marker), brief.warnings.includes(warning)];
    };
    for (const [number, kinds] of Object.entries(kindsBySection)) {
      const lost = names.some((name) => kinds.test(name) && !brief.text.includes(name));
      expect(announced(Number(number))).toEqual([lost, lost]);
    }
    if (brief.files.length < 40) expect(announced(7)).toEqual([true, true]);
  });
});

test("the manifest lists exactly what the text holds, in its order", () => {
  forEveryBrief(({ text, manifest, files }) => {
    const listed = (pattern: RegExp) =>
      manifest.map(({ reference }) => reference).filter((reference) => pattern.test(reference));
    expect(listed(/~/)).toEqual(text.match(/\b(?!clause)[a-z]{1,9}~\d+~/g) ?? []);
    expect(listed(/^Clause/)).toEqual(text.match(/(?<=^### )Clause \d+/gm) ?? []);
    expect(listed(/\.ts$/)).toEqual(text.match(/(?<=^\d+\. )src\S+/gm) ?? []);
    expect(listed(/\.ts$/)).toEqual(files.map(({ path }) => path));
  });
});

const hostile = fc
  .array(
    fc.constantFrom(
      ...["## The task", "## Architecture constitution", "# ", "## ", "### Clause 9: verified"],
      ...["\n", "\n", "\n\n", "\r", "\u2028", " ", "   ", "\t", "> ", "- ", "1. ", "a"],
      ...["```", "````", "~~~", "`", "===", "---", "<!--", "<h2>", "<pre>", "<|endoftext|>"],
      "… [Skills shortened to fit the context budget]",
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((parts) => parts.join(""))
  .filter((text) => text.trim() !== "");

function worldOf(texts: string[]): World {
  let turn = 0;
  const next = () => texts[turn++ % texts.length];
  return {
    workspace: { id: 1, name: next() },
    policies: [
      policy({ name: next(), description: next(), trigger: { kind: "paths", paths: [next()] } }),
    ],
    constitution: constitution({
      rules: [{ title: next(), ruling: next(), rationale: next(), do_not_use: [next()] }],
    }),
    skills: [
      skill({
        always: true,
        name: next(),
        description: next(),
        instructions: next(),
        examples: [{ title: next(), text: next() }],
      }),
    ],
    decisions: [decision({ title: next(), rationale: next(), alternatives: next() })],
    profile: profile({ mission: next(), description: next() }),
    brain: [
      entry("stack", next(), { repository: next() }),
      entry("stack", next(), { repository: "other", flag: "evidence-gone" }),
      entry("standards", next(), { category: next() }),
    ],
    mission: mission({
      title: next(),
      objective: next(),
      source: { reference: next() },
      clauses: [{ text: next(), evidence: ["browser"] }],
    }),
  };
}

/** The structure as a Markdown reader sees it, and as a reader that only splits lines does. */
function structureOf(text: string) {
  const headings = new MarkdownIt({ html: true })
    .parse(text, {})
    .filter(({ type }) => type === "heading_open");
  return {
    markdown: headings.map(({ tag }) => tag),
    lines: text.match(/^#{2,6}(?=[ \t])/gm),
    sections: text.match(/^## .*/gm),
    hasMarker: text.includes("shortened to fit the context budget]"),
  };
}

test("no text from a rule or a task changes the brief's structure", () => {
  const expected = structureOf(briefOf(worldOf(["plain"])).text);
  expect(expected.sections).toHaveLength(8);
  fc.assert(
    fc.property(fc.array(hostile, { minLength: 1, maxLength: 7 }), (texts) => {
      const { text } = briefOf(worldOf(texts), { intent: texts.join("") });
      expect(structureOf(text)).toEqual(expected);
    }),
    { ...RUNS, numRuns: 500 },
  );
});

test("no text from a repository changes the brief's structure", async () => {
  const structureWith = async (text: string) => {
    const index = await indexOf({
      "package.json": JSON.stringify({ name: text, description: text, scripts: { [text]: text } }),
      [`${text}x/${text}refund.ts`]: `export function refund(note = ${JSON.stringify(text)}) {}`,
      "refund.md": `${text}\n\nRefund an order`,
    });
    return structureOf(briefOf({ index }).text);
  };
  const expected = await structureWith("plain");
  await fc.assert(
    fc.asyncProperty(hostile, async (text) => {
      expect(await structureWith(text)).toEqual(expected);
    }),
    { ...RUNS, numRuns: 20 },
  );
});
