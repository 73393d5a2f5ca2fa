// Tells a session of its neighbours' changes. It is done on the reader's side, so that a file which
// it takes up later is covered too.
import { routeNamed } from "../../engine/between/routes/lookup.js";
import { quote, quoteSome } from "../../model/wording.js";
import type { ContractChange } from "../../protocol/sessions/neighbours.js";
import { changesApart, concernsOf, searchIn, sharedFiles } from "./neighbours.js";
import { type StoredNotice, addNotice, noticesOf } from "./notices.js";
import { changesOf } from "./rules/accounts.js";
import { areInOneRepository } from "./rules/place.js";
import { isBoundBy } from "./rules/work.js";
import type { Session } from "./session.js";
import { MADEBOOK, type Turn, note } from "./turn.js";

export async function trackNeighbours(turn: Turn, neighbours: readonly Session[]): Promise<void> {
  if (neighbours.length === 0) return;
  const { database, session, rules } = turn;
  const byRule = { ...turn, actor: MADEBOOK };
  const notices = await noticesOf(database, session.id);
  const identity = (change: Omit<ContractChange, "your_files">): string => {
    const { session_id, symbol, path, change_kind, contract_detail, between } = change;
    return JSON.stringify([
      session_id,
      symbol,
      path,
      change_kind,
      contract_detail,
      between?.repository,
    ]);
  };
  const told = new Set(
    notices.flatMap((item) => {
      if (item.kind === "overlap") return item.files.map((path) => `${item.sessionId} ${path}`);
      return item.kind === "contract" ? identity(item.change) : [];
    }),
  );
  const concernsWith = concernsOf(session, rules, searchIn([session]));
  for (const author of neighbours) {
    // A branch of the same name in another repository is another branch.
    const isBeside = areInOneRepository(session, author, rules.repositories);
    const { symbols } = isBeside ? changesApart(author, session) : changesOf(author);
    for (const { change: found, places } of concernsWith(author, symbols)) {
      if (told.has(identity(found))) continue;
      const change = { ...found, ...places() };
      await addNotice(database, session.id, { kind: "contract", change });
      await note(byRule, "contract_change", describeChange(change));
    }
    const files = sharedFiles(session, author, rules).filter(
      (path) => !told.has(`${author.id} ${path}`),
    );
    // The next session on a task goes on from one that is over.
    const isOver = (author.ended_at ?? session.started_at) < session.started_at;
    if (files.length === 0 || isOver) continue;
    const overlap = {
      kind: "overlap",
      sessionId: author.id,
      files,
      isSameWork: isBoundBy(session, author),
    } as const;
    await addNotice(database, session.id, overlap);
    await note(byRule, "overlap", describeOverlap(overlap));
  }
}

export function describeChange({
  session_id,
  symbol,
  your_files,
  uses = [],
  change_kind,
  certain = true,
  between,
}: ContractChange): string {
  const placed = new Set(uses.map(({ path }) => path));
  const places = [
    ...uses.map(({ path, line }) => `${path}:${line}`),
    ...your_files.filter((path) => !placed.has(path)),
  ];
  const isRoute = routeNamed(symbol) !== undefined;
  const deed = isRoute
    ? `${change_kind === "removed" ? "removed" : "changed"} the route`
    : "changed the shape of";
  const use = `${certain ? "" : "probably "}${isRoute ? "called" : "used"}`;
  const at = (name: string, commit: string | null): string =>
    quote(name) + (commit ? ` at ${commit.slice(0, 7)}` : "");
  const theirs = between ? ` in ${at(between.repository, between.commit)}` : "";
  const yours = between ? ` of ${at(between.your_repository, between.your_commit)}` : "";
  return `Session ${session_id} ${deed} ${quote(symbol)}${theirs}, which is ${use} in ${quoteSome(places)}${yours}.`;
}

export function describeOverlap({
  sessionId,
  files,
}: Omit<Extract<StoredNotice, { kind: "overlap" }>, "id">): string {
  return `Session ${sessionId} has also changed ${quoteSome(files)}, so your changes may conflict.`;
}
