// Takes a report into a session's accounts.
import type { ReportInput } from "../../protocol/sessions/inputs.js";
import type { Footprint, Reporter } from "../../protocol/sessions/state.js";
import { outdateEvidence } from "./evidence.js";
import { bindingViolations, holdersOf } from "./holds.js";
import { findingOf, mattersOf } from "./matters.js";
import { keeping, reportedBy, sumOf, undoneBetween } from "./rules/accounts.js";
import { afterReport } from "./rules/contents.js";
import {
  NO_FOOTPRINT,
  extendFootprint,
  isRestored,
  isUnchanged,
  withinLimit,
  repositoryPath,
} from "./rules/footprint.js";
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
  const bound = holders.filter(({ id }) => binding.some(({ session_id }) => session_id === id));
  if (via === "hook") takeSeen(session, changes, checkout);
  else
    session.footprint = extendFootprint(
      session.footprint,
      ownPartOf(changes, session, bound),
      toFix,
    );
  for (const holder of bound) {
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

  if (takeContents(session, changes, via, checkout)) await outdateEvidence(turn);
}

/** To put back what another session changed is no change of this one's. */
function ownPartOf(changes: Footprint, session: Session, holders: readonly Session[]): Footprint {
  const held = new Map(
    holders.flatMap((each) => reportedBy(each).files).map((file) => [file.path, file]),
  );
  for (const { path } of held.size > 0 ? session.footprint.files : []) held.delete(path);
  return {
    ...changes,
    files: changes.files.filter((file) => !isRestored(held.get(file.path), file)),
  };
}

/** True if the report brings source that was not known. */
function takeContents(
  session: Session,
  { files, symbols }: Footprint,
  via: Reporter,
  checkout: ReportInput["checkout"],
): boolean {
  const listed = new Set(files.map(({ path }) => path));
  const unlisted = symbols.flatMap(({ path }) =>
    (path ? listed.has(path) : files.length > 0) ? [] : { path: path ?? "." },
  );
  // The MCP server has the hooks report first, and they know in which working tree a file is.
  const seen = new Set(checkout && session.seen?.files.map(({ path }) => path));
  const news =
    via === "hook" ? files : [...files, ...unlisted].filter(({ path }) => !seen.has(path));
  const ids = (checkout?.contents ?? []).map(
    ([path, id]) => [repositoryPath(path, session.worktreePath), id] as const,
  );
  const { contents, isSourceNew } = afterReport(session.contents ?? [], news, ids);
  session.contents = contents;
  return isSourceNew;
}

/** A hook tells all that it finds in the files that it names, if it could compare them. */
function takeSeen(session: Session, changes: Footprint, checkout: ReportInput["checkout"]): void {
  const { imports, names, secrets } = checkout ?? {};
  const before = session.seen ?? NO_FOOTPRINT;
  const restored = new Set<string | undefined>(
    changes.files.filter(isUnchanged).map(({ path }) => path),
  );
  const replaced = checkout?.compared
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
  if (checkout) session.gap = checkout.gap;
}
