import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { CLI_PATH, runCli, runCliJson } from "../support/cli.js";
import { createRepository, temporaryFolder } from "../support/repositories.js";

/** Runs the command, and tells what V8 made of the bytecode that it was given. */
function bytecodeIn(args: string[], nodeFlags: string[] = []) {
  const program = `
    const vm = process.getBuiltinModule("node:vm");
    vm.Script = class extends vm.Script {
      constructor(source, options) {
        super(source, options);
        console.error("rejected:", this.cachedDataRejected);
      }
    };
    process.execArgv = [];
    process.argv = ["node", "madebook", ...${JSON.stringify(args)}];
    await import("${pathToFileURL(CLI_PATH)}");`;
  const options = { input: program, encoding: "utf8" } as const;
  return spawnSync(process.execPath, [...nodeFlags, "--input-type=module"], options);
}

test.each(["select", "index", "graph", "refs", "impact"])(
  "%s runs from the build's bytecode, and is the command that the whole program has",
  async (name) => {
    const { stdout, stderr } = bytecodeIn([name, "--help"]);
    expect(stderr).toBe("rejected: false\n");
    expect(stdout).toBe((await runCli(["help", name])).stdout);
  },
);

test("bytecode that V8 refuses costs only time", () => {
  const { stdout, stderr, status } = bytecodeIn(["select", "--help"], ["--no-opt"]);
  expect(stderr).toBe("rejected: true\n");
  expect(stdout).toContain("Usage: madebook select");
  expect(status).toBe(0);
});

test("an answer that was made while git checked the checkout is dropped after any edit", async () => {
  const shop = createRepository({ "tax.ts": "export function oldRate() {}\n" });
  const options = { home: temporaryFolder(), cwd: shop.path };
  await runCliJson(["index", "."], options);
  // The last index has no such symbol, so asking it fails.
  shop.write({ "tax.ts": "export function newRate() {}\n" });
  const { definitions } = await runCliJson(["refs", ".", "newRate"], options);
  expect(definitions).toMatchObject([{ path: "tax.ts" }]);
  shop.write({ "refund.ts": "export function issueRefund() {}\n" });
  const { files } = await runCliJson(["select", ".", "issueRefund is wrong"], options);
  expect(files[0].path).toBe("refund.ts");
  expect(await runCli(["refs", ".", "oldRate"], options)).toMatchObject({ code: 1, stdout: "" });
});
