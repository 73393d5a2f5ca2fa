import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { sweepPullRequests } from "../../../src/workspace/checks/polling.js";
import { Machine, claudeCode } from "../../support/agents.js";
import { hostedShop } from "../../support/pull-requests.js";
import { DATABASES, type TestService, startService } from "../../support/service.js";
import { restore } from "../../support/sessions.js";
import { eventually } from "../../support/wait.js";

const env = { MADEBOOK_PUBLIC_URL: "https://madebook.example.com" };
const WORKFLOW = ".github/workflows/ci.yml";
const WORKFLOWS = { kind: "paths", paths: [".github/**"] };

let server: TestService;

/** A shop with a pushed branch, `fix`, that edits a workflow. */
async function withEdit(...how: [kind?: "gitlab" | "bitbucket", root?: string]) {
  const shop = await hostedShop(server.admin, ...how);
  const base = shop.checkout.head();
  shop.checkout.branch("fix");
  return { ...shop, base, head: shop.checkout.commit({ [WORKFLOW]: "on: push\n" }) };
}

const rule = (id: number, outcome: string) =>
  server.admin.ok("POST", `/matters/${id}/answer`, { outcome });

describe.each(DATABASES)("on %s", (database) => {
  beforeAll(async () => (server = await startService({ database, env })));

  test("with no session, a lead rules on the pull request, and it follows the code and the rules", async () => {
    const { team, checkout, head, open, becomes, posted } = await withEdit();
    await team.policy("require_decision", WORKFLOWS);
    checkout.push();
    await open(head);
    const { target_url } = await becomes(head, "pending", "A lead must decide");
    const [item] = await team.attention();
    expect(item).toMatchObject({ session: null, pull_request: { number: 7 } });
    const page = `/workspaces/${team.id}/pull-requests/${item.pull_request.id}`;
    expect(target_url).toBe(`${env.MADEBOOK_PUBLIC_URL}/console/#${page}`);
    expect(await server.admin.ok("GET", `/pull-requests/${item.pull_request.id}`)).toMatchObject({
      reasons: [{ state: "pending", matter_id: item.id }],
      violations: [{ places: [{ path: WORKFLOW, line: 1 }] }],
    });
    expect(
      (await team.agent.post(`/matters/${item.id}/answer`, { outcome: "approved" })).status,
    ).toBe(403);

    await rule(item.id, "rejected");
    await becomes(head, "failure", "A lead did not allow it");
    await server.admin.ok("POST", `/matters/${item.id}/ruling`, {
      outcome: "approved",
      answer: "Fine.",
    });
    await becomes(head, "success", "allowed 1 violation");
    const { entries } = await server.admin.ok("GET", `/audit?workspace_id=${team.id}&kind=matter`);
    expect(entries).toMatchObject(
      ["approved", "rejected"].map((outcome) => ({ outcome, link: `/console/#${page}` })),
    );

    await team.policy("hard_stop", { kind: "paths", paths: ["**/*.yml"] }, "No YAML");
    await becomes(head, "failure", "No YAML");
    const said = posted(head).map(({ description }) => description);
    expect(new Set(said).size).toBe(said.length);
    const mended = checkout.commit({ [WORKFLOW]: null });
    checkout.push();
    await open(mended);
    await becomes(mended, "success");
    expect(await team.attention()).toEqual([]);
  });

  test("a session's commits link it, no report clears what it pushed, and stops and CI count", async () => {
    const { id, team, checkout, base, head, open, deliver, becomes } = await withEdit();
    await team.policy("remediate", WORKFLOWS);
    checkout.push();
    await server.admin.reindex(id, "fix");
    const session = await team.start({ branch: "fix", base_commit: base });
    await session.report({ head_commit: head, ...restore(WORKFLOW) });
    await eventually(async () =>
      expect((await session.page()).matters).toMatchObject([{ status: "open" }]),
    );
    await open(head);
    await becomes(head, "success", `session ${session.id}`, "supervised");
    await becomes(head, "failure", WORKFLOW);
    const { pull_request, matters } = await session.page();
    expect((await server.admin.ok("GET", `/pull-requests/${pull_request.id}`)).matters).toEqual(
      matters,
    );

    await rule(matters[0].id, "approved");
    await becomes(head, "success");
    await session.lead("stop");
    await becomes(head, "failure", "stopped");
    await session.lead("resume");
    await becomes(head, "success");

    const evidence = (expected: object[]) =>
      eventually(async () => expect((await session.page()).evidence).toMatchObject(expected));
    await deliver("status", { sha: head, context: "madebook/rules", state: "failure" });
    await deliver("status", { sha: base, context: "old", state: "failure" });
    await deliver("check_run", {
      check_run: { head_sha: head, name: "tests", conclusion: "failure" },
    });
    await evidence([{ label: "tests", status: "failed", source: "ci" }]);
    await deliver("check_run", {
      check_run: { head_sha: head, name: "tests", conclusion: "success" },
    });
    await evidence([{ label: "tests", status: "passed" }]);
  });
});

describe("forges and lost deliveries", () => {
  beforeAll(async () => (server = await startService({ env })));

  test("a branch that is pushed and left within one turn is the session's, and main is not blamed", async () => {
    const { id, team, checkout, open, becomes } = await hostedShop(server.admin);
    await team.policy("remediate", { kind: "dependency_added", names: ["lombok"] }, "Packages");
    await team.policy("hard_stop", { kind: "branch", names: ["main"] }, "Main");
    const claude = claudeCode(new Machine(team.agent, checkout.path));
    await claude.start();
    checkout.branch("fix");
    const head = checkout.commit({
      "build.gradle": 'dependencies { compileOnly "org.projectlombok:lombok:1" }\n',
    });
    checkout.push();
    checkout.checkout("main");
    await claude.stop();
    await server.admin.reindex(id, "fix");
    await open(head);
    await becomes(head, "success", "session", "supervised");
    await becomes(head, "failure", "lombok");
    const page = await server.admin.ok("GET", `/sessions/${(await team.sessions())[0].id}`);
    expect(page).toMatchObject({
      branch: "main",
      matters: [{ violation: { rule: 'Policy "Packages"' } }],
    });
  });

  test("what a lead allowed does not pass the next pull request from a branch of that name", async () => {
    const { team, checkout, base, head, open, becomes } = await withEdit();
    await team.policy("require_decision", WORKFLOWS);
    const session = await team.start({ branch: "fix", base_commit: base });
    await session.report({ head_commit: head });
    checkout.push();
    await open(head);
    await becomes(head, "pending", "A lead must decide");
    await rule((await session.page()).matters[0].id, "approved");
    await becomes(head, "success");
    await session.call("end");
    await open(head, { state: "closed" });

    checkout.git("reset", "--quiet", "--hard", base);
    const next = checkout.commit({ [WORKFLOW]: "on: pull_request_target\n" });
    checkout.push();
    await open(next, { number: 8 });
    await becomes(next, "pending", "A lead must decide");
  });

  test("a stranger's fork is checked by its pull ref, and is not the session's of that branch name", async () => {
    const { team, checkout, base, head, open, becomes, posted } = await withEdit();
    await team.policy("remediate", { kind: "paths", paths: ["theirs.ts"] });
    const session = await team.start({ branch: "fix", base_commit: base });
    await session.report({ head_commit: head });
    const theirs = checkout.commit({ "theirs.ts": "export {};\n" });
    checkout.push("HEAD:refs/pull/7/head");
    await open(theirs, { from: "stranger/shop" });
    await becomes(theirs, "failure", "theirs.ts");
    expect(posted(theirs, "supervised")).toMatchObject([{ state: "failure" }]);
    expect(await session.page()).toMatchObject({ matters: [], pull_request: null });
  });

  test("what cannot be compared never passes, and a second base for one head clears nothing", async () => {
    const { team, checkout, head, open, becomes, posted, deliver } = await withEdit();
    await team.policy("remediate", WORKFLOWS);
    checkout.push();
    checkout.push("HEAD:refs/heads/copy");
    await open(head);
    await becomes(head, "failure");
    await open(head, { number: 8, base: "copy" });
    await eventually(async () => {
      const { pull_requests } = await server.admin.ok(
        "GET",
        `/workspaces/${team.id}/pull-requests`,
      );
      expect(pull_requests).toMatchObject([{ rules: "success" }, { rules: "failure" }]);
    });
    const queued = "c".repeat(40);
    const merge_group = {
      head_sha: queued,
      head_ref: `refs/heads/gh-readonly-queue/main/pr-7-${head}`,
    };
    await deliver("merge_group", { action: "checks_requested", merge_group });
    await becomes(queued, "failure", WORKFLOW);
    expect(posted(queued, "supervised")).toHaveLength(1);

    checkout.git("checkout", "--quiet", "--orphan", "apart");
    const apart = checkout.commit();
    checkout.push();
    await open(apart, { number: 9, branch: "apart" });
    await becomes(apart, "pending", "cannot be checked");
    expect([...posted(head), ...posted(apart)].map(({ state }) => state)).not.toContain("success");
  });

  test("the clone deepens to a merge base beyond its history, and a merged base blames no one", async () => {
    const { id, team, checkout, base, head, open, becomes } = await withEdit();
    await team.policy("remediate", { kind: "paths", paths: ["later.ts"] });
    const commit = (at: number) =>
      `commit refs/heads/main\ncommitter A <a@example.com> ${1_800_000_000 + at} +0000\ndata 0\n`;
    const first = `${commit(0)}from ${base}\nM 644 inline later.ts\ndata 0\n`;
    checkout.gitWith(
      first + Array.from({ length: 10_500 }, (_, at) => commit(at + 1)).join(""),
      "fast-import",
      "--quiet",
    );
    checkout.push("main");
    checkout.push();
    await server.service.storage.removeLocal(id);
    await server.admin.reindex(id);
    await open(head);
    await becomes(head, "success");
    checkout.git("merge", "--no-edit", "main");
    checkout.push();
    await open(checkout.head());
    await becomes(checkout.head(), "success");
  });

  test("a push, a pull request, its end and a CI failure are found without their deliveries", async () => {
    const { id, team, checkout, base, head, open, becomes, lists, pullRequest } = await withEdit();
    const session = await team.start({ branch: "fix", base_commit: base });
    checkout.push();
    await open(head);
    await becomes(head, "success");
    const next = checkout.commit({ "a.ts": "" });
    checkout.push();
    await server.service.queue.add(server.service.database, { kind: "sweep", subject: id });
    await becomes(next, "success");
    await open(head);

    checkout.branch("other");
    const other = checkout.commit({ "b.ts": "" });
    checkout.push();
    lists.pulls = [
      pullRequest(other, { number: 8, branch: "other" }),
      pullRequest(next, { state: "closed" }),
    ];
    lists.status = {
      statuses: [
        { context: "ci/test", state: "error" },
        { context: "madebook/supervised", state: "failure" },
      ],
    };
    const run = { head_sha: next, name: "lint" };
    lists["check-runs"] = {
      check_runs: [
        { ...run, id: 2, conclusion: "failure" },
        { ...run, id: 1, conclusion: "success" },
      ],
    };
    await sweepPullRequests(server.service, id);
    await becomes(other, "success");
    expect(
      (await server.admin.ok("GET", `/workspaces/${team.id}/pull-requests`)).pull_requests,
    ).toMatchObject([{ number: 8 }]);
    await eventually(async () =>
      expect((await session.page()).evidence).toMatchObject([
        { label: "ci/test", status: "failed" },
        { label: "lint", status: "failed" },
      ]),
    );
  });

  test("GitLab under a URL root: a fork's status joins the head pipeline, wherever that runs", async () => {
    const { api, lists, checkout, head, deliver, becomes, posted } = await withEdit(
      "gitlab",
      "/gitlab",
    );
    checkout.push("HEAD:refs/merge-requests/7/head");
    const project = { path_with_namespace: "acme/shop" };
    const object_attributes = {
      ...{ iid: 7, source_branch: "fix", target_branch: "main", last_commit: { id: head } },
      ...{ source_project_id: 2, target_project_id: 1, head_pipeline_id: 3_000_000_000 },
    };
    await deliver("Merge Request Hook", { project, object_attributes });
    const status = await becomes(head, "success");
    expect(status).toMatchObject({
      path: `/gitlab/api/v4/projects/2/statuses/${head}`,
      pipeline_id: 3_000_000_000,
    });
    expect(status).not.toHaveProperty("ref");

    api.refuses = ({ path }) => path.includes("/projects/2/");
    await deliver("Pipeline Hook", {
      project,
      object_attributes: { id: 3_000_000_001, sha: head },
      merge_request: { iid: 7 },
    });
    await eventually(async () =>
      expect(await becomes(head, "success")).toMatchObject({
        path: expect.stringContaining("/projects/acme%2Fshop/"),
        pipeline_id: 3_000_000_001,
      }),
    );

    // The delivery of a push still names the pipeline before.
    const next = checkout.commit();
    checkout.push("HEAD:refs/merge-requests/7/head");
    lists[7] = { head_pipeline: { id: 3_000_000_002, sha: next, source: "merge_request_event" } };
    await deliver("Merge Request Hook", {
      project,
      object_attributes: { ...object_attributes, last_commit: { id: next } },
    });
    await becomes(next, "success");
    expect(new Set(posted(next).map(({ pipeline_id }) => pipeline_id))).toEqual(
      new Set([3_000_000_002]),
    );
  });

  test("Bitbucket: a short hash in a fork is fetched from the fork", async () => {
    const { team, forge, checkout, head, deliver, becomes } = await withEdit("bitbucket");
    await team.policy("remediate", WORKFLOWS);
    checkout.createRemote(join(forge.folder, "stranger/shop.git"));
    const hash = head.slice(0, 12);
    const side = (name: string, full_name: string) => ({
      branch: { name },
      repository: { full_name },
    });
    await deliver("pullrequest:created", {
      pullrequest: {
        id: 7,
        source: { ...side("fix", "stranger/shop"), commit: { hash } },
        destination: side("main", "acme/shop"),
      },
    });
    await becomes(hash, "FAILED", WORKFLOW);
  });
});
