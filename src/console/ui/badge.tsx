import type { ReactNode } from "react";
import { inWords } from "./format.js";

const STATES_BY_TONE = {
  good: "success ready in_force approved active confirmed verified passed current complete continue green resolved answered allowed",
  busy: "pinned queued indexing starting working live named hop proposed_decision decision plan",
  warning:
    "pending draft proposed reported partial paused drifted rebrief remediate decision_required missing incomplete to_be_undone open secret awaiting_approval evidence-gone evidence-changed high",
  bad: "failure failed blocked blocker violation stop stopped hard_stop red revoked expired critical",
};

const TONE_BY_STATE = new Map(
  Object.entries(STATES_BY_TONE).flatMap(([tone, states]) =>
    states.split(" ").map((state) => [state, tone] as const),
  ),
);

export function Badge({ state }: { state: string }): ReactNode {
  const tone = TONE_BY_STATE.get(state.toLowerCase()) ?? "plain";
  return <span className={`badge ${tone}`}>{inWords(state)}</span>;
}
