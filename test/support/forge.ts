import { spawn } from "node:child_process";
import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

import { buffer } from "node:stream/consumers";
import type { Api, Reply } from "./api.js";

export interface Webhook {
  readonly path: string;
  readonly secret: string;
}

/** Signs and sends a push as GitHub does. */
export function deliverPush(
  api: Api,
  webhook: Webhook,
  after: string,
  { branch = "main", id = randomUUID() as string } = {},
): Promise<Reply> {
  const body = JSON.stringify({ ref: `refs/heads/${branch}`, after });
  const signature = createHmac("sha256", webhook.secret).update(body).digest("hex");
  return api.as(undefined).call("POST", webhook.path, body, {
    "x-github-event": "push",
    "x-github-delivery": id,
    "x-hub-signature-256": `sha256=${signature}`,
  });
}

interface Hold {
  readonly reached: Promise<void>;
  release(): void;
}

/** Serves the bare repositories in a folder with `git http-backend`, on loopback. */
export class Forge {
  url = "";
  /** Answers every request with this status. */
  outage: number | undefined;
  /** Takes each request, and never answers it. */
  isSilent = false;
  /** What git must send, as "user:password". */
  login: string | undefined;
  /** Answers requests for a forge's API. */
  api: ((request: IncomingMessage, body: string) => { status: number; body: object }) | undefined;
  packsSent = 0;

  #holdPack: (() => Promise<void>) | undefined;
  readonly #server = createServer((request, response) => {
    this.#answer(request, response).catch(() => response.destroy());
  });

  constructor(readonly folder: string) {}

  async start(): Promise<this> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  /** Keeps the next fetch waiting for its pack, which is by then made: a job stays mid-run. */
  holdNextPack(): Hold {
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    const reached = new Promise<void>((resolve) => {
      this.#holdPack = () => {
        this.#holdPack = undefined;
        resolve();
        return released;
      };
    });
    return { reached, release };
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const body = await buffer(request);
    if (this.isSilent) return undefined;
    if (this.outage) return response.writeHead(this.outage).end();
    if (this.api && /^(\/\w+)?\/api\/|^\/2\.0\//.test(request.url!)) {
      const reply = this.api(request, body.toString());
      return response.writeHead(reply.status).end(JSON.stringify(reply.body));
    }
    if (this.login && request.headers.authorization !== `Basic ${btoa(this.login)}`) {
      return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    }
    const output = await this.#runBackend(request, body);
    const headEnd = output.indexOf("\r\n\r\n");
    for (const line of output.toString("latin1", 0, headEnd).split("\r\n")) {
      const [name = "", value = ""] = line.split(": ");
      if (name === "Status") response.statusCode = parseInt(value);
      else response.setHeader(name, value);
    }
    if (output.includes("packfile\n")) {
      this.packsSent += 1;
      await this.#holdPack?.();
    }
    return response.end(output.subarray(headEnd + 4));
  }

  #runBackend({ url, method, headers }: IncomingMessage, body: Buffer): Promise<Buffer> {
    const { pathname, search } = new URL(url!, this.url);
    const settings = [
      "-c",
      "uploadpack.allowFilter=true",
      "-c",
      "uploadpack.allowAnySHA1InWant=true",
    ];
    const backend = spawn("git", [...settings, "http-backend"], {
      stdio: ["pipe", "pipe", "ignore"],
      env: {
        PATH: process.env.PATH,
        GIT_CONFIG_GLOBAL: "/dev/null",
        GIT_PROJECT_ROOT: this.folder,
        GIT_HTTP_EXPORT_ALL: "1",
        GIT_PROTOCOL: headers["git-protocol"] as string,
        PATH_INFO: pathname,
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: method,
        CONTENT_TYPE: headers["content-type"],
        HTTP_CONTENT_ENCODING: headers["content-encoding"],
      },
    });
    backend.stdin.on("error", () => undefined).end(body);
    return buffer(backend.stdout);
  }
}
