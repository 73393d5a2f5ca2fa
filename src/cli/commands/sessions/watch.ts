import { personsConnection, usesServer } from "../../../agent/runtime/settings.js";
import { counted } from "../../../model/wording.js";
import { callApi, chooseWorkspace, connectionFrom, listAll } from "../../../protocol/client.js";
import { describeDifference } from "../../../protocol/sessions/difference-text.js";
import type { AttentionItem } from "../../../protocol/sessions/oversight.js";
import type { PlanView } from "../../../protocol/sessions/plan.js";
import { printJson, printNotice, printTable, printText } from "../../output.js";

export interface ListOptions {
  readonly all?: boolean;
  readonly workspace?: string;
  readonly json?: boolean;
}

type Row = readonly string[];

const REPORTED_VIA = { hook: "via hook", model: "via the model's own calls", both: "via both" };

export async function listSessions({ all, workspace, json }: ListOptions): Promise<void> {
  const connection = personsConnection(process.env);
  const id = await chooseWorkspace(connection, workspace);
  const sessions = await listAll(connection, "GET /workspaces/:id/sessions", "sessions", {
    id,
    query: { live: !all, stopped: !all },
  });
  if (json) return printJson({ sessions });
  if (sessions.length === 0) return printNothing(all ? "There are no sessions." : "None is live.");
  printTable(
    sessions.map((session) => [
      String(session.id),
      session.ended_at && session.halts.length > 0 ? "ended, stopped" : session.status,
      session.client,
      session.branch ?? "",
      counted(session.file_count, "file"),
      session.label ?? session.intent ?? "",
    ]),
  );
}

/** Someone who forgot to set a server's token must not take this for the server's answer. */
function printNothing(message: string): void {
  const where = " No server is set, so this is about the current repository.";
  printNotice(usesServer(process.env) ? message : message + where);
}

export async function showSession(
  id: number,
  { brief, json }: { brief?: boolean; json?: boolean },
): Promise<void> {
  const connection = personsConnection(process.env);
  if (brief) {
    const frozen = await callApi(connection, "GET /sessions/:id/brief", { id });
    return json ? printJson(frozen) : printText(frozen.text);
  }
  const session = await callApi(connection, "GET /sessions/:id", { id });
  const timeline = await listAll(connection, "GET /sessions/:id/timeline", "events", { id });
  if (json) return printJson({ ...session, timeline });

  const { state, plan, pull_request: pullRequest, evidence_gate: gate } = session;
  const facts = {
    session: `${id}, ${session.status}, ${session.client}, opened with ${session.owner}`,
    task: session.label ?? session.intent,
    mission: session.mission_title,
    branch: session.branch,
    reports: session.reported_via ? REPORTED_VIA[session.reported_via] : "none yet",
    "pull request":
      pullRequest &&
      `#${pullRequest.number}, ${pullRequest.status_error ?? pullRequest.status ?? "queued"}${pullRequest.rules ? `; rules: ${pullRequest.rules}` : ""}`,
  };
  printTable(Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  printPart(
    "Halted",
    session.halts.map(({ kind, session_id, by, reason }) => [
      kind,
      `session ${session_id}`,
      by,
      reason,
    ]),
  );
  if (state)
    printPart(
      state.next_action,
      [state.instruction, ...state.reasons].map((line) => [line]),
    );
  if (plan) printPart(`Plan, revision ${plan.revision}: ${plan.status}`, stepRows(plan));
  printPart(
    "Matters",
    [...session.matters, ...session.held_by].map(({ id, status, title, answer }) => [
      String(id),
      answer ? `${answer.outcome ?? "answered"} by ${answer.by}` : status,
      title,
    ]),
  );
  printPart(
    "Changes",
    session.changes.files.map(({ change_kind, path }) => [change_kind, path]),
  );
  printPart(
    "Pushed",
    session.pushes.map(({ repository, branch, commit }) => [
      repository,
      branch,
      commit.slice(0, 7),
    ]),
  );
  printPart(
    "Where report and observation differ",
    session.differences.map((each) => [each.kind, each.name, describeDifference(each)]),
  );
  printPart(
    "Evidence",
    session.evidence.map((each) => [
      String(each.id),
      each.kind,
      each.outdated ? `${each.status} on earlier code` : each.status,
      each.source,
      each.label,
    ]),
  );
  printPart(
    `Evidence gate: ${gate.verdict}`,
    gate.requirements.map(({ state, name }) => [state, name]),
  );
  printPart(
    "Timeline",
    timeline.map(({ at, kind, text }) => [at.slice(0, 19), kind, text]),
  );
}

function printPart(title: string, rows: readonly Row[]): void {
  if (rows.length === 0) return;
  printText(`\n${title}`);
  printTable(rows);
}

function stepRows(plan: PlanView): Row[] {
  return plan.steps.map((step) => [`${step.sequence}.`, step.status, step.title]);
}

export async function listPullRequests({ workspace, json }: ListOptions): Promise<void> {
  const connection = connectionFrom(process.env);
  const id = await chooseWorkspace(connection, workspace);
  const all = await listAll(connection, "GET /workspaces/:id/pull-requests", "pull_requests", {
    id,
  });
  if (json) return printJson({ pull_requests: all });
  if (all.length === 0) return printNotice("No open pull request is known.");
  printTable(
    all.map((each) => [
      String(each.id),
      `${each.repository} #${each.number}`,
      each.session_id === null ? "no session" : `session ${each.session_id}`,
      each.rules,
      each.status_error ?? each.reason,
    ]),
  );
}

export async function showPullRequest(id: number, { json }: ListOptions): Promise<void> {
  const page = await callApi(connectionFrom(process.env), "GET /pull-requests/:id", { id });
  if (json) return printJson(page);
  printTable([
    ["pull request", `${page.repository} #${page.number} ${page.title ?? ""}`],
    ["head", page.head_commit ?? "unknown"],
    ["supervised", page.session_id === null ? "no" : `by session ${page.session_id}`],
    ["rules", page.rules],
    ...(page.status_error ? [["not posted", page.status_error]] : []),
  ]);
  printPart(
    "Why",
    page.reasons.map(({ state, matter_id, text }) => [
      state,
      matter_id ? `matter ${matter_id}` : "",
      text,
    ]),
  );
  printPart(
    "Where",
    page.violations.flatMap(({ rule, places }) =>
      places.map(({ path, line, subject }) => [`${path}:${line}`, subject, rule]),
    ),
  );
  printPart(
    "Not checked",
    page.warnings.map((warning) => [warning]),
  );
}

export async function showAttention({ workspace, json }: ListOptions): Promise<void> {
  const connection = personsConnection(process.env);
  const id = await chooseWorkspace(connection, workspace);
  const items = await listAll(connection, "GET /workspaces/:id/attention", "items", { id });
  const { notification_error } = await callApi(connection, "GET /workspaces/:id/attention", {
    id,
    query: { limit: 1 },
  });
  if (notification_error)
    printNotice(`Notifications are not being delivered. ${notification_error}`);
  if (json) return printJson({ items });
  if (items.length === 0) return printNothing("Nothing waits for a person.");
  for (const [position, item] of items.entries()) {
    const { session, pull_request: pullRequest } = item;
    const inPullRequest = pullRequest ? ` in ${pullRequest.repository} #${pullRequest.number}` : "";
    const from = session ? ` from session ${session.id} (${session.status})` : inPullRequest;
    printText(`${position > 0 ? "\n" : ""}${item.kind.replace("_", " ")}${from}`);
    printTable([["about", item.title], ...detailRows(item), ["to answer", commandFor(item)]]);
  }
}

function detailRows({ matter, plan, decision, session, evidence }: AttentionItem): Row[] {
  const { question, detail, proposal } = matter?.request ?? {};
  const texts = Object.entries({
    question,
    detail,
    proposal,
    rationale: decision?.rationale,
    "applies to": decision?.content.applies_to.join(", "),
    "would end": decision?.ends && `${decision.ends.key}: ${decision.ends.title}`,
  });
  return [
    ...texts.flatMap(([name, text]) => (text ? [[name, text]] : [])),
    ...(session?.halts ?? []).map(({ kind, by, reason }) => [`${kind} by ${by}`, reason]),
    ...(session?.live === false
      ? [["note", "Its agent has left. The next session on that work gets the answer."]]
      : []),
    ...(evidence?.stands
      ? [["note", `It was found ${evidence.status}. The agent says that it passes now.`]]
      : []),
    ...(plan?.steps ?? []).map((step) => [`step ${step.sequence}`, step.title]),
  ];
}

function commandFor({ kind, id, plan, decision, evidence }: AttentionItem): string {
  switch (kind) {
    case "stop":
      return `madebook session resume ${id}`;
    case "violation":
      return `madebook session answer ${id} --approve | --reject`;
    case "blocker":
    case "decision":
      return `madebook session answer ${id} "…"`;
    case "plan":
      return `madebook session approve-plan ${id} --revision ${plan!.revision}`;
    case "evidence":
      return `madebook session confirm-evidence ${id}${evidence!.stands ? " --status passed" : ""}`;
    case "proposed_decision":
      return `madebook session approve-decision ${decision!.key} --revision ${decision!.version}`;
  }
}
