// Times this build, and optionally its peers, in turn on the same commits. docs/performance.md
// gives the method.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { Command } from "commander";
import { messageOf } from "../../src/model/errors.js";
import { generateRepository } from "./generated-repository.js";
import { type Checkout, checkOut, type Round, runRound, type Timing } from "./round.js";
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

const TITLES: Readonly<Record<Timing, string>> = {
  cold: "Cold, s",
  change: "One-file change, s",
  manifest: "package.json change, s",
  query: "Query, s",
  refs: "Uses, s",
};
const TIMINGS = Object.keys(TITLES) as Timing[];

function secondsOf({ rounds }: Result, timing: Timing): number[] {
  return rounds
    .slice(1)
    .flatMap((round) => round.seconds[timing] ?? [])
    .sort((left, right) => left - right);
}

function median(sorted: readonly number[]): number {
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

function rowOf(result: Result): string[] {
  if (result.failure !== undefined) return [result.tool.name, `failed: ${result.failure}`];
  const times = TIMINGS.map((timing) => {
    const seconds = secondsOf(result, timing);
    if (seconds.length === 0) return "";
    const shown = (value: number): string => value.toFixed(timing === "cold" ? 1 : 2);
    return `${shown(median(seconds))} (${shown(seconds[0]!)}–${shown(seconds.at(-1)!)})`;
  });
  const { peakBytes, indexBytes } = result.rounds[0]!;
  const sizes = [`${(peakBytes / 1e6).toFixed(0)} MB`, `${(indexBytes / 1e6).toFixed(1)} MB`];
  return [result.tool.name, ...times, ...sizes];
}

function sharesOf(ours: Result, peer: Result): string[] {
  const figuresOf = (result: Result): number[] => [
    ...TIMINGS.map((timing) => median(secondsOf(result, timing))),
    result.rounds[0]!.peakBytes,
    result.rounds[0]!.indexBytes,
  ];
  const theirs = figuresOf(peer);
  const shares = figuresOf(ours).map((figure, column) => figure / theirs[column]!);
  return [
    `${ours.tool.name}'s share`,
    ...shares.map((share) => (Number.isNaN(share) ? "" : share.toFixed(2))),
  ];
}

function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(" | ")} |`.replaceAll("  ", " "));
}

async function compare(tools: readonly Tool[], checkout: Checkout): Promise<string[][]> {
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
  const ours = results[0]!;
  return results.flatMap((result) =>
    result === ours || (result.failure ?? ours.failure) !== undefined
      ? [rowOf(result)]
      : [rowOf(result), sharesOf(ours, result)],
  );
}

async function benchmark(name: string, repository: string, scratch: string): Promise<void> {
  const checkout = checkOut(repository, join(scratch, "checkout"));
  const home = join(scratch, "home");
  const tools = [
    madebook("Madebook", home),
    madebook("Madebook without history", home, { MADEBOOK_MAX_HISTORY_COMMITS: "0" }),
    ...(options.peers ? peers(resolve(options.peers), options.peerNode, checkout.folder) : []),
  ];
  const { commit, changedPath, usedSymbol } = checkout;
  console.error(`${name}: changing ${changedPath}, and asking for the uses of ${usedSymbol}`);
  const chosen = tools.filter((tool) => new RegExp(options.tools, "i").test(tool.name));
  const title = `${name} \`${commit.slice(0, 7)}\``;
  const rows = await compare(chosen, checkout);
  rows.forEach((row, position) => printRow([position === 0 ? title : "", ...row]));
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
  console.log(`${machine}; medians of ${options.runs} runs, with the fastest and the slowest.\n`);
  const figures = [...Object.values(TITLES), "Peak memory", "Index"];
  printRow(["Repository", "Tool", ...figures]);
  console.log(`|-|-|${"-:|".repeat(figures.length)}`);
  const repositories = program.args.length > 0 || options.generated ? program.args : ["."];
  for (const repository of repositories.map((path) => resolve(path))) {
    await benchmark(basename(repository), repository, scratch);
  }
  for (const files of options.generated ?? []) {
    await benchmark(`${files} generated files`, await generated(Number(files)), scratch);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
