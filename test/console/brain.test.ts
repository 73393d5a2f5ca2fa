import { beforeAll, expect, test } from "vitest";
import type { Api } from "../support/api.js";
import { startService } from "../support/service.js";
import { SHOP, Team } from "../support/sessions.js";
import {
  button,
  card,
  compileBrief,
  expectText,
  field,
  go,
  openConsole,
  readSection,
  submit,
} from "./browser.js";

const PURPOSE = "Shop lets small brands sell online without running their own payments.";

let admin: Api;
beforeAll(async () => void ({ admin } = await startService()));

async function openProposals() {
  const team = await Team.create(admin);
  await team.connect({ ...SHOP, "README.md": `# Shop\n\n${PURPOSE}\n` });
  const page = await openConsole(team, "brain");
  const proposal = page.getByRole("listitem").filter({ hasText: PURPOSE });
  await proposal.waitFor();
  const context = async () => {
    await compileBrief(page, "Add a refund limit");
    return readSection(page, "Workspace and context");
  };
  return { page, proposal, context };
}

test("a proposal stands beside its evidence, and enters the brief once confirmed", async () => {
  const { page, proposal, context } = await openProposals();
  await expectText(proposal).toContain("README.md:3");
  expect(await context()).not.toContain(PURPOSE);

  await go(page, "Brain");
  await button(proposal, "Confirm").click();
  await proposal.waitFor({ state: "detached" });
  expect(await context()).toContain(PURPOSE);
});

test("one is confirmed in other words, the rest rejected at once, and a part written", async () => {
  const { page, proposal, context } = await openProposals();
  await button(proposal, "Edit").click();
  await field(page, "Text").fill("A hosted shop.");
  await submit(page, "Confirm");
  await proposal.waitFor({ state: "detached" });

  await page.getByLabel(/^Select all/).check();
  await page.getByRole("button", { name: /^Reject \d+ selected/ }).click();
  await expectText(page.getByRole("main")).toContain("No proposal is waiting");

  await go(page, "Confirmed");
  await button(card(page, "Business constraints"), "Add").click();
  await field(page, "Text").fill("Invoices are never edited.");
  await submit(page, "Add");

  const text = await context();
  expect(text).toContain("A hosted shop.");
  expect(text).toContain("Invoices are never edited.");
  expect(text).not.toContain(PURPOSE);
  expect(text).not.toContain("TypeScript");
});
