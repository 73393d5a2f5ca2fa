import { execFileSync } from "node:child_process";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { folderBytes, measure } from "./measure.js";
import type { Tool } from "./tools.js";

export interface Round {
  readonly cold: number;
  readonly change: number;
  readonly query: number;
  readonly peakBytes: number;
  readonly indexBytes: number;
}

export interface Checkout {
  readonly folder: string;
  readonly commit: string;
  /** The file that each round changes. */
  readonly changedPath: string;
}

const SYMBOL = "benchmarkAddedFunction";
const IDENTITY = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"];

export function git(folder: string, ...args: string[]): string {
  return execFileSync("git", [...IDENTITY, "-c", "gc.auto=0", "-C", folder, ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

/** Clones the repository, and picks a source file that is larger than nine in ten. */
export function checkOut(repository: string, folder: string): Checkout {
  git(".", "clone", "--quiet", "--shared", repository, folder);
  const sources = git(folder, "ls-tree", "-r", "--format=%(objectsize) %(path)", "HEAD")
    .split("\n")
    .filter((line) => /\.(ts|py)$/.test(line) && !/test|\.d\.ts|\.gen\.|example|e2e|"/.test(line))
    .sort((left, right) => parseInt(left) - parseInt(right));
  const line = sources[Math.floor(sources.length * 0.9)];
  if (line === undefined) throw new Error(`${repository} has no TypeScript or Python to change.`);
  const commit = git(folder, "rev-parse", "HEAD").trim();
  return { folder, commit, changedPath: line.slice(line.indexOf(" ") + 1) };
}

/** Indexes from nothing, commits one new function, updates, and asks for that function. */
export async function runRound(
  tool: Tool,
  { folder, commit, changedPath }: Checkout,
  aim: "time" | "memory",
): Promise<Round> {
  try {
    const cold = await measure(tool.cold, folder, aim);
    const indexBytes = folderBytes(tool.stateFolder);
    appendFileSync(
      join(folder, changedPath),
      changedPath.endsWith(".py")
        ? `\ndef ${SYMBOL}():\n    return 1\n`
        : `\nexport function ${SYMBOL}() {\n  return 1;\n}\n`,
    );
    git(folder, "commit", "--quiet", "--message", "Add a function", changedPath);
    const change = await measure(tool.update, folder, aim);
    const query = await measure(tool.query(SYMBOL, changedPath), folder, aim);
    if (!query.output.includes(changedPath)) throw new Error(`It did not find ${changedPath}.`);
    return {
      cold: cold.seconds,
      change: change.seconds,
      query: query.seconds,
      peakBytes: Math.max(cold.peakBytes, change.peakBytes, query.peakBytes),
      indexBytes,
    };
  } finally {
    rmSync(tool.stateFolder, { recursive: true, force: true });
    git(folder, "reset", "--quiet", "--hard", commit);
  }
}
