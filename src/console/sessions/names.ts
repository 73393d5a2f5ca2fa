import type { SessionSummary } from "../api/replies.js";

const WAYS = {
  hook: "via hook",
  model: "via the model's own calls",
  both: "via hook and the model's own calls",
};

export function nameOfSession({ id, label }: Pick<SessionSummary, "id" | "label">): string {
  return label || `Session ${id}`;
}

export function howReportsArrived({ reported_via: way }: SessionSummary): string {
  return way === null ? "none yet" : WAYS[way];
}
