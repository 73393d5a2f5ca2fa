import { z } from "zod";
import { LOST_FORK, type PullRequestEvent } from "../pull-request.js";
import { type CiResult, ciResult } from "../statuses/ci-results.js";
import { commitId, hmac, matches, optionalText, optionalTime, OTHER_EVENT } from "./webhook.js";
import { listOf, optionalNumber, pullRequestNumber, pushOf } from "./webhook.js";
import type { Delivery, ForgeEvent, WebhookFormat } from "./webhook.js";

const OLDEST_SIGNATURE_SECONDS = 5 * 60;
const ENDED = ["close", "closed", "merge", "merged"];
/** These are never a merge request's head pipeline, or are so only for want of a real one. */
const SIDE_PIPELINES = ["external", "parent_pipeline"];

const push = z.object({ ref: z.string(), after: optionalText });
const project = z.object({ project: z.object({ path_with_namespace: z.string().max(1_000) }) });
const details = z.object({
  iid: pullRequestNumber,
  action: optionalText,
  state: optionalText,
  title: optionalText,
  updated_at: optionalTime,
  source_branch: z.string(),
  target_branch: optionalText,
  source_project_id: optionalNumber,
  target_project_id: optionalNumber,
});
const mergeRequest = z.object({
  object_attributes: details.extend({
    url: optionalText,
    head_pipeline_id: optionalNumber,
    last_commit: z.object({ id: commitId }),
  }),
});
const job = z.object({
  name: z.string(),
  status: z.string(),
  allow_failure: z.boolean().catch(false),
  target_url: optionalText,
});
const pipeline = z.object({
  object_attributes: z.object({
    id: z.int(),
    sha: commitId,
    source: optionalText,
    url: optionalText,
  }),
  merge_request: z.object({ iid: pullRequestNumber }).nullable().catch(null),
  builds: listOf(job).catch([]),
});

/** From GitLab 19 on, a signing token can take the place of the plain one. */
function hasSignature(delivery: Delivery, secret: string): boolean {
  const timestamp = delivery.header("webhook-timestamp");
  const isRecent = Math.abs(Date.now() / 1000 - Number(timestamp)) <= OLDEST_SIGNATURE_SECONDS;
  if (!isRecent || !secret.startsWith("whsec_")) return false;
  const key = Buffer.from(secret.slice("whsec_".length), "base64");
  const lead = Buffer.from(`${delivery.header("webhook-id")}.${timestamp}.`);
  const expected = `v1,${hmac(key, Buffer.concat([lead, delivery.bytes])).toString("base64")}`;
  const signatures = delivery.header("webhook-signature")?.split(" ") ?? [];
  return signatures.some((signature) => matches(signature, expected));
}

function pullRequestOf(
  given: z.infer<typeof details>,
  headCommit: string,
  url: string | null,
): PullRequestEvent {
  const { source_project_id: source, target_project_id: target } = given;
  return {
    number: given.iid,
    state: ENDED.some((word) => [given.action, given.state].includes(word)) ? "closed" : "open",
    headCommit,
    branch: given.source_branch,
    baseBranch: given.target_branch,
    fork: source === target ? null : String(source ?? LOST_FORK),
    title: given.title,
    url,
    updatedAt: given.updated_at,
  };
}

/** By job: the pipeline's own status also counts Madebook's. */
function resultsOf(
  commit: string,
  jobs: readonly z.infer<typeof job>[],
  url: string | null,
): CiResult[] {
  return jobs
    .filter(({ allow_failure }) => !allow_failure)
    .flatMap(({ name, status, target_url }) => ciResult(commit, name, status, target_url ?? url));
}

function read(event: string, payload: unknown): ForgeEvent {
  switch (event) {
    case "Push Hook": {
      const { ref, after } = push.parse(payload);
      return pushOf(ref, after);
    }
    case "Merge Request Hook": {
      const given = mergeRequest.parse(payload).object_attributes;
      const pullRequest = pullRequestOf(given, given.last_commit.id, given.url);
      return {
        kind: "pull-request",
        pullRequest: { ...pullRequest, pipelineId: given.head_pipeline_id },
      };
    }
    case "Pipeline Hook": {
      const { object_attributes, merge_request, builds } = pipeline.parse(payload);
      const { id, sha: commit, source, url } = object_attributes;
      const isHead = !SIDE_PIPELINES.includes(source ?? "");
      return {
        kind: "ci",
        results: resultsOf(commit, builds, url),
        ...(isHead && { pipeline: { id, commit, number: merge_request?.iid ?? null } }),
      };
    }
    default:
      return OTHER_EVENT;
  }
}

export const gitlab: WebhookFormat = {
  forge: "gitlab",
  eventHeader: "x-gitlab-event",
  idHeaders: ["webhook-id", "idempotency-key"],
  isSigned: (delivery, secret) =>
    matches(delivery.header("x-gitlab-token"), secret) || hasSignature(delivery, secret),
  read,
  pathIn: (payload) => project.safeParse(payload).data?.project.path_with_namespace,
  async listPullRequests(get, repository) {
    const all = await get(
      `/projects/${encodeURIComponent(repository)}/merge_requests?order_by=updated_at&per_page=30`,
    );
    return listOf(details.extend({ sha: commitId, web_url: optionalText }))
      .parse(all)
      .map((each) => pullRequestOf(each, each.sha, each.web_url));
  },
  async headPipeline(get, repository, number) {
    const given = await get(`/projects/${encodeURIComponent(repository)}/merge_requests/${number}`);
    const head = z.object({ head_pipeline: pipeline.shape.object_attributes }).safeParse(given)
      .data?.head_pipeline;
    if (head === undefined || SIDE_PIPELINES.includes(head.source ?? "")) return undefined;
    return { id: head.id, commit: head.sha, number };
  },
  async listResults(get, repository, commit) {
    const all = await get(
      `/projects/${encodeURIComponent(repository)}/repository/commits/${commit}/statuses?per_page=100`,
    );
    // A commit can have several pipelines, with jobs of the same names.
    const jobs = listOf(job.extend({ id: z.int() }))
      .parse(all)
      .sort((left, right) => left.id - right.id);
    return resultsOf(commit, [...new Map(jobs.map((each) => [each.name, each])).values()], null);
  },
};
