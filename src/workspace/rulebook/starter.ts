import { BRAIN_PARTS } from "../../protocol/rules/brain-parts.js";
import type { Proposal } from "../brain/proposal.js";
import { formatRulebook } from "./format.js";

/** A person reads each line, so the starter stays short. `madebook brain` prints them all. */
const MOST_PROPOSALS = 40;

const OPENING = `# Rules and facts for coding agents. A session is held to this file as it was committed when the
# session began, so a change counts once it is committed.

# Policies are checked on every change. To use this one, take off the # before each of its lines.
# policies:
#   - key: rulebook
#     name: A person decides on changes to the rules
#     severity: high
#     action: require_decision
#     trigger:
#       kind: paths
#       paths: [madebook.yaml]
`;

const ABOUT_BRAIN = `# What the repository shows about itself. Every brief states these as facts: keep what is right,
# and delete the rest.
`;

export function starterRulebook(proposals: readonly Proposal[]): { text: string; kept: number } {
  const chosen = proposals.slice(0, MOST_PROPOSALS);
  const parts = BRAIN_PARTS.map((part) => {
    const entries = chosen
      .filter((proposal) => proposal.part === part)
      .map(({ text, folder }) => ({
        text,
        category: null,
        folder: folder || null,
        resolved: false,
      }));
    return [part, entries] as const;
  });
  const kept = chosen.length;
  if (kept === 0) return { text: OPENING, kept };
  const brain = formatRulebook({ brain: Object.fromEntries(parts) });
  return { text: `${OPENING}\n${ABOUT_BRAIN}${brain}`, kept };
}
