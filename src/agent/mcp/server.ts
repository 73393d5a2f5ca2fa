import {
  type CallToolResult,
  McpServer,
  type StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { refusedVerdict } from "../runtime/api.js";
import { readAgentSettings, settingOf } from "../runtime/settings.js";
import { MadebookError, messageOf } from "../../model/errors.js";
import { LARGEST_ID } from "../../protocol/fields.js";
import { AGENT_OPERATIONS } from "../../protocol/operations/agent.js";
import { isClient } from "../../protocol/sessions/clients.js";
import type { BriefReply } from "../../protocol/sessions/replies.js";
import { AgentSession } from "./agent-session.js";
import { DECLARED_CHARACTERS, type Page, blocksOf, paginate, resultBytes } from "./pages.js";
import { SERVER_INSTRUCTIONS, TOOLS, type Tool } from "./tools.js";

type Arguments = Record<string, unknown>;

/** The tool that also gives the later pages of any long reply. */
const PAGED = "POST /sessions/:id/context";

const pageParameter = z
  .int()
  .positive()
  .optional()
  .describe("Gives that page of the last long reply, and does nothing else.");

export function serveMcp(environment: NodeJS.ProcessEnv): void {
  serveStdio(() => createServer(environment));
}

function createServer(environment: NodeJS.ProcessEnv): McpServer {
  const client = settingOf(environment, "MADEBOOK_CLIENT") ?? "claude_code";
  const limit = resultBytes(
    isClient(client) ? client : undefined,
    settingOf(environment, "MADEBOOK_RESULT_BYTES"),
  );
  const caller = new ToolCaller(environment, limit);
  const server = new McpServer(
    { name: "madebook", version: manifest.version },
    { instructions: SERVER_INSTRUCTIONS },
  );
  for (const tool of TOOLS) {
    const { body } = AGENT_OPERATIONS.find(({ endpoint }) => endpoint === tool.endpoint)!;
    const pages = tool.endpoint === PAGED && limit < DECLARED_CHARACTERS;
    // This server reads the checkout's marks from git.
    const parameters = Object.entries(body.shape).filter(([name]) => name !== "checkout");
    const shape = { ...Object.fromEntries(parameters), ...(pages && { page: pageParameter }) };
    const config = {
      description: tool.description,
      inputSchema: advertised(z.object(shape)),
      annotations: { destructiveHint: false, openWorldHint: false },
      _meta: { "anthropic/maxResultSizeChars": DECLARED_CHARACTERS },
    };
    server.registerTool(tool.name, config, (input, context) =>
      caller.call(tool, input, context.mcpReq.signal),
    );
  }
  return server;
}

/** The API does the checking, because its refusal also tells the agent the session's state. */
function advertised(schema: z.ZodObject): StandardSchemaWithJSON<Arguments> {
  const described = z.toJSONSchema(schema, { io: "input", override: withoutNoise });
  return {
    "~standard": {
      version: 1,
      vendor: "madebook",
      validate: (value) => ({ value: value as Arguments }),
      jsonSchema: { input: () => described, output: () => described },
    },
  };
}

/** The model reads these schemas in every conversation, and would never break such limits. */
function withoutNoise({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  delete jsonSchema.pattern;
  if ((jsonSchema.maximum ?? 0) >= LARGEST_ID) delete jsonSchema.maximum;
}

class ToolCaller {
  private session: AgentSession | undefined;
  private longReply: Page[] = [];
  /** The page on which a reply's fields end. What they hand over has not arrived before it has. */
  private handover: { page: Page; reply: BriefReply } | undefined;
  /** Those of the last brief. A later one cannot build on a brief that the agent has only in part. */
  private readonly unreadPages = new Set<Page>();

  constructor(
    private readonly environment: NodeJS.ProcessEnv,
    private readonly limit: number,
  ) {}

  async call(tool: Tool, input: Arguments, cancelled: AbortSignal): Promise<CallToolResult> {
    try {
      const wantsPage = tool.endpoint === PAGED && input.page !== undefined;
      const page = wantsPage ? this.pageAt(input.page) : await this.forward(tool, input);
      if (!cancelled.aborted) this.unreadPages.delete(page);
      if (this.handover?.page === page && !cancelled.aborted) {
        this.session?.acknowledge(this.handover.reply);
      }
      return resultOf(page);
    } catch (error) {
      const verdict = refusedVerdict(error);
      const blocks = verdict
        ? blocksOf({ ...verdict, error: messageOf(error) })
        : [messageOf(error)];
      return { ...resultOf(this.pagesOf(blocks)[0]!), isError: true };
    }
  }

  private async forward({ endpoint }: Tool, input: Arguments): Promise<Page> {
    // Read here and not at start-up, so that the agent can tell the engineer what is wrong.
    this.session ??= new AgentSession(readAgentSettings(this.environment), this.environment);
    const lacksBrief = input.changes_only === true && this.unreadPages.size > 0;
    const reply = await (endpoint === "POST /sessions"
      ? this.session.start(input)
      : this.session.call(endpoint, lacksBrief ? { ...input, changes_only: false } : input));
    const blocks = blocksOf({ ...reply });
    const pages = this.pagesOf(blocks);
    if ("brief" in reply) {
      const fieldsEnd = pages.find((page) => page.some((block) => block.endsWith("\n}")));
      this.handover = { page: fieldsEnd ?? pages.at(-1)!, reply };
      this.unreadPages.clear();
      for (const page of pages) this.unreadPages.add(page);
    }
    return pages[0]!;
  }

  private pagesOf(blocks: string[]): Page[] {
    const pages = paginate(blocks, this.limit);
    if (pages.length > 1) this.longReply = pages;
    return pages;
  }

  private pageAt(number: unknown): Page {
    const page = this.longReply[Number(number) - 1];
    if (page !== undefined) return page;
    const message = `There is no page ${JSON.stringify(number)}. Call madebook_context without page for a new brief.`;
    throw new MadebookError("invalid-input", message);
  }
}

/** Text only: given structured content too, Claude Code and Codex drop the text. */
function resultOf(page: Page): CallToolResult {
  return { content: page.map((text) => ({ type: "text", text })) };
}
