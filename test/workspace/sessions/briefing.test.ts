import { beforeAll, describe, expect, test } from "vitest";
import { fromNow } from "../../../src/platform/control/database.js";
import { closeAbandonedSessions } from "../../../src/workspace/sessions/maintenance.js";
import { DATABASES, type TestService, startService } from "../../support/service.js";
import { Team } from "../../support/sessions.js";

const HOUR = 3_600_000;

describe.each(DATABASES)("on %s", (database) => {
  let server: TestService;
  beforeAll(async () => (server = await startService({ database })));

  async function fullTeam() {
    const team = await Team.create(server.admin);
    await team.forbid(["moment"]);
    await team.policy("warn", { kind: "dependency_added" });
    await team.add("skills", { name: "Testing", instructions: "Test first.", always: true });
    await team.add("decisions", { title: "Count in cents" });
    await team.add("decisions", { title: "Cache pages", applies_to: ["web/"] });
    return { team, mission_id: await team.mission({ source: { reference: "SHOP-4" } }) };
  }

  test("a brief is frozen, stamps the session, sets it working and is on the timeline", async () => {
    const { team, mission_id } = await fullTeam();
    const { session_id } = await team.agent.ok("POST", "/sessions?via=hook", { mission_id });
    const path = `/sessions/${session_id}`;
    expect(await server.admin.ok("GET", path)).toMatchObject({
      status: "starting",
      briefed_at: null,
      reported_via: null,
      context_health: { verdict: "not_briefed" },
    });

    const reply = await team.agent.ok("POST", `${path}/context`);
    expect(Object.keys(reply).slice(0, 2)).toEqual(["next_action", "instruction"]);
    expect(reply.protocol).toMatch(/HARD_STOP.*BLOCKED.*DECISION_REQUIRED.*REMEDIATE.*REBRIEF/s);
    expect(reply.warnings).toContain(
      "No repository is connected to this workspace, so nothing here is grounded in real code.",
    );
    expect(await server.admin.ok("GET", path)).toMatchObject({
      status: "working",
      briefed_at: expect.any(String),
      context_snapshot_id: reply.context_snapshot_id,
      context_health: { verdict: "current", rebrief_recommended: false },
      briefed_on: {
        constitution_version: 1,
        mission_version: 1,
        skill_versions: [{ key: "testing", version: 1 }],
        policy_count: 1,
        decision_count: 1,
      },
    });
    expect((await server.admin.ok("GET", `${path}/timeline`)).events.at(-1).text).toMatch(
      /^Briefed: 1 contract clause\(s\), 1 constitution rule\(s\), 1 decision\(s\), 1 skill\(s\), 1 policy\(ies\), and 0 other live session\(s\)\. ~[\d,]+ tokens\.$/,
    );

    await team.add("decisions", { title: "Round down" });
    await team.agent.ok("POST", `${path}/context`);
    await team.agent.ok("POST", `${path}/context`);
    const query = `snapshot_id=${reply.context_snapshot_id}`;
    const frozen = await server.admin.ok("GET", `${path}/brief?${query}`);
    expect(frozen.text).toBe(reply.brief);
    expect(frozen.manifest).toContainEqual(
      expect.objectContaining({ reference: "Count in cents" }),
    );
    expect(frozen.snapshots).toHaveLength(2);
  });

  test("detail attaches each section in full", async () => {
    const { team, mission_id } = await fullTeam();
    const detail = ["mission", "constitution", "decisions", "policies", "skills"];
    const session = await team.start({ mission_id });
    expect((await session.context({ detail, files: ["web/a.ts"] })).detail).toMatchObject({
      mission: {
        clauses: [{ verification: "unverified" }],
        source: { reference: "SHOP-4" },
        plan: null,
        evidence: [],
        instruction: expect.stringContaining("no plan yet"),
      },
      constitution: { rules: [{ do_not_use: ["moment"] }] },
      decisions: [{ title: "Cache pages" }, { title: "Count in cents" }],
      policies: [{ name: "Keep out" }],
      skills: { threshold: 0.3, cap: 5, skills: [{ instructions: "Test first." }] },
    });
    expect((await (await team.start()).context({ detail: ["mission"] })).detail).toEqual({
      mission: "This session is not attached to a mission.",
    });
  });

  test("each of the six dimensions drifts by itself, and only when it concerns the session", async () => {
    const { team, mission_id } = await fullTeam();
    const { repository, reindex } = await team.connect();
    const session = await team.start({ mission_id, files: ["src/checkout.ts"] });
    const push = (files) => (repository.commit(files), reindex());
    const content = { title: "Refunds", clauses: [{ text: "Something else." }] };
    const changes = {
      constitution: () => team.forbid(["dayjs"], { version: 1 }),
      mission: () =>
        team.admin.ok("PUT", `/workspaces/${team.id}/missions/refunds`, {
          content,
          version: 1,
          approve: true,
        }),
      skills: () => team.add("skills", { name: "Logs", instructions: "Log.", always: true }),
      policies: () => team.policy("warn", { kind: "size", max_files: 9 }, "Small"),
      decisions: () => team.add("decisions", { title: "No globals", applies_to: ["cancelOrder"] }),
      repository: () => push({ "src/checkout.ts": "export const changed = 1;\n" }),
    };
    for (const [dimension, change] of Object.entries(changes)) {
      await change();
      expect((await session.call("heartbeat")).next_action, dimension).toBe("REBRIEF");
      const { dimensions } = (await session.page()).context_health;
      const drifted = Object.keys(dimensions).filter(
        (name) => dimensions[name].status !== "current",
      );
      expect(drifted).toEqual([dimension]);
      expect((await session.context()).next_action).toBe("CONTINUE");
    }

    await push({ "docs/unrelated.txt": "zebra\n" });
    await team.add("decisions", { title: "Use CSS modules", applies_to: ["web/"] });
    await team.add("decisions", { title: "Only proposed" }, false);
    expect((await session.call("heartbeat")).next_action).toBe("CONTINUE");
    await push({ "src/checkout.ts": "export const mine = 1;\n" });
    expect((await session.report({ head_commit: repository.head() })).next_action).toBe("CONTINUE");
  });

  test("an answer is handed over once, and again if the reply did not arrive", async () => {
    const session = await (await Team.create(server.admin)).start();
    const { matter_id } = await session.call("decision-requests", { title: "Which?" });
    await server.admin.ok("POST", `/matters/${matter_id}/answer`, { answer: "That." });
    const since = (reply) => session.call(`context?received=${reply.received_through}`);

    await since(session.opening);
    const arrived = await since(session.opening);
    expect(arrived.resolved_decisions).toMatchObject([{ matter_id, answer: "That." }]);
    expect((await since(arrived)).resolved_decisions).toEqual([]);
    expect((await session.context()).resolved_decisions).toEqual([]);
  });

  test("a session without a call for an hour is not live, and after a week it is closed", async () => {
    const team = await Team.create(server.admin);
    const [quiet, busy] = [await team.start(), await team.start()];
    const lastSeen = (hours: number) =>
      server.service.database
        .updateTable("sessions")
        .set({ last_seen_at: fromNow(-hours * HOUR) })
        .where("id", "=", quiet.id)
        .execute();

    await lastSeen(1.1);
    expect((await busy.context()).other_sessions.sessions).toEqual([]);
    expect(await team.sessions("?live=true")).toMatchObject([{ id: busy.id }]);
    await closeAbandonedSessions(server.service.database);
    expect((await quiet.page()).status).toBe("abandoned");
    await quiet.call("heartbeat");
    expect((await busy.context()).other_sessions.sessions).toHaveLength(1);

    await lastSeen(8 * 24);
    await closeAbandonedSessions(server.service.database);
    expect((await team.sessions()).map(({ status }) => status)).toEqual(["working", "ended"]);
  });

  test("a change of shape still reaches its user after its author has left", async () => {
    const team = await Team.create(server.admin);
    await team.connect();
    const user = await team.start({ files: ["src/checkout.ts"] });
    const bystander = await team.start({ files: ["src/report.ts"] });
    const author = await team.start();
    const path = "src/billing/refund.ts";
    await author.report({ symbols: [{ symbol: "issueRefund", path, change_kind: "removed" }] });
    await author.call("end");
    expect((await user.call("heartbeat")).next_action).toBe("REBRIEF");
    expect((await bystander.call("heartbeat")).next_action).toBe("CONTINUE");
  });
});
