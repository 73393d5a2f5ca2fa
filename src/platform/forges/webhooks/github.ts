import { z } from "zod";
import { encodePath } from "../forge.js";
import { LOST_FORK, type PullRequestEvent } from "../pull-request.js";
import { type CiResult, ciResult } from "../statuses/ci-results.js";
import {
  commitId,
  hmac,
  listOf,
  matches,
  optionalText,
  optionalTime,
  OTHER_EVENT,
} from "./webhook.js";
import {
  pullRequestNumber,
  pushOf,
  type ForgeEvent,
  type Get,
  type WebhookFormat,
} from "./webhook.js";

const QUEUED_PULL_REQUEST = /\/pr-(\d+)-[0-9a-f]+$/;

const push = z.object({ ref: z.string(), after: optionalText });
const deletion = z.object({ ref: z.string(), ref_type: z.string() });
const side = z.object({ ref: z.string(), repo: z.object({ full_name: optionalText }).nullish() });
const details = z.object({
  state: optionalText,
  title: optionalText,
  html_url: optionalText,
  updated_at: optionalTime,
  head: side.extend({ sha: commitId }),
  base: side.optional().catch(undefined),
});
const pullRequest = z.object({
  action: optionalText,
  number: pullRequestNumber,
  pull_request: details,
});
const mergeGroup = z.object({
  action: z.string(),
  merge_group: z.object({ head_sha: commitId, head_ref: z.string() }),
});
/** Gitea's API calls the state `status`. */
const status = z.object({
  context: z.string(),
  state: optionalText,
  status: optionalText,
  target_url: optionalText,
});
const checkRun = z.object({
  id: z.number().catch(0),
  head_sha: commitId,
  name: z.string(),
  conclusion: optionalText,
  html_url: optionalText,
});

function resultOfRun(run: z.infer<typeof checkRun>): CiResult[] {
  return ciResult(run.head_sha, run.name, run.conclusion, run.html_url);
}

function pullRequestOf(number: number, given: z.infer<typeof details>): PullRequestEvent {
  const { head, base } = given;
  const source = head.repo === null ? LOST_FORK : (head.repo?.full_name ?? null);
  return {
    number,
    state: given.state === "closed" ? "closed" : "open",
    headCommit: head.sha,
    branch: head.ref,
    baseBranch: base?.ref ?? null,
    fork: source === base?.repo?.full_name ? null : source,
    title: given.title,
    url: given.html_url,
    updatedAt: given.updated_at,
  };
}

function resultOf(commit: string, given: z.infer<typeof status>): CiResult[] {
  return ciResult(commit, given.context, given.state ?? given.status, given.target_url);
}

function read(event: string, payload: unknown): ForgeEvent {
  switch (event) {
    case "push": {
      const { ref, after } = push.parse(payload);
      return pushOf(ref, after);
    }
    case "delete": {
      const { ref, ref_type } = deletion.parse(payload);
      return ref_type === "branch" ? pushOf(`refs/heads/${ref}`, null) : OTHER_EVENT;
    }
    case "pull_request": {
      const { action, number, pull_request: given } = pullRequest.parse(payload);
      const state = action === "closed" ? action : given.state;
      return { kind: "pull-request", pullRequest: pullRequestOf(number, { ...given, state }) };
    }
    case "merge_group": {
      const { action, merge_group: group } = mergeGroup.parse(payload);
      const number = pullRequestNumber.safeParse(
        Number(QUEUED_PULL_REQUEST.exec(group.head_ref)?.[1]),
      ).data;
      if (action !== "checks_requested" || number === undefined) return OTHER_EVENT;
      return { kind: "merge-group", number, commit: group.head_sha };
    }
    case "status": {
      const given = status.extend({ sha: commitId }).parse(payload);
      return { kind: "ci", results: resultOf(given.sha, given) };
    }
    case "check_run":
      return {
        kind: "ci",
        results: resultOfRun(z.object({ check_run: checkRun }).parse(payload).check_run),
      };
    default:
      return OTHER_EVENT;
  }
}

export async function listPullRequests(
  get: Get,
  repository: string,
  order: string,
): Promise<PullRequestEvent[]> {
  const all = await get(`/repos/${encodePath(repository)}/pulls?state=all&${order}`);
  return listOf(details.extend({ number: pullRequestNumber }))
    .parse(all)
    .map((each) => pullRequestOf(each.number, each));
}

export async function listStatuses(
  get: Get,
  repository: string,
  commit: string,
): Promise<CiResult[]> {
  const all = await get(
    `/repos/${encodePath(repository)}/commits/${commit}/status?per_page=100&limit=100`,
  );
  const { statuses } = z.object({ statuses: listOf(status).nullable() }).parse(all);
  return (statuses ?? []).flatMap((each) => resultOf(commit, each));
}

export const github: WebhookFormat = {
  forge: "github",
  eventHeader: "x-github-event",
  idHeaders: ["x-github-delivery"],
  isSigned: (delivery, secret) =>
    matches(
      delivery.header("x-hub-signature-256"),
      `sha256=${hmac(secret, delivery.bytes).toString("hex")}`,
    ),
  read,
  listPullRequests: (get, repository) =>
    listPullRequests(get, repository, "sort=updated&direction=desc&per_page=30"),
  async listResults(get, repository, commit) {
    // A token that may write statuses cannot always read check runs.
    const runs = await get(
      `/repos/${encodePath(repository)}/commits/${commit}/check-runs?per_page=100`,
    ).then(
      (all) => z.object({ check_runs: listOf(checkRun) }).parse(all).check_runs,
      () => [],
    );
    // Each run of a workflow on the commit has checks of the same names.
    const latest = new Map(
      runs.sort((left, right) => left.id - right.id).map((run) => [run.name, run]),
    );
    return [
      ...(await listStatuses(get, repository, commit)),
      ...[...latest.values()].flatMap(resultOfRun),
    ];
  },
};
