// What each coding client needs in its own files to run the MCP server and the hooks.
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { stringify } from "smol-toml";
import type { Client } from "./clients.js";

export const SERVER_NAME = "madebook";

/** A hook makes a few calls to git and at most three to Madebook. */
const HOOK_SECONDS = 30;
/** Codex allows no more at a session's end, and warns at each start if more is asked for. */
const CODEX_END_SECONDS = 3;

interface ClientFiles {
  readonly name: string;
  /** From the repository's root, or from `~`. */
  readonly file: string | null;
  readonly serversKey: string;
  readonly extraFields?: object;
  readonly hooks?: { readonly file: string; readonly shape: keyof typeof HOOK_SHAPES };
}

const STDIO = { type: "stdio" };
/** VS Code and the Copilot CLI both run every file in this folder, so they share one. */
const GITHUB_HOOKS = { file: ".github/hooks/madebook.json", shape: "github" } as const;

const FILES: Readonly<Record<Client, ClientFiles>> = {
  claude_code: {
    name: "Claude Code",
    file: ".mcp.json",
    serversKey: "mcpServers",
    hooks: { file: ".claude/settings.local.json", shape: "claude_code" },
  },
  cursor: {
    name: "Cursor",
    file: ".cursor/mcp.json",
    serversKey: "mcpServers",
    extraFields: STDIO,
    hooks: { file: ".cursor/hooks.json", shape: "cursor" },
  },
  codex: {
    name: "Codex",
    file: ".codex/config.toml",
    serversKey: "mcp_servers",
    hooks: { file: ".codex/hooks.json", shape: "codex" },
  },
  copilot: {
    name: "Copilot CLI",
    file: ".github/mcp.json",
    serversKey: "mcpServers",
    extraFields: { ...STDIO, tools: ["*"] },
    hooks: GITHUB_HOOKS,
  },
  windsurf: {
    name: "Windsurf",
    file: "~/.codeium/windsurf/mcp_config.json",
    serversKey: "mcpServers",
  },
  vscode: {
    name: "VS Code",
    file: ".vscode/mcp.json",
    serversKey: "servers",
    extraFields: STDIO,
    hooks: GITHUB_HOOKS,
  },
  other: { name: "Another client", file: null, serversKey: "mcpServers" },
};

export interface Snippet {
  readonly file: string | null;
  readonly content: Readonly<Record<string, unknown>>;
  readonly text: string;
}

interface ClientConfig {
  readonly client: Client;
  readonly name: string;
  readonly server: Snippet;
  readonly hooks: Snippet | null;
}

interface ConfigRequest {
  /** The folder that holds `mcp/server.mjs`, on the client's machine. */
  readonly installPath: string;
  /** MADEBOOK_URL and the like. */
  readonly variables: Readonly<Record<string, string | undefined>>;
}

export function ownInstallPath(): string {
  return dirname(createRequire(import.meta.url).resolve("madebook-indexer/package.json"));
}

export function clientConfig(client: Client, request: ConfigRequest): ClientConfig {
  const { name, file, serversKey, extraFields, hooks } = FILES[client];
  const folder = request.installPath.replaceAll("\\", "/").replace(/\/$/, "");
  const variables = Object.entries({ ...request.variables, MADEBOOK_CLIENT: client }).filter(
    ([, value]) => value !== undefined,
  );
  const server = {
    ...extraFields,
    command: "node",
    args: [`${folder}/mcp/server.mjs`],
    env: Object.fromEntries(variables),
  };
  const words = ["node", `${folder}/mcp/hook.mjs`, ...variables.map((pair) => pair.join("="))];
  const isWindows = /^[a-z]:/i.test(folder);
  const command = words.map((word) => shellWord(word, isWindows)).join(" ");
  return {
    client,
    name,
    server: snippet(file, { [serversKey]: { [SERVER_NAME]: server } }),
    hooks: hooks ? snippet(hooks.file, HOOK_SHAPES[hooks.shape](command)) : null,
  };
}

const HOOK_SHAPES = {
  claude_code(command: string): Snippet["content"] {
    return { hooks: groupedHooks(command) };
  },
  codex(command: string): Snippet["content"] {
    const always = [groupOf(command)];
    const SessionEnd = [groupOf(command, CODEX_END_SECONDS)];
    return { hooks: { ...groupedHooks(command), PreCompact: always, SessionEnd } };
  },
  github(command: string): Snippet["content"] {
    const run = groupOf(command).hooks;
    return {
      version: 1,
      hooks: {
        SessionStart: run,
        UserPromptSubmit: run,
        // The Copilot CLI drops what UserPromptSubmit prints.
        userPromptTransformed: run,
        PostToolUse: run,
        PreCompact: run,
        Stop: run,
        SessionEnd: run,
      },
    };
  },
  cursor(command: string): Snippet["content"] {
    const run = [{ command }];
    return {
      version: 1,
      hooks: { sessionStart: run, afterFileEdit: run, stop: run, sessionEnd: run },
    };
  },
};

function groupOf(command: string, timeout = HOOK_SECONDS): { hooks: object[] } {
  return { hooks: [{ type: "command", command, timeout }] };
}

function groupedHooks(command: string): Record<string, object[]> {
  const always = groupOf(command);
  return {
    SessionStart: [always],
    UserPromptSubmit: [always],
    PostToolUse: [{ matcher: "Edit|Write|MultiEdit|NotebookEdit", ...always }],
    SubagentStop: [always],
    Stop: [always],
    SessionEnd: [always],
  };
}

function snippet(file: string | null, content: Snippet["content"]): Snippet {
  const text = file?.endsWith(".toml") ? stringify(content) : JSON.stringify(content, undefined, 2);
  return { file, content, text: `${text.trimEnd()}\n` };
}

function shellWord(word: string, isWindows: boolean): string {
  if (/^[\w./:=@+…-]+$/.test(word)) return word;
  return isWindows ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
