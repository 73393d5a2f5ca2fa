import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { MadebookError } from "../../model/errors.js";
import { ApiError, callApi, type CallArguments, type CallOptions } from "../../protocol/client.js";
import type { RequestOf, ReplyOf } from "../../protocol/endpoints.js";
import type { AGENT_OPERATIONS } from "../../protocol/operations/agent.js";
import type { StateReply } from "../../protocol/sessions/replies.js";
import type { Reporter } from "../../protocol/sessions/state.js";
import type { AgentSettings } from "./settings.js";

const PAUSE_MILLISECONDS = 200;

/** The only operations that the hooks and the MCP server call. */
export type AgentEndpoint = (typeof AGENT_OPERATIONS)[number]["endpoint"];

/** Those about a session that is open. */
export type SessionEndpoint = Exclude<AgentEndpoint, "POST /sessions">;

/** Madebook records a repeated call once, so a call whose reply is lost is sent again. */
export class SessionApi {
  constructor(
    private readonly settings: AgentSettings,
    private readonly via: Reporter,
    private readonly patience: { readonly milliseconds: number; readonly attempts: number },
  ) {}

  async call<At extends AgentEndpoint>(
    endpoint: At,
    request: RequestOf<At> & Pick<CallOptions, "indexWaitMilliseconds">,
  ): Promise<ReplyOf<At>> {
    const query = { via: this.via, key: randomUUID(), ...request.query };
    const patient = { ...request, query, timeoutMilliseconds: this.patience.milliseconds };
    for (let attempt = 1; ; attempt++) {
      try {
        return await callApi(
          this.settings,
          endpoint,
          ...([patient] as unknown as CallArguments<At>),
        );
      } catch (error) {
        if (attempt >= this.patience.attempts || !mayPass(error)) throw error;
        await setTimeout(attempt * PAUSE_MILLISECONDS);
      }
    }
  }
}

function mayPass(error: unknown): boolean {
  // The client has waited for a busy server already.
  if (error instanceof ApiError) return error.status === 503 && error.problem.code !== "busy";
  return error instanceof MadebookError && error.code === "host-unreachable";
}

/** The state that a refusal carries, if it carries one. */
export function refusedVerdict(error: unknown): StateReply | undefined {
  if (!(error instanceof ApiError) || !("next_action" in error.problem)) return undefined;
  const { next_action, instruction, reasons, blocked_scope, allowed_scope, session_id } =
    error.problem as StateReply;
  return { next_action, instruction, reasons, blocked_scope, allowed_scope, session_id };
}

export function isSessionGone(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 404 || "session_closed" in error.problem);
}
