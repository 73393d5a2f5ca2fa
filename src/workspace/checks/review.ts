// Keeps a pull request's link, matters and verdict in step with its code, its sessions and the rules.
import { isDeepStrictEqual } from "node:util";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import { WORKSPACE_OF } from "../../platform/access/guard.js";
import { type Database, now, transaction } from "../../platform/control/database.js";
import { ensureJob } from "../../platform/queue/rows.js";
import type { Queue } from "../../platform/queue/queue.js";
import type { Violation } from "../../protocol/sessions/matters.js";
import { isOpen, mattersOfPullRequest, raiseMatter, saveMatter } from "../sessions/matters.js";
import { lockSessions } from "../sessions/session.js";
import { coveredBy, settleViolations } from "../sessions/violations.js";
import {
  findPullRequest,
  inWorkspace,
  lockPullRequest,
  openPullRequests,
} from "../statuses/pull-requests.js";
import { authorOf } from "./link.js";
import {
  type Grounds,
  groundsFor,
  type Involved,
  sessionMattersOf,
  sessionsOf,
  standingOf,
} from "./standing.js";

export function reviewPullRequest(database: Database, id: number): Promise<void> {
  return transaction(database, async (changes) => {
    const [known, workspaceId] = [
      await findPullRequest(changes, id),
      await WORKSPACE_OF["pull request"](changes, id),
    ];
    if (!known?.head_commit || !workspaceId || known.state === "closed") return;
    await lockSessions(changes, workspaceId);
    const grounds = await withLink(
      changes,
      await groundsFor(
        changes,
        (await lockPullRequest(changes, known.repository_id, known.number))!,
      ),
    );
    const sessions = await sessionsOf(changes, grounds);
    // A session that has ended makes no call that would notice a policy's end.
    for (const session of [...sessions.authors, ...sessions.others])
      await settleViolations({ database: changes, rules: grounds, session }, session);
    if (grounds.comparison) await trackMatters(changes, grounds, sessions);
    else if (known.comparison_error === null)
      await ensureJob(changes, { kind: "comparison", subject: id }, now());
    const { state, reason } = await standingOf(changes, grounds, sessions);
    const { found_session_id } = grounds.pullRequest;
    await changes
      .updateTable("pull_requests")
      .set({ found_session_id, rules_state: state, rules_reason: withoutSecrets(reason) })
      .where("id", "=", id)
      .execute();
  });
}

/** After a change of an organization's rules. */
export async function reviewAll(
  database: Database,
  queue: Queue,
  organizationId: number,
): Promise<void> {
  const workspaces = database
    .selectFrom("workspaces")
    .select("id")
    .where("organization_id", "=", organizationId);
  for (const workspace of await workspaces.execute()) {
    for (const { id } of await openPullRequests(database)
      .where(inWorkspace(workspace.id))
      .execute())
      await queue.add(database, { kind: "status", subject: id });
  }
}

/** On the repository's own branch a link lasts, as one by name does. A fork earns it with each head. */
async function withLink(database: Database, grounds: Grounds): Promise<Grounds> {
  const { pullRequest, repository, commits } = grounds;
  const kept = pullRequest.fork === null ? pullRequest.found_session_id : null;
  const found_session_id = kept ?? (await authorOf(database, repository, pullRequest, commits));
  return { ...grounds, pullRequest: { ...pullRequest, found_session_id } };
}

/** What the head breaks, and no session's matter covers, is a matter of the pull request. */
async function trackMatters(
  database: Database,
  grounds: Grounds,
  sessions: Involved,
): Promise<void> {
  const { id } = grounds.pullRequest;
  const broken = grounds.violations
    .filter(({ action }) => action !== "warn")
    .map(({ key, rule, action, subjects, fault, fix }) => ({
      key,
      rule,
      action,
      subjects,
      fault,
      fix,
    }));
  const ofSessions = new Set(coveredBy(await sessionMattersOf(database, grounds, sessions)));
  const outside = (covered: ReadonlySet<string>, violation: Violation): string[] => {
    const keys = coveredBy([{ violation }]);
    return violation.subjects.filter((_, position) => !covered.has(keys[position]!));
  };

  for (const matter of (await mattersOfPullRequest(database, id)).filter(isOpen)) {
    const current = broken.find(({ key }) => key === matter.violation!.key);
    const breaking = new Set(
      current && (matter.answer ? current.subjects : outside(ofSessions, current)),
    );
    const violation = {
      ...current!,
      subjects: matter.violation!.subjects.filter((each) => breaking.has(each)),
    };
    if (violation.subjects.length === 0)
      await saveMatter(database, { ...matter, status: "resolved" });
    else if (!isDeepStrictEqual(violation, matter.violation))
      await saveMatter(database, { ...matter, violation });
  }
  const standing = (await mattersOfPullRequest(database, id)).filter(
    ({ status }) => status !== "resolved",
  );
  const covered = new Set([...ofSessions, ...coveredBy(standing)]);
  for (const found of broken) {
    const subjects = outside(covered, found);
    if (subjects.length > 0)
      await raiseMatter(database, { pull_request_id: id }, { violation: { ...found, subjects } });
  }
}
