import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import type { Api } from "./api.js";
import { cliEnvironment, outcomeOf } from "./cli.js";
import { type Files, temporaryFolder, writeFiles } from "./repositories.js";

export const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));

type Variables = Record<string, string | undefined>;

/** An engineer's machine, on which the MCP server and the hooks run as real processes. */
export class Machine {
  readonly home = temporaryFolder();

  constructor(
    readonly agent: Api,
    readonly cwd = temporaryFolder(),
  ) {}

  environment(env: Variables = {}): Record<string, string> {
    const { url: MADEBOOK_URL, token: MADEBOOK_TOKEN } = this.agent;
    const noClient = { CLAUDE_PROJECT_DIR: undefined, CLAUDE_CODE_SESSION_ID: undefined };
    const all = cliEnvironment({
      home: this.home,
      env: { ...noClient, MADEBOOK_URL, MADEBOOK_TOKEN, ...env },
    });
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  }

  /** The official client, on a server process that ends with the test. */
  async mcp(
    env: Variables = {},
    { args = [`${PACKAGE_ROOT}mcp/server.mjs`], cwd = this.cwd } = {},
  ) {
    const client = new Client({ name: "test", version: "1" });
    const command = process.execPath;
    await client.connect(
      new StdioClientTransport({ command, args, cwd, env: this.environment(env) }),
    );
    onTestFinished(() => client.close());

    const raw = async (tool: string, input: object = {}) => {
      const result = await client.callTool({ name: `madebook_${tool}`, arguments: { ...input } });
      const blocks = (result.content as { text: string }[]).map(({ text }) => text);
      return { ...result, blocks };
    };
    /** The reply's fields and its brief, or else the refusal as `error`. */
    const call = async (tool: string, input: object = {}) => {
      const { blocks, isError } = await raw(tool, input);
      if (isError && !blocks[0].startsWith("{")) return { error: blocks[0] };
      return { ...JSON.parse(blocks[0]), ...(blocks[1] && { brief: blocks[1] }) };
    };
    return { client, raw, call };
  }

  async hook(event: object | string, env: Variables = {}, args = [`${PACKAGE_ROOT}mcp/hook.mjs`]) {
    const child = spawn(process.execPath, args, { cwd: this.home, env: this.environment(env) });
    child.stdin.end(typeof event === "string" ? event : JSON.stringify(event));
    const run = await outcomeOf(child);
    return { ...run, output: run.stdout === "" ? undefined : JSON.parse(run.stdout) };
  }
}

/** Passes calls on to a server, and loses as many of the replies as it is told to. */
export async function startLossyProxy(target: string) {
  const proxy = { url: "", lose: 0, paths: [] as string[] };
  const server = createServer(async (request, response) => {
    proxy.paths.push(new URL(request.url!, target).pathname);
    const reply = await fetch(target + request.url, {
      method: request.method,
      headers: {
        authorization: request.headers.authorization!,
        "content-type": "application/json",
      },
      body: await buffer(request),
    });
    const body = await reply.text();
    if (proxy.lose === 0) return void response.writeHead(reply.status).end(body);
    proxy.lose -= 1;
    response.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  proxy.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return proxy;
}

/** Sends Claude Code's documented events for one conversation. */
export function claudeCode(machine: Machine, session_id = "one", cwd = machine.cwd) {
  const send = (hook_event_name: string, fields: object, env = {}) =>
    machine.hook({ session_id, cwd, transcript_path: "/t.jsonl", hook_event_name, ...fields }, env);
  return {
    send,
    start: (env = {}) => send("SessionStart", { source: "startup" }, env),
    stop: (env = {}, stop_hook_active = false) => send("Stop", { stop_hook_active }, env),
    end: (env = {}) => send("SessionEnd", { reason: "prompt_input_exit" }, env),
    edit(files: Files, env = {}, folder = cwd) {
      writeFiles(folder, files);
      const events = Object.keys(files).map((path) => ({
        tool_name: "Write",
        tool_input: { file_path: join(folder, path) },
      }));
      return Promise.all(events.map((event) => send("PostToolUse", event, env)));
    },
  };
}
