import { expect, test } from "vitest";
import { reportInput } from "../../../../src/protocol/sessions/inputs.js";
import { violationsOf } from "../../../../src/workspace/governance/violations.js";
import {
  NO_FOOTPRINT,
  changesIn,
  extendFootprint,
} from "../../../../src/workspace/sessions/rules/footprint.js";
import { constitution, policy } from "../../../support/governance.js";

function footprintOf(reports: object[], toFix: string[] = []) {
  return reports
    .map((report) => changesIn(reportInput.parse(report), "/home/a/shop"))
    .reduce((sum, changes) => extendFootprint(sum, changes, new Set(toFix)), NO_FOOTPRINT);
}

const files = (...paths: string[]) => ({ files: paths.map((path) => ({ path, lines_added: 6 })) });
const added = (...names: string[]) => ({ dependencies_added: names.map((name) => ({ name })) });

test.each([
  [{ kind: "paths", paths: ["db/"], except: ["*.md"] }, files("db/a.sql", "db/a.md"), ["db/a.sql"]],
  [{ kind: "paths", paths: ["/db"], changes: ["deleted"] }, files("db/a.sql"), []],
  [
    { kind: "paths", paths: ["/db"] },
    files("/home/a/shop/db/a", "src/../db/b", ".\\db\\c"),
    ["db/a", "db/b", "db/c"],
  ],
  [{ kind: "dependency_added", except: ["@acme/*"] }, added("@acme/db", "left-pad"), ["left-pad"]],
  [
    { kind: "dependency_added", names: ["requests"] },
    added("Requests[socks]>=2"),
    ["Requests[socks]>=2"],
  ],
  [
    { kind: "contract_changed", paths: ["api/"] },
    {
      symbols: [
        { symbol: "a", path: "api/a.ts", change_kind: "removed" },
        { symbol: "b", path: "api/a.ts" },
        { symbol: "c", path: "web/a.ts", contract_changed: true },
      ],
    },
    ["a"],
  ],
  [{ kind: "size", max_files: 2, max_lines: 11 }, files("a", "b"), ["more than 11 lines"]],
  [
    { kind: "missing_companion", paths: ["src/"], companions: ["test/"] },
    files("src/a"),
    ["src/a"],
  ],
  [
    { kind: "missing_companion", paths: ["src/"], companions: ["test/"] },
    files("src/a", "test/a"),
    [],
  ],
  [{ kind: "branch", names: ["main"] }, files("a"), ["main"]],
  [{ kind: "branch", names: ["main"] }, {}, []],
])("the trigger %j on %j", (trigger, report, subjects) => {
  const governance = { policies: [policy({ trigger })], constitution: undefined };
  const found = violationsOf(governance, footprintOf([report]), "main");
  expect(found.flatMap((violation) => violation.subjects)).toEqual(subjects);
});

test("a do-not-use list binds when its rule is enforced, and only warns in a draft", () => {
  const rules = [
    { title: "Dates", ruling: "No.", do_not_use: ["moment", "Legacy*"] },
    { title: "Taste", ruling: "No.", do_not_use: ["lodash"], enforced: false },
  ];
  const symbols = [{ symbol: "LegacyClient" }, { symbol: "LegacyPool", change_kind: "removed" }];
  const footprint = footprintOf([{ ...added("moment@2", "momentum", "lodash"), symbols }]);
  const check = (approved: boolean) =>
    violationsOf(
      { policies: [], constitution: constitution({ rules }, { approved }) },
      footprint,
      null,
    );
  expect(check(true)).toMatchObject([
    { action: "remediate", subjects: ["moment@2", "LegacyClient"] },
  ]);
  expect(check(false)).toMatchObject([{ action: "warn" }]);
});

test("a file leaves the footprint when it is restored, or added and then deleted", () => {
  const zero = { lines_added: 0, lines_removed: 0 };
  const footprint = footprintOf([
    { files: [{ path: "a" }, { path: "b", change_kind: "added" }, { path: "c", ...zero }] },
    { files: [{ path: "a", ...zero }, { path: "b" }] },
    { files: [{ path: "b", change_kind: "deleted" }] },
  ]);
  expect(footprint.files.map(({ path }) => path)).toEqual(["c"]);
});

test("only when told to does the model take a dependency out by naming its manifest", () => {
  const dependencies_added = [{ name: "moment", manifest_path: "package.json" }];
  const reports = [{ dependencies_added }, files("package.json")];
  expect(footprintOf(reports, ["moment"]).dependencies).toEqual([]);
  expect(footprintOf(reports).dependencies).toEqual(dependencies_added);
});

test("a later edit of its body does not hide that a symbol changed shape", () => {
  const { symbols } = footprintOf([
    { symbols: [{ symbol: "a", change_kind: "signature_changed" }] },
    { symbols: [{ symbol: "a" }] },
  ]);
  expect(symbols).toMatchObject([{ change_kind: "signature_changed" }]);
});
