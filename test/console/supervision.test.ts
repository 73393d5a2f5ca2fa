import { beforeAll, expect, test } from "vitest";
import { Machine } from "../support/agents.js";
import type { Api } from "../support/api.js";
import { startService } from "../support/service.js";
import { Team } from "../support/sessions.js";
import {
  PATIENCE,
  button,
  card,
  copy,
  expectText,
  field,
  go,
  openConsole,
  submit,
} from "./browser.js";

let admin: Api;
beforeAll(async () => void ({ admin } = await startService()));

test("an agent set up from Connections asks, and receives the answer", async () => {
  const team = await Team.create(admin);
  const page = await openConsole(team, "connections");
  await button(page, "Create a token").click();
  await field(page, "Name").fill("laptop");
  await submit(page, "Create");
  const { args, env } = JSON.parse(await copy(page, ".mcp.json")).mcpServers.madebook;
  expect(env.MADEBOOK_TOKEN).toBe(await copy(page, "New token"));

  await go(page, "Attention");
  await expectText(page.getByRole("main")).toContain("Nothing waits for you");
  const { call } = await new Machine(admin.as(undefined)).mcp(env, { args });
  await call("session_start", { label: "Refund limits" });
  const title = "May a refund exceed the order?";
  expect((await call("decision_request", { title })).next_action).toBe("DECISION_REQUIRED");

  await field(card(page, title), "Your answer").fill("Never.");
  await expect.poll(() => page.title(), PATIENCE).toBe("(1) Attention · Madebook");
  await field(page, "Remember this as a decision").check();
  await button(page, "Send answer").click();
  await expectText(page.getByRole("main")).toContain("Nothing waits for you");
  await expect.poll(() => page.title(), PATIENCE).toBe("Attention · Madebook");
  expect(await call("context")).toMatchObject({
    next_action: "CONTINUE",
    resolved_decisions: [{ answer: "Never." }],
  });
  expect((await team.start()).opening.brief).toContain(`${title} Never.`);

  await go(page, "Connections");
  await go(page, "Tokens");
  await page.getByRole("row", { name: "laptop" }).waitFor();
  expect(await page.content()).not.toContain(env.MADEBOOK_TOKEN);
  await go(page, "Audit log");
  await expectText(page.getByRole("row", { name: "session.ask" }).first()).toContain("laptop");
});

test("the title of a hidden tab counts what waits", async () => {
  const team = await Team.create(admin);
  const page = await openConsole(team, "sessions");
  await page.evaluate(`Object.defineProperty(document, "visibilityState", { value: "hidden" })`);
  await (await team.start()).call("decision-requests", { title: "Round up?" });
  await expect.poll(() => page.title(), PATIENCE).toBe("(1) Sessions · Madebook");
});

test("a lead approves a plan, meets the evidence gate, pauses and stops", async () => {
  const team = await Team.create(admin);
  const clauses = [{ text: "Only staff can refund.", evidence: ["human_review"] }];
  const mission_id = await team.mission({ risk: "high", clauses });
  const session = await team.start({ label: "Refund limits", mission_id });
  await session.call("plan", { steps: [{ title: "Check the role", kind: "backend" }] });

  const page = await openConsole(team, "attention");
  await button(page, "Approve the plan").click();
  await expectText(page.getByRole("main")).toContain("Nothing waits for you");
  expect((await session.context()).resolved_decisions).toMatchObject([{ outcome: "approved" }]);
  await session.call("plan", { step: { sequence: 1, status: "complete" } });
  await session.report({ files: [{ path: "src/roles.ts", change_kind: "added" }] });

  await go(page, "Sessions");
  await expectText(page.getByRole("row", { name: "Refund limits" })).toContain("roles.ts");
  await page.getByRole("link", { name: "Refund limits" }).click();
  await expectText(card(page, "State")).toContain("via the model's own calls");
  await expectText(card(page, "Evidence gate")).toContain("missing");
  await button(page, "Add evidence").click();
  await field(page, "What was checked").fill("Read the diff");
  await submit(page, "Add");
  expect((await session.page()).evidence_gate.verdict).toBe("confirmed");

  for (const [brake, status] of [
    ["Pause", "paused"],
    ["Stop", "stopped"],
  ]) {
    await button(page, brake).click();
    await field(page, "Reason").fill(`${brake} for the release.`);
    await submit(page, brake);
    await expectText(card(page, "State")).toContain(status);
    expect((await session.report({ progress: 50 })).reasons.join()).toContain(`${brake} for the`);
  }
});

test("a lead can mark reported evidence as failed, unless it has failed already", async () => {
  const team = await Team.create(admin);
  const session = await team.start({ label: "Refund limits" });
  await session.report({
    evidence: [
      { kind: "unit_test", label: "refunds", status: "passed" },
      { kind: "browser", label: "checkout", status: "failed" },
    ],
  });

  const page = await openConsole(team, "sessions");
  await page.getByRole("link", { name: "Refund limits" }).click();
  const table = page.getByRole("group", { name: "Evidence", exact: true });
  const rowOf = (name: string) => table.getByRole("row", { name });
  await button(rowOf("checkout"), "Confirm").waitFor();
  expect(await button(rowOf("checkout"), "It failed").count()).toBe(0);

  await button(rowOf("refunds"), "It failed").click();
  await expectText(rowOf("refunds")).not.toContain("passed");
  expect((await session.page()).evidence).toContainEqual(
    expect.objectContaining({ label: "refunds", status: "failed" }),
  );
});

test("a draft rule waits in the queue, and is approved there", async () => {
  // An organization's rule would reach the other tests' workspaces.
  const { admin } = await startService();
  const team = await Team.create(admin);
  await team.add("skills", { name: "Migrations", instructions: "Add first.", always: true }, false);
  const content = { name: "Reviews", instructions: "Keep them small.", always: true };
  await admin.ok("POST", "/organization/skills", { content, approve: false });
  const page = await openConsole(team, "attention");
  await expectText(page.getByRole("link", { name: /^Attention/ })).toMatch(/\b2$/);
  await button(card(page, "The organization's skill: Reviews"), "Approve").click();
  await button(card(page, "Skill: Migrations"), "Approve").click();
  await expectText(page.getByRole("main")).toContain("Nothing waits for you");
  const { text } = await admin.ok("POST", `/workspaces/${team.id}/brief`, { intent: "Anything" });
  expect(text).toContain("Add first.");
  expect(text).toContain("Keep them small.");
});
