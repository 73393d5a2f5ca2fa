import { expect, test } from "vitest";
import { changesSince } from "../../../src/workspace/brief/changes.js";
import { decision, entry } from "../../support/governance.js";
import { briefOf, sectionText, type World } from "./briefs.js";

const changes = (before: World, after: World) => changesSince(briefOf(before), briefOf(after), []);

test("an entry that leaves the security rules is not left among them", () => {
  const [rule, other] = [entry("security", "No cards in logs"), entry("product", "A shop")];
  const after = { brain: [other, { ...rule, part: "standards" as const }] };
  const { text, unchanged } = changes({ brain: [other, rule] }, after);
  expect(text).toContain(sectionText(briefOf(after), 5).trimEnd());
  expect(unchanged.join()).not.toContain("Workspace");
});

test("of two decisions with one title, neither passes for the other", () => {
  const first = decision({ title: "Rounding", rationale: "Up, in carts" });
  const second = decision({ title: "Rounding", rationale: "Down, in refunds" });
  const [one, both] = [{ decisions: [first] }, { decisions: [first, second] }];
  expect(changes(one, both).text).toMatch(/Up, in carts[^]*Down, in refunds/);
  expect(changes(both, one).text).toContain("Up, in carts");
});
