// The whole API. An endpoint, such as "GET /tokens", gives the types of its request and its reply.
import type { z } from "zod";
import type { Operation } from "./operation.js";
import { AGENT_OPERATIONS } from "./operations/agent.js";
import { BRAIN_OPERATIONS } from "./operations/brain.js";
import { BRIEF_OPERATIONS } from "./operations/briefs.js";
import { CONNECTION_OPERATIONS } from "./operations/connections.js";
import { INDEX_OPERATIONS } from "./operations/indexes.js";
import { ORGANIZATION_OPERATIONS } from "./operations/organizations.js";
import { OVERSIGHT_OPERATIONS } from "./operations/oversight.js";
import { PULL_REQUEST_OPERATIONS } from "./operations/pull-requests.js";
import { RECORD_OPERATIONS } from "./operations/records.js";
import { REPOSITORY_OPERATIONS } from "./operations/repositories.js";
import { RULE_OPERATIONS } from "./operations/rules.js";
import { SERVICE_OPERATIONS } from "./operations/service.js";
import { SESSION_VIEW_OPERATIONS } from "./operations/session-views.js";
import { TOKEN_OPERATIONS } from "./operations/tokens.js";
import { WEBHOOK_OPERATIONS } from "./operations/webhooks.js";
import { WORKSPACE_OPERATIONS } from "./operations/workspaces.js";

export const OPERATIONS = [
  ...SERVICE_OPERATIONS,
  ...TOKEN_OPERATIONS,
  ...ORGANIZATION_OPERATIONS,
  ...WORKSPACE_OPERATIONS,
  ...REPOSITORY_OPERATIONS,
  ...WEBHOOK_OPERATIONS,
  ...INDEX_OPERATIONS,
  ...BRIEF_OPERATIONS,
  ...RECORD_OPERATIONS,
  ...RULE_OPERATIONS,
  ...BRAIN_OPERATIONS,
  ...AGENT_OPERATIONS,
  ...SESSION_VIEW_OPERATIONS,
  ...OVERSIGHT_OPERATIONS,
  ...PULL_REQUEST_OPERATIONS,
  ...CONNECTION_OPERATIONS,
];

export type Operations = { [Each in (typeof OPERATIONS)[number] as Each["endpoint"]]: Each };

export type Endpoint = keyof Operations;

export type Frozen<Value> = Value extends object
  ? { readonly [Key in keyof Value]: Frozen<Value[Key]> }
  : Value;

type Part = "query" | "body" | "reply";

/** A part of an operation, as it is written or as it is read. Undefined where there is none. */
export type PartOf<At extends Endpoint, Name extends Part, Side extends "input" | "output"> = {
  [Each in At]: Operations[Each] extends Record<Name, infer Schema extends z.ZodType>
    ? Schema["_zod"][Side]
    : undefined;
}[At];

type ParameterNames<Path> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Later}`
    ? Name | ParameterNames<Later>
    : Rest
  : never;

export type PathParameters<At extends Endpoint> = {
  readonly [Name in ParameterNames<At>]: Name extends "key" ? string : number;
};

type BodyField<Body> = [Body] extends [undefined]
  ? { readonly body?: undefined }
  : Record<never, never> extends Body
    ? { readonly body?: Frozen<Body> }
    : { readonly body: Frozen<Body> };

/** What a caller gives: the path's parameters by name, the query and the body. */
export type RequestOf<At extends Endpoint> = PathParameters<At> &
  BodyField<PartOf<At, "body", "input">> & {
    readonly query?: Partial<PartOf<At, "query", "output">>;
  };

export type BodyOf<At extends Endpoint> = Frozen<PartOf<At, "body", "input">>;

export type ReplyOf<At extends Endpoint> = PartOf<At, "reply", "output">;

/** The fields of a paged reply that hold lists. */
export type ListField<At extends Endpoint, Reply = ReplyOf<At>> = Reply extends {
  next_cursor: unknown;
}
  ? { [Name in keyof Reply]: Reply[Name] extends readonly unknown[] ? Name : never }[keyof Reply]
  : never;

export type ItemOf<At extends Endpoint, Field, Reply = ReplyOf<At>> = Reply extends unknown
  ? Reply[Field & keyof Reply] extends readonly (infer Item)[]
    ? Item
    : never
  : never;

export function operationAt(endpoint: Endpoint): Operation {
  return OPERATIONS.find((each) => each.endpoint === endpoint)!;
}
