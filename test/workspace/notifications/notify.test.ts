import { once } from "node:events";
import { readFileSync, renameSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { post } from "../../../src/platform/notifications/post.js";
import { readServiceSettings } from "../../../src/platform/settings/service.js";
import { type Announcement, textOf } from "../../../src/workspace/notifications/message.js";
import { afterFile } from "../../support/cleanup.js";
import { hostedShop } from "../../support/pull-requests.js";
import { createRepository, filesUnder, temporaryFolder } from "../../support/repositories.js";
import {
  DATABASES,
  newPostgresUrl,
  startService,
  type TestService,
} from "../../support/service.js";
import { SHOP, Team, touch } from "../../support/sessions.js";
import { eventually } from "../../support/wait.js";

const KEY = "b7kq2mzx9w";

async function startReceiver() {
  const receiver = {
    url: "",
    /** 0 drops the connection. */
    status: 200,
    headers: {},
    tries: 0,
    messages: [] as { text: string; items: Announcement[] }[],
    titles: () => receiver.messages.flatMap(({ items }) => items.map(({ title }) => title)),
  };
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    receiver.tries++;
    if (receiver.status === 0) return response.destroy();
    if (receiver.status === 200) receiver.messages.push(JSON.parse(body));
    response.writeHead(receiver.status, receiver.headers).end(request.url);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  afterFile(() => server.close());
  receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/hooks/${KEY}`;
  return receiver;
}

const drained = ({ service }: TestService) =>
  eventually(async () =>
    expect(await service.database.selectFrom("notifications").selectAll().execute()).toEqual([]),
  );

describe.each(DATABASES)("on %s", (database) => {
  test("what needs a person is told once, in one message, by one of two workers", async () => {
    const receiver = await startReceiver();
    const env = {
      MADEBOOK_HOME: temporaryFolder(),
      MADEBOOK_NOTIFY_URL: receiver.url,
      MADEBOOK_PUBLIC_URL: "https://madebook.example.com",
      ...(database === "postgres" && { DATABASE_URL: await newPostgresUrl() }),
    };
    const server = await startService({ env, worker: false });
    const team = await Team.create(server.admin);
    await team.policy("require_decision", { kind: "paths", paths: ["db/**"] }, "Schema");
    await team.policy("remediate", { kind: "paths", paths: ["vendor/**"] }, "Vendor");
    const session = await team.start();
    const question = await session.call("decision-requests", { title: "Round up?" });
    await session.call("decision-requests", { title: "Round up?" });
    await session.call("decision-requests", { kind: "blocked", title: "No database" });
    await session.report(touch("db/schema.sql"));
    await session.report(touch("vendor/left.js"));
    const settled = await session.call("decision-requests", { title: "Answered in time" });
    await team.admin.ok("POST", `/matters/${settled.matter_id}/answer`, { answer: "Yes." });
    const mission_id = await team.mission({ risk: "high" });
    const planner = await team.start({ mission_id });
    await planner.call("plan", { steps: [{ title: "Check the role" }] });
    await planner.call("end");
    const successor = await team.start({ mission_id });

    const workers = [await startService({ env }), await startService({ env })];
    await drained(server);
    expect(receiver.messages).toHaveLength(1);
    const [{ text, items }] = receiver.messages as [(typeof receiver.messages)[0]];
    const pages = `https://madebook.example.com/console/#/workspaces/${team.id}`;
    expect(items).toMatchObject([
      { kind: "violation", title: expect.stringContaining("db/schema.sql") },
      { kind: "blocker", title: "No database" },
      { kind: "plan", session_id: successor.id },
      { kind: "question", matter_id: question.matter_id, workspace: { id: team.id } },
    ]);
    expect(text).toContain(`<${pages}/sessions/${session.id}|A question> in Shop`);
    for (const each of [server, ...workers]) await each.stop();
  });
});

test("a notification outlasts a receiver that is down and a restart, and history is not replayed", async () => {
  const receiver = await startReceiver();
  const home = temporaryFolder();
  const silent = await startService({ env: { MADEBOOK_HOME: home } });
  const team = await Team.create(silent.admin);
  const session = await team.start();
  await session.call("decision-requests", { title: "From before" });
  await silent.stop();

  receiver.status = 0;
  const env = { MADEBOOK_HOME: home, MADEBOOK_NOTIFY_URL: receiver.url };
  const first = await startService({ env });
  await first.admin
    .as(team.agent.token)
    .ok("POST", `/sessions/${session.id}/decision-requests`, { title: "Round up?" });
  await eventually(() => expect(receiver.tries).toBeGreaterThan(2));
  const attention = `/workspaces/${team.id}/attention`;
  expect((await first.admin.ok("GET", attention)).notification_error).toBe(
    "The receiver cannot be reached (ECONNRESET).",
  );
  const metrics = await first.service.metrics.render(first.service);
  expect(metrics).toContain("madebook_notifications_waiting 1");
  expect(metrics).toContain("madebook_notifications_failing 1");
  await first.stop();

  receiver.status = 200;
  const second = await startService({ env });
  await drained(second);
  expect(receiver.titles()).toEqual(["Round up?"]);
  expect(receiver.messages[0]!.text).toContain(`<${second.url}/console/#/workspaces/${team.id}/`);
  expect((await second.admin.ok("GET", attention)).notification_error).toBeNull();
  await second.stop();
  const stored = filesUnder(home).map((file) => readFileSync(file, "latin1"));
  expect(stored.join()).toContain("Round up?");
  expect(stored.join()).not.toContain(KEY);
});

test("a repository that fails is told of once, and again only after it has recovered", async () => {
  const receiver = await startReceiver();
  const server = await startService({ env: { MADEBOOK_NOTIFY_URL: receiver.url } });
  const { admin } = server;
  const { path } = createRepository(SHOP);
  const { id } = await admin.connect(await admin.createWorkspace(), path);
  for (const times of [1, 2]) {
    renameSync(path, `${path}-away`);
    expect((await admin.reindex(id)).status).toBe("failed");
    await drained(server);
    await admin.reindex(id);
    await drained(server);
    expect(receiver.messages.map(({ items }) => items)).toMatchObject(
      Array(times).fill([{ kind: "repository", repository_id: id }]),
    );
    renameSync(`${path}-away`, path);
    expect((await admin.reindex(id)).status).toBe("ready");
  }
  await server.stop();
});

test("a pull request's violation is told once its policy needs a person", async () => {
  const receiver = await startReceiver();
  const server = await startService({ env: { MADEBOOK_NOTIFY_URL: receiver.url } });
  const { team, checkout, open, becomes } = await hostedShop(server.admin);
  const { key, content } = await team.policy("remediate", { kind: "paths", paths: ["db/**"] });
  checkout.branch("fix");
  const head = checkout.commit({ "db/a.sql": "select 1;\n" });
  checkout.push();
  await open(head);
  await becomes(head, "failure");
  const stricter = {
    content: { ...content, action: "require_decision" },
    version: 1,
    approve: true,
  };
  await server.admin.ok("PUT", `/workspaces/${team.id}/policies/${key}`, stricter);
  await becomes(head, "pending", "A lead must decide");
  await drained(server);
  expect(receiver.messages).toMatchObject([
    { text: expect.stringMatching(/pull-requests\/\d+\|A violation.*pull request 7/) },
  ]);
  await server.stop();
});

test.each([
  [429, { "retry-after": "30" }, 30_000],
  [503, {}, 0],
  [404, {}, 3_600_000],
  [307, { location: "/elsewhere" }, 3_600_000],
])("after HTTP %i the next try waits as it should", async (status, headers, milliseconds) => {
  const receiver = Object.assign(await startReceiver(), { status, headers });
  const setback = await post(receiver.url, {});
  expect(setback).toEqual({ reason: expect.stringContaining(`HTTP ${status}.`), milliseconds });
  expect(setback!.reason).not.toMatch(new RegExp(`${KEY}|127`));
  expect(receiver.tries).toBe(1);
});

test.each([
  `chat.example.com/${KEY}`,
  `ftp://chat.example.com/${KEY}`,
  `https://a b/${KEY}`,
  `https://[/${KEY}`,
])("the address %s is refused, and not repeated", (url) => {
  expect(() => readServiceSettings({ MADEBOOK_NOTIFY_URL: url })).toThrow(
    /^MADEBOOK_NOTIFY_URL must be a URL such as https:\/\/chat.example.com\/hooks\/key.$/,
  );
});

test("nobody's words can mention, link or start a line, and any burst fits one message", () => {
  const pieces = [
    "<!channel>",
    "<@U1>",
    "@all",
    "&#64;",
    "[a](b)",
    "![",
    "<a|b>",
    "https://",
    "www",
    ".",
    "example.com",
    "\n",
    "`",
    "~town",
    "#x",
    "\u200b",
    "\u202e",
    " ",
    "mailto:",
    "&".repeat(99),
  ];
  const words = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(""));
  fc.assert(
    fc.property(words, fc.integer({ min: 1, max: 200 }), (title, count) => {
      const item = {
        id: 1,
        kind: "question",
        url: "PAGE",
        since: "",
        title,
        owner: title,
      } as const;
      const text = textOf(
        Array(count).fill({ ...item, workspace: { id: 1, name: title } }),
        "PAGE",
      );
      expect(text.length).toBeLessThan(4_000);
      const lines = text.split("\n").slice(count > 1 ? 1 : 0);
      for (const line of lines) {
        const [, rest] = /^(?:• )?<PAGE\|[\w ]+>(.*)$/.exec(line)!;
        expect(rest!.replace(/&(amp|lt|gt);/g, "_")).not.toMatch(
          /[<>&@[\]`\p{Cf}]|[#~:][^\s”]|\w\.[a-z]/u,
        );
      }
      const more = Number(/And (\d+) more/.exec(text)?.[1] ?? 0);
      expect(lines.length - Math.sign(more) + more).toBe(count);
    }),
    { seed: 1, numRuns: 200 },
  );
});
