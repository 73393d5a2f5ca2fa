import { execFileSync } from "node:child_process";

export function git(clone: string, args: readonly string[], input = ""): string {
  return execFileSync("git", ["-C", clone, ...args], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
}

/** Oldest first. Commits that the clone lacks are left out. */
export function inDateOrder(clone: string, commits: readonly string[]): string[] {
  const args = ["rev-list", "--no-walk=sorted", "--reverse", "--ignore-missing", "--stdin"];
  return git(clone, args, `${commits.join("\n")}\n`)
    .split("\n")
    .filter(Boolean);
}
