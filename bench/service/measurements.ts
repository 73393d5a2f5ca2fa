import { setTimeout } from "node:timers/promises";
import { Api } from "../../test/support/api.js";
import { deliverPush } from "../../test/support/forge.js";
import { folderBytes } from "../speed/measure.js";
import type { Connected, Rig } from "./rig.js";
import type { Subject } from "./subject.js";

const CLIENTS = 8;
const WARM_UP_QUERIES = 200;
const SAMPLE_MILLISECONDS = 100;
const SAMPLES_OVER_PUSHES = 10;
const RESIDENT = "process_resident_memory_bytes";
const SLOW_POLL_MILLISECONDS = 200;

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((left, right) => left - right)[Math.ceil(values.length * share) - 1]!;
}

const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
const mb = (bytes: number): string => `${(bytes / 1024 ** 2).toFixed(1)} MB`;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function connected(rig: Rig, subject: Subject): Promise<Connected> {
  const repository = await rig.connect(subject.url);
  await rig.untilIndexed(repository);
  await rig.select(repository, subject.tasks[0]!);
  return repository;
}

/** From the delivery to the first selection that finds the new function. */
async function timePush(rig: Rig, subject: Subject, repository: Connected): Promise<number> {
  const { commit, path, symbol } = await subject.push();
  return timed(async () => {
    await deliverPush(new Api(rig.server.url, undefined), repository.webhook, commit);
    await rig.untilIndexed(repository, commit);
    const [first] = await rig.select(repository, symbol);
    if (first !== path) throw new Error(`${symbol} was not found in ${path}.`);
  });
}

/** Cold is from connecting the repository to its first selection, in a server that is running. */
export async function pushAgainstCold(rig: Rig, subject: Subject, runs: number): Promise<void> {
  const colds: number[] = [];
  const pushes: number[] = [];
  for (let round = 0; round < runs; round++) {
    let repository: Connected | undefined;
    colds.push(await timed(async () => (repository = await connected(rig, subject))));
    for (let count = 0; count < runs; count++) {
      await rig.untilIdle();
      pushes.push(await timePush(rig, subject, repository!));
    }
    await rig.untilIdle();
  }
  printPushes(percentile(colds, 0.5), pushes);
}

function printPushes(cold: number, pushes: readonly number[], when = ""): void {
  const push = percentile(pushes, 0.5);
  const share = ((push / cold) * 100).toFixed(2);
  console.log(
    `cold ${ms(cold)}; one-file push${when} ${ms(push)} (${share}%), p95 ${ms(percentile(pushes, 0.95))}`,
  );
}

interface Load {
  readonly queries: number;
  readonly tasks: readonly ("short" | "long")[];
}

export async function selectionLatency(rig: Rig, subject: Subject, load: Load): Promise<void> {
  await askAll(rig, subject, await connected(rig, subject), load);
}

async function askAll(
  rig: Rig,
  subject: Subject,
  repository: Connected,
  load: Load,
): Promise<void> {
  await rig.untilIdle();
  for (const length of load.tasks) {
    const tasks = length === "short" ? subject.tasks : subject.longTasks;
    let asked = 0;
    const ask = (): Promise<unknown> => rig.select(repository, tasks[asked++ % tasks.length]!);
    await latency(ask, CLIENTS, WARM_UP_QUERIES);
    console.log(`${length} tasks, 1 at once: ${await latency(ask, 1, load.queries)}`);
    const busy = latency(ask, CLIENTS, load.queries);
    const health = ms(percentile(await healthDuring(rig, busy), 0.95));
    console.log(`${length} tasks, ${CLIENTS} at once: ${await busy}; /health p95 ${health}`);
  }
}

async function healthDuring(rig: Rig, work: Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  const ended = work.then(() => true);
  do times.push(await timed(async () => (await fetch(`${rig.server.url}/health`)).text()));
  while (!(await Promise.race([ended, setTimeout(SLOW_POLL_MILLISECONDS, false)])));
  return times;
}

/** One server's day with a repository that is too large to index more than once. */
export async function oneOfEach(
  rig: Rig,
  subject: Subject,
  pushes: number,
  load: Load,
): Promise<void> {
  let peak = 0;
  const sampler = setInterval(
    () => (peak = Math.max(peak, rig.residentBytes())),
    SAMPLE_MILLISECONDS,
  );
  const printPeak = (): void => {
    console.log(`  all processes peaked at ${mb(peak)}`);
    peak = 0;
  };
  try {
    let repository!: Connected;
    const indexing = timed(async () => (repository = await connected(rig, subject)));
    const waits = await healthDuring(rig, indexing);
    const cold = await indexing;
    await rig.untilIdle();
    console.log(`cold index and survey; /health at most ${ms(percentile(waits, 1))}`);
    printPeak();
    await askAll(rig, subject, repository, load);
    printPeak();
    for (const isIdle of [true, false]) {
      const times: number[] = [];
      while (times.length < pushes) {
        if (isIdle) await rig.untilIdle();
        times.push(await timePush(rig, subject, repository));
      }
      printPushes(cold, times, isIdle ? "" : " without a pause for the survey");
    }
    printPeak();
  } finally {
    clearInterval(sampler);
  }
}

/** Each client asks again as soon as it has its answer. */
async function latency(
  ask: () => Promise<unknown>,
  clients: number,
  queries: number,
): Promise<string> {
  const times: number[] = [];
  const client = async (): Promise<void> => {
    while (times.length < queries) times.push(await timed(ask));
  };
  const total = await timed(() => Promise.all(Array.from({ length: clients }, client)));
  const rate = ((times.length / total) * 1000).toFixed(0);
  const [median, p95] = [0.5, 0.95].map((share) => ms(percentile(times, share)));
  return `median ${median}, p95 ${p95}, ${rate} a second`;
}

export async function growthOverPushes(rig: Rig, subject: Subject, pushes: number): Promise<void> {
  const repository = await connected(rig, subject);
  let times: number[] = [];
  for (let count = 1; count <= pushes; count++) {
    times.push(await timePush(rig, subject, repository));
    if (count % Math.ceil(pushes / SAMPLES_OVER_PUSHES) !== 0) continue;
    await rig.untilIdle();
    const sizes = `memory ${mb(await rig.metric(RESIDENT))}, disk ${mb(folderBytes(rig.home))}`;
    console.log(`after ${count} pushes: ${sizes}, median push ${ms(percentile(times, 0.5))}`);
    times = [];
  }
}

async function indexMany(rig: Rig, subject: Subject, count: number): Promise<Connected[]> {
  const repositories: Connected[] = [];
  while (repositories.length < count) repositories.push(await rig.connect(subject.url));
  for (const each of repositories) await rig.untilIndexed(each, undefined, SLOW_POLL_MILLISECONDS);
  return repositories;
}

/** Asks every repository in turn, twice over: the worst case for a cache. */
export async function memoryWithMany(rig: Rig, subject: Subject, count: number): Promise<void> {
  const before = await rig.metric(RESIDENT);
  const repositories = await indexMany(rig, subject, count);
  await rig.untilIdle();
  const times: number[] = [];
  let peak = 0;
  for (const repository of [...repositories, ...repositories]) {
    times.push(
      await timed(() =>
        rig.select(repository, subject.tasks[times.length % subject.tasks.length]!),
      ),
    );
    peak = Math.max(peak, await rig.metric(RESIDENT));
  }
  const cache = mb(await rig.metric("madebook_snapshot_cache_bytes"));
  console.log(
    `${count} repositories: ${mb(before)} resident at the start, ${mb(peak)} at the peak`,
  );
  console.log(`the cache counts ${cache}; median selection ${ms(percentile(times, 0.5))}`);
}

export async function throughput(rig: Rig, subject: Subject, count: number): Promise<string> {
  const total = await timed(() => indexMany(rig, subject, count));
  return `${((count / total) * 60_000).toFixed(1)} cold indexes a minute`;
}
