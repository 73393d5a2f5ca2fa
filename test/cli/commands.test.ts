import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, runCliJson, startCli } from "../support/cli.js";
import { createRepository, temporaryFolder } from "../support/repositories.js";

const shop = createRepository({
  "src/refund.ts":
    'import { rate } from "./tax.js";\nimport "./lost.js";\nexport function issueRefund() {\n  return rate * 2;\n}\n',
  "src/tax.ts": "export const rate = 1;\n",
  "test/refund.test.ts": 'import "../src/refund.js";\n',
  "old.txt": Buffer.from("caf\xe9", "latin1"),
  ".env": "A=1",
});
const commit = shop.head();
const options = { home: temporaryFolder(), cwd: shop.path };
const run = (...args: string[]) => runCli(args, options);
const json = (...args: string[]) => runCliJson(args, options);

test("index counts what it parsed and what it reused, and leaves the source as it was", async () => {
  const fresh = { ...options, home: temporaryFolder() };
  const counts = { commit, files: 4, parsed: 4, reused: 0, skipped: 1, edges: 2 };
  expect(await runCliJson(["index", "."], fresh)).toMatchObject(counts);
  expect(await runCli(["index", "."], fresh)).toEqual({
    code: 0,
    stdout: `Indexed shop, main at ${commit.slice(0, 7)}: 4 files (0 parsed, 4 reused), 1 skipped, 2 edges.\n`,
    stderr: "",
  });
  expect(shop.git("status", "--porcelain", "--ignored")).toBe("");
});

test("select prints the section alone, or everything as JSON", async () => {
  const selection = await json("select", ".", "issue a refund");
  expect(Object.keys(selection)).toEqual([
    "commit",
    "files",
    "definitions",
    "text",
    "warnings",
    "manifest",
  ]);
  expect(selection.files[0]).toEqual({
    path: "src/refund.ts",
    score: expect.any(Number),
    via: "match",
    reason: expect.any(String),
  });
  expect(await run("select", ".", "issue a refund")).toEqual({
    code: 0,
    stdout: selection.text,
    stderr: "",
  });
  expect(selection.text).not.toContain("rate * 2");
});

test("select takes names, a limit and bodies, and stays local whatever MADEBOOK_URL says", async () => {
  const flags = ["--file", "old.txt", "--symbol", "issueRefund", "--limit", "2", "--bodies"];
  const env = { MADEBOOK_URL: "not a server" };
  const { files, text } = await runCliJson(["select", ".", "tax", ...flags], { ...options, env });
  expect(files).toMatchObject([
    { path: "old.txt", via: "named" },
    { path: "src/refund.ts", via: "named" },
  ]);
  expect(text).toContain("return rate * 2;");
});

test("a tight budget holds, and its warnings go to stderr", async () => {
  const { stdout, stderr } = await run("select", ".", "refund", "--budget", "330");
  expect(stdout.length).toBeLessThanOrEqual(330);
  expect(stderr).toMatch(/^madebook: The repository is larger than the context budget/);
});

test("--explain gives each signal's share", async () => {
  const { files } = await json("select", ".", "refund", "--explain");
  const { stdout } = await run("select", ".", "refund", "--explain");
  expect(stdout).toMatch(/^1\. src\/refund.ts /);
  expect(stdout).toContain(`${files[0].signals[0].share.toFixed(2)}  ${files[0].signals[0].name}`);
});

test("a task reads the same from stdin and from a file saved on Windows", async () => {
  const expected = await json("select", ".", "tax\nrate");
  const folder = temporaryFolder({ "task.md": Buffer.from("\ufefftax\r\nrate\r\n", "utf16le") });
  expect(await json("select", ".", "--task-file", join(folder, "task.md"))).toEqual(expected);
  const piped = { ...options, input: "tax\nrate\n" };
  expect(await runCliJson(["select", ".", "--task-file", "-"], piped)).toEqual(expected);
});

test("an empty task file is pointed out", async () => {
  const { code, stderr } = await run("select", ".", "--task-file", "-");
  expect([code, stderr]).toEqual([0, expect.stringContaining("The task from stdin is empty")]);
});

test("graph prints edges, JSON or Mermaid", async () => {
  expect(await json("graph", ".")).toMatchObject({
    edges: [
      { from: "src/refund.ts", to: "src/tax.ts", kind: "import" },
      { from: "test/refund.test.ts", to: "src/refund.ts", kind: "import" },
    ],
    unresolved: [{ from: "src/refund.ts", specifier: "./lost.js" }],
  });
  expect((await run("graph", ".")).stdout).toContain("unresolved\tsrc/refund.ts\t./lost.js\n");
  const { stdout } = await run("graph", ".", "--mermaid", "src/tax.ts");
  expect(stdout).toMatch(/^flowchart[^]*refund\.ts/);
  expect(stdout).not.toContain("refund.test.ts");
});

test("impact lists dependents, nearest first", async () => {
  expect((await run("impact", ".", "src/tax.ts")).stdout).toBe(
    "src/refund.ts\tfile\t1 step\tthrough src/tax.ts\n" +
      "test/refund.test.ts\ttest\t2 steps\tthrough src/refund.ts\n",
  );
});

test("refs lists a symbol's uses, and impact its users and their tests", async () => {
  const folder = temporaryFolder({
    "tax.ts": "export function rate() {}\nexport function other() {}",
    "refund.ts":
      'import { rate } from "./tax";\nexport function refund(a) {\n  rate();\n  a.rate();\n}',
    "refund.test.ts": 'import { refund } from "./refund";\nrefund();',
    "unrelated.ts": 'import { other } from "./tax";',
  });
  expect(await run("refs", folder, "rate")).toMatchObject({
    stdout:
      "tax.ts:1\tdefinition\tfunction rate\n" +
      "refund.ts:1\timport\t\n" +
      "refund.ts:3\tcall\tin refund\n" +
      "refund.ts:4\tcall (uncertain)\tin refund\n",
    stderr: expect.stringContaining("1 use is uncertain"),
  });
  for (const asked of [["--symbol", "rate"], ["rate"]]) {
    expect((await run("impact", folder, ...asked)).stdout).toBe(
      "refund.ts\tfile\t1 step\tthrough tax.ts\nrefund.test.ts\ttest\t2 steps\tthrough refund.ts\n",
    );
  }
  expect(await run("refs", folder, "rtae")).toMatchObject({
    code: 1,
    stderr: 'madebook: No indexed file defines "rtae". Did you mean "rate"?\n',
  });
});

test("impact says that nothing depends on a file only when that is known", async () => {
  const folder = temporaryFolder({
    "Tax.groovy": "class Tax",
    "tax.ts": "",
    "huge.ts": `import "./tax.js";${" ".repeat(1 << 20)}`,
    "alone.py": "",
  });
  const notice = async (...args: string[]) => (await run(args[0], folder, ...args.slice(1))).stderr;
  expect(await notice("impact", "alone.py")).toBe(
    "madebook: No other indexed file depends on alone.py.\n",
  );
  expect(await notice("impact", "Tax.groovy")).toBe(
    "madebook: Imports are not read in Groovy files, so what depends on Tax.groovy is not known.\n",
  );
  for (const args of [["impact", "tax.ts"], ["graph"], ["select", "tax"], ["index"]]) {
    expect(await notice(...args)).toMatch(/^madebook: 1 file was not parsed.*huge\.ts \(too large/);
  }
  expect(await json("impact", folder, "tax.ts")).toMatchObject({
    complete: false,
    unparsed: [{ path: "huge.ts", reason: "too-large" }],
  });
});

test("files says what was left out, and what is not UTF-8", async () => {
  const { files, skipped } = await json("files", ".", "--ref", "main");
  expect(files).toContainEqual(
    expect.objectContaining({ path: "src/tax.ts", language: "typescript" }),
  );
  expect(skipped).toEqual([{ path: ".env", reason: "secret" }]);
  expect((await run("files", ".")).stdout).toContain("old.txt\ttext\tnot UTF-8\n");
});

test("cache lists and prunes", async () => {
  const fresh = { ...options, home: temporaryFolder() };
  const run = (...args: string[]) => runCli(args, fresh);
  const json = (...args: string[]) => runCliJson(args, fresh);
  await run("index", ".");
  expect((await json("cache", "list")).sources).toMatchObject([{ source: shop.path }]);
  expect((await run("cache", "prune")).stdout).toMatch(/^Deleted 0 indexes/);
  expect((await run("cache", "prune", "--all")).stdout).toMatch(/Deleted 1 index /);
  expect((await json("cache")).sources).toEqual([]);
});

test("a repository without commits gets a plain message", async () => {
  const { code, stderr } = await run("index", createRepository().path);
  expect([code, stderr]).toEqual([0, expect.stringContaining("has no commits")]);
});

test("--verbose logs JSON lines on stderr", async () => {
  const { stdout, stderr } = await run("index", ".", "--json", "--verbose");
  expect(JSON.parse(stdout)).toMatchObject({ commit });
  const lines = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.at(-1)).toMatchObject({ level: 20, msg: "indexed", files: 4 });
});

test.each(["select", "index", "graph", "refs", "impact", "check", "files", "cache"])(
  "%s has help with examples",
  async (name) => {
    const { code, stdout } = await run(name, "--help");
    expect([code, stdout]).toEqual([0, expect.stringContaining(`  $ madebook ${name} `)]);
  },
);

test("a repository's control characters are printed as escapes", async () => {
  const path = "a\x1b]0;title\x07\x9b2J\u202e.ts";
  const folder = temporaryFolder({
    [path]: 'import "./\x1b[2J";\nexport const wipe = "\x1b[2J\r";',
  });
  const commands = [
    ["files"],
    ["graph"],
    ["graph", "--mermaid"],
    ["select", "wipe", "--bodies"],
    ["impact", "\x1b[2J"],
  ];
  for (const [name, ...rest] of commands) {
    const { stdout, stderr } = await run(name, folder, ...rest);
    expect(stdout + stderr).toMatch(/^(?:[^\p{Cc}\u202e]|[\t\n])+$/u);
  }
  const { stdout } = await run("files", folder, "--json");
  expect(stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(stdout).files[0].path).toBe(path);
});

test("a reader that stops early is no failure", async () => {
  const child = startCli(["files", "."], options);
  child.stdout.destroy();
  const [code] = await once(child, "close");
  expect(code).toBe(0);
});
