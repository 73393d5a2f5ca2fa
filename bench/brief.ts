// Times warm briefs over HTTP, for a workspace with one repository, 200 decisions and 50 skills.
// The tasks are the repository's own commit messages, and none is asked twice.
//
//   npm run bench:brief -- <repository>
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { DEFAULT_ORGANIZATION_ID } from "../src/platform/access/principal.js";
import { createToken } from "../src/platform/access/tokens.js";
import { start } from "../src/server/run.js";
import { callApi, type Connection, unchecked } from "../src/protocol/client.js";
import { readServiceSettings } from "../src/platform/settings/service.js";
import { rulebookFor } from "./requests/rulebook.js";

const WARM_UP = 20;
const MEASURED = 100;

function git(repository: string, ...args: string[]): string[] {
  const options = { cwd: repository, encoding: "utf8", maxBuffer: Infinity } as const;
  return execFileSync("git", args, options).split("\0").filter(Boolean);
}

async function prepare(connection: Connection, url: string, rulebook: object): Promise<number> {
  const name = `Benchmark ${crypto.randomUUID()}`;
  const { id } = await callApi(connection, "POST /workspaces", { body: { name } });
  await callApi(connection, "POST /workspaces/:id/rulebook", {
    id,
    body: { rulebook: unchecked(rulebook) },
  });
  const repository = await callApi(connection, "POST /workspaces/:id/repositories", {
    id,
    body: { url },
  });
  for (;;) {
    const state = await callApi(connection, "GET /repositories/:id", { id: repository.id });
    if (state.status === "ready") return id;
    if (state.error !== null) throw new Error(state.error);
    await setTimeout(500);
  }
}

async function timeBriefs(connection: Connection, id: number, tasks: string[]): Promise<void> {
  const runs: Record<string, number>[] = [];
  for (const intent of tasks) {
    const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()];
    const brief = await callApi(connection, "POST /workspaces/:id/brief", { id, body: { intent } });
    const { user, system } = process.cpuUsage(cpuBefore);
    runs.push({
      "wall ms": performance.now() - startedAt,
      "CPU ms": (user + system) / 1_000,
      characters: brief.text.length,
      decisions: brief.manifest.filter(({ kind }) => kind === "decision").length,
      skills: brief.manifest.filter(({ kind }) => kind === "skill").length,
    });
  }
  const rows = Object.keys(runs[0]!).map((figure) => {
    const values = runs.slice(WARM_UP).map((run) => run[figure]!);
    values.sort((left, right) => left - right);
    const at = (share: number): number => Math.round(values[Math.ceil(share * values.length) - 1]!);
    return [figure, { median: at(0.5), p95: at(0.95), max: at(1) }] as const;
  });
  console.table(Object.fromEntries(rows));
}

if (process.argv[2] === undefined) throw new Error("Usage: tsx bench/brief.ts <repository>");
const repository = resolve(process.argv[2]);
const messages = git(repository, "log", "-z", "--no-merges", "--format=%B", "-n", "400");
const paths = git(repository, "ls-tree", "-rz", "--name-only", "HEAD");
const home = mkdtempSync(join(tmpdir(), "madebook-bench-"));
const settings = readServiceSettings({
  MADEBOOK_HOME: home,
  MADEBOOK_ALLOW_SOURCES: repository,
  MADEBOOK_LOG_LEVEL: "warn",
});
const server = await start(settings, { listen: { host: "127.0.0.1", port: 0 }, work: true });
try {
  const actor = { organizationId: DEFAULT_ORGANIZATION_ID, tokenId: null, name: "benchmark" };
  const grant = { organizationId: actor.organizationId, workspaceId: null, role: "admin" } as const;
  const { token } = await createToken(server.service.database, actor, grant);
  const connection = { url: server.url!, token };
  const workspace = await prepare(
    connection,
    repository,
    rulebookFor(paths, messages.toReversed()),
  );
  await timeBriefs(connection, workspace, messages.slice(0, WARM_UP + MEASURED));
} finally {
  await server.stop();
  rmSync(home, { recursive: true, force: true });
}
