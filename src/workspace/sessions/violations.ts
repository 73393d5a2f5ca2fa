// Keeps the matters of a session, and of those that bind it, in step with the rules.
import { isDeepStrictEqual } from "node:util";
import { quote } from "../../model/wording.js";
import type { Database } from "../../platform/control/database.js";
import type { Violation, Matter } from "../../protocol/sessions/matters.js";
import { type CheckedRules, violationsOf, hardStopKeys } from "../governance/violations.js";
import { openPullRequests } from "../statuses/pull-requests.js";
import { bindingViolations, sessionsOnBranch } from "./holds.js";
import {
  mattersOf,
  raiseMatter,
  matterIn,
  isOpen,
  findingOf,
  saveMatter,
  mattersOfPullRequest,
} from "./matters.js";
import { addNotice, noticesOf } from "./notices.js";
import { changesOf, isSameBranch, reportedBy } from "./rules/accounts.js";
import { repositoryOf } from "./rules/place.js";
import { REF_PREFIX } from "./rules/work.js";
import { type Session, isLive } from "./session.js";
import { MADEBOOK, type Turn, note } from "./turn.js";

/** What was pushed is also judged alone, so that nothing which is only reported can mend it. */
export function violationsIn(
  { governance }: { governance: CheckedRules },
  session: Session,
  branch = session.branch,
  hasHooks = session.ended_at === null,
): Violation[] {
  // A push was made on its own branch, wherever the session has gone since.
  const isPushedOnly = Boolean(session.pushes?.length) && reportedBy(session).files.length === 0;
  const found = new Map(
    violationsOf(governance, changesOf(session), isPushedOnly ? null : branch).map((each) => [
      each.key,
      each,
    ]),
  );
  // The hooks of a later session count from its own start, so there the model must report the fix.
  const seen = hasHooks && found.size > 0 && session.seen;
  for (const { key, fix } of seen ? violationsOf(governance, seen, branch, "observed") : []) {
    const known = found.get(key);
    if (known) found.set(key, { ...known, fix: `${fix} The hooks see that when your turn ends.` });
  }
  for (const { changes, branch } of session.pushes ?? []) {
    for (const pushed of violationsOf(governance, changes, branch, "observed")) {
      const subjects = new Set([...(found.get(pushed.key)?.subjects ?? []), ...pushed.subjects]);
      const fix = `${pushed.fix} It is pushed to ${quote(branch)}, so no report clears it: commit the fix and push it.`;
      found.set(pushed.key, { ...pushed, subjects: [...subjects], fix });
    }
  }
  return [...found.values()];
}

/** A lead's answer covers the subjects that they saw, so further ones make a matter of their own. */
export async function trackViolations(
  turn: Turn,
  violations: readonly Violation[],
  holders: readonly Session[],
): Promise<void> {
  const { database, session } = turn;
  for (const each of [session, ...holders]) await settleViolations(turn, each);
  const binding = violations.filter(({ action }) => action !== "warn");
  if (binding.length === 0) return;
  const known = [
    ...(await mattersOf(database, session.id)).filter(({ status }) => status !== "resolved"),
    ...(await bindingViolations(database, holders)),
    ...(await allowedEarlier(turn)),
    ...(await allowedOnPullRequests(turn)),
  ];
  const covered = new Set([...coveredBy(known), ...(await leftToOthers(turn))]);
  for (const found of binding) {
    const subjects = found.subjects.filter((subject) => !covered.has(`${found.key}\0${subject}`));
    if (subjects.length === 0) continue;
    const matter = await raiseMatter(
      database,
      { session_id: session.id },
      { violation: { ...found, subjects } },
    );
    await addNotice(database, session.id, { kind: "remediation", matterId: matter.id });
    await note({ ...turn, actor: MADEBOOK }, "violation", matter.title);
  }
}

export function coveredBy(matters: readonly Pick<Matter, "violation">[]): string[] {
  return matters.flatMap(
    ({ violation }) => violation?.subjects.map((subject) => `${violation.key}\0${subject}`) ?? [],
  );
}

/** What is only in the pushed code, and was allowed to, or is up to, another session on the branch. */
async function leftToOthers({ database, session, rules }: Turn): Promise<string[]> {
  const matters: Matter[] = [];
  for (const push of session.pushes ?? []) {
    for (const other of await sessionsOnBranch(database, session.workspace_id, push.branch)) {
      if (other.id === session.id || !other.pushes?.some((each) => isSameBranch(each, push)))
        continue;
      const isHeld = ({ status }: Matter): boolean =>
        status === "answered" || (status === "open" && isLive(other));
      matters.push(...(await mattersOf(database, other.id)).filter(isHeld));
    }
  }
  if (matters.length === 0) return [];
  const own = violationsOf(rules.governance, reportedBy(session), session.branch);
  const isOwn = new Set(coveredBy(own.map((violation) => ({ violation }))));
  return coveredBy(matters).filter((each) => !isOwn.has(each));
}

/** What a lead allowed the open pull request of a branch that the session is on, or has pushed to. */
async function allowedOnPullRequests({ database, session, rules }: Turn): Promise<Matter[]> {
  const allowed: Matter[] = [];
  const here = {
    repository: repositoryOf(session, rules.repositories) ?? "",
    branch: session.branch?.replace(REF_PREFIX, "") ?? "",
  };
  for (const { repository, branch } of [here, ...(session.pushes ?? [])]) {
    const pullRequests = await openPullRequests(database)
      .innerJoin("repositories", "repositories.id", "repository_id")
      .where((row) => row.and({ workspace_id: session.workspace_id, name: repository, branch }))
      .where("fork", "is", null)
      .execute();
    for (const { id } of pullRequests) allowed.push(...(await mattersOfPullRequest(database, id)));
  }
  return allowed.filter(({ status }) => status === "answered");
}

/** What a lead allowed an earlier session, where the answer was handed on to this one. */
async function allowedEarlier({ database, session }: Turn): Promise<Matter[]> {
  const ids = (await noticesOf(database, session.id)).flatMap((item) =>
    item.kind === "decision" ? (item.decision.matter_id ?? []) : [],
  );
  if (ids.length === 0) return [];
  const rows = database.selectFrom("session_matters").selectAll().where("status", "=", "answered");
  return (await rows.where("id", "in", ids).execute()).map(matterIn);
}

/** Closes what is no longer broken. A hard stop waits for a lead as long as its policy stands. */
export async function settleViolations(
  {
    database,
    rules,
    session: caller,
  }: { database: Database; rules: { governance: CheckedRules }; session: Session },
  session: Session,
  branch = session.branch,
): Promise<void> {
  const open = (await mattersOf(database, session.id)).filter(
    (each) => isOpen(each) && each.violation,
  );
  if (open.length === 0) return;
  const violations = violationsIn(
    rules,
    session,
    branch,
    session.id === caller.id && session.ended_at === null,
  );
  const hardStops = hardStopKeys(rules.governance);
  for (const matter of open) {
    const { key, subjects } = matter.violation!;
    if (findingOf(matter)?.action === "hard_stop" && hardStops.includes(key)) continue;
    const current = violations.find((each) => each.key === key && each.action !== "warn");
    const breaking = new Set(current?.subjects);
    const violation = { ...current!, subjects: subjects.filter((each) => breaking.has(each)) };
    if (violation.subjects.length === 0) {
      await saveMatter(database, { ...matter, status: "resolved" });
      await note(
        { database, session, actor: MADEBOOK },
        "remediated",
        `No longer broken: ${matter.title}`,
      );
    } else if (!isDeepStrictEqual(violation, matter.violation)) {
      await saveMatter(database, { ...matter, violation });
    }
  }
}
