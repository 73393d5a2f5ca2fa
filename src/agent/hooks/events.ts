import { posix, win32 } from "node:path";
import type { Dialect } from "./output.js";

type Moment = "start" | "prompt" | "edit" | "compaction" | "stop" | "end";

/** Claude Code's names, which all but Cursor use too. Then Cursor's. */
const MOMENTS = new Map<unknown, Moment>([
  ["SessionStart", "start"],
  ["UserPromptSubmit", "prompt"],
  ["PostToolUse", "edit"],
  // It names the subagent's working tree, which a subagent that only runs commands shows no sooner.
  ["SubagentStop", "edit"],
  ["PreCompact", "compaction"],
  ["Stop", "stop"],
  ["SessionEnd", "end"],
  ["sessionStart", "start"],
  ["afterFileEdit", "edit"],
  ["postToolUse", "edit"],
  ["stop", "stop"],
  ["sessionEnd", "end"],
]);

/** VS Code ignores a hook's matcher, so the calls of all its tools arrive. */
const EDITING_TOOLS = [
  ...["Edit", "Write", "MultiEdit", "NotebookEdit", "apply_patch"],
  ...["edit", "create"],
  ...["editFiles", "create_file", "insert_edit_into_file", "edit_notebook_file"],
  ...["replace_string_in_file", "multi_replace_string_in_file"],
];
const PATCHED_FILE = /^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+)$/gm;

/** What the clients send, in one shape. */
export interface HookEvent {
  readonly moment: Moment;
  readonly dialect: Dialect;
  /** Cursor also runs the hooks in Claude Code's settings. */
  readonly fromCursor: boolean;
  readonly conversationId: string;
  /** The project first, then any other folder that the conversation works in. */
  readonly folders: readonly [string, ...string[]];
  /** Absolute. */
  readonly editedPaths: string[];
  readonly prompt: string;
  /** The prompt as the Copilot CLI is about to send it. The hook's answer replaces it. */
  readonly outgoingPrompt: string | undefined;
  /** Why a conversation starts, such as `startup`, `resume`, `clear` or `compact`. */
  readonly source: string | undefined;
  /** A hook has already sent the model back to work in this turn, or a person interrupted it. */
  readonly mustStop: boolean;
  /** Cursor's count of follow-ups in the conversation. */
  readonly followUps: number;
}

type Fields = Readonly<Record<string, unknown>>;

/** Undefined for an event that is none of ours. */
export function readEvent(
  input: unknown,
  environment: NodeJS.ProcessEnv,
  platform = process.platform,
): HookEvent | undefined {
  const fields = fieldsOf(input);
  const name = fields.hook_event_name ?? fields.hookEventName;
  const [outgoingPrompt] = textsIn(fields.transformedPrompt);
  const moment = outgoingPrompt === undefined ? MOMENTS.get(name) : "prompt";
  const dialect = dialectOf(name, fields);
  const fromCursor = dialect === "cursor" || fields.cursor_version !== undefined;
  if (moment === undefined) return undefined;
  // A brief that the client drops would count as shown.
  const isCopilotCli = dialect === "github" && environment.COPILOT_CLI !== undefined;
  if (name === "UserPromptSubmit" && (fromCursor || isCopilotCli)) return undefined;

  const isWindows = platform === "win32";
  const pathsIn = (value: unknown): string[] =>
    isWindows ? textsIn(value).map(withDriveFirst) : textsIn(value);
  const roots = pathsIn(fields.workspace_roots);
  const [project = process.cwd(), ...more] = [
    ...(roots.length > 0 ? roots : pathsIn(environment.CLAUDE_PROJECT_DIR)),
    ...pathsIn(fields.cwd),
  ];
  const base = pathsIn(fields.cwd)[0] ?? project;
  const edited = moment === "edit" ? pathsIn(editedPaths(fields)) : [];
  return {
    moment,
    dialect,
    fromCursor,
    conversationId: textsIn([fields.conversation_id, fields.session_id, fields.sessionId])[0] ?? "",
    folders: [project, ...more],
    editedPaths: edited.map((path) => (isWindows ? win32 : posix).resolve(base, path)),
    prompt: textsIn(fields.prompt)[0] ?? "",
    outgoingPrompt,
    source: textsIn(fields.source)[0],
    mustStop: fields.stop_hook_active === true || (fields.status ?? "completed") !== "completed",
    followUps: typeof fields.loop_count === "number" ? fields.loop_count : 0,
  };
}

/** Only VS Code and the Copilot CLI date their events. */
function dialectOf(name: unknown, fields: Fields): Dialect {
  if (typeof name === "string" && /^[a-z]/.test(name) && fields.transformedPrompt === undefined) {
    return "cursor";
  }
  return fields.timestamp === undefined ? "claude" : "github";
}

/** Cursor gives the path of a URL, `/c:/shop`, which Windows takes for a folder named `c:`. */
function withDriveFirst(path: string): string {
  const drive = /^[/\\]([a-z])(?::|%3a)(?:[/\\]|$)/i.exec(path);
  return drive ? win32.normalize(`${drive[1]}:/${path.slice(drive[0].length)}`) : path;
}

function editedPaths(fields: Fields): string[] {
  const [tool] = textsIn(fields.tool_name);
  if (tool !== undefined && !EDITING_TOOLS.includes(tool)) return [];
  const input = fieldsOf(fields.tool_input);
  const patch = [fields.tool_input, input.command, input.input].flatMap(textsIn).join("\n");
  const replaced = [input.replacements].flat().map((each) => fieldsOf(each).filePath);
  return [
    ...textsIn([fields.file_path, input.file_path, input.notebook_path, input.path]),
    ...[input.filePath, input.files, replaced].flatMap(textsIn),
    ...[...patch.matchAll(PATCHED_FILE)].map((match) => match[1]!.trim()),
  ];
}

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

function textsIn(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === "string" && item !== "");
}
