import { expect, test } from "vitest";
import { runCli, runCliJson } from "../../support/cli.js";
import { createRepository } from "../../support/repositories.js";

test("the command prints proposals and their evidence with no server", async () => {
  const git = createRepository({ "go.mod": "module shop\n\ngo 1.22\n" });
  const { stdout } = await runCli(["brain", git.path]);
  expect(stdout).toContain(
    "## Technology stack\n- Stack: Go modules (package manager); Go 1.22 (toolchain)  [go.mod:1, go.mod:3]\n",
  );

  const { commit, proposals } = await runCliJson(["brain", git.path, "--json"]);
  expect(commit).toBe(git.head());
  expect(proposals).toContainEqual({
    part: "stack",
    category: null,
    text: "Stack: Go modules (package manager); Go 1.22 (toolchain)",
    folder: null,
    companion: null,
    evidence: [
      { path: "go.mod", line: 1, commit, quote: "module shop" },
      { path: "go.mod", line: 3, commit, quote: "go 1.22" },
    ],
  });
});
