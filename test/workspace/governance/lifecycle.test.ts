import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { loadGovernance } from "../../../src/workspace/governance/in-force.js";
import type { Api } from "../../support/api.js";
import { DATABASES, startService, type TestService } from "../../support/service.js";
import { Team } from "../../support/sessions.js";

const policy = (description = "") => ({
  name: "No new dependencies",
  severity: "high",
  trigger: { kind: "dependency_added" },
  action: "hard_stop",
  description,
});

describe.each(DATABASES)("on %s", (database) => {
  let running: TestService;
  let admin: Api;
  let team: Team;
  let home: string;
  beforeAll(async () => {
    running = await startService({ database, worker: false });
    admin = running.admin;
  });
  beforeEach(async () => {
    team = await Team.create(admin);
    home = `/workspaces/${team.id}`;
  });

  const save = (path: string, version: number, content: object, approve = true) =>
    admin.put(`${home}/${path}`, { version, content, approve });
  const rule = (path: string, verdict: string, version: number, more = {}) =>
    admin.post(`${home}/${path}/${verdict}`, { version, ...more });
  const read = (path: string) => admin.ok("GET", `${home}/${path}`);
  const brief = async (intent: string, more = {}) =>
    (await admin.ok("POST", `${home}/brief`, { intent, ...more })).text;
  const apply = async (rulebook: object) =>
    (await admin.ok("POST", `${home}/rulebook`, { rulebook })).changes;

  test("the rules in force are read again after each change, and only then", async () => {
    const { database } = running.service;
    const workspaces = database.selectFrom("workspaces").selectAll();
    const workspace = await workspaces.where("id", "=", team.id).executeTakeFirstOrThrow();
    const load = () => loadGovernance(database, workspace);
    const inForce = async () => (await load()).policies.map(({ content }) => content.description);
    await save("policies/a", 0, policy("first"));
    await save("policies/a", 1, policy("second"), false);
    expect(await inForce()).toEqual(["first"]);
    await rule("policies/a", "approve", 2);
    expect(await inForce()).toEqual(["second"]);
    const before = await load();
    const rulebook = { policies: [{ key: "b", ...policy() }] };
    await admin.ok("POST", `${home}/rulebook`, { rulebook, dry_run: true });
    expect(await load()).toBe(before);
    await rule("policies/a", "retire", 2);
    expect(await inForce()).toEqual([]);
  });

  describe("an action applies to what the person saw", () => {
    test.each(["retire", "reject"])("a save from before a %s is refused", async (verdict) => {
      await save("policies/a", 0, policy(), verdict === "retire");
      const ruled = await rule("policies/a", verdict, 1);
      for (const content of [policy(), policy("edited")]) {
        expect(await save("policies/a", 1, content)).toMatchObject({
          status: 409,
          body: { version: 2, detail: expect.stringContaining(`${ruled.body.status} by`) },
        });
      }
      expect((await rule("policies/a", "approve", 1)).status).toBe(409);
      expect((await rule("policies/a", verdict, 1)).body).toEqual(ruled.body);
      expect(await read("policies/a")).toMatchObject({ version: 2, approved_version: null });
    });

    test("a save from before a decision was superseded is refused", async () => {
      await save("decisions/rest", 0, { title: "REST" });
      await save("decisions/rpc", 0, { title: "RPC", supersedes: "rest" });
      expect(await save("decisions/rest", 1, { title: "REST!" })).toMatchObject({
        status: 409,
        body: { detail: expect.stringContaining("superseded by") },
      });
    });

    test("a rejected draft comes with the words in force, which a retirement keeps", async () => {
      await save("policies/a", 0, policy("strict"));
      await save("policies/a", 1, policy("lax"), false);
      await rule("policies/a", "reject", 2);
      expect((await read("policies")).policies).toMatchObject([
        { status: "rejected", approved_content: { description: "strict" } },
      ]);
      expect((await rule("policies/a", "retire", 2)).body).toMatchObject({
        status: "retired",
        content: { description: "strict" },
      });
    });

    test("a record that was retired in place, as earlier releases did, comes back", async () => {
      const { id } = (await save("policies/a", 0, policy())).body;
      const { database: stored } = running.service;
      await stored
        .updateTable("governance_records")
        .set({ approved_version: null })
        .where("id", "=", id)
        .execute();
      await stored
        .updateTable("governance_versions")
        .set({ status: "retired" })
        .where("record_id", "=", id)
        .execute();
      expect(await apply({ policies: [{ key: "a", status: "retired", ...policy() }] })).toEqual([]);
      expect((await rule("policies/a", "retire", 1)).body.version).toBe(1);
      expect((await save("policies/a", 1, policy())).body.approved_version).toBe(2);
    });

    test("applying a file again leaves a verdict on its drafts standing", async () => {
      await save("policies/a", 0, policy("old"));
      const policies = ["a", "b"].map((key) => ({ key, status: "draft", ...policy("new") }));
      await apply({ policies });
      await admin.ok("POST", `${home}/policies/a/retire`, { version: 2 });
      await admin.ok("POST", `${home}/policies/b/reject`, { version: 1 });
      expect(await apply({ policies })).toEqual([]);
    });

    test("a file that retires a record in new words is applied once", async () => {
      await save("policies/a", 0, policy("old"));
      const policies = [{ key: "a", status: "retired", ...policy("new") }];
      expect([await apply({ policies }), await apply({ policies })]).toMatchObject([
        [{ action: "retired" }],
        [],
      ]);
    });

    test("a proposed decision says what it ends, and ends nothing that was not seen", async () => {
      await save("decisions/rest", 0, { title: "REST" });
      await save("decisions/rpc", 0, { title: "RPC", supersedes: "rest" }, false);
      const [{ decision }] = await team.attention();
      expect(decision.ends).toEqual({ key: "rest", version: 1, title: "REST" });

      await save("decisions/rest", 1, { title: "REST, and no cookies" });
      for (const ends of [decision.ends, null]) {
        expect((await rule("decisions/rpc", "approve", 1, { ends })).status).toBe(409);
      }
      const { ends } = await read("decisions/rpc");
      expect((await rule("decisions/rpc", "approve", 1, { ends })).status).toBe(200);
      expect((await read("decisions/rest")).status).toBe("superseded");
    });

    test("a typo fix does not supersede a revived decision again", async () => {
      await save("decisions/rest", 0, { title: "REST" });
      await save("decisions/rpc", 0, { title: "RCP", supersedes: "rest" });
      await save("decisions/rest", 2, { title: "REST" });
      await save("decisions/rpc", 1, { title: "RPC", supersedes: "rest" }, false);
      expect(await read("decisions/rpc")).toMatchObject({ status: "proposed", ends: null });
      await rule("decisions/rpc", "approve", 2);
      const decisions = [
        { key: "rest", title: "REST." },
        { key: "rpc", title: "RPC.", supersedes: "rest" },
      ];
      expect(await apply({ decisions })).toMatchObject([
        { action: "updated" },
        { action: "updated" },
      ]);
      expect((await read("decisions?status=active")).decisions).toHaveLength(2);
    });

    test.each([
      ["policies", { content: policy(), approve: true }],
      ["policies", { key: "chosen", content: policy() }],
      ["skills", { content: { name: "代码审查", instructions: "Read it." } }],
      ["decisions", { content: { title: "UTC" }, approve: true }],
      ["missions", { content: { title: "Refunds", clauses: [{ text: "Once" }] } }],
      ["brain/entries", { part: "security", text: "No cards in logs" }],
    ])("sending %s %j again makes no second", async (path, body) => {
      const [first, second] = await Promise.all(
        [1, 2].map(() => admin.ok("POST", `${home}/${path}`, body)),
      );
      expect(second).toEqual(first);
      expect((await read(path))[path.split("/").at(-1)]).toHaveLength(1);
    });

    test("an edit that is sent again finds its work done", async () => {
      await save("policies/a", 0, policy());
      const first = await save("policies/a", 1, policy("edited"));
      expect(await save("policies/a", 1, policy("edited"))).toMatchObject({
        status: 200,
        body: first.body,
      });
    });

    test("the same mission, once retired or on another day, is a new one", async () => {
      const first = await team.mission();
      await rule("missions/refunds", "retire", 1);
      const second = await team.mission();
      await running.service.database
        .updateTable("governance_versions")
        .set({ created_at: "2020-01-01T00:00:00.000Z" })
        .where("record_id", "=", second)
        .execute();
      expect(new Set([first, second, await team.mission()]).size).toBe(3);
    });
  });

  describe("what is withdrawn leaves the brief, and nothing else does", () => {
    const skill = (name: string, instructions = `About ${name}.`) => ({
      name,
      instructions,
      always: true,
    });
    const shared = (content: object, key?: string) =>
      admin.ok("POST", "/organization/skills", { key, content, approve: true });

    test("a retired mission leaves the brief, also of a session that is on it", async () => {
      const mission_id = await team.mission();
      const session = await team.start({ mission_id });
      expect(await brief("Pay", { mission_id })).toContain("original card");
      await rule("missions/refunds", "retire", 1);
      const context = await session.context({ detail: ["mission"] });
      for (const text of [await brief("Pay", { mission_id }), JSON.stringify(context)]) {
        expect(text).toContain("The mission was withdrawn");
        expect(text).not.toMatch(/original card|DRAFT/);
      }
    });

    test("a retired mission asks for no plan and no evidence, but a failure still stands", async () => {
      const session = await team.start({ mission_id: await team.mission({ risk: "high" }) });
      await rule("missions/refunds", "retire", 1);
      expect((await session.context()).instruction).not.toContain("high-risk");
      expect((await session.call("completion")).still_required).toEqual([]);
      await session.lead("evidence", { kind: "lint", label: "style", status: "failed" });
      expect((await session.call("completion")).ready_for_pull_request).toBe(false);
      await session.call("end");
      expect(JSON.stringify((await session.page()).evidence_gate)).toContain("original card");
    });

    test("keys made from titles in any script differ, and are the same everywhere", async () => {
      const keysIn = async (where: Team, titles: string[]) => {
        const keys = new Map();
        for (const title of titles) keys.set(title, (await where.add("decisions", { title })).key);
        return keys;
      };
      const titles = ["金額は整数", "Миграции базы", "API 设计", "API 测试", "🚀"];
      const keys = await keysIn(team, titles);
      expect(new Set(keys.values()).size).toBe(titles.length);
      expect(await keysIn(await Team.create(admin), titles.toReversed())).toEqual(keys);
    });

    test.each([
      ["Проверка кода", "Миграции базы"],
      ["C++ style", "C# style"],
    ])("the organization's skill %s is not displaced by %s", async (theirs, ours) => {
      const { key } = await shared(skill(theirs));
      await team.add("skills", skill(ours));
      expect(await brief("Pay")).toContain(`About ${theirs}.`);
      expect(await brief("Pay")).toContain(`About ${ours}.`);
      expect((await team.add("skills", skill(theirs, "Our own way."))).key).toBe(key);
      expect(await brief("Pay")).not.toContain(`About ${theirs}.`);
      await admin.ok("POST", `/organization/skills/${key}/retire`, { version: 1 });
    });

    test("two skills that an earlier release both called `skill` are both briefed", async () => {
      await shared(skill("设计"), "skill");
      await save("skills/skill", 0, skill("Тесты"));
      expect((await read("skills-in-force")).skills).toMatchObject([
        { key: "skill" },
        { key: "skill" },
      ]);
      await admin.ok("POST", "/organization/skills/skill/retire", { version: 1 });
    });

    test("a list typed with commas is a list, and each item matches", async () => {
      const typed = { keywords: ["migration, schema, column"], paths: "db/**/*.{sql,ts}, seeds/" };
      const { content } = await team.add("skills", {
        name: "Tables",
        instructions: "Nullable first.",
        ...typed,
      });
      expect(content).toMatchObject({
        keywords: ["migration", "schema", "column"],
        paths: ["db/**/*.{sql,ts}", "seeds/"],
      });
      expect(await brief("Add a column")).toContain("Nullable first.");
    });

    test("a list that was stored with its commas is read as stored, and matches", async () => {
      const { id, content } = await team.add("skills", {
        name: "Tables",
        instructions: "Nullable first.",
      });
      const stored = { ...content, keywords: ["schema, column"], paths: ["db/, seeds/"] };
      await running.service.database
        .updateTable("governance_versions")
        .set({ content: JSON.stringify(stored) })
        .where("record_id", "=", id)
        .execute();
      expect((await read("skills/tables")).content).toEqual(stored);
      expect(await brief("Add a column")).toContain("Nullable first.");
      expect(await brief("Pay", { files: ["seeds/a.sql"] })).toContain("Nullable first.");
      expect(await brief("Pay")).not.toContain("Nullable first.");
    });

    test("a rulebook sent as typed says the same as a clean one", async () => {
      const size = (severity: string, max_files: unknown) => ({
        key: "a",
        ...policy(),
        severity,
        trigger: { kind: "size", max_files },
      });
      await apply({ policies: size("High", "20") });
      expect(await apply({ policies: [size("high", 20)] })).toEqual([]);
    });
  });
});
