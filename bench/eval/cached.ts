import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import glob from "fast-glob";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

interface Inputs {
  readonly values: unknown;
  /** Patterns for the code that the result depends on. */
  readonly code: string[];
}

/** Keeps a result on disk for as long as its inputs stay the same. */
export async function cached<Result>(
  folder: string,
  { values, code }: Inputs,
  compute: () => Result | Promise<Result>,
): Promise<Result> {
  const hash = createHash("sha256").update(JSON.stringify(values));
  for (const path of glob.sync(code, { cwd: ROOT }).sort())
    hash.update(readFileSync(join(ROOT, path)));
  const file = join(folder, `${hash.digest("hex").slice(0, 16)}.result`);
  if (existsSync(file)) return deserialize(readFileSync(file)) as Result;

  const result = await compute();
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${file}.draft`, serialize(result));
  renameSync(`${file}.draft`, file);
  return result;
}
