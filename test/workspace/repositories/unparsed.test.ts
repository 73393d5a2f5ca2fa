import { expect, test } from "vitest";
import {
  DEFAULT_ROW,
  findBranch,
  isWanted,
  wantIndexOnce,
} from "../../../src/workspace/repositories/branches.js";
import { createRepository } from "../../support/repositories.js";
import { DATABASES, startService } from "../../support/service.js";
import { eventually } from "../../support/wait.js";

const shop = createRepository({
  "slow.ts": `import "./tax.js";\n${"export const refund = [1, 2, 3];\n".repeat(30_000)}`,
  "tax.ts": "export const SEPARATOR = `a\0b`;\nexport function tax(between = `\0`) {}",
});

test.each(DATABASES)(
  "on %s, answers name a failed parse, and queue one more try",
  async (database) => {
    const env = { MADEBOOK_MAX_PARSE_MILLISECONDS: "100" };
    const { admin, service } = await startService({ database, env });
    const workspace = await admin.createWorkspace();
    const { id } = await admin.connect(workspace, shop.path);
    const failedRuns = async () => {
      await eventually(async () => {
        expect(isWanted(await findBranch(service.database, id, DEFAULT_ROW))).toBe(false);
      });
      return (await service.indexes.openRepository(id)).index.label.failedParses.runs;
    };

    const warnings = expect.arrayContaining([
      expect.stringContaining("slow.ts (too slow to parse)"),
    ]);
    const gaps = { unparsed: [{ path: "slow.ts", reason: "parse-timeout" }], warnings };
    const impact = await admin.ok("POST", `/repositories/${id}/impact`, { files: ["tax.ts"] });
    expect(impact).toMatchObject({ complete: false, ...gaps });
    expect(await failedRuns()).toBe(2);

    // A slow reader, such as the brain's, may come to the same wish after the try is over.
    const row = await findBranch(service.database, id, DEFAULT_ROW);
    await wantIndexOnce(service, { ...row, wanted: row.wanted - 1, handled: row.handled - 1 });

    expect(await admin.ok("GET", `/repositories/${id}/graph`)).toMatchObject(gaps);
    for (const route of ["selection", "brief"]) {
      const answer = await admin.ok("POST", `/workspaces/${workspace}/${route}`, { intent: "tax" });
      expect(answer).toMatchObject({
        warnings,
        text: expect.stringContaining("tax(between = `␀`)"),
      });
    }
    expect(await failedRuns()).toBe(2);
    await admin.reindex(id);
    expect(await failedRuns()).toBe(3);
  },
);
