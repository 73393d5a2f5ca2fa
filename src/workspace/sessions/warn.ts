// Tells a session of its neighbours' changes. It is done on the reader's side, so that a file which
// it takes up later is covered too.
import { quote, quoteSome } from "../../model/wording.js";
import type { ContractChange } from "../../protocol/sessions/neighbours.js";
import { changesApart, contractChangesFor, linesFinder, sharedFiles } from "./neighbours.js";
import { type StoredNotice, addNotice, noticesOf } from "./notices.js";
import { isBoundBy } from "./rules/work.js";
import type { Session } from "./session.js";
import { MADEBOOK, type Turn, note } from "./turn.js";

export async function trackNeighbours(turn: Turn, neighbours: readonly Session[]): Promise<void> {
  if (neighbours.length === 0) return;
  const { database, session, rules } = turn;
  const byRule = { ...turn, actor: MADEBOOK };
  const notices = await noticesOf(database, session.id);
  const identity = (change: ContractChange): string =>
    JSON.stringify({ ...change, your_files: [], uses: undefined });
  const told = new Set(
    notices.flatMap((item) => {
      if (item.kind === "overlap") return item.files.map((path) => `${item.sessionId} ${path}`);
      return item.kind === "contract" ? identity(item.change) : [];
    }),
  );
  const linesOf = linesFinder(session, rules);
  for (const author of neighbours) {
    for (const found of contractChangesFor(
      session,
      author,
      changesApart(author, session).symbols,
      rules,
    )) {
      if (told.has(identity(found))) continue;
      const change = { ...found, uses: linesOf(found) };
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
}: ContractChange): string {
  const placed = new Set(uses.map(({ path }) => path));
  const places = [
    ...uses.map(({ path, line }) => `${path}:${line}`),
    ...your_files.filter((path) => !placed.has(path)),
  ];
  return `Session ${session_id} changed the shape of ${quote(symbol)}, which is used in ${quoteSome(places)}.`;
}

export function describeOverlap({
  sessionId,
  files,
}: Omit<Extract<StoredNotice, { kind: "overlap" }>, "id">): string {
  return `Session ${sessionId} has also changed ${quoteSome(files)}, so your changes may conflict.`;
}
