import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { formatRulebook } from "../../../src/workspace/rulebook/format.js";
import { Team } from "../../support/sessions.js";
import { runCli } from "../../support/cli.js";
import { confirmedBrain } from "../../../src/workspace/brain/entries.js";
import { createRepository } from "../../support/repositories.js";
import { DATABASES, startService, type TestService } from "../../support/service.js";
import { eventually } from "../../support/wait.js";
import { surveyed } from "./surveyed.js";

/** Each dependency shows in a proposal of its own: Express in the stack, and Zod as the product. */
const manifest = ({ express, zod }: { express?: string; zod?: string }) => ({
  "package.json": express
    ? JSON.stringify({ name: "shop", dependencies: { express } }, undefined, 2)
    : null,
  "README.md": zod ? `Zod ${zod} is the heart of this shop.` : null,
});
const stackWith = (version: string) =>
  `Stack: npm (package manager); Express ${version} (web framework)`;

describe.each(DATABASES)("on %s", (database) => {
  let running: TestService;
  beforeAll(async () => {
    running = await startService({ database });
  });

  /** A workspace whose repository has been read by the brain worker. */
  async function setUp() {
    const { admin, service } = running;
    const git = createRepository(manifest({ express: "^4", zod: "^3" }));
    const workspace = await admin.createWorkspace();
    const repository = await admin.connect(workspace, git.path);
    const brain = `/workspaces/${workspace}/brain`;
    const proposals = async () => (await admin.ok("GET", `${brain}/proposals`)).proposals;
    const proposal = async (start: string) =>
      (await proposals()).find(({ text }) => text.includes(start));
    await surveyed(service, repository.id);
    return {
      ...{ admin, git, workspace, repository, brain, proposals, proposal },
      entries: async () => (await admin.ok("GET", `${brain}/entries`)).entries,
      briefed: async () =>
        (await confirmedBrain(service.database, workspace)).map(({ text }) => text),
      decide: async (verb: string, start: string, body?: object) =>
        admin.ok("POST", `${brain}/proposals/${(await proposal(start)).id}/${verb}`, body),
      async push(dependencies: object) {
        git.commit(manifest(dependencies));
        await admin.reindex(repository.id);
        await surveyed(service, repository.id);
      },
    };
  }

  test("an index is followed by a survey, unasked", async () => {
    const { admin, git, repository, proposal } = await setUp();
    git.commit(manifest({ express: "^5" }));
    await admin.reindex(repository.id);
    await eventually(async () => expect(await proposal(stackWith("^5"))).toBeDefined());
  });

  test("indexing brings proposals with evidence, and only confirmed ones can enter a brief", async () => {
    const { git, proposal, decide, briefed } = await setUp();
    expect(await proposal("Express")).toMatchObject({
      part: "stack",
      text: stackWith("^4"),
      evidence: [
        { path: "package.json" },
        { path: "package.json", line: 4, commit: git.head(), quote: '"express": "^4"' },
      ],
    });
    expect(await briefed()).toEqual([]);
    await decide("confirm", "Express");
    expect(await briefed()).toEqual([stackWith("^4")]);
    expect(await proposal("Express")).toBeUndefined();
  });

  test("a rejected proposal does not return, even with another version", async () => {
    const { decide, push, proposal } = await setUp();
    await decide("reject", "Zod");
    await push({ express: "^4", zod: "^4" });
    expect(await proposal("Zod")).toBeUndefined();
  });

  test("a change flags a person's words and proposes an update, which replaces them once confirmed", async () => {
    const { decide, push, proposal, entries, briefed } = await setUp();
    const { id } = await decide("confirm", "Express", { text: "Express 4, for the API only" });
    await push({ express: "^5" });
    expect(await entries()).toMatchObject([
      { text: "Express 4, for the API only", author: "person", flag: "evidence-changed" },
    ]);
    expect(await proposal("Express")).toMatchObject({
      text: stackWith("^5"),
      replaces: id,
    });
    await decide("confirm", "Express");
    expect(await briefed()).toEqual([stackWith("^5")]);
  });

  test("an update shows the entry that it replaces, and is refused once that is reworded", async () => {
    const { admin, brain, decide, push, proposal, briefed } = await setUp();
    const { id, version } = await decide("confirm", "Express");
    await push({ express: "^5" });
    const seen = await proposal("Express");
    expect(seen.replaced).toMatchObject({ id, version, text: stackWith("^4") });

    await admin.ok("PATCH", `${brain}/entries/${id}`, { version, text: "Never add Express" });
    const stale = await admin.post(`${brain}/proposals/${seen.id}/confirm`, {
      version: seen.version,
    });
    expect([stale.status, await briefed()]).toEqual([409, ["Never add Express"]]);

    const fresh = await proposal("Express");
    expect(fresh.replaced).toMatchObject({ text: "Never add Express", author: "person" });
    await decide("confirm", "Express", { version: fresh.version });
    expect(await briefed()).toEqual([stackWith("^5")]);
  });

  test("entries name their repository while there are two, and leave the brief with it", async () => {
    const { admin, git, workspace, repository, brain, decide, entries } = await setUp();
    const home = `/workspaces/${workspace}`;
    const brief = async () => (await admin.ok("POST", `${home}/brief`, { intent: "Refund" })).text;
    await decide("confirm", "Express", { text: "Express, for the API" });
    await admin.ok("POST", `${brain}/entries`, { part: "security", text: "No cards in logs" });
    expect(await brief()).toContain("- Express, for the API");
    await admin.connect(workspace, createRepository({ "a.txt": "a" }).path, { name: "docs" });
    expect(await brief()).toContain(`[${repository.name}] Express, for the API`);

    await admin.ok("DELETE", `/repositories/${repository.id}`);
    expect(await brief()).not.toContain("Express");
    expect(await brief()).toContain("No cards in logs");
    const { rulebook } = await admin.ok("GET", `${home}/rulebook`);
    expect(rulebook.brain.stack).toEqual([]);
    await admin.ok("POST", `${home}/rulebook`, { rulebook, prune: true });
    expect(await entries()).toMatchObject([
      { repository_removed: true },
      { repository_removed: false },
    ]);

    await surveyed(running.service, (await admin.connect(workspace, git.path)).id);
    expect(await brief()).toContain("Express, for the API");
  });

  test("keeping a flagged entry clears the flag until the repository changes again", async () => {
    const { admin, brain, decide, push, proposal, entries } = await setUp();
    const { id } = await decide("confirm", "Express", { text: "Express, any version" });
    await push({ express: "^5" });
    await admin.ok("POST", `${brain}/entries/${id}/keep`);
    await push({ express: "^5", zod: "^3" });
    expect([await entries(), await proposal("Express")]).toMatchObject([
      [{ flag: null }],
      undefined,
    ]);
    await push({ express: "^6" });
    expect(await entries()).toMatchObject([
      { text: "Express, any version", flag: "evidence-changed" },
    ]);
  });

  test("lost evidence flags a confirmed entry and withdraws a proposal; its return clears the flag", async () => {
    const { decide, push, proposal, entries } = await setUp();
    const { version } = await decide("confirm", "Express");
    await push({});
    expect([await entries(), await proposal("Zod")]).toMatchObject([
      [{ flag: "evidence-gone" }],
      undefined,
    ]);
    await push({ express: "^4" });
    expect(await entries()).toMatchObject([{ flag: null, version }]);
  });

  test("a proposal that was reworded after it was read is not confirmed", async () => {
    const { admin, brain, push, proposal, briefed } = await setUp();
    const [express, zod] = [await proposal("Express"), await proposal("Zod")];
    await push({ express: "^5", zod: "^3" });
    const proposals = [zod, express].map(({ id, version }) => ({ id, version }));
    const reply = await admin.post(`${brain}/proposals/confirm`, { proposals });
    expect([reply.status, await briefed()]).toEqual([409, []]);
    await admin.ok("POST", `${brain}/proposals/confirm`, {
      proposals: [{ id: zod.id }, { id: express.id }],
    });
    expect(await briefed()).toHaveLength(2);
  });

  test("of two editors with one version, one wins and the other is told", async () => {
    const { admin, brain, workspace } = await setUp();
    const { id, version } = await admin.ok("POST", `${brain}/entries`, {
      part: "security",
      text: "First",
    });
    const replies = await Promise.all(
      ["Second", "Third"].map((text) => admin.patch(`${brain}/entries/${id}`, { version, text })),
    );
    const [won, lost] = replies.sort((left, right) => left.status - right.status);
    expect([won.status, lost.status]).toEqual([200, 409]);
    expect(lost.body.current.text).toBe(won.body.text);
    const log = await running.service.database
      .selectFrom("audit_log")
      .select("action")
      .where("workspace_id", "=", workspace)
      .where("subject", "=", `brain entry ${id}`)
      .orderBy("id")
      .execute();
    expect(log).toEqual([{ action: "brain.add" }, { action: "brain.edit" }]);
  });

  test("a brief gets the parts in order, without resolved problems", async () => {
    const { admin, brain, briefed } = await setUp();
    const add = (part: string) => admin.ok("POST", `${brain}/entries`, { part, text: part });
    const { id, version } = await add("problems");
    await add("product");
    expect(await briefed()).toEqual(["product", "problems"]);
    await admin.ok("PATCH", `${brain}/entries/${id}`, { version, resolved: true });
    expect(await briefed()).toEqual(["product"]);
  });

  test("a removed entry is not proposed again", async () => {
    const { admin, brain, decide, push, proposal, briefed } = await setUp();
    await admin.ok("DELETE", `${brain}/entries/${(await decide("confirm", "Express")).id}`);
    await push({ express: "^4" });
    expect([await briefed(), await proposal("Express")]).toEqual([[], undefined]);
  });

  test("decisions outlive a disconnected repository, and apply when it returns", async () => {
    const { admin, git, workspace, repository, decide, proposal, proposals, entries } =
      await setUp();
    await decide("confirm", "Express");
    await decide("reject", "Zod");
    await admin.ok("DELETE", `/repositories/${repository.id}`);
    expect([await entries(), await proposals()]).toMatchObject([[{ flag: "evidence-gone" }], []]);
    await surveyed(running.service, (await admin.connect(workspace, git.path)).id);
    expect([await entries(), await proposal("Zod")]).toMatchObject([[{ flag: null }], undefined]);
  });

  test("what history shows becomes one draft policy, and new counts flag nothing", async () => {
    const { admin, git, workspace, repository, brain, proposal, decide, entries } = await setUp();
    const change = async (numbers: number[]) => {
      for (const number of numbers)
        git.commit({ "models.py": `a = ${number}`, [`migrations/${number}.sql`]: "" });
      await admin.reindex(repository.id);
      await surveyed(running.service, repository.id);
    };
    await change([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    const { id } = await decide("confirm", "10 of 10 commits");
    const policies = async () =>
      (await admin.ok("GET", `/workspaces/${workspace}/policies`)).policies;
    expect(await policies()).toEqual([]);

    const env = {
      MADEBOOK_URL: running.url,
      MADEBOOK_TOKEN: admin.token,
      MADEBOOK_WORKSPACE: `${workspace}`,
    };
    expect((await runCli(["draft-policy", `${id}`], { env })).stdout).toContain("(draft)");
    await change([10]);
    await admin.ok("POST", `${brain}/proposals/${id}/policy`);
    expect(await policies()).toMatchObject([
      {
        status: "draft",
        version: 1,
        approved_version: null,
        content: { trigger: { kind: "missing_companion" } },
      },
    ]);
    expect([await entries(), await proposal("commits")]).toMatchObject([
      [{ flag: null }],
      undefined,
    ]);
    expect(
      (await admin.post(`${brain}/proposals/${(await proposal("Express")).id}/policy`)).status,
    ).toBe(409);
  });

  test("proposals are listed with the most useful first, however late they were found", async () => {
    const { admin, git, repository, proposals } = await setUp();
    git.commit({ "AGENTS.md": "Never log an order." });
    await admin.reindex(repository.id);
    await surveyed(running.service, repository.id);
    expect((await proposals()).map(({ part }) => part)).toEqual(["product", "standards", "stack"]);
  });

  test("an entry's folder is briefed first for its files, and survives export and apply", async () => {
    const { admin, workspace, brain } = await setUp();
    for (const folder of [null, "api", ".\\web\\"]) {
      await admin.ok("POST", `${brain}/entries`, {
        part: "standards",
        text: "Keep it small",
        folder,
      });
    }
    const outside = { part: "standards", text: "No", folder: "../web" };
    expect((await admin.post(`${brain}/entries`, outside)).status).toBe(400);

    const { rulebook } = await admin.ok("GET", `/workspaces/${workspace}/rulebook`);
    const home = `/workspaces/${await admin.createWorkspace()}`;
    await admin.ok("POST", `${home}/rulebook`, { rulebook: parse(formatRulebook(rulebook)) });
    const { text } = await admin.ok("POST", `${home}/brief`, {
      intent: "Fix",
      files: ["web/a.ts"],
    });
    expect(text.match(/^- .*Keep it small/gm)).toEqual([
      "- In `web/`: Keep it small",
      "- Keep it small",
      "- In `api/`: Keep it small",
    ]);
  });

  test("a short brief that is cut keeps the entry of the selected files' folder", async () => {
    const team = await Team.create(running.admin);
    await team.connect();
    const add = (text: string, folder: string) =>
      team.admin.ok("POST", `/workspaces/${team.id}/brain/entries`, {
        part: "standards",
        text,
        folder,
      });
    for (const number of [1, 2, 3, 4, 5, 6])
      await add(`Rule ${number}. ${"Be brief. ".repeat(90)}`, "docs");
    await add(`Round to cents. ${"Be brief. ".repeat(90)}`, "src/billing");
    const { text } = await (
      await team.start()
    ).call("prompts", { prompt: "Fix issueRefund", bytes: 4_000 });
    expect(text).toContain("In `src/billing/`: Round to cents.");
    expect(text).not.toContain("Rule 6.");
  });

  test("an agent can read and cannot decide, and no workspace reaches another's proposal", async () => {
    const { admin, workspace, brain, proposal } = await setUp();
    const { id } = await proposal("Express");
    const agent = await admin.withNewToken("agent", workspace);
    const other = await admin.createWorkspace("Other");
    expect((await agent.get(`${brain}/proposals`)).status).toBe(200);
    expect((await agent.post(`${brain}/proposals/${id}/confirm`)).status).toBe(403);
    expect((await admin.post(`/workspaces/${other}/brain/proposals/${id}/confirm`)).status).toBe(
      404,
    );
  });
});
