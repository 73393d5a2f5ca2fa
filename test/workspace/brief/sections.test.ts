import { describe, expect, test } from "vitest";
import {
  constitution,
  decision,
  entry,
  mission,
  policy,
  profile,
  skill,
} from "../../support/governance.js";
import { indexOf } from "../../support/indexes.js";
import { briefOf, many, references, sectionText } from "./briefs.js";

const SHOP = {
  "package.json": '{"name": "shop", "dependencies": {"stripe": "^14"}}',
  "src/refund.ts":
    'import { save } from "./store.js";\nexport function issueRefund() {\n  save("BODY");\n}\n',
  "src/store.ts": "export function save(value: string) {}\n",
  "src/banner.ts": "export const banner = 1;\n",
  ".env.production": "REFUND=1\n",
};

test("a brief has eight sections, in order, with their shares of 160,000 characters", () => {
  const brief = briefOf();
  expect(brief.sections.map(({ name, budget }) => [name, budget])).toEqual([
    ["Role and policies", null],
    ["Architecture constitution", null],
    ["Skills", 28_800],
    ["Decisions already made", 8_000],
    ["Workspace and context", 27_200],
    ["Mission contract", 8_000],
    ["Repository", 80_000],
    ["The task", null],
  ]);
  expect(many(8, (number) => sectionText(brief, number)).join("")).toBe(brief.text);
});

describe("role and policies", () => {
  test("the role comes first, then the policies' heading and preamble", () => {
    expect(briefOf().text.split("\n\n").slice(0, 3)).toEqual([
      "You are an AI coding agent working inside a Madebook-supervised session. Madebook is the layer that holds the rules, the memory and the other sessions; you report what you change and it tells you what that means.",
      "## Policies in force",
      "These are the organization's rules. They are checked by Madebook on every change you report.",
    ]);
  });

  test("a policy shows its name, severity, trigger, consequence and description", () => {
    const policies = [
      policy({ name: "Mild", severity: "low" }),
      policy({ name: "No new packages", action: "hard_stop", description: "We patch each one." }),
    ];
    expect(sectionText(briefOf({ policies }), 1)).toContain(`
### No new packages
Severity: high
Triggered when: you add a dependency
What happens: the session is stopped
Description: We patch each one.

### Mild`);
  });

  test.each([
    [
      { kind: "paths", paths: ["db/"], except: ["*.md"], changes: ["modified", "deleted"] },
      "a file that matches `db/` (except `*.md`) is modified or deleted",
    ],
    [{ kind: "dependency_added", names: ["left*"] }, "you add a dependency that matches `left*`"],
    [
      { kind: "contract_changed", paths: ["api/"] },
      "contract changes in any file that matches `api/`",
    ],
    [{ kind: "size", max_files: 9, max_lines: 99 }, "more than 9 files or 99 lines"],
    [
      { kind: "missing_companion", paths: ["src/"], companions: ["test/"] },
      "a file that matches `src/` is changed, and none that matches `test/` is",
    ],
    [{ kind: "branch", names: ["main"] }, "you work on a branch that matches `main`"],
  ])("the trigger %j is put in words", (trigger, words) => {
    expect(briefOf({ policies: [policy({ trigger })] }).text).toContain(words);
  });
});

describe("the constitution", () => {
  const rules = [
    { title: "Money", ruling: "Use cents.", rationale: "Floats drift.", do_not_use: ["big.js"] },
    { title: "Outbox", ruling: "Use it.", confidence: "low", enforced: false },
  ];

  test("a rule shows its ruling, rationale, confidence, enforcement and do-not-use list", () => {
    const text = sectionText(briefOf({ constitution: constitution({ rules }) }), 2);
    expect(text).not.toContain("DRAFT");
    expect(text).toContain(`
### Money
Ruling: Use cents.
Rationale: Floats drift.
Confidence: high · Enforced: yes
Do not use: \`big.js\`

### Outbox
Ruling: Use it.
Confidence: low · Enforced: no
`);
  });

  test("a draft is labelled", () => {
    const brief = briefOf({ constitution: constitution({ rules }, { approved: false }) });
    expect(sectionText(brief, 2)).toContain("DRAFT — not yet approved, advisory only.");
  });
});

test("a routed skill shows its version and three examples, under the note on precedence", () => {
  const examples = many(4, (number) => ({ title: `Case ${number}`, text: "```ts\nrun();\n```" }));
  const skills = [
    skill({ name: "Payments", keywords: ["refund"], examples }, { version: 7 }),
    skill({ name: "Styling", keywords: ["css"] }),
  ];
  const text = sectionText(briefOf({ skills }), 3);
  expect(text).toContain(
    "Follow them unless the constitution, a decision or a security rule contradicts one, in which case the workspace wins and you should say so.",
  );
  expect(text).toContain("#### Example: Case 1\n\n```ts\nrun();\n```\n");
  expect(text.match(/^###.*/gm)).toEqual([
    "### Payments (version 7)",
    "#### Example: Case 1",
    "#### Example: Case 2",
    "#### Example: Case 3",
  ]);
});

test("decisions are matched to the task's files and to the symbols that they define", async () => {
  const decisions = [
    decision({ title: "By symbol", applies_to: ["issueRefund"] }),
    decision({ title: "Elsewhere", applies_to: ["docs/"] }),
    decision({ title: "Everywhere" }),
    decision({ title: "By selection", applies_to: ["src/store.ts"] }),
  ];
  const brief = briefOf({ decisions, index: await indexOf(SHOP) }, { files: ["src/refund.ts"] });
  expect(references(brief, "decision")).toEqual(["Everywhere", "By symbol", "By selection"]);
});

describe("workspace and context", () => {
  test("a folder's standards lead, and no other entry seems to be one of them", () => {
    const brain = [
      entry("standards", "Sign each commit", { category: "Commits" }),
      entry("standards", "Test with make"),
      entry("standards", "Lint with bun", { folder: "web", category: "Commands" }),
      entry("standards", "Use hooks", { folder: "web/ui" }),
    ];
    expect(sectionText(briefOf({ brain }, { files: ["web/ui/a.ts"] }), 5)).toContain(
      "### Engineering standards\n\n- In `web/ui/`: Use hooks\n- In `web/`: Lint with bun\n- Test with make\n\n#### Commits\n\n- Sign each commit",
    );
  });

  test("the profile comes first, then the nine parts of the brain in order", () => {
    const parts =
      "preferences problems security standards stack data_flow architecture constraints product";
    const brief = briefOf({
      profile: profile({
        mission: "Sell.",
        business_objective: "Grow.",
        target_date: "2027-03-31",
        description: "A shop.",
      }),
      brain: parts.split(" ").map((part) => entry(part, `About ${part}`)),
    });
    expect(sectionText(brief, 5).match(/^[^-\n].*/gm)).toEqual([
      "## Workspace and context",
      "Workspace: Shop",
      "Mission: Sell.",
      "Business objective: Grow.",
      "Target date: 2027-03-31",
      "Description: A shop.",
      "### What this product does",
      "### Business constraints",
      "### Architecture",
      "### Data flow",
      "### Technology stack",
      "### Engineering standards",
      "### Security rules — these are not negotiable",
      "### Known problems",
      "### Organization preferences",
      "Above all, keep the security rules in this section.",
    ]);
    expect(brief.warnings.join()).not.toContain("Workspace Brain");
  });

  test("with nothing after them, the security rules themselves end the section", () => {
    const brain = [entry("security", "No card numbers."), entry("stack", "Node")];
    expect(sectionText(briefOf({ brain }), 5)).toMatch(/- No card numbers.\n\n$/);
  });

  test("only what is confirmed and open is shown", () => {
    const brain = [
      entry("stack", "Node"),
      entry("stack", "Deno", { status: "proposed" }),
      entry("standards", "Tabs", { status: "rejected" }),
      entry("problems", "Slow"),
      entry("problems", "Fixed", { resolved: true }),
    ];
    expect(sectionText(briefOf({ brain }), 5).match(/^- .*/gm)).toEqual(["- Node", "- Slow"]);
  });

  test("standards are grouped by category", () => {
    const brain = [
      entry("standards", "Vitest", { category: "Testing" }),
      entry("standards", "Prettier", { category: "Format" }),
      entry("standards", "No mocks", { category: "Testing" }),
      entry("standards", "Be kind"),
    ];
    expect(sectionText(briefOf({ brain }), 5)).toContain(
      "standards\n\n- Be kind\n\n#### Format\n\n- Prettier\n\n#### Testing\n\n- Vitest\n- No mocks\n",
    );
  });

  test("an entry names its repository when there are several, and says when its evidence is gone", () => {
    const brain = [
      entry("stack", "Go", { repository: "api" }),
      entry("stack", "Vue", { repository: "web", flag: "evidence-gone" }),
    ];
    expect(briefOf({ brain }).text).toContain(
      "- [api] Go\n- [web] Vue (the code no longer shows this)",
    );
  });

  test("with no context, the text says so and the reply warns", () => {
    const brief = briefOf({ brain: [entry("stack", "Deno", { status: "proposed" })] });
    expect(sectionText(brief, 5)).toContain(
      "Not yet filled in. You have no stated architecture, standards or security rules for this workspace. Where you need one, say what you assumed rather than presenting a guess as fact.",
    );
    expect(brief.warnings).toContain(
      "This workspace has no Workspace Brain yet. Fill it in — business context, stack, standards and security rules — and the output of this and every future run improves substantially.",
    );
  });
});

test("the contract shows every clause verbatim, with its verification state", () => {
  const clauses = [
    { text: "Never refund *more*  than <paid>:\n- in total\n- per item", evidence: ["unit_test"] },
    { text: "Log it." },
  ];
  const text = sectionText(briefOf({ mission: mission({ clauses }, ["failed", "verified"]) }), 6);
  expect(text).toContain(`### Clause 1: failed · requires unit_test\n${clauses[0].text}\n`);
  expect(text).toContain("### Clause 2: verified\nLog it.\n");
});

describe("the repository", () => {
  test("the tree, the manifests, then matches and one hop, without bodies or secret files", async () => {
    const request = { intent: "Fix issueRefund", files: [".env.production"] };
    const brief = briefOf({ index: await indexOf(SHOP) }, request);
    const headings = sectionText(brief, 7).match(/^### .*/gm);
    expect(headings).toEqual(["### Tree", "### Manifests", "### Selected files"]);
    expect(brief.files).toMatchObject([
      { path: "src/refund.ts" },
      { path: "src/store.ts", via: "hop" },
    ]);
    expect(brief.text).toContain("export function issueRefund()");
    expect(JSON.stringify(brief)).not.toMatch(/BODY|\.env/);
  });

  test("without one, the reply warns", () => {
    expect(briefOf().warnings).toContain(
      "No repository is connected to this workspace, so nothing here is grounded in real code.",
    );
  });
});

test("the task is the caller's own words, and ends the brief", () => {
  const intent = "Refund `order.total`,\n\n- once";
  expect(sectionText(briefOf({}, { intent }), 8)).toBe(`## The task\n\n${intent}\n\n`);
});

test("the manifest and the stamps say where each item came from, and why", async () => {
  const index = await indexOf(SHOP);
  const brief = briefOf({
    index,
    policies: [policy({}, { id: 1, key: "p", version: 2 })],
    constitution: constitution({ rules: [{ title: "R", ruling: "r" }] }, { id: 2, version: 3 }),
    skills: [skill({ keywords: ["refund"] }, { id: 3, key: "s", version: 4 }), skill()],
    decisions: [decision({}, { id: 4, key: "d", version: 5 })],
    mission: mission({ clauses: [{ text: "c" }] }),
  });
  const skillText = "### A skill (version 4)\n\nDo it well.";
  expect(brief.text).toContain(skillText);
  expect(brief.manifest).toContainEqual({
    kind: "skill",
    reference: "A skill",
    entity: "skill:3",
    version: "4",
    tokens: Math.ceil(skillText.length / 4),
    reason: 'score 0.6: the task says "refund"',
  });
  expect(brief.stamps).toMatchObject({
    policies: [{ id: 1, key: "p", version: 2 }],
    constitution: { version: 3, approved: true, rules: 1 },
    skills: [{ id: 3, key: "s", version: 4 }],
    decisions: [{ id: 4, key: "d", version: 5 }],
    mission: { version: 1, clauses: 1 },
    repositories: [{ name: "shop", commit: index.commit }],
  });
  const { path, blob } = index.files[index.fileAt("src/refund.ts")];
  expect(brief.stamps.repositories[0].files[0]).toEqual({ path, blob });
});

test("two tasks share every byte up to the first thing that was chosen for one of them", () => {
  const world = {
    policies: [policy()],
    skills: [
      skill({ name: "Money", keywords: ["refund"] }),
      skill({ name: "Style", always: true }),
    ],
    brain: [entry("stack", "Node")],
  };
  const [first, second] = ["Refund it", "Paint it"].map((intent) => briefOf(world, { intent }));
  const shared = first.text.slice(0, first.text.indexOf("### Money"));
  expect(shared).toContain("### Style");
  expect(second.text.slice(0, shared.length)).toBe(shared);
  expect(sectionText(second, 5)).toBe(sectionText(first, 5));
});
