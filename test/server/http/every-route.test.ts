// Walks the OpenAPI document, so a new route is covered without a line being added here.
import { beforeAll, expect, test } from "vitest";
import { sql } from "kysely";
import { recordDelivery } from "../../../src/workspace/statuses/pull-requests.js";
import type { Api } from "../../support/api.js";
import { createRepository } from "../../support/repositories.js";
import { startService, type TestService } from "../../support/service.js";
import { eventually } from "../../support/wait.js";

const PUBLIC = ["GET /health", "GET /openapi.json", "GET /ready", "POST /webhooks/{id}"];

/** Each of the victim's things carries this word, and is the first of its kind: its id is 1. */
const MARK = "confidential";
const KEY = "first";

interface Operation {
  readonly label: string;
  readonly method: string;
  readonly path: string;
  readonly roles: string[];
  readonly scope: string | undefined;
  readonly body: unknown;
}

let server: TestService;
let operations: Operation[];
let secrets: string[];

/** A small value that the schema allows, so that a request gets past validation where it can. */
function exampleOf(schema, name = ""): unknown {
  if (schema === undefined) return undefined;
  if (name.endsWith("_id")) return 1;
  if (name === "key") return KEY;
  const choice = schema.const ?? schema.enum?.[0];
  if (choice !== undefined) return choice;
  const [alternative] = schema.anyOf ?? schema.oneOf ?? [];
  if (alternative) return exampleOf(alternative);
  if (schema.type !== "object")
    return { string: "text", array: [], boolean: false }[schema.type] ?? 1;
  const fields = Object.entries(schema.properties ?? {}).filter(
    ([field]) => schema.required?.includes(field) || field === "workspace_id",
  );
  return Object.fromEntries(fields.map(([field, inner]) => [field, exampleOf(inner, field)]));
}

async function fillVictim(admin: Api) {
  const workspace = await admin.createWorkspace(MARK);
  const shop = createRepository({ [`${MARK}.ts`]: "export const text = 1;", id_rsa: "" });
  const credential = { kind: "token", token: `${MARK}-forge-token` };
  const { webhook } = await admin.connect(workspace, shop.path, { name: MARK, credential });
  const mission = { key: KEY, title: MARK, objective: MARK, clauses: [{ text: MARK }] };
  await admin.ok("POST", "/workspaces/1/brain/entries", { part: "product", text: MARK });
  await admin.ok("POST", "/workspaces/1/rulebook", { rulebook: { missions: [mission] } });

  const { token } = await admin.ok("POST", "/tokens", {
    role: "agent",
    name: MARK,
    workspace_id: 1,
  });
  const agent = admin.as(token);
  await agent.ok("POST", "/sessions", { label: MARK, intent: MARK });
  const evidence = [{ kind: "unit_test", label: MARK, status: "passed" }];
  await agent.ok("POST", "/sessions/1/reports", { evidence });
  await agent.ok("POST", "/sessions/1/decision-requests", { title: MARK, question: MARK });
  await recordDelivery(server.service.database, server.service.queue, 1, {
    number: 1,
    state: "closed",
    headCommit: "1".repeat(40),
    branch: MARK,
    baseBranch: "main",
    fork: null,
    title: MARK,
    url: null,
    updatedAt: null,
  });
  secrets = [webhook.secret, credential.token, "id_rsa", admin.token!];
}

beforeAll(async () => {
  server = await startService({ env: { MADEBOOK_SWEEP_SECONDS: "3600" } });
  await fillVictim(server.admin);
  await eventually(async () => {
    expect(await server.admin.ok("GET", "/metrics")).not.toMatch(/^madebook_jobs_due.* [1-9]/m);
  });
  const { paths } = await server.admin.ok("GET", "/openapi.json");
  operations = Object.entries<object>(paths).flatMap(([template, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      label: `${method.toUpperCase()} ${template}`,
      method: method.toUpperCase(),
      path: template.replace(/\{(\w+)\}/g, (_, name) => {
        const parameter = operation.parameters.find((each) => each.name === name);
        return String(exampleOf(parameter.schema, name));
      }),
      roles: operation.security.flatMap(({ token }) => token),
      scope: operation["x-scope"],
      body: exampleOf(operation.requestBody?.content["application/json"].schema),
    })),
  );
});

async function walk(caller: Api, route = operations) {
  const visits = [];
  for (const operation of route.filter(({ label }) => !PUBLIC.includes(label))) {
    const { status, body } = await caller.call(operation.method, operation.path, operation.body);
    visits.push({ ...operation, status, text: JSON.stringify(body) });
  }
  expect(visits).not.toEqual([]);
  return visits;
}

const labelsOf = (visits: { label: string; status: number }[]) =>
  visits.map(({ label, status }) => `${label} → ${status}`);

/** The victim's rows: in each table that names a workspace, a session or a repository, id 1's. */
async function victimRows() {
  const { database } = server.service;
  const rows: unknown[] = [];
  for (const { name, columns } of await database.introspection.getTables()) {
    const named = columns.find((column) => /^(workspace|session|repository)_id$/.test(column.name));
    const owner = name === "workspaces" ? "id" : named?.name;
    if (owner === undefined || name === "audit_log") continue;
    const query = sql`select * from ${sql.table(name)} where ${sql.ref(owner)} = 1`;
    rows.push((await query.execute(database)).rows);
  }
  return rows;
}

test("the routes without a token are the known few", () => {
  const open = operations.filter(({ roles }) => roles.length === 0);
  expect(open.map(({ label }) => label).sort()).toEqual(PUBLIC);
});

test("no token, an unknown one and a revoked one are refused everywhere", async () => {
  const { admin } = server;
  const revoked = await admin.ok("POST", "/tokens", { role: "admin" });
  await admin.ok("DELETE", `/tokens/${revoked.id}`);
  for (const token of [undefined, `vos_${"0".repeat(48)}`, revoked.token]) {
    const visits = await walk(admin.as(token));
    expect(labelsOf(visits.filter(({ status }) => status !== 401))).toEqual([]);
  }
});

test.each([
  [
    "another workspace's admin",
    async (admin: Api) => admin.withNewToken("admin", await admin.createWorkspace()),
  ],
  [
    "another workspace's agent",
    async (admin: Api) => admin.withNewToken("agent", await admin.createWorkspace()),
  ],
  [
    "another organization's admin",
    async (admin: Api) =>
      admin.as((await admin.ok("POST", "/organizations", { name: "Other" })).token),
  ],
])("%s reads nothing and changes nothing", async (_, tokenOf) => {
  const before = await victimRows();
  const caller = await tokenOf(server.admin);
  const visits = await walk(caller);
  expect(
    labelsOf(visits.filter(({ text, status }) => text.includes(MARK) || status >= 500)),
  ).toEqual([]);
  const inWorkspace = visits.filter(({ scope }) => scope === "workspace");
  expect(labelsOf(inWorkspace.filter(({ status }) => status !== 404))).toEqual([]);
  const forOperators = visits.filter(({ scope }) => scope === "service");
  expect(labelsOf(forOperators.filter(({ status }) => status !== 403))).toEqual([]);

  // The victim's ids and keys again, under a workspace that the caller does reach.
  const [own] = (await caller.ok("GET", "/workspaces")).workspaces;
  const ownId = own?.id ?? (await caller.createWorkspace());
  const nested = operations
    .filter(({ label }) => label.includes(" /workspaces/{id}/"))
    .map((operation) => ({ ...operation, path: operation.path.replace("/1/", `/${ownId}/`) }));
  const leaks = (await walk(caller, nested)).filter(({ text }) => text.includes(MARK));
  expect(labelsOf(leaks)).toEqual([]);
  expect(await victimRows()).toEqual(before);
  expect((await server.admin.ok("GET", "/me")).organization.name).toBe("Default");
});

test.each(["agent", "ci"] as const)(
  "the workspace's own %s gets no secret and no admin's route",
  async (role) => {
    const visits = await walk(await server.admin.withNewToken(role, 1));
    // A 404 here means that the victim lacks such a thing, and the walks above prove nothing of it.
    const refused = visits.filter(({ roles }) => !roles.includes(role));
    expect(labelsOf(refused.filter(({ status }) => status !== 403))).toEqual([]);
    expect(labelsOf(visits.filter(({ status }) => status >= 500))).toEqual([]);
    expect(
      labelsOf(visits.filter(({ text }) => secrets.some((secret) => text.includes(secret)))),
    ).toEqual([]);
    expect(visits.some(({ text }) => text.includes(`${MARK}.ts`))).toBe(true);
  },
);

test("an agent can change nothing but its own sessions", () => {
  const writes = operations.filter(
    ({ method, roles }) => method !== "GET" && roles.includes("agent"),
  );
  const elsewhere = writes.filter(
    ({ label }) => !/\/sessions\b|\/(selection|brief|impact|refs)$/.test(label),
  );
  expect(elsewhere.map(({ label }) => label)).toEqual([]);
});
