import type { z } from "zod";

export const ROLES = ["admin", "agent", "ci"] as const;

export type Role = (typeof ROLES)[number];

/** What a path's `:id` can name. Each lies in one workspace, which the token must reach. */
const HOLDINGS = [
  "workspace",
  "repository",
  "session",
  "pull request",
  "matter",
  "evidence",
] as const;

export type Holding = (typeof HOLDINGS)[number];

/**
 * - `token`: any token; the operation itself keeps to what the token reaches.
 * - `organization`: a token that is not tied to one workspace.
 * - `service`: an operator's token.
 */
export type Scope = "token" | "organization" | "service" | Holding;

export interface Access {
  readonly roles: readonly Role[];
  readonly scope: Scope;
}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** One declaration feeds the guard, validation, the audit log, the client and OpenAPI. */
export interface Operation {
  /** A noun and a verb: "workspace.create". It is the OpenAPI operation id and the audit action. */
  readonly name: string;
  /** In the path, `:key` stands for a record's key and any other `:name` for a number. */
  readonly endpoint: `${Method} /${string}`;
  readonly summary: string;
  readonly access: Access | "public";
  readonly query?: z.ZodObject;
  readonly body?: z.ZodType;
  /** Only the fields that it names are sent. Without it, the reply is 204. */
  readonly reply?: z.ZodType;
  readonly status?: 200 | 201 | 202;
  /** A POST that changes nothing. Any other that records no audit entry gets a plain one. */
  readonly readOnly?: boolean;
  /** It waits for a thread. When too many do, it is refused with 503 before it has done anything. */
  readonly isQueued?: boolean;
  /** A webhook takes a larger body, which its handler gets as bytes. */
  readonly isWebhook?: boolean;
  /** For a reply that is text and not JSON. */
  readonly contentType?: string;
}

export const PATH_PARAMETER = /:(\w+)/g;

/** Keeps the declaration's exact types, which the server's and the callers' derive from. */
export function operation<const Declared extends Operation>(declared: Declared): Declared {
  return declared;
}

export function isHolding(scope: Scope): scope is Holding {
  return (HOLDINGS as readonly Scope[]).includes(scope);
}

export function partsOf(endpoint: Operation["endpoint"]): { method: Method; path: string } {
  const [method, path] = endpoint.split(" ") as [Method, string];
  return { method, path };
}

export function successStatusOf({ status, reply }: Operation): number {
  return status ?? (reply ? 200 : 204);
}
