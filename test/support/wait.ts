import { setTimeout } from "node:timers/promises";

const PATIENCE_MILLISECONDS = 90_000;

/** Repeats a check until it stops throwing. The deadline only catches a hang. */
export async function eventually<T>(check: () => T | Promise<T>, interval = 25): Promise<T> {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await setTimeout(interval);
  }
}
