import { beforeAll, describe, expect, test } from "vitest";
import type { Api } from "../support/api.js";
import { createRepository } from "../support/repositories.js";
import { DATABASES, startService } from "../support/service.js";

describe.each(DATABASES)("on %s", (database) => {
  let admin: Api;
  beforeAll(async () => {
    ({ admin } = await startService({ database }));
  });

  test("a connected repository answers, and follows a new commit", async () => {
    const shop = createRepository({ "src/refund.ts": "export function issueRefund() {}" });
    const workspace = await admin.createWorkspace();
    const { id } = await admin.connect(workspace, shop.path);
    const commit = shop.commit({ "src/tax.ts": "export function computeTax() {}" });
    expect(await admin.reindex(id)).toMatchObject({ status: "ready", commit, branch: "main" });
    const selection = await admin.ok("POST", `/workspaces/${workspace}/selection`, {
      intent: "computeTax",
      bodies: true,
    });
    expect(selection).toMatchObject({ commit, warnings: [], files: [{ path: "src/tax.ts" }] });
  });
});
