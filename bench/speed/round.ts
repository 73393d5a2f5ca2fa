import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { foldersAbove } from "../../src/model/paths.js";
import { type Command, folderBytes, measure } from "./measure.js";
import type { Tool } from "./tools.js";

export type Timing = "cold" | "change" | "manifest" | "query" | "refs";

export interface Round {
  /** Without what the tool or the repository does not have. */
  readonly seconds: Partial<Record<Timing, number>>;
  readonly peakBytes: number;
  readonly indexBytes: number;
}

export interface Checkout {
  readonly folder: string;
  readonly commit: string;
  /** The file that each round changes. */
  readonly changedPath: string;
  /** A function of that file, whose uses are asked for. */
  readonly usedSymbol: string;
  /** The package.json of that file's package. */
  readonly manifestPath: string | undefined;
}

const SYMBOL = "benchmarkAddedFunction";
/** Of several words, and so likely to be the only one of its name. */
const FUNCTION = /^(?:export (?:async )?function|def) ([a-z]+[A-Z_]\w+)/gm;
const MOST_CANDIDATES = 5;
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
  const changedPath = line.slice(line.indexOf(" ") + 1);
  const usedSymbol = mostUsedFunction(folder, changedPath) ?? SYMBOL;
  const manifestPath = foldersAbove(changedPath)
    .map((above) => join(above, "package.json"))
    .find((path) => git(folder, "ls-files", path) !== "");
  return { folder, commit, changedPath, usedSymbol, manifestPath };
}

/** By the number of files that have its name. */
function mostUsedFunction(folder: string, path: string): string | undefined {
  const functions = [...readFileSync(join(folder, path), "utf8").matchAll(FUNCTION)];
  const counted = functions.slice(0, MOST_CANDIDATES).map(([, name]) => ({
    name,
    files: git(folder, "grep", "-lwF", name!).split("\n").length,
  }));
  return counted.sort((left, right) => right.files - left.files)[0]?.name;
}

function addDependency(file: string): void {
  const manifest = JSON.parse(readFileSync(file, "utf8")) as { dependencies?: object };
  manifest.dependencies = { ...manifest.dependencies, "benchmark-dependency": "^1.0.0" };
  writeFileSync(file, JSON.stringify(manifest, undefined, 2));
}

/**
 * Indexes from nothing, commits one new function, updates, and asks for that function and for the
 * uses of an old one. Then it commits one new dependency, and updates again.
 */
export async function runRound(
  tool: Tool,
  { folder, commit, changedPath, usedSymbol, manifestPath }: Checkout,
  aim: "time" | "memory",
): Promise<Round> {
  const seconds: Round["seconds"] = {};
  let peakBytes = 0;
  const run = async (timing: Timing, command: Command, expected = ""): Promise<void> => {
    const measured = await measure(command, folder, aim);
    if (!measured.output.includes(expected)) throw new Error(`It did not find ${expected}.`);
    seconds[timing] = measured.seconds;
    peakBytes = Math.max(peakBytes, measured.peakBytes);
  };
  try {
    await run("cold", tool.cold);
    const indexBytes = folderBytes(tool.stateFolder);
    appendFileSync(
      join(folder, changedPath),
      changedPath.endsWith(".py")
        ? `\ndef ${SYMBOL}():\n    return 1\n`
        : `\nexport function ${SYMBOL}() {\n  return 1;\n}\n`,
    );
    git(folder, "commit", "--quiet", "--message", "Add a function", changedPath);
    await run("change", tool.update);
    await run("query", tool.query(SYMBOL, changedPath), changedPath);
    if (tool.refs) await run("refs", tool.refs(usedSymbol), changedPath);
    if (tool.readsManifests && manifestPath !== undefined) {
      addDependency(join(folder, manifestPath));
      git(folder, "commit", "--quiet", "--message", "Add a dependency", manifestPath);
      await run("manifest", tool.update);
    }
    return { seconds, peakBytes, indexBytes };
  } finally {
    rmSync(tool.stateFolder, { recursive: true, force: true });
    git(folder, "reset", "--quiet", "--hard", commit);
  }
}
