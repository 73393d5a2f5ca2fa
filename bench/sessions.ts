// Times the edit hook against a bare Node, and a session's start through the real MCP server.
//
//   npm run bench:sessions -- <repository>
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { percentile, timed } from "./service/measurements.js";
import { Rig } from "./service/rig.js";
import { hostSubject } from "./service/subject.js";

const LAUNCHERS = join(import.meta.dirname, "../mcp");
const WARM_UP = 20;
const MEASURED = 100;

function report(name: string, times: readonly number[]): number {
  const [median, p95] = [0.5, 0.95].map((share) => percentile(times.slice(WARM_UP), share));
  console.log(`${name}: median ${median!.toFixed(1)} ms, p95 ${p95!.toFixed(1)} ms`);
  return median!;
}

/** In turns, so that other load falls on both alike. */
function timeEditHook(checkout: string, home: string): void {
  const input = JSON.stringify({
    session_id: "benchmark",
    cwd: checkout,
    hook_event_name: "PostToolUse",
    tool_name: "Edit",
    tool_input: { file_path: join(checkout, "README.md") },
  });
  // No other variable: NODE_OPTIONS or extra certificates would slow both, and flatter the ratio.
  const time = (...args: string[]): number => {
    const start = performance.now();
    const run = spawnSync(process.execPath, args, { input, env: { MADEBOOK_HOME: home } });
    if (run.status !== 0 || run.stderr.length > 0) throw new Error(run.stderr.toString());
    return performance.now() - start;
  };
  const bare: number[] = [];
  const hook: number[] = [];
  while (hook.length < WARM_UP + MEASURED) {
    bare.push(time("-e", ""));
    hook.push(time(join(LAUNCHERS, "hook.mjs")));
  }
  console.log(`ratio ${(report("edit hook", hook) / report('node -e ""', bare)).toFixed(2)}`);
}

/** Each start opens a new session, for a task that was not asked before. */
async function timeStarts(rig: Rig, checkout: string, tasks: readonly string[]): Promise<void> {
  const client = new Client({ name: "benchmark", version: "1" });
  const { url: MADEBOOK_URL, token } = rig.server;
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [join(LAUNCHERS, "server.mjs")],
      cwd: checkout,
      env: { MADEBOOK_URL, MADEBOOK_TOKEN: token!, MADEBOOK_HOME: rig.home },
    }),
  );
  const call = async (name: string, input: Record<string, unknown>): Promise<void> => {
    const { isError, content } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(JSON.stringify(content));
  };
  try {
    const times: number[] = [];
    for (const intent of tasks.slice(0, WARM_UP + MEASURED)) {
      times.push(await timed(() => call("madebook_session_start", { intent })));
      await call("madebook_session_end", {});
    }
    report("session start", times);
  } finally {
    await client.close();
  }
}

if (process.argv[2] === undefined) throw new Error("Usage: tsx bench/sessions.ts <repository>");
const scratch = mkdtempSync(join(tmpdir(), "madebook-bench-"));
const subject = await hostSubject(resolve(process.argv[2]), scratch);
const checkout = join(scratch, "checkout");
try {
  timeEditHook(checkout, join(scratch, "hook-home"));
  await new Rig(scratch).with(0, async (rig) => {
    await rig.untilIndexed(await rig.connect(subject.url));
    await rig.untilIdle();
    await timeStarts(rig, checkout, subject.tasks);
  });
} finally {
  subject.close();
  rmSync(scratch, { recursive: true, force: true });
}
