import { expect, test } from "vitest";
import { type Warning, wordWarnings } from "../../src/model/warnings.js";

const lacking = (repository: string, isBeingIndexed = false): Warning => ({
  kind: "other-branch",
  repository,
  asked: "fix",
  fallback: "main",
  isBeingIndexed,
  cause: null,
});

test("repositories that lack a branch share a warning, unless more is to be said of one", () => {
  expect(
    wordWarnings([lacking("api"), lacking("shop", true), lacking("docs"), lacking("web")]),
  ).toEqual([
    "There is no index of branch fix in api, docs, web, so this answer comes from their default branches.",
    "shop has no index of branch fix, so this answer comes from its default branch, main. The branch is being indexed.",
  ]);
});
