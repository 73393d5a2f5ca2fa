import { expect, onTestFinished, test } from "vitest";
import { JOB_KINDS } from "../../../src/platform/queue/job.js";
import { Deployment } from "../../support/deployment.js";
import { hostedRepository } from "../../support/hosted.js";
import { QUICK } from "../../support/programs.js";
import { startRedis, startRedisCluster } from "../../support/servers.js";
import { startService } from "../../support/service.js";
import { eventually } from "../../support/wait.js";

async function deploy(url: string) {
  const deployment = await new Deployment({ REDIS_URL: url }).prepare();
  onTestFinished(() => deployment.close());
  const { admin } = deployment;
  const connect = async () => {
    const path = `/workspaces/${await admin.createWorkspace()}/repositories`;
    return (await admin.ok("POST", path, { url: (await hostedRepository()).url })).id;
  };
  return { deployment, admin, connect };
}

test.skipIf(QUICK).each([1, 3])(
  "a cluster of %d runs jobs, though it is away at the start",
  async (size) => {
    const cluster = await startRedisCluster(size);
    onTestFinished(() => cluster.close());
    const { deployment, admin, connect } = await deploy(cluster.url);
    const outage = async () => {
      await Promise.all(cluster.nodes.map((node) => node.stop()));
      return async () => {
        const id = await connect();
        expect((await admin.get("/ready")).body).toMatchObject({
          checks: { queue: false },
          detail: expect.stringContaining("Cannot reach Redis"),
        });
        await Promise.all(cluster.nodes.map((node) => node.start()));
        expect((await admin.settled(id)).status).toBe("ready");
        await eventually(() => admin.ok("GET", "/ready"));
      };
    };

    const recover = await outage();
    const server = await deployment.serve();
    await recover();
    expect((await admin.ok("GET", "/queues/api/queues")).queues).toHaveLength(JOB_KINDS.length);
    await (
      await outage()
    )();
    expect(await server.end("SIGTERM")).toBe(0);
    expect(server.log).not.toMatch(/^[^{\n]/m);
  },
);

test.skipIf(QUICK)(
  "a Redis that answers pings and refuses jobs shows in /ready, and once in the log",
  async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.close());
    const { deployment, admin, connect } = await deploy(redis.url);
    const server = await deployment.serve();
    await redis.send("config", "set", "maxmemory", "1");
    const id = await connect();
    for (let count = 0; count < 5; count++) {
      expect((await admin.get("/ready")).body).toMatchObject({
        status: 503,
        causes: { queue: expect.stringContaining("OOM") },
      });
    }
    await redis.send("config", "set", "maxmemory", "0");
    expect((await admin.settled(id)).status).toBe("ready");
    await eventually(() => admin.ok("GET", "/ready"));
    expect(server.log.match(/"level":[456]0.*/g)).toEqual([expect.stringContaining("OOM")]);
  },
);

test.skipIf(QUICK)(
  "a job whose word went out under other keys, as before an upgrade, still runs",
  async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.close());
    const { deployment, admin, connect } = await deploy(redis.url);
    await deployment.serve("--no-worker");
    const id = await connect();
    const keys = await eventually(async () => {
      const found = (await redis.send("keys", "*:index:*")) as string[];
      expect(found).toContainEqual(expect.stringMatching(/:wait$/));
      return found;
    });
    for (const key of keys) await redis.send("rename", key, key.replace(/[{}]/g, ""));
    await deployment.worker();
    expect((await admin.settled(id)).status).toBe("ready");
  },
);

test("jobs that no worker takes show in /ready", async () => {
  const env = { MADEBOOK_STALL_SECONDS: "0.01", MADEBOOK_LOG_LEVEL: "silent" };
  const { admin, service } = await startService({ worker: false, env });
  await admin.ok("GET", "/ready");
  await service.queue.add(service.database, { kind: "sweep", subject: 1 });
  await eventually(async () =>
    expect((await admin.get("/ready")).body.detail).toContain("no worker takes them"),
  );
});
