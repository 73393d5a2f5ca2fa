import type { Locator, Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import type { Api } from "../support/api.js";
import { startService } from "../support/service.js";
import { Team } from "../support/sessions.js";
import {
  PATIENCE,
  button,
  card,
  expectText,
  field,
  go,
  loaded,
  openConsole,
  submit,
} from "./browser.js";

let admin: Api;
beforeAll(async () => void ({ admin } = await startService()));

const read = ({ id }: Team, path: string) => admin.ok("GET", `/workspaces/${id}/${path}`);
const dialog = (page: Page) => page.getByRole("dialog");
const twoLeads = (team: Team, path: string, secondPath = path) =>
  Promise.all([openConsole(team, path), openConsole(team, secondPath, { failures: /409/ })]);

async function edit(scope: Page | Locator, page: Page, label: string, text: string, save: string) {
  await button(scope, "Edit").click();
  await field(page, label).fill(text);
  await submit(page, save);
}

test("a form that was open while its policy was retired does not bring it back unasked", async () => {
  const team = await Team.create(admin);
  await team.policy("hard_stop", { kind: "paths", paths: ["migrations/"] });
  const [first, second] = await twoLeads(team, "policies");
  await button(second, "Edit").click();
  await field(second, "Description").fill("A reason.");
  await button(first, "Retire").click();
  await submit(first, "Retire");

  await button(second, "Save and approve").click();
  await expectText(dialog(second).getByRole("alert")).toContain("retired by");
  await expectText(dialog(second)).toContain("took this out of force while you were editing");
  expect(await read(team, "policies/keep-out")).toMatchObject({ approved_version: null });

  await second.getByRole("button", { name: /let my next save go ahead/ }).click();
  await submit(second, "Save and approve");
  expect(await read(team, "policies/keep-out")).toMatchObject({ approved_version: 3 });
});

test("after a rejection the card and Edit start from what is in force, and Versions restores", async () => {
  const team = await Team.create(admin);
  await team.add("skills", { name: "Reviews", instructions: "Strict." });
  const [first, second] = await twoLeads(team, "skills");
  const skill = card(second, "Reviews");
  await edit(skill, second, "Instructions", "Lax.", "Save as draft");
  await expectText(skill).toContain("Approving this changes: Instructions");
  await button(skill, "Edit").click();
  await button(first, "Reject").click();
  await expectText(dialog(second)).toContain("rejected the draft while you were editing");
  await button(second, "Save and approve").click();
  await expectText(dialog(second).getByRole("alert")).toContain("rejected by");

  await expectText(card(first, "Reviews")).toMatch(/version 1 is in force[^]*Strict\./);
  await edit(card(first, "Reviews"), first, "Keywords", "diff, pull request", "Save and approve");
  expect((await read(team, "skills/reviews")).content).toMatchObject({
    instructions: "Strict.",
    keywords: ["diff", "pull request"],
  });

  await button(card(first, "Reviews"), "Versions").click();
  await button(first, "Restore version 1").click();
  await submit(first, "Save and approve");
  expect(await read(team, "skills/reviews")).toMatchObject({
    approved_version: 5,
    content: { keywords: [] },
  });
});

test("a decision is chosen to be superseded, and the queue says what approving ends", async () => {
  const team = await Team.create(admin);
  await team.add("decisions", { title: "Use REST" });
  const [first, second] = await twoLeads(team, "decisions");
  await button(second, "Edit").click();
  await button(first, "New decision").click();
  await field(first, "Title").fill("Use RCP");
  await field(first, "Supersedes").selectOption({ label: "Use REST (active)" });
  await submit(first, "Save as draft");
  await go(first, "Attention");
  await expectText(card(first, "Use RCP")).toContain("Approving this ends “Use REST”");
  await button(first, "Approve").click();

  await expectText(dialog(second)).toContain("took this out of force");
  await button(second, "Save and approve").click();
  await expectText(dialog(second).getByRole("alert")).toContain("superseded by");
  await second.getByRole("button", { name: /let my next save go ahead/ }).click();
  await submit(second, "Save and approve");

  await edit(card(second, "Use RCP"), second, "Title", "Use RPC", "Save as draft");
  const fix = card(first, "Decision: Use RPC");
  await expectText(fix).toContain("Approving this changes: Title");
  expect(await fix.innerText()).not.toContain("Approving this ends");
  await button(fix, "Approve").click();
  await fix.waitFor({ state: "detached" });
  expect((await read(team, "decisions?status=active")).decisions).toHaveLength(2);
});

test("a draft that another person rewrites on screen is not approved unread", async () => {
  const team = await Team.create(admin);
  await team.add("decisions", { title: "Use UTC" }, false);
  const [first, second] = await twoLeads(team, "decisions", "attention");
  await button(second, "Approve").waitFor();
  await edit(first, first, "Title", "Use local time", "Save as draft");
  await expectText(card(second, "Use local time")).toContain("changed while the page was open");
  expect(await button(second, "Approve").count()).toBe(0);
  await button(card(first, "Use local time"), "Approve").waitFor();

  await button(second, "I have read it").click();
  await button(second, "Approve").click();
  await expectText(card(first, "Use local time")).toContain("active");
});

test("a brain proposal shows the words that it replaces, as another person rewrites them", async () => {
  const team = await Team.create(admin);
  const manifest = (express: string) => ({
    "package.json": JSON.stringify({ dependencies: { express } }),
  });
  const { repository, reindex } = await team.connect(manifest("^4"));
  const [first, second] = await twoLeads(team, "brain");
  const row = (page: Page, text: string) => page.getByRole("listitem").filter({ hasText: text });
  await row(second, "Express ^4").waitFor();
  await button(row(first, "Express ^4"), "Confirm").click();
  await row(second, "Express ^4").waitFor({ state: "detached" });
  repository.commit(manifest("^5"));
  await reindex();
  const update = row(second, "Express ^5");
  await expectText(update).toMatch(/Confirming replaces this entry:\s+Stack: .*Express \^4/);
  await update.getByRole("checkbox").check();

  await go(first, "Confirmed");
  await edit(row(first, "Express ^4"), first, "Text", "Never add Express", "Save");
  await expectText(update).toMatch(/replaces a person's words:\s+Never add Express/);
  expect(await update.getByRole("checkbox").isChecked()).toBe(false);
  expect(await button(update, "Confirm").count()).toBe(0);
});

test("a slow double click rules on one row only", async () => {
  const team = await Team.create(admin);
  for (const title of ["One", "Two"]) await team.add("decisions", { title }, false);
  const page = await openConsole(team, "attention");
  const approve = (title: string) => button(card(page, title), "Approve");
  // The queue above the drafts moves them when it has loaded.
  await loaded(page);
  const place = await approve("One").boundingBox();
  const click = () => page.mouse.click(place.x + 10, place.y + 10);
  const sent: string[] = [];
  page.on("request", (request) => request.method() === "POST" && sent.push(request.url()));

  // The page's timers stand still, so that a busy machine cannot make the second click a late one.
  await page.evaluate(`{
    const later = setTimeout;
    window.setTimeout = (run, milliseconds) => later(run, milliseconds > 1000 ? 1e6 : milliseconds);
  }`);
  await click();
  await expect.poll(() => approve("Two").boundingBox(), PATIENCE).toEqual(place);
  await click();
  await button(card(page, "Two"), "Reject").click();
  await card(page, "Two").waitFor({ state: "detached" });
  expect(sent.map((url) => url.split("/decisions/")[1])).toEqual(["one/approve", "two/reject"]);
});

test.each(["", "A second thought."])(
  "saving %j after a lost reply makes no second policy",
  async (description) => {
    const team = await Team.create(admin);
    const page = await openConsole(team, "policies", { failures: /ERR_FAILED/ });
    await button(page, "New policy").click();
    await field(page, "Name").fill("Migrations stay");
    await field(page, "Paths").fill("migrations/, db/*.{sql,ts}");
    let isLost = false;
    await page.route("**/policies", async (route) => {
      if (isLost || route.request().method() !== "POST") return route.continue();
      isLost = true;
      await route.fetch();
      await route.abort();
    });
    await button(page, "Save and approve").click();
    await dialog(page).getByRole("alert").waitFor();
    await field(page, "Description").fill(description);
    await submit(page, "Save and approve");
    expect((await read(team, "policies")).policies).toMatchObject([
      {
        status: "approved",
        content: { description, trigger: { paths: ["migrations/", "db/*.{sql,ts}"] } },
      },
    ]);
  },
);

test("a pinned skill shows the version that briefs get", async () => {
  const team = await Team.create(admin);
  const save = (path: string, version: number, content: object) =>
    admin.ok("PUT", `/workspaces/${team.id}/${path}`, { version, content, approve: true });
  await save("skills/reviews", 0, { name: "Reviews", instructions: "The old way." });
  await save("skills/reviews", 1, { name: "Reviews", instructions: "The new way." });
  await save("skill-router", 0, { pins: [{ skill: "reviews", version: 1 }] });
  const page = await openConsole(team, "skills");
  await expectText(card(page, "Reviews")).toMatch(/pinned reviews version 1 [^]*The old way\./);
});
