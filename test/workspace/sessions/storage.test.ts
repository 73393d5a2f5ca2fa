import { brotliDecompressSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { fromNow } from "../../../src/platform/control/database.js";
import {
  deleteBriefs,
  packBriefs,
  readBrief,
  rewriteBriefs,
  storeBrief,
} from "../../../src/workspace/sessions/frozen-briefs.js";
import { applyRetention } from "../../../src/workspace/sessions/retention.js";
import { readSession } from "../../../src/workspace/sessions/session.js";
import { noise } from "../../engine/secrets/fakes.js";
import { DATABASES, startService, type TestService } from "../../support/service.js";
import { Team, touch, type TestSession } from "../../support/sessions.js";
import { eventually } from "../../support/wait.js";

const DAY = 24 * 60 * 60_000;
const SUITE = { kind: "unit_test", label: "Suite" };

describe.each(DATABASES)("on %s", (kind) => {
  let server: TestService;
  let database: TestService["service"]["database"];
  beforeAll(async () => {
    server = await startService({ database: kind, worker: false });
    database = server.service.database;
  });
  const packsOf = (team: Team) =>
    database.selectFrom("brief_packs").selectAll().where("workspace_id", "=", team.id).execute();
  const packedText = async (team: Team) =>
    (await packsOf(team)).map(({ content }) => String(brotliDecompressSync(content))).join("\n");
  const idsOf = async (team: Team) => (await team.sessions()).map(({ id }) => id).reverse();

  /** Ends them, puts that 40 days back, and keeps 30. */
  async function expire(team: Team, ...sessions: TestSession[]) {
    for (const session of sessions) await session.call("end");
    await database
      .updateTable("sessions")
      .set({ last_seen_at: fromNow(-40 * DAY), ended_at: fromNow(-40 * DAY) })
      .where(
        "id",
        "in",
        sessions.map(({ id }) => id),
      )
      .execute();
    await applyRetention(database, 30 * DAY);
    await packBriefs(database);
    return idsOf(team);
  }

  test("briefs come back byte for byte, whatever is packed, rewritten and deleted at once", async () => {
    const team = await Team.create(server.admin);
    const rules = noise(150_000);
    const stored: { session: number; id: number; json: string }[] = [];
    for (let round = 0; round < 4; round++) {
      const session = await readSession(database, (await team.start()).id);
      for (let number = 0; number < 5; number++) {
        const brief = { text: `${rules}\n\0\u2028\ud800 菜 before ${round}.${number}` };
        const id = await storeBrief(database, session, brief);
        expect(await storeBrief(database, session, brief)).toBe(id);
        stored.push({ session: session.id, id, json: JSON.stringify(brief) });
      }
      if (round % 2 === 1) await Promise.all([packBriefs(database), packBriefs(database)]);
    }
    const readAll = () =>
      Promise.all(stored.map(({ session, id }) => readBrief(database, session, id)));
    expect(await readAll()).toEqual(stored.map(({ json }) => json));
    const packs = await packsOf(team);
    expect(packs.map(({ state }) => state).sort()).toEqual(["full", "open"]);
    for (const { content } of packs) expect(content.length).toBeLessThan(rules.length);

    const gone = stored[5]!.session;
    const rewrite = (json: string) => json.replace("菜 before", "菜 after");
    await Promise.all([
      rewriteBriefs(database, rewrite),
      deleteBriefs(database, [gone]).then(() => packBriefs(database)),
    ]);
    await packBriefs(database);
    expect(await readAll()).toEqual(
      stored.map(({ session, json }) => (session === gone ? undefined : rewrite(json))),
    );
    expect(await packedText(team)).not.toMatch(/菜 before|菜 after 1\./);

    await server.admin.ok("DELETE", `/workspaces/${team.id}`);
    expect(await packsOf(team)).toEqual([]);
  });

  test("a retention deletes the sessions that ended before it, and their text", async () => {
    const team = await Team.create(server.admin);
    const old = await team.start({ intent: "Tune the harpsichord" });
    const recent = await team.start({ intent: "Wax the surfboard" });
    await recent.call("end");
    const open = await team.start();
    await packBriefs(database);
    const brief = await recent.read("brief");
    expect(await packedText(team)).toContain("harpsichord");
    expect(await expire(team, old)).toEqual([recent.id, open.id]);
    expect(await packedText(team)).not.toContain("harpsichord");
    expect(await recent.read("brief")).toEqual(brief);
  });

  test("it lifts no stop, pause, ruling, question or failure", async () => {
    const team = await Team.create(server.admin);
    await team.policy("require_decision", { kind: "paths", paths: ["db/"] });
    const branches = ["stopped", "paused", "rejected", "asked", "failed", "plain"];
    const sessions: TestSession[] = [];
    for (const branch of branches) sessions.push(await team.start({ branch }));
    const [stopped, paused, rejected, asked, failed] = sessions;
    await stopped.lead("stop");
    await paused.lead("pause", { reason: "Wait for me." });
    await rejected.report(touch("db/a.sql"));
    const [{ id }] = (await rejected.page()).matters;
    await team.admin.ok("POST", `/matters/${id}/answer`, { outcome: "rejected", answer: "No." });
    await asked.call("decision-requests", { title: "Which?", question: "Which one?" });
    await failed.lead("evidence", { ...SUITE, status: "failed" });
    expect(await expire(team, ...sessions)).toEqual(sessions.slice(0, -1).map(({ id }) => id));
    expect((await team.admin.get(`/sessions/${stopped.id}/brief`)).body.detail).toContain(
      "retention",
    );

    const next = async (branch: string) => (await team.start({ branch })).opening;
    expect((await next("stopped")).next_action).toBe("HARD_STOP");
    expect((await next("paused")).pause_reason).toBe("Wait for me.");
    expect((await next("rejected")).next_action).toBe("REMEDIATE");
    expect((await next("asked")).next_action).toBe("DECISION_REQUIRED");
    expect((await next("failed")).warnings.join()).toContain("That stands");
  });

  test("it does not bring back a pause that a later session has obeyed", async () => {
    const team = await Team.create(server.admin);
    const first = await team.start({ branch: "work" });
    await first.lead("evidence", { ...SUITE, status: "failed" });
    await first.lead("pause");
    await first.call("end");
    const second = await team.start({ branch: "work" });
    await second.context();
    await expire(team, first, second);
    expect((await team.start({ branch: "work" })).opening.stop_requested).toBe(false);
  });

  test("a mission's evidence stays until it is retired and all its sessions have expired", async () => {
    const team = await Team.create(server.admin);
    const mission_id = await team.mission();
    const first = await team.start({ mission_id });
    await first.call("completion", { evidence: [{ ...SUITE, status: "passed" }] });
    expect(await expire(team, first)).toEqual([first.id]);
    const second = await team.start({ mission_id });
    const missions = `/workspaces/${team.id}/missions`;
    const [{ key, version }] = (await team.admin.ok("GET", missions)).missions;
    await team.admin.ok("POST", `${missions}/${key}/retire`, { version });
    await applyRetention(database, 30 * DAY);
    expect((await second.page()).evidence).toMatchObject([SUITE]);
    expect(await expire(team, second)).toEqual([]);
  });

  test("a session stays while a pull request of its branch is open", async () => {
    const team = await Team.create(server.admin);
    const url = "http://127.0.0.1/shop.git";
    const { id } = await team.admin.ok("POST", `/workspaces/${team.id}/repositories`, { url });
    const pullRequest = { repository_id: id, number: 1, branch: "work", changed_at: fromNow(0) };
    await database
      .insertInto("pull_requests")
      .values({ ...pullRequest, state: "open" })
      .execute();
    const session = await team.start({ branch: "origin/work" });
    expect(await expire(team, session)).toEqual([session.id]);
    await database.updateTable("pull_requests").set({ state: "closed" }).execute();
    expect(await expire(team, session)).toEqual([]);
  });
});

test.each([
  ["nothing by default", {}, 1],
  ["what the operator's setting says", { MADEBOOK_KEEP_SESSIONS_DAYS: "30" }, 0],
])("upkeep packs briefs, and deletes %s", async (_, env, left) => {
  const { admin, service, stop } = await startService({
    env: { ...env, MADEBOOK_MAINTENANCE_SECONDS: "0.2" },
  });
  const team = await Team.create(admin);
  await (await team.start()).call("end");
  const longAgo = fromNow(-4_000 * DAY);
  await service.database
    .updateTable("sessions")
    .set({ ended_at: longAgo, last_seen_at: longAgo })
    .execute();
  const open = await team.start({ intent: "Go on" });
  const loose = service.database
    .selectFrom("brief_packs")
    .select("id")
    .where("state", "=", "loose");
  // A second round has begun after the first session was put back in time.
  for (const intent of ["One", "Two"]) {
    await open.context({ intent });
    await eventually(async () => expect(await loose.execute()).toEqual([]));
  }
  expect(await team.sessions()).toHaveLength(left + 1);
  await stop();
});
