import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Cipher } from "../../../src/platform/access/cipher.js";
import { DEFAULT_ROW } from "../../../src/workspace/repositories/branches.js";
import { writeReleasedDatabase } from "../../support/released-database.js";
import { createRepository, temporaryFolder } from "../../support/repositories.js";
import { DATABASES, newPostgresUrl, startService } from "../../support/service.js";
import { surveyed } from "./surveyed.js";

const KEY = "k".repeat(40);
const { files, rows } = JSON.parse(readFileSync("fixtures/stored/reviewed-brain.json", "utf8"));

test.each(DATABASES)(
  "on %s, the release's database keeps every entry, and what people decided is not asked again",
  async (database) => {
    const git = createRepository(files);
    const home = temporaryFolder();
    const DATABASE_URL = database === "postgres" ? await newPostgresUrl() : undefined;
    const created_at = rows[0].updated_at;
    const repository = { id: 1, workspace_id: 1, name: "shop", url: git.path, created_at };
    const webhook_secret = new Cipher(KEY).encrypt("webhook");
    await writeReleasedDatabase(home, DATABASE_URL, [
      ["workspaces", { organization_id: 1, name: "Shop", created_at }],
      ["repositories", { ...repository, webhook_secret }],
      ["branches", { repository_id: 1, name: DEFAULT_ROW }],
      ...rows.map((row) => ["brain_entries", row]),
    ]);
    const env = { MADEBOOK_HOME: home, MADEBOOK_SECRET_KEY: KEY, DATABASE_URL };
    const { admin, service } = await startService({ env, worker: false });
    expect(
      await service.database.selectFrom("brain_entries").selectAll().orderBy("id").execute(),
    ).toMatchObject(rows);

    const list = async (path: string) => {
      const reply = await admin.ok("GET", `/workspaces/1/brain/${path}`);
      return reply.entries ?? reply.proposals;
    };
    const decided = async () =>
      [...(await list("entries")), ...(await list("proposals?status=rejected"))]
        .map(({ id, version, status, text, flag }) => ({ id, version, status, text, flag }))
        .sort((left, right) => left.id - right.id);
    const before = await decided();
    expect(before).toHaveLength(10);

    const worker = await startService({ env });
    await admin.reindex(repository.id);
    await surveyed(worker.service, repository.id);
    await surveyed(worker.service, repository.id);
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
    await surveyed(worker.service, repository.id);
    expect((await decided()).filter(({ flag }) => flag)).toMatchObject([
      { text: expect.stringContaining("lower layer"), flag: "evidence-gone" },
      { text: "Fastify ^5.0.0 (web framework)", flag: "evidence-changed" },
      { text: "Test before you push.", flag: "evidence-changed" },
    ]);
  },
);
