import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { forgeOfHost, projectOf } from "../../../src/platform/forges/forge.js";
import { callForge } from "../../../src/platform/forges/request.js";
import { temporaryFolder } from "../../support/repositories.js";

afterEach(() => void vi.unstubAllEnvs());

test.each([
  ["github", "https://github.com/acme/shop.git", "https://api.github.com", "acme/shop"],
  ["github", "https://acme.ghe.com/acme/shop.git", "https://api.acme.ghe.com", "acme/shop"],
  ["github", "https://git.example:8443/acme/shop", "https://git.example:8443/api/v3", "acme/shop"],
  ["gitlab", "git@gitlab.com:acme/web/shop.git", "https://gitlab.com/api/v4", "acme/web/shop"],
  ["gitea", "ssh://git@git.example:2222/acme/shop.git", "https://git.example/api/v1", "acme/shop"],
  ["gitea", "https://a.example/git/acme/shop.git", "https://a.example/git/api/v1", "acme/shop"],
  [
    "bitbucket",
    "https://bitbucket.org/acme/shop.git",
    "https://api.bitbucket.org/2.0",
    "acme/shop",
  ],
] as const)("%s at %s", (forge, url, apiUrl, path) => {
  expect(projectOf(forge, { url, api_url: null, forge_path: null })).toEqual({ apiUrl, path });
});

test("ghe.com is GitHub, and a host that only ends like it is not", () => {
  expect(["Acme.ghe.com", "acme.ghe.com.example", "notgithub.com"].map(forgeOfHost)).toEqual([
    "github",
    null,
    null,
  ]);
});

test("GitLab's URL root is told by a delivery or by the API's address", () => {
  const url = "https://a.example/gitlab/acme/web/shop.git";
  const project = { apiUrl: "https://a.example/gitlab/api/v4", path: "acme/web/shop" };
  expect(projectOf("gitlab", { url, api_url: null, forge_path: "Acme/web/shop" })).toEqual(project);
  expect(projectOf("gitlab", { url, api_url: project.apiUrl, forge_path: null })).toEqual(project);
  expect(projectOf("gitlab", { url, api_url: null, forge_path: "moved/away" }).path).toBe(
    "gitlab/acme/web/shop",
  );
});

async function listening(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

test("a call goes to the address that was checked, and follows no redirect", async () => {
  const hosts: unknown[] = [];
  const server = createServer((request, response) => {
    hosts.push(request.headers.host);
    response.writeHead(302, { location: "/elsewhere" }).end();
  });
  const host = `forge.invalid:${await listening(server)}`;

  const response = await callForge(new URL(`http://${host}/api`), "127.0.0.1", "Bearer a", {});
  expect([response.status, hosts]).toEqual([302, [host]]);
});

test("a call takes the operator's proxy and authority, and keeps to the checked address", async () => {
  const [key, cert] = ["key", "cert"].map((name) => join(temporaryFolder(), name));
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=forge.invalid -addext subjectAltName=DNS:forge.invalid";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "pipe" });
  const pair = { key: readFileSync(key), cert: readFileSync(cert) };
  const port = await listening(
    createSecureServer(pair, ({ headers }, reply) => reply.end(headers.host)),
  );
  const tunnels: unknown[] = [];
  let isRefusing = false;
  const proxy = createServer().on("connect", ({ url }, client) => {
    tunnels.push(url);
    if (isRefusing) return void client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    const forge = connect(port, "127.0.0.1").on("error", () => client.destroy());
    client
      .on("error", () => forge.destroy())
      .pipe(forge)
      .pipe(client);
  });
  for (const name of ["https_proxy", "no_proxy", "NO_PROXY", "GIT_SSL_CAINFO"])
    vi.stubEnv(name, "");
  vi.stubEnv("HTTPS_PROXY", `http://127.0.0.1:${await listening(proxy)}`);
  const call = async (pinned?: string, host = "forge.invalid") =>
    (await callForge(new URL(`https://${host}:${port}/api`), pinned, "Bearer a", {})).text();

  await expect(call("127.0.0.1")).rejects.toThrow("self-signed");
  vi.stubEnv("GIT_SSL_CAINFO", cert);
  expect(await call("127.0.0.1")).toBe(`forge.invalid:${port}`);
  await call();
  expect(tunnels.splice(0)).toEqual(
    ["127.0.0.1", "127.0.0.1", "forge.invalid"].map((host) => `${host}:${port}`),
  );
  await expect(call("127.0.0.1", "other.invalid")).rejects.toThrow("does not match");
  isRefusing = true;
  await expect(call("127.0.0.1")).rejects.toThrow(
    /proxy answered HTTP 403.*MADEBOOK_ALLOW_SOURCES/,
  );
  vi.stubEnv("NO_PROXY", "forge.invalid");
  expect(await call("127.0.0.1")).toBe(`forge.invalid:${port}`);
});
