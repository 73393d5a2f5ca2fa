import { randomUUID } from "node:crypto";
import { isAbsolute, join, resolve, sep } from "node:path";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import { MadebookError, messageOf } from "../../model/errors.js";
import type { ReplyOf } from "../../protocol/endpoints.js";
import { shortMark } from "../../protocol/sessions/checkout-marks.js";
import type { BriefReply } from "../../protocol/sessions/replies.js";
import { SessionApi, type SessionEndpoint } from "../runtime/api.js";
import { type Checkout, checkoutAt, fileNameFor } from "../runtime/checkout.js";
import { type Link, Links, isBound } from "../runtime/links.js";
import { marksFor } from "../runtime/marks.js";
import { type AgentSettings, connectionOf, settingOf } from "../runtime/settings.js";
import type { Stored } from "../runtime/state.js";
import { UnreportedChanges } from "../runtime/unreported.js";
import { whereabouts, idsOnDisk } from "../runtime/worktree.js";

/** Codex gives a call 60 s. */
const PATIENCE = { milliseconds: 18_000, attempts: 3 };

/**
 * The hooks report before these, and not only at the turn's end: evidence is of the code as it is
 * now, a fix counts at once, and after the end no session would take the edits.
 */
const AFTER_HOOKS: readonly SessionEndpoint[] = [
  "POST /sessions/:id/reports",
  "POST /sessions/:id/completion",
  "POST /sessions/:id/end",
];

type Arguments = Readonly<Record<string, unknown>>;

/**
 * Knows which session the tools speak for: the one that this process last served, unless the hooks
 * have closed it and opened another. The link on disk also lets a restarted server go on.
 */
export class AgentSession {
  private readonly api: SessionApi;
  private readonly hint: string | undefined;
  private checkout: Checkout;
  private current: Omit<Link, "connection"> | undefined;
  /** A call keeps its key until its reply arrives, so that the agent's retry is known as one. */
  private readonly unanswered = new Map<string, string>();

  constructor(
    private readonly settings: AgentSettings,
    private readonly environment: NodeJS.ProcessEnv,
  ) {
    this.api = new SessionApi(settings, "model", PATIENCE);
    const project = settingOf(environment, "CLAUDE_PROJECT_DIR") ?? process.cwd();
    this.checkout = checkoutAt(project, environment);
    const conversation = settingOf(environment, "CLAUDE_CODE_SESSION_ID");
    this.hint = conversation && fileNameFor(conversation);
  }

  async start(input: Arguments): Promise<ReplyOf<"POST /sessions">> {
    const named = input.worktree_path;
    const worktree =
      typeof named === "string" && isAbsolute(named)
        ? checkoutAt(named, this.environment)
        : this.checkout;
    this.moveTo(worktree);

    const link = this.linkToContinue();
    const earlier = link?.value ?? this.current;
    const body = {
      workspace_id: this.settings.workspaceId,
      ...whereabouts(worktree.root),
      ...input,
      checkout: marksFor(this.settings, worktree.root),
    };
    const query = {
      client: this.settings.client,
      continue: earlier?.sessionId,
      received: earlier?.received,
    };
    const reply = await this.once("start", input, (key) =>
      this.api.call("POST /sessions", { body, query: { ...query, key } }),
    );
    if (!("workspaces" in reply)) {
      const received = reply.session_id === earlier?.sessionId ? earlier.received : 0;
      this.remember(link?.name, { sessionId: reply.session_id, received });
    }
    return reply;
  }

  async call(endpoint: SessionEndpoint, input: Arguments): Promise<ReplyOf<SessionEndpoint>> {
    const link = this.withLinks(
      (links) => links.ofSession(this.current?.sessionId) ?? links.available(this.hint)[0],
    );
    const session = link?.value ?? this.current;
    if (session === undefined) {
      const message = "No session is open. Call madebook_session_start first.";
      throw new MadebookError("invalid-input", message);
    }
    const { sessionId, received } = session;
    if (link) this.remember(link.name, { sessionId, received });
    const isEnd = endpoint === "POST /sessions/:id/end";
    if (AFTER_HOOKS.includes(endpoint) && link && isBound(link)) await this.flushHooks(link);
    const isReport = endpoint === "POST /sessions/:id/reports";
    const body = isReport ? { ...input, checkout: this.contentsOf(input) } : input;

    const reply = await this.once(`${sessionId} ${endpoint}`, input, (key) =>
      this.api.call(endpoint, { id: sessionId, body, query: { key, received } }),
    );
    if (isEnd) this.update({ closed: true });
    return reply;
  }

  /** Call it once the agent has the reply. Until then, Madebook hands the same news over again. */
  acknowledge({ session_id, received_through }: BriefReply): void {
    if (session_id !== this.current?.sessionId) return;
    this.update({ received: received_through });
  }

  /**
   * Some clients start one server, outside any project, for all their windows. But an agent that
   * enters a worktree from its project stays in the session that its hooks report to.
   */
  private moveTo(worktree: Checkout): void {
    const hasHooks = (checkout: Checkout): boolean =>
      this.withLinks((links) => links.available(this.hint).some(isBound), checkout) ?? false;
    if (worktree.root === this.checkout.root) return;
    if (hasHooks(this.checkout) && !hasHooks(worktree)) return;
    this.checkout = worktree;
    this.current = undefined;
  }

  /** Another conversation's finished server leaves its link behind, and that is not ours. */
  private linkToContinue(): Stored<Link> | undefined {
    return this.withLinks((links) =>
      links
        .available(this.hint)
        .find((link) => isBound(link) || link.value.serverPid === process.pid),
    );
  }

  /** So that to report a file again, or to push it, is not taken for a new change. */
  private contentsOf({ files, symbols }: Arguments): object | undefined {
    const { root } = this.checkout;
    const named = [files, symbols]
      .flat()
      .map((each) => (each as { path?: unknown } | undefined)?.path);
    const paths = [...new Set(named)].filter(
      (path): path is string =>
        typeof path === "string" && resolve(root, path).startsWith(join(root, sep)),
    );
    const ids = [...idsOnDisk(root, paths)];
    return paths.length > 0
      ? { contents: ids.map(([path, id]) => [path, shortMark(id)]) }
      : undefined;
  }

  private async flushHooks({ name, value }: Stored<Link>): Promise<void> {
    const asHook = new SessionApi(this.settings, "hook", PATIENCE);
    const { sessionId: id, received } = value;
    await new UnreportedChanges(this.checkout, name, { environment: this.environment })
      .report({
        report: (body) => asHook.call("POST /sessions/:id/reports", { id, body }),
        doNotUse: async () =>
          (await asHook.call("POST /sessions/:id/heartbeat", { id, query: { received } }))
            .do_not_use,
      })
      .catch((error: unknown) => warn(`Some edits stay unreported. ${messageOf(error)}`));
  }

  private async once<Result>(
    operation: string,
    input: Arguments,
    send: (key: string) => Promise<Result>,
  ): Promise<Result> {
    const call = `${operation} ${JSON.stringify(input)}`;
    const key = this.unanswered.get(call) ?? randomUUID();
    this.unanswered.set(call, key);
    const result = await send(key);
    this.unanswered.delete(call);
    return result;
  }

  private update(change: Partial<Link>): void {
    const link = this.withLinks((links) => links.ofSession(this.current?.sessionId));
    this.current = { ...this.current!, ...change };
    if (link) this.remember(link.name, this.current);
  }

  private remember(name: string | undefined, link: Omit<Link, "connection">): void {
    const claimed = { ...link, serverPid: process.pid, hint: this.hint };
    this.current = claimed;
    this.withLinks((links) => links.save(name, claimed));
  }

  /** Without its state folder the server still works, and only the hooks cannot join it. */
  private withLinks<Result>(
    use: (links: Links) => Result,
    checkout = this.checkout,
  ): Result | undefined {
    try {
      return use(new Links(checkout, connectionOf(this.settings)));
    } catch (error) {
      warn(`The session cannot be shared with the hooks. ${messageOf(error)}`);
      return undefined;
    }
  }
}

function warn(message: string): void {
  process.stderr.write(`Madebook: ${withoutSecrets(message)}\n`);
}
