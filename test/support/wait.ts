import { vi } from "vitest";

/** Repeats a check until it stops throwing. The timeout only catches a hang. */
export function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 90_000, interval: 25 });
}
