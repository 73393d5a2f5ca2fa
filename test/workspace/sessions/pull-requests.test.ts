import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { maintainPullRequests } from "../../../src/workspace/checks/polling.js";
import { DATABASES, type TestService, startService } from "../../support/service.js";
import { Team } from "../../support/sessions.js";
import { eventually } from "../../support/wait.js";

const [HEAD, NEXT] = ["a".repeat(40), "b".repeat(40)];
const CONTEXT = "madebook/supervised";

const env = { MADEBOOK_PUBLIC_URL: "https://madebook.example.com" };

const gitHubEvent = (sha: string, updated_at: string) => ({
  number: 7,
  pull_request: { head: { sha, ref: "fix" }, updated_at },
});

const FORGES = {
  github: {
    event: gitHubEvent,
    headers: (mac) => ({
      "x-github-event": "pull_request",
      "x-hub-signature-256": `sha256=${mac}`,
    }),
    page: "pull/7",
    path: `/api/v3/repos/acme/shop/statuses/${HEAD}`,
    red: { state: "failure", context: CONTEXT },
    green: { state: "success", context: CONTEXT },
  },
  gitea: {
    event: gitHubEvent,
    headers: (mac) => ({ "x-gitea-event": "pull_request", "x-gitea-signature": mac }),
    page: "pulls/7",
    path: `/api/v1/repos/acme/shop/statuses/${HEAD}`,
    red: { state: "failure", context: CONTEXT },
    green: { state: "success", context: CONTEXT },
  },
  gitlab: {
    event: (id: string) => ({
      object_attributes: { iid: 7, source_branch: "fix", last_commit: { id } },
    }),
    headers: (_, secret) => ({ "x-gitlab-event": "Merge Request Hook", "x-gitlab-token": secret }),
    page: "-/merge_requests/7",
    path: `/api/v4/projects/acme%2Fshop/statuses/${HEAD}`,
    red: { state: "failed", name: CONTEXT, ref: "fix" },
    green: { state: "success", name: CONTEXT, ref: "fix" },
  },
  bitbucket: {
    event: (hash: string) => ({
      pullrequest: {
        id: 7,
        source: { commit: { hash: hash.slice(0, 12) }, branch: { name: "fix" } },
      },
    }),
    headers: (mac) => ({
      "x-event-key": "pullrequest:created",
      "x-hub-signature": `sha256=${mac}`,
    }),
    page: "pull-requests/7",
    path: `/2.0/repositories/acme/shop/commit/${HEAD.slice(0, 12)}/statuses/build`,
    red: { state: "FAILED", key: CONTEXT, refname: "fix", url: expect.stringMatching(/^http/) },
    green: { state: "SUCCESSFUL", key: CONTEXT, refname: "fix" },
  },
};

describe.each(DATABASES)("on %s", (database) => {
  let server: TestService;
  beforeAll(async () => (server = await startService({ database, env })));

  /** A repository on a forge that keeps every call to its API but for `madebook/rules`, and gives the replies in `script`. */
  async function hosted(forge: keyof typeof FORGES) {
    const calls: { path: string; body: unknown; at: number; login: string }[] = [];
    const script: [number, Record<string, string>?][] = [];
    const host = createServer(async (request, response) => {
      if (request.method === "GET") return response.writeHead(404).end();
      const login = request.headers.authorization!;
      const body = await json(request);
      if (JSON.stringify(body).includes('"madebook/rules"')) return response.writeHead(201).end();
      calls.push({ path: request.url!, body, at: Date.now(), login });
      response.writeHead(...(script.shift() ?? [201])).end("{}");
    });
    await once(host.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => host.close().closeAllConnections());
    const origin = `http://127.0.0.1:${(host.address() as AddressInfo).port}`;

    const team = await Team.create(server.admin);
    const { webhook } = await server.admin.ok("POST", `/workspaces/${team.id}/repositories`, {
      url: `${origin}/acme/shop.git`,
      forge,
      credential: { kind: "token", token: "forge-token" },
    });
    const deliver = async (head: string, day = 1) => {
      const body = JSON.stringify(FORGES[forge].event(head, `2026-01-0${day}T00:00:00Z`));
      const mac = createHmac("sha256", webhook.secret).update(body).digest("hex");
      const headers = FORGES[forge].headers(mac, webhook.secret);
      const reply = await server.admin.as(undefined).call("POST", webhook.path, body, headers);
      expect(reply.status).toBe(202);
    };
    const session = await team.start();
    const pull_request = { number: 7, url: `${origin}/acme/shop/${FORGES[forge].page}` };
    const called = (count: number) => eventually(() => expect(calls).toHaveLength(count));
    const shows = (fields: object) =>
      eventually(async () => expect((await session.page()).pull_request).toMatchObject(fields));
    return { calls, script, deliver, session, pull_request, called, shows };
  }

  test.each(Object.keys(FORGES))(
    "%s: red until a session names it, and nothing else is written",
    async (forge) => {
      const { calls, deliver, session, pull_request, called, shows } = await hosted(forge);
      const { path, red, green } = FORGES[forge];
      await deliver(HEAD);
      await called(1);
      expect((await session.report({ pull_request })).warnings).toEqual([]);
      await shows({ number: 7, status: "green" });
      const login = "Bearer forge-token";
      expect(calls).toMatchObject([
        { path, login, body: red },
        { path, login, body: green },
      ]);
      expect(JSON.stringify(calls[1].body)).toContain(`/sessions/${session.id}"`);
    },
  );

  test("named before its delivery, it is never red; a new head is green too, and an old one is left", async () => {
    const { calls, deliver, session, pull_request, called, shows } = await hosted("github");
    expect((await session.report({ pull_request })).warnings[0]).toContain("head_commit");
    await session.report({ head_commit: HEAD });
    await shows({ status: "green" });
    await deliver(HEAD, 1);
    await deliver(NEXT, 3);
    await deliver(HEAD, 2);
    await called(2);
    expect(calls).toMatchObject([
      { path: expect.stringContaining(HEAD), body: { state: "success" } },
      { path: expect.stringContaining(NEXT), body: { state: "success" } },
    ]);
    const stored = server.service.database.selectFrom("pull_requests").select("head_commit");
    expect(await stored.where("session_id", "=", session.id).execute()).toEqual([
      { head_commit: NEXT },
    ]);
  });

  test("a rate limit is waited out, and a passing failure is retried", async () => {
    const { calls, script, session, pull_request, shows } = await hosted("gitlab");
    script.push([429, { "retry-after": "1" }], [409], [503]);
    await session.report({ pull_request, head_commit: HEAD });
    await shows({ status: "green", status_error: null });
    expect(calls).toHaveLength(4);
    expect(calls[1].at - calls[0].at).toBeGreaterThanOrEqual(990);
  });

  test("a refusal is shown with its remedy, and tried again by maintenance", async () => {
    const { script, session, pull_request, shows } = await hosted("github");
    // The end of the head's comparison posts again.
    script.push(...Array(20).fill([403]));
    await session.report({ pull_request, head_commit: HEAD });
    await shows({ status: null, status_error: expect.stringContaining("write commit statuses") });
    script.length = 0;
    // Maintenance adds no job while the refused one is still ending.
    await eventually(async () => {
      await maintainPullRequests(server.service.database);
      expect((await session.page()).pull_request.status).toBe("green");
    });
  });

  test("the same number in another repository turns nothing green", async () => {
    const { session, shows } = await hosted("github");
    const pull_request = { number: 7, url: "https://example.com/acme/other/pull/7" };
    const { warnings } = await session.report({ pull_request, head_commit: HEAD });
    expect(warnings).toEqual([expect.stringContaining("No connected repository")]);
    await shows({ status: null });
  });
});
