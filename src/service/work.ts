import { startWorker, type Worker } from "../queue/worker.js";
import { runBrainJob } from "./jobs/brain.js";
import { maintainSessions, runStatusJob } from "./jobs/sessions.js";
import type { Service } from "./service.js";

export function startWork(service: Service): Worker {
  const { database, queue, log, settings } = service;
  return startWorker({
    database,
    queue,
    log,
    slots: settings.jobSlots,
    claimMilliseconds: settings.claimMilliseconds,
    retryMilliseconds: settings.retryMilliseconds,
    handlers: {
      brain: (run) => runBrainJob(service, run.subject),
      status: (run) => runStatusJob(service, run),
      maintenance: () => maintainSessions(service),
    },
  });
}
