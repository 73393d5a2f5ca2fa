import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import type { Code, TextReader } from "../../engine/section/pipeline.js";
import { memoryOf, type SnapshotCache } from "../../engine/snapshot/cache.js";
import type { Snapshot, SnapshotId } from "../../engine/snapshot/snapshot.js";
import {
  type Computation,
  type Compute,
  NO_TEXTS,
} from "../../workspace/repositories/computation.js";
import { COMPUTATIONS } from "./computations.js";
import { type FromThread, type Outcome, outcomeOf, type ToThread, valueOf } from "./messages.js";
import { reclaimAfter } from "./reclaim.js";

interface PoolOptions {
  readonly size: number;
  /** The threads keep decoded what it keeps open, and count against its cap. Without it they keep nothing. */
  readonly cache?: SnapshotCache;
  /** A thread that has had no work for this long ends. */
  readonly idleMilliseconds?: number;
  /** A module that calls `answerOrders`, and what it passes to it. */
  readonly program?: { readonly path: string; readonly computations: typeof COMPUTATIONS };
}

interface Job {
  readonly id: number;
  readonly computation: string;
  readonly code: Code;
  readonly snapshots: readonly Snapshot[];
  readonly input: unknown;
  readonly readTexts: TextReader;
  readonly settle: (outcome: Outcome) => void;
}

interface Thread {
  readonly worker: Worker;
  /** A job that waits for texts, perhaps from a slow remote, leaves its thread free for others. */
  readonly jobs: Map<number, { readonly job: Job; reads: number }>;
  readonly snapshots: Set<SnapshotId>;
  readonly segments: Set<string>;
  idleTimer?: NodeJS.Timeout;
}

/**
 * Runs computations off the event loop, in order of arrival. Threads start when there is work for
 * them. They share the snapshots' bytes, but each decodes for itself, so a job goes to a thread that
 * knows its snapshots if one is free.
 */
export class ThreadPool {
  readonly #threads = new Set<Thread>();
  readonly #waiting: Job[] = [];
  readonly #names: ReadonlyMap<Computation<never, unknown>, string>;
  #lastJob = 0;
  #isClosed = false;

  constructor(private readonly options: PoolOptions) {
    const named = Object.entries(options.program?.computations ?? COMPUTATIONS);
    this.#names = new Map(named.map(([name, computation]) => [computation, name]));
    options.cache?.watch({ onLoad: reclaimAfter, onDrop: () => this.#forgetDropped() });
  }

  /** The indexes are snapshots from a `SnapshotCache`. */
  readonly compute: Compute = async (computation, code, input, readTexts = NO_TEXTS) => {
    const name = this.#names.get(computation);
    if (name === undefined) throw new Error(`${computation.name} is not a listed computation.`);
    const outcome = await new Promise<Outcome>((settle) => {
      this.#waiting.push({
        id: ++this.#lastJob,
        computation: name,
        code,
        snapshots: code.repositories.map(({ index }) => index as Snapshot),
        input,
        readTexts: readTexts as TextReader,
        settle,
      });
      this.#dispatch();
    });
    return valueOf(outcome) as never;
  };

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#dispatch();
    await Promise.all([...this.#threads].map(({ worker }) => worker.terminate()));
  }

  #dispatch(): void {
    if (this.#isClosed) {
      for (const job of this.#waiting.splice(0)) fail(job, new Error("The server is stopping."));
    }
    for (const job of [...this.#waiting]) {
      const free = [...this.#threads].filter(isFree);
      const canGrow = this.#threads.size < this.options.size;
      if (free.length === 0 && !canGrow) return;
      const thread =
        free.find((each) => knows(each, job.snapshots)) ??
        (this.#mayDecodeAgain(job) ? (leastLaden(free) ?? this.#start()) : undefined);
      if (thread === undefined) continue;
      this.#waiting.splice(this.#waiting.indexOf(job), 1);
      this.#assign(thread, job);
    }
  }

  /** Snapshots that would exceed the cap in one more thread wait for a thread that knows them. */
  #mayDecodeAgain({ snapshots }: Job): boolean {
    const readers = this.#readersOf(snapshots);
    const memory = snapshots.reduce((sum, each) => sum + memoryOf(each, readers + 1), 0);
    return readers === 0 || memory <= (this.options.cache?.maxBytes ?? Infinity);
  }

  #readersOf(snapshots: readonly Snapshot[]): number {
    return [...this.#threads].filter((thread) => knows(thread, snapshots)).length;
  }

  #assign(thread: Thread, job: Job): void {
    const { id, computation, input, code, snapshots } = job;
    const needed = new Map(
      snapshots.flatMap(({ segments }) => segments.map((each) => [each.id, each])),
    );
    try {
      send(thread, {
        kind: "compute",
        job: id,
        computation,
        input,
        repositories: code.repositories.map((each, at) => ({ ...each, index: snapshots[at]!.id })),
        warnings: code.warnings,
        segments: [...needed.values()]
          .filter(({ id }) => !thread.segments.has(id))
          .map(({ id, header, parts }) => ({ id, header, parts })),
      });
    } catch (error) {
      return fail(job, error as Error);
    }
    clearTimeout(thread.idleTimer);
    thread.jobs.set(id, { job, reads: 0 });
    for (const id of needed.keys()) thread.segments.add(id);
    for (const { id } of snapshots) thread.snapshots.add(id);
    for (const each of snapshots) this.options.cache?.countReaders(each, this.#readersOf([each]));
  }

  #start(): Thread {
    const path =
      this.options.program?.path ??
      createRequire(import.meta.url).resolve("#dist/computation-thread.js");
    const worker = new Worker(path, { execArgv: [] });
    const thread: Thread = { worker, jobs: new Map(), snapshots: new Set(), segments: new Set() };
    let cause: unknown;
    worker.on("message", (message: FromThread) => {
      if (message.kind === "done") this.#finish(thread, message);
      else void this.#read(thread, message);
    });
    worker.on("error", (error) => (cause = error));
    worker.on("exit", () => this.#bury(thread, cause));
    this.#threads.add(thread);
    return thread;
  }

  #finish(thread: Thread, { job, outcome }: Extract<FromThread, { kind: "done" }>): void {
    thread.jobs.get(job)!.job.settle(outcome);
    thread.jobs.delete(job);
    this.#dispatch();
    this.#forgetDropped([thread]);
    const { idleMilliseconds } = this.options;
    if (idleMilliseconds === undefined || thread.jobs.size > 0) return;
    thread.idleTimer = setTimeout(() => {
      this.#threads.delete(thread);
      void thread.worker.terminate();
    }, idleMilliseconds);
  }

  async #read(thread: Thread, asked: Extract<FromThread, { kind: "read" }>): Promise<void> {
    const running = thread.jobs.get(asked.job);
    // A job that has failed may leave a part of itself behind that still asks.
    if (running === undefined) return;
    const { code, readTexts } = running.job;
    running.reads++;
    this.#dispatch();
    const outcome = await outcomeOf(() =>
      readTexts(code.repositories[asked.repository]!, asked.paths),
    );
    running.reads--;
    send(thread, { kind: "texts", read: asked.read, outcome });
  }

  /** Only what it was computing fails. A job that was waiting for texts starts again. */
  #bury(thread: Thread, cause: unknown): void {
    clearTimeout(thread.idleTimer);
    this.#threads.delete(thread);
    const isIdle = isFree(thread);
    for (const { job, reads } of thread.jobs.values()) {
      if (reads > 0 && !isIdle) this.#waiting.unshift(job);
      else fail(job, new Error(`The thread that ran ${job.computation} ended.`, { cause }));
    }
    this.#dispatch();
  }

  /** A snapshot that a job still uses stays until that job ends. */
  #forgetDropped(threads: Iterable<Thread> = this.#threads): void {
    const open = this.options.cache?.snapshots() ?? [];
    for (const thread of threads) {
      const kept = [...open, ...[...thread.jobs.values()].flatMap(({ job }) => job.snapshots)];
      const snapshots = takeAllBut(thread.snapshots, kept);
      const segments = takeAllBut(
        thread.segments,
        kept.flatMap((each) => each.segments),
      );
      if (snapshots.length + segments.length > 0)
        send(thread, { kind: "forget", snapshots, segments });
    }
  }
}

function send({ worker }: Thread, message: ToThread): void {
  worker.postMessage(message);
}

function fail({ settle }: Job, error: Error): void {
  settle({ kind: "bug", error });
}

function isFree({ jobs }: Thread): boolean {
  return [...jobs.values()].every(({ reads }) => reads > 0);
}

/** Most of the decoding is of a snapshot's base, which outlasts a push. */
function knows({ segments }: Thread, snapshots: readonly Snapshot[]): boolean {
  return snapshots.every((snapshot) => segments.has(snapshot.segments[0]!.id));
}

function leastLaden(threads: readonly Thread[]): Thread | undefined {
  return threads.toSorted((left, right) => left.segments.size - right.segments.size)[0];
}

function takeAllBut(ids: Set<string>, kept: readonly { readonly id: string }[]): string[] {
  const wanted = new Set(kept.map(({ id }) => id));
  const taken = [...ids].filter((id) => !wanted.has(id));
  for (const id of taken) ids.delete(id);
  return taken;
}
