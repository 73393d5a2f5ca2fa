// How a pull request stands with the rules, and why. It only reads.
import type { Comparison, ObservedViolation } from "../../model/changes.js";
import { counted } from "../../model/wording.js";
import type { Database } from "../../platform/control/database.js";
import type { Matter } from "../../protocol/sessions/matters.js";
import type { Reason } from "../../protocol/sessions/pull-requests.js";
import { loadEnforced } from "../governance/in-force.js";
import {
  type CheckedRules,
  doubtfulFiles,
  observedViolations,
  summarize,
} from "../governance/violations.js";
import { type Repository, requireRepository } from "../repositories/repository.js";
import { bindingViolations, holdersOf, planHolderOf, sessionsOnBranch } from "../sessions/holds.js";
import { findingOf, isOpen, mattersOf, mattersOfPullRequest } from "../sessions/matters.js";
import { isUnderRejection } from "../sessions/rules/plan.js";
import { isSameTask } from "../sessions/rules/work.js";
import { isLive, readSession, type Session } from "../sessions/session.js";
import { coveredBy } from "../sessions/violations.js";
import { NOT_CHECKED } from "../statuses/posting.js";
import { lastClosingOn, type PullRequest } from "../statuses/pull-requests.js";

export interface Grounds {
  readonly pullRequest: PullRequest;
  readonly repository: Repository;
  readonly governance: CheckedRules;
  /** Undefined until the head has been compared. */
  readonly comparison: Comparison | undefined;
  readonly commits: readonly string[];
  readonly violations: readonly ObservedViolation[];
}

export interface Involved {
  /** They named the pull request, made its commits, or are at work on its branch. */
  readonly authors: readonly Session[];
  /** They were on its branch, or bind an author. Only what outlasts a session counts of them. */
  readonly others: readonly Session[];
}

export interface Standing {
  readonly state: Reason["state"];
  readonly reason: string;
  readonly reasons: Reason[];
  readonly matters: Matter[];
}

export async function groundsFor(database: Database, pullRequest: PullRequest): Promise<Grounds> {
  const { id, repository_id, compared_with, fork, branch } = pullRequest;
  const repository = await requireRepository(database, repository_id);
  const workspaces = database.selectFrom("workspaces").selectAll();
  const workspace = await workspaces
    .where("id", "=", repository.workspace_id)
    .executeTakeFirstOrThrow();
  const governance = await loadEnforced(database, workspace);
  const row = database.selectFrom("comparisons").selectAll().where("id", "=", id);
  const stored = compared_with === null ? undefined : await row.executeTakeFirst();
  const comparison = stored && (JSON.parse(stored.content) as Comparison);
  return {
    ...{ pullRequest, repository, governance, comparison },
    commits: stored?.commits.split("\n") ?? [],
    // A fork's `main` is not the branch that a rule means.
    violations: comparison
      ? [
          ...observedViolations(governance, comparison, fork === null ? branch : null),
          ...unreadIn(governance, comparison),
        ]
      : [],
  };
}

/** It does not pass unseen. A grammar can be at fault, so a lead may read it and allow it. */
function unreadIn(rules: CheckedRules, comparison: Comparison): ObservedViolation[] {
  const doubtful = doubtfulFiles(rules, comparison);
  if (doubtful.length === 0) return [];
  const violation = {
    key: "unread",
    rule: "Changed files are checked against the rules",
    action: "require_decision",
    subjects: doubtful.map(({ path }) => path),
    fault: "could not be read",
    fix: "Mend a syntax error, or have a lead read each of these files and allow it.",
    places: doubtful.map(({ path, reason }) => ({ subject: path, path, line: 1, detail: reason })),
  } as const;
  return [violation];
}

export async function sessionsOf(
  database: Database,
  { pullRequest, repository }: Grounds,
): Promise<Involved> {
  const { id, session_id, found_session_id, branch, fork } = pullRequest;
  const onBranch =
    branch === null ? [] : await sessionsOnBranch(database, repository.workspace_id, branch);
  const pushed = onBranch.filter(
    ({ pushes = [] }) =>
      fork === null &&
      pushes.some((push) => push.repository === repository.name && push.branch === branch),
  );
  const authors = [
    ...pushed.filter(isLive),
    ...onBranch.filter(({ pullRequestId }) => pullRequestId === id),
  ];
  for (const linked of [session_id, found_session_id])
    if (linked !== null) authors.push(await readSession(database, linked));
  const others = [...pushed];
  for (const author of distinct(authors)) others.push(...(await holdersOf(database, author)));
  const all = distinct([...authors, ...others]);
  const isAuthor = (session: Session): boolean => authors.some((each) => each.id === session.id);
  return { authors: all.filter(isAuthor), others: all.filter((each) => !isAuthor(each)) };
}

/** The sessions' matters that bear on the pull request, whether open or settled by a lead. */
export async function sessionMattersOf(
  database: Database,
  { violations, pullRequest, repository }: Grounds,
  { authors, others }: Involved,
): Promise<Matter[]> {
  const broken = new Set(coveredBy(violations.map((violation) => ({ violation }))));
  const isOfHead = (matter: Matter): boolean =>
    coveredBy([matter]).some((each) => broken.has(each));
  const matters = await bindingViolations(database, others);
  const closedAt =
    others.length > 0
      ? await lastClosingOn(database, repository, pullRequest.branch, pullRequest.id)
      : "";
  for (const session of [...authors, ...others]) {
    const isAuthor = authors.includes(session);
    const isOnBranch = isAuthor || Boolean(session.pushes?.length);
    for (const matter of await mattersOf(database, session.id)) {
      if (matter.status === "resolved") continue;
      // What was allowed to the branch's earlier work is spent.
      if (!isAuthor && matter.status === "answered" && (matter.answer?.at ?? "") < closedAt)
        continue;
      const isOfWork = isAuthor
        ? !isOvertaken(matter, session, pullRequest)
        : authors.some((author) => isTakenOver(matter, session, author));
      if ((isOfWork && isOpen(matter)) || (isOnBranch && isOfHead(matter))) matters.push(matter);
    }
  }
  return distinct(matters);
}

/** An agent that has left reports no fix. Once someone has pushed since, the head alone tells. */
function isOvertaken(matter: Matter, session: Session, { branch }: PullRequest): boolean {
  const isToFix = matter.violation?.action === "remediate" && matter.answer === null;
  const push = session.pushes?.find((each) => each.branch === branch);
  return isToFix && !isLive(session) && push !== undefined && push.at > session.last_seen_at;
}

/** A question that waited when its session was over has gone on to the next. */
function isTakenOver({ request, raised_at }: Matter, holder: Session, author: Session): boolean {
  const isEarlier = raised_at <= author.last_seen_at && raised_at <= holder.started_at;
  return request !== undefined && isEarlier && holder.id > author.id && isSameTask(holder, author);
}

export async function standingOf(
  database: Database,
  grounds: Grounds,
  sessions: Involved,
): Promise<Standing> {
  const { pullRequest, comparison, violations } = grounds;
  const own = (await mattersOfPullRequest(database, pullRequest.id)).filter(
    ({ status }) => status !== "resolved",
  );
  const matters = [...(await sessionMattersOf(database, grounds, sessions)), ...own];
  const covered = new Set(coveredBy(matters));
  // The rules can have changed a moment ago, so that these are no matters yet.
  const unraised = violations.filter(
    (violation) =>
      violation.action !== "warn" && coveredBy([{ violation }]).some((each) => !covered.has(each)),
  );
  const planHolders: Session[] = [];
  for (const author of sessions.authors) planHolders.push(await planHolderOf(database, author));
  const { comparison_error: error } = pullRequest;
  const found = [
    ...[...sessions.authors, ...sessions.others].flatMap(stopOf),
    ...matters.filter(isOpen).map(reasonOfMatter),
    ...unraised.map((each) =>
      reason(each.action === "require_decision" ? "pending" : "failure", summarize(each)),
    ),
    ...distinct(planHolders).flatMap(planOf),
    ...(comparison
      ? []
      : [reason("pending", error ? `The head commit cannot be checked. ${error}` : NOT_CHECKED)]),
  ];
  const reasons = [
    ...found.filter(({ state }) => state === "failure"),
    ...found.filter(({ state }) => state !== "failure"),
  ];
  const [first] = reasons;
  if (first === undefined) {
    const allowed = matters.filter(({ violation }) => violation).length;
    const text =
      allowed > 0
        ? `A lead has allowed ${counted(allowed, "violation")}, and none is open.`
        : "No violation is open.";
    const gaps = comparison?.warnings.length
      ? " Some changed files were checked by their paths alone."
      : "";
    return { state: "success", reason: text + gaps, reasons, matters };
  }
  const more = reasons.length > 1 ? `1 of ${reasons.length}: ` : "";
  return { state: first.state, reason: more + first.text, reasons, matters };
}

function reason(
  state: Reason["state"],
  text: string,
  session_id: number | null = null,
  matter_id: number | null = null,
): Reason {
  return { state, text, session_id, matter_id };
}

/** A status can be public, so what a lead or an agent wrote stays on the page. */
function reasonOfMatter(matter: Matter): Reason {
  const { id, session_id, title, answer } = matter;
  const action = findingOf(matter)?.action;
  if (action === undefined)
    return reason("pending", `Session ${session_id} waits for a person's answer.`, session_id, id);
  if (action === "require_decision")
    return reason("pending", `A lead must decide. ${title}`, session_id, id);
  const lead = answer ? "A lead did not allow it. " : action === "hard_stop" ? "Hard stop. " : "";
  return reason("failure", lead + title, session_id, id);
}

function stopOf({ id, pauseOrStop }: Session): Reason[] {
  return pauseOrStop?.kind === "stop"
    ? [reason("failure", `A lead has stopped session ${id}.`, id)]
    : [];
}

function planOf({ id, plan }: Session): Reason[] {
  if (plan?.status === "awaiting_approval")
    return [reason("pending", `The plan of session ${id} waits for a lead.`, id)];
  return isUnderRejection(plan)
    ? [reason("failure", `A lead has rejected the plan of session ${id}.`, id)]
    : [];
}

function distinct<Item extends { readonly id: number }>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()];
}
