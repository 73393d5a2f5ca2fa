import { expect, test } from "vitest";
import { selectFiles } from "../../../src/engine/selection/select.js";
import { indexOf } from "../../support/indexes.js";

const FILES = {
  "src/refund.ts": "export function issueRefund(refund) {\n  return refund;\n}\n",
  ...Object.fromEntries(
    ["a", "b", "c", "d", "e", "f"].map((name) => [`src/${name}.ts`, "// Shows a refund.\n"]),
  ),
  "schema/tables.sql": "create table ledger (id int);\n",
  "test/money.test.ts": "test('sums', () => {});\n",
};

/** Of ten commits to refund.ts, `shared` also change `other`. */
async function selectedWith(other, shared) {
  const commits = Array.from({ length: 10 }, (_, at) => ({
    message: `Step ${at}`,
    paths: ["src/refund.ts", ...(at < shared ? [other] : [])],
  }));
  const index = await indexOf(FILES, { commits });
  const request = {
    task: "Fix `issueRefund` for a partial refund",
    files: [],
    symbols: [],
    limit: 40,
  };
  return selectFiles([{ name: "shop", branch: null, index }], request).files;
}

test("a file that most changes to the best match also change follows the first four", async () => {
  expect((await selectedWith("schema/tables.sql", 8))[4]).toMatchObject({
    path: "schema/tables.sql",
    via: "hop",
    reason: "changed with src/refund.ts in 8 of its last 10 commits",
  });
});

test.each([
  ["a file that changes with it only now and then", "schema/tables.sql", 5],
  ["a test", "test/money.test.ts", 10],
])("%s is no companion", async (_, other, shared) => {
  const reasons = (await selectedWith(other, shared)).map(({ reason }) => reason);
  expect(reasons.join("\n")).not.toContain("of its last");
});
