import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const BYTES_BETWEEN_COLLECTIONS = 16 * 1024 * 1024;

let turnover = 0;
let collect: (() => void) | undefined;

/**
 * Call it as segments come or go. V8 does not count shared memory, and frees it only once every
 * thread that saw it has happened to collect its garbage. Opening copies of vite in turn under a
 * cap of 64 MB, a process levels off at 230 MB with this, and at 420 MB without.
 */
export function reclaimAfter(bytes: number): void {
  turnover += bytes;
  if (turnover < BYTES_BETWEEN_COLLECTIONS) return;
  turnover = 0;
  // The flag is the whole process's, and another thread may be about to use it, so it stays set.
  setFlagsFromString("--expose-gc");
  setImmediate((collect ??= runInNewContext("gc") as () => void));
}
