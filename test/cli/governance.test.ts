import { readFileSync } from "node:fs";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { runCli, type RunOptions } from "../support/cli.js";
import { createRepository, temporaryFolder } from "../support/repositories.js";
import { startService, type TestService } from "../support/service.js";

const EXAMPLE = "examples/madebook.yaml";
const SHOP = { "packages/billing/refund.ts": "export function issueRefund() {}\n" };

let server: TestService;
let workspace: number;
beforeAll(async () => {
  server = await startService();
});
beforeEach(async () => {
  workspace = await server.admin.createWorkspace();
});

function madebook(args: string[], options: RunOptions = {}) {
  const env = {
    MADEBOOK_URL: server.url,
    MADEBOOK_TOKEN: server.admin.token,
    MADEBOOK_WORKSPACE: String(workspace),
  };
  return runCli(args, { env, ...options });
}

test("the example is applied once, and neither its export nor a UTF-16 copy changes anything", async () => {
  const dry = await madebook(["apply", EXAMPLE, "--dry-run"]);
  expect(dry.stdout).toContain("created\tpolicies\tnew-dependencies\n");
  expect(dry.stderr).toMatch(/Dry run: \d+ changes would be made/);
  expect(await madebook(["apply", EXAMPLE])).toMatchObject({ code: 0, stdout: dry.stdout });

  const utf16 = Buffer.from(`\ufeff${readFileSync(EXAMPLE, "utf8")}`, "utf16le");
  for (const input of [(await madebook(["export"])).stdout, utf16]) {
    expect(input.length).toBeGreaterThan(1_000);
    expect(await madebook(["apply", "-", "--prune"], { input })).toEqual({
      code: 0,
      stdout: "",
      stderr: "madebook: Nothing to change.\n",
    });
  }
});

test.each([
  ["the files show", "    categry: data", "rules/b.yml:4: decisions[0].categry: Unknown key"],
  ["the server finds", "    supersedes: z", "rules/b.yml:4: decisions[0].supersedes: There is no"],
])(
  "a mistake that %s is reported with its file and line, and nothing is applied",
  async (_, line, message) => {
    const cwd = temporaryFolder({
      "rules/a.yaml": "profile: { mission: Sell }\n",
      "rules/b.yml": `decisions:\n  - key: a\n    title: A\n${line}\n`,
    });
    const run = await madebook(["apply", "rules"], { cwd });
    expect(run).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
    expect((await server.admin.get(`/workspaces/${workspace}/profile`)).status).toBe(404);
  },
);

test("a file that is not there is named", async () => {
  expect(await madebook(["apply", "nowhere.yaml"])).toMatchObject({
    code: 1,
    stderr: "madebook: Cannot read nowhere.yaml: there is no such file.\n",
  });
});

test("a brief without a server says what the server's says", async () => {
  const { path } = createRepository(SHOP);
  await server.admin.connect(workspace, path);
  await madebook(["apply", EXAMPLE]);
  const args = ["brief", "Fix issueRefund", "--mission", "partial-refunds"];
  const served = await madebook(args);
  const preview = await runCli([...args, "--source", path, "--rulebook", EXAMPLE]);
  const withoutNames = (text: string) => text.replace(/^(Workspace|## Repository): .*/gm, "");
  expect(served).toMatchObject({ code: 0, stderr: "" });
  expect(served.stdout).toContain("### A refund is a new ledger row");
  expect(served.stdout).toContain("### Clause 3: unverified");
  expect(withoutNames(preview.stdout)).toBe(withoutNames(served.stdout));
});

test("a brief's warnings go to stderr, or into the JSON", async () => {
  const plain = await madebook(["brief", "Anything"]);
  const json = JSON.parse((await madebook(["brief", "Anything", "--json"])).stdout);
  expect(json.warnings).toHaveLength(2);
  expect(plain.stderr).toBe(json.warnings.map((line) => `madebook: ${line}\n`).join(""));
  expect(plain.stdout).toBe(`${json.text.trimEnd()}\n`);
});

test("the README's brief joins the example's rules to the example's code", async () => {
  const source = ["--source", "fixtures/shop", "--rulebook", EXAMPLE];
  const { stdout, stderr } = await runCli(["brief", "Refund part of an order", ...source]);
  expect(stderr).toBe("");
  expect(stdout).toContain("### Calling the payment provider");
  expect(stdout).toContain("### A refund is a new ledger row");
  expect(stdout).toContain("\n1. packages/billing/refund.ts");
});
