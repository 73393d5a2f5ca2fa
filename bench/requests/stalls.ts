// Requests within the stated limits that are hard on a plain algorithm.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Connected, run } from "../service/rig.js";
import { type Team, times } from "./team.js";

const RUNS = 3;

async function missingFiles(team: Team): Promise<void> {
  const connected = team.usual;
  const id = connected.workspace;
  const brief = (run: number): Promise<unknown> => {
    const files = times(2_000, (number) => `src/gone${run}/part${number % 40}/file${number}.ts`);
    const body = { intent: team.nextTask(), files };
    return team.call("POST /workspaces/:id/brief", { id, body });
  };
  team.print("A brief that names 2,000 missing files", await team.cost(RUNS, brief));
  for (const name of ["second", "third"]) {
    const url = join(team.rig.home, "..", name);
    await run("git", ["clone", "--bare", "--shared", team.repository, url]);
    const added = await team.call("POST /workspaces/:id/repositories", { id, body: { url, name } });
    await team.untilIndexed({ ...added, workspace: id });
  }
  team.print("The same, with three repositories", await team.cost(RUNS, brief));
}

async function attention(team: Team): Promise<void> {
  const connected = team.usual;
  const clauses = [{ text: "It works.", evidence: ["unit_test"] }];
  await team.apply(connected, { missions: [{ key: "long", title: "A long mission", clauses }] });
  for (let finished = 1; finished <= 200; finished++) {
    const id = await team.start(connected, { mission_id: "long" }, "hook");
    const evidence = times(3, (number) => ({
      ...{ kind: "unit_test", status: "passed" },
      label: `Suite ${number} of part ${finished}`,
    }));
    await team.call("POST /sessions/:id/completion", { id, body: { evidence } });
    await team.call("POST /sessions/:id/end", { id, body: {} });
    if (finished !== 20 && finished !== 200) continue;
    const request = { id: connected.workspace, query: { limit: 1 } };
    const cost = await team.cost(RUNS, () => team.call("GET /workspaces/:id/attention", request));
    team.print(`The attention queue, with ${finished} finished sessions of a mission`, cost);
  }
}

async function globs(team: Team): Promise<void> {
  const connected = team.usual;
  const paths = times(200, (number) => `**/gen${number}/*.{ts,tsx,js,jsx}`);
  const policy = { key: "generated", name: "Generated code", severity: "high", action: "warn" };
  await team.apply(connected, { policies: [{ ...policy, trigger: { kind: "paths", paths } }] });
  const report = (id: number, batch: number): Promise<unknown> => {
    const files = times(2_000, (number) => ({
      path: `packages/p${batch}/src/${number % 100 === 0 ? "gen" : "part"}${number % 50}/f${number}.ts`,
    }));
    return team.call("POST /sessions/:id/reports", { id, body: { files } });
  };
  const id = await team.start(connected);
  team.print("A report of 2,000 files, under 200 globs", await team.cost(1, () => report(id, 0)));
  for (let batch = 1; batch < 5; batch++) await report(id, batch);
  team.print("A later call, at 10,000 files", await heartbeatCost(team, id));
  await end(team, [id]);
}

async function end(team: Team, sessions: readonly number[]): Promise<void> {
  for (const id of sessions) await team.call("POST /sessions/:id/end", { id, body: {} });
}

function heartbeatCost(team: Team, id: number): Promise<number> {
  return team.cost(RUNS, () => team.call("POST /sessions/:id/heartbeat", { id, body: {} }));
}

async function symbols(team: Team): Promise<void> {
  const connected = team.usual;
  const sources = team.paths.filter((path) => /\/src\/.*\.(ts|py)$/.test(path)).slice(0, 500);
  const defined: { symbol: string; path: string }[] = [];
  for (const path of sources.slice(0, 150)) {
    const { definitions } = await team.call("GET /repositories/:id/links", {
      id: connected.id,
      query: { path },
    });
    for (const { name, container } of definitions)
      defined.push({ symbol: container ? `${container}.${name}` : name, path });
  }
  // The real ones come last, and the model and the hooks take turns.
  const all = [
    ...times(11_000, (number) => ({
      symbol: `symbol${number}`,
      path: sources[number % sources.length],
    })),
    ...defined,
  ].slice(-11_000);
  const report = (id: number, batch: number): Promise<unknown> => {
    const symbols = all
      .slice(batch * 500, (batch + 1) * 500)
      .map((each) => ({ ...each, change_kind: "signature_changed" }));
    const query = { via: batch % 2 === 0 ? "model" : "hook" };
    return team.call("POST /sessions/:id/reports", { id, query, body: { symbols } });
  };
  const neighbours: number[] = [];
  for (let number = 0; number < 5; number++) {
    const files = sources.slice(number * 50, (number + 1) * 50);
    neighbours.push(await team.start(connected, { files, branch: `neighbour-${number}` }));
  }
  const id = await team.start(connected, { branch: "wide" });
  for (let batch = 0; batch < 19; batch++) await report(id, batch);
  const cost = await team.cost(RUNS, (run) => report(id, 19 + run));
  team.print("A report of a session with 10,000 symbols and five neighbours", cost);
  const first = await team.cost(RUNS, (run) =>
    team.call("POST /sessions/:id/context", { id: neighbours[run], body: {} }),
  );
  team.print("A neighbour's next brief", first);
  team.print("A neighbour's later call", await heartbeatCost(team, neighbours[0]!));
  await end(team, [id, ...neighbours]);
}

async function ignoreFile(team: Team): Promise<void> {
  const folder = mkdtempSync(join(team.rig.home, "..", "deep-"));
  const lines = times(10, (number) => `a/**/a/**/a/**/*[bc]${number}*\n`);
  writeFileSync(join(folder, ".madebookignore"), lines.join(""));
  for (let number = 0; number < 5; number++) {
    const deep = join(folder, "a/".repeat(160 + number));
    mkdirSync(deep, { recursive: true });
    writeFileSync(join(deep, "notes.txt"), "Some notes.\n");
  }
  const identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"];
  for (const command of [["init"], ["add", "."], ["commit", "--message", "Add deep files"]])
    await run("git", [...identity, "-C", folder, ...command]);
  const index = async (): Promise<void> => {
    const connected: Connected = await team.rig.connect(folder);
    await team.untilIndexed(connected);
  };
  team.print(
    "Indexing five deep paths under ten `.madebookignore` lines",
    await team.cost(1, index),
  );
}

async function hostileText(team: Team): Promise<void> {
  const units = ["password: ", "password=", "token=a,", "| password ", '\\"password\\":'];
  const skills = times(90, (number) => {
    const unit = units[number % units.length]!;
    const instructions = `${number} ${unit.repeat(19_990 / unit.length)}`;
    return { key: `hostile-${number}`, name: `Skill ${number}`, instructions };
  });
  const request = { id: team.usual.workspace, body: { rulebook: { skills }, dry_run: true } };
  const [cost, hold] = await team.costAndHold(() =>
    team.call("POST /workspaces/:id/rulebook", request),
  );
  team.print("A rulebook of 2 MB that is made to slow the secret gate", cost);
  team.print("The longest that it holds up another request", hold);
}

/** They share a workspace, so the one that adds repositories is last. */
export const STALLS = { attention, symbols, globs, ignoreFile, hostileText, missingFiles };
