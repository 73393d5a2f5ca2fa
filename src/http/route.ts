import type { IncomingHttpHeaders } from "node:http";
import type { z } from "zod";
import type { Access, Owner, Scope } from "../access/guard.js";
import type { Principal } from "../access/principal.js";
import type { Workspace } from "../access/workspaces.js";
import type { Service } from "../service/service.js";

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

type Frozen<Value> = Value extends object
  ? { readonly [Key in keyof Value]: Frozen<Value[Key]> }
  : Value;

type Result<Schema> = Schema extends z.ZodType ? Frozen<z.input<Schema>> : void;

interface Operation<Params, Query, Body, Reply> {
  /** A noun and a verb: "workspace.create". It is the OpenAPI operation id and the audit action. */
  readonly name: string;
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** The guard reads `:id`. */
  readonly path: string;
  readonly summary: string;
  readonly params?: Params;
  readonly query?: Query;
  readonly body?: Body;
  /** Only the fields that it names are sent. Without it, the reply is 204. */
  readonly reply?: Reply;
  readonly status?: 200 | 201 | 202;
}

interface Input<Params, Query, Body> {
  readonly service: Service;
  readonly params: Parsed<Params>;
  readonly query: Parsed<Query>;
  readonly body: Parsed<Body>;
  readonly headers: IncomingHttpHeaders;
}

interface Caller<Within extends Scope> {
  readonly principal: Principal;
  readonly workspace: Within extends "workspace" | Owner ? Workspace : undefined;
}

type Fields = z.ZodObject | undefined;
type Value = z.ZodType | undefined;

export interface Route extends Operation<Fields, Fields, Value, Value> {
  readonly access: Access | "public";
  readonly readOnly?: boolean;
  /** A webhook takes a larger body, which its handler gets as bytes. */
  readonly isWebhook?: boolean;
  /** For a reply that is text and not JSON. */
  readonly contentType?: string;
  whenInvalid?(input: never): Promise<object>;
  handle(input: never): unknown;
}

/** One declaration feeds the guard, validation, the audit log and the OpenAPI document. */
export function route<
  const Within extends Scope,
  Params extends Fields = undefined,
  Query extends Fields = undefined,
  Body extends Value = undefined,
  Reply extends Value = undefined,
>(
  declaration: Operation<Params, Query, Body, Reply> & {
    readonly access: Access<Within>;
    /** A POST that changes nothing. Any other that records no audit entry gets a plain one. */
    readonly readOnly?: boolean;
    readonly contentType?: string;
    /** Gives more members for the problem that refuses the body. */
    whenInvalid?(input: Input<Params, Query, undefined> & Caller<Within>): Promise<object>;
    handle(
      input: Input<Params, Query, Body> & Caller<Within>,
    ): Promise<Result<Reply>> | Result<Reply>;
  },
): Route {
  return declaration;
}

/** A route that takes no token. */
export function publicRoute<Params extends Fields = undefined, Reply extends Value = undefined>(
  declaration: Operation<Params, undefined, undefined, Reply> & {
    readonly isWebhook?: boolean;
    handle(
      input: Input<Params, undefined, undefined> & { readonly bytes: Buffer },
    ): Promise<Result<Reply>> | Result<Reply>;
  },
): Route {
  return { ...declaration, access: "public" };
}
