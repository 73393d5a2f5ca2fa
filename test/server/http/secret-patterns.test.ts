import { expect, test } from "vitest";
import { createRepository, temporaryFolder } from "../../support/repositories.js";
import { startService } from "../../support/service.js";
import { SHOP, Team } from "../../support/sessions.js";
import { eventually } from "../../support/wait.js";

const MADEBOOK_SECRET_PATTERNS = "*.vault,internal/";

test("no answer shows that a file under an operator's pattern exists, or repeats its name", async () => {
  const { admin } = await startService({ env: { MADEBOOK_SECRET_PATTERNS } });
  const team = await Team.create(admin);
  await team.connect({ ...SHOP, "merger.vault": "x\n" });
  for (const route of ["selection", "brief"]) {
    const warningsOn = async (name: string) => {
      const body = { intent: "refund", files: [name], symbols: [name] };
      const reply = await admin.ok("POST", `/workspaces/${team.id}/${route}`, body);
      expect(JSON.stringify(reply)).not.toContain(".vault");
      return reply.warnings;
    };
    expect(await warningsOn("merger.vault")).toEqual(await warningsOn("absent.vault"));
  }

  const path = "internal/merger.ts";
  const [author, reader] = [await team.start(), await team.start({ files: [path] })];
  await author.report({
    files: [{ path }],
    symbols: [{ symbol: "bid", path, change_kind: "removed" }],
  });
  expect(JSON.stringify(await reader.context())).not.toMatch(/merger|"bid"/);
});

test("what was read before a pattern was added is not served after", async () => {
  const MADEBOOK_HOME = temporaryFolder();
  const before = await startService({ env: { MADEBOOK_HOME } });
  const id = await before.admin.createWorkspace();
  const manifest = `{ "name": "merger", "dependencies": { "react": "19.0.0" } }\n`;
  const files = {
    ...SHOP,
    "AGENTS.md": "Never log an order.",
    "internal/package.json": manifest,
    "internal/merger.ts": "",
  };
  await before.admin.connect(id, createRepository(files).path);
  const answers = async ({ admin }) =>
    JSON.stringify([
      await admin.ok("GET", `/workspaces/${id}/brain/proposals`),
      await admin.ok("POST", `/workspaces/${id}/selection`, { intent: "" }),
    ]);
  await eventually(async () => expect(await answers(before)).toContain("React"));
  await before.stop();

  // With no worker, nothing is indexed again.
  const env = { MADEBOOK_HOME, MADEBOOK_SECRET_PATTERNS };
  const after = await answers(await startService({ env, worker: false }));
  expect(after).not.toMatch(/internal|merger|React/);
  expect(after).toContain("Never log an order.");
});
