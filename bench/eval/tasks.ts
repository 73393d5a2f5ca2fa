import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

const TASK = z.object({
  id: z.string(),
  set: z.string(),
  /** `owner/name`. */
  repo: z.string(),
  commit: z.string().regex(/^[\da-f]{40,64}$/),
  language: z.string(),
  query: z.string(),
  /** The files that the real change modified. */
  gold: z.array(z.string()).min(1),
});

export type EvalTask = z.infer<typeof TASK> & {
  /** It was made from a commit of the clone, and is in no task file. */
  readonly mined?: true;
};

export function readTasks(file: string): EvalTask[] {
  return readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line, position) => {
      if (line.trim() === "") return [];
      try {
        return [TASK.parse(JSON.parse(line.trim()))];
      } catch (cause) {
        throw new Error(`Line ${position + 1} of ${file} is not a task.`, { cause });
      }
    });
}

export function groupBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item))!.push(item);
  }
  return groups;
}

/** Where a folder of clones keeps `owner/name`. */
export function cloneOf(folder: string, repo: string): string | undefined {
  const flat = repo.replace("/", "+");
  return [repo, join(flat, "repo"), flat].map((name) => join(folder, name)).find(existsSync);
}
