import { createHmac, randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { formatOf, verifyDelivery } from "../../../src/platform/forges/webhooks/verify.js";
import { Delivery } from "../../../src/platform/forges/webhooks/webhook.js";

const KEY = randomBytes(32);
const SECRET = `whsec_${KEY.toString("base64")}`;
const COMMIT = "a1".repeat(20);
const ZEROS = "0".repeat(40);

const sign = (body: string, secret: string) =>
  createHmac("sha256", secret).update(body).digest("hex");
const verify = (headers: Record<string, string>, body: string) =>
  verifyDelivery(new Delivery(headers, Buffer.from(body)), SECRET);

const githubPullRequest = (action: string) => ({
  action,
  number: 7,
  pull_request: { title: "Refunds", head: { sha: COMMIT, ref: "fix/a" } },
});
const mergeRequest = (action: string) => ({
  object_attributes: {
    action,
    iid: 7,
    title: "Refunds",
    source_branch: "fix/a",
    last_commit: { id: COMMIT },
  },
});
const bitbucketPullRequest = {
  pullrequest: {
    id: 7,
    title: "Refunds",
    source: { commit: { hash: COMMIT }, branch: { name: "fix/a" } },
  },
};
const bitbucketPush = (change: object) => ["repo:push", { push: { changes: [change] } }];

const FORGES = {
  github: {
    headers: (event: string, body: string, secret: string) => ({
      "x-github-event": event,
      "x-hub-signature-256": `sha256=${sign(body, secret)}`,
    }),
    idHeader: "x-github-delivery",
    push: ["push", { ref: "refs/heads/fix/a", after: COMMIT }],
    deletion: ["push", { ref: "refs/heads/fix/a", after: ZEROS, deleted: true }],
    ignored: ["ping", { zen: "…" }],
    opened: ["pull_request", githubPullRequest("synchronize")],
    closed: ["pull_request", githubPullRequest("closed")],
  },
  gitea: {
    headers: (event: string, body: string, secret: string) => ({
      ...FORGES.github.headers(event, body, secret),
      "x-gitea-event": event,
      "x-gitea-signature": sign(body, secret),
    }),
    idHeader: "x-gitea-delivery",
    push: ["push", { ref: "refs/heads/fix/a", after: COMMIT }],
    deletion: ["delete", { ref: "fix/a", ref_type: "branch" }],
    ignored: ["push", { ref: "refs/tags/v1", after: COMMIT }],
    opened: ["pull_request", githubPullRequest("synchronized")],
    closed: ["pull_request", githubPullRequest("closed")],
  },
  gitlab: {
    headers: (event: string, _: string, secret: string) => ({
      "x-gitlab-event": event,
      "x-gitlab-token": secret,
    }),
    idHeader: "idempotency-key",
    push: ["Push Hook", { ref: "refs/heads/fix/a", after: COMMIT }],
    deletion: ["Push Hook", { ref: "refs/heads/fix/a", after: ZEROS }],
    ignored: ["Tag Push Hook", { ref: "refs/tags/v1", after: COMMIT }],
    opened: ["Merge Request Hook", mergeRequest("update")],
    closed: ["Merge Request Hook", mergeRequest("merge")],
  },
  bitbucket: {
    headers: (event: string, body: string, secret: string) => ({
      "x-event-key": event,
      "x-hub-signature": `sha256=${sign(body, secret)}`,
    }),
    idHeader: "x-request-uuid",
    push: bitbucketPush({
      new: { type: "branch", name: "fix/a", target: { hash: COMMIT } },
      old: null,
    }),
    deletion: bitbucketPush({ new: null, old: { type: "branch", name: "fix/a" } }),
    ignored: ["repo:fork", {}],
    opened: ["pullrequest:updated", bitbucketPullRequest],
    closed: ["pullrequest:rejected", bitbucketPullRequest],
  },
};

describe.each(Object.entries(FORGES))("%s", (forge, format) => {
  function send([event, payload]: unknown[], { secret = SECRET, id = "1" } = {}) {
    // Not JSON.stringify's own layout: a signature is over the bytes as they were sent.
    const body = JSON.stringify(payload, undefined, 3);
    return verify(
      { ...format.headers(event as string, body, secret), [format.idHeader]: id },
      body,
    );
  }

  test("a push and a deletion name their branch", () => {
    const branches = (tip: string | null) => ({ kind: "push", branches: [{ name: "fix/a", tip }] });
    expect(send(format.push)).toMatchObject({ forge, event: branches(COMMIT) });
    expect(send(format.deletion).event).toEqual(branches(null));
    expect(send(format.ignored).event).toEqual({ kind: "other" });
  });

  test.each(["opened", "closed"] as const)("a pull request is %s", (step) => {
    const state = step === "opened" ? "open" : "closed";
    expect(send(format[step]).event).toMatchObject({
      pullRequest: { number: 7, state, headCommit: COMMIT, branch: "fix/a", title: "Refunds" },
    });
  });

  test("another secret is refused, and so is a signed body of the wrong shape", () => {
    expect(() => send(format.push, { secret: "another" })).toThrow("not signed");
    expect(() => send([format.push[0], { ref: 5 }])).toThrow("not the JSON");
  });

  test("only the same delivery has the same fingerprint", () => {
    const { fingerprint } = send(format.push);
    expect(send(format.push).fingerprint).toBe(fingerprint);
    expect(send(format.push, { id: "2" }).fingerprint).not.toBe(fingerprint);
  });
});

const PUSH = JSON.stringify({ ref: "refs/heads/über+1", after: COMMIT });
const FORM = new URLSearchParams({ payload: PUSH }).toString();
const PUSHED = { event: { branches: [{ name: "über+1" }] } };

test("GitHub signs a whole form; Gitea and Forgejo sign the JSON inside it", () => {
  expect(verify(FORGES.github.headers("push", FORM, SECRET), FORM)).toMatchObject(PUSHED);
  expect(verify(FORGES.gitea.headers("push", PUSH, SECRET), FORM)).toMatchObject(PUSHED);
  const forgejo = { "x-forgejo-event": "push", "x-forgejo-signature": sign(PUSH, SECRET) };
  expect(verify(forgejo, FORM)).toMatchObject({ forge: "gitea", ...PUSHED });
});

test("a changed body, a missing signature and an empty one are refused", () => {
  expect(() => verify(FORGES.github.headers("push", PUSH, SECRET), `${PUSH} `)).toThrow(
    "not signed",
  );
  expect(() => verify({ "x-github-event": "push" }, PUSH)).toThrow("not signed");
  expect(() => verify({ "x-gitlab-event": "Push Hook", "x-gitlab-token": "" }, PUSH)).toThrow(
    "not signed",
  );
});

test("GitLab's signature is taken while it is recent", () => {
  const signedAt = (seconds: number) => {
    const signature = createHmac("sha256", KEY).update(`id.${seconds}.${PUSH}`).digest("base64");
    return {
      "x-gitlab-event": "Push Hook",
      "webhook-id": "id",
      "webhook-timestamp": `${seconds}`,
      "webhook-signature": `v1,b2xk v1,${signature}`,
    };
  };
  const now = Math.floor(Date.now() / 1000);
  expect(verify(signedAt(now), PUSH)).toMatchObject(PUSHED);
  expect(() => verify(signedAt(now - 3600), PUSH)).toThrow("not signed");
});

test("CI results leave out Madebook's own, what still runs and what may fail", async () => {
  const job = (id: number, name: string, status: string, allow_failure = false) => ({
    id,
    name,
    status,
    allow_failure,
  });
  const builds = [
    job(1, "test", "failed"),
    job(2, "style", "failed", true),
    job(3, "e2e", "running"),
    job(4, "madebook/rules", "failed"),
  ];
  const failed = [{ commit: COMMIT, name: "test", passed: false, url: null }];
  const [gitlab, bitbucket] = [formatOf("gitlab"), formatOf("bitbucket")];
  expect(
    gitlab.read("Pipeline Hook", {
      object_attributes: { id: 5, sha: COMMIT, source: "external" },
      builds,
    }),
  ).toEqual({ kind: "ci", results: failed });
  const rerun = async () => [job(9, "test", "success"), ...builds];
  expect(await gitlab.listResults(rerun, "acme/shop", COMMIT)).toEqual([
    { ...failed[0], passed: true },
  ]);

  const links = {
    commit: { href: `https://api.bitbucket.org/2.0/repositories/acme/shop/commit/${COMMIT}` },
  };
  const commit_status = { key: "test", name: "Pipeline #12 for fix", state: "FAILED", links };
  expect(bitbucket.read("repo:commit_status_updated", { commit_status })).toEqual({
    kind: "ci",
    results: failed,
  });
  const values = [commit_status, { key: "madebook/supervised", state: "FAILED", links }];
  expect(await bitbucket.listResults(async () => ({ values }), "acme/shop", COMMIT)).toEqual(
    failed,
  );
});
