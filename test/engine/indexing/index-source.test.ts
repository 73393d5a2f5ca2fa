import { expect, test } from "vitest";
import { indexSource } from "../../../src/engine/indexing/index-source.js";
import { readRedacted } from "../../../src/engine/indexing/read-redacted.js";
import { listFiles, summarize } from "../../../src/engine/indexing/summary.js";
import { DEFAULT_LIMITS } from "../../../src/model/limits.js";
import { answersOf, expectIncrementalEqualsClean } from "../../support/incremental.js";
import {
  type Contents,
  factsOf,
  graphOf,
  indexOf,
  inlinePool,
  inlineSource,
  sharedStore,
} from "../../support/indexes.js";

function run(contents: Contents, { previous = undefined, limits = {}, secretPatterns = [] } = {}) {
  const settings = { limits: { ...DEFAULT_LIMITS, ...limits }, secretPatterns };
  const source = inlineSource(contents);
  return indexSource({ source, previous, settings, store: sharedStore(), pool: inlinePool });
}

const shop = {
  "a.ts": `import { b } from "./b.js";`,
  "b.ts": "export const b = 1;",
  "c.ts": `import "./later.js";`,
  "README.md": "A shop.",
};

const resolvedLast = ({ segments }) => {
  const { paths, rowCount } = segments.at(-1).links;
  return paths.slice(0, rowCount);
};

test("a second run reads only what changed", async () => {
  const first = await run(shop);
  expect(summarize(first)).toMatchObject({ files: 4, parsed: 4, reused: 0, edges: 1 });
  const same = await run(shop, { previous: first.snapshot });
  expect(same.snapshot).toBe(first.snapshot);
  expect(summarize(same)).toMatchObject({ parsed: 0, reused: 4 });
  const edited = await run({ ...shop, "README.md": "A store." }, { previous: first.snapshot });
  expect(summarize(edited)).toMatchObject({ parsed: 1, reused: 3, edges: 1 });
});

test("a copy, a move and a revert reuse facts; another language does not", async () => {
  let { snapshot: previous } = await run(shop);
  const { "b.ts": b, ...others } = shop;
  const parsedFor = async (contents: Contents) => {
    const next = await run(contents, { previous });
    previous = next.snapshot;
    return summarize(next).parsed;
  };
  expect(await parsedFor({ ...others, "lib/b.ts": b, "lib/copy.ts": b })).toBe(0);
  expect(await parsedFor({ ...others, "b.ts": "export const b = 2;" })).toBe(1);
  expect(await parsedFor(shop)).toBe(0);
  expect(await parsedFor({ ...others, "b.txt": b })).toBe(1);
});

test("only the files that a change can affect are resolved again", async () => {
  const previous = await indexOf(shop);
  const after = async (changes: Contents) =>
    resolvedLast(await indexOf({ ...shop, ...changes }, { previous }));
  expect(await after({ "b.ts": "export const b = 2;" })).toEqual([]);
  expect(await after({ "later.ts": "" })).toEqual(["c.ts", "later.ts"]);
  expect(await after({ "tsconfig.json": `{"compilerOptions":{"baseUrl":"."}}` })).toHaveLength(3);
});

const json = JSON.stringify;
const monorepo = {
  "package.json": json({ workspaces: ["packages/*"], devDependencies: { tool: "1" } }),
  "build.ts": `import "tool";`,
  "packages/db/package.json": json({ name: "db", version: "1.0.0", main: "a.ts" }),
  "packages/db/a.ts": "",
  "packages/db/b.ts": "",
  "packages/api/package.json": json({ name: "api", dependencies: { db: "^1.0.0" } }),
  "packages/api/orders.ts": `import "db";`,
  "packages/api/local.ts": `import "./orders";`,
  "packages/web/package.json": json({ name: "web", dependencies: { view: "1" } }),
  "packages/web/page.ts": `import "view";`,
  "go.mod": "module shop",
  "main.go": `package main\nimport "shop/cart"`,
};

test.each([
  ["packages/db/package.json", { main: "b.ts" }, ["packages/api/orders.ts"]],
  ["packages/db/package.json", { version: "2.0.0" }, ["packages/api/orders.ts"]],
  ["packages/db/package.json", { dependencies: { driver: "1" } }, []],
  ["packages/web/package.json", { dependencies: { view: "2" } }, ["packages/web/page.ts"]],
  ["package.json", { devDependencies: { tool: "2" } }, ["build.ts"]],
])("a change to %s, %j, resolves only %j again", async (path, fields, expected) => {
  const changed = { ...monorepo, [path]: json({ ...JSON.parse(monorepo[path]), ...fields }) };
  const snapshot = await indexOf(changed, { previous: await indexOf(monorepo) });
  expect(resolvedLast(snapshot)).toEqual(expected);
  expect(answersOf(snapshot, [])).toEqual(answersOf(await indexOf(changed), []));
});

test("a change to another language's manifest leaves scripts alone", async () => {
  const changed = { ...monorepo, "go.mod": "module store" };
  const snapshot = await indexOf(changed, { previous: await indexOf(monorepo) });
  expect(resolvedLast(snapshot)).toEqual(["main.go"]);
});

test("any changes to a monorepo's manifests give what a clean index gives", async () => {
  const db = { name: "db", version: "1.0.0" };
  const [a, b] = [{ import: "./a.ts" }, { default: "./b.ts" }];
  await expectIncrementalEqualsClean(
    {
      "package.json": [
        json({ workspaces: ["packages/*"] }),
        json({ workspaces: ["packages/api"], dependencies: { db: "1" } }),
        json({ workspaces: ["packages/*"], overrides: { db: "file:packages/old" } }),
      ],
      "pnpm-workspace.yaml": ["packages: [packages/*]", "packages: [packages/api, packages/old]"],
      "packages/db/package.json": [
        json({ ...db, exports: { ...a, ...b } }),
        json({ ...db, exports: { ...b, ...a } }),
        json({ ...db, version: "2.0.0", main: "b.ts" }),
        json({ ...db, name: "store", main: "a.ts" }),
        "{",
      ],
      "packages/db/a.ts": [""],
      "packages/db/b.ts": [""],
      "packages/db/tsconfig.json": [json({ compilerOptions: { paths: { "~": ["./a.ts"] } } })],
      "packages/old/package.json": [json(db), json({ name: "store" })],
      "packages/old/index.ts": [""],
      "packages/api/package.json": [
        json({ dependencies: { db: "^1.0.0" }, imports: { "#db": "db" } }),
        json({ dependencies: { db: "workspace:*" }, scripts: { css: "sass --load-path=../db" } }),
        json({ name: "db", exports: "./orders.ts" }),
        "{}",
      ],
      "packages/api/tsconfig.json": [json({ extends: "db/tsconfig.json" })],
      "packages/api/orders.ts": [`import "db"; import "store"; import "#db"; import "~";`],
      "packages/api/local.ts": [`import "../db"; import "../old";`],
      "packages/api/page.scss": [`@use "theme";`],
      "packages/db/_theme.scss": [""],
    },
    { numRuns: 30 },
  );
});

test("a new secret pattern is applied to a commit that was already indexed", async () => {
  const { snapshot: previous } = await run(shop);
  const { snapshot } = await run(shop, { previous, secretPatterns: ["b.ts"] });
  expect(snapshot.secretPaths()).toEqual(["b.ts"]);
  expect(snapshot.segments).toHaveLength(1);
});

test("a file over the size limit is found by its path, and listed as skipped", async () => {
  const indexed = await run({ ...shop, "big.ts": "x".repeat(200) }, { limits: { fileBytes: 100 } });
  expect(indexed.snapshot.fileAt("big.ts")).toBeDefined();
  expect(listFiles(indexed.snapshot).skipped).toEqual([{ path: "big.ts", reason: "too-large" }]);
  expect(summarize(indexed)).toMatchObject({ files: 4, skipped: 1 });
});

test("too much text is refused by name, reused text included", async () => {
  const limits = { repositoryBytes: 100 };
  const { snapshot: previous } = await run(shop, { limits });
  await expect(run({ ...shop, "d.md": "x".repeat(50) }, { previous, limits })).rejects.toThrow(
    /more than 100 bytes of text.*MADEBOOK_MAX_REPOSITORY_BYTES/,
  );
});

test("a parse over the time limit leaves the file its words, and the next file its facts", async () => {
  const slow = "export const refund = [1, 2, 3];\n".repeat(30_000);
  const limits = { parseMilliseconds: 50 };
  const { snapshot } = await run({ "a.ts": slow, "b.ts": shop["b.ts"] }, { limits });
  expect(snapshot.files[0].degraded).toBe("parse-timeout");
  expect(snapshot.words.inChunks("refund").units.length).toBeGreaterThan(0);
  expect(snapshot.definitions(1).map(({ name }) => name)).not.toContain("refund");
});

test("an import of a skipped file is listed; one of a secret file is not", async () => {
  const graph = await graphOf({
    "a.ts": `import "./logo.png"; import "./service-account.json"; import "./.env";`,
    "logo.png": "\0",
    "service-account.json": "{}",
    ".env": "",
  });
  expect(graph.edges).toEqual([]);
  expect(graph.unresolved).toMatchObject([{ from: "a.ts", specifier: "./logo.png" }]);
});

test.each([
  ["a.go", "// Code generated by protoc-gen-go. DO NOT EDIT.\npackage a", "generated"],
  [
    "a.ts",
    "/* eslint-disable */\n// This file was automatically generated by a tool.",
    "generated",
  ],
  ["a.js", "var a=1;".repeat(1000), "generated"],
  ["a.ts", `// Writes the generated file.\nconst header = "@generated";`, "own"],
  ["a.md", "A long paragraph. ".repeat(1000), "own"],
])("the content of %s says who wrote it (%#)", async (path, text, origin) => {
  expect((await factsOf(path, text)).file.origin).toBe(origin);
});

test("bodies come through the gate, and only for what the index holds", async () => {
  const token = ["ghp", "a1B2".repeat(9)].join("_");
  const contents = { "a.ts": `const token = "${token}";`, "b.ts": "old", ".env": "A=1" };
  const index = await indexOf(contents);
  const bodies = await readRedacted(inlineSource(contents), index, ["a.ts", ".env", "../x"]);
  expect([...bodies.keys()]).toEqual(["a.ts"]);
  expect(bodies.get("a.ts")).toMatch(/^const token = /);
  expect(bodies.get("a.ts")).not.toContain(token);
});

test.each([
  [
    "a.ts",
    "import './b.js';\nexport const key = `x\0${1}`;\nexport function after() {}",
    "b.ts",
    "c.ts",
    "import './a.js';",
  ],
  ["a.py", "import b\nKEY = 'x\0y'\ndef after(): pass", "b.py", "c.py", "import a"],
])("a raw NUL leaves %s its outline and its edges", async (path, text, used, user, use) => {
  const contents = { [path]: text, [used]: "", [user]: use };
  expect((await graphOf(contents)).edges).toMatchObject([
    { from: path, to: used },
    { from: user, to: path },
  ]);
  const { definitions } = await factsOf(path, text);
  expect(definitions.map(({ name }) => name)).toContain("after");
  expect(JSON.stringify(definitions)).not.toContain("\\u0000");
});

test("a NUL hides no secret from the gate, and reaches no body", async () => {
  const token = ["ghp", "a1B2".repeat(9)].join("_");
  const contents = {
    "a.ts": `const a = \`\0${token}\0\`;\nconst password = "Xk29fLq8\0zR71mWp4";`,
  };
  const texts = await readRedacted(inlineSource(contents), await indexOf(contents), ["a.ts"]);
  expect(texts.get("a.ts")).toContain("const a");
  expect(texts.get("a.ts")).not.toMatch(/a1B2|Xk29|zR71|\0/);
});

test("a video, zeros and UTF-16 without its mark stay binary under a source file's name", async () => {
  const packet = Buffer.concat([Buffer.from("4740001000", "hex"), Buffer.alloc(183, 0xff)]);
  const index = await indexOf({
    "clip.ts": Buffer.concat([packet, packet]),
    "wide.ts": Buffer.from("export const a = 1;", "utf16le"),
    "zeros.c": Buffer.alloc(100),
  });
  expect(index.skipped.map(({ reason }) => reason)).toEqual(["binary", "binary", "binary"]);
});
