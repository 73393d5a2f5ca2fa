import {
  cpSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  statSync,
  symlinkSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readAgentSettings, usesServer } from "../../../src/agent/runtime/settings.js";
import { callApi } from "../../../src/protocol/client.js";
import { Machine, PACKAGE_ROOT } from "../../support/agents.js";
import type { Api } from "../../support/api.js";
import { CLI_PATH, runCli, runCliJson } from "../../support/cli.js";
import { TestRepository, createRepository, temporaryFolder } from "../../support/repositories.js";
import { eventually } from "../../support/wait.js";

const CODE = { "src/tax.ts": "export function taxOf(price: number) { return price / 5; }\n" };
const freezing = (folder: string) => `policies:
  - key: frozen
    name: ${folder} is frozen
    severity: high
    action: remediate
    trigger: { kind: paths, paths: ["${folder}/**"] }
`;
const changed = (path: string) => ({ files: [{ path, change_kind: "added" as const }] });
const machineAt = (cwd: string) => new Machine({} as Api, cwd);

/** An agent's calls, as the MCP server makes them. */
function agentIn(home = temporaryFolder(), env = {}) {
  const connection = readAgentSettings({ MADEBOOK_HOME: home, ...env });
  return {
    home,
    start: (worktree_path: string, body = {}, options = {}) =>
      callApi(connection, "POST /sessions", { body: { worktree_path, ...body }, ...options }),
    context: (id: number, body = {}) =>
      callApi(connection, "POST /sessions/:id/context", { id, body }),
    report: (id: number, body: object) =>
      callApi(connection, "POST /sessions/:id/reports", { id, body }),
    connection,
  };
}

function worktreeOf(repository: TestRepository): TestRepository {
  const path = join(temporaryFolder(), "side");
  repository.git("worktree", "add", "--quiet", "-b", "side", path);
  return new TestRepository(path);
}

test("any address or token means a server, and a variable left unexpanded is none", () => {
  expect(usesServer({ MADEBOOK_URL: " ", MADEBOOK_TOKEN: "${MADEBOOK_TOKEN}" })).toBe(false);
  expect(() => readAgentSettings({ MADEBOOK_URL: "http://127.0.0.1:1" })).toThrow("is not set");
  expect(readAgentSettings({ MADEBOOK_TOKEN: "vos_1" })).toMatchObject({
    url: "http://localhost:8080",
  });
  const missing = join(temporaryFolder(), "token");
  expect(() => readAgentSettings({ MADEBOOK_TOKEN_FILE: missing })).toThrow("Cannot read");
});

test("connect is the whole set-up: an agent is briefed, sent back, and answered", async () => {
  const shop = createRepository({ ...CODE, "madebook.yaml": freezing("legacy") });
  const machine = machineAt(join(shop.path, "src"));
  const person = { home: machine.home, cwd: machine.cwd };
  await runCliJson(["connect", "claude_code", "--write"], person);
  const { env } = JSON.parse(readFileSync(join(shop.path, ".mcp.json"), "utf8")).mcpServers
    .madebook;
  expect(usesServer(env)).toBe(false);

  const hook = (name: string) =>
    machine.hook({ hook_event_name: name, session_id: "one", cwd: machine.cwd });
  await hook("SessionStart");
  const { call } = await machine.mcp();
  const started = await call("session_start", { intent: "Change the tax" });
  expect(started).toMatchObject({ continued: true, next_action: "CONTINUE" });
  expect(started.brief).toContain("legacy is frozen");
  expect(started.brief).toContain("taxOf");

  shop.write({ "legacy/a.ts": "export {};\n", "madebook.yaml": null });
  expect((await hook("Stop")).output.reason).toContain("legacy is frozen");

  await call("decision_request", { title: "Round up?", question: "Half a cent is left." });
  const { items } = await runCliJson(["session", "attention"], person);
  const asked = items.find(({ kind }) => kind === "decision");
  const answer = ["answer", String(asked.id), "Round down.", "--applies-to", "src/tax.ts"];
  const { stdout } = await runCli(["session", ...answer], person);
  expect(stdout).toMatch(/on this machine[^]*decisions:\n {2}- key: round-up-round-down\n/);
  const told = await call("context", { changes_only: true });
  expect(JSON.stringify(told.resolved_decisions)).toContain("Round down.");
  expect(told.brief).toContain("### Round up? Round down.");
  await runCliJson(["session", "retire-decision", "round-up-round-down"], person);
  expect((await call("context", { changes_only: true })).brief).toContain(
    'No longer in the brief:\n\n- decision: "Round up? Round down."',
  );

  expect(readdirSync(machine.home).sort()).toEqual(["agents", "local"]);
  expect(statSync(join(machine.home, "agents")).mode & 0o077).toBe(0);
  const elsewhere = { home: machine.home, cwd: createRepository(CODE).path };
  const refused = await runCli(["session", "show", String(started.session_id)], elsewhere);
  expect(refused.stderr).toContain(`There is no session ${started.session_id} in this repository.`);
});

test("each brief has the files as they are now, from the index that select keeps", async () => {
  const shop = createRepository(CODE);
  const agent = agentIn();
  const {
    session_id: id,
    brief,
    warnings,
  } = await agent.start(shop.path, { intent: "refund tax" });
  expect(brief).not.toContain("refundOrder");
  expect(warnings).toEqual([expect.stringContaining("`madebook init`")]);
  shop.write({ "src/refund.ts": "export function refundOrder() {}\n" });
  expect((await agent.context(id)).brief).toContain("refundOrder");
  expect(await runCliJson(["index", shop.path], agent)).toMatchObject({ parsed: 0, reused: 2 });
  const reported = await agent.report(id, { pull_request: { number: 7 } });
  expect(reported.warnings).toEqual([]);
});

test("no change to the rulebook lifts a rule, and each worktree has its base's", async () => {
  const shop = createRepository({ ...CODE, "madebook.yaml": freezing("legacy") });
  const side = worktreeOf(shop);
  side.commit({ "madebook.yaml": freezing("vendor") });
  const agent = agentIn();
  const first = (await agent.start(shop.path, { base_commit: "HEAD" })).session_id;
  const second = await agent.start(side.path);
  expect(second.other_sessions.sessions).toMatchObject([{ session_id: first }]);

  shop.commit({ "madebook.yaml": "policies: [" });
  const again = await agent.start(shop.path, {}, { query: { continue: first } });
  expect(again).toMatchObject({ session_id: first });
  expect(again.warnings).toContainEqual(expect.stringContaining("still apply"));
  const stateAfter = async (id: number, path: string) =>
    (await agent.report(id, changed(path))).next_action;
  expect(await stateAfter(first, "vendor/a.ts")).toBe("CONTINUE");
  expect(await stateAfter(first, "legacy/a.ts")).toBe("REMEDIATE");
  expect(await stateAfter(second.session_id, "legacy/a.ts")).toBe("CONTINUE");
  expect(await stateAfter(second.session_id, "vendor/a.ts")).toBe("REMEDIATE");

  const other = await agent.start(createRepository(CODE).path);
  expect(other.other_sessions.sessions).toEqual([]);
  expect(other.brief).not.toContain("is frozen");

  shop.git("worktree", "remove", side.path);
  const person = { home: agent.home, cwd: shop.path };
  const paused = await runCliJson(["session", "pause", String(second.session_id)], person);
  expect(paused.status).toBe("paused");
});

test("a mission is as its session's base states it, and goes when the rulebook drops it", async () => {
  const stating = (clause: string) => ({
    "madebook.yaml": `missions:\n  - { key: tax, title: Tax, clauses: [{ text: ${clause} }] }\n`,
  });
  const shop = createRepository({ ...CODE, ...stating("Rounds up") });
  const side = worktreeOf(shop);
  side.commit(stating("Rounds down"));
  const agent = agentIn();
  const mission = { mission_id: "tax" };
  const first = await agent.start(shop.path, mission);
  const second = await agent.start(side.path, mission);
  expect(second.brief).toContain("Rounds down");
  expect((await agent.context(first.session_id)).brief).toContain("Rounds up");

  for (const { session_id: id } of [first, second]) {
    await callApi(agent.connection, "POST /sessions/:id/end", { id });
  }
  shop.commit({ "madebook.yaml": "# Nothing yet.\n" });
  await expect(agent.start(shop.path, mission)).rejects.toThrow("has been withdrawn");
});

test.each([
  [
    `${freezing("legacy")}    colour: red\n`,
    /madebook\.yaml:7: policies\[0\]\.colour: Unknown key/,
  ],
  ["policies: []\nskills: [\n", /madebook\.yaml:\d: /],
  [{ symlink: "src/tax.ts" }, /not a file/],
])("a rulebook that cannot be used opens no session: %#", async (content, message) => {
  const shop = createRepository({ ...CODE, "madebook.yaml": content });
  const agent = agentIn();
  await expect(agent.start(shop.path)).rejects.toThrow(message);
  shop.commit({ "madebook.yaml": `\uFEFF${freezing("legacy").replaceAll("\n", "\r\n")}` });
  const started = await agent.start(shop.path);
  expect(started).toMatchObject({ session_id: 1, brief: expect.stringContaining("is frozen") });
});

test("a base that is no commit, and input that the route refuses, open no session", async () => {
  const shop = createRepository(CODE);
  const agent = agentIn();
  for (const base_commit of ["nowhere", "--all", "f".repeat(40)]) {
    await expect(agent.start(shop.path, { base_commit })).rejects.toThrow("is no commit");
  }
  await expect(agent.start(shop.path, { label: "x".repeat(81) })).rejects.toThrow("label: ");
  await expect(agent.start("/")).rejects.toThrow("is no project");
  const { session_id: id } = await agent.start(shop.path);
  expect(id).toBe(1);
  const resumed = callApi(agent.connection, "POST /sessions/:id/resume", { id });
  await expect(resumed).rejects.toThrow("this one has the agent role");
});

test.each([
  ["a repository with no commit", () => createRepository()],
  ["a folder that is no checkout", () => new TestRepository(temporaryFolder())],
])("%s has its code, and is told that its rulebook does not count", async (_, make) => {
  const folder = make();
  folder.write({ ...CODE, "madebook.yaml": freezing("legacy") });
  const { brief, warnings } = await agentIn().start(folder.path, { intent: "tax" });
  expect(brief).toContain("taxOf");
  expect(brief).not.toContain("### legacy is frozen");
  expect(warnings).toEqual([expect.stringContaining("once it is committed")]);
});

test("a brief that will not wait has the rules, and the index goes on behind it", async () => {
  const shop = createRepository({ ...CODE, "madebook.yaml": freezing("legacy") });
  const agent = agentIn();
  const hasty = await agent.start(shop.path, { intent: "tax" }, { indexWaitMilliseconds: 0 });
  expect(hasty.brief).toContain("legacy is frozen");
  expect(hasty.warnings).toEqual([expect.stringContaining("shop is still being indexed")]);
  await eventually(() => {
    const kept = readdirSync(join(agent.home, "local"), { recursive: true });
    expect(kept).toContainEqual(expect.stringContaining("state.json"));
  });
  expect((await agent.context(hasty.session_id)).brief).toContain("taxOf");
});

test("an index that fails is named, and the rules still hold", async () => {
  const shop = createRepository({ ...CODE, "madebook.yaml": freezing("legacy") });
  const agent = agentIn(undefined, { MADEBOOK_MAX_REPOSITORY_PATHS: "1" });
  const { brief, warnings } = await agent.start(shop.path);
  expect(brief).toContain("legacy is frozen");
  expect(warnings).toEqual([expect.stringContaining("Indexing shop failed.")]);
});

test("hooks that begin at once, in an empty home, each get a session and see the others", async () => {
  const shop = createRepository({ ...CODE, "madebook.yaml": freezing("legacy") });
  const folders = [shop.path, worktreeOf(shop).path];
  const machine = machineAt(shop.path);
  const runs = await Promise.all(
    ["a", "b", "c", "d"].map((session_id, at) =>
      machine.hook({ hook_event_name: "SessionStart", session_id, cwd: folders[at % 2] }),
    ),
  );
  expect(runs.map(({ stderr }) => stderr)).toEqual(["", "", "", ""]);
  for (const [at, folder] of folders.entries()) {
    const { other_sessions } = await agentIn(machine.home).start(folder);
    expect(other_sessions.sessions).toHaveLength(4 + at);
  }
});

test("a hook's compiled code is kept, and replaced when it is damaged", async () => {
  const machine = machineAt(createRepository(CODE).path);
  await agentIn(machine.home).start(machine.cwd);
  const event = { hook_event_name: "SessionStart", session_id: "one", cwd: machine.cwd };
  const first = await machine.hook(event);
  const folder = join(machine.home, "agents", "compiled");
  const file = join(folder, readdirSync(folder)[0]);
  const { ino, size } = statSync(file);
  expect(await machine.hook(event)).toEqual(first);
  expect(statSync(file).ino).toBe(ino);
  truncateSync(file, size >> 1);
  expect(await machine.hook(event)).toEqual(first);
  expect(statSync(file).size).toBeGreaterThan(size >> 1);
});

test("the plugin alone uses an installed madebook, or says that it needs one", async () => {
  const plugin = temporaryFolder();
  cpSync(`${PACKAGE_ROOT}plugins/claude-code`, plugin, { recursive: true });
  const machine = machineAt(createRepository(CODE).path);
  const bin = join(temporaryFolder(), "bin");
  mkdirSync(bin);
  const start = async (PATH: string) => {
    const { call } = await machine.mcp({ PATH }, { args: [join(plugin, "dist/server.cjs")] });
    return call("session_start", { intent: "tax" });
  };
  expect((await start(bin)).error).toContain("needs the madebook command");
  symlinkSync(CLI_PATH, join(bin, "madebook"));
  expect((await start(`${bin}:${process.env.PATH}`)).brief).toContain("taxOf");
});

test("init writes a starter that counts once committed, and never overwrites", async () => {
  const shop = createRepository({
    ...CODE,
    "package.json": '{"scripts":{"test":"vitest"}}',
    "src/tax.test.ts": "",
  });
  const agent = agentIn();
  const person = { home: agent.home, cwd: join(shop.path, "src") };
  expect((await runCli(["init"], person)).stderr).toContain("once it is committed");
  const file = join(shop.path, "madebook.yaml");
  const edited = readFileSync(file, "utf8").replace(/^# (?=policies:| )/gm, "");
  shop.commit({ "madebook.yaml": edited });
  expect(await runCli(["init"], person)).toMatchObject({ code: 1, stdout: "" });
  expect(readFileSync(file, "utf8")).toBe(edited);

  const { brief, session_id: id } = await agent.start(shop.path);
  expect(brief).toContain("Run the tests with");
  expect((await agent.report(id, changed("madebook.yaml"))).next_action).toBe("DECISION_REQUIRED");
});
