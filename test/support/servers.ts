import { execFileSync, spawn, type ChildProcess, type SpawnOptions } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { Redis } from "ioredis";
import { Client, type QueryResult } from "pg";
import { program } from "./programs.js";
import { eventually } from "./wait.js";

/** A real server on a free loopback port, with data of its own that survives `stop`. */
export interface TestServer {
  readonly url: string;
  start(): Promise<void>;
  stop(): Promise<void>;
  /** Stops it and deletes its data. */
  close(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

interface Recipe {
  readonly url: string;
  readonly folder: string;
  readonly command: readonly [string, ...string[]];
  readonly options?: SpawnOptions;
  readonly stopSignal: NodeJS.Signals;
  /** Throws until the server answers. */
  ping(): Promise<unknown>;
}

async function launch(recipe: Recipe): Promise<TestServer> {
  const [file, ...args] = recipe.command;
  let child: ChildProcess | undefined;
  const end = () => child?.kill(recipe.stopSignal);
  const server: TestServer = {
    url: recipe.url,
    async start() {
      child = spawn(file, args, { stdio: "ignore", cwd: recipe.folder, ...recipe.options });
      await eventually(recipe.ping);
    },
    async stop() {
      if (child && end()) await once(child, "exit");
      child = undefined;
    },
    async close() {
      await server.stop();
      process.off("exit", end);
      rmSync(recipe.folder, { recursive: true, force: true });
    },
  };
  process.on("exit", end);
  await server.start();
  return server;
}

/** Postgres refuses to run as root. */
function unprivileged(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: idOf("-u"), gid: idOf("-g") };
}

async function query(url: string, text: string): Promise<QueryResult> {
  const client = new Client(url);
  await client.connect();
  return client.query(text).finally(() => client.end());
}

export async function startPostgres() {
  const initdb = program("initdb");
  const folder = mkdtempSync(join(tmpdir(), "madebook-postgres-"));
  const user = unprivileged();
  if (user.uid !== undefined) chownSync(folder, user.uid, user.gid!);
  const setup = ["-D", folder, "-U", "madebook", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"];
  execFileSync(initdb, setup, { ...user, cwd: folder, stdio: "pipe" });
  const port = await freePort();
  const address = `postgres://madebook@127.0.0.1:${port}`;
  const url = `${address}/postgres`;
  const server = await launch({
    url,
    folder,
    command: [
      program("postgres"),
      "-D",
      folder,
      "-h",
      "127.0.0.1",
      "-p",
      `${port}`,
      "-k",
      "",
      "-F",
    ],
    options: user,
    stopSignal: "SIGINT",
    ping: () => query(url, "select 1"),
  });
  return {
    ...server,
    query: (text: string) => query(url, text),
    async newDatabase() {
      const name = `test_${randomBytes(6).toString("hex")}`;
      await query(url, `create database ${name}`);
      return `${address}/${name}`;
    },
  };
}

export async function startRedis(...flags: string[]) {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const send = async (command: string, ...args: (string | number)[]) => {
    const client = new Redis(url, { lazyConnect: true, retryStrategy: () => null });
    await client.on("error", () => undefined).connect();
    return client.call(command, ...args).finally(() => client.disconnect());
  };
  const address = ["--bind", "127.0.0.1", "--port", `${port}`];
  const server = await launch({
    url,
    folder: mkdtempSync(join(tmpdir(), "madebook-redis-")),
    command: [program("redis-server"), ...address, "--save", "", ...flags],
    stopSignal: "SIGKILL",
    ping: () => send("ping"),
  });
  return { ...server, port, send, flush: () => send("flushall") };
}

/** Servers in cluster mode, each with an equal share of the slots. */
export async function startRedisCluster(size: number) {
  const slots = 16_384;
  const nodes: Awaited<ReturnType<typeof startRedis>>[] = [];
  for (let index = 0; index < size; index++) {
    const bus = await freePort();
    const node = await startRedis("--cluster-enabled", "yes", "--cluster-port", `${bus}`);
    const startOf = (share: number) => Math.floor((share * slots) / size);
    await node.send("cluster", "set-config-epoch", index + 1);
    await node.send("cluster", "addslotsrange", startOf(index), startOf(index + 1) - 1);
    for (const other of nodes) await other.send("cluster", "meet", "127.0.0.1", node.port, bus);
    nodes.push(node);
  }
  for (const node of nodes) {
    await eventually(async () => {
      const info = String(await node.send("cluster", "info"));
      if (!info.includes("cluster_state:ok")) throw new Error(info);
    });
  }
  return {
    nodes,
    url: nodes[0]!.url,
    close: async () => void (await Promise.all(nodes.map((node) => node.close()))),
  };
}

/** Its `url` carries the keys and names a bucket that does not exist yet. */
export async function startS3(): Promise<TestServer> {
  const folder = mkdtempSync(join(tmpdir(), "madebook-s3-"));
  const address = `127.0.0.1:${await freePort()}`;
  const password = randomBytes(12).toString("hex");
  const env = {
    HOME: folder,
    PATH: process.env.PATH,
    MINIO_ROOT_USER: "madebook",
    MINIO_ROOT_PASSWORD: password,
    MINIO_BROWSER: "off",
    MINIO_UPDATE: "off",
  };
  return launch({
    url: `http://madebook:${password}@${address}/snapshots`,
    folder,
    command: [program("minio"), "server", "--quiet", "--address", address, join(folder, "data")],
    options: { env },
    stopSignal: "SIGKILL",
    async ping() {
      const { ok } = await fetch(`http://${address}/minio/health/cluster`);
      if (!ok) throw new Error("The S3 server is still starting.");
    },
  });
}

/** With one admin, `lead`, whose token is given. It may send webhooks to loopback. */
export async function startGitea() {
  const gitea = program("gitea");
  const folder = mkdtempSync(join(tmpdir(), "madebook-gitea-"));
  const user = unprivileged();
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const settings = {
    server: `HTTP_ADDR = 127.0.0.1\nHTTP_PORT = ${port}\nROOT_URL = ${url}/\nDISABLE_SSH = true`,
    database: `DB_TYPE = sqlite3\nPATH = ${folder}/gitea.db\nSQLITE_JOURNAL_MODE = WAL`,
    security: "INSTALL_LOCK = true",
    webhook: "ALLOWED_HOST_LIST = loopback",
    queue: "TYPE = channel",
    indexer: "ISSUE_INDEXER_TYPE = db",
    actions: "ENABLED = false",
    cron: "ENABLED = false",
    "cron.update_checker": "ENABLED = false",
    oauth2: "ENABLED = false",
  };
  const file = join(folder, "app.ini");
  writeFileSync(
    file,
    Object.entries(settings)
      .map(([name, lines]) => `[${name}]\n${lines}\n`)
      .join(""),
  );
  if (user.uid !== undefined)
    for (const path of [folder, file]) chownSync(path, user.uid, user.gid!);
  const name = user.uid === undefined ? userInfo().username : "nobody";
  const options = {
    ...user,
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, USER: name },
  };
  const place = ["--config", file, "--work-path", folder];
  const run = (line: string) =>
    execFileSync(gitea, [...place, ...line.split(" ")], {
      ...options,
      encoding: "utf8",
      stdio: "pipe",
    });
  run("migrate");
  const created = run(
    "admin user create --admin --username lead --random-password --must-change-password=false --email lead@example.com --access-token",
  );
  const server = await launch({
    url,
    folder,
    command: [gitea, ...place, "web"],
    options,
    stopSignal: "SIGKILL",
    ping: () => fetch(`${url}/api/v1/version`),
  });
  return { ...server, token: /\b[0-9a-f]{40}\b/.exec(created)![0] };
}
