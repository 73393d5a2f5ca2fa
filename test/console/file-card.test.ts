import { expect, test } from "vitest";
import { createRepository } from "../support/repositories.js";
import { startService } from "../support/service.js";
import { SHOP, Team } from "../support/sessions.js";
import { button, card, expectText, go, openConsole } from "./browser.js";

test("a file's card does not take unread imports for none", async () => {
  const team = await Team.create((await startService()).admin);
  await team.connect({ "Tax.groovy": "class Tax", "Cart.groovy": "val tax = Tax()" });
  const page = await openConsole(team, "repositories");
  await page.getByRole("main").getByRole("link", { name: "shop" }).click();
  await go(page, "Module graph");
  await button(page.getByRole("main"), "Tax.groovy").click();
  await expectText(card(page, "Tax.groovy")).toMatch(
    /A change reaches\s*not known\s+Imports\s+none known\s+Imported by\s+none known/,
  );
  await expectText(card(page, "Tax.groovy")).toContain("what depends on Tax.groovy is not known");
});

test("a file's card has its links in every folder, and each of them opens", async () => {
  const team = await Team.create((await startService()).admin);
  const odd = "test/100% a+b?#.test.ts";
  await team.connect({ ...SHOP, [odd]: `import "../src/checkout.js";\nimport "./gone.js";\n` });
  const page = await openConsole(team, "repositories/1/graph/src");
  const open = (from: string, path: string) =>
    card(page, from).getByRole("link", { name: path, exact: true }).click();
  await button(page.getByRole("main"), "checkout.ts").click();
  await open("src/checkout.ts", "src/billing/index.ts");
  await expectText(card(page, "src/billing/index.ts")).toMatch(
    /Imports 1 file\s+src\/billing\/refund\.ts re-export\s+Imported by 2 files\s+src\/checkout\.ts\s+src\/report\.ts/,
  );
  await expectText(page.getByRole("navigation", { name: "Folder" })).toContain("billing");

  await page.getByText("3 files, 1 test among them").click();
  await open("src/billing/index.ts", odd);
  await page.reload();
  await expectText(card(page, odd)).toMatch(
    /src\/checkout\.ts\s+Imported by\s+no file\s+Not resolved\s+\.\/gone\.js/,
  );
  await page.goBack();
  await button(card(page, "src/billing/index.ts"), "Close").click();
  expect(page.url()).toMatch(/graph\/src\/billing$/);
});

test("a file's card lists the uses of a definition, and each of them opens", async () => {
  const team = await Team.create((await startService()).admin);
  await team.connect({
    "tax.ts": "export function vat() {}\nexport function unused() {}\n",
    "cart.ts": `import { vat } from "./tax.js";\nexport function total() {\n  return vat();\n}\n`,
  });
  const page = await openConsole(team, "repositories/1/graph-file/tax.ts");
  const tax = card(page, "tax.ts");
  await tax.getByRole("combobox").selectOption("unused");
  await expectText(tax).toContain("0 uses. The list is complete.");
  await tax.getByRole("combobox").selectOption("vat");
  await expectText(tax).toMatch(
    /2 uses\. The list is complete\.\s+cart\.ts:1 import\s+cart\.ts:3 call in total/,
  );
  await tax.getByRole("link", { name: "cart.ts:3" }).click();
  await expectText(card(page, "cart.ts")).toContain("Choose among 1 definition");
});

test("a file's card leads to its users in another repository", async () => {
  const team = await Team.create((await startService()).admin);
  await team.connect({
    "package.json": `{ "name": "tax" }`,
    "index.ts": "export function vat() {}\n",
  });
  const web = createRepository(
    { "cart.ts": `import { vat } from "tax";\nvat();\n` },
    { name: "web" },
  );
  await team.admin.connect(team.id, web.path);
  const page = await openConsole(team, "repositories/1/graph-file/index.ts");
  await expectText(card(page, "index.ts")).toMatch(
    new RegExp(`Also used by\\s+cart\\.ts in web at ${web.head().slice(0, 7)}, tax`),
  );
  await card(page, "index.ts").getByRole("link", { name: "cart.ts", exact: true }).click();
  await expectText(card(page, "cart.ts")).toMatch(/Also uses\s+index\.ts in shop/);
});
