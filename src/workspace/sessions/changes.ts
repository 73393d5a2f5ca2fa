// Takes a report into a session's accounts.
import type { ReportInput } from "../../protocol/sessions/inputs.js";
import type { Footprint, Reporter } from "../../protocol/sessions/state.js";
import { outdateEvidence } from "./evidence.js";
import { bindingViolations, holdersOf } from "./holds.js";
import { findingOf, mattersOf } from "./matters.js";
import { keeping, reportedBy, sumOf, undoneBetween } from "./rules/accounts.js";
import { afterReport } from "./rules/contents.js";
import { NO_FOOTPRINT, extendFootprint, isUnchanged, withinLimit } from "./rules/footprint.js";
import { type Session, saveSession } from "./session.js";
import type { Turn } from "./turn.js";
import { settleViolations } from "./violations.js";

/** What the model undoes is also undone for the sessions that bind this one, short of their pushes. */
export async function extendChanges(
  turn: Turn,
  changes: Footprint,
  via: Reporter,
  checkout: ReportInput["checkout"],
): Promise<void> {
  const { database, session } = turn;
  const holders = await holdersOf(database, session);
  const binding = await bindingViolations(database, holders);
  const toFix = new Set(
    [...(await mattersOf(database, session.id)), ...binding]
      .map(findingOf)
      .flatMap((finding) => (finding?.action === "remediate" ? finding.subjects : [])),
  );
  if (via === "hook") takeSeen(session, changes, checkout);
  else session.footprint = extendFootprint(session.footprint, changes, toFix);
  for (const holder of holders) {
    if (!binding.some(({ session_id }) => session_id === holder.id)) continue;
    // A hook counts from where its own session began, so its zeros say nothing of an earlier one.
    const before = reportedBy(holder);
    const after = via === "hook" ? before : extendFootprint(before, changes, toFix);
    const isUndone = undoneBetween(before, after);
    const [footprint, seen] = [holder.footprint, holder.seen].map(
      (account) => account && keeping(account, (item) => !isUndone(item)),
    );
    const left = { ...holder, footprint: footprint!, ...(seen && { seen }) };
    // What this session adds can mend too, as a missing test does.
    const withOwn = { ...left, footprint: sumOf([left.footprint, after]) };
    await settleViolations(turn, withOwn, session.branch ?? holder.branch);
    await saveSession(database, left);
  }

  const listed = new Set(changes.files.map(({ path }) => path));
  const unlisted = changes.symbols.flatMap(({ path = "." }) => (listed.has(path) ? [] : { path }));
  const files = via === "hook" ? changes.files : [...changes.files, ...unlisted];
  const { contents, isSourceNew } = afterReport(
    session.contents ?? [],
    files,
    checkout?.contents ?? [],
  );
  session.contents = contents;
  if (isSourceNew) await outdateEvidence(turn);
}

/** A hook tells all that it finds in the files that it names, if it could compare them. */
function takeSeen(session: Session, changes: Footprint, checkout: ReportInput["checkout"]): void {
  const { imports, names, secrets } = checkout ?? {};
  const before = session.seen ?? NO_FOOTPRINT;
  const restored = new Set<string | undefined>(
    changes.files.filter(isUnchanged).map(({ path }) => path),
  );
  const isCompared = checkout !== undefined && checkout.uncompared === undefined;
  const replaced = isCompared
    ? new Set<string | undefined>(changes.files.map(({ path }) => path))
    : restored;
  const after = sumOf([
    keeping(before, ({ path }) => !replaced.has(path)),
    keeping({ ...changes, imports, names, secrets }, ({ path }) => !restored.has(path)),
  ]);
  const isUndone = undoneBetween(before, after);
  session.footprint = keeping(
    session.footprint,
    (item) => !restored.has(item.path) && !isUndone(item),
  );
  session.seen = withinLimit(after);
  if (checkout) session.uncompared = checkout.uncompared;
}
