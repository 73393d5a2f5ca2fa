import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { Machine, claudeCode, startLossyProxy } from "../../support/agents.js";
import type { Api } from "../../support/api.js";
import { CLI_PATH } from "../../support/cli.js";
import { createRepository, temporaryFolder } from "../../support/repositories.js";
import { startService } from "../../support/service.js";
import { Team } from "../../support/sessions.js";

let admin: Api;
beforeAll(async () => ({ admin } = await startService()));

async function setUp() {
  const team = await Team.create(admin);
  const repository = createRepository({ "a.ts": "1\n2\n3\n", "b.ts": "1\n", "db/a.sql": "1\n" });
  const machine = new Machine(team.agent, repository.path);
  /** The reports of each session, oldest first. */
  const reports = async () =>
    Promise.all(
      (await team.sessions())
        .reverse()
        .map(async ({ id }) => (await admin.ok("GET", `/sessions/${id}/reports`)).reports),
    );
  const paths = async () =>
    (await reports()).map((own) => own.flatMap(({ files }) => files.map(({ path }) => path)));
  return { team, repository, machine, claude: claudeCode(machine), reports, paths };
}

function treeOf(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths.map((path) => `${path} ${statSync(join(folder, path)).mtimeMs}`);
}

test("Claude Code: one report a turn, with git's counts, and nothing written to the repository", async () => {
  const { team, repository, claude, reports } = await setUp();
  const proxy = await startLossyProxy(admin.url);
  repository.write({ "engineer.txt": "not the agent's\n" });
  expect((await claude.start()).output.hookSpecificOutput).toEqual({
    hookEventName: "SessionStart",
    additionalContext: expect.stringMatching(/REBRIEF\n.*madebook_session_start/),
  });

  const files = { "a.ts": "1\nx\ny\n3\n", "-né w\t.ts": "1\n2", "logo.png": Uint8Array.of(0, 1) };
  const edits = await claude.edit(files, { MADEBOOK_URL: proxy.url });
  expect(edits).toMatchObject(Array(3).fill({ code: 0, stdout: "", stderr: "" }));
  expect(proxy.paths).toEqual([]);
  await claude.edit({ "note.md": "outside the project" }, {}, temporaryFolder());
  repository.write({ "b.ts": null });

  const before = treeOf(repository.path);
  expect(await claude.stop()).toMatchObject({ code: 0, stdout: "", stderr: "" });
  await claude.stop();
  await claude.end();
  expect(treeOf(repository.path)).toEqual(before);
  const [[report, ...more]] = await reports();
  expect(more).toEqual([]);
  expect(report).toMatchObject({ reported_via: "hook", head_commit: repository.head() });
  expect(report.files).toEqual([
    { path: "-né w\t.ts", change_kind: "added", lines_added: 2, lines_removed: 0 },
    { path: "a.ts", change_kind: "modified", lines_added: 2, lines_removed: 1 },
    { path: "b.ts", change_kind: "deleted", lines_added: 0, lines_removed: 1 },
    { path: "logo.png", change_kind: "added" },
  ]);
  expect(await team.sessions()).toMatchObject([
    { status: "ended", reported_via: "hook", progress: 0 },
  ]);
});

test("parallel edits, a notebook and a commit made in the turn are all reported", async () => {
  const { repository, claude, reports } = await setUp();
  await claude.start();
  await claude.edit(
    Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`src/${n}.ts`, "1\n"])),
  );
  repository.commit({ "b.ts": "2\n" });
  repository.write({ ".git/info/exclude": "*.ipynb", "n.ipynb": "{}" });
  const tool_input = { notebook_path: join(repository.path, "n.ipynb") };
  await claude.send("PostToolUse", { tool_name: "NotebookEdit", tool_input });
  await claude.end();
  const [[{ files }]] = await reports();
  expect(files.map(({ lines_added }) => lines_added)).toEqual(Array(14).fill(1));
});

test("a stop is blocked once, for exactly four states", async () => {
  const { team, machine, repository, claude } = await setUp();
  await team.policy("remediate", { kind: "paths", paths: ["db/"] });
  await claude.start();
  const { call } = await machine.mcp();
  const { session_id } = await call("session_start");
  const blockedFor = async () => (await claude.stop()).output?.reason.match(/: (\w+)/)[1];

  await claude.edit({ "db/a.sql": "2\n" });
  expect((await claude.stop()).output).toEqual({
    decision: "block",
    reason: expect.stringMatching(/REMEDIATE\nFix this.*db\/a\.sql/),
  });
  expect((await claude.stop({}, true)).stdout).toBe("");
  expect((await claude.stop({ MADEBOOK_HOOK_QUIET: "1" })).stdout).toBe("");
  repository.git("checkout", "db/a.sql");
  expect(await blockedFor()).toBeUndefined();
  await team.forbid(["moment"]);
  expect(await blockedFor()).toBeUndefined();
  await call("decision_request", { title: "Which?" });
  expect(await blockedFor()).toBe("DECISION_REQUIRED");
  await call("decision_request", { kind: "blocked", title: "No database" });
  expect(await blockedFor()).toBe("BLOCKED");
  await admin.ok("POST", `/sessions/${session_id}/stop`);
  expect(await blockedFor()).toBe("HARD_STOP");
});

test("with no server or a wrong token it says so, blocks nothing, and keeps the paths", async () => {
  const { machine, claude, paths } = await setUp();
  const gone = await startService();
  await gone.stop();
  for (const [env, cause] of [
    [{ MADEBOOK_URL: gone.url }, "Cannot reach Madebook"],
    [{ MADEBOOK_TOKEN: "vos_wrong" }, "token"],
    [{ MADEBOOK_TOKEN: "" }, "MADEBOOK_TOKEN is not set"],
  ] as const) {
    await claude.edit({ "a.ts": cause }, env);
    const { code, stderr, output } = await claude.stop(env);
    expect([code, output]).toEqual([0, { systemMessage: stderr.trim() }]);
    expect(stderr).toMatch(new RegExp(`unreported.*${cause}`));
  }
  expect(await claude.end({ MADEBOOK_URL: gone.url })).toMatchObject({ code: 0, stdout: "" });
  await claudeCode(machine, "the next").stop();
  expect(await paths()).toEqual([["a.ts"]]);
});

test.each([
  "",
  "{",
  "null",
  '{"hook_event_name":"PreCompact"}',
  '{"hook_event_name":"PostToolUse","tool_input":7}',
])("the input %j blocks nothing", async (input) => {
  const machine = new Machine(admin);
  expect(await machine.hook(input)).toMatchObject({ code: 0, stdout: "" });
});

test("a report that a waiting plan refuses blocks the stop, and is sent once it is approved", async () => {
  const { team, machine, claude, paths } = await setUp();
  await claude.start();
  const { call } = await machine.mcp();
  const start = await call("session_start", { mission_id: await team.mission({ risk: "high" }) });
  expect(start).toMatchObject({ continued: false, other_sessions: { sessions: [] } });
  await call("plan", { steps: [{ title: "A" }] });
  await claude.edit({ "a.ts": "" });
  expect((await claude.stop()).output.reason).toContain("BLOCKED");
  await admin.ok("POST", `/sessions/${start.session_id}/plan/review`, { outcome: "approved" });
  await claude.stop();
  expect(await paths()).toEqual([[], ["a.ts"]]);
});

test("the hooks and the server share a session, through /clear and to the agent's own end", async () => {
  const { team, machine, claude, paths } = await setUp();
  await claude.start();
  const { call } = await machine.mcp({ CLAUDE_CODE_SESSION_ID: "one" });
  expect((await call("session_start")).message).toContain("which the client's hooks opened");
  await claude.end();

  const cleared = claudeCode(machine, "two");
  await cleared.start();
  expect((await call("session_start")).continued).toBe(true);
  await call("change_report", { files: [{ path: "b.ts" }] });
  await cleared.edit({ "a.ts": "" });
  await call("session_end");
  await cleared.stop();
  expect(await paths()).toEqual([[], ["b.ts", "a.ts"]]);
  expect((await team.sessions()).map(({ reported_via }) => reported_via)).toEqual(["both", null]);
});

test("two conversations in one checkout, and one in another worktree, keep their own edits", async () => {
  const { machine, repository, paths } = await setUp();
  const worktree = join(temporaryFolder(), "second");
  repository.git("worktree", "add", worktree);
  const all = [
    claudeCode(machine),
    claudeCode(machine, "two"),
    claudeCode(machine, "one", worktree),
  ];
  for (const conversation of all) await conversation.start();
  await Promise.all(all.map((conversation, n) => conversation.edit({ [`${n}.ts`]: "1\n" })));
  await Promise.all(all.map((conversation) => conversation.stop()));
  await all[0].stop();
  const { call } = await machine.mcp({ CLAUDE_CODE_SESSION_ID: "one" });
  await call("change_report", { files: [{ path: "model.ts" }] });
  expect(await paths()).toEqual([["0.ts", "model.ts"], ["1.ts"], ["2.ts"]]);
});

test("Cursor: opens on the first stop, takes an event twice, and follows up once a turn", async () => {
  const { team, machine, repository, paths } = await setUp();
  await team.policy("remediate", { kind: "paths", paths: ["db/"] });
  const common = {
    conversation_id: "c",
    cursor_version: "2.0",
    workspace_roots: [repository.path],
  };
  const send = (hook_event_name: string, fields = {}) =>
    machine.hook(`\uFEFF${JSON.stringify({ ...common, hook_event_name, ...fields })}`);
  const stop = async (loop_count: number, status = "completed") =>
    (await send("stop", { status, loop_count })).output;

  repository.write({ "db/a.sql": "2\n" });
  const edits = [{ old_string: "1", new_string: "2" }];
  await send("afterFileEdit", { file_path: join(repository.path, "db/a.sql"), edits });
  const [first] = await Promise.all([stop(0), stop(0)]);
  expect(first).toEqual({ followup_message: expect.stringContaining("REMEDIATE") });
  expect(await paths()).toEqual([["db/a.sql"]]);
  expect(await stop(1)).toBeUndefined();
  expect(await stop(1)).toEqual(first);
  expect(await stop(1, "aborted")).toBeUndefined();
  expect((await send("Stop", { loop_count: 1 })).stdout).toBe("");
  expect((await send("sessionStart")).output.additional_context).toContain("REMEDIATE");
  await send("sessionEnd");
  expect(await team.sessions()).toMatchObject([{ client: "cursor", status: "ended" }]);
});

test("Codex, through `madebook hook`: paths come from the patch, and join the server's session", async () => {
  const team = await Team.create(admin);
  const machine = new Machine(team.agent, temporaryFolder({ "src/new.py": "", "b.py": "" }));
  const { session_id } = await (
    await machine.mcp({ MADEBOOK_CLIENT: "codex" })
  ).call("session_start");
  const send = (event: object) =>
    machine.hook({ session_id: "s", cwd: machine.cwd, ...event }, {}, [
      CLI_PATH,
      "hook",
      "MADEBOOK_CLIENT=codex",
    ]);
  const command = [
    "*** Begin Patch",
    "*** Add File: src/new.py",
    "+*** Add File: only-text.py",
    "*** Update File: a.py",
    "*** Move to: b.py",
    "*** End Patch",
  ].join("\r\n");
  await send({ hook_event_name: "PostToolUse", tool_name: "apply_patch", tool_input: { command } });
  expect((await send({ hook_event_name: "Stop", stop_hook_active: false })).stdout).toBe("");
  expect(await team.sessions()).toMatchObject([
    { id: session_id, client: "codex", files: ["a.py", "b.py", "src/new.py"] },
  ]);
});
