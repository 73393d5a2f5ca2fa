import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { ISOLATED_GIT_ENV, temporaryFolder } from "./repositories.js";

export const CLI_PATH = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

export interface RunOptions {
  /** MADEBOOK_HOME; a new, empty folder unless told. */
  home?: string;
  env?: Record<string, string | undefined>;
  cwd?: string;
  input?: string | Uint8Array;
}

export interface Run {
  /** Null when a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** None of the developer's own Madebook, git or proxy settings. */
export function cliEnvironment({ home = temporaryFolder(), env }: RunOptions = {}) {
  const inherited = Object.entries(ISOLATED_GIT_ENV).filter(
    ([name]) => !/^(MADEBOOK_|REDIS_URL$|DATABASE_URL$)|_proxy$/i.test(name),
  );
  return { ...Object.fromEntries(inherited), MADEBOOK_HOME: home, ...env };
}

/** Starts the built command. Use it for a server, or to send a signal. */
export function startCli(args: string[], options: RunOptions = {}) {
  return spawn(process.execPath, [CLI_PATH, ...args], {
    cwd: options.cwd,
    env: cliEnvironment(options),
  });
}

export async function outcomeOf(child: ChildProcessWithoutNullStreams): Promise<Run> {
  const [code, stdout, stderr] = await Promise.all([
    new Promise<number | null>((resolve) => child.once("close", resolve)),
    text(child.stdout),
    text(child.stderr),
  ]);
  return { code, stdout, stderr };
}

export function runCli(args: string[], options: RunOptions = {}): Promise<Run> {
  const child = startCli(args, options);
  child.stdin.on("error", () => undefined).end(options.input);
  return outcomeOf(child);
}

/** Runs the command with `--json`, and fails with its stderr unless it succeeds. */
export async function runCliJson(args: string[], options: RunOptions = {}) {
  const { code, stdout, stderr } = await runCli([...args, "--json"], options);
  if (code !== 0) throw new Error(`madebook ${args.join(" ")} exited with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
