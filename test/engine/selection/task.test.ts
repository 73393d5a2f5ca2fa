import { expect, test } from "vitest";
import { termsOfText } from "../../../src/engine/terms/terms.js";
import { parseTask } from "../../../src/engine/selection/task/task.js";

const ISSUE = `Tooltip flickers
<!-- Thanks for the report!
     Search the tracker first. -->
### Describe the bug
The legend overlaps it.
- [x] I have searched the existing issues
![screenshot](https://images.example.com/1234.png)
\`\`\`js
chart.draw();
\`\`\`
### Environment
- Browser: Firefox
- Chart version: 3.2.1
`;

test("an issue keeps its title, prose and code, and loses its template", () => {
  const lines = parseTask(ISSUE).lines.filter(({ text }) => text.trim() !== "");
  expect(lines).toEqual([
    { part: "title", text: "Tooltip flickers" },
    { part: "prose", text: "The legend overlaps it." },
    { part: "code", text: "chart.draw();" },
  ]);
});

test("a byte-order mark, CRLF and trailing spaces change nothing", () => {
  expect(parseTask(`\ufeff${ISSUE.replaceAll("\n", "  \r\n")}`)).toEqual(parseTask(ISSUE));
});

test("a task made of template words or stop words alone is still searched", () => {
  expect(parseTask("user feature request").terms.length).toBeGreaterThan(0);
  expect(parseTask("log output").terms.map(({ term }) => term)).toContain("log");
  expect(parseTask("once").terms).toHaveLength(1);
});

test("frames count from the failure, whichever end of the trace it is at", () => {
  const depths = (trace) => parseTask(trace).paths.map(({ text, depth }) => [text, depth]);
  expect(depths('Crash\n  File "a.py", line 1\n  File "b.py", line 2')).toEqual([
    ["b.py", 0],
    ["a.py", 1],
  ]);
  expect(depths("Crash\n  at f (a.js:1:1)\n  at g (b.js:2:1)")).toEqual([
    ["a.js", 0],
    ["b.js", 1],
  ]);
});

test("a route's brackets and parentheses belong to its path", () => {
  expect(parseTask("Fix app/[id]/(shop)/page.tsx.").paths[0].text).toBe("app/[id]/(shop)/page.tsx");
});

test.each([
  ["Add tests for the parser", ["test"]],
  ["test(router): cover redirects", ["test"]],
  ["Fix the flaky upload spec", ["test"]],
  ["docs: explain retries", ["docs"]],
  ["Please update the installation guide", ["docs"]],
  ["Bump the Node version in CI", ["ci"]],
  ["Upgrade zod to 4", ["config"]],
  ["Fix the test runner's exit code", []],
  ["Add support for tests in nested folders", []],
  ["Document.save() drops the title", []],
  ["Crash on empty input, for example []", []],
  ["Pin button overlaps the title", []],
])("%s asks for %j", (title, roles) => {
  expect([...parseTask(title).wantedRoles]).toEqual(roles);
});

test.each([
  ["Add a retry", "retry"],
  ["Update the docs on shipping", "shipping"],
  ["feat: add unit tests for refunds", "refunds"],
  ["Update fails on empty tables", "update fails empty tables"],
  ["Improve the test runner", "test runner"],
])("%j is searched by its subject, %j", (title, subject) => {
  const terms = parseTask(title).terms.map(({ term }) => term);
  expect(terms.toSorted()).toEqual(termsOfText(subject).toSorted());
});

test.each([
  ["connection pooling", true],
  ["Connection pooling", true],
  ["Where is the cart emptied", true],
  ["validating data without a model", true],
  ["hooks for the request lifecycle", true],
  ["contract resolver and how names are chosen", true],
  ["Deleting a member leaves their bills behind", false],
  ["import creates duplicate categories", false],
  ["reset link expires too early", false],
  ["order total is off by a cent", false],
  ["rate limit the login endpoint", false],
  ["error when saving a draft", false],
])("whether %j asks where something is, and for no change: %j", (title, isLookup) => {
  expect(parseTask(title).isLookup).toBe(isLookup);
});
