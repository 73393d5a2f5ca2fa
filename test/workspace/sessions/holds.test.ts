// Only a person or CI lifts what a person or CI found, and an action applies to what was seen.
import { beforeAll, describe, expect, test } from "vitest";
import { DATABASES, startService, type TestService } from "../../support/service.js";
import { passHours, restore, Team, touch } from "../../support/sessions.js";

const REVIEW = { kind: "security_review", label: "Auth review" };
const FAILED = { ...REVIEW, status: "failed" };
const PASSED = { ...REVIEW, status: "passed" };
const STEPS = [{ title: "Add the amount" }];
const DB = { kind: "paths", paths: ["db/"] };

describe.each(DATABASES)("on %s", (database) => {
  let server: TestService;
  beforeAll(async () => void (server = await startService({ database })));
  const newTeam = () => Team.create(server.admin);
  const firstAction = async (team: Team, body: object, agent = team.agent) =>
    (await team.start(body, agent)).opening.next_action;
  const rule = (team: Team, id: number, outcome: string) =>
    team.admin.post(`/matters/${id}/answer`, { outcome, answer: "So." });

  test("a failure that CI found stands whatever the agent sends, and the agent is told", async () => {
    const team = await newTeam();
    const ci = await team.admin.withNewToken("ci", team.id);
    const session = await team.start({
      mission_id: await team.mission({ clauses: [{ text: "A" }] }),
    });
    await ci.ok("POST", `/sessions/${session.id}/evidence`, {
      ...FAILED,
      detail: "No owner check",
    });
    for (const entry of [
      { ...REVIEW, status: "not_run" },
      { ...PASSED, label: "auth  REVIEW" },
    ]) {
      const { warnings } = await session.report({ evidence: [entry] });
      expect(warnings.join()).toMatch(
        /CI found security_review "Auth review" failed.*No owner check/,
      );
      expect(await session.call("completion", { evidence: [entry] })).toMatchObject({
        ready_for_pull_request: false,
        still_required: [expect.stringContaining("from CI or a person")],
      });
    }
    expect(await team.attention()).toMatchObject([
      { evidence: { status: "failed", reported_since: "passed" } },
    ]);
    await ci.ok("POST", `/sessions/${session.id}/evidence`, { ...PASSED, label: "auth review" });
    expect((await session.call("completion")).ready_for_pull_request).toBe(true);
    expect(await team.attention()).toEqual([]);
  });

  test("a failure follows the work into a session that names no mission, and is replaced there", async () => {
    const team = await newTeam();
    const clauses = [{ text: "A", evidence: ["security_review"] }];
    const first = await team.start({ mission_id: await team.mission({ clauses }), branch: "fix" });
    await first.report({ evidence: [PASSED] });
    const [{ id }] = (await first.page()).evidence;
    await first.report({ evidence: [{ ...PASSED, detail: "Again" }] });
    await team.admin.ok("POST", `/evidence/${id}/confirm`, { status: "failed" });
    await first.call("end");

    const [next, other] = [
      await team.start({ branch: "fix" }),
      await team.start({ branch: "docs" }),
    ];
    expect((await next.call("completion", { evidence: [PASSED] })).ready_for_pull_request).toBe(
      false,
    );
    expect((await other.call("completion")).ready_for_pull_request).toBe(true);
    await next.lead("evidence", PASSED);
    expect((await next.call("completion")).ready_for_pull_request).toBe(true);
    expect((await first.page()).evidence_gate.verdict).toBe("confirmed");
  });

  test("a clause that a lead failed is not lifted by an agent, nor by a check of another kind", async () => {
    const team = await newTeam();
    const session = await team.start({ mission_id: await team.mission() });
    const tests = { kind: "unit_test", label: "refunds", status: "passed" };
    await session.lead("evidence", tests);
    const path = `/workspaces/${team.id}/missions/refunds/clauses/1`;
    await team.admin.ok("PUT", path, { version: 1, verification: "failed" });
    await session.lead("evidence", { kind: "lint", label: "style", status: "passed" });
    const evidence = [{ ...tests, label: "more" }];
    expect((await session.call("completion", { evidence })).ready_for_pull_request).toBe(false);
    await session.lead("evidence", tests);
    expect((await session.call("completion")).ready_for_pull_request).toBe(true);
  });

  test("a stop holds the same work in any later session, and no other work", async () => {
    const team = await newTeam();
    const [mission_id, another] = [await team.mission(), await team.mission({ title: "Tax" })];
    const stopped = await team.start({ mission_id, branch: "fix" });
    await stopped.lead("stop", { reason: "Wrong design" });
    await stopped.report({ branch: "fix-2", progress: 30 });
    await stopped.call("end");
    expect(await stopped.page()).toMatchObject({ status: "ended", progress: 30 });

    const dodges = [
      { mission_id },
      { mission_id, branch: "new" },
      { branch: "refs/heads/fix" },
      { branch: "fix-2" },
      { mission_id: another, branch: "fix" },
      {},
    ];
    for (const dodge of dodges) {
      const next = await team.start(dodge);
      expect(next.opening, JSON.stringify(dodge)).toMatchObject({
        next_action: "HARD_STOP",
        stop_requested: true,
        pause_reason: "Wrong design",
      });
      expect((await next.report({ branch: "elsewhere" })).next_action).toBe("HARD_STOP");
      expect(await next.call("completion")).toMatchObject({ status: 409 });
      await next.call("end");
    }
    expect(await firstAction(team, { branch: "docs" })).toBe("CONTINUE");
    expect(await firstAction(team, { mission_id: another })).toBe("CONTINUE");
    expect(
      await firstAction(team, { mission_id }, await team.admin.withNewToken("agent", team.id)),
    ).toBe("CONTINUE");

    const waiting = await team.start({ mission_id });
    expect(await team.attention()).toMatchObject([{ kind: "stop", id: waiting.id }]);
    expect((await waiting.page()).status).toBe("stopped");
    expect(await waiting.lead("resume")).toMatchObject({
      status: "working",
      next_action: "CONTINUE",
    });
    expect((await stopped.page()).halts).toEqual([]);
  });

  test("a stop is seen and lifted after an hour of silence, and after the clean-up", async () => {
    const team = await newTeam();
    const session = await team.start({ branch: "fix" });
    await session.lead("stop");
    await passHours(server, team, 2);
    expect((await session.page()).status).toBe("stopped");
    await passHours(server, team, 8 * 24);
    expect(await team.sessions("?stopped=true")).toMatchObject([
      { status: "ended", halts: [{ kind: "stop" }] },
    ]);
    const next = await team.start({ branch: "fix" });
    expect(next.opening.next_action).toBe("HARD_STOP");
    await session.lead("resume");
    expect((await next.page()).next_action).toBe("CONTINUE");
  });

  test("a pause reaches the next session, once", async () => {
    const team = await newTeam();
    const session = await team.start({ branch: "fix" });
    await session.lead("pause", { reason: "Lunch" });
    await session.call("end");
    const next = await team.start({ branch: "fix" });
    expect(next.opening).toMatchObject({ next_action: "HARD_STOP", pause_reason: "Lunch" });
    expect((await next.context()).next_action).toBe("CONTINUE");
  });

  test("a resume lifts no stop that came after the lead looked", async () => {
    const team = await newTeam();
    const session = await team.start();
    const [{ at: seen }] = (await session.lead("pause")).halts;
    await (
      await team.ledBy("Bo")
    ).admin.ok("POST", `/sessions/${session.id}/stop`, { reason: "Leak" });
    const { status, body } = await team.admin.post(`/sessions/${session.id}/resume`, { seen });
    expect([status, body.detail]).toEqual([409, expect.stringContaining('stopped by Bo: "Leak"')]);
    expect((await session.context()).next_action).toBe("HARD_STOP");
  });

  test("a second stop is taken, and a resume from before it lifts nothing", async () => {
    const team = await newTeam();
    const session = await team.start();
    const [{ at: seen }] = (await session.lead("stop", { reason: "Leak" })).halts;
    const { admin: bo } = await team.ledBy("Bo");
    const { halts } = await bo.ok("POST", `/sessions/${session.id}/stop`, {});
    expect(halts).toMatchObject([{ kind: "stop", by: "Bo", reason: "Leak" }]);
    expect((await team.admin.post(`/sessions/${session.id}/resume`, { seen })).status).toBe(409);
  });

  test("a broken hard stop waits for a lead, though it is undone or the session ends", async () => {
    const team = await newTeam();
    await team.policy("hard_stop", DB);
    const first = await team.start({ branch: "fix" });
    await first.report(touch("db/a.sql"));
    expect((await first.report(restore("db/a.sql"))).next_action).toBe("HARD_STOP");
    await first.call("end");
    const next = await team.start({ branch: "fix" });
    expect((await next.report(touch("db/a.sql"))).next_action).toBe("HARD_STOP");
    const items = await team.attention();
    expect(items).toMatchObject([{ kind: "violation", session: { id: first.id, live: false } }]);
    expect((await next.page()).held_by).toMatchObject([{ id: items[0].id }]);
    await rule(team, items[0].id, "approved");
    expect(await next.context()).toMatchObject({
      next_action: "CONTINUE",
      resolved_decisions: [{ outcome: "approved" }],
    });
  });

  test("retiring its policy lifts a hard stop", async () => {
    const team = await newTeam();
    const { key, version } = await team.policy("hard_stop", DB);
    const first = await team.start({ branch: "fix" });
    await first.report(touch("db/a.sql"));
    await first.call("end");
    await team.admin.ok("POST", `/workspaces/${team.id}/policies/${key}/retire`, { version });
    expect(await firstAction(team, { branch: "fix" })).toBe("CONTINUE");
  });

  test("to report only that a rejected change is undone is no new change", async () => {
    const team = await newTeam();
    await team.policy("require_decision", DB);
    const first = await team.start({ branch: "fix" });
    await first.report(touch("db/a.sql"));
    await rule(team, (await team.attention())[0].id, "rejected");
    await first.call("end");
    const next = await team.start({ branch: "fix" });
    expect((await next.report(restore("db/a.sql"))).next_action).toBe("CONTINUE");
  });

  test.each(["ends", "is killed"])(
    "a rejected change must still be undone after the client %s",
    async (how) => {
      const team = await newTeam();
      await team.policy("require_decision", DB);
      const first = await team.start({ branch: "fix" });
      await first.report(touch("db/a.sql"));
      await rule(team, (await team.attention())[0].id, "rejected");
      if (how === "ends") await first.call("end");
      const next = await team.start({ branch: "fix" });
      expect(next.opening).toMatchObject({ next_action: "REMEDIATE", new_remediations: [{}] });
      expect((await next.call("completion")).ready_for_pull_request).toBe(false);
      expect((await next.report(touch("db/a.sql"))).next_action).toBe("REMEDIATE");
      expect(await team.attention()).toEqual([]);
      expect((await next.report(restore("db/a.sql"))).next_action).toBe("CONTINUE");
      expect((await first.page()).matters).toMatchObject([{ status: "resolved" }]);
    },
  );

  test("a rejected plan is not escaped by a new session, with its mission or without", async () => {
    const team = await newTeam();
    const mission_id = await team.mission({ risk: "high" });
    const first = await team.start({ mission_id, branch: "fix" });
    await first.call("plan", { steps: STEPS });
    const early = await team.start({ mission_id });
    await first.lead("plan/review", { outcome: "rejected" });
    expect((await early.context()).next_action).toBe("REMEDIATE");
    const bare = await team.start({ branch: "fix" });
    expect(await bare.call("completion")).toMatchObject({
      next_action: "REMEDIATE",
      ready_for_pull_request: false,
    });
    const next = await team.start({ mission_id });
    expect(next.opening.next_action).toBe("REMEDIATE");
    await next.call("plan", { steps: STEPS });
    expect((await bare.context()).next_action).toBe("REMEDIATE");
    await next.lead("plan/review", { outcome: "approved" });
    await team.start({ mission_id });
    expect((await bare.context()).next_action).toBe("CONTINUE");
  });

  test("a rejected plan is not lifted by proposing others", async () => {
    const team = await newTeam();
    const mission_id = await team.mission({ risk: "high" });
    const first = await team.start({ mission_id, branch: "fix" });
    await first.call("plan", { steps: STEPS });
    await first.lead("plan/review", { outcome: "rejected" });
    await first.call("plan", { steps: STEPS });
    await first.call("plan", { steps: [{ title: "Another way" }] });
    await (await team.start({ mission_id })).call("plan", { steps: STEPS });
    const bare = await team.start({ branch: "fix" });
    expect(await bare.call("completion")).toMatchObject({
      next_action: "REMEDIATE",
      ready_for_pull_request: false,
    });
    await first.lead("plan/review", { outcome: "approved", revision: 3 });
    expect((await bare.context()).next_action).toBe("CONTINUE");
  });

  test.each([
    ["dependency_added", { dependencies_added: [{ name: "left-pad" }] }, "package.json"],
    ["dependency_added", { dependencies_added: [{ name: "jason" }] }, "mix.exs"],
    ["contract_changed", { symbols: [{ symbol: "pay", change_kind: "removed" }] }, "src/pay.ts"],
  ])("a rejected %s without a path is not undone by another file", async (kind, change, path) => {
    const team = await newTeam();
    await team.policy("require_decision", { kind });
    const session = await team.start({ branch: "fix" });
    await session.report({ ...touch(path), ...change });
    await rule(team, (await team.attention())[0].id, "rejected");
    await session.context();
    expect((await session.report(touch("README.md"))).next_action).toBe("REMEDIATE");
    expect((await session.report(touch(path))).next_action).toBe("CONTINUE");
  });

  test("a review names its revision once the agent has replaced one that waited", async () => {
    const team = await newTeam();
    const session = await team.start({ mission_id: await team.mission({ risk: "high" }) });
    await session.call("plan", { steps: STEPS });
    await session.call("plan", { steps: [{ title: "Drop the table" }] });
    const review = (body: object) => team.admin.post(`/sessions/${session.id}/plan/review`, body);
    expect((await review({ outcome: "approved" })).body).toMatchObject({
      status: 409,
      revision: 2,
    });
    expect((await review({ outcome: "rejected", revision: 2 })).status).toBe(200);
    expect((await review({ outcome: "approved", revision: 2 })).body.detail).toContain(
      "was rejected by",
    );
  });

  test("the first ruling stands, also in a race, until someone changes it on purpose", async () => {
    const team = await newTeam();
    const [al, bo] = [await team.ledBy("Al"), await team.ledBy("Bo")];
    await team.policy("hard_stop", DB);
    const session = await team.start();
    await session.report(touch("db/a.sql"));
    const [{ id }] = await team.attention();
    const race = await Promise.all([rule(al, id, "rejected"), rule(al, id, "rejected")]);
    expect(race.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect((await rule(bo, id, "approved")).body).toMatchObject({
      status: 409,
      detail: expect.stringContaining("rejected by Al"),
      answer: { outcome: "rejected" },
    });
    expect((await session.context()).next_action).toBe("REMEDIATE");

    const change = (body: object) => bo.admin.post(`/matters/${id}/ruling`, body);
    expect((await change({ outcome: "approved" })).status).toBe(400);
    expect((await change({ outcome: "approved", answer: "Ok", seen: "2020" })).status).toBe(409);
    expect((await change({ outcome: "approved", answer: "Ok" })).body.answer).toMatchObject({
      by: "Bo",
      replaces: { by: "Al" },
    });
    expect((await session.context()).next_action).toBe("CONTINUE");
    await change({ outcome: "rejected", answer: "No, after all" });
    expect((await session.context()).next_action).toBe("REMEDIATE");
  });

  test("a confirmation of evidence that has changed is refused with what changed", async () => {
    const team = await newTeam();
    const session = await team.start();
    const idAfter = async (entry: object) => {
      await session.report({ evidence: [entry] });
      return (await session.page()).evidence[0].id;
    };
    const confirm = async (id: number, body = {}) =>
      (await team.admin.post(`/evidence/${id}/confirm`, body)).body;
    const [old, current] = [await idAfter(PASSED), await idAfter({ ...PASSED, detail: "Again" })];
    expect(await confirm(old)).toMatchObject({ status: 409, evidence: { id: current } });
    await confirm(current, { status: "failed" });
    expect(await confirm(current)).toMatchObject({ status: 409, evidence: { status: "failed" } });
    const stale = await team.admin.post(`/sessions/${session.id}/evidence`, {
      ...PASSED,
      replaces: old,
    });
    expect(stale.status).toBe(409);
    await session.lead("evidence", { ...PASSED, replaces: current });
    expect((await session.page()).evidence_gate.verdict).toBe("confirmed");
  });

  test("an answer reaches the next session on a branch, whenever it is given", async () => {
    const team = await newTeam();
    const first = await team.start({ branch: "fix" });
    const ask = async (title: string) =>
      (await first.call("decision-requests", { title })).matter_id;
    const answer = (id: number, answer: string) =>
      team.admin.ok("POST", `/matters/${id}/answer`, { answer });
    const [early, late] = [await ask('Is it "final"?'), await ask("When?")];
    await answer(early, "Yes.");
    expect((await team.start({ branch: "docs" })).opening.resolved_decisions).toEqual([]);
    const next = await team.start({ branch: "fix" });
    expect(next.opening.resolved_decisions).toMatchObject([{ answer: "Yes." }]);
    await next.call("end");
    await answer(late, "Now.");
    expect((await team.start({ branch: "fix" })).opening.resolved_decisions).toMatchObject([
      { answer: "Now." },
    ]);
    const lines = (await first.read("timeline")).events.map(({ text }) => text);
    expect(lines).toContain('Answered: Is it "final"?\nYes.');
  });
});
