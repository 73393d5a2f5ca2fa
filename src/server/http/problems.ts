import { STATUS_CODES } from "node:http";
import type { FastifyReply } from "fastify";
import {
  explainDamage,
  explainFailedWrite,
  isDamage,
  isOutage,
} from "../../platform/control/faults.js";
import { Refusal, type RefusalKind } from "../../platform/control/refusal.js";
import { MadebookError, messageOf, systemCodeOf, type ErrorCode } from "../../model/errors.js";
import type { Problem } from "../../protocol/problem.js";
import { withoutSecrets } from "../../engine/secrets/typed.js";

const STATUS: Readonly<Record<RefusalKind | ErrorCode, number>> = {
  invalid: 400,
  "invalid-input": 400,
  unauthenticated: 401,
  forbidden: 403,
  "not-found": 404,
  "unknown-ref": 404,
  conflict: 409,
  "too-large": 413,
  "limit-exceeded": 413,
  "rate-limited": 429,
  "source-not-found": 502,
  "host-unreachable": 502,
  "access-refused": 502,
  "git-failed": 502,
  "parser-failed": 500,
  busy: 503,
  unavailable: 503,
  "disk-full": 503,
  "storage-failed": 503,
  "snapshot-unreadable": 503,
};

const FOREIGN_KEY_CODES = ["23503", "SQLITE_CONSTRAINT_FOREIGNKEY"];

function problem(status: number, code: string, detail: string): Problem {
  return { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, detail, code };
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) {
    return { ...error.members, ...problem(STATUS[error.kind], error.kind, error.message) };
  }
  if (error instanceof MadebookError) return problem(STATUS[error.code], error.code, error.message);
  const fault = isDamage(error) ? explainDamage(messageOf(error)) : explainFailedWrite(error);
  if (fault) return problemOf(fault);
  const code = systemCodeOf(error) ?? "";
  const status = error instanceof Error && "statusCode" in error ? Number(error.statusCode) : 500;
  if (status >= 400 && status < 500) return problem(status, "invalid", messageOf(error));
  if (FOREIGN_KEY_CODES.includes(code)) {
    return problem(409, "conflict", "Something that this request refers to has been removed.");
  }
  if (isOutage(error)) {
    return problem(503, "unavailable", "The database cannot be reached. Try again shortly.");
  }
  return problem(500, "internal", "The server failed. Its log has the cause.");
}

export function sendProblem(reply: FastifyReply, error: unknown, challenge = "Bearer"): void {
  const body = withoutSecrets(problemOf(error));
  // The readiness checks log their own findings, and a full disk, at a pace that a log can bear.
  // A busy server's refusals are counted in its metrics.
  const isLogged = "checks" in body || ["disk-full", "busy"].includes(body.code);
  if (body.status >= 500 && !isLogged) {
    reply.log.error({ err: error, route: reply.request.routeOptions.url }, messageOf(error));
  }
  if (body.status === 401) reply.header("www-authenticate", challenge);
  if (typeof body.retry_after === "number") reply.header("retry-after", body.retry_after);
  void reply.status(body.status).type("application/problem+json").send(JSON.stringify(body));
}
