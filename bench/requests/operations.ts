// Walks the protocol's operations: in a usual workspace, with the largest bodies, and at ten times the size.
import { remembered } from "../../src/model/remember.js";
import { type AnyRequest, ApiError } from "../../src/protocol/client.js";
import { type Endpoint, OPERATIONS } from "../../src/protocol/endpoints.js";
import type { Operation } from "../../src/protocol/operation.js";
import { RECORD_OPERATIONS } from "../../src/protocol/operations/records.js";
import { Company } from "./company.js";
import { largestBody, REQUEST_BYTES } from "./largest.js";
import { rulebookFor } from "./rulebook.js";
import { type Team, times } from "./team.js";

const USUAL_BYTES = 2_000;

/** Those that would take away what the walk stands on, or start an index. */
const LEFT_OUT =
  /^(workspace|organization|repository)\.remove|^repository\.(connect|change|index)|^webhook\.(rotate|deliver)/;

/** Fields that a made-up value would get refused. */
const FIXED = {
  ...Object.fromEntries(
    "key supersedes ends mission_id workspace_id expires_at target_date budget branch head_commit seen revision replaces step symbol file run pull_request clients models outcome"
      .split(" ")
      .map((name) => [name, undefined]),
  ),
  ...{ pins: [], depends_on: [], limit: 2_000 },
};

interface Step {
  readonly company: Company;
  readonly operation: Operation;
  readonly bytes: number;
}

const proseOf = remembered(({ tasks }: Team) =>
  "".padEnd(300_000, tasks.join(" ").replace(/\P{ASCII}|\p{Cc}|[{},!]/gu, " ")),
);

function bodyOf({ company, operation, bytes }: Step, fixed: object = {}): object | undefined {
  const { team } = company;
  const material = {
    prose: proseOf(team),
    paths: team.paths,
    first: company.next(),
    fixed: { ...FIXED, ...(bytes === USUAL_BYTES && { limit: undefined }), ...fixed },
  };
  return operation.body && (largestBody(operation.body, material, bytes) as object);
}

function operationAt(endpoint: string): Operation {
  return OPERATIONS.find((each) => each.endpoint === endpoint)!;
}

/** An edit or a verdict needs a record of that size, and its version. */
async function recordRequest(step: Step, path: string): Promise<AnyRequest> {
  const { company, operation } = step;
  const where = { id: company.repository.workspace, key: "walked" };
  const call = (endpoint: string, body?: object): Promise<{ version: number }> =>
    company.team.call(endpoint as Endpoint, { ...where, body }) as Promise<{ version: number }>;
  const { version } = await call(`GET ${path}`).catch(() => ({ version: 0 }));
  const draft = bodyOf({ ...step, operation: operationAt(`PUT ${path}`) }, { version });
  if (operation.endpoint === `PUT ${path}`) return { ...where, body: draft };
  if (operation.name.endsWith(".versions")) return where;
  const saved = await call(`PUT ${path}`, draft);
  return { ...where, body: operation.body && { version: saved.version } };
}

async function brainRequest(step: Step): Promise<AnyRequest> {
  const { company, operation } = step;
  const id = company.repository.workspace;
  if (operation.endpoint.includes(":entry")) {
    const body = { part: "stack", text: `Entry ${company.next()}` };
    const entry = await company.team.call("POST /workspaces/:id/brain/entries", { id, body });
    return { id, entry: entry.id, body: bodyOf(step) };
  }
  const { proposals } = await company.team.call("GET /workspaces/:id/brain/proposals", { id });
  if (operation.name.endsWith("_many")) {
    const count = step.bytes === USUAL_BYTES ? 2 : 1_000;
    return { id, body: { proposals: times(count, (each) => ({ id: proposals[each % 2]?.id })) } };
  }
  const proposal = proposals.find(
    ({ companion }) => operation.name.endsWith("policy") === (companion !== null),
  );
  return { id, proposal: proposal?.id ?? 1, body: bodyOf(step, { version: undefined }) };
}

async function sessionRequest(step: Step): Promise<AnyRequest> {
  const { company, operation } = step;
  const { team } = company;
  if (operation.endpoint.startsWith("GET")) return { id: company.session };
  const id = await company.work();
  const lead = (action: string, body: object): Promise<unknown> =>
    team.call(`POST /sessions/:id/${action}` as Endpoint, { id, body });
  switch (operation.name) {
    case "session.report":
      return { id, body: bodyOf(step, { symbol: `name${id}` }) };
    case "session.resume":
      await lead("pause", {});
      return { id, body: bodyOf(step) };
    case "matter.answer":
      return { id: await company.ask(id), body: bodyOf(step, { remember: true }) };
    case "matter.overrule": {
      const body = { title: "May I?", question: "May I go on?", proposal: "Go on." };
      await lead("decision-requests", body);
      const matter = (await team.call("GET /sessions/:id", { id })).matters.at(-1)!.id;
      await team.call("POST /matters/:id/answer", {
        id: matter,
        body: { outcome: "rejected", answer: "No." },
      });
      return { id: matter, body: bodyOf(step, { outcome: "approved" }) };
    }
    case "plan.review": {
      const planner = await team.start(company.repository, { mission_id: "risky" }, "hook");
      const body = bodyOf({ ...step, operation: operationAt("POST /sessions/:id/plan") });
      await team.call("POST /sessions/:id/plan", { id: planner, body });
      return { id: planner, body: bodyOf(step, { outcome: "approved" }) };
    }
    case "evidence.confirm": {
      await lead("reports", {
        evidence: [{ kind: "lint", label: `Lint ${id}`, status: "passed" }],
      });
      return { id: (await team.call("GET /sessions/:id", { id })).evidence.at(-1)!.id, body: {} };
    }
    default:
      return { id, body: bodyOf(step) };
  }
}

async function requestFor(step: Step): Promise<AnyRequest> {
  const { company, operation, bytes } = step;
  const { team, repository } = company;
  const { name, endpoint, access } = operation;
  const path = endpoint.replace(/^\w+ |\/(versions|approve|reject|retire)$/g, "");
  if (operationAt(`GET ${path}/versions`)) return recordRequest(step, path);
  if (name.startsWith("brain.")) return brainRequest(step);
  if (/ \/(sessions|matters|evidence)\/:id/.test(endpoint)) return sessionRequest(step);

  const scope = access === "public" ? access : access.scope;
  const ids = { repository: repository.id, "pull request": company.pullRequest, organization: 1 };
  const id = ids[scope as keyof typeof ids] ?? repository.workspace;
  const isUsual = bytes === USUAL_BYTES;
  switch (name) {
    case "session.start":
      return { body: bodyOf(step, { workspace_id: id, mission_id: "long", checkout: undefined }) };
    case "token.revoke":
      return { id: (await team.call("POST /tokens", { body: { role: "agent" } })).id };
    case "index.links":
      return { id, query: { path: team.paths.find((each) => /\/src\/.*\.(ts|py)$/.test(each)) } };
    case "index.impact": {
      const files: string[] = [];
      for (const cursor of isUsual ? [0] : [0, 1_000]) {
        const query = { cursor, limit: isUsual ? 5 : 1_000 };
        files.push(
          ...(await team.call("GET /repositories/:id/files", { id, query })).files.map(
            ({ path }) => path,
          ),
        );
      }
      return { id, body: { files } };
    }
    case "index.refs":
      return { id, body: { symbol: isUsual ? "createServer" : "name" } };
    case "rulebook.apply": {
      const rulebook = rulebookFor(team.paths, team.tasks, isUsual ? company.size / 10 : 3.5);
      return { id, body: { rulebook, dry_run: true } };
    }
    default: {
      const query = isUsual ? {} : { limit: 1_000 };
      const unique = name.endsWith(".create") ? { name: `Name ${company.next()}` } : {};
      const version = name === "approvals.change" ? undefined : 1;
      return { id, key: "long", number: 1, query, body: bodyOf(step, { ...unique, version }) };
    }
  }
}

async function measure(title: string, step: Step): Promise<void> {
  const { team, repository } = step.company;
  const { endpoint, contentType } = step.operation;
  const request = await requestFor(step);
  let refusal = "";
  const cost = await team.cost(1, async () => {
    if (contentType) return team.rig.metric("madebook_repositories");
    return team.call(endpoint as Endpoint, request).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      refusal = `refused: ${error.message.slice(0, 100)}`;
    });
  });
  // What the walk has opened must not weigh on the next operation.
  if (/^POST \/(sessions|matters|evidence)/.test(endpoint)) {
    const query = { live: true };
    const { sessions } = await team.call("GET /workspaces/:id/sessions", {
      id: repository.workspace,
      query,
    });
    for (const { id, halts } of sessions.filter(({ id }) => id > step.company.session)) {
      if (halts.length > 0) await team.call("POST /sessions/:id/resume", { id, body: {} });
      await team.call("POST /sessions/:id/end", { id, body: {} });
    }
  }
  team.print(`${title}: ${step.operation.name}`, cost, refusal);
}

export const WALKS = {
  usual: (team: Team, wanted: RegExp) => walk(team, wanted, "Usual", 1, USUAL_BYTES),
  largestBodies: (team: Team, wanted: RegExp) =>
    walk(team, wanted, "Largest body", 1, REQUEST_BYTES),
  tenTimes: (team: Team, wanted: RegExp) => walk(team, wanted, "Ten times", 10, USUAL_BYTES),
};

/** Each has a workspace of its own. Records come last, as the walk retires some. */
async function walk(
  team: Team,
  wanted: RegExp,
  title: string,
  size: number,
  bytes: number,
): Promise<void> {
  const company = await Company.found(team);
  const risky = { key: "risky", title: "Risky", risk: "high", clauses: [{ text: "It is safe." }] };
  await team.apply(company.repository, { missions: [risky] });
  await company.fill(size);
  team.print(
    `${title}: checking a pull request`,
    await team.cost(1, () => company.openPullRequest()),
  );
  const isOfRecord = (operation: Operation): number =>
    Number((RECORD_OPERATIONS as Operation[]).includes(operation));
  const walked = (OPERATIONS as Operation[])
    .filter(({ name }) => wanted.test(name) && !LEFT_OUT.test(name))
    .sort((left, right) => isOfRecord(left) - isOfRecord(right));
  for (const operation of walked) await measure(title, { company, operation, bytes });
  if (bytes === USUAL_BYTES) return;
  const commits = times(20_000, (number) => ({
    id: `${number}`,
    message: team.nextTask().slice(0, 1_000),
  }));
  const push = { ref: "refs/tags/large", after: "1".repeat(40), commits };
  team.print(
    "A webhook of 20,000 commits",
    await team.cost(1, () => company.deliver("push", push)),
  );
}
