import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { callApi, type ServerConnection } from "../../src/protocol/client.js";
import type { Webhook } from "../../test/support/forge.js";
import { residentBytes } from "../speed/measure.js";

const THIS_BUILD = join(import.meta.dirname, "../..");
const POLL_MILLISECONDS = 10;

export const run = promisify(execFile);

export interface Connected {
  readonly id: number;
  readonly workspace: number;
  readonly webhook: Webhook;
}

/** The built command as a server with a new home, and as many separate workers as are asked for. */
export class Rig {
  readonly home: string;
  server: ServerConnection = { url: "", token: undefined };
  readonly #env: NodeJS.ProcessEnv;
  readonly #children: ChildProcess[] = [];
  readonly #cli: string;
  /** By thread, as last read. One that has ended must not take its time out of the sum. */
  readonly #threadMilliseconds = new Map<string, number>();

  constructor(scratch: string, settings: NodeJS.ProcessEnv = {}, build = THIS_BUILD) {
    this.#cli = join(build, "dist/cli.js");
    this.home = mkdtempSync(join(scratch, "home-"));
    this.#env = {
      ...process.env,
      MADEBOOK_HOME: this.home,
      MADEBOOK_ALLOW_SOURCES: "http://127.0.0.1",
      MADEBOOK_LOG_LEVEL: "warn",
      ...settings,
    };
  }

  async with<T>(workers: number, measure: (rig: Rig) => Promise<T>): Promise<T> {
    try {
      const create = [this.#cli, "token", "create", "--role", "admin"];
      const token = (await run(process.execPath, create, { env: this.#env })).stdout.trim();
      const flags = workers > 0 ? ["--no-worker"] : [];
      const line = await this.#start("serve", "--port", "0", ...flags);
      this.server = { url: line.slice(line.indexOf("http")), token };
      for (let count = 0; count < workers; count++) await this.#start("worker");
      return await measure(this);
    } finally {
      await Promise.all(
        this.#children.flatMap((child) => (child.kill() ? once(child, "exit") : [])),
      );
    }
  }

  /** Each repository gets a workspace of its own. */
  async connect(url: string): Promise<Connected> {
    const body = { name: `Benchmark ${crypto.randomUUID()}` };
    const { id } = await callApi(this.server, "POST /workspaces", { body });
    const repository = await callApi(this.server, "POST /workspaces/:id/repositories", {
      id,
      body: { url },
    });
    return { ...repository, workspace: id };
  }

  async untilIndexed({ id }: Connected, commit?: string, poll = POLL_MILLISECONDS): Promise<void> {
    for (;;) {
      const state = await callApi(this.server, "GET /repositories/:id", { id });
      if (state.error !== null) throw new Error(state.error);
      if (state.status === "ready" && state.commit === (commit ?? state.commit)) return;
      await setTimeout(poll);
    }
  }

  async select({ workspace }: Connected, intent: string): Promise<string[]> {
    const { files } = await callApi(this.server, "POST /workspaces/:id/selection", {
      id: workspace,
      body: { intent },
    });
    return files.map((file) => file.path);
  }

  async metric(name: string): Promise<number> {
    const headers = { authorization: `Bearer ${this.server.token}` };
    const lines = (await (await fetch(`${this.server.url}/metrics`, { headers })).text()).split(
      "\n",
    );
    return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length));
  }

  /** Of all the server's threads so far, without git and the parsers. Linux only. */
  processorMilliseconds(only?: "main thread"): number {
    const { pid } = this.#children[0]!;
    const threads = `/proc/${pid}/task`;
    const spent = this.#threadMilliseconds;
    for (const thread of only ? [`${pid}`] : readdirSync(threads))
      spent.set(thread, parseInt(readFileSync(`${threads}/${thread}/schedstat`, "utf8")) / 1e6);
    return only ? spent.get(`${pid}`)! : [...spent.values()].reduce((sum, each) => sum + each);
  }

  /** Of the server, the workers, and their parsers and git processes. */
  residentBytes(): number {
    return this.#children.reduce((sum, { pid }) => sum + residentBytes(pid!), 0);
  }

  /** Until no job of a kind that takes processor time is due. */
  async untilIdle(poll = 50): Promise<void> {
    for (const kind of ["index", "brain"]) {
      while ((await this.metric(`madebook_jobs_due{kind="${kind}"}`)) > 0) await setTimeout(poll);
    }
  }

  async #start(...args: string[]): Promise<string> {
    const child = spawn(process.execPath, [this.#cli, ...args], {
      env: this.#env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.#children.push(child);
    for await (const line of createInterface(child.stdout)) return line;
    throw new Error(`madebook ${args.join(" ")} did not start.`);
  }
}
