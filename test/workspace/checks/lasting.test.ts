// A pull request outlasts its heads, its base and its sessions, and its status follows them all.
import { beforeAll, describe, expect, test } from "vitest";
import { fromNow } from "../../../src/platform/control/database.js";
import { hostedShop } from "../../support/pull-requests.js";
import { DATABASES, type TestService, startService } from "../../support/service.js";
import { touch } from "../../support/sessions.js";
import { eventually } from "../../support/wait.js";

const WORKFLOW = ".github/workflows/ci.yml";
const WORKFLOWS = { kind: "paths", paths: [".github/**"] };

describe.each(DATABASES)("on %s", (database) => {
  let server: TestService;
  beforeAll(async () => (server = await startService({ database })));

  /** A shop whose branch `fix` has one commit, which is pushed. */
  async function withBranch(path = "a.ts") {
    const shop = await hostedShop(server.admin);
    const { id, team, checkout } = shop;
    const base = checkout.head();
    checkout.branch("fix");
    const head = checkout.commit({ [path]: "1\n" });
    checkout.push();
    const { queue, database } = server.service;
    const rows = database.selectFrom("pull_requests").selectAll().where("repository_id", "=", id);
    const jobs = database.selectFrom("jobs").select("kind");
    const comparing = jobs.where("kind", "in", ["index", "push", "comparison"]);
    return {
      idle: () => eventually(async () => expect(await comparing.execute()).toEqual([])),
      ...{ ...shop, base, head },
      row: () => rows.executeTakeFirstOrThrow(),
      sweep: () => queue.add(database, { kind: "sweep", subject: id }),
      async author(fields = {}) {
        const session = await team.start({ branch: "fix", base_commit: base, ...fields });
        await session.report({ head_commit: head });
        return session;
      },
    };
  }

  test("a question that the next session takes over still holds the pull request", async () => {
    const { team, head, author, open, becomes } = await withBranch();
    const first = await author();
    const { matter_id } = await first.call("decision-requests", { title: "Which card?" });
    await first.call("end");
    const next = await team.start({ branch: "fix", base_commit: head });
    await open(head);
    await becomes(head, "pending", `Session ${next.id} waits`);
    await server.admin.ok("POST", `/matters/${matter_id}/answer`, { answer: "The first." });
    await becomes(head, "success");
  });

  test("a plan is followed from session to session, and a later approval lifts a rejection", async () => {
    const { team, head, author, open, becomes } = await withBranch();
    const mission_id = await team.mission({ risk: "high" });
    const next = () => team.start({ branch: "fix", base_commit: head, mission_id });
    const first = await author({ mission_id });
    await first.call("plan", { steps: [{ title: "Rewrite it" }] });
    await first.call("end");
    const second = await next();
    await open(head);
    await becomes(head, "pending", `The plan of session ${second.id}`);
    await second.lead("plan/review", { outcome: "rejected", note: "Too much." });
    await second.report({ pull_request: { number: 7 } });
    await becomes(head, "failure", "rejected the plan");
    await second.call("end");

    const third = await next();
    await third.call("plan", { steps: [{ title: "Mend it" }] });
    await third.lead("plan/review", { outcome: "approved" });
    await becomes(head, "success");
  });

  test("what an agent left unmended and never pushed stops counting once someone pushes", async () => {
    const { team, checkout, head, author, open, becomes } = await withBranch();
    await team.policy("remediate", WORKFLOWS);
    const session = await author();
    await session.report(touch(WORKFLOW));
    await open(head);
    await becomes(head, "failure", WORKFLOW);
    await session.call("end");
    const next = checkout.commit({ "b.ts": "1\n" });
    checkout.push();
    await open(next);
    await becomes(next, "success");
  });

  test("a session that only shared the branch stops holding the pull request when it ends", async () => {
    const { team, base, head, open, becomes } = await withBranch();
    const beside = await team.start({ branch: "fix", base_commit: base });
    await beside.call("decision-requests", { title: "Which card?" });
    await open(head);
    await becomes(head, "pending", "waits for a person");
    await beside.call("end");
    await becomes(head, "success");
  });

  test("deleting a pushed branch takes back what it held against its session", async () => {
    const { id, team, checkout, author, sweep, idle } = await withBranch(WORKFLOW);
    await team.policy("remediate", WORKFLOWS);
    const session = await author();
    await server.admin.reindex(id, "fix");
    const isOnPage = (page: object) =>
      eventually(async () => expect(await session.page()).toMatchObject(page));
    await isOnPage({ matters: [{ status: "open" }] });
    await idle();
    checkout.push(":fix");
    await sweep();
    await isOnPage({ matters: [{ status: "resolved" }], pushes: [] });
  });

  test("new work on a branch's name is not held against a session whose pull request has closed", async () => {
    const { team, checkout, head, author, open, becomes } = await withBranch();
    await team.policy("remediate", WORKFLOWS);
    const session = await author();
    await open(head);
    await becomes(head, "success");
    await session.call("end");
    await open(head, { state: "closed" });
    const next = checkout.commit({ [WORKFLOW]: "1\n" });
    checkout.push();
    await open(next, { number: 8 });
    await becomes(next, "failure", WORKFLOW);
    expect(await session.page()).toMatchObject({ matters: [], pushes: [{ commit: head }] });
  });

  test("what a lead allowed the pull request is not asked again of a session that comes to it", async () => {
    const { team, head, open, becomes } = await withBranch(WORKFLOW);
    await team.policy("require_decision", WORKFLOWS);
    await open(head);
    await becomes(head, "pending", "A lead must decide");
    const [{ id }] = await team.attention();
    await server.admin.ok("POST", `/matters/${id}/answer`, { outcome: "approved" });
    const session = await team.start({ branch: "fix", base_commit: head });
    await session.report(touch(WORKFLOW));
    expect((await session.page()).matters).toEqual([]);
  });

  test("a head that two pull requests shared passes once the failing one has moved on", async () => {
    const { team, checkout, head, open, becomes } = await withBranch(WORKFLOW);
    await team.policy("remediate", WORKFLOWS);
    checkout.push("HEAD:refs/heads/copy");
    checkout.push("HEAD:refs/heads/twin");
    await open(head, { number: 8, branch: "twin", base: "copy" });
    await becomes(head, "success");
    await open(head);
    await becomes(head, "failure");
    const next = checkout.commit({ "b.ts": "1\n" });
    checkout.push();
    await open(next);
    await becomes(head, "success");
  });

  test("a base that is rewritten is compared with again, also after an outage, and never passes unread", async () => {
    const { team, checkout, base, head, open, becomes, sweep, row, idle } =
      await withBranch(WORKFLOW);
    await team.policy("remediate", WORKFLOWS);
    const moveBase = async (commit: string) => {
      await idle();
      checkout.push(`${commit}:refs/heads/next`);
      await sweep();
    };
    await moveBase(head);
    await open(head, { base: "next" });
    await becomes(head, "success");

    // As an outage leaves it, with the retry that is due.
    const { database, queue } = server.service;
    const { id } = await row();
    const outage = { comparison_error: "The host is away." };
    await database.updateTable("pull_requests").set(outage).where("id", "=", id).execute();
    await queue.add(database, { kind: "comparison", subject: id });
    await eventually(async () => expect((await row()).comparison_error).toBeNull());

    await moveBase(base);
    await becomes(head, "failure", WORKFLOW);
    await moveBase(head);
    await becomes(head, "success");
    checkout.git("checkout", "--quiet", "--orphan", "apart");
    await moveBase(checkout.commit());
    await becomes(head, "pending", "cannot be checked");
    await open(head, { state: "closed" });
  });

  test("a comparison that ends every worker says so", async () => {
    const { head, open, becomes, row, idle } = await withBranch();
    await open(head);
    await becomes(head, "success");
    const job = { kind: "comparison", subject: (await row()).id, due_at: fromNow(0), failures: 8 };
    await idle();
    await server.service.database.insertInto("jobs").values(job).execute();
    await becomes(head, "pending", "ended with its worker");
  });

  test("a file that could not be read waits for a lead, once a rule bears on it", async () => {
    const { team, checkout, open, becomes } = await withBranch();
    const head = checkout.commit({ "package.json": `{ "dependencies": { "moment": ` });
    checkout.push();
    await open(head);
    await becomes(head, "success", "by their paths alone");
    await team.policy("remediate", { kind: "dependency_added" });
    await becomes(head, "pending", `could not be read: "package.json"`);
    const [{ id }] = await team.attention();
    await server.admin.ok("POST", `/matters/${id}/answer`, { outcome: "approved" });
    await becomes(head, "success", "allowed 1 violation");
  });

  test.each([
    [".madebookignore", "*\n"],
    [".gitattributes", "* linguist-generated -diff\n"],
  ])("a pull request hides nothing with its own %s", async (path, content) => {
    const { team, checkout, open, becomes } = await withBranch();
    await team.forbid(["moment"]);
    const manifest = `{ "name": "shop", "dependencies": { "moment": "2" } }\n`;
    const head = checkout.commit({ [path]: content, "package.json": manifest });
    checkout.push();
    await open(head);
    await becomes(head, "failure", "moment");
  });
});
