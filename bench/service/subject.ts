import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { Forge } from "../../test/support/forge.js";
import { checkOut } from "../speed/round.js";
import { run } from "./rig.js";

const IDENTITY = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"];
const TASKS = 500;
const SUBJECTS_IN_LONG_TASK = 20;

/** A copy of a repository behind `git http-backend`, and a way to push to it. */
export interface Subject {
  readonly url: string;
  /** The subjects of its latest commits. */
  readonly tasks: readonly string[];
  /** Runs of those subjects, of an issue's length. */
  readonly longTasks: readonly string[];
  /** Adds a function to one source file. */
  push(): Promise<{ commit: string; path: string; symbol: string }>;
  close(): void;
}

export async function hostSubject(repository: string, scratch: string): Promise<Subject> {
  const { folder, changedPath } = checkOut(repository, join(scratch, "checkout"));
  const git = async (...args: string[]): Promise<string> =>
    (await run("git", [...IDENTITY, "-c", "gc.auto=0", "-C", folder, ...args])).stdout.trim();
  const bare = join(scratch, "forge", "subject.git");
  await git("checkout", "-B", "main");
  // A pack of its own, with a bitmap, as a forge keeps it.
  await git("clone", "--bare", "--no-local", "--single-branch", "--no-tags", ".", bare);
  await git("-C", bare, "repack", "-adb");
  const forge = await new Forge(join(scratch, "forge")).start();
  const tasks = (await git("log", `-${TASKS}`, "--format=%s")).split("\n");
  let pushes = 0;
  return {
    url: `${forge.url}/subject.git`,
    tasks,
    longTasks: tasks.map((_, first) =>
      tasks.slice(first, first + SUBJECTS_IN_LONG_TASK).join("\n"),
    ),
    async push() {
      const symbol = `benchmarkAdded${++pushes}Function`;
      const isPython = changedPath.endsWith(".py");
      const code = isPython ? `def ${symbol}(): pass` : `export function ${symbol}() {}`;
      await appendFile(join(folder, changedPath), `\n${code}\n`);
      await git("commit", "--message", `Add ${symbol}`, "--", changedPath);
      await git("push", bare, "main");
      return { commit: await git("rev-parse", "HEAD"), path: changedPath, symbol };
    },
    close: () => forge.close(),
  };
}
