import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { DEFAULT_LIMITS } from "../../../src/model/limits.js";
import {
  createRepository,
  temporaryFolder,
  writeFiles,
  type Files,
} from "../../support/repositories.js";
import { contentsOf, list, open, pathsOf } from "./reading.js";

const KINDS = {
  "a commit": (files: Files) => open(createRepository(files).path, { ref: "main" }),
  "a checkout": (files: Files) => open(createRepository(files).path),
  "a folder without git": (files: Files) => open(temporaryFolder(files)),
};

afterEach(() => vi.useRealTimers());

describe.each(Object.entries(KINDS))("%s", (_, sourceOf) => {
  test("gives each file's bytes, and a reason for each that it leaves out", async () => {
    const source = await sourceOf({
      "src/a.ts": "one",
      "empty.txt": "",
      "big.txt": "x".repeat(9_000_000),
      "large.txt": "x".repeat(101),
      "prod.env": "A=1",
      link: { symlink: "src" },
      "z.txt": "last",
    });
    expect(await contentsOf(source, 100)).toEqual({
      "src/a.ts": "one",
      "empty.txt": "",
      "big.txt": "<too-large>",
      "large.txt": "<too-large>",
      "prod.env": "<secret>",
      link: "<symlink>",
      "z.txt": "last",
    });
  });

  test("lists odd names as they are", async () => {
    const names = [
      "\nstart",
      "a\nb/c\nd",
      "-rf",
      "a\\b",
      "q\"'",
      "[id]/(x)/{a,b}",
      "!n",
      "*",
      " s ",
    ];
    const paths = [...names, "日本/é.ts", "...", "__proto__/constructor"];
    const source = await sourceOf(Object.fromEntries(paths.map((path) => [path, path])));
    expect(await contentsOf(source)).toEqual(Object.fromEntries(paths.map((path) => [path, path])));
  });

  test("nested .madebookignore files leave more out, and let no secret in", async () => {
    const source = await sourceOf({
      ".madebookignore": "\ufeff*.log  \r\ndata/\r\n!*.env\r\n",
      "pkg/.madebookignore": Buffer.from("\ufeff!keep.log\n!data/\n/local.ts", "utf16le"),
      ...Object.fromEntries(
        "a.log A.LOG data/a prod.env pkg/keep.log pkg/b.log pkg/data/a pkg/local.ts pkg/x/local.ts"
          .split(" ")
          .map((path) => [path, ""]),
      ),
    });
    expect(await contentsOf(source)).toMatchObject({
      "a.log": "<ignored>",
      "A.LOG": "",
      "data/a": "<ignored>",
      "prod.env": "<secret>",
      "pkg/keep.log": "",
      "pkg/b.log": "<ignored>",
      "pkg/data/a": "",
      "pkg/local.ts": "<ignored>",
      "pkg/x/local.ts": "",
    });
  });

  test("linguist attributes say who wrote a file", async () => {
    const expected = {
      "api/a.pb.go": "generated",
      "api/hand.pb.go": "own",
      "api/plain.pb.go": undefined,
      "third party/x/y.c": "vendored",
      "app/(gen)/page.ts": "generated",
      "lib/top.js": "vendored",
      "lib/deep/nested.js": undefined,
    };
    const source = await sourceOf({
      ".gitattributes": [
        "*.pb.go text linguist-generated=true",
        '"third party/**" linguist-vendored',
        "app/(gen)/* linguist-generated",
        "/lib/*\tlinguist-vendored",
        "# *.js linguist-generated",
      ].join("\r\n"),
      "api/.gitattributes": "hand.pb.go -linguist-generated\nplain.* !linguist-generated",
      ...Object.fromEntries(Object.keys(expected).map((path) => [path, ""])),
    });
    const { files } = await list(source);
    const origins = files.filter(({ path }) => path in expected);
    expect(Object.fromEntries(origins.map((file) => [file.path, file.declaredOrigin]))).toEqual(
      expected,
    );
  });

  test("patterns with many wildcards end, and still match", async () => {
    const pattern = `${"*a".repeat(25)}*b`;
    const [near, hit] = ["a".repeat(200), `${"a".repeat(200)}b`];
    const source = await sourceOf({
      ".madebookignore": pattern,
      ".gitattributes": `${pattern} linguist-generated`,
      [near]: "",
      [hit]: "",
    });
    expect(await contentsOf(source)).toMatchObject({ [near]: "", [hit]: "<ignored>" });
  });

  test("patterns with many globstars end on deep paths, and still match", async () => {
    const [near, hit] = ["c", "b"].map((name) => `${"a/".repeat(100)}${name}`) as [string, string];
    const source = await sourceOf({
      ".madebookignore": `${"**/a/".repeat(12)}b`,
      [near]: "",
      [hit]: "",
    });
    expect(await contentsOf(source)).toMatchObject({ [near]: "", [hit]: "<ignored>" });
  });

  test("too many paths, or too long a path, is refused by name", async () => {
    const source = await sourceOf({ a: "", b: "", "a-long/path.ts": "" });
    await expect(list(source, { repositoryPaths: 2 })).rejects.toThrow(/more than 2 paths/);
    await expect(list(source, { pathBytes: 10 })).rejects.toThrow(/longer than 10 bytes/);
  });
});

test("a folder without git lists what git would, whatever its .gitignore files say", async () => {
  const folder = fc.array(fc.constantFrom("a", "b", "build"), { maxLength: 3 });
  const inFolder = (name: fc.Arbitrary<string>) =>
    fc.tuple(folder, name).map(([parts, last]) => [...parts, last].join("/"));
  const bodies =
    "*.js keep.js /x.js a a/ /b build/ a/* a/** **/b a/**/x.js * */ ?.ts [xy].js b/x.js";
  const line = fc.tuple(fc.constantFrom("", "", "!"), fc.constantFrom(...bodies.split(" ")));
  const rules = fc.array(line, { minLength: 1, maxLength: 4 });
  const gitDirectory = join(createRepository().path, ".git");

  const property = fc.asyncProperty(
    fc.array(inFolder(fc.constantFrom("x.js", "keep.js", "y.ts")), {
      minLength: 15,
      maxLength: 25,
    }),
    fc.array(fc.tuple(inFolder(fc.constant(".gitignore")), rules), { minLength: 2, maxLength: 5 }),
    async (paths, ignoreFiles) => {
      const root = temporaryFolder(Object.fromEntries(paths.map((path) => [path, ""])));
      for (const [path, lines] of ignoreFiles) {
        writeFiles(root, { [path]: lines.map((parts) => parts.join("")).join("\n") });
      }
      const args = [
        "--git-dir",
        gitDirectory,
        "ls-files",
        "-o",
        "--exclude-per-directory=.gitignore",
      ];
      const listed = execFileSync("git", args, { cwd: root, encoding: "utf8" }).split("\n");
      expect(await pathsOf(await open(root))).toEqual(listed.filter(Boolean).sort());
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a checkout is its files on disk, and says when they differ from the commit's", async () => {
  const repository = createRepository({ ".gitignore": "*.tmp", "a.ts": "one", "b.ts": "two" });
  const isUncommitted = async () => (await list(await open(repository.path))).uncommitted;
  repository.write({ "scratch.tmp": "", "local.env": "" });
  expect(await isUncommitted()).toBe(false);

  for (const edit of [{ "a.ts": "ONE" }, { "b.ts": null }, { "c.ts": "new" }]) {
    repository.write(edit);
    expect(await isUncommitted()).toBe(true);
    repository.write({ "a.ts": "one", "b.ts": "two", "c.ts": null });
    expect(await isUncommitted()).toBe(false);
  }
});

test("line endings that git converted on checkout are no edit", async () => {
  const repository = createRepository({ ".gitattributes": "*.bat eol=crlf", "a.bat": "one\n" });
  repository.write({ "a.bat": null });
  repository.git("checkout", "a.bat");
  const source = await open(repository.path);
  expect((await contentsOf(source))["a.bat"]).toBe("one\r\n");
  expect((await list(source)).uncommitted).toBe(false);
});

test("a .madebookignore counts even when git ignores it", async () => {
  const repository = createRepository({ ".gitignore": ".madebookignore", "notes.md": "" });
  repository.write({ ".madebookignore": "notes.md" });
  expect(await pathsOf(await open(repository.path))).toEqual([".gitignore"]);
});

test("an edit that keeps a file's size and modification time is still seen", async () => {
  const root = temporaryFolder({ "a.ts": "one" });
  const file = join(root, "a.ts");
  const cacheFolder = temporaryFolder();
  const blob = async () => (await list(await open(root, { cacheFolder }))).files[0].blob;
  utimesSync(file, 1000, 1000);
  // Recent files are never remembered.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  const before = await blob();
  expect(await blob()).toBe(before);

  const { ctimeMs } = statSync(file);
  do {
    writeFileSync(file, "two");
    utimesSync(file, 1000, 1000);
  } while (statSync(file).ctimeMs < ctimeMs + 1);
  const after = await blob();
  expect(after).not.toBe(before);

  writeFileSync(join(cacheFolder, "stats-sha1.json"), '[["a.ts');
  expect(await blob()).toBe(after);
});

test("a name passes the gate once, and again when the rules for secrets change", async () => {
  const source = await open(temporaryFolder({ "a.ts": "", "b.key": "" }));
  // Recent files are never remembered.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  const listed = async (secretsVersion: string, secret: RegExp) => {
    const asked: string[] = [];
    const isSecret = (path: string) => asked.push(path) > 0 && secret.test(path);
    const { files } = await source.list({ limits: DEFAULT_LIMITS, isSecret, secretsVersion });
    return { asked: asked.sort(), read: files.map(({ path }) => path) };
  };
  expect(await listed("1", /key/)).toEqual({ asked: ["a.ts", "b.key"], read: ["a.ts"] });
  expect(await listed("1", /key/)).toEqual({ asked: ["b.key"], read: ["a.ts"] });
  expect(await listed("2", /key|ts/)).toEqual({ asked: ["a.ts", "b.key"], read: [] });
});

test("nothing is read through a symlink or a pipe that took a tracked path's place", async () => {
  const outside = temporaryFolder({ "a.ts": "outside" });
  const repository = createRepository({ "lib/a.ts": "", "pipe.ts": "", "late.ts": "" });
  repository.write({ lib: { symlink: outside }, "pipe.ts": null });
  execFileSync("mkfifo", [join(repository.path, "pipe.ts")]);
  const source = await open(repository.path);
  expect(await contentsOf(source)).toEqual({
    lib: "<symlink>",
    "pipe.ts": "<unreadable>",
    "late.ts": "",
  });

  // As for a file whose bytes the listing did not keep.
  const files = (await list(source)).files.map(({ path, blob }) => ({ path, blob }));
  repository.write({ "late.ts": { symlink: join(outside, "a.ts") } });
  const kinds = [];
  for await (const content of source.read(files, 100)) kinds.push(content.kind);
  expect(kinds).toEqual(["unreadable"]);
});

test("two names that are not UTF-8 stay two files", async () => {
  const repository = createRepository();
  const onDisk = (path: string) => Buffer.from(`${repository.path}/${path}`, "latin1");
  mkdirSync(onDisk("d\xe9"));
  writeFileSync(onDisk("d\xe9/caf\xe9.ts"), "acute");
  writeFileSync(onDisk("d\xe9/caf\xe8.ts"), "grave");
  repository.commit();
  const expected = { "d%E9/caf%E9.ts": "acute", "d%E9/caf%E8.ts": "grave" };
  expect(await contentsOf(await open(repository.path, { ref: "main" }))).toEqual(expected);
  expect(await contentsOf(await open(repository.path))).toEqual(expected);

  rmSync(join(repository.path, ".git"), { recursive: true });
  expect(await contentsOf(await open(repository.path))).toEqual({ "d\ufffd": "<unreadable>" });
});
