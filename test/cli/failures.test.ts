import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, watch } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import {
  CLI_PATH,
  cliEnvironment,
  outcomeOf,
  runCli,
  runCliJson,
  startCli,
  type Run,
} from "../support/cli.js";
import { Forge } from "../support/forge.js";
import { createRepository, filesUnder, temporaryFolder } from "../support/repositories.js";
import { eventually } from "../support/wait.js";

const forge = new Forge(temporaryFolder());
beforeAll(() => forge.start());
afterAll(() => forge.close());

function expectOneLine(run: Run, code: number, cause: RegExp) {
  expect(run).toEqual({ code, stdout: "", stderr: expect.stringMatching(/^madebook: .+\n$/) });
  expect(run.stderr).toMatch(cause);
}

function modules(count: number, version: string) {
  const entries = Array.from({ length: count }, (_, at) => [
    `src/m${at}.ts`,
    `import "./m${at + 1}.js";\nexport function ${version}${at}() {}\n`,
  ]);
  return Object.fromEntries(entries);
}

describe("bad input gets one line that names the cause", () => {
  const shop = createRepository({ "a.ts": "export const a = 1;", "task.bin": "a\0b" });

  test.each([
    ["index missing", 1, /missing: there is no such folder/],
    ["index a.ts", 1, /it is a file/],
    ["index . --ref nope", 1, /no branch, tag or commit named "nope"/],
    ["index .. --ref main", 1, /not a git repository/],
    ["index ftp://host.invalid/shop", 1, /Use https, ssh, or a local path/],
    ["select . a --budget 5", 1, /too small to hold anything/],
    ["select . --task-file missing.md", 1, /missing.md: there is no such file/],
    ["select . --task-file task.bin", 1, /it is not text/],
    ["impact . b.ts", 1, /No indexed file or folder is named "b.ts"/],
    ["selec .", 2, /Did you mean select/],
    ["select", 2, /missing required argument 'source'/],
    ["select . fix the bug", 2, /too many arguments.*quotes/],
    ["select . a --limit 0", 2, /whole number/],
    ["select . a --task-file a.ts", 2, /not both/],
    ["graph . --json --mermaid", 2, /cannot be used with/],
    ["cache prune . --all", 2, /only one/],
  ])("madebook %s", async (command, code, cause) => {
    expectOneLine(await runCli(command.split(" "), { cwd: shop.path }), code, cause);
  });

  test("a task over the limit", async () => {
    const input = "word ".repeat(20_001);
    const run = await runCli(["select", shop.path, "--task-file", "-"], { input });
    expectOneLine(run, 1, /longer than 100,000 characters/);
  });

  test("the same task, with the limit raised", async () => {
    const input = "word ".repeat(20_001);
    const env = { MADEBOOK_MAX_TASK_CHARACTERS: "200000" };
    const run = await runCli(["select", shop.path, "--task-file", "-"], { input, env });
    expect(run.code).toBe(0);
  });

  test("a home that is a file", async () => {
    const run = await runCli(["index", shop.path], { home: join(shop.path, "a.ts") });
    expectOneLine(run, 1, /Cannot use .*MADEBOOK_HOME/);
  });

  test("a machine without git, which can still index a plain folder", async () => {
    const env = { PATH: temporaryFolder() };
    expectOneLine(await runCli(["index", shop.path], { env }), 1, /Git is not installed/);
    const folder = temporaryFolder({ "a.ts": "" });
    expect(await runCliJson(["index", folder], { env })).toMatchObject({ files: 1 });
  });

  test("a disk that takes no more, after which the last snapshot still serves", async () => {
    const checkout = createRepository(modules(20, "before"));
    const home = temporaryFolder();
    await runCliJson(["index", checkout.path, "--ref", "main"], { home });
    checkout.commit(modules(20, "after"));
    const args = [
      "-c",
      'ulimit -f 1; exec "$@"',
      "sh",
      process.execPath,
      CLI_PATH,
      "index",
      checkout.path,
    ];
    const run = await outcomeOf(spawn("sh", args, { env: cliEnvironment({ home }) }));
    expectOneLine(run, 1, /Cannot (write|use)/);
    expect(await runCliJson(["index", checkout.path, "--ref", "main~1"], { home })).toMatchObject({
      parsed: 0,
      reused: 20,
    });
  });
});

describe("a token in the URL", () => {
  const token = `${"s3cr".repeat(6)}/+`;
  const urlWith = (base: string, path: string, ending = "") =>
    `${base.replace("//", `//ci:${encodeURIComponent(token)}${ending}@`)}/${path}`;
  const expectNoToken = (text: string) => {
    for (const form of ["s3crs3cr", btoa(`ci:${token}`), btoa(token)]) {
      expect(text).not.toContain(form);
    }
  };

  test("is in no error or log, whatever fails", async () => {
    const closed = await new Forge(temporaryFolder()).start();
    closed.close();
    const guarded = await new Forge(temporaryFolder()).start();
    guarded.login = "ci:another";
    const failures = [
      [["index", urlWith(closed.url, "shop.git")], /unreachable/],
      [["index", urlWith(guarded.url, "shop.git", "\n")], /refused the token \(HTTP 401\)/],
      [["index", urlWith(forge.url, "missing.git")], /no such repository/],
      [[urlWith(forge.url, "shop.git")], /unknown command/],
      [[urlWith(forge.url, "shop.git", "/\n")], /unknown command/],
    ] as const;
    for (const [args, cause] of failures) {
      const { stderr } = await runCli([...args], {
        env: { MADEBOOK_LOG_LEVEL: "trace", GIT_TRACE_CURL: "1" },
      });
      expect(stderr).toMatch(cause);
      expectNoToken(stderr);
    }
    guarded.close();
  });

  test("works with a line break after it, and is in no process list or stored file", async () => {
    const guarded = await new Forge(temporaryFolder()).start();
    guarded.login = `ci:${token}`;
    createRepository({ "a.ts": "" }).createRemote(join(guarded.folder, "shop.git"));
    const home = temporaryFolder();
    const hold = guarded.holdNextPack();
    const running = runCli(["index", urlWith(guarded.url, "shop.git", "%0A"), "--verbose"], {
      home,
    });
    await hold.reached;
    const processes = execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" });
    hold.release();
    const { code, stdout, stderr } = await running;
    guarded.close();

    expect(code).toBe(0);
    expect(processes).toContain(`${guarded.url}/shop.git`);
    expectNoToken(processes);
    const stored = filesUnder(home).map((file) => file + readFileSync(file, "latin1"));
    expectNoToken(stdout + stderr + stored.join());
  });
});

describe("a run that is cut short or has company", () => {
  const checkout = createRepository(modules(150, "before"));
  const remote = checkout.createRemote(join(forge.folder, "busy.git"));
  const url = () => `${forge.url}/busy.git`;

  test("kill -9 at any step leaves the last snapshot readable, and the next run heals the rest", async () => {
    const home = temporaryFolder();
    await runCliJson(["index", url()], { home });
    const segments = dirname(filesUnder(home).find((file) => file.includes("/segments/")));

    for (const moment of ["fetching", "listing", "parsing", "writing", "draft"]) {
      const last = remote.head();
      checkout.commit(modules(150, moment));
      checkout.push();
      const hold = moment === "fetching" ? forge.holdNextPack() : undefined;
      const child = startCli(["index", url(), "--verbose"], { home });
      const kill = () => child.kill("SIGKILL");
      const watcher = watch(segments, () => moment === "draft" && kill());
      child.stderr.on("data", (line) => line.includes(`"msg":"${moment}"`) && kill());
      void hold?.reached.then(kill).then(hold.release);
      const [, signal] = await once(child, "close");
      watcher.close();
      // Only a held fetch is sure to be cut short. A later kill races with the end of the run.
      if (hold) expect(signal).toBe("SIGKILL");

      const earlier = await runCli(
        ["select", url(), "--ref", last, "--symbol", `${moment}7`, "--json"],
        { home },
      );
      expect(earlier).toMatchObject({ code: 0, stderr: "" });
      expect(JSON.parse(earlier.stdout).files.filter(({ via }) => via === "named")).toEqual([]);
      const next = await runCliJson(["select", url(), "--symbol", `${moment}7`], { home });
      expect(next.commit).toBe(checkout.head());
      expect(next.files[0]).toMatchObject({ path: "src/m7.ts", via: "named" });
    }
  });

  test("Ctrl-C ends the command and its fetch", async () => {
    const hold = forge.holdNextPack();
    const child = startCli(["index", url()]);
    await hold.reached;
    child.kill("SIGINT");
    expect(await once(child, "close")).toEqual([null, "SIGINT"]);
    await eventually(() => {
      expect(execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" })).not.toContain(
        url(),
      );
    });
    hold.release();
  });

  test.each([
    ["a URL", url],
    ["a folder", () => checkout.path],
  ])("commands that index %s at once all succeed", async (_, source) => {
    const home = temporaryFolder();
    const select = () => runCli(["select", source(), "--file", "src/m7.ts"], { home });
    const runs = await Promise.all([select(), select(), select()]);
    expect(runs[0]).toMatchObject({ code: 0, stderr: "" });
    expect([...runs, await select()]).toEqual(Array(4).fill(runs[0]));
  });
});
