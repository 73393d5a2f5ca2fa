// With no server, a call goes straight to the service's route: through the same guard, validation
// and audit log, on a database of this user's own.
import { withoutSecrets } from "../../engine/secrets/typed.js";
import { explainHomeFailure } from "../../local/home.js";
import { messageOf } from "../../model/errors.js";
import { authorize } from "../../platform/access/guard.js";
import type { Database } from "../../platform/control/database.js";
import { Refusal } from "../../platform/control/refusal.js";
import { InProcessDispatcher } from "../../platform/queue/in-process.js";
import { Queue } from "../../platform/queue/queue.js";
import { type Settings, readSettings } from "../../platform/settings/settings.js";
import { type AnyRequest, type Answer, type Transport, filledPath } from "../../protocol/client.js";
import type { Endpoint } from "../../protocol/endpoints.js";
import { partsOf, successStatusOf, type Operation } from "../../protocol/operation.js";
import { AGENT_OPERATIONS } from "../../protocol/operations/agent.js";
import { computeHere } from "../../workspace/repositories/computation.js";
import type { SessionContext } from "../../workspace/sessions/turn.js";
import { answererOf } from "../http/answer.js";
import type { Route } from "../http/route.js";
import { AGENT_ROUTES } from "../http/routes/agent.js";
import { Comparer } from "./comparer.js";
import { groundsReader } from "./grounds.js";
import { prepareCall } from "./prepare.js";
import { openState } from "./state.js";
import { WorkingTrees } from "./working-trees.js";

/** Whoever can run these programs can open the database too, so a token would prove nothing. */
const CALLERS = {
  agent: { tokenId: 1, role: "agent", name: "agent" },
  person: { tokenId: 2, role: "admin", name: "engineer" },
} as const;

export type Caller = keyof typeof CALLERS;

/** For a first index. Codex gives a tool's call 60 s. Other calls wait only if they ask to. */
const TOOL_WAIT_MILLISECONDS = 40_000;

export function openComparer(environment: NodeJS.ProcessEnv): Comparer {
  return new Comparer(settingsIn(environment));
}

function settingsIn(environment: NodeJS.ProcessEnv): Settings {
  const variables = Object.entries(environment).filter(([, value]) => !value?.startsWith("${"));
  return readSettings(Object.fromEntries(variables));
}

export function openTransport(caller: Caller, environment: NodeJS.ProcessEnv): Transport {
  const settings = settingsIn(environment);
  const queue = new Queue(new InProcessDispatcher(), { debug: () => undefined });
  let opened: Database | undefined;
  let trees: WorkingTrees | undefined;

  async function answer(endpoint: Endpoint, request: AnyRequest): Promise<Answer> {
    const [operation, route] = await routeAt(endpoint);
    const database = (opened ??= await openState(settings.home));
    // The calls of one hook are about one moment. Any other call looks at the files again.
    const isHook = request.query?.via === "hook";
    const seen = (isHook && trees) || new WorkingTrees(settings);
    trees = isHook ? seen : undefined;

    const { workspace, body } = await prepareCall(database, caller, endpoint, request);
    const { organization_id: organizationId, id: workspaceId } = workspace;
    const principal = { ...CALLERS[caller], organizationId, workspaceId };
    const params = textsOf(request);
    if (operation.access === "public") throw needsServer(endpoint);
    const reached = await authorize(database, principal, operation.access, params.id);

    const isTool = caller === "agent" && !isHook;
    const wait = request.indexWaitMilliseconds ?? (isTool ? TOOL_WAIT_MILLISECONDS : 0);
    const context: SessionContext = {
      database,
      settings,
      queue,
      compute: computeHere,
      indexes: { openWorkspace: () => Promise.reject(needsServer(endpoint)) },
      groundsInCheckout: groundsReader(database, seen, wait),
    };
    const { method, path } = partsOf(endpoint);
    const reply = await answererOf(operation, route)(context, {
      description: `${method} ${filledPath(path, request)}`,
      caller: { principal, workspace: reached },
      headers: {},
      bytes: Buffer.alloc(0),
      params,
      query: textsOf(request.query ?? {}),
      readBody: () => asJson(body ?? {}),
    });
    return { status: successStatusOf(operation), body: reply ? asJson(reply) : undefined };
  }

  // One at a time, as SQLite makes a process wait even for a lock that it holds itself.
  let last: Promise<unknown> = Promise.resolve();
  return (endpoint, request) => {
    const answered = last
      .then(() => answer(endpoint, request))
      .catch((error: unknown) => refusalOf(explainHomeFailure(settings.home, error)));
    last = answered;
    return answered;
  };
}

/** The other operations' schemas take 45 ms to build, and no agent calls them. */
async function routeAt(endpoint: Endpoint): Promise<[Operation, Route]> {
  const operation = AGENT_OPERATIONS.find((each) => each.endpoint === endpoint);
  const route = AGENT_ROUTES.find((each) => each.endpoint === endpoint);
  if (operation && route) return [operation, route];
  const found = (await import("./routes.js")).personsRoute(endpoint);
  if (found === undefined) throw needsServer(endpoint);
  return found;
}

function needsServer(endpoint: Endpoint): Refusal {
  const message = `${endpoint} needs a server. Set MADEBOOK_URL and MADEBOOK_TOKEN.`;
  return new Refusal("not-found", message);
}

/** As a path or a query would carry them. */
function textsOf(values: Readonly<Record<string, unknown>>): Record<string, string> {
  const plain = Object.entries(values).filter(([, value]) => typeof (value ?? {}) !== "object");
  return Object.fromEntries(plain.map(([name, value]) => [name, String(value)]));
}

/** As the wire would carry it, so that neither side can tell the two modes apart. */
function asJson(value: unknown): Record<string, unknown> {
  return JSON.parse(JSON.stringify(value)) as Record<string, unknown>;
}

async function refusalOf(error: unknown): Promise<Answer> {
  const problem = (await import("../http/problems.js")).problemOf(error);
  // There is no log to look the cause up in, and no token.
  const said = problem.code === "internal" ? messageOf(error) : problem.detail;
  const detail = said.replace(" that this token can reach.", " in this repository.");
  return { status: problem.status, body: withoutSecrets({ ...problem, detail }) };
}
