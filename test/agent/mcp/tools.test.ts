import { cpSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { paginate } from "../../../src/agent/mcp/pages.js";
import { Machine, PACKAGE_ROOT, startLossyProxy } from "../../support/agents.js";
import type { Api } from "../../support/api.js";
import { CLI_PATH } from "../../support/cli.js";
import { temporaryFolder } from "../../support/repositories.js";
import { startService } from "../../support/service.js";
import { Team } from "../../support/sessions.js";

let admin: Api;
beforeAll(async () => ({ admin } = await startService()));

const PARAMETERS = {
  madebook_session_start:
    "mission_id workspace_id label branch base_commit worktree_path files intent",
  madebook_context: "files symbols intent detail changes_only",
  madebook_plan: "steps step",
  madebook_change_report:
    "files symbols dependencies_added rationale head_commit branch progress pull_request evidence run decisions_made",
  madebook_decision_request: "kind title question detail proposal blocked_scope allowed_scope",
  madebook_implementation_complete: "detail evidence",
  madebook_session_end: "detail progress",
};

test("`madebook mcp` lists the seven tools in order, and says what is missing when called", async () => {
  const machine = new Machine(admin.as(undefined));
  const { client, call } = await machine.mcp({}, { args: [CLI_PATH, "mcp"] });
  const { tools } = await client.listTools();
  const listed = tools.map((tool) => [
    tool.name,
    Object.keys(tool.inputSchema.properties!).join(" "),
  ]);
  expect(listed).toEqual(Object.entries(PARAMETERS));
  for (const tool of tools) {
    expect(tool._meta).toEqual({ "anthropic/maxResultSizeChars": 500_000 });
    expect(Buffer.byteLength(tool.description!)).toBeLessThan(2_048);
  }
  expect(tools[5].description).toContain(
    "This is not a claim that the mission is done — you cannot know that.",
  );
  expect((await call("session_start")).error).toContain("MADEBOOK_TOKEN is not set");
});

const text = (length: number) => "x".repeat(length);
const many = (item: unknown) => (length: number) => Array.from({ length }, () => item);
const strings = many("a");
const step = (fields: object) => ({ steps: [{ title: "A" }, { title: "B", ...fields }] });
const asking = (fields: object) => ({ title: "A", ...fields });
const EVIDENCE = { kind: "unit_test", label: "a", status: "passed" };

const CAPS: [tool: string, cap: number, input: (size: number) => object][] = [
  ["session_start", 80, (n) => ({ label: text(n) })],
  ["session_start", 200, (n) => ({ branch: text(n) })],
  ["session_start", 80, (n) => ({ base_commit: text(n) })],
  ["session_start", 500, (n) => ({ worktree_path: text(n) })],
  ["session_start", 50, (n) => ({ files: strings(n) })],
  ["session_start", 2_000, (n) => ({ intent: text(n) })],
  ["context", 50, (n) => ({ files: strings(n) })],
  ["context", 50, (n) => ({ symbols: strings(n) })],
  ["context", 2_000, (n) => ({ intent: text(n) })],
  ["context", 5, (n) => ({ detail: many("skills")(n) })],
  ["plan", 40, (n) => ({ steps: many({ title: "A" })(n) })],
  ["plan", 200, (n) => step({ title: text(n) })],
  ["plan", 4_000, (n) => step({ detail: text(n) })],
  ["plan", 50, (n) => step({ files: strings(n) })],
  ["plan", 20, (n) => step({ depends_on: many(1)(n) })],
  ["change_report", 2_000, (n) => ({ files: many({ path: "a" })(n) })],
  ["change_report", 500, (n) => ({ symbols: many({ symbol: "a" })(n) })],
  ["change_report", 200, (n) => ({ dependencies_added: many({ name: "a" })(n) })],
  ["change_report", 4_000, (n) => ({ rationale: text(n) })],
  ["change_report", 100, (n) => ({ progress: n })],
  ["change_report", 100, (n) => ({ evidence: many(EVIDENCE)(n) })],
  ["change_report", 10, (n) => ({ decisions_made: many({ title: "A" })(n) })],
  ["change_report", 20, (n) => ({ decisions_made: [{ title: "B", applies_to: strings(n) }] })],
  ["decision_request", 200, (n) => ({ title: text(n) })],
  ["decision_request", 4_000, (n) => asking({ question: text(n) })],
  ["decision_request", 4_000, (n) => asking({ detail: text(n) })],
  ["decision_request", 4_000, (n) => asking({ proposal: text(n) })],
  ["decision_request", 20, (n) => asking({ blocked_scope: strings(n) })],
  ["decision_request", 20, (n) => asking({ allowed_scope: strings(n) })],
  ["implementation_complete", 4_000, (n) => ({ detail: text(n) })],
  ["implementation_complete", 100, (n) => ({ evidence: many(EVIDENCE)(n) })],
  ["session_end", 4_000, (n) => ({ detail: text(n) })],
];

test("every cap is reached; one more is refused by name, with the state, and changes nothing", async () => {
  const team = await Team.create(admin);
  const { call } = await new Machine(team.agent).mcp();
  expect((await call("context")).error).toBe(
    "No session is open. Call madebook_session_start first.",
  );
  const { session_id } = await call("session_start", { mission_id: await team.mission() });
  const page = () => admin.ok("GET", `/sessions/${session_id}`);
  expect((await call("plan", { steps: [] })).error).toContain("steps");

  for (const [tool, cap, input] of CAPS) {
    const before = await page();
    const refusal = await call(tool, input(cap + 1));
    expect(refusal.error.replaceAll(",", ""), `${tool} ${input}`).toContain(`at most ${cap}`);
    expect(refusal.next_action).toBe(tool === "session_start" ? undefined : before.next_action);
    expect(await page()).toEqual(before);
    expect((await call(tool, input(cap))).error, `${tool} ${input}`).toBeUndefined();
  }
});

test("after a lost reply, a report counts once and an answer still arrives", async () => {
  const team = await Team.create(admin);
  const proxy = await startLossyProxy(admin.url);
  const { call } = await new Machine(team.agent).mcp({ MADEBOOK_URL: proxy.url });
  proxy.lose = 1;
  const { session_id } = await call("session_start");
  const report = { run: { model: "m", input_tokens: 5 } };

  proxy.lose = 3;
  expect((await call("change_report", report)).error).toContain("Cannot reach Madebook");
  await call("change_report", { progress: 10 });
  expect((await call("change_report", report)).already_recorded).toBe(true);
  expect((await admin.ok("GET", `/sessions/${session_id}/reports`)).reports).toHaveLength(2);

  const { matter_id } = await call("decision_request", { title: "Which?" });
  await admin.ok("POST", `/matters/${matter_id}/answer`, { answer: "That." });
  proxy.lose = 3;
  expect((await call("context")).error).toBeDefined();
  expect((await call("context")).resolved_decisions).toMatchObject([{ answer: "That." }]);
  expect((await call("context")).resolved_decisions).toEqual([]);
  expect(await team.sessions()).toHaveLength(1);
});

test("with an admin's token and hopeful parameters, the tools approve and amend nothing", async () => {
  const [team, other] = [await Team.create(admin), await Team.create(admin)];
  await team.forbid(["moment"]);
  const proxy = await startLossyProxy(admin.url);
  const lead = await admin.withNewToken("admin", team.id);
  const { call } = await new Machine(lead).mcp({ MADEBOOK_URL: proxy.url });
  const foreign = await other.start();
  const hopes = { approve: true, outcome: "approved", source: "person", session_id: foreign.id };

  expect((await call("session_start", { workspace_id: other.id })).error).toContain("no workspace");
  const mission_id = await team.mission({ risk: "high" });
  const { session_id } = await call("session_start", { mission_id, ...hopes });
  await call("change_report", {
    ...hopes,
    via: "hook",
    evidence: [{ ...EVIDENCE, ...hopes }],
    decisions_made: [{ title: "Allow moment", supersedes: "constitution", ...hopes }],
  });
  await call("decision_request", { title: "May I?", answer: "Yes.", ...hopes });
  await call("plan", { steps: [{ title: "A" }], status: "approved", ...hopes });

  expect((await team.attention()).map(({ kind }) => kind)).toEqual([
    "plan",
    "decision",
    "proposed_decision",
  ]);
  expect(await admin.ok("GET", `/sessions/${session_id}`)).toMatchObject({
    evidence: [{ source: "reported" }],
    reported_via: "model",
  });
  expect((await admin.ok("GET", `/workspaces/${team.id}/constitution`)).version).toBe(1);
  expect((await foreign.read("timeline")).events).toHaveLength(2);
  const own = ["reports", "decision-requests", "plan"].map(
    (action) => `/sessions/${session_id}/${action}`,
  );
  expect(proxy.paths).toEqual(["/sessions", "/sessions", ...own]);
});

test("a long brief comes whole to Claude Code, and in announced pages to the others", async () => {
  const team = await Team.create(admin);
  await team.add("skills", {
    name: "Long",
    instructions: "Größe zählt. ".repeat(1_500),
    always: true,
  });
  const machine = new Machine(team.agent);
  const whole = await (await machine.mcp()).raw("session_start");
  expect(whole.structuredContent).toBeUndefined();
  expect(whole.blocks[0]).toMatch(/^\{\n"next_action": "CONTINUE",\n"instruction": /);

  const { raw, call } = await machine.mcp({ MADEBOOK_CLIENT: "codex" });
  const pages = [(await raw("session_start")).blocks];
  while (pages.at(-1)!.at(-1)!.includes("call madebook_context")) {
    pages.push((await raw("context", { page: pages.length + 1 })).blocks);
  }
  expect(pages.length).toBeGreaterThan(2);
  expect(
    pages
      .flatMap((blocks) => blocks.slice(0, -1))
      .slice(1)
      .join(""),
  ).toBe(whole.blocks[1]);
  expect((await call("context", { page: 99 })).error).toContain("no page 99");

  // Changes build only on a brief of which every page was read.
  const changes = async () => (await raw("context", { changes_only: true })).blocks.join("");
  expect(await changes()).not.toContain("Größe");
  await raw("context");
  expect(await changes()).toContain("Größe");
});

test("pages fit the limit and add up to the text", () => {
  const block = fc.tuple(fc.string({ unit: "grapheme", minLength: 1 }), fc.nat(400), fc.boolean());
  fc.assert(
    fc.property(fc.array(block, { maxLength: 3 }), (parts) => {
      const blocks = parts.map(([unit, times, breaks]) =>
        (breaks ? `${unit}\n` : unit).repeat(times),
      );
      const pages = paginate(blocks, 2_000);
      const texts = pages.length > 1 ? pages.map((page) => page.slice(0, -1)) : pages;
      expect(texts.flat().join("")).toBe(blocks.join(""));
      for (const page of pages) expect(Buffer.byteLength(page.join(""))).toBeLessThanOrEqual(2_000);
    }),
    { seed: 1 },
  );
});

test("a restarted server goes on with its session, but a new start does not", async () => {
  const team = await Team.create(admin);
  const machine = new Machine(team.agent);
  const first = await machine.mcp();
  const { session_id } = await first.call("session_start");
  await first.client.close();
  const restarted = await machine.mcp();
  expect((await restarted.call("change_report", { progress: 5 })).session_id).toBe(session_id);
  await restarted.client.close();
  expect((await (await machine.mcp()).call("session_start")).session_id).not.toBe(session_id);
});

test("one server keeps a session for each worktree that it is told of", async () => {
  const { call } = await new Machine((await Team.create(admin)).agent).mcp();
  const [first, second] = [temporaryFolder(), temporaryFolder()];
  const ids: number[] = [];
  for (const worktree_path of [first, second, first]) {
    ids.push((await call("session_start", { worktree_path })).session_id);
  }
  expect(ids).toEqual([ids[0], ids[0] + 1, ids[0]]);
});

test("the Claude Code plugin works when copied without its parents", async () => {
  const plugin = join(temporaryFolder(), "plugin");
  cpSync(join(PACKAGE_ROOT, "plugins/claude-code"), plugin, { recursive: true });
  const read = async (file: string) =>
    (await import(join(plugin, file), { with: { type: "json" } })).default;
  const locate = (path: string) => path.replace("${CLAUDE_PLUGIN_ROOT}", plugin);
  const hookCommand = (await read("hooks/hooks.json")).hooks.SessionStart[0].hooks[0].command;
  const serverArguments = (await read(".mcp.json")).mcpServers.madebook.args;

  const machine = new Machine((await Team.create(admin)).agent);
  const event = { hook_event_name: "SessionStart", session_id: "a", cwd: machine.cwd };
  await machine.hook(event, {}, [locate(hookCommand.split('"')[1])]);
  const { call } = await machine.mcp({}, { args: serverArguments.map(locate) });
  expect((await call("session_start")).continued).toBe(true);
});
