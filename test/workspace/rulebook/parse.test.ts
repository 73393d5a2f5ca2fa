import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatRulebook } from "../../../src/workspace/rulebook/format.js";
import { parseRulebook } from "../../../src/workspace/rulebook/parse.js";
import { rulebookSchema } from "../../../src/protocol/rules/rulebook.js";

const EXAMPLE = readFileSync("examples/madebook.yaml", "utf8");

/** The rulebook, or its mistakes as lines. The files are 1.yaml, 2.yaml and so on. */
function read(...texts: string[]) {
  const parsed = parseRulebook(texts.map((text, at) => ({ name: `${at + 1}.yaml`, text })));
  if ("rulebook" in parsed) return parsed.rulebook;
  return parsed.mistakes.map(({ place, message }) => `${place.file}:${place.line}: ${message}`);
}

const DECISION = "decisions:\n  - key: a\n    title: A\n";

test.each([
  [
    `${DECISION}    titel: B`,
    "4: decisions[0].titel: Unknown key. The keys here are key, status, title",
  ],
  ["\npolices: []", "2: polices: Unknown key"],
  [`${DECISION}    __proto__: {}`, "4: decisions[0].__proto__: Unknown key"],
  [`${DECISION}    title: B`, '4: "title" is given twice; see line 3'],
  [`${DECISION}  - key: a\n    title: B`, '4: decisions[1].key: "a" appears twice'],
  [`${DECISION}  - key: b`, "4: decisions[1].title: Is missing"],
  [
    `${DECISION}    rationale: [B]`,
    "4: decisions[0].rationale: Must be text. If it is, put it in quotes",
  ],
  ["skill_router:\n  cap: many", "2: skill_router.cap: Must be a number"],
  ["skill_router:\n  threshold: 0,3", "2: skill_router.threshold: Must be a number"],
  ['skill_router:\n  cap: ""', "2: skill_router.cap: Must be a number"],
  [`${DECISION}    Title: B`, "4: decisions[0].Title: Unknown key"],
  [
    "policies:\n  - trigger: { kind: path }",
    "2: policies[0].trigger.kind: Must be one of paths, dependency_added",
  ],
  [
    `${DECISION}    status: approved`,
    "4: decisions[0].status: Must be one of proposed, active, superseded, revived",
  ],
  [
    `${DECISION}    applies_to:\n      - *.sql`,
    "5: *.sql is an alias, and no anchor above has that name",
  ],
  [`${DECISION}    rationale: !include a.md`, "4: Unresolved tag: !include"],
  [`${DECISION}\trationale: B`, "4: Tabs are not allowed as indentation"],
  ["brain:\n  stack:\n    - Use pnpm: never npm", "Unknown key. If this is text, put it in quotes"],
  ["profile:\n  target_date: 01/02/2027", "2: profile.target_date: Must be a date"],
  ["decisions: &loop\n  - *loop", "2: *loop is an alias"],
  [`${DECISION}    rationale:\u00a0B\n`, "The line has a no-break space"],
  ["", "1: The file is empty"],
  ["```yaml\n" + DECISION + "```", "Take out the lines of the code fence"],
  ["- key: a", "1: Expected sections such as 'policies:'"],
  [`policies: ${"[".repeat(40)}${"]".repeat(40)}`, "1: Nested more than 32 levels deep"],
])("%j is reported as %s", (text, mistake) => {
  expect(read(text)).toContainEqual(expect.stringContaining(mistake));
});

test("an alias bomb is reported at the alias that passes the limit", () => {
  const levels = [..."bcdefghijk"].map(
    (name, at) => `${name}: &${name} [${Array(9).fill(`*${"abcdefghij"[at]}`)}]`,
  );
  expect(read(["a: &a [boom]", ...levels].join("\n"))).toEqual([
    "1.yaml:8: With *g, aliases expand the file past 4,000,000 characters",
  ]);
});

test("anchors and merge keys share fields between records", () => {
  const text = `
decisions:
  - &base { key: a, title: A, category: data, applies_to: &paths [db/] }
  - { <<: *base, key: b }
  - { key: c, title: C, applies_to: *paths }`;
  expect(read(text).decisions).toMatchObject([
    { key: "a" },
    { key: "b", title: "A", category: "data" },
    { key: "c", applies_to: ["db/"] },
  ]);
});

test("files and documents are joined, and a mistake names the file that it is in", () => {
  const second = "brain: { stack: [Go] }\n---\nbrain: { stack: [Vue] }\n";
  expect(read(DECISION, second, "# nothing yet\n")).toMatchObject({
    decisions: [{ key: "a" }],
    brain: { stack: [{ text: "Go" }, { text: "Vue" }] },
  });
  expect(read(DECISION, `\n${DECISION}`)).toEqual([
    '2.yaml:3: decisions[1].key: "a" appears twice',
  ]);
  expect(read("profile: {}", "\nprofile: {}")).toEqual([
    '2.yaml:2: "profile" is given twice; see 1.yaml:1',
  ]);
});

test.each([
  ["CRLF", EXAMPLE.replaceAll("\n", "\r\n")],
  ["spaces at the ends of lines", EXAMPLE.replaceAll("\n", " \t\n")],
  ["a YAML 1.1 directive", `%YAML 1.1\n---\n${EXAMPLE}`],
])("a file with %s reads as the clean one does", (_, text) => {
  expect(read(text)).toEqual(read(EXAMPLE));
  expect(read(text)).toHaveProperty("profile.target_date", "2027-03-31");
});

test.each([
  ["severity: high", "severity: High"],
  ["severity: high", "severity: ｈｉｇｈ."],
  ["action: hard_stop", "Action: Hard stop"],
  ["action: require_decision", "action: REQUIRE-DECISION"],
  ["kind: dependency_added", "Kind: Dependency_Added"],
  ["status: superseded", "status: Superseded"],
  ["cap: 5", 'cap: "5"'],
  ["threshold: 0.3", "threshold: '.3'"],
  ["enforced: false", 'enforced: "False"'],
  ["resolved: true", "resolved: yes"],
  ["evidence: [unit_test]", "evidence: Unit test"],
  ["evidence: [integration_test, security_review]", "evidence: integration_test, security_review"],
  ["keywords: [migration, schema, column]", "keywords: migration, schema, column,"],
  ["keywords: [refund, charge, payment]", 'keywords: ["refund,charge", payment]'],
  ["paths: [packages/billing/]", "paths: packages/billing/"],
  ["do_not_use: [decimal.js, big.js]", "do_not_use: decimal.js,big.js"],
  ["preferences:\n    - Small pull", "preferences: Small pull"],
  ["examples:\n      - title:", "examples:\n        title:"],
])("%j may be typed as %j", (clean, typed) => {
  expect(EXAMPLE).toContain(clean);
  expect(read(EXAMPLE.replace(clean, typed))).toEqual(read(EXAMPLE));
});

test("a size in quotes is a number", () => {
  const policy = "policies:\n  - {key: a, name: A, severity: High, action: warn, trigger: ";
  expect(read(`${policy}{kind: size, max_files: "20"}}`)).toMatchObject({
    policies: [{ severity: "high", trigger: { max_files: 20 } }],
  });
});

test.each([
  ['"src/**/*.{ts,tsx}, docs/"', ["src/**/*.{ts,tsx}", "docs/"]],
  ['"*.sql,{a,{b,c}}/*"', ["*.sql", "{a,{b,c}}/*"]],
  ["data/a,b.csv", ["data/a,b.csv"]],
  ["[007, 1.10, true]", ["007", "1.10", "true"]],
])("the paths %s are %j", (typed, paths) => {
  expect(read(`${DECISION}    applies_to: ${typed}`).decisions[0].applies_to).toEqual(paths);
});

test.each(["1500", '"1500"', "1,500", "1.500", "1_500"])("%s lines are 1500", (typed) => {
  const policy = "policies:\n- key: a\n  name: A\n  severity: low\n  action: warn\n  trigger:";
  const { policies } = read(`${policy}\n    kind: size\n    max_lines: ${typed}`);
  expect(policies[0].trigger.max_lines).toBe(1500);
});

test("any text survives being written and read again", () => {
  const pieces = [
    ..."a #:-*&!|>'\"\\\n\t\u00a0\u0085\u2028\ufeff\x1b😀",
    "null",
    "1.0",
    "---",
    "<<",
  ];
  const texts = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 });
  fc.assert(
    fc.property(texts, (text) => {
      fc.pre(text.trim() !== "");
      const rulebook = rulebookSchema.parse({
        decisions: [{ key: "123", title: text, rationale: `${text}\n${text}` }],
        brain: { stack: [text], problems: [{ text, resolved: true }] },
      });
      expect(read(formatRulebook(rulebook))).toEqual(rulebook);
    }),
    { seed: 2, numRuns: 500 },
  );
});
