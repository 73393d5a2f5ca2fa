import { MadebookError, messageOf, systemCodeOf } from "../model/errors.js";
import type { Endpoint, RequestOf, ReplyOf, ListField, ItemOf } from "./endpoints.js";
import { partsOf, PATH_PARAMETER } from "./operation.js";

const DEFAULT_URL = "http://localhost:8080";
const DEFAULT_TIMEOUT_MILLISECONDS = 60_000;
const TRIES_WHEN_BUSY = 3;

export interface ServerConnection {
  readonly url: string;
  readonly token: string | undefined;
}

/** What a route answered: a reply, or with a status of 400 or more, a problem. */
export interface Answer {
  readonly status: number;
  readonly body: Record<string, unknown> | undefined;
}

export type Transport = (endpoint: Endpoint, request: AnyRequest) => Promise<Answer>;

/** A server is reached over HTTP. With none, a transport runs the same routes in this process. */
export type Connection = ServerConnection | { readonly transport: Transport };

export interface CallOptions {
  readonly timeoutMilliseconds?: number;
  /**
   * With no server: how long a call waits for its working tree's index. After that, it answers
   * without the code and says so, and the indexing goes on in the background.
   */
  readonly indexWaitMilliseconds?: number;
}

/** The request can be left out where the operation needs nothing. */
export type CallArguments<At extends Endpoint, Options = CallOptions> =
  Record<never, never> extends RequestOf<At>
    ? [request?: RequestOf<At> & Options]
    : [request: RequestOf<At> & Options];

/** Any endpoint's request, as it is put on the wire. */
export interface AnyRequest extends CallOptions {
  readonly body?: unknown;
  readonly query?: Readonly<Record<string, string | number | boolean | null | undefined>>;
  readonly [parameter: string]: unknown;
}

/** The server's refusal. The message is its `detail`. */
export class ApiError extends MadebookError {
  constructor(
    readonly status: number,
    readonly problem: Readonly<Record<string, unknown>>,
  ) {
    super(
      status === 401 || status === 403 ? "access-refused" : "invalid-input",
      String(problem.detail),
    );
  }
}

export function connectionFrom(env: NodeJS.ProcessEnv): ServerConnection {
  return {
    url: (env.MADEBOOK_URL?.trim() || DEFAULT_URL).replace(/\/$/, ""),
    token: env.MADEBOOK_TOKEN?.trim() || undefined,
  };
}

/** Throws an `ApiError` for a refusal, and "host-unreachable" when no reply of Madebook's came. */
export function callApi<At extends Endpoint>(
  connection: Connection,
  endpoint: At,
  ...[request]: CallArguments<At>
): Promise<ReplyOf<At>> {
  return exchange(connection, endpoint, { ...request } as AnyRequest) as Promise<ReplyOf<At>>;
}

/** One page of a list, and the cursor of the next. */
export async function listPage<At extends Endpoint, Field extends ListField<At>>(
  connection: Connection,
  endpoint: At,
  field: Field,
  cursor: number | undefined,
  ...[request]: CallArguments<At>
): Promise<{ items: ItemOf<At, Field>[]; next: number | undefined }> {
  const query = { ...request?.query, cursor };
  const page = await exchange(connection, endpoint, { ...request, query });
  return {
    items: page?.[field as string] as ItemOf<At, Field>[],
    next: typeof page?.next_cursor === "number" ? page.next_cursor : undefined,
  };
}

export async function listAll<At extends Endpoint, Field extends ListField<At>>(
  connection: Connection,
  endpoint: At,
  field: Field,
  ...request: CallArguments<At>
): Promise<ItemOf<At, Field>[]> {
  let page = await listPage(connection, endpoint, field, undefined, ...request);
  const { items } = page;
  while (page.next !== undefined) {
    page = await listPage(connection, endpoint, field, page.next, ...request);
    items.push(...page.items);
  }
  return items;
}

/** For what a person or a model typed, sent as it is: the server checks it, and words the refusal. */
export function unchecked(input: unknown): never {
  return input as never;
}

async function exchange(
  connection: Connection,
  endpoint: Endpoint,
  options: AnyRequest,
): Promise<Answer["body"]> {
  const { status, body } = await ("transport" in connection
    ? connection.transport(endpoint, options)
    : whenNotBusy(connection, endpoint, options));
  if (status >= 300) throw new ApiError(status, body ?? {});
  return body;
}

/** A busy server has done nothing, so any call can be sent again, as long as its time lasts. */
async function whenNotBusy(
  connection: ServerConnection,
  endpoint: Endpoint,
  options: AnyRequest,
): Promise<Answer> {
  let left = options.timeoutMilliseconds ?? DEFAULT_TIMEOUT_MILLISECONDS;
  for (let tries = 1; ; tries++) {
    const answer = await overHttp(connection, endpoint, { ...options, timeoutMilliseconds: left });
    if (answer.body?.code !== "busy" || tries === TRIES_WHEN_BUSY) return answer;
    // Those that were refused together must not come back together.
    const wait = Math.round(Number(answer.body.retry_after) * (1_000 + 250 * Math.random()));
    left -= wait;
    if (!(left > wait)) return answer;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

async function overHttp(
  connection: ServerConnection,
  endpoint: Endpoint,
  options: AnyRequest & { readonly timeoutMilliseconds: number },
): Promise<Answer> {
  const { method, path } = partsOf(endpoint);
  const url = addressOf(connection, path, options);
  const headers = headersOf(connection, options);
  let response: Response;
  let text: string;
  try {
    response = await fetch(url, {
      method,
      headers,
      body: options.body === undefined ? undefined : JSON.stringify(options.body),
      redirect: "manual",
      signal: AbortSignal.timeout(options.timeoutMilliseconds),
    });
    text = await response.text();
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw unreachable(connection, messageOf(cause) || (systemCodeOf(cause) ?? "no reply"));
  }
  const { status, ok } = response;
  const body = objectIn(text);
  if (status === 204 || (body && (ok || typeof body.detail === "string"))) return { status, body };
  throw unreachable(connection, `something else answered, with HTTP ${status}`);
}

/** The workspace that was named, or else the only one that the token reaches. */
export async function chooseWorkspace(
  connection: Connection,
  idOrName: string | undefined,
): Promise<number> {
  const wanted = idOrName?.trim();
  if (wanted && /^\d+$/.test(wanted)) return Number(wanted);
  const all = await listAll(connection, "GET /workspaces", "workspaces");
  const [match, another] = wanted ? all.filter(({ name }) => name === wanted) : all;
  if (match && !another) return match.id;
  const choices = all.map(({ id, name }) => `${id} (${name})`).join(", ");
  throw new MadebookError(
    "invalid-input",
    all.length === 0
      ? "This token reaches no workspaces. Create one in Madebook, or ask for a token with access."
      : `Choose a workspace with --workspace or MADEBOOK_WORKSPACE: ${choices}.`,
  );
}

export function filledPath(path: string, request: AnyRequest): string {
  return path.replace(PATH_PARAMETER, (_, name: string) =>
    encodeURIComponent(String(request[name])),
  );
}

function addressOf({ url }: ServerConnection, path: string, request: AnyRequest): URL {
  if (!/^https?:\/\/[^@/]+(\/|$)/i.test(url) || !URL.canParse(url)) {
    throw new MadebookError("invalid-input", `MADEBOOK_URL must be a URL such as ${DEFAULT_URL}.`);
  }
  const address = new URL(url + filledPath(path, request));
  for (const [name, value] of Object.entries(request.query ?? {})) {
    if (value !== undefined && value !== null) address.searchParams.set(name, String(value));
  }
  return address;
}

function headersOf({ token }: ServerConnection, options: AnyRequest): Record<string, string> {
  // fetch would quote such a token in its own error.
  if (token && !/^[!-~]+$/.test(token)) {
    throw new MadebookError("invalid-input", "MADEBOOK_TOKEN holds characters that no token has.");
  }
  return {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(options.body !== undefined && { "content-type": "application/json" }),
  };
}

function objectIn(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

function unreachable({ url }: ServerConnection, cause: string): MadebookError {
  return new MadebookError(
    "host-unreachable",
    `Cannot reach Madebook at ${url}: ${cause}. Start it with \`madebook serve\`, or set MADEBOOK_URL.`,
  );
}
