import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { request as plainRequest, type IncomingMessage } from "node:http";
import { request as secureRequest, type RequestOptions } from "node:https";
import { isIP } from "node:net";
import { rootCertificates } from "node:tls";
import { getProxyForUrl } from "proxy-from-env";
import { MadebookError, messageOf, systemCodeOf } from "../../model/errors.js";

const TIMEOUT_MILLISECONDS = 15_000;
const LARGEST_REPLY_BYTES = 4 * 1024 * 1024;
const WITHOUT_BODY = [204, 205, 304];

export interface ForgeCall {
  readonly method?: string;
  /** Sent as JSON. */
  readonly body?: unknown;
}

/** Unlike `fetch`, this can connect to the address that was checked. It follows no redirect. */
export async function callForge(
  url: URL,
  pinnedAddress: string | undefined,
  authorization: string | undefined,
  { method = "GET", body }: ForgeCall,
): Promise<Response> {
  const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  try {
    const outgoing = (url.protocol === "https:" ? secureRequest : plainRequest)(url, {
      method,
      signal,
      ...(await routeTo(url, pinnedAddress, signal)),
      headers: {
        host: url.host,
        ...(authorization !== undefined && { authorization }),
        accept: "application/json",
        "user-agent": "madebook",
        ...(body !== undefined && { "content-type": "application/json" }),
      },
    });
    outgoing.on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
      if (statusCode !== 200) outgoing.destroy(proxyRefusal(url, pinnedAddress, statusCode));
    });
    outgoing.on("error", () => undefined).end(JSON.stringify(body));
    const [incoming] = (await once(outgoing, "response", { signal })) as [IncomingMessage];
    return await responseOf(incoming);
  } catch (error) {
    const cause = messageOf(error) || systemCodeOf(error);
    throw new MadebookError("host-unreachable", `Cannot reach ${url.origin}: ${cause}.`, {
      cause: error,
    });
  }
}

/** A proxy is given the checked address too, since the name may resolve to another there. */
async function routeTo(
  url: URL,
  pinnedAddress: string | undefined,
  signal: AbortSignal,
): Promise<RequestOptions> {
  const name = url.hostname.replace(/^\[|\]$/g, "");
  const route = { hostname: pinnedAddress ?? name, servername: isIP(name) ? "" : name };
  const proxy = getProxyForUrl(url.href);
  if (url.protocol === "http:") {
    if (!proxy) return route;
    const { HttpProxyAgent } = await import("http-proxy-agent");
    return { ...route, agent: new HttpProxyAgent(proxy, { signal }) };
  }
  const ca = await authorities();
  if (!proxy) return { ...route, ca };
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  return { ...route, ca, agent: new HttpsProxyAgent(proxy, { ca, signal }) };
}

/** The authority that the operator gave git counts beside Node's. */
async function authorities(): Promise<string[] | undefined> {
  const { GIT_SSL_CAINFO, NODE_EXTRA_CA_CERTS } = process.env;
  if (!GIT_SSL_CAINFO) return undefined;
  const files = [GIT_SSL_CAINFO, ...(NODE_EXTRA_CA_CERTS ? [NODE_EXTRA_CA_CERTS] : [])];
  return [...rootCertificates, ...(await Promise.all(files.map((file) => readFile(file, "utf8"))))];
}

function proxyRefusal(url: URL, pinnedAddress: string | undefined, status: number): Error {
  const advice = `. If it allows hosts by name only, add ${url.origin} to MADEBOOK_ALLOW_SOURCES`;
  return new Error(
    `the proxy answered HTTP ${status}${pinnedAddress && status === 403 ? advice : ""}`,
  );
}

async function responseOf(incoming: IncomingMessage): Promise<Response> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of incoming as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > LARGEST_REPLY_BYTES) throw new Error("its reply is too large");
    chunks.push(chunk);
  }
  const status = incoming.statusCode ?? 502;
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  return new Response(WITHOUT_BODY.includes(status) ? null : Buffer.concat(chunks), {
    status,
    headers,
  });
}
