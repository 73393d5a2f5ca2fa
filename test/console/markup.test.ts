import { expect, test } from "vitest";
import { startService } from "../support/service.js";
import { Team } from "../support/sessions.js";
import { button, card, compileBrief, expectText, go, openConsole, readSection } from "./browser.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const FOLDER = "<b>100% #1?";

test("markup in a file name or a report shows as text", async () => {
  const team = await Team.create((await startService()).admin);
  const path = `${FOLDER}/${MARKUP}.ts`;
  await team.connect({
    [path]: `import "./tax.js";\nexport function issueRefund() {}\n`,
    [`${FOLDER}/tax.ts`]: "export const rate = 1;\n",
    [`${MARKUP}.png`]: new Uint8Array([0, 1, 2, 0]),
  });
  const session = await team.start({ label: MARKUP, intent: MARKUP });
  await session.report({
    files: [{ path, change_kind: "modified" }],
    rationale: `Because ${MARKUP}`,
    evidence: [{ kind: "browser", label: MARKUP, status: "passed" }],
  });
  await session.call("decision-requests", { title: "Which?", question: `Or \`${MARKUP}\`?` });

  const page = await openConsole(team, "repositories");
  const main = page.getByRole("main");
  const shows = async (text: string, place = main) => {
    await expectText(place).toContain(text);
    expect(await main.locator("img, b").count()).toBe(0);
  };

  await main.getByRole("link", { name: "shop" }).click();
  await go(page, "Skipped files");
  await shows(`${MARKUP}.png`);
  await go(page, "Module graph");
  await main.getByRole("button", { name: FOLDER }).click();
  await button(page.getByRole("group", { name: "Module graph" }), `${MARKUP}.ts`).click();
  await shows("tax.ts", card(page, path));

  await compileBrief(page, "issueRefund");
  await shows(path, card(page, "Ranked files"));
  expect(await readSection(page, "Repository")).toContain(MARKUP);

  await go(page, "Attention");
  await shows(`Or \`${MARKUP}\`?`);
  await go(page, "Sessions");
  await shows(`${MARKUP}.ts`);
  await main.getByRole("link", { name: MARKUP }).click();
  await shows(path, card(page, "Changes"));
  await shows(MARKUP, card(page, "Evidence gate"));
  await go(page, "Timeline");
  await shows(`Because ${MARKUP}`);
  await go(page, "Reports");
  await shows(`${MARKUP}: passed`);
});
