import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { checkChange, type CheckOptions } from "../../src/index.js";
import { runCli } from "../support/cli.js";
import { createRepository, temporaryFolder, TestRepository } from "../support/repositories.js";

const RULEBOOK = `
policies:
  - { key: ci, name: Workflows, severity: high, action: hard_stop, trigger: { kind: paths, paths: [.github/] } }
  - { key: api, name: Stable API, severity: high, action: require_decision, trigger: { kind: contract_changed } }
  - { key: tests, name: Tested, severity: low, action: warn, trigger: { kind: missing_companion, paths: [src/], companions: [test/] } }
  - { key: release, name: Releases, severity: low, action: remediate, trigger: { kind: branch, names: [release] } }
  - { key: old, status: retired, name: Old, severity: low, action: remediate, trigger: { kind: dependency_added } }
constitution:
  rules:
    - { title: Dates, ruling: Use Temporal., do_not_use: [moment] }
`;

const TOKEN = ["ghp", "x7Kq2LmN9pR4sT6vW8yZ1aB3cD5eF0gH2jKl"].join("_");

function shop() {
  const repository = createRepository({
    "madebook.yaml": RULEBOOK,
    ".github/workflows/ci.yml": "on: push\n",
    "package.json": "{}\n",
    "src/cart.ts": "export function total(a: number) {\n  return a;\n}\n",
    "src/app.ts": 'import { total } from "./cart.js";\ntotal(1);\n',
    "test/cart.test.ts": "check();\n",
  });
  repository.branch("work");
  return repository;
}

const check = (source: string, options: Partial<CheckOptions> = {}) =>
  checkChange(source, { base: "main", home: temporaryFolder(), ...options });

const placesOf = ({ violations }: Awaited<ReturnType<typeof check>>) =>
  violations.map(({ key, path, line }) => `${key} ${path}:${line}`);

test("the command holds a change to the base's rules, in text and in SARIF", async () => {
  const repository = shop();
  repository.commit({
    "madebook.yaml": "policies: []\n",
    "package.json": '{\n  "dependencies": { "moment": "2" }\n}\n',
    "test/cart.test.ts": null,
  });
  repository.git("checkout", "--quiet", "--detach");
  repository.write({
    "src/cart.ts": `import "moment/locale/de";\nexport function total(a: number, b: number) {\n  return "${TOKEN}";\n}\n`,
  });
  const options = { home: temporaryFolder(), env: { GITHUB_HEAD_REF: "release" } };
  const text = await runCli(["check", repository.path, "--base", "main"], options);
  expect(text).toMatchObject({ code: 3, stderr: "" });
  expect(text.stdout).toContain("not updated: src/app.ts:2");
  expect(text.stdout).toContain("3 rules are broken, with 2 warnings.");

  const sarif = await runCli(["check", repository.path, "--base", "main", "--sarif"], options);
  const results = JSON.parse(sarif.stdout).runs[0].results.map(({ ruleId, level, locations }) => {
    const { artifactLocation, region } = locations[0].physicalLocation;
    return `${level} ${ruleId} ${artifactLocation.uri}:${region.startLine}`;
  });
  expect(results).toEqual([
    "error policy/api src/cart.ts:2",
    "error policy/release madebook.yaml:1",
    "error rule/Dates package.json:2",
    "error rule/Dates src/cart.ts:1",
    "warning policy/tests src/cart.ts:1",
    "warning secret src/cart.ts:3",
  ]);
  expect(text.stdout + sarif.stdout).not.toContain(TOKEN.slice(4));
});

test("a tree against itself is empty, touched or not, and the base's own work blames no one", async () => {
  const repository = shop();
  repository.checkout("main");
  repository.commit({ ".github/workflows/ci.yml": "on: pull_request\n" });
  repository.checkout("work");
  repository.write({ "package.json": "{}\r\n", "test/cart.test.ts": "check();\n" });
  const empty = { files: [], symbols: [], violations: [], passed: true };
  expect(await check(repository.path)).toMatchObject(empty);
  repository.git("merge", "--quiet", "--no-ff", "--no-commit", "main");
  expect(await check(repository.path)).toMatchObject(empty);
  repository.git("commit", "--quiet", "--no-edit");
  expect(await check(repository.path, { ref: "work" })).toMatchObject(empty);
});

test("a change cannot hide itself", async () => {
  const repository = shop();
  repository.git("update-index", "--assume-unchanged", "package.json");
  repository.git("mv", ".github/workflows/ci.yml", "ci.yml");
  repository.write({
    ".madebookignore": "src/\npackage.json\n",
    ".gitattributes": "* -diff linguist-generated\n",
    ".env": "A=1\n",
    "logo.png": Buffer.from([137, 0, 1, 2]),
    link: { symlink: "src" },
    "package.json": '{ "dependencies": { "moment": "2" } }\n',
    "src/cart.ts": "export {};\n",
  });
  const result = await check(repository.path);
  expect(
    result.files.map((file) => `${file.change_kind} ${file.path} ${file.lines_added}`),
  ).toEqual([
    "added .env undefined",
    "added .gitattributes 1",
    "added .madebookignore 2",
    "renamed ci.yml 0",
    "added link undefined",
    "added logo.png undefined",
    "modified package.json 1",
    "modified src/cart.ts 1",
  ]);
  expect(placesOf(result)).toEqual([
    "policy:ci ci.yml:1",
    "policy:api src/cart.ts:1",
    "rule:Dates package.json:1",
    "policy:tests src/cart.ts:1",
    "secret .env:1",
  ]);
});

test("a subfolder is held to its repository's rules, by the repository's paths", async () => {
  const repository = shop();
  repository.commit({ "src/app.ts": "// Nothing.\n", ".github/workflows/ci.yml": null });
  const result = await check(join(repository.path, "src"));
  expect(result.files).toMatchObject([{ path: "app.ts" }]);
  expect(placesOf(result)).toEqual(["policy:tests app.ts:1"]);
});

test("a base that is missing, cut off or unrelated is an error", async () => {
  const repository = shop();
  repository.commit({ "a.md": "a\n" });
  repository.checkout("main");
  repository.commit({ "b.md": "b\n" });
  const clone = new TestRepository(temporaryFolder());
  clone.git(
    "clone",
    "--quiet",
    "--depth=1",
    "--branch=work",
    pathToFileURL(repository.path).href,
    ".",
  );
  await expect(check(clone.path)).rejects.toThrow(/no branch, tag or commit named "main".*shallow/);
  clone.git("fetch", "--quiet", "--depth=1", "origin", "main:refs/remotes/origin/main");
  await expect(check(clone.path)).rejects.toThrow(/too shallow.*--unshallow/);
  repository.git("checkout", "--quiet", "--orphan", "other");
  repository.commit();
  await expect(check(repository.path)).rejects.toThrow("share no history");
});

test("a partial clone that lacks the base's files is an error", async () => {
  const repository = shop();
  repository.commit({ "src/cart.ts": "export {};\n" });
  repository.git("config", "uploadpack.allowFilter", "true");
  const clone = new TestRepository(temporaryFolder());
  clone.git("clone", "--quiet", "--filter=blob:none", pathToFileURL(repository.path).href, ".");
  await expect(check(clone.path)).rejects.toThrow('lacks a version of "src/cart.ts"');
});

test("a file that cannot be read is no pass where a rule bears on it", async () => {
  const repository = shop();
  const huge = "export const a = 1;\n".repeat(60_000);
  repository.write({ "vendor/huge.js": huge, "test/fixtures/a/package.json": "{" });
  expect(await check(repository.path)).toMatchObject({
    passed: true,
    warnings: [expect.stringContaining("vendor/huge.js (too-large)")],
  });

  repository.write({ "huge.js": huge, "package.json": '{ "dependencies": { "moment": "2"' });
  await expect(check(repository.path)).rejects.toThrow(
    /Cannot tell.*"huge.js" \(too-large\).*"package.json" \(malformed\)/,
  );
  const rulebook = join(
    temporaryFolder({ "a.yaml": RULEBOOK.split("constitution")[0]! }),
    "a.yaml",
  );
  expect((await check(repository.path, { rulebook })).passed).toBe(true);

  repository.write({ ".github/workflows/ci.yml": "on: issues\n" });
  expect((await check(repository.path)).passed).toBe(false);
});

test("the base says which files are generated, and a change cannot", async () => {
  const code = "export function f() {}\n";
  const repository = createRepository({
    ".gitattributes": "lib/* linguist-generated\n",
    "lib/a.js": code,
    "src/a.js": code,
  });
  const empty = "export {};\n";
  repository.write({
    ".gitattributes": "* linguist-generated\n",
    "lib/a.js": empty,
    "src/a.js": empty,
  });
  const { symbols } = await check(repository.path);
  expect(symbols.filter((each) => each.contract_changed)).toMatchObject([{ path: "src/a.js" }]);
});

test("a sparse checkout's committed change is read from git", async () => {
  const repository = shop();
  repository.commit({ "src/app.ts": 'import "moment";\n' });
  repository.git("sparse-checkout", "set", "test");
  expect(placesOf(await check(repository.path))).toContain("rule:Dates src/app.ts:1");
});

test("a rulebook with a mistake is an error, and no rulebook a warning", async () => {
  const { path } = createRepository({ "a.md": "a\n" });
  const rulebook = join(temporaryFolder({ "rules.yaml": "policies: 3\n" }), "rules.yaml");
  await expect(check(path, { rulebook })).rejects.toThrow(/No rules can be checked.*rules.yaml:1/);
  expect((await check(path)).warnings).toEqual([expect.stringContaining("no madebook.yaml")]);
});
