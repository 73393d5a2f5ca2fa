import type { Difference } from "./state.js";

/** Such as `not reported by the model, seen by the hooks, pushed`. */
export function describeDifference({ by_model, by_hooks, pushed }: Difference): string {
  const accounts = [
    [by_model, "reported by the model"],
    [by_hooks, "seen by the hooks"],
    [pushed, "pushed"],
  ] as const;
  return accounts
    .flatMap(([has, words]) => (has === null ? [] : has ? words : `not ${words}`))
    .join(", ");
}
