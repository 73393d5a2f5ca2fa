// Measures the built service over HTTP, with the repository behind `git http-backend`.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import { positiveInteger } from "../../src/cli/arguments.js";
import { startRedis } from "../../test/support/servers.js";
import { growthOverPushes, memoryWithMany, pushAgainstCold } from "./measurements.js";
import { oneOfEach, selectionLatency, throughput } from "./measurements.js";
import { Rig } from "./rig.js";
import { hostSubject } from "./subject.js";

const LENGTHS = ["short", "long"] as const;

const program = new Command("npm run bench:service --")
  .argument("<repository>", "a git repository on this machine")
  .option("--only <parts...>", "some of: push, selection, growth, memory, workers, large")
  .option("--build <checkout>", "another built checkout to measure, such as a release")
  .addOption(new Option("--tasks <lengths...>").choices(LENGTHS).default(LENGTHS))
  .option("--runs <count>", "cold indexes, and pushes after each", positiveInteger, 5)
  .option("--queries <count>", "selections for each number of clients", positiveInteger, 2_000)
  .option("--pushes <count>", "pushes to watch memory and disk over", positiveInteger, 500)
  .option("--repositories <count>", "copies to hold under the cap", positiveInteger, 200)
  .option("--cap <megabytes>", "MADEBOOK_MEMORY_CACHE_MB for those", positiveInteger, 256)
  .option("--batch <count>", "copies to index with each number of workers", positiveInteger, 8)
  .option("--workers <count>", "the most workers to try", positiveInteger, 2)
  .parse();
type Count = "runs" | "queries" | "pushes" | "repositories" | "cap" | "batch" | "workers";
const options = program.opts<
  Record<Count, number> & { only?: string[]; build?: string; tasks: typeof LENGTHS }
>();

const scratch = mkdtempSync(join(tmpdir(), "madebook-bench-"));
const subject = await hostSubject(resolve(program.args[0]!), scratch);

const newRig = (settings = {}): Rig => new Rig(scratch, settings, options.build);

const PARTS: Record<string, () => Promise<void>> = {
  push: () => newRig().with(0, (rig) => pushAgainstCold(rig, subject, options.runs)),
  selection: () => newRig().with(0, (rig) => selectionLatency(rig, subject, options)),
  large: () => newRig().with(0, (rig) => oneOfEach(rig, subject, options.runs, options)),
  growth: () => newRig().with(0, (rig) => growthOverPushes(rig, subject, options.pushes)),
  memory: () =>
    newRig({ MADEBOOK_MEMORY_CACHE_MB: `${options.cap}` }).with(1, (rig) =>
      memoryWithMany(rig, subject, options.repositories),
    ),
  async workers() {
    const redis = await startRedis();
    for (let workers = 1; workers <= options.workers; workers++) {
      const rig = newRig({ REDIS_URL: redis.url });
      const rate = await rig.with(workers, () => throughput(rig, subject, options.batch));
      console.log(`${workers} on BullMQ: ${rate}`);
    }
    await redis.close();
  },
};

try {
  for (const name of options.only ?? Object.keys(PARTS)) {
    console.log(`\n# ${name}`);
    await (PARTS[name] ?? program.error(`There is no part named ${name}.`))();
  }
} finally {
  subject.close();
  rmSync(scratch, { recursive: true, force: true });
}
