import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runBrainJob } from "../../../src/server/jobs/brain.js";
import { createRepository } from "../../support/repositories.js";
import { DATABASES, startService } from "../../support/service.js";
import { eventually } from "../../support/wait.js";

const { files, rows } = JSON.parse(readFileSync("fixtures/stored/reviewed-brain.json", "utf8"));

test.each(DATABASES)(
  "on %s, what people decided in the release stays, and is not asked again",
  async (database) => {
    const { admin, service } = await startService({ database });
    const git = createRepository(files);
    const workspace = await admin.createWorkspace();
    const repository = await admin.connect(workspace, git.path, { name: "shop" });
    const list = async (path: string) => {
      const reply = await admin.ok("GET", `/workspaces/${workspace}/brain/${path}`);
      return reply.entries ?? reply.proposals;
    };
    await eventually(async () => expect(await list("proposals")).not.toEqual([]));
    await service.database.deleteFrom("brain_entries").execute();
    const stored = rows.map((row) => ({
      ...row,
      id: row.id + 100,
      workspace_id: workspace,
      repository_id: repository.id,
    }));
    await service.database.insertInto("brain_entries").values(stored).execute();
    const decided = async () =>
      [...(await list("entries")), ...(await list("proposals?status=rejected"))]
        .map(({ id, version, status, text, flag }) => ({ id, version, status, text, flag }))
        .sort((left, right) => left.id - right.id);
    const before = await decided();
    expect(before).toHaveLength(10);

    await runBrainJob(service, repository.id);
    await runBrainJob(service, repository.id);
    expect(await decided()).toEqual(before);
    expect((await list("proposals")).map(({ text }) => text)).toEqual([
      "Shop is a storefront for small bakeries.",
      "Test files are beside the code and named `*.test.ts`",
      "Stack: TypeScript (main language); npm (package manager); Zod ^4.0.0 (validation)",
    ]);

    // They are still watched, also where their detector is gone.
    git.commit({
      "app/a.ts": "export {};",
      "package.json": files["package.json"].replace('"test"', '"test:unit"').replace("^5", "^6"),
    });
    await admin.reindex(repository.id);
    await runBrainJob(service, repository.id);
    expect((await decided()).filter(({ flag }) => flag)).toMatchObject([
      { text: expect.stringContaining("lower layer"), flag: "evidence-gone" },
      { text: "Fastify ^5.0.0 (web framework)", flag: "evidence-changed" },
      { text: "Test before you push.", flag: "evidence-changed" },
    ]);
  },
);
