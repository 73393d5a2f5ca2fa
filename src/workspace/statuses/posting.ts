// Tells the forge a pull request's two statuses. Madebook writes nothing else to it.
import { withoutSecrets } from "../../engine/secrets/typed.js";
import { messageOf } from "../../model/errors.js";
import { type Database, fromNow } from "../../platform/control/database.js";
import { RULES_STATUS, SUPERVISED_STATUS } from "../../platform/forges/statuses/ci-results.js";
import { outcomeOf } from "../../platform/forges/statuses/outcome.js";
import { type CommitStatus, STATUS_REQUESTS } from "../../platform/forges/statuses/requests.js";
import { RetryLater } from "../../platform/queue/job.js";
import type { RepositoryContext } from "../repositories/context.js";
import { type ForgeApi, forgeApiOf } from "../repositories/forge-api.js";
import { type Repository, requireRepository } from "../repositories/repository.js";
import { findPullRequest, type PullRequest, sessionIdOf } from "./pull-requests.js";

export const NOT_CHECKED = "The head commit has not been checked yet.";

const RATE_LIMITED = "The forge's rate limit is used up for now.";
const WORST_FIRST = ["failure", "pending", "success"] as const;

export function postedStatusOf({ posted }: PullRequest): "green" | "red" | null {
  return (/^\S+ (green|red)$/m.exec(posted ?? "")?.[1] as "green" | "red" | undefined) ?? null;
}

/** GitHub keeps only 1,000 statuses for a commit, so nothing is said twice. It throws to be tried again. */
export async function postStatuses(context: RepositoryContext, id: number): Promise<void> {
  const { database, queue, settings } = context;
  const pullRequest = await findPullRequest(database, id);
  if (!pullRequest?.head_commit) return;
  const repository = await requireRepository(database, pullRequest.repository_id);
  const twins = await twinsOf(database, repository, pullRequest);
  const open = twins.filter(({ state }) => state !== "closed");
  if (open[0] === undefined) return;
  // One job speaks for all twins, so that an older word cannot reach the forge last.
  if (open[0].id !== id) return queue.add(database, { kind: "status", subject: open[0].id });
  const wanted = statusesOf(
    open,
    settings.publicUrl && `${settings.publicUrl}/console/#/workspaces/${repository.workspace_id}`,
  );
  const posted = new Map(pullRequest.posted?.split("\n").map((line) => [slotOf(line), line]));
  const settle = (
    status_error: string | null,
    post_after: string | null = null,
  ): Promise<unknown> => {
    const lines = wanted.flatMap((status) => posted.get(slotOf(lineOf(status))) ?? []);
    return database
      .updateTable("pull_requests")
      .set({
        posted: lines.join("\n") || null,
        status_error: withoutSecrets(status_error),
        post_after,
      })
      .where(
        "id",
        "in",
        twins.map((each) => each.id),
      )
      .execute();
  };

  const due = wanted.filter((status) => posted.get(slotOf(lineOf(status))) !== lineOf(status));
  const isSettled = (each: PullRequest): boolean =>
    each.posted === pullRequest.posted && each.status_error === null;
  if (due.length === 0 && twins.every(isSettled)) return;
  const wait = Date.parse(pullRequest.post_after ?? "") - Date.now();
  if (wait > 0) throw new RetryLater(RATE_LIMITED, wait);
  try {
    const forge = await forgeApiOf(context, repository.id);
    let refusal = forge
      ? null
      : "The repository has no forge token. Set one that may write commit statuses.";
    for (const status of forge ? due : []) {
      const slot = slotOf(lineOf(status));
      // A request whose answer is lost may have been taken.
      posted.delete(slot);
      const reason = await tellForge(forge!, status);
      if (reason === undefined) posted.set(slot, lineOf(status));
      refusal ??= reason ?? null;
    }
    await settle(refusal);
  } catch (error) {
    await settle(
      messageOf(error),
      error instanceof RetryLater ? fromNow(error.milliseconds) : null,
    );
    throw error;
  }
}

/** A status belongs to a commit, so pull requests with one head share it. On GitLab it belongs to a pipeline. */
async function twinsOf(
  database: Database,
  { forge }: Repository,
  pullRequest: PullRequest,
): Promise<PullRequest[]> {
  const placeOf = ({ fork, branch, pipeline_id }: PullRequest): string =>
    forge === "gitlab" ? JSON.stringify([fork, branch, pipeline_id]) : "";
  const all = await database
    .selectFrom("pull_requests")
    .selectAll()
    .where("repository_id", "=", pullRequest.repository_id)
    .where("head_commit", "=", pullRequest.head_commit)
    .orderBy("id")
    .execute();
  return all.filter((each) => placeOf(each) === placeOf(pullRequest));
}

/** The worst of twins counts, so that a second pull request against another base clears nothing. */
function statusesOf(twins: readonly PullRequest[], pages: string | undefined): CommitStatus[] {
  const rank = ({ rules_state }: PullRequest): number =>
    WORST_FIRST.indexOf(rules_state ?? "pending");
  const worst = twins.reduce((left, right) => (rank(right) < rank(left) ? right : left));
  const sessionId = twins.map(sessionIdOf).find((id) => id !== null);
  const { id, head_commit, branch, fork, pipeline_id, url } = worst;
  const page = pages ? `${pages}/pull-requests/${id}` : url;
  const place = { branch, fork, pipelineId: pipeline_id === null ? null : Number(pipeline_id) };
  const commits = new Set([
    head_commit!,
    ...twins.flatMap(({ queue_commit }) => queue_commit ?? []),
  ]);
  return [...commits].flatMap((commit): CommitStatus[] => [
    {
      ...{ ...place, commit, name: SUPERVISED_STATUS },
      state: sessionId ? "success" : "failure",
      description: sessionId
        ? `Supervised by Madebook session ${sessionId}.`
        : "Unreported: no Madebook session has named this pull request.",
      url: pages && sessionId ? `${pages}/sessions/${sessionId}` : page,
    },
    {
      ...{ ...place, commit, name: RULES_STATUS, url: page },
      state: worst.rules_state ?? "pending",
      description: worst.rules_reason ?? NOT_CHECKED,
    },
  ]);
}

function lineOf({ commit, pipelineId, name, state, description }: CommitStatus): string {
  const place = pipelineId === null ? commit : `${commit}@${pipelineId}`;
  if (name === SUPERVISED_STATUS) return `${place} ${state === "success" ? "green" : "red"}`;
  return `rules:${place} ${state} ${description.replace(/\s+/g, " ")}`;
}

function slotOf(line: string): string {
  return line.split(" ", 1)[0]!;
}

/** Gives the reason if the forge refuses for good. */
async function tellForge(forge: ForgeApi, status: CommitStatus): Promise<string | undefined> {
  let refusal: string | undefined;
  for (const { path, body } of STATUS_REQUESTS[forge.forge](forge.path, status)) {
    const response = await forge.request(path, { method: "POST", body });
    const reply = {
      status: response.status,
      headers: response.headers,
      text: await response.text(),
    };
    const outcome = outcomeOf(reply, Date.now());
    if (outcome.kind === "posted") return undefined;
    if (outcome.kind === "failed") throw new Error(outcome.reason);
    if (outcome.kind === "rate-limited") throw new RetryLater(RATE_LIMITED, outcome.milliseconds);
    refusal = outcome.reason;
  }
  return refusal;
}
