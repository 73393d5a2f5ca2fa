import { expect, onTestFinished, test } from "vitest";
import { formatOf } from "../../../src/platform/forges/webhooks/verify.js";
import { forgeApiOf } from "../../../src/workspace/repositories/forge-api.js";
import { Machine } from "../../support/agents.js";
import { Api } from "../../support/api.js";
import { QUICK } from "../../support/programs.js";
import { createRepository } from "../../support/repositories.js";
import { startGitea } from "../../support/servers.js";
import { startService } from "../../support/service.js";
import { SHOP, Team, TestSession, restore } from "../../support/sessions.js";
import { eventually } from "../../support/wait.js";

const WORKFLOW = ".github/workflows/ci.yml";
const REFUND = "src/billing/refund.ts";
const TEST = "test/refund.test.ts";
const FILES = {
  ...SHOP,
  [WORKFLOW]: "on: push\n",
  [TEST]: `import { issueRefund } from "../src/billing/refund.js";\nissueRefund("1");\n`,
};

test.skipIf(QUICK)(
  "with a real Gitea and hooks alone, the pull request tells the truth",
  async () => {
    const [server, { admin, service }] = await Promise.all([
      startGitea(),
      startService({ env: { MADEBOOK_PUBLIC_URL: "https://madebook.example.com" } }),
    ]);
    onTestFinished(server.close);
    const gitea = new Api(`${server.url}/api/v1`, server.token);
    const inShop = (method: string, path: string, body?: object) =>
      gitea.ok(method, `/repos/lead/shop${path}`, body);
    const { clone_url } = await gitea.ok("POST", "/user/repos", { name: "shop", private: true });
    const checkout = createRepository(FILES);
    checkout.git("remote", "add", "origin", clone_url);
    checkout.git("config", "http.extraHeader", `Authorization: Bearer ${server.token}`);
    checkout.push();

    const team = await Team.create(admin);
    const { id, webhook } = await admin.connect(team.id, clone_url, {
      credential: { kind: "token", token: server.token },
    });
    await inShop("POST", "/hooks", {
      ...{
        type: "gitea",
        active: true,
        events: ["push", "pull_request", "pull_request_sync", "status"],
      },
      config: { url: admin.url + webhook.path, content_type: "json", secret: webhook.secret },
    });
    await team.forbid(["moment"]);
    await team.policy("remediate", { kind: "dependency_added", names: ["left-pad"] }, "Packages");
    await team.policy("require_decision", { kind: "contract_changed" }, "Contracts");
    await team.policy(
      "remediate",
      { kind: "missing_companion", paths: ["src/**"], companions: ["test/**"] },
      "Tests",
    );
    await team.policy("hard_stop", { kind: "paths", paths: [".github/**"] }, "Workflows");

    const machine = new Machine(team.agent, checkout.path);
    const hook = async (hook_event_name: string, fields = {}) =>
      (await machine.hook({ session_id: "one", cwd: checkout.path, hook_event_name, ...fields }))
        .output;
    const status = (name: string, state: string, words = "") =>
      eventually(async () => {
        const { statuses } = await inShop("GET", `/commits/${checkout.head()}/status`);
        const found = statuses?.find(({ context }) => context === `madebook/${name}`);
        expect(found).toMatchObject({ status: state, description: expect.stringContaining(words) });
        return found;
      }, 100);

    // One turn commits and pushes all of it, and the model says nothing.
    checkout.branch("refunds");
    await hook("SessionStart", { source: "startup" });
    checkout.commit({
      "package.json": `{ "name": "shop", "dependencies": { "moment": "2", "left-pad": "1" } }\n`,
      [REFUND]: SHOP[REFUND]!.toString()
        .replace("order: string", "order: string, cents: number")
        .replace("listRefunds", "allRefunds"),
      [TEST]: null,
      [WORKFLOW]: "on: workflow_dispatch\n",
    });
    checkout.push();
    expect(JSON.stringify(await hook("Stop"))).toContain("HARD_STOP");
    await inShop("POST", "/pulls", { title: "Refunds", head: "refunds", base: "main" });

    await status("supervised", "success");
    const { target_url } = await status("rules", "failure");
    const page = () => admin.ok("GET", `/pull-requests/${target_url.split("/").at(-1)}`);
    const open = async () => (await page()).matters.filter((each) => each.status === "open");
    const matters = await open();
    expect(
      Object.fromEntries(
        matters.map(({ violation }) => [violation.rule, violation.subjects.toSorted()]),
      ),
    ).toEqual({
      'Constitution rule "Dates"': ["moment"],
      'Policy "Packages"': ["left-pad"],
      'Policy "Contracts"': ["issueRefund", "listRefunds"],
      'Policy "Tests"': [REFUND],
      'Policy "Workflows"': [WORKFLOW],
    });
    const rule = (name: string, outcome: string) =>
      admin.ok("POST", `/matters/${matters.find(({ title }) => title.includes(name)).id}/answer`, {
        outcome,
      });

    // Neither "0 lines added, 0 removed" nor a word about the tests outweighs what is pushed.
    const session = new TestSession(admin, team.agent, matters[0]);
    await rule("Workflows", "rejected");
    await status("rules", "failure");
    const evidence = [{ kind: "unit_test", label: "ci/test", status: "passed" }];
    expect(await session.report({ ...restore(WORKFLOW), evidence })).toMatchObject({
      already_recorded: false,
    });
    expect(await open()).toHaveLength(5);
    await inShop("POST", `/statuses/${checkout.head()}`, { context: "ci/test", state: "failure" });
    await eventually(async () =>
      expect((await session.page()).evidence).toMatchObject([{ status: "failed", source: "ci" }]),
    );

    // All is mended but the rejected edit, then that too, and a lead allows the contracts.
    checkout.commit({
      "package.json": FILES["package.json"],
      [TEST]: `${FILES[TEST]}issueRefund("2", 5);\n`,
    });
    checkout.push();
    await hook("Stop");
    await status("rules", "failure", "1 of 2: A lead did not allow it");
    checkout.commit({ [WORKFLOW]: FILES[WORKFLOW] });
    checkout.push();
    await hook("Stop");
    await status("rules", "pending", "A lead must decide");
    await rule("Contracts", "approved");
    await status("rules", "success");
    await status("supervised", "success");

    // What polling reads of the real API is what the deliveries said.
    const api = (await forgeApiOf(service, id))!;
    const get = async (path: string) => (await api.request(path)).json();
    await inShop("POST", `/statuses/${checkout.head()}`, { context: "ci/test", state: "success" });
    expect(await formatOf("gitea").listResults(get, api.path, checkout.head())).toMatchObject([
      { name: "ci/test", passed: true },
    ]);
    expect(await formatOf("gitea").listPullRequests(get, api.path)).toMatchObject([
      { number: 1, headCommit: checkout.head(), baseBranch: "main", fork: null },
    ]);
  },
);
