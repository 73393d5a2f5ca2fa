// What the worker finds in a pushed head, and what CI says of it, reaches the sessions on its branch.
import { withoutSecrets } from "../../engine/secrets/typed.js";
import type { Comparison } from "../../model/changes.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { clipped, counted, quote } from "../../model/wording.js";
import { now } from "../../platform/control/database.js";
import { GONE, shortMark } from "../../protocol/sessions/checkout-marks.js";
import { footprintOf } from "../../protocol/sessions/compared.js";
import type { EvidenceInput } from "../../protocol/sessions/inputs.js";
import { doNotUseOf } from "../governance/violations.js";
import type { Repository } from "../repositories/repository.js";
import { lastClosingOn } from "../statuses/pull-requests.js";
import { conclude } from "./assess.js";
import { addObservation, evidenceOf, outdateEvidence } from "./evidence.js";
import { holdersOf, sessionsOnBranch } from "./holds.js";
import { isOpen, mattersOf } from "./matters.js";
import { type Push, isSameBranch, keeping, reportedBy, undoneBetween } from "./rules/accounts.js";
import { UNKNOWN, afterPush, aheadOf, isSource } from "./rules/contents.js";
import { checkOf } from "./rules/evidence-gate.js";
import { NO_FOOTPRINT } from "./rules/footprint.js";
import { repositoryOf } from "./rules/place.js";
import { type Session, isLive } from "./session.js";
import {
  MADEBOOK,
  type Rules,
  type SessionContext,
  type Turn,
  loadRules,
  note,
  takeTurn,
} from "./turn.js";
import { settleViolations, trackViolations, violationsIn } from "./violations.js";

interface Head {
  readonly repository: Pick<Repository, "name" | "workspace_id">;
  readonly branch: string;
  readonly commit: string;
}

interface PushedHead extends Head {
  /** Since the merge base with the branch that it is to join. */
  readonly change: Comparison;
  /** Of the commit. */
  readonly index: RepositoryIndex;
}

interface CiStatus extends Head {
  /** The status's context, or the name of the job. */
  readonly name: string;
  readonly status: "passed" | "failed";
  readonly url?: string | undefined;
  readonly description?: string | undefined;
}

/** The first that a status's name fits. */
const CHECK_KINDS: readonly (readonly [EvidenceInput["kind"], RegExp])[] = [
  ["integration_test", /integration|e2e|end.to.end/i],
  ["unit_test", /(?<!la)test|(?<!in)spec/i],
  ["lint", /lint/i],
  ["build", /build/i],
];

/**
 * Call it for a branch's heads in order, outside any transaction. A repeat does no harm. Gives the
 * ids of the sessions on the branch, newest first.
 */
export async function observePush(context: SessionContext, head: PushedHead): Promise<number[]> {
  const { repository, branch, commit, change, index } = head;
  const idOf = (path: string): string =>
    shortMark(index.files[index.fileAt(path) ?? -1]?.blob ?? UNKNOWN);
  const sessions = await sessionsAt(context, head);
  if (sessions.length === 0) return [];
  const changes = footprintOf(change, doNotUseOf(sessions[0]!.rules.governance));
  const push: Push = withoutSecrets({
    repository: repository.name,
    branch,
    commit,
    at: now(),
    warnings: change.warnings,
    changes,
    contents: changes.files.map(
      ({ path, change_kind }) => [path, change_kind === "deleted" ? GONE : idOf(path)] as const,
    ),
  });
  const paths = new Set(changes.files.map(({ path }) => path));
  const shareOf = (session: Session): number =>
    reportedBy(session).files.filter(({ path }) => paths.has(path)).length;
  // A new violation goes to the first of these. The others only keep their matters in step.
  const ranked = sessions
    .map((each) => ({ ...each, isLive: isLive(each.session), share: shareOf(each.session) }))
    .sort(
      (left, right) =>
        Number(right.isLive) - Number(left.isLive) || (left.isLive ? right.share - left.share : 0),
    );
  for (const { take } of ranked) await take((turn) => takePush(turn, push));
  for (const [position, { take, isLive }] of ranked.entries()) {
    await take((turn) => judge(turn, isLive || position === 0));
  }
  return sessions.map(({ session }) => session.id);
}

/** A failure stands until the same check passes. Call it only for a branch's present head. */
export async function observeCiStatus(context: SessionContext, given: CiStatus): Promise<void> {
  const { commit, name, status, url, description } = withoutSecrets(given);
  const entry = {
    kind: CHECK_KINDS.find(([, words]) => words.test(name))?.[0] ?? "other",
    label: clipped(name, 200),
    status,
    commit,
    ...(/^https?:\/\//.test(url ?? "") && { artifact_url: url }),
    ...(description && { detail: clipped(description, 4_000) }),
  };
  for (const { take } of await sessionsAt(context, given)) {
    await take(async (turn) => {
      const { database, session } = turn;
      const same = (await evidenceOf(database, session)).filter(
        (each) => checkOf(each) === checkOf(entry),
      );
      // A failure is told again with each comparison, and a person may have replaced it since.
      const told = same.findLast(({ source }) => source === "ci");
      const isTold = told?.status === "failed" && told.commit === commit;
      if (status === "passed" ? !same.some(({ stands }) => stands) : isTold) return;
      const pushed = session.pushes?.find((each) => each.commit === commit);
      const outdated =
        pushed && [...aheadOf(session.contents ?? [], pushed.contents)].some(isSource);
      await addObservation(
        turn,
        { ...entry, ...(status === "passed" && outdated && { outdated }) },
        "ci",
      );
      await note(
        turn,
        "evidence_confirmed",
        `CI found ${quote(entry.label)} ${status} on ${commit.slice(0, 7)}.`,
      );
      await judge(turn, false);
    });
  }
}

/** For pushes whose branch has been deleted. What the session itself has reported stays. */
export async function forgetPushes(
  context: SessionContext,
  session: Session,
  gone: readonly Push[],
): Promise<void> {
  const { take } = await reach(context, session);
  await take(async (turn) => {
    turn.session.pushes = (turn.session.pushes ?? []).filter(
      (push) => !gone.some((each) => isSameBranch(each, push) && each.at === push.at),
    );
    for (const { branch } of gone) await note(turn, "pushed", `${quote(branch)} has been deleted.`);
    await judge(turn, false);
  });
}

interface Reached {
  readonly session: Session;
  readonly rules: Rules;
  readonly take: (work: (turn: Turn) => Promise<void>) => Promise<void>;
}

/** A branch of that name in another repository is another branch. */
async function sessionsAt(
  context: SessionContext,
  { repository, branch }: Head,
): Promise<Reached[]> {
  const { database } = context;
  const closedAt = await lastClosingOn(database, repository, branch);
  const reached: Reached[] = [];
  for (const session of await sessionsOnBranch(database, repository.workspace_id, branch)) {
    const isOver = session.ended_at !== null && session.ended_at <= closedAt;
    if (isOver && !(await mattersOf(database, session.id)).some(isOpen)) continue;
    const each = await reach(context, session);
    const place = repositoryOf(session, each.rules.repositories);
    if (place === undefined ? !session.checkoutMarks : place === repository.name)
      reached.push(each);
  }
  return reached;
}

async function reach(context: SessionContext, session: Session): Promise<Reached> {
  const { database } = context;
  const workspaces = database.selectFrom("workspaces").selectAll();
  const workspace = await workspaces
    .where("id", "=", session.workspace_id)
    .executeTakeFirstOrThrow();
  const actor = { ...MADEBOOK, organizationId: workspace.organization_id, tokenId: null };
  const rules = await loadRules(context, workspace, session);
  const outside = { database, workspace, actor, rules };
  return { session, rules, take: (work) => takeTurn(outside, session.id, work) };
}

async function takePush(turn: Turn, push: Push): Promise<void> {
  const { session } = turn;
  const { pushes = [], contents: known = [] } = session;
  const earlier = pushes.find((each) => isSameBranch(each, push));
  // What the branch had when the session began is not the session's doing.
  if (earlier === undefined && push.commit === session.baseCommit) return;
  const isRepeat = earlier?.commit === push.commit;
  session.pushes = [
    ...pushes.filter((each) => each !== earlier),
    isRepeat ? { ...push, at: earlier.at } : push,
  ];
  if (isRepeat) return;

  const ahead = aheadOf(known, earlier?.contents ?? [], push.contents);
  const isUndone = undoneBetween(earlier?.changes ?? NO_FOOTPRINT, push.changes);
  const stays: Parameters<typeof keeping>[1] = (item) =>
    ahead.has(item.path ?? "") || !isUndone(item);
  session.footprint = keeping(session.footprint, stays);
  session.seen &&= keeping(session.seen, stays);

  const hasHooks = session.openedVia === "hook" || session.reports.hook > 0;
  const { contents, isSourceNew } = afterPush(known, earlier?.contents, push.contents, hasHooks);
  session.contents = contents;
  const files = counted(push.changes.files.length, "file");
  await note(
    turn,
    "pushed",
    `${push.commit.slice(0, 7)} on ${quote(push.branch)} changes ${files}.`,
  );
  if (isSourceNew) await outdateEvidence(turn, push.commit);
}

async function judge(turn: Turn, mayRaise: boolean): Promise<void> {
  const { database, session, rules } = turn;
  if (isLive(session)) await conclude(turn);
  else if (!mayRaise) await settleViolations(turn, session);
  else
    await trackViolations(turn, violationsIn(rules, session), await holdersOf(database, session));
}
