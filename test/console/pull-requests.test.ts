import { expect, test } from "vitest";
import { hostedShop } from "../support/pull-requests.js";
import { startService } from "../support/service.js";
import { openConsole } from "./browser.js";

test("a lead goes from the queue to a pull request, reads why it fails, and allows it", async () => {
  const { team, checkout, open, becomes } = await hostedShop((await startService()).admin);
  await team.policy("hard_stop", { kind: "paths", paths: [".github/**"] }, "Workflows");
  checkout.branch("fix");
  const head = checkout.commit({ ".github/workflows/ci.yml": "on: push\n" });
  checkout.push();
  await open(head);
  await becomes(head, "failure");

  const page = await openConsole(team, "attention");
  await page.getByRole("link", { name: "shop #7 Refunds" }).click();
  expect(await page.getByRole("group", { name: "Reasons" }).innerText()).toContain("Hard stop.");
  expect(await page.getByRole("group", { name: "Places" }).innerText()).toContain(
    ".github/workflows/ci.yml:1",
  );
  await page.getByRole("button", { name: "Allow it" }).click();
  await becomes(head, "success");
  await page.getByRole("link", { name: "Pull requests" }).click();
  await page
    .getByRole("group", { name: "Pull requests" })
    .getByText("A lead has allowed 1 violation")
    .waitFor();
});
