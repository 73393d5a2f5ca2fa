import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import type { Api } from "../../support/api.js";
import { deliverPush } from "../../support/forge.js";
import { hostedRepository } from "../../support/hosted.js";
import { eventually } from "../../support/wait.js";

/** Every push renames both halves of a pair, so a mix of two snapshots would show. */
function pairOf(version: number) {
  return {
    [`src/left${version - 1}.ts`]: null,
    [`src/right${version - 1}.ts`]: null,
    [`src/left${version}.ts`]: `import { ledger } from "./right${version}.js";\nledger();`,
    [`src/right${version}.ts`]: `export function ledger() { return ${version}; }`,
  };
}

/** A connected repository, and a reader who checks every answer until the test ends. */
export async function watchedShop(admin: Api) {
  const shop = await hostedRepository(pairOf(0));
  const workspace = await admin.createWorkspace();
  const { id, webhook } = await admin.connect(workspace, shop.url);
  // A survey on another worker fetches too, and would take the pack that a test holds for an index.
  await eventually(async () =>
    expect(await admin.ok("GET", "/metrics")).toContain('madebook_jobs_due{kind="brain"} 0'),
  );
  const commits = [shop.checkout.head()];
  const select = () => admin.post(`/workspaces/${workspace}/selection`, { intent: "ledger" });

  const answers = [(await select()).body];
  let isReading = true;
  const reading = (async () => {
    while (isReading) {
      const reply = await select().catch(() => undefined);
      if (reply && reply.status !== 503) answers.push(reply.body);
      await setTimeout(40);
    }
  })();
  async function stopReading() {
    isReading = false;
    await reading;
  }
  onTestFinished(stopReading);

  function push(): string {
    commits.push(shop.push(pairOf(commits.length)));
    return commits.at(-1)!;
  }
  return {
    ...shop,
    id,
    commits,
    push,
    select,
    deliver: (commit: string, deliveryId?: string) =>
      deliverPush(admin, webhook, commit, { id: deliveryId }),
    state: () => admin.ok("GET", `/repositories/${id}`),

    /** The newest commit is served, and no answer on the way was partial or went backwards. */
    async expectNewestIndexed() {
      await eventually(async () => {
        expect(await this.state()).toMatchObject({ status: "ready", commit: commits.at(-1) });
      });
      await stopReading();
      answers.push((await select()).body);
      expect(answers.at(-1)).toMatchObject({ commit: commits.at(-1), warnings: [] });
      const versions = answers.map(({ commit }) => commits.indexOf(commit));
      expect(versions).toEqual(versions.toSorted((left, right) => left - right));
      expect(
        answers.map((answer) => answer.files?.map(({ path }) => path).sort() ?? answer),
      ).toEqual(versions.map((version) => [`src/left${version}.ts`, `src/right${version}.ts`]));
    },
  };
}

/** What must hold in every deployment. */
export function commonScenarios(adminOf: () => Api): void {
  test("a pushed file is found in a selection once its delivery has come", async () => {
    const admin = adminOf();
    const shop = await hostedRepository();
    const workspace = await admin.createWorkspace();
    const select = (more = {}) =>
      admin.ok("POST", `/workspaces/${workspace}/selection`, { intent: "issueRefund", ...more });

    const hold = shop.forge.holdNextPack();
    const { id, webhook } = await admin.ok("POST", `/workspaces/${workspace}/repositories`, {
      url: shop.url,
    });
    await hold.reached;
    expect((await select()).warnings).toEqual(["shop has not been indexed yet."]);
    hold.release();
    expect(await admin.settled(id)).toMatchObject({ status: "ready", error: null });

    const commit = shop.push({ "src/refund.ts": "export function issueRefund() { return 42; }" });
    expect((await deliverPush(admin, webhook, commit)).status).toBe(202);
    await admin.settled(id);
    expect(await select({ bodies: true })).toMatchObject({
      repositories: [{ name: "shop", commit }],
      files: [{ path: "src/refund.ts" }],
      text: expect.stringContaining("return 42"),
      warnings: [],
    });
  });

  test("a push during a job is not lost", async () => {
    const shop = await watchedShop(adminOf());
    const hold = shop.forge.holdNextPack();
    await shop.deliver(shop.push());
    await hold.reached;
    await shop.deliver(shop.push());
    hold.release();
    await shop.expectNewestIndexed();
  });

  test("200 pushes in a burst", async () => {
    const shop = await watchedShop(adminOf());
    for (let count = 1; count <= 200; count++)
      shop.commits.push(shop.checkout.commit(pairOf(count)));
    shop.checkout.push("HEAD:refs/staged/burst");
    for (const commit of shop.commits.slice(1)) {
      shop.remote.git("update-ref", "refs/heads/main", commit);
      expect((await shop.deliver(commit)).status).toBe(202);
    }
    await shop.expectNewestIndexed();
    expect(shop.forge.packsSent).toBeLessThan(200);
  });

  test("repeated and out-of-order deliveries", async () => {
    const shop = await watchedShop(adminOf());
    const [first, second, third] = [shop.push(), shop.push(), shop.push()];
    const replies = await Promise.all([1, 2, 3].map(() => shop.deliver(third, "same")));
    const outcomes = replies.map(({ body }) => body.outcome).sort();
    expect(outcomes).toEqual(["accepted", "repeated", "repeated"]);
    await adminOf().settled(shop.id);
    await shop.deliver(second);
    await shop.deliver(first);
    await shop.expectNewestIndexed();
  });
}
