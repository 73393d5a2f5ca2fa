import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const TIME_CAP_MILLISECONDS = 10 * 60_000;
const MEMORY_CAP_BYTES = 8 * 1024 ** 3;
const PAGE_BYTES = 4096;
/** In /proc/pid/stat, after the program's name. */
const STAT_FIELDS = { flags: 6, residentPages: 21 };
const FORKED_WITHOUT_EXEC = 0x40;
/** Sampling takes time from what it measures, so timed runs sample only to enforce the cap. */
const SAMPLE_MILLISECONDS = { time: 1_000, memory: 10 };

export interface Command {
  readonly argv: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

export interface Measurement {
  readonly seconds: number;
  /** The largest sum of resident memory over the process and all that it started. Linux only. */
  readonly peakBytes: number;
  readonly output: string;
}

/** Of the process and all that it started. */
export function residentBytes(pid: number | string): number {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    // Until it runs its program, a child shows all of its parent's pages, which are not there twice.
    if (Number(fields[STAT_FIELDS.flags]) & FORKED_WITHOUT_EXEC) return 0;
    const own = Number(fields[STAT_FIELDS.residentPages]) * PAGE_BYTES;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + residentBytes(child), own);
  } catch {
    // It ended between two reads.
    return 0;
  }
}

export async function measure(
  { argv, env }: Command,
  cwd: string,
  aim: "time" | "memory",
): Promise<Measurement> {
  const start = performance.now();
  const child = spawn(argv[0]!, argv.slice(1), {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  const printed = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text: string) => (printed.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (printed.stderr += text));

  let peakBytes = 0;
  const sampler = setInterval(() => {
    peakBytes = Math.max(peakBytes, residentBytes(child.pid!));
    if (peakBytes < MEMORY_CAP_BYTES && performance.now() - start < TIME_CAP_MILLISECONDS) return;
    printed.stderr += "Stopped at the cap on time or memory.";
    clearInterval(sampler);
    process.kill(-child.pid!, "SIGKILL");
  }, SAMPLE_MILLISECONDS[aim]);
  const [code] = (await once(child, "close").finally(() => clearInterval(sampler))) as [number];
  if (code !== 0) throw new Error(`${argv.join(" ")} failed: ${printed.stderr.slice(-500)}`);
  return { seconds: (performance.now() - start) / 1000, peakBytes, output: printed.stdout };
}

export function folderBytes(folder: string): number {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, entry) => sum + statSync(join(entry.parentPath, entry.name)).size, 0);
}
