import type { AgentEndpoint } from "../runtime/api.js";

export interface Tool {
  readonly name: string;
  /** Its body is the tool's parameters. */
  readonly endpoint: AgentEndpoint;
  /** Claude Code cuts it at 2 KB. */
  readonly description: string;
}

export const SERVER_INSTRUCTIONS =
  "Madebook holds this team's rules, decisions and other live sessions. Call madebook_session_start before you write anything, unless a Madebook brief came with the prompt. Call madebook_change_report after each coherent change. Every reply begins with next_action and one instruction: follow it.";

/** In the order in which an agent uses them. */
export const TOOLS: readonly Tool[] = [
  {
    name: "madebook_session_start",
    endpoint: "POST /sessions",
    description:
      "Call this before you write anything. It opens a supervised work session, or continues the one that the client's hooks opened, and returns the brief: policies, architecture rules, decisions already made, skills, workspace context, the mission contract, the files that matter for your intent, and what other sessions are touching.",
  },
  {
    name: "madebook_context",
    endpoint: "POST /sessions/:id/context",
    description:
      "Compiles the brief again. Call it when Madebook asks for a re-brief, when you move to another part of the code, after a report said stop, or while you wait on a person. What a person has decided since you last looked arrives here, once. It also says whether a person has paused the session. With changes_only it is much shorter.",
  },
  {
    name: "madebook_plan",
    endpoint: "POST /sessions/:id/plan",
    description:
      "The plan for the session's mission. Pass exactly one of steps and step. steps proposes the whole plan: do so after reading the mission, the rules and the repository, and before changing code. On a high-risk mission the plan waits for a lead. step moves one step; one is active at a time.",
  },
  {
    name: "madebook_change_report",
    endpoint: "POST /sessions/:id/reports",
    description:
      "Reports what you changed, which Madebook checks against the rules. Call it after each coherent change. Name the symbols whose shape changed, so that other sessions are told, and every dependency that you added. The same call carries evidence, a model run, decisions that you made, and the pull request: naming that turns its madebook/supervised status green. The reply says what to do next. It is safe to send again if no reply came.",
  },
  {
    name: "madebook_decision_request",
    endpoint: "POST /sessions/:id/decision-requests",
    description:
      'Asks a person, when the mission, the rules, the decisions and the policies together do not settle a question that is not yours to settle. Not for what you can fix compliantly: if a rule says what to do, do that and report it. Use kind "blocked" when you are stuck for another reason, such as a broken environment or a missing credential. Do not wait for the answer: work the allowed scope.',
  },
  {
    name: "madebook_implementation_complete",
    endpoint: "POST /sessions/:id/completion",
    description:
      "Says that you have finished writing. This is not a claim that the mission is done — you cannot know that. Report what you built and the evidence that you produced. Madebook answers with what the evidence gate is still missing, by name.",
  },
  {
    name: "madebook_session_end",
    endpoint: "POST /sessions/:id/end",
    description:
      "Closes the session, whether or not the implementation is finished. Report the implementation first: this only ends the session.",
  },
];
