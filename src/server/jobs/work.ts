import { ParserPool } from "../../engine/indexing/parser-pool.js";
import { messageOf } from "../../model/errors.js";
import { fromNow } from "../../platform/control/database.js";
import type { JobHandlers } from "../../platform/queue/job.js";
import { repeat } from "../../platform/queue/repeat.js";
import { scheduleRecurring } from "../../platform/queue/rows.js";
import { startWorker, type Worker } from "../../platform/queue/worker.js";
import { deliverNotifications } from "../../workspace/notifications/deliver.js";
import { abandonIndexJob, runIndexJob } from "../../workspace/repositories/index-job.js";
import { runSweepJob } from "../../workspace/repositories/sweep.js";
import { maintainRepositories, runRemovalJob } from "../../workspace/repositories/upkeep.js";
import { runCiJob } from "../../workspace/checks/ci.js";
import {
  abandonComparisonJob,
  runComparisonJob,
  runPushJob,
} from "../../workspace/checks/compare.js";
import {
  maintainPullRequests,
  pollPipeline,
  sweepPullRequests,
} from "../../workspace/checks/polling.js";
import { reviewAll, reviewPullRequest } from "../../workspace/checks/review.js";
import { packBriefs } from "../../workspace/sessions/frozen-briefs.js";
import { closeAbandonedSessions } from "../../workspace/sessions/maintenance.js";
import { applyRetention } from "../../workspace/sessions/retention.js";
import { postStatuses } from "../../workspace/statuses/posting.js";
import { runBrainJob } from "./brain.js";
import type { Service } from "../service/service.js";

/** A recurring job is scheduled again within this share of its interval. */
const SCHEDULING_SHARE = 0.1;

function handlersOf(service: Service, pool: ParserPool): JobHandlers {
  const { database, queue } = service;
  return {
    index: (run) => runIndexJob(service, pool, run),
    async sweep(run) {
      await runSweepJob(service, run);
      await sweepPullRequests(service, run.subject);
    },
    removal: () => runRemovalJob(service),
    brain: (run) => runBrainJob(service, run.subject),
    push: (run) => runPushJob(service, pool, run),
    comparison: (run) => runComparisonJob(service, pool, run),
    ci: (run) => runCiJob(service, run.subject),
    rules: (run) => reviewAll(database, queue, run.subject),
    async status(run) {
      await reviewPullRequest(database, run.subject);
      await pollPipeline(service, run.subject);
      await postStatuses(service, run.subject);
    },
    notify: () => deliverNotifications(service),
    async maintenance() {
      await maintainRepositories(service);
      await closeAbandonedSessions(database);
      await maintainPullRequests(database);
      const { keepSessionsMilliseconds } = service.settings;
      if (keepSessionsMilliseconds !== undefined)
        await applyRetention(database, keepSessionsMilliseconds);
      await packBriefs(database);
    },
  };
}

/** Makes this process a worker, for jobs of every kind. */
export function startWork(service: Service): Worker {
  const { database, queue, log, settings, metrics } = service;
  const pool = new ParserPool();
  pool.warmUp(1);
  const worker = startWorker({
    database,
    queue,
    log,
    slots: settings.jobSlots,
    claimMilliseconds: settings.claimMilliseconds,
    retryMilliseconds: settings.retryMilliseconds,
    handlers: handlersOf(service, pool),
    async onAbandoned(job) {
      log.error({ job }, "Every attempt at this job ended with its worker. Giving up.");
      if (job.kind === "index") await abandonIndexJob(service, job.subject);
      if (job.kind === "comparison") await abandonComparisonJob(service, job.subject);
    },
    onOutcome: ({ kind }, outcome, seconds) =>
      metrics.jobSeconds.observe({ kind, outcome }, seconds),
  });
  const stopScheduling = keepScheduling(service);
  return {
    async stop() {
      await stopScheduling();
      await worker.stop();
      pool.close();
    },
  };
}

function keepScheduling({ database, settings, log }: Service): () => Promise<void> {
  const { sweepMilliseconds: sweep, maintenanceMilliseconds: maintenance } = settings;
  return repeat(
    Math.min(sweep, maintenance) * SCHEDULING_SHARE,
    () => scheduleRecurring(database, { sweep: fromNow(sweep), maintenance: fromNow(maintenance) }),
    (error) => log.debug(`Cannot schedule sweeps: ${messageOf(error)}`),
  );
}
