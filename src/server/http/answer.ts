// How a route answers a request that was admitted, whether it came over HTTP or from this process.
import type { IncomingHttpHeaders } from "node:http";
import { z } from "zod";
import { withGateAhead } from "../../engine/secrets/typed.js";
import { recordAudit, wasAudited } from "../../platform/access/audit.js";
import { Refusal } from "../../platform/control/refusal.js";
import { asStored } from "../../platform/control/stored.js";
import { plainMistake } from "../../protocol/mistakes.js";
import { partsOf, type Operation } from "../../protocol/operation.js";
import { AGENT_OPERATIONS } from "../../protocol/operations/agent.js";
import { parametersOf } from "../../protocol/parameters.js";
import type { StateReply } from "../../protocol/sessions/replies.js";
import type { SessionContext } from "../../workspace/sessions/turn.js";
import type { Admitted } from "./gate.js";
import type { Route } from "./route.js";

const REPORTED_MISTAKES = 20;

/** The secret gate could take a noticeable time over more. */
const LARGE_BYTES = 4_000;

interface AdmittedRequest {
  /** Its method and path, for the audit log. */
  readonly description: string;
  /** Undefined on a public route. */
  readonly caller: Admitted | undefined;
  readonly headers: IncomingHttpHeaders;
  readonly bytes: Buffer;
  readonly params: unknown;
  readonly query: unknown;
  readonly readBody: () => unknown;
}

/** Validates the request, runs its handler, audits it, and gives the reply. */
export function answererOf(
  operation: Operation,
  route: Route,
): (service: SessionContext, request: AdmittedRequest) => Promise<unknown> {
  const parameters = parametersOf(operation);
  const changes = partsOf(operation.endpoint).method !== "GET" && !operation.readOnly;
  // All that these do with their text is done on a thread.
  const isOnThread = operation.isQueued && operation.readOnly;
  return async (service, request) => {
    const { caller, headers, bytes } = request;
    const params = validate(parameters, request.params, "path");
    const query = validate(operation.query, request.query, "query");
    const input = { service, ...caller, headers, bytes, params, query };
    const body = operation.body && (await validBody(operation.body, route, input, request));
    const handle = (): Promise<unknown> =>
      Promise.resolve(route.handle({ ...input, body } as never));
    const isLarge = !isOnThread && bytes.length > LARGE_BYTES;
    const result = await (isLarge ? withGateAhead(body, handle) : handle());
    if (caller && changes && !wasAudited(caller.principal)) {
      await auditPlainly(service, caller, operation, request.description, result);
    }
    return operation.reply && asStored(operation.reply, result);
  };
}

async function validBody(
  schema: z.ZodType,
  route: Route,
  input: object,
  request: AdmittedRequest,
): Promise<unknown> {
  try {
    return validate(schema, request.readBody(), "body");
  } catch (error) {
    if (!route.whenInvalid || !(error instanceof Refusal)) throw error;
    const members = await route.whenInvalid(input as never);
    throw new Refusal(error.kind, error.message, { ...members, ...error.members });
  }
}

function validate(schema: z.ZodType | undefined, value: unknown, part: string): unknown {
  if (!schema) return undefined;
  const result = schema.safeParse(value, { error: plainMistake });
  if (result.success) return result.data;
  const errors = result.error.issues.slice(0, REPORTED_MISTAKES).map((issue) => ({
    field: z.core.toDotPath(issue.path) || part,
    detail: issue.message,
  }));
  const sentences = errors.map(({ field, detail }) => `${field}: ${detail}`);
  throw new Refusal("invalid", sentences.join("; "), { errors });
}

/** An agent's call is an agent's act whatever its token's role, and its outcome is its next action. */
function auditPlainly(
  { database }: SessionContext,
  { principal, workspace }: Admitted,
  operation: Operation,
  subject: string,
  result: unknown,
): Promise<void> {
  const isCall = AGENT_OPERATIONS.some(({ name }) => name === operation.name);
  const reply = (isCall ? result : {}) as Partial<StateReply & { workspace_id: number }>;
  return recordAudit(database, isCall ? { ...principal, role: "agent" } : principal, {
    action: operation.name,
    subject,
    workspaceId: workspace?.id ?? reply.workspace_id ?? principal.workspaceId,
    sessionId: reply.session_id,
    details: { outcome: reply.next_action },
  });
}
