import { personsConnection, usesServer } from "../../../agent/runtime/settings.js";
import { RULEBOOK_FILE } from "../../../model/paths.js";
import { quoteSome } from "../../../model/wording.js";
import { callApi, chooseWorkspace, connectionFrom, unchecked } from "../../../protocol/client.js";
import type { BodyOf } from "../../../protocol/endpoints.js";
import type { Decision } from "../../../protocol/rules/decision.js";
import type { Evidence } from "../../../protocol/sessions/evidence.js";
import { printJson, printTable, printText } from "../../output.js";

interface Options {
  readonly json?: boolean;
}

export interface AnswerOptions extends Options {
  readonly approve?: boolean;
  readonly reject?: boolean;
  readonly remember?: boolean;
  readonly appliesTo?: string[];
}

export interface DecisionOptions extends Options {
  readonly revision: number;
  readonly workspace?: string;
}

export interface EvidenceOptions extends Options {
  readonly status?: string;
  readonly url?: string;
}

export interface ApprovalOptions extends Options {
  readonly clients?: string;
  readonly models?: string;
}

const sessions = personsConnection(process.env);

function print(reply: object, { json }: Options, text: string): void {
  if (json) printJson(reply);
  else printText(text);
}

export async function answer(
  id: number,
  text: string | undefined,
  options: AnswerOptions,
): Promise<void> {
  const rejection = options.reject ? "rejected" : undefined;
  const outcome = options.approve ? "approved" : rejection;
  const { remember, appliesTo: applies_to } = options;
  const body = { answer: text, outcome, remember, applies_to } as const;
  const matter = await callApi(sessions, "POST /matters/:id/answer", { id, body });
  print(
    matter,
    options,
    matter.session_id === null
      ? "Answered. The pull request's status follows."
      : `Answered. Session ${matter.session_id}, or the next on its work, is told with its next brief.`,
  );
  if (matter.decision && !options.json)
    await printRemembered(matter.answer!.decision!.key, matter.decision);
}

async function printRemembered(key: string, decision: Decision): Promise<void> {
  const scope =
    decision.applies_to.length > 0 ? quoteSome(decision.applies_to) : "the whole workspace";
  printText(`Remembered as the decision ${key}, for ${scope}.`);
  if (usesServer(process.env)) return;
  const { formatRulebook } = await import("../../../workspace/rulebook/format.js");
  printText(`It holds on this machine. To share it, add it to ${RULEBOOK_FILE} and commit that:\n`);
  printText(formatRulebook({ decisions: [{ key, ...decision }] }).trimEnd());
}

export async function changeRuling(
  id: number,
  reason: string,
  options: AnswerOptions,
): Promise<void> {
  const outcome = options.approve ? "approved" : "rejected";
  const matter = await callApi(sessions, "POST /matters/:id/ruling", {
    id,
    body: { outcome, answer: reason },
  });
  print(matter, options, `The violation is now ${options.approve ? "allowed" : "to be undone"}.`);
}

export async function reviewPlan(
  id: number,
  body: BodyOf<"POST /sessions/:id/plan/review">,
  options: Options,
): Promise<void> {
  const session = await callApi(sessions, "POST /sessions/:id/plan/review", { id, body });
  print(session, options, `The plan of session ${id} is ${body.outcome}.`);
}

export async function reviewDecision(
  key: string,
  verb: "approve" | "reject" | "retire",
  options: DecisionOptions,
): Promise<void> {
  const id = await chooseWorkspace(sessions, options.workspace);
  const { ends } = await callApi(sessions, "GET /workspaces/:id/decisions/:key", { id, key });
  const decision = await callApi(sessions, `POST /workspaces/:id/decisions/:key/${verb}`, {
    id,
    key,
    body: { version: options.revision },
  });
  const ended = verb === "approve" && ends ? ` That ends ${ends.key}: ${ends.title}` : "";
  print(decision, options, `The decision ${key} is ${decision.status}.${ended}`);
}

export async function pauseStopOrResume(
  id: number,
  verb: "pause" | "stop" | "resume",
  reason: string | undefined,
  options: Options,
): Promise<void> {
  const session = await callApi(sessions, `POST /sessions/:id/${verb}`, { id, body: { reason } });
  const text = session.ended_at
    ? `The stop is lifted. Session ${id} has ended, and the next on its work may go on.`
    : `Session ${id} is ${session.status}. Its agent learns of that with its next call.`;
  print(session, options, text);
}

export async function confirmEvidence(id: number, options: EvidenceOptions): Promise<void> {
  const evidence = await callApi(sessions, "POST /evidence/:id/confirm", {
    id,
    body: { status: unchecked(options.status) },
  });
  print(evidence, options, describeEvidence(evidence));
}

export async function addEvidence(
  id: number,
  { kind, label }: { kind: string; label: string },
  options: EvidenceOptions,
): Promise<void> {
  const evidence = await callApi(sessions, "POST /sessions/:id/evidence", {
    id,
    body: {
      kind: unchecked(kind),
      label,
      status: unchecked(options.status),
      artifact_url: options.url,
    },
  });
  print(evidence, options, describeEvidence(evidence));
}

function describeEvidence({ id, kind, label, status, source }: Evidence): string {
  return `Evidence ${id}, ${kind} ${JSON.stringify(label)}: ${status} (${source}).`;
}

export async function approvals({ clients, models, json }: ApprovalOptions): Promise<void> {
  const server = connectionFrom(process.env);
  const isChange = clients !== undefined || models !== undefined;
  const approved = await (isChange
    ? callApi(server, "PATCH /organization/approvals", {
        body: { clients: unchecked(listIn(clients)), models: listIn(models) },
      })
    : callApi(server, "GET /organization/approvals"));
  const show = (list: readonly string[] | null): string =>
    list ? list.join(", ") || "none" : "all";
  if (json) return printJson(approved);
  printTable([
    ["clients", show(approved.clients)],
    ["models", show(approved.models)],
  ]);
}

function listIn(text: string | undefined): string[] | null | undefined {
  if (text?.trim() === "all") return null;
  if (text?.trim() === "none") return [];
  return text?.split(",").map((item) => item.trim());
}
