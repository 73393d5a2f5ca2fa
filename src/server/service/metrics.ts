import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { now, type Database } from "../../platform/control/database.js";
import { JOB_KINDS } from "../../platform/queue/job.js";
import type { RepositoryContext } from "../../workspace/repositories/context.js";
import type { Admission } from "../threads/admission.js";

/** No label names a tenant, a repository or a branch. */
export class Metrics {
  readonly #registry = new Registry();
  #hasProcessMetrics = false;

  readonly requestSeconds = new Histogram({
    name: "madebook_request_seconds",
    help: "Time to answer an HTTP request.",
    labelNames: ["method", "route", "status"],
    registers: [this.#registry],
  });

  readonly jobSeconds = new Histogram({
    name: "madebook_job_seconds",
    help: "Time that a job ran in this process.",
    labelNames: ["kind", "outcome"],
    buckets: [0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 120, 600],
    registers: [this.#registry],
  });

  readonly deliveries = new Counter({
    name: "madebook_deliveries_total",
    help: "Verified webhook deliveries.",
    labelNames: ["forge", "outcome"],
    registers: [this.#registry],
  });

  readonly #dueJobs = this.#gauge("jobs_due", "Jobs that are waiting or running.", ["kind"]);
  readonly #repositories = this.#gauge("repositories", "Connected repositories.");
  readonly #behind = this.#gauge("branches_behind", "Branches that wait for an index.");
  readonly #failed = this.#gauge("branches_failed", "Branches whose last run failed.");
  readonly #untold = this.#gauge("notifications_waiting", "Notifications not yet delivered.");
  readonly #undeliverable = this.#gauge("notifications_failing", "1 if the last one failed.");
  readonly #memory = this.#gauge("snapshot_cache_bytes", "Estimated size of the open snapshots.");
  readonly #queued = this.#gauge("requests_queued", "Requests that have a thread or wait for one.");

  async render({
    database,
    storage,
    log,
    admission,
  }: RepositoryContext & { readonly admission: Admission }): Promise<string> {
    // These sample all the time once started, so a process that nobody scrapes does without.
    if (!this.#hasProcessMetrics) collectDefaultMetrics({ register: this.#registry });
    this.#hasProcessMetrics = true;
    this.#memory.set(storage.cache.bytes);
    this.#queued.set(admission.underWay);
    await this.#count(database).catch((error: unknown) =>
      log.warn({ err: error }, "Cannot count."),
    );
    return this.#registry.metrics();
  }

  async #count(database: Database): Promise<void> {
    const total = database.fn.countAll<number>().as("total");
    const jobs = await database
      .selectFrom("jobs")
      .select(["kind", total])
      .where("due_at", "<=", now())
      .groupBy("kind")
      .execute();
    for (const kind of JOB_KINDS) {
      this.#dueJobs.set({ kind }, jobs.find((row) => row.kind === kind)?.total ?? 0);
    }
    const branches = database.selectFrom("branches").select(total);
    const queries = [
      [this.#repositories, database.selectFrom("repositories").select(total)],
      [this.#behind, branches.whereRef("wanted", ">", "handled")],
      [this.#failed, branches.where("error", "is not", null)],
      [this.#untold, database.selectFrom("notifications").select(total)],
      [
        this.#undeliverable,
        database.selectFrom("notifier").select(total).where("error", "is not", null),
      ],
    ] as const;
    for (const [gauge, query] of queries) gauge.set((await query.executeTakeFirstOrThrow()).total);
  }

  #gauge(name: string, help: string, labelNames: string[] = []): Gauge {
    return new Gauge({ name: `madebook_${name}`, help, labelNames, registers: [this.#registry] });
  }
}
