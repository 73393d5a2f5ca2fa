import type { SessionSummary } from "../api/replies.js";
import { inWords } from "../ui/format.js";

const WAYS = {
  hook: "via hook",
  model: "via the model's own calls",
  both: "via hook and the model's own calls",
};

export function nameOfSession({ id, label }: Pick<SessionSummary, "id" | "label">): string {
  return label || `Session ${id}`;
}

export function nameOfAgent({ owner, client }: SessionSummary): string {
  return client === "other" ? owner : `${owner} in ${inWords(client)}`;
}

export function howReportsArrived({ reported_via: way }: SessionSummary): string {
  return way === null ? "none yet" : WAYS[way];
}
