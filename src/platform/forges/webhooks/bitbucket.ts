import { z } from "zod";
import { encodePath } from "../forge.js";
import { LOST_FORK, type PullRequestEvent } from "../pull-request.js";
import { ciResult } from "../statuses/ci-results.js";
import {
  commitId,
  hmac,
  listOf,
  matches,
  optionalText,
  optionalTime,
  OTHER_EVENT,
} from "./webhook.js";
import { pullRequestNumber, type ForgeEvent, type WebhookFormat } from "./webhook.js";

const STATES = new Map<string, "open" | "closed">([
  ["pullrequest:created", "open"],
  ["pullrequest:updated", "open"],
  ["pullrequest:fulfilled", "closed"],
  ["pullrequest:rejected", "closed"],
]);

const ref = z
  .object({ type: z.string(), name: z.string(), target: z.object({ hash: z.string() }).nullish() })
  .nullish();
const push = z.object({ push: z.object({ changes: z.array(z.object({ new: ref, old: ref })) }) });
const side = z.object({
  branch: z.object({ name: z.string() }),
  repository: z
    .object({
      full_name: z
        .string()
        .regex(/^[\w-]+\/\w[\w.-]*$/)
        .catch(LOST_FORK),
    })
    .nullish(),
});
const details = z.object({
  id: pullRequestNumber,
  state: optionalText,
  title: optionalText,
  updated_on: optionalTime,
  links: z
    .object({ html: z.object({ href: z.string() }) })
    .nullable()
    .catch(null),
  source: side.extend({ commit: z.object({ hash: commitId }) }),
  destination: side.optional().catch(undefined),
});
/** A status names its commit in a link, and not always in a field. */
const status = z
  .object({
    key: z.string(),
    name: optionalText,
    state: z.string(),
    url: optionalText,
    links: z.object({ commit: z.object({ href: z.string() }) }),
  })
  .transform(({ key, name, state, url, links }) => {
    const commit = /[0-9a-f]{12,64}$/.exec(links.commit.href)?.[0];
    // Pipelines numbers its runs in the name, and a later run must replace an earlier one.
    const check = name === null || /#\d/.test(name) ? key : name;
    return commit === undefined ? [] : ciResult(commit, check, state, url);
  });

function readPush(payload: unknown): ForgeEvent {
  const branches = push.parse(payload).push.changes.flatMap((change) => {
    const changed = change.new ?? change.old;
    if (changed?.type !== "branch") return [];
    return { name: changed.name, tip: change.new?.target?.hash ?? null };
  });
  return { kind: "push", branches };
}

function pullRequestOf(given: z.infer<typeof details>, state: "open" | "closed"): PullRequestEvent {
  const { source, destination } = given;
  const holder = source.repository === null ? LOST_FORK : (source.repository?.full_name ?? null);
  return {
    number: given.id,
    state: (given.state ?? "OPEN") === "OPEN" ? state : "closed",
    headCommit: source.commit.hash,
    branch: source.branch.name,
    baseBranch: destination?.branch.name ?? null,
    fork: holder === destination?.repository?.full_name ? null : holder,
    title: given.title,
    url: given.links?.html.href ?? null,
    updatedAt: given.updated_on,
  };
}

function read(event: string, payload: unknown): ForgeEvent {
  if (event === "repo:push") return readPush(payload);
  if (event.startsWith("repo:commit_status_"))
    return {
      kind: "ci",
      results: z.object({ commit_status: status }).parse(payload).commit_status,
    };
  const state = STATES.get(event);
  if (state === undefined) return OTHER_EVENT;
  const given = z.object({ pullrequest: details }).parse(payload).pullrequest;
  return { kind: "pull-request", pullRequest: pullRequestOf(given, state) };
}

export const bitbucket: WebhookFormat = {
  forge: "bitbucket",
  eventHeader: "x-event-key",
  idHeaders: ["x-request-uuid"],
  isSigned: (delivery, secret) =>
    matches(
      delivery.header("x-hub-signature"),
      `sha256=${hmac(secret, delivery.bytes).toString("hex")}`,
    ),
  read,
  async listPullRequests(get, repository) {
    const states = "state=OPEN&state=MERGED&state=DECLINED&state=SUPERSEDED";
    const all = await get(
      `/repositories/${encodePath(repository)}/pullrequests?${states}&sort=-updated_on&pagelen=30`,
    );
    const { values } = z.object({ values: listOf(details) }).parse(all);
    return values.map((each) => pullRequestOf(each, "open"));
  },
  async listResults(get, repository, commit) {
    const all = await get(
      `/repositories/${encodePath(repository)}/commit/${commit}/statuses?pagelen=100`,
    );
    return z
      .object({ values: listOf(status) })
      .parse(all)
      .values.flat();
  },
};
