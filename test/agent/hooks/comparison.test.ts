import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { Machine, claudeCode } from "../../support/agents.js";
import type { Api } from "../../support/api.js";
import {
  TestRepository,
  createRepository,
  filesUnder,
  temporaryFolder,
} from "../../support/repositories.js";
import { startService } from "../../support/service.js";
import { SHOP, Team } from "../../support/sessions.js";

let admin: Api;
beforeAll(async () => ({ admin } = await startService()));

const REFUND = "src/billing/refund.ts";
const TOKEN = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"}`;
const manifest = (dependencies: string[], devDependencies: string[] = []) => {
  const listed = (names: string[]) => Object.fromEntries(names.map((name) => [name, "1"]));
  const fields = {
    name: "shop",
    dependencies: listed(dependencies),
    private: true,
    type: "module",
  };
  return `${JSON.stringify({ ...fields, devDependencies: listed(devDependencies) }, null, 2)}\n`;
};
const FILES = { ...SHOP, "package.json": manifest([]), "test/refund.test.ts": "export {};\n" };

async function setUp() {
  const team = await Team.create(admin);
  const repository = createRepository(FILES);
  const remote = repository.createRemote();
  repository.git("config", "remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*");
  repository.branch("work");
  const machine = new Machine(team.agent, repository.path);
  const page = async () => admin.ok("GET", `/sessions/${(await team.sessions())[0].id}`);
  const open = async () =>
    (await page()).matters
      .filter(({ status }) => status === "open")
      .flatMap(({ violation }) => violation.subjects)
      .sort();
  return { team, repository, remote, machine, claude: claudeCode(machine), page, open };
}

test("every kind of rule fires on a change that is committed and pushed within a turn, and only the code clears it", async () => {
  const { team, repository, machine, claude, page, open } = await setUp();
  await team.forbid(["left-pad", "eval"]);
  await team.policy("remediate", { kind: "dependency_added", names: ["moment"] }, "Packages");
  await team.policy("remediate", { kind: "contract_changed" }, "Contracts");
  await team.policy(
    "remediate",
    { kind: "missing_companion", paths: [REFUND], companions: ["test/"] },
    "Tests",
  );
  await claude.start();
  repository.commit({
    "package.json": manifest(["moment"]),
    [REFUND]: (SHOP[REFUND] as string)
      .replace("order: string", "order: string, why: string")
      .replace("listRefunds", "allRefunds"),
    "src/pad.ts": `import pad from "left-pad";\nconst token = "${TOKEN}";\neval(pad(token));\n`,
    "test/refund.test.ts": null,
  });
  repository.push();
  expect((await claude.stop()).output.reason).toMatch(/REMEDIATE\n.*The hooks see that/);
  const broken = ["eval", "issueRefund", "left-pad", "listRefunds", "moment", REFUND];
  expect(await open()).toEqual(broken);
  const { changes, id } = await page();
  expect(changes.secrets).toEqual([{ path: "src/pad.ts", kind: "value", line: 2 }]);

  const files = changes.files.map(({ path }) => ({ path, lines_added: 0, lines_removed: 0 }));
  const denial = await team.agent.ok("POST", `/sessions/${id}/reports`, { files });
  expect(denial.warnings).toContainEqual(expect.stringContaining("Secrets stay out"));
  expect(await open()).toEqual(broken);
  expect(filesUnder(machine.home).filter((file) => readFileSync(file).includes(TOKEN))).toEqual([]);

  repository.git("revert", "--no-edit", "HEAD");
  expect(await claude.stop()).toMatchObject({ stdout: "", stderr: "" });
  expect((await page()).changes).toEqual({ files: [], symbols: [], dependencies: [] });
});

test("with no server, a subagent's commit in a worktree of its own is caught", async () => {
  const rules = `policies:\n  - key: packages\n    name: Packages\n    severity: high\n    action: remediate\n    trigger: { kind: dependency_added }\n`;
  const repository = createRepository({ ...FILES, "madebook.yaml": rules });
  const claude = claudeCode(new Machine(admin, repository.path));
  const env = {
    MADEBOOK_URL: undefined,
    MADEBOOK_TOKEN: undefined,
    CLAUDE_PROJECT_DIR: repository.path,
  };
  const [entered, foreign] = ["entered", "foreign"].map(
    (name) => new TestRepository(join(temporaryFolder(), name)),
  );
  repository.git("worktree", "add", foreign.path);
  await claude.start(env);
  repository.git("worktree", "add", entered.path);
  entered.commit({ "package.json": manifest(["moment"]) });
  foreign.write({ "package.json": manifest(["lodash"]) });
  await claude.send("SubagentStop", { cwd: entered.path }, env);
  const { reason } = (await claude.stop(env)).output;
  expect(reason).toContain(`dependencies added: "moment".`);
  expect(reason).not.toContain("lodash");
});

test.each(["--no-rebase", "--rebase"])(
  "git pull %s blames no one, nor does what was there before, even in a file that the agent edits",
  async (how) => {
    const { team, repository, remote, machine, claude, page, open } = await setUp();
    await team.policy("remediate", { kind: "dependency_added" });
    const colleague = new TestRepository(join(temporaryFolder(), "clone"));
    repository.git("clone", remote.path, colleague.path);
    colleague.commit({ "package.json": manifest([], ["theirs"]), "theirs.ts": "1\n" });
    colleague.push();
    repository.commit({ "package.json": manifest(["committed"]), "earlier.ts": "1\n" });
    const note = `export const token = "${TOKEN}";\n`;
    repository.write({ "package.json": manifest(["committed", "uncommitted"]), "note.ts": note });
    await claude.start();
    expect(filesUnder(machine.home).filter((file) => readFileSync(file).includes(TOKEN))).toEqual(
      [],
    );

    repository.commit({
      "package.json": manifest(["committed", "own", "uncommitted"]),
      "note.ts": `${note}// More.\n`,
    });
    repository.git("pull", how, "--no-edit", "origin", "main");
    await claude.stop();
    expect(await open()).toEqual(["own"]);
    const { changes } = await page();
    expect(changes.files.map(({ path }) => path)).toEqual(["note.ts", "package.json"]);
    expect(changes.files[1]).toMatchObject({ lines_added: 1, lines_removed: 0 });
    expect(changes.secrets).toEqual([]);
  },
);

test("the next conversation undoes what a lead rejected, and is not blamed for doing so", async () => {
  const { team, repository, machine, claude, page } = await setUp();
  await team.policy("require_decision", { kind: "paths", paths: ["test/"] }, "Tests");
  await team.policy("require_decision", { kind: "contract_changed" }, "Contracts");
  await claude.start();
  const refund = SHOP[REFUND] as string;
  repository.commit({
    "test/refund.test.ts": null,
    [REFUND]: refund.replace("listRefunds", "allRefunds"),
  });
  await claude.end();
  const items = await team.attention();
  expect(items).toHaveLength(2);
  for (const { id } of items)
    await admin.ok("POST", `/matters/${id}/answer`, { outcome: "rejected" });

  const next = claudeCode(machine, "two");
  expect((await next.start()).stdout).toMatch(/Then report (each|its) file/);
  repository.commit({
    "test/refund.test.ts": FILES["test/refund.test.ts"],
    [REFUND]: `${refund}// Kept.\n`,
  });
  const { call } = await machine.mcp();
  const files = [
    { path: "test/refund.test.ts", lines_added: 0, lines_removed: 0 },
    { path: REFUND },
  ];
  await call("change_report", { files });
  expect((await next.stop()).stdout).toBe("");
  expect(await page()).toMatchObject({ matters: [], held_by: [] });
});

test("a comparison that fails is told, blocks nothing, and is made up for in the next turn", async () => {
  const { team, repository, claude, page, open } = await setUp();
  await team.policy("remediate", { kind: "dependency_added" });
  await claude.edit({ "package.json": manifest(["moment"]) });
  const { output } = await claude.stop({ MADEBOOK_MAX_REPOSITORY_PATHS: "1" });
  expect(output).toEqual({ systemMessage: expect.stringContaining("only the paths and sizes") });
  expect((await page()).evidence_gate.requirements[0].name).toContain("not fully checked");
  await claude.stop();
  expect(await open()).toEqual(["moment"]);
  expect(JSON.stringify((await page()).evidence_gate)).not.toContain("not fully checked");
  expect(repository.git("status", "--short")).toBe("M package.json");
});

test("tests that ran after an edit hold through its report and its commit, until the source changes", async () => {
  const { team, repository, machine, claude, page } = await setUp();
  await claude.start();
  const { call } = await machine.mcp();
  await call("session_start", { mission_id: await team.mission() });
  const isReady = async (input = {}) =>
    (await call("implementation_complete", input)).ready_for_pull_request;
  repository.write({ "src/new.ts": "1;\n" });
  expect(
    await isReady({ evidence: [{ kind: "unit_test", label: "npm test", status: "passed" }] }),
  ).toBe(true);
  repository.commit({ "README.md": "Docs.\n" });
  await call("change_report", { files: [{ path: "src/new.ts" }] });
  repository.branch("later");
  await claude.stop();
  expect(await page()).toMatchObject({ branch: "later", head_commit: repository.head() });
  expect(await isReady()).toBe(true);
  repository.write({ "src/new.ts": "2;\n" });
  expect(await isReady()).toBe(false);
});
