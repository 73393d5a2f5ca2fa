import { expect, test } from "vitest";
import { readRedacted } from "../../../src/engine/indexing/read-redacted.js";
import { referencesTo } from "../../../src/engine/symbols/references.js";
import { indexRepository } from "../../../src/index.js";
import { languageOf } from "../../../src/model/languages.js";
import { expectIncrementalEqualsClean } from "../../support/incremental.js";
import { factsOf, indexOf, inlineSource } from "../../support/indexes.js";
import { outlineOf, targetsOf } from "../../support/linking.js";
import { createRepository, temporaryFolder } from "../../support/repositories.js";
import { noise } from "../secrets/fakes.js";

test.each(
  Object.entries({
    ruby: "Rakefile a.rake ios/Podfile Vagrantfile a.json.jbuilder a.podspec",
    python: "a.pyi a.pyw a.wsgi SConstruct",
    typescript: "a.mts a.cts",
    javascript: "a.cjs Jakefile",
    php: "a.phtml",
    cpp: "a.inl a.ino a.c++",
    shell: "a.bats .zshrc a.ksh PKGBUILD",
  }),
)("%s goes by %s", (language, names) => {
  expect(names.split(" ").filter((name) => languageOf(name) !== language)).toEqual([]);
});

test.each([
  ["#!/usr/bin/python3.12 -u", "python"],
  ["#! /usr/bin/env python", "python"],
  ["\ufeff#!/usr/bin/env python3\r", "python"],
  ["#!/usr/bin/env -S uv run --script", "python"],
  ["#!/usr/bin/env -S NODE_PATH=/opt/lua node --no-warnings", "javascript"],
  ["#!/usr/bin/env -Snode --no-warnings", "javascript"],
  ["#!/usr/bin/env -S deno run -A", "typescript"],
  ["#!/usr/bin/env bun", "typescript"],
  ["#!/usr/bin/env -S npx tsx", "typescript"],
  ["#!/usr/bin/env -S bundle exec ruby", "ruby"],
  ["#!/bin/sh -e", "shell"],
  ["#!/usr/bin/lua5.4", "lua"],
  ["<?php", "php"],
  ["#!/opt/python/bin/other", "text"],
  ["Notes\n#!/bin/sh", "text"],
])("a file that starts with %j is %s", async (start, language) => {
  const { file } = await factsOf("bin/report", `${start}\n`);
  expect(file).toMatchObject({ language, role: language === "text" ? "docs" : "source" });
});

test("a name outranks a shebang, and a folder still gives the role", async () => {
  const text = "#!/usr/bin/env node\n";
  const { files } = await indexOf({ "a.ts": text, "scripts/a": text, "test/a.cgi": text });
  expect(files.map(({ language, role }) => `${language} ${role}`)).toEqual([
    "typescript source",
    "javascript script",
    "javascript test",
  ]);
});

test("a script with no extension has its outline, edges and uses", async () => {
  const contents = {
    "bin/report": "#!/usr/bin/env python3\nfrom shop.tax import rate\ndef main():\n  rate('\0')",
    "bin/serve": "#!/usr/bin/env node\nconst { app } = require('../lib/app');\nfunction up() {}",
    "lib/app.js": "require('../bin/serve');",
    "shop/__init__.py": "",
    "shop/tax.py": "def rate(): pass",
  };
  expect(await outlineOf("bin/report", contents["bin/report"])).toEqual(["3 function main"]);
  expect(await outlineOf("bin/serve", contents["bin/serve"])).toEqual(["3 function up (private)"]);
  expect(await targetsOf("bin/report", contents)).toEqual(["shop/tax.py"]);
  expect(await targetsOf("bin/serve", contents)).toEqual(["lib/app.js"]);
  expect(await targetsOf("lib/app.js", contents)).toEqual(["bin/serve"]);
  expect(referencesTo(await indexOf(contents), "rate").uses).toContainEqual(
    expect.objectContaining({ path: "bin/report", line: 4, certain: true }),
  );
});

test("the gate reads a script by its language's rules, in the index and in a body", async () => {
  const text = "#!/bin/sh\ndocker login -u ci -p hunter2x9\nexport DB_PASSWORD=postgres\n";
  const contents = { "bin/up": text, "bin/up.sh": text };
  const index = await indexOf(contents);
  const bodies = await readRedacted(inlineSource(contents), index, Object.keys(contents));
  expect(bodies.get("bin/up")).toBe(text.replace(/hunter2x9|postgres/g, "REDACTED"));
  expect(index.files.map(({ redactions }) => redactions)).toEqual([2, 2]);
});

test("a start-up file in a folder of secrets stays out", async () => {
  expect((await indexOf({ "secrets/.profile": "A=1" })).files).toEqual([]);
});

test("a changed shebang gives what a clean index gives", () =>
  expectIncrementalEqualsClean(
    {
      "bin/run": ["node", "ruby", "other"].map((name) => `#!/bin/${name}\nrequire("./a")`),
      "bin/a.js": ["require('./run')"],
      "a.rb": [""],
    },
    { numRuns: 8 },
  ));

test("the members of a C# extension block are in the outline, and their callers have edges", async () => {
  const contents = {
    "Texts.cs": `namespace Shop;
public static class Texts {
  extension(string text) {
    public int WordCount() => text.Split(' ').Length;
    public bool IsBlank { get { return text == ""; } }
  }
  extension<T>(List<T> items) where T : class
  {
    public T Middle() { return items[0]; }
  }
  public static void After() {}
}`,
    "A.cs": 'namespace Shop;\nclass A { int F() => "a b".WordCount(); }',
    "B.cs": "namespace Shop;\nclass B { void F(List<B> all) { all.Middle(); } }",
    "C.cs": "namespace Shop;\nclass C { void F(C other) { other.After(); } }",
  };
  expect(await outlineOf("Texts.cs", contents["Texts.cs"])).toEqual([
    "2 class Texts",
    "4 method Texts.WordCount",
    "5 variable Texts.IsBlank",
    "9 method Texts.Middle",
    "11 method Texts.After",
  ]);
  expect(await targetsOf("A.cs", contents)).toEqual(["Texts.cs"]);
  expect(await targetsOf("B.cs", contents)).toEqual(["Texts.cs"]);
  expect(await targetsOf("C.cs", contents)).toEqual([]);
  expect(referencesTo(await indexOf(contents), "Texts.Middle").uses).toMatchObject([
    { path: "B.cs", kind: "call" },
  ]);
});

const CELLS = [
  { cell_type: "markdown", attachments: { a: { source: "zebra" } }, source: ["# Churn\n", "Why"] },
  {
    cell_type: "code",
    outputs: [{ data: { "image/png": noise(30_000), "text/plain": ["zebra\n", "zebra"] } }],
    source: ['plot_churn("é")\n', 'connect(password="hunter2x9")'],
  },
];

test.each([
  ["as Jupyter saves it", JSON.stringify({ cells: CELLS }, null, 1)],
  ["on one line", JSON.stringify({ cells: CELLS })],
  [
    "of nbformat 3",
    JSON.stringify({ worksheets: [{ cells: CELLS }] }).replace(/"source":\[/g, '"input":['),
  ],
  ["that is cut short", JSON.stringify({ cells: CELLS }).slice(0, -3)],
])("a notebook %s is searched and shown without its outputs", async (_, notebook) => {
  const { path } = createRepository({ "a.ipynb": notebook, "b.md": "Other" });
  const repository = await indexRepository(path, { home: temporaryFolder() });
  const { text } = await repository.select("plot churn", { bodies: true });
  expect(text).toMatch(
    /\n# Churn\nWhy\n{1,2}plot_churn\("é"\)\nconnect\(password="REDACTED"\)\n```/,
  );
  expect(text.length).toBeLessThan(2000);
  const { words } = await indexOf({ "a.ipynb": notebook });
  expect(words.inChunks("churn").units.length).toBeGreaterThan(0);
  expect(words.inChunks("zebra").units).toHaveLength(0);
});

test("a notebook's lines are those of its file", async () => {
  const contents = { "a.ipynb": JSON.stringify({ cells: CELLS }, null, 1) };
  const bodies = await readRedacted(inlineSource(contents), await indexOf(contents), ["a.ipynb"]);
  const lineOf = (text: string) =>
    text.split("\n").findIndex((line) => line.includes("plot_churn"));
  expect(lineOf(bodies.get("a.ipynb"))).toBe(lineOf(contents["a.ipynb"]));
});
