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
  const { repository, reindex } = await team.connect({
    ...SHOP,
    "README.md": `# Shop\n\n${PURPOSE}\n`,
  });
  const page = await openConsole(team, "brain");
  const proposal = page.getByRole("listitem").filter({ hasText: PURPOSE });
  await proposal.waitFor();
  const context = async () => {
    await compileBrief(page, "Add a refund limit");
    return readSection(page, "Workspace and context");
  };
  return { page, proposal, context, repository, reindex };
}

test("a proposal stands beside its evidence, and enters the brief once confirmed", async () => {
  const { page, proposal, context } = await openProposals();
  await expectText(proposal).toContain("README.md:3");
  expect(await context()).not.toContain(PURPOSE);

  await go(page, "Brain");
  await button(proposal, "Confirm").click();
  await proposal.waitFor({ state: "detached" });
  await go(page, "Brief");
  expect(await field(page, "Task").inputValue()).toBe("Add a refund limit");
  expect(await context()).toContain(PURPOSE);
});

test("a rejected proposal can still be confirmed, and asks for a look once untrue", async () => {
  const { page, proposal, context, repository, reindex } = await openProposals();
  await button(proposal, "Reject").click();
  await proposal.waitFor({ state: "detached" });
  await go(page, "Rejected");
  await button(proposal, "Confirm after all").click();
  await proposal.waitFor({ state: "detached" });
  expect(await context()).toContain(PURPOSE);

  await go(page, "Attention");
  repository.commit({ "README.md": "# Shop\n" });
  await reindex();
  await page.getByRole("link", { name: "1 confirmed entry" }).click();
  await expectText(proposal).toContain("evidence gone");
});

test("what history shows is drafted as a policy with one click", async () => {
  const { page, repository, reindex } = await openProposals();
  for (let number = 0; number < 10; number++) {
    repository.commit({ "models.py": `a = ${number}`, [`migrations/${number}.sql`]: "" });
  }
  await reindex();
  await button(page, "Draft a policy").click();
  await expectText(page.getByRole("main")).toContain("comes with one to");
  await button(page, "Approve").waitFor();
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
