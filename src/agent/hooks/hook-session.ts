import { hostname } from "node:os";
import type { BodyOf, ReplyOf } from "../../protocol/endpoints.js";
import type { OpenedReply, PromptReply, StateReply } from "../../protocol/sessions/replies.js";
import { SessionApi, isSessionGone } from "../runtime/api.js";
import { type Checkout, fileNameFor } from "../runtime/checkout.js";
import { type Link, Links } from "../runtime/links.js";
import { marksFor } from "../runtime/marks.js";
import { type AgentSettings, connectionOf } from "../runtime/settings.js";
import { whereabouts } from "../runtime/worktree.js";

/** An engineer waits for each of these calls. */
const PATIENCE = { milliseconds: 4_000, attempts: 2 };

/** With no server: a small repository's first index is done by then, and a large one's goes on. */
const INDEX_WAIT_MILLISECONDS = 3_000;

/** The session of one conversation, opened when it is first needed. */
export class HookSession {
  private readonly api: SessionApi;
  private readonly links: Links;

  constructor(
    private readonly settings: AgentSettings,
    private readonly checkout: Checkout,
    private readonly conversation: string,
  ) {
    this.api = new SessionApi(settings, "hook", PATIENCE);
    this.links = new Links(checkout, connectionOf(settings));
  }

  async open(): Promise<OpenedReply> {
    const { checkout, conversation, links } = this;
    links.files.removeOld();
    const link = links.ofConversation(conversation);
    const reply = await this.api.call("POST /sessions", {
      body: {
        workspace_id: this.settings.workspaceId,
        ...whereabouts(checkout.root),
        checkout: marksFor(this.settings, checkout.root),
      },
      query: {
        client: this.settings.client,
        continue: link?.sessionId,
        // The same event can arrive twice at once. With one key, both get one session.
        key: fileNameFor(hostname() + checkout.root + conversation),
      },
    });
    if ("workspaces" in reply) {
      throw new Error("The token reaches several workspaces. Set MADEBOOK_WORKSPACE to an id.");
    }
    const isSame = link?.sessionId === reply.session_id;
    links.save(conversation, isSame ? link : { sessionId: reply.session_id, received: 0 });
    return reply;
  }

  report(body: BodyOf<"POST /sessions/:id/reports">): Promise<StateReply> {
    return this.inSession(({ sessionId: id }) =>
      this.api.call("POST /sessions/:id/reports", { id, body }),
    );
  }

  async doNotUse(): Promise<readonly string[]> {
    return (await this.heartbeat()).do_not_use;
  }

  brief(body: BodyOf<"POST /sessions/:id/prompts">): Promise<PromptReply> {
    return this.inSession(({ sessionId: id, received }) =>
      this.api.call("POST /sessions/:id/prompts", {
        id,
        body,
        query: { received },
        indexWaitMilliseconds: INDEX_WAIT_MILLISECONDS,
      }),
    );
  }

  /** Call it once the model has the brief. Until then, Madebook hands the same news over again. */
  acknowledge({ session_id, received_through: received }: PromptReply): void {
    const link = this.links.ofSession(session_id);
    if (link && link.value.received < received)
      this.links.save(link.name, { ...link.value, received });
  }

  private async inSession<Reply>(call: (link: Link) => Promise<Reply>): Promise<Reply> {
    const link = this.links.ofConversation(this.conversation);
    try {
      if (link && !link.closed) return await call(link);
    } catch (error) {
      if (!isSessionGone(error)) throw error;
    }
    await this.open();
    return call(this.links.ofConversation(this.conversation)!);
  }

  /** Once the agent has ended its session, only a new edit opens another. */
  async state(): Promise<StateReply | undefined> {
    if (this.links.ofConversation(this.conversation)?.closed) return undefined;
    return this.heartbeat();
  }

  private heartbeat(): Promise<ReplyOf<"POST /sessions/:id/heartbeat">> {
    return this.inSession(({ sessionId: id, received }) =>
      this.api.call("POST /sessions/:id/heartbeat", { id, query: { received } }),
    );
  }

  async close(): Promise<void> {
    const link = this.links.ofConversation(this.conversation);
    if (link && !link.closed) await this.api.call("POST /sessions/:id/end", { id: link.sessionId });
    this.links.files.remove(this.conversation);
  }
}
