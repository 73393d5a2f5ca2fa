// What the tests' threads can be asked, beside all that a server asks.
import { parentPort, threadId } from "node:worker_threads";
import { MadebookError } from "../../../src/model/errors.js";
import { COMPUTATIONS } from "../../../src/server/threads/computations.js";
import { answerOrders } from "../../../src/server/threads/thread.js";

const seen = new WeakSet<object>();

/** Keeps the thread busy until the gate's first number is set, and sets the second on arrival. */
export function hold(_code, gate: Int32Array): number {
  Atomics.store(gate, 1, 1);
  Atomics.wait(gate, 0, 0);
  return threadId;
}

export function describe({ repositories }) {
  return repositories.map(({ name, index }) => {
    const knewBase = seen.has(index.segments[0]);
    seen.add(index.segments[0]);
    const paths = index.files.map(({ path }) => path);
    return { name, paths, knewBase, threadId };
  });
}

/** Nothing else ever writes to a segment. */
export function scribble({ repositories }, byte: number): void {
  repositories[0].index.segments[0].parts.definedKeys[0] = byte;
}

export function die(): never {
  process.exit(1);
}

export function refuse(): never {
  throw new MadebookError("limit-exceeded", "Too much.");
}

export function answerWithFunction() {
  return () => 1;
}

export function read({ repositories }, paths: string[], readTexts) {
  return readTexts(repositories.at(-1), paths);
}

export const computations = {
  ...COMPUTATIONS,
  hold,
  describe,
  scribble,
  die,
  refuse,
  answerWithFunction,
  read,
};

export function serve(): void {
  answerOrders(parentPort!, computations);
}
