import { expect, test } from "vitest";
import { Machine } from "../../support/agents.js";
import { DATABASES, startService } from "../../support/service.js";
import { Team } from "../../support/sessions.js";

test.each(DATABASES)("the official client drives a whole mission on %s", async (database) => {
  const { admin } = await startService({ database });
  const team = await Team.create(admin);
  const { repository } = await team.connect();
  await team.forbid(["moment"]);
  const mission_id = await team.mission({ risk: "high" });
  const { call } = await new Machine(team.agent, repository.path).mcp();

  const start = await call("session_start", {
    mission_id,
    intent: "Let issueRefund take an amount",
  });
  const session = `/sessions/${start.session_id}`;
  expect(start).toMatchObject({ next_action: "CONTINUE", continued: false });
  expect(start.brief).toContain("A refund goes to the original card.");
  expect(start.brief).toContain("src/billing/refund.ts");
  expect(start.brief).not.toContain("body of refund");

  const steps = [{ title: "Add the amount", kind: "backend", evidence_kind: "unit_test" }];
  const plan = await call("plan", { steps });
  expect(plan.next_action).toBe("BLOCKED");
  expect(plan.plan.instruction).toContain("waits for a lead");
  const files = [{ path: "package.json", change_kind: "modified", lines_added: 1 }];
  expect(await call("change_report", { files })).toMatchObject({
    next_action: "BLOCKED",
    error: expect.stringContaining("not recorded"),
  });
  await admin.ok("POST", `${session}/plan/review`, { outcome: "approved", revision: 1 });
  expect((await call("context")).resolved_decisions).toMatchObject([{ outcome: "approved" }]);
  const moved = await call("plan", { step: { sequence: 1, status: "active" } });
  expect(moved).toMatchObject({ next_action: "CONTINUE", plan: { active_step: { sequence: 1 } } });

  const dependencies_added = [{ name: "moment", ecosystem: "npm", manifest_path: "package.json" }];
  const violation = await call("change_report", { files, dependencies_added });
  expect(violation.next_action).toBe("REMEDIATE");
  expect(violation.new_remediations).toMatchObject([
    { violation: expect.stringContaining("moment") },
  ]);
  expect((await call("change_report", { files })).next_action).toBe("CONTINUE");

  const asked = await call("decision_request", {
    kind: "product",
    title: "May a refund exceed the order?",
    blocked_scope: ["the limit"],
    allowed_scope: ["the tests"],
  });
  expect(asked).toMatchObject({
    next_action: "DECISION_REQUIRED",
    blocked_scope: ["the limit"],
    allowed_scope: ["the tests"],
  });
  const [waiting] = await team.attention();
  await admin.ok("POST", `/matters/${waiting.id}/answer`, { answer: "Never." });
  expect((await call("change_report", { progress: 50 })).next_action).toBe("REBRIEF");
  expect(await call("context")).toMatchObject({
    next_action: "CONTINUE",
    resolved_decisions: [{ answer: "Never.", instruction: expect.stringContaining("Follow") }],
  });
  expect((await call("context")).resolved_decisions).toEqual([]);

  const early = await call("implementation_complete");
  expect(early.ready_for_pull_request).toBe(false);
  expect(early.still_required).toEqual([
    'Passing unit_test evidence for clause 1, "A refund goes to the original card."',
    'Completion of step 1, "Add the amount"',
    'Passing unit_test evidence for step 1, "Add the amount"',
  ]);
  await call("plan", { step: { sequence: 1, status: "complete" } });
  const evidence = [{ kind: "unit_test", label: "refunds", status: "passed" }];
  const complete = await call("implementation_complete", { evidence });
  expect(complete).toMatchObject({ ready_for_pull_request: true, still_required: [] });
  expect(complete.resting_on_your_own_word).toContain('Passing unit_test "refunds"');

  expect((await call("session_end")).message).toBe(
    "The session is closed. Whether the mission is complete is decided by the evidence gate, the pull request and a person — not here.",
  );
  expect(await admin.ok("GET", session)).toMatchObject({
    status: "ended",
    progress: 100,
    branch: "main",
    reported_via: "model",
  });
  const { events } = await admin.ok("GET", `${session}/timeline`);
  expect(events.map(({ kind }) => kind).join(" ")).toBe(
    "started briefed plan_proposed answered briefed step_moved reported violation reported remediated decision_requested answered reported briefed briefed implementation_complete step_moved implementation_complete ended",
  );
});

test("two sessions in one checkout see each other, and a change of shape reaches the importer", async () => {
  const team = await Team.create((await startService()).admin);
  const { repository } = await team.connect();
  const machine = new Machine(team.agent, repository.path);
  const [billing, checkout] = await Promise.all([machine.mcp(), machine.mcp()]);

  const first = await billing.call("session_start", { label: "billing" });
  expect(first.other_sessions.guidance).toBe(
    "No other sessions are live in this workspace right now.",
  );
  const second = await checkout.call("session_start", { files: ["src/checkout.ts"] });
  expect(second.other_sessions).toMatchObject({
    guidance:
      "Other sessions are live in this workspace. Before changing the shape of anything listed under other_sessions.touching, report it — Madebook will tell the affected session.",
    sessions: [{ session_id: first.session_id, label: "billing" }],
  });

  const path = "src/billing/refund.ts";
  const symbols = [{ symbol: "issueRefund", path, change_kind: "signature_changed" }];
  expect((await billing.call("change_report", { symbols })).affected_sessions).toEqual([
    { session_id: second.session_id, symbols: ["issueRefund"], files: [] },
  ]);
  expect(await checkout.call("change_report", { progress: 10 })).toMatchObject({
    next_action: "REBRIEF",
    reasons: [expect.stringMatching(/"issueRefund".*"src\/checkout.ts:1", "src\/checkout.ts:3"/)],
  });
  expect((await checkout.call("context")).other_sessions).toMatchObject({
    changed_under_you: [{ symbol: "issueRefund", your_files: ["src/checkout.ts"] }],
    sessions: [{ touching: [{ symbol: "issueRefund", contract_changed: true }] }],
  });
  expect((await checkout.call("change_report", { progress: 20 })).next_action).toBe("CONTINUE");
  expect((await billing.call("context")).other_sessions.sessions).toMatchObject([
    { session_id: second.session_id, files: ["src/checkout.ts"] },
  ]);
});
