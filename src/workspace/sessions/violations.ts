// Keeps the matters of a session, and of those that bind it, in step with the rules.
import { isDeepStrictEqual } from "node:util";
import type { Violation, Matter } from "../../protocol/sessions/matters.js";
import type { Footprint, Reporter } from "../../protocol/sessions/state.js";
import { violationsOf, hardStopKeys } from "../governance/violations.js";
import { bindingViolations, holdersOf } from "./holds.js";
import { mattersOf, raiseMatter, matterIn, isOpen, findingOf, saveMatter } from "./matters.js";
import { addNotice, noticesOf } from "./notices.js";
import { extendFootprint, NO_FOOTPRINT, remainderOf } from "./rules/footprint.js";
import { type Session, saveSession } from "./session.js";
import { MADEBOOK, type Turn, note } from "./turn.js";

/** A lead's answer covers the subjects that they saw, so further ones make a matter of their own. */
export async function trackViolations(
  turn: Turn,
  violations: readonly Violation[],
  holders: readonly Session[],
): Promise<void> {
  const { database, session } = turn;
  for (const each of [session, ...holders]) await settleViolations(turn, each);
  if (violations.length === 0) return;
  const known = [
    ...(await mattersOf(database, session.id)).filter(({ status }) => status !== "resolved"),
    ...(await bindingViolations(database, holders)),
    ...(await allowedEarlier(turn)),
  ];
  const covered = new Set(
    known.flatMap(
      ({ violation }) => violation?.subjects.map((subject) => `${violation.key}\0${subject}`) ?? [],
    ),
  );
  for (const found of violations) {
    const subjects = found.subjects.filter((subject) => !covered.has(`${found.key}\0${subject}`));
    if (subjects.length === 0) continue;
    const matter = await raiseMatter(database, session.id, { violation: { ...found, subjects } });
    await addNotice(database, session.id, { kind: "remediation", matterId: matter.id });
    await note({ ...turn, actor: MADEBOOK }, "violation", matter.title);
  }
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
  { database, rules }: Turn,
  session: Session,
  { footprint, branch }: Pick<Session, "footprint" | "branch"> = session,
): Promise<void> {
  const open = (await mattersOf(database, session.id)).filter(
    (each) => isOpen(each) && each.violation,
  );
  if (open.length === 0) return;
  const violations = violationsOf(rules.governance, footprint, branch);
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

/** Adds a report to the session's changes. What it undoes is also undone for those that bind it. */
export async function extendChanges(turn: Turn, changes: Footprint, via: Reporter): Promise<void> {
  const { database, session } = turn;
  const holders = await holdersOf(database, session);
  const binding = await bindingViolations(database, holders);
  const toFix = new Set(
    [...(await mattersOf(database, session.id)), ...binding]
      .map(findingOf)
      .flatMap((finding) => (finding?.action === "remediate" ? finding.subjects : [])),
  );
  session.footprint = extendFootprint(session.footprint, changes, via, toFix);
  for (const holder of holders) {
    if (!binding.some(({ session_id }) => session_id === holder.id)) continue;
    // A hook counts from where its own session began, so its zeros say nothing of an earlier one.
    const footprint = extendFootprint(
      holder.footprint,
      via === "hook" ? NO_FOOTPRINT : changes,
      via,
      toFix,
    );
    await settleViolations(turn, holder, { footprint, branch: session.branch ?? holder.branch });
    await saveSession(database, { ...holder, footprint: remainderOf(holder.footprint, footprint) });
  }
}
