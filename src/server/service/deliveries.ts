import { now, transaction, type Database } from "../../platform/control/database.js";
import { Refusal } from "../../platform/control/refusal.js";
import { verifyDelivery } from "../../platform/forges/webhooks/verify.js";
import type { Delivery, ForgeEvent, PushedBranch } from "../../platform/forges/webhooks/webhook.js";
import type { ReplyOf } from "../../protocol/endpoints.js";
import { isBranchName } from "../../protocol/repository.js";
import { DEFAULT_ROW, rowNameOf, wantIndex } from "../../workspace/repositories/branches.js";
import { findRepository, type Repository } from "../../workspace/repositories/repository.js";
import { recordCiResults } from "../../workspace/statuses/ci-results.js";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import {
  changePullRequest,
  recordDelivery,
  recordPipeline,
} from "../../workspace/statuses/pull-requests.js";
import { isObjectId } from "../../engine/sources/git/refs.js";
import type { Service } from "./service.js";

type Outcome = ReplyOf<"POST /webhooks/:id">["outcome"];

/** A delivery and the jobs that it causes are stored together, before the forge gets its answer. */
export async function receiveDelivery(
  service: Service,
  repositoryId: number,
  delivery: Delivery,
): Promise<Outcome> {
  const repository = await findRepository(service.database, repositoryId);
  if (!repository) throw new Refusal("not-found", "There is no such webhook.");
  const secret = service.cipher.decrypt(repository.webhook_secret);
  const { forge, fingerprint, event, path } = verifyDelivery(delivery, secret);

  const outcome = await transaction<Outcome>(service.database, async (changes) => {
    await changes
      .updateTable("repositories")
      .set({
        last_delivery_at: now(),
        forge: repository.forge ?? forge,
        forge_path: withoutSecrets(path),
      })
      .where("id", "=", repositoryId)
      .execute();
    if (event.kind === "other") return "ignored";
    if (!(await isFirstSight(changes, repositoryId, fingerprint))) {
      // Whoever resends a delivery by hand doubts the index. Looking costs little.
      await service.queue.add(changes, { kind: "sweep", subject: repositoryId });
      return "repeated";
    }
    await noteEvent(service, changes, repository, event);
    return "accepted";
  });
  service.metrics.deliveries.inc({ forge, outcome });
  return outcome;
}

async function noteEvent(
  service: Service,
  database: Database,
  repository: Repository,
  event: Exclude<ForgeEvent, { kind: "other" }>,
): Promise<unknown> {
  const { queue } = service;
  switch (event.kind) {
    case "push":
      return notePush(service, database, repository, event.branches);
    case "pull-request":
      return recordDelivery(database, queue, repository.id, event.pullRequest);
    case "merge-group":
      return changePullRequest(database, queue, repository.id, event.number, () => ({
        queue_commit: event.commit,
      }));
    case "ci":
      if (event.pipeline) await recordPipeline(database, queue, repository.id, event.pipeline);
      return recordCiResults(database, queue, repository.id, event.results);
  }
}

async function isFirstSight(
  database: Database,
  repositoryId: number,
  fingerprint: string | undefined,
): Promise<boolean> {
  if (fingerprint === undefined) return true;
  const { numInsertedOrUpdatedRows } = await database
    .insertInto("deliveries")
    .values({ repository_id: repositoryId, delivery_id: fingerprint, received_at: now() })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirst();
  return numInsertedOrUpdatedRows === 1n;
}

/** A deletion is a hint like any other: the job finds the branch gone, or finds that it is not. */
async function notePush(
  { queue }: Service,
  database: Database,
  repository: Repository,
  branches: readonly PushedBranch[],
): Promise<void> {
  // The first push to an empty repository makes its default branch.
  if (repository.default_branch === null)
    await wantIndex({ database, queue }, repository.id, DEFAULT_ROW);
  for (const { name, tip } of branches.filter((branch) => isBranchName(branch.name))) {
    const knownTip = tip !== null && isObjectId(tip) ? tip : undefined;
    await wantIndex({ database, queue }, repository.id, rowNameOf(repository, name), knownTip);
  }
}
