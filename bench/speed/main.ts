// Times this build, and optionally its peers, in turn on the same commits. docs/performance.md
// gives the method.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { Command } from "commander";
import { messageOf } from "../../src/model/errors.js";
import { generateRepository } from "./generated-repository.js";
import { type Checkout, checkOut, type Round, runRound } from "./round.js";
import { madebook, peers, type Tool } from "./tools.js";

const program = new Command("npm run bench --")
  .argument("[repositories...]", "git repositories on this machine; this one unless told")
  .option("--generated <files...>", "also generate repositories of these sizes")
  .option("--runs <count>", "timed rounds for each tool", "5")
  .option("--peers <folder>", "where the peers' npm packages are installed")
  .option("--peer-node <path>", "the Node.js that runs the peers", process.execPath)
  .option("--tools <pattern>", "only the tools whose names match", "")
  .parse();
const options = program.opts<{
  generated?: string[];
  runs: string;
  peers?: string;
  peerNode: string;
  tools: string;
}>();

interface Result {
  readonly tool: Tool;
  /** The first samples memory and warms the disk cache. The others are timed. */
  readonly rounds: Round[];
  failure?: string;
}

type Timing = "cold" | "change" | "query";
const TIMINGS: readonly Timing[] = ["cold", "change", "query"];

function secondsOf({ rounds }: Result, timing: Timing): number[] {
  return rounds
    .slice(1)
    .map((round) => round[timing])
    .sort((left, right) => left - right);
}

function median(sorted: readonly number[]): number {
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

function rowOf(result: Result, ours: Result): string[] {
  if (result.failure !== undefined) return [result.tool.name, `failed: ${result.failure}`];
  const times = TIMINGS.map((timing) => {
    const seconds = secondsOf(result, timing);
    const spread = `${seconds[0]!.toFixed(2)}–${seconds.at(-1)!.toFixed(2)}`;
    return `${median(seconds).toFixed(2)} s (${spread})`;
  });
  const ratios = TIMINGS.map((timing) =>
    (median(secondsOf(ours, timing)) / median(secondsOf(result, timing))).toFixed(2),
  );
  const { peakBytes, indexBytes } = result.rounds[0]!;
  const sizes = [`${(peakBytes / 1e6).toFixed(0)} MB`, `${(indexBytes / 1e6).toFixed(1)} MB`];
  return [result.tool.name, ...times, ...sizes, result === ours ? "" : ratios.join(" / ")];
}

async function compare(tools: readonly Tool[], checkout: Checkout): Promise<void> {
  const results = tools.map((tool): Result => ({ tool, rounds: [] }));
  for (let round = 0; round <= Number(options.runs); round++) {
    for (const result of results.filter(({ failure }) => failure === undefined)) {
      try {
        result.rounds.push(await runRound(result.tool, checkout, round === 0 ? "memory" : "time"));
      } catch (error) {
        result.failure = messageOf(error).replace(/\s+/g, " ");
        process.exitCode = 1;
      }
    }
  }
  const head = ["", "Cold", "One-file change", "Query", "Peak memory", "Index", "Ours / this"];
  const rows = [
    head,
    head.map(() => "---"),
    ...results.map((result) => rowOf(result, results[0]!)),
  ];
  for (const row of rows) console.log(`| ${row.join(" | ")} |`);
}

async function benchmark(name: string, repository: string, scratch: string): Promise<void> {
  const checkout = checkOut(repository, join(scratch, "checkout"));
  const home = join(scratch, "home");
  const tools = [
    madebook("madebook", home),
    madebook("madebook without history", home, { MADEBOOK_MAX_HISTORY_COMMITS: "0" }),
    ...(options.peers ? peers(resolve(options.peers), options.peerNode, checkout.folder) : []),
  ];
  console.log(`\n${name} at ${checkout.commit.slice(0, 7)}, changing ${checkout.changedPath}\n`);
  await compare(
    tools.filter((tool) => new RegExp(options.tools).test(tool.name)),
    checkout,
  );
  rmSync(checkout.folder, { recursive: true });
}

/** It takes minutes to make, so it is kept for later runs and for the service's benchmark. */
async function generated(files: number): Promise<string> {
  const repository = resolve(`.cache/bench/generated-${files}.git`);
  if (existsSync(repository)) return repository;
  const unfinished = `${repository}.unfinished`;
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(dirname(repository), { recursive: true });
  await generateRepository(unfinished, files);
  renameSync(unfinished, repository);
  return repository;
}

const scratch = mkdtempSync(join(tmpdir(), "madebook-bench-"));
try {
  const machine = `Node.js ${process.versions.node}, ${availableParallelism()} cores`;
  console.log(`${machine}; medians of ${options.runs} runs, with the fastest and the slowest.`);
  const repositories = program.args.length > 0 || options.generated ? program.args : ["."];
  for (const repository of repositories) await benchmark(repository, resolve(repository), scratch);
  for (const files of options.generated ?? []) {
    await benchmark(`${files} generated files`, await generated(Number(files)), scratch);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
