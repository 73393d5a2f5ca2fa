import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { memoryOf, SnapshotCache } from "../../../src/engine/snapshot/cache.js";
import { callApi } from "../../../src/protocol/client.js";
import { ThreadPool } from "../../../src/server/threads/pool.js";
import { afterFile } from "../../support/cleanup.js";
import { deliverPush } from "../../support/forge.js";
import { indexOf, sharedStore } from "../../support/indexes.js";
import { createRepository } from "../../support/repositories.js";
import { startService } from "../../support/service.js";
import { SHOP, Team } from "../../support/sessions.js";
import { eventually } from "../../support/wait.js";
import * as ask from "./computations.js";

const NO_CODE = { repositories: [], warnings: [] };
const store = sharedStore();
// Where the installed packages resolve.
const path = join(import.meta.dirname, "../../../node_modules/.cache/test-thread.mjs");

beforeAll(async () => {
  const contents = `import { serve } from "./computations.ts"; serve();`;
  await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    outfile: path,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
});
afterAll(() => rmSync(path));

function poolOf(size: number, options = {}): ThreadPool {
  const pool = new ThreadPool({
    size,
    program: { path, computations: ask.computations },
    ...options,
  });
  afterFile(() => pool.close());
  return pool;
}

async function open(cache: SnapshotCache, name: string, { id }: { id: string }) {
  return { name, branch: "main", index: await cache.open(name, store, id) };
}

const codeOf = (...repositories) => ({ repositories, warnings: [] });

/** Gives a function that lets the thread go, and tells which it was. */
async function occupy(pool: ThreadPool, code = NO_CODE): Promise<() => Promise<number>> {
  const gate = new Int32Array(new SharedArrayBuffer(8));
  const held = pool.compute(ask.hold, code, gate);
  await eventually(() => expect(Atomics.load(gate, 1)).toBe(1));
  return () => {
    Atomics.store(gate, 0, 1);
    Atomics.notify(gate, 0);
    return held;
  };
}

test("a computation sees several snapshots, in the very memory that the server holds", async () => {
  const cache = new SnapshotCache(1e9);
  const api = await open(cache, "api", await indexOf({ "a.ts": "export function pay() {}" }));
  const web = await open(cache, "web", await indexOf({ "b.ts": "" }));
  const pool = poolOf(1, { cache });
  expect(await pool.compute(ask.describe, codeOf(api, web), null)).toMatchObject([
    { name: "api", paths: ["a.ts"] },
    { name: "web", paths: ["b.ts"] },
  ]);
  await pool.compute(ask.scribble, codeOf(api), 77);
  expect(api.index.segments[0].parts.definedKeys[0]).toBe(77);
});

test("a thread keeps a base through a push, and forgets what the cache drops", async () => {
  const first = await indexOf({ "a.ts": "" });
  const pushed = await indexOf({ "a.ts": "", "b.ts": "" }, { previous: first });
  const cache = new SnapshotCache(Math.ceil(1.5 * memoryOf(pushed, 1)));
  const pool = poolOf(1, { cache });
  const seen = async (repository) =>
    (await pool.compute(ask.describe, codeOf(repository), null))[0];
  await seen(await open(cache, "shop", first));
  const shop = await open(cache, "shop", pushed);
  expect(await seen(shop)).toMatchObject({ paths: ["a.ts", "b.ts"], knewBase: true });

  await open(cache, "other", await indexOf({ "c.ts": "", "d.ts": "" }));
  expect(cache.snapshots()).not.toContain(shop.index);
  // A request that had opened it before is still answered, and leaves nothing behind.
  expect(await seen(shop)).toMatchObject({ paths: ["a.ts", "b.ts"], knewBase: false });
  expect(await seen(shop)).toMatchObject({ knewBase: false });
});

test("a second thread decodes a snapshot only within the cap, and then counts against it", async () => {
  const built = await indexOf({ "a.ts": "" });
  const roomy = new SnapshotCache(memoryOf(built, 2));
  let pool = poolOf(2, { cache: roomy });
  let code = codeOf(await open(roomy, "shop", built));
  let release = await occupy(pool, code);
  const [beside] = await pool.compute(ask.describe, code, null);
  expect(beside.threadId).not.toBe(await release());
  expect(roomy.bytes).toBe(memoryOf(built, 2));

  const tight = new SnapshotCache(memoryOf(built, 2) - 1);
  pool = poolOf(2, { cache: tight });
  code = codeOf(await open(tight, "shop", built));
  release = await occupy(pool, code);
  const waiting = pool.compute(ask.describe, code, null);
  expect(await pool.compute(ask.describe, NO_CODE, null)).toEqual([]);
  const holder = await release();
  expect(await waiting).toMatchObject([{ threadId: holder }]);
});

test("a slow read leaves the thread free, and a thread that dies fails only what it computed", async () => {
  const cache = new SnapshotCache(1e9);
  const shop = await open(cache, "shop", await indexOf({ "a.ts": "" }));
  const pool = poolOf(1, { cache });
  let arrive = () => {};
  const arrived = new Promise<void>((resolve) => (arrive = resolve));
  const reading = pool.compute(ask.read, codeOf(shop), ["a.ts"], async (repository, paths) => {
    await arrived;
    return new Map([[paths[0], repository.name]]);
  });
  const [before] = await pool.compute(ask.describe, codeOf(shop), null);

  const dying = pool.compute(ask.die, codeOf(shop), null);
  const queued = pool.compute(ask.describe, codeOf(shop), null);
  await expect(dying).rejects.toThrow("The thread that ran die ended.");
  expect((await queued)[0].threadId).not.toBe(before.threadId);
  arrive();
  expect(await reading).toEqual(new Map([["a.ts", "shop"]]));
});

test("an error keeps its code, and what cannot cross fails alone", async () => {
  const pool = poolOf(1);
  await expect(pool.compute(ask.refuse, NO_CODE, null)).rejects.toMatchObject({
    name: "MadebookError",
    code: "limit-exceeded",
    message: "Too much.",
  });
  await expect(pool.compute(ask.describe, NO_CODE, () => 1)).rejects.toThrow("could not be cloned");
  await expect(pool.compute(ask.answerWithFunction, NO_CODE, null)).rejects.toThrow("ended");
  await expect(pool.compute(() => 1, NO_CODE, null)).rejects.toThrow("not a listed computation");
  expect(await pool.compute(ask.describe, NO_CODE, null)).toEqual([]);
});

async function busyServer() {
  const { admin, service } = await startService({
    env: { MADEBOOK_THREADS: "1", MADEBOOK_QUEUE_LENGTH: "1" },
  });
  const team = await Team.create(admin);
  const git = createRepository(SHOP);
  const repository = await admin.connect(team.id, git.path);
  const pool = poolOf(1);
  Object.assign(service, { compute: pool.compute });
  const release = await occupy(pool);
  const select = () => admin.post(`/workspaces/${team.id}/selection`, { intent: "issueRefund" });
  const waiting = Promise.all([select(), select()]);
  await eventually(() => expect(service.admission.underWay).toBe(2));
  return { admin, team, git, repository, select, waiting, release };
}

test("with its queue full, a server refuses with Retry-After, and still takes pushes", async () => {
  const { admin, team, git, repository, select, waiting, release } = await busyServer();
  const refused = await select();
  expect(refused).toMatchObject({ status: 503, body: { code: "busy" } });
  expect(refused.headers.get("retry-after")).toBe("1");
  expect((await team.agent.post("/sessions", { intent: "Fix refunds" })).status).toBe(503);
  expect((await admin.ok("GET", `/workspaces/${team.id}/sessions`)).sessions).toEqual([]);

  expect((await admin.get("/health")).status).toBe(200);
  const commit = git.commit({
    "README.md": "# Shop\n\nShop sells refunds to people who want them.\n",
  });
  expect((await deliverPush(admin, repository.webhook, commit)).status).toBeLessThan(300);
  await eventually(async () => {
    expect(await admin.ok("GET", `/repositories/${repository.id}`)).toMatchObject({ commit });
  });

  await release();
  expect((await waiting).map(({ body }) => body.files[0].path)).toEqual([
    "src/billing/refund.ts",
    "src/billing/refund.ts",
  ]);
  expect((await select()).status).toBe(200);
});

test("the client waits for a busy server, but not beyond its time", async () => {
  const { admin, team, waiting, release } = await busyServer();
  const start = (timeoutMilliseconds: number) =>
    callApi(team.agent, "POST /sessions", { body: { intent: "Fix refunds" }, timeoutMilliseconds });
  await expect(start(1_900)).rejects.toThrow("The server is busy");

  const patient = start(60_000);
  await eventually(async () => {
    expect((await admin.get("/metrics")).body).toMatch(
      /_count\{.*"\/sessions",status="503"\} [2-9]/,
    );
  });
  await Promise.all([release(), waiting]);
  expect(await patient).toMatchObject({ continued: false });
  expect((await admin.ok("GET", `/workspaces/${team.id}/sessions`)).sessions).toHaveLength(1);
});

test("a survey that does not end holds up no push and no selection", async () => {
  const { admin, service } = await startService();
  const surveyor = poolOf(1);
  const release = await occupy(surveyor);
  let surveys = 0;
  const compute = (...given: Parameters<ThreadPool["compute"]>) => {
    surveys++;
    return surveyor.compute(...given);
  };
  Object.assign(service, { surveyor: { compute } });
  const team = await Team.create(admin);
  const { repository, reindex } = await team.connect();
  await eventually(() => expect(surveys).toBe(1));
  for (const name of ["voidInvoice", "splitInvoice"]) {
    repository.commit({ [`src/${name}.ts`]: `export function ${name}() {}\n` });
    await reindex();
    const { files } = await admin.ok("POST", `/workspaces/${team.id}/selection`, { intent: name });
    expect(files[0].path).toBe(`src/${name}.ts`);
  }
  await release();
  await eventually(async () => {
    expect((await admin.get("/metrics")).body).toContain('madebook_jobs_due{kind="brain"} 0');
  });
  expect(surveys).toBe(2);
});
