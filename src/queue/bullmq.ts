import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import type { Logger } from "pino";
import { messageOf, systemCodeOf } from "../model/errors.js";
import type { Dispatcher } from "./dispatcher.js";
import { JOB_KINDS, type Job, type JobKind } from "./job.js";

const LONGEST_RECONNECT_MILLISECONDS = 1_000;
const PING_MILLISECONDS = 2_000;
const REMEMBERED_JOBS = 200;

export interface BullOptions {
  readonly url: string;
  /** Keeps one database's jobs apart from another's on the same Redis. */
  readonly prefix: string;
  /** A dead worker's job blocks words for the same subject until BullMQ notices. */
  readonly stallMilliseconds: number;
  readonly log: Logger;
}

const retryStrategy = (tries: number): number =>
  Math.min(tries * 100, LONGEST_RECONNECT_MILLISECONDS);

/** One BullMQ queue for each kind of job. */
export class BullDispatcher implements Dispatcher {
  readonly queues: ReadonlyMap<JobKind, Queue<Job>>;
  readonly #producer: Redis;
  readonly #running = new Set<Promise<void>>();
  #consumer: { connection: Redis; workers: Worker<Job>[] } | undefined;

  constructor(private readonly options: BullOptions) {
    // While Redis is away a word fails at once, and does not pile up in memory.
    this.#producer = new Redis(options.url, { enableOfflineQueue: false, retryStrategy });
    this.#reportOutages();
    const settings = {
      connection: this.#producer,
      prefix: options.prefix,
      skipWaitingForReady: true,
      skipVersionCheck: true,
      streams: { events: { maxLen: REMEMBERED_JOBS } },
    };
    const open = (kind: JobKind): Queue<Job> =>
      new Queue<Job>(kind, settings).on("error", (error) => this.#note(error));
    this.queues = new Map(JOB_KINDS.map((kind) => [kind, open(kind)]));
  }

  /** Settles once Redis has answered or refused. Either way, the service can start. */
  firstContact(): Promise<void> {
    return new Promise((resolve) => {
      this.#producer.once("ready", resolve).once("close", resolve);
      setTimeout(resolve, PING_MILLISECONDS).unref();
    });
  }

  async send(job: Job): Promise<void> {
    await this.queues.get(job.kind)?.add(`${job.kind} ${job.subject}`, job, {
      // Plain deduplication would drop a word that comes while the job runs.
      deduplication: { id: `subject-${job.subject}`, keepLastIfActive: true },
      removeOnComplete: REMEMBERED_JOBS,
      removeOnFail: REMEMBERED_JOBS,
    });
  }

  consume(slots: number, run: (job: Job) => Promise<void>): void {
    const { url, prefix, stallMilliseconds } = this.options;
    const connection = new Redis(url, { maxRetriesPerRequest: null, retryStrategy });
    connection.on("error", (error) => this.#note(error));
    const settings = {
      connection,
      prefix,
      concurrency: slots,
      skipVersionCheck: true,
      lockDuration: Math.ceil(stallMilliseconds / 3),
      stalledInterval: Math.ceil(stallMilliseconds / 6),
      runRetryDelay: LONGEST_RECONNECT_MILLISECONDS,
      // The job's row counts attempts, and refuses a second run while the first holds it.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    };
    const track = ({ data }: { data: Job }): Promise<void> => {
      const running = run(data).finally(() => this.#running.delete(running));
      this.#running.add(running);
      return running;
    };
    const workers = JOB_KINDS.map((kind) =>
      new Worker<Job>(kind, track, settings).on("error", (error) => this.#note(error)),
    );
    this.#consumer = { connection, workers };
  }

  isReachable(): Promise<boolean> {
    return new Promise((resolve) => {
      setTimeout(resolve, PING_MILLISECONDS, false).unref();
      this.#producer.ping().then(
        () => resolve(true),
        () => resolve(false),
      );
    });
  }

  async drain(): Promise<void> {
    if (!this.#consumer) return;
    const { connection, workers } = this.#consumer;
    this.#consumer = undefined;
    // An orderly close tells Redis how each job ended, and so would wait for one that is away.
    const force = !(await this.isReachable());
    await Promise.allSettled(workers.map((worker) => worker.close(force)));
    await Promise.allSettled(this.#running);
    connection.disconnect();
  }

  async close(): Promise<void> {
    await this.drain();
    await Promise.allSettled([...this.queues.values()].map((queue) => queue.close()));
    this.#producer.disconnect();
  }

  #reportOutages(): void {
    const { log } = this.options;
    let isAway = false;
    this.#producer.on("error", (error) => {
      const cause = messageOf(error) || systemCodeOf(error);
      if (!isAway) log.warn(`Cannot reach Redis (${cause}). Jobs wait in the database.`);
      isAway = true;
    });
    this.#producer.on("ready", () => {
      if (isAway) log.info("Redis is back.");
      isAway = false;
    });
  }

  #note(error: unknown): void {
    this.options.log.debug(`BullMQ: ${messageOf(error)}`);
  }
}
