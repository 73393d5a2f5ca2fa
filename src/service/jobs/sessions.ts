import type { Database } from "../../control/database.js";
import type { PullRequestEvent } from "../../forges/pull-request.js";
import type { Run } from "../../queue/job.js";
import type { Service } from "../service.js";

export async function runStatusJob(_service: Service, _run: Run): Promise<void> {}

/** Runs in the transaction that records the delivery. */
export async function onPullRequest(
  _service: Service,
  _transaction: Database,
  _repositoryId: number,
  _event: PullRequestEvent,
): Promise<void> {}

export async function maintainSessions(_service: Service): Promise<void> {}
