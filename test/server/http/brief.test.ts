import { join } from "node:path";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { SMALLEST_BUDGET } from "../../../src/model/limits.js";
import { references } from "../../workspace/brief/briefs.js";
import type { Api } from "../../support/api.js";
import { createRepository } from "../../support/repositories.js";
import { DATABASES, startService, type TestService } from "../../support/service.js";

const SHOP = { "src/refund.ts": "export function issueRefund() {}\n" };
const policy = (name: string) => ({
  name,
  severity: "low",
  trigger: { kind: "dependency_added" },
  action: "warn",
});

describe.each(DATABASES)("on %s", (database) => {
  let admin: Api;
  let service: TestService["service"];
  let id: number;
  let home: string;
  beforeAll(async () => {
    ({ admin, service } = await startService({ database }));
  });
  beforeEach(async () => {
    id = await admin.createWorkspace();
    home = `/workspaces/${id}`;
  });

  const brief = (fields = {}, path = home) =>
    admin.ok("POST", `${path}/brief`, { intent: "Fix issueRefund", ...fields });
  const save = (path: string, version: number, content: object, approve = true) =>
    admin.ok("PUT", path, { version, content, approve });

  test("an agent's token gets the eight sections, grounded in the indexed commit", async () => {
    const { commit } = await admin.ok(
      "GET",
      `/repositories/${(await admin.connect(id, createRepository(SHOP).path)).id}`,
    );
    const agent = await admin.withNewToken("agent", id);
    const reply = await agent.ok("POST", `${home}/brief`, { intent: "Fix issueRefund" });
    expect(reply.sections).toHaveLength(8);
    expect(reply).toMatchObject({ repositories: [{ commit }], files: [{ path: "src/refund.ts" }] });
    expect(reply.manifest).toContainEqual(
      expect.objectContaining({ kind: "file", reference: "src/refund.ts", version: commit }),
    );
  });

  test("what was cut is named, also in the brief that a session was given", async () => {
    const long = "Long. ".repeat(666);
    await save(`${home}/decisions/a`, 0, { title: "Brief" });
    await save(`${home}/decisions/b`, 0, { title: "Lengthy", rationale: long, alternatives: long });
    const names = Array.from({ length: 30 }, (_, at) => `src/${"deep/".repeat(50)}part${at}.ts`);
    await admin.connect(
      id,
      createRepository(Object.fromEntries(names.map((path) => [path, ""]))).path,
    );

    const { cut, files } = await brief({ files: names, budget: SMALLEST_BUDGET });
    const lengthy = { section: "Decisions already made", kind: "decision", reference: "Lengthy" };
    const [first, ...cutFiles] = cut;
    expect(first).toMatchObject(lengthy);
    expect(cutFiles).not.toEqual([]);
    const paths = [...files.map(({ path }) => path), ...cutFiles.map(({ reference }) => reference)];
    expect(paths.sort()).toEqual(names.sort());

    const agent = await admin.withNewToken("agent", id);
    const { session_id } = await agent.ok("POST", "/sessions", { intent: "Anything" });
    const { cut: frozenCut, ...frozen } = await admin.ok("GET", `/sessions/${session_id}/brief`);
    expect(frozenCut).toMatchObject([lengthy]);

    const withoutList = { content: JSON.stringify(frozen), pack_id: null };
    const snapshots = service.database.updateTable("context_snapshots");
    await snapshots.set(withoutList).where("id", "=", frozen.id).execute();
    expect(await admin.ok("GET", `/sessions/${session_id}/brief`)).toEqual(frozen);
  });

  test("a repository without an index is named, and not mistaken for none", async () => {
    const url = join(createRepository(SHOP).path, "missing");
    await admin.ok("POST", `${home}/repositories`, { url, name: "shop" });
    const reply = await brief();
    expect(reply.warnings).toContain("shop has not been indexed yet.");
    expect(JSON.stringify(reply)).not.toContain("No repository is connected");
  });

  test("only approved policies and active decisions of this workspace are briefed", async () => {
    const other = `/workspaces/${await admin.createWorkspace()}`;
    await save("/organization/policies/a", 0, policy("Everyone's"));
    await save(`${home}/policies/a`, 0, policy("Ours"));
    await save(`${home}/policies/a`, 1, policy("Ours, edited"), false);
    await save(`${home}/policies/b`, 0, policy("Draft"), false);
    await save(`${other}/policies/c`, 0, policy("Theirs"));
    await save(`${home}/decisions/old`, 0, { title: "Superseded" });
    await save(`${home}/decisions/new`, 0, { title: "Active", supersedes: "old" });
    await save(`${home}/decisions/next`, 0, { title: "Proposed" }, false);
    const reply = await brief();
    expect(references(reply, "policy")).toEqual(["Everyone's", "Ours"]);
    expect(references(reply, "decision")).toEqual(["Active"]);
  });

  test("a draft constitution is advisory until one is approved, which a later draft leaves in force", async () => {
    const path = `${home}/constitution`;
    const rules = (title: string) => ({ rules: [{ title, ruling: "So." }] });
    await save(path, 0, rules("First"), false);
    expect((await brief()).text).toContain("DRAFT — not yet approved, advisory only.\n\n### First");
    await admin.ok("POST", `${path}/approve`, { version: 1 });
    await save(path, 1, rules("Second"), false);
    expect((await brief()).text).not.toContain("DRAFT");
    expect(references(await brief(), "rule")).toEqual(["First"]);
    await admin.ok("POST", `${path}/retire`, { version: 2 });
    expect(references(await brief(), "rule")).toEqual([]);
  });

  test("a pin holds one workspace at a skill's version, and its own skill replaces the shared one", async () => {
    const other = `/workspaces/${await admin.createWorkspace()}`;
    const style = (instructions: string) => ({ name: "Style", always: true, instructions });
    await save("/organization/skills/style", 0, style("Tabs."));
    await save(`${home}/skill-router`, 0, { pins: [{ skill: "style", version: 1 }] });
    await save("/organization/skills/style", 1, style("Spaces."));
    expect((await brief()).text).toContain("### Style (version 1)\n\nTabs.");
    expect((await brief({}, other)).text).toContain("### Style (version 2)\n\nSpaces.");
    await save(`${other}/skills/style`, 0, style("Both."));
    expect((await brief({}, other)).text).toMatch(/version 1\)\n\nBoth.\n\n## Decisions/);
  });

  test("a mission is briefed with its states, in its own workspace only", async () => {
    const path = `${home}/missions/refunds`;
    const mission = await save(path, 0, { title: "Refunds", clauses: [{ text: "Once." }] }, false);
    expect((await brief({ mission_id: mission.id })).text).toContain("not yet approved");
    await admin.ok("POST", `${path}/approve`, { version: 1 });
    await admin.ok("PUT", `${path}/clauses/1`, { version: 1, verification: "verified" });
    expect((await brief({ mission_id: mission.id })).text).toContain("Clause 1: verified\nOnce.");
    const other = `/workspaces/${await admin.createWorkspace()}/brief`;
    expect((await admin.post(other, { intent: "", mission_id: mission.id })).status).toBe(404);
  });

  test("a task past the limit is refused", async () => {
    expect((await admin.post(`${home}/brief`, { intent: "x".repeat(100_001) })).status).toBe(413);
  });
});
