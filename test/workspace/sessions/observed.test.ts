import { beforeAll, expect, test } from "vitest";
import { compareLocal } from "../../../src/local/compare.js";
import { openLocalRepository } from "../../../src/local/open.js";
import { readSettings } from "../../../src/platform/settings/settings.js";
import { observeCiStatus, observePush } from "../../../src/workspace/sessions/observed.js";
import { type Files, createRepository, temporaryFolder } from "../../support/repositories.js";
import { type TestService, startService } from "../../support/service.js";
import { SHOP, Team, restore, touch } from "../../support/sessions.js";

let running: TestService;
beforeAll(async () => void (running = await startService()));

const WORKFLOW = ".github/workflows/ci.yml";
const REFUND = "src/billing/refund.ts";
const TESTS = { kind: "unit_test", label: "npm test", status: "passed" };

async function setUp() {
  const team = await Team.create(running.admin);
  const { repository } = await team.connect({ ...SHOP, [WORKFLOW]: "on: push\n" });
  const settings = readSettings({ MADEBOOK_HOME: temporaryFolder() });
  const clone = createRepository({ ...SHOP, [WORKFLOW]: "on: push\n" });
  clone.branch("work");
  const head = (name = "shop") => ({
    repository: { name, workspace_id: team.id },
    branch: "work",
    commit: clone.head(),
  });
  const push = async (files?: Files, name?: string) => {
    if (files) clone.commit(files);
    const request = { location: clone.path, ref: "work", settings };
    const change = await compareLocal({ ...request, base: "main" });
    const { index } = await openLocalRepository(request);
    return observePush(running.service, { ...head(name), change, index });
  };
  const ci = (status: "passed" | "failed") =>
    observeCiStatus(running.service, { ...head(), name: "CI / test", status });
  return { team, repository, clone, push, ci };
}

test("no report clears what is pushed, in this session or the next, and a push that undoes it does", async () => {
  const { team, push } = await setUp();
  await team.policy("require_decision", { kind: "paths", paths: [".github/"] });
  const first = await team.start({ branch: "work" });
  const elsewhere = await team.start({ branch: "other" });
  await first.report(touch(WORKFLOW));
  expect(await push({ [WORKFLOW]: "on: []\n" }, "another repository")).toEqual([]);
  expect(await push({ "a.ts": "1\n" })).toEqual([first.id]);
  expect((await first.report(restore(WORKFLOW))).next_action).toBe("DECISION_REQUIRED");
  expect((await first.call("reports?via=hook", restore(WORKFLOW))).next_action).toBe(
    "DECISION_REQUIRED",
  );
  const { matters, differences } = await first.page();
  expect(matters[0].violation.fix).toContain("no report clears it");
  expect(differences).toContainEqual({
    kind: "file",
    name: WORKFLOW,
    path: WORKFLOW,
    by_model: false,
    by_hooks: false,
    pushed: true,
  });
  expect((await elsewhere.page()).matters).toEqual([]);

  await team.admin.ok("POST", `/matters/${matters[0].id}/answer`, { outcome: "rejected" });
  await first.call("end");
  const next = await team.start({ branch: "work" });
  await next.report(touch(WORKFLOW));
  expect((await next.report(restore(WORKFLOW))).next_action).toBe("REMEDIATE");
  await push({ [WORKFLOW]: "on: push\n" });
  expect((await first.page()).matters).toMatchObject([{ status: "resolved" }]);
  expect((await next.context()).next_action).toBe("CONTINUE");
});

test("a push after the end is held against the last session, and what a lead allowed is not asked again", async () => {
  const { team, push } = await setUp();
  await team.policy("require_decision", { kind: "dependency_added" });
  const [older, last] = [
    await team.start({ branch: "work" }),
    await team.start({ branch: "work" }),
  ];
  for (const session of [older, last]) await session.call("end");
  await push({ "package.json": `{ "dependencies": { "moment": "2" } }` });
  const items = await team.attention();
  expect(items).toMatchObject([
    { session: { id: last.id }, matter: { violation: { subjects: ["moment"] } } },
  ]);
  await team.admin.ok("POST", `/matters/${items[0].id}/answer`, { outcome: "approved" });
  await team.start({ branch: "work" });
  await push({ "a.ts": "1\n" });
  expect(await team.attention()).toEqual([]);
});

test("a pass that was reported of a commit holds when that commit is pushed", async () => {
  const { team, clone, push } = await setUp();
  const session = await team.start({ branch: "work" });
  await session.report({ head_commit: clone.commit({ "a.ts": "1\n" }), evidence: [TESTS] });
  await push();
  expect((await session.page()).evidence_gate.verdict).toBe("reported");
});

test("a pass holds through docs and a push of the same source; then tests are asked for again, and a review stays", async () => {
  const { team, push, ci } = await setUp();
  const mission_id = await team.mission();
  const session = await team.start({ branch: "work", mission_id });
  const clause = async () =>
    (await session.context({ detail: ["mission"] })).detail.mission.clauses[0].verification;
  await session.report(touch("a.ts"));
  await session.lead("evidence", TESTS);
  await session.lead("evidence", { kind: "human_review", label: "Read", status: "passed" });
  await session.report(touch("README.md"));
  await push({ "a.ts": "1\n" });
  await push({ "docs/a.md": "1\n" });
  expect([await clause(), (await session.page()).evidence_gate.verdict]).toEqual([
    "verified",
    "confirmed",
  ]);

  await push({ "a.ts": "2\n" });
  expect(await clause()).toBe("unverified");
  const { evidence, evidence_gate } = await session.page();
  expect(evidence_gate.requirements.map(({ state }) => state)).toEqual([
    "missing",
    "missing",
    "confirmed",
  ]);
  expect(evidence_gate.requirements[2].name).toContain("of an earlier commit");
  await team.admin.ok("POST", `/evidence/${evidence[0].id}/confirm`, {});
  expect(await clause()).toBe("unverified");
  const isReady = async () =>
    (await session.call("completion", { evidence: [TESTS] })).ready_for_pull_request;
  expect(await isReady()).toBe(true);

  for (const content of ["3\n", "4\n"]) {
    await push({ "a.ts": content });
    expect(await clause()).toBe("unverified");
    await session.report({ evidence: [TESTS] });
    expect(await clause()).toBe("reported");
  }

  await ci("failed");
  expect([await isReady(), await clause()]).toEqual([false, "failed"]);
  await ci("passed");
  expect([await isReady(), await clause()]).toEqual([true, "verified"]);
  await session.report(touch("a.ts"));
  expect(await clause()).toBe("unverified");
});

test("a failure that CI tells again does not undo a person's later result", async () => {
  const { team, push, ci } = await setUp();
  const session = await team.start({ branch: "work" });
  await push({ "a.ts": "1\n" });
  await ci("failed");
  await session.lead("evidence", { ...TESTS, label: "CI / test" });
  await ci("failed");
  expect((await session.page()).evidence).toMatchObject([{ status: "passed", source: "person" }]);
});

test("two sessions in one file are both told, a user of a contract gets its lines, and another repository hears nothing", async () => {
  const { team, repository } = await setUp();
  const other = createRepository({ ...SHOP, "other.txt": "" }, { name: "till" });
  await team.admin.connect(team.id, other.path);
  const [first, second] = [
    await team.start({ branch: "a", base_commit: repository.head() }),
    await team.start({ branch: "b", base_commit: repository.head() }),
  ];
  const apart = await team.start({ branch: "c", base_commit: other.head() });
  for (const session of [first, apart])
    await session.report({ files: [{ path: "src/checkout.ts" }, { path: "package.json" }] });
  const symbols = [{ symbol: "issueRefund", path: REFUND, change_kind: "signature_changed" }];
  const { affected_sessions } = await second.report({ ...touch("package.json"), symbols });
  expect(affected_sessions).toEqual([
    { session_id: first.id, symbols: ["issueRefund"], files: ["package.json"] },
  ]);

  const told = await first.report({ progress: 1 });
  expect(told).toMatchObject({
    next_action: "REBRIEF",
    affected_sessions: [{ session_id: second.id, files: ["package.json"] }],
  });
  const { other_sessions, next_action } = await first.context();
  expect(next_action).toBe("CONTINUE");
  expect(other_sessions.sessions).toMatchObject([
    { session_id: second.id, repository: "shop", shared_files: ["package.json"] },
    { session_id: apart.id, repository: "till", shared_files: [] },
  ]);
  expect(other_sessions.changed_under_you[0].uses).toEqual(
    [1, 3].map((line) => ({ path: "src/checkout.ts", line })),
  );
  expect((await second.call("prompts")).text).toContain(
    `Session ${first.id} has also changed "package.json"`,
  );
  expect(await apart.report({ progress: 1 })).toMatchObject({
    next_action: "CONTINUE",
    affected_sessions: [],
  });
});
