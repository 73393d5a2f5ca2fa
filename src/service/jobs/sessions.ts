import type { Database } from "../../control/database.js";
import type { PullRequestEvent } from "../../forges/pull-request.js";
import type { Run } from "../../queue/job.js";
import { forgeApiOf } from "../../repositories/forge-api.js";
import { closeAbandonedSessions, retryStatuses } from "../../sessions/maintenance.js";
import { recordDelivery } from "../../sessions/pull-requests.js";
import { postStatus } from "../../sessions/supervised-status.js";
import type { Service } from "../service.js";

export function runStatusJob(service: Service, run: Run): Promise<void> {
  const { database, settings } = service;
  return postStatus(database, run.subject, (id) => forgeApiOf(service, id), settings.publicUrl);
}

/** Runs in the transaction that records the delivery. */
export function onPullRequest(
  service: Service,
  transaction: Database,
  repositoryId: number,
  event: PullRequestEvent,
): Promise<void> {
  return recordDelivery(transaction, service.queue, repositoryId, event);
}

export async function maintainSessions({ database, queue }: Service): Promise<void> {
  await closeAbandonedSessions(database);
  await retryStatuses(database, queue);
}
