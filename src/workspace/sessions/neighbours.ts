// What the sessions of one workspace know of one another.
import type { z } from "zod";
import { unknownImportsAmong } from "../../engine/graph/gaps.js";
import type { NamedRepository } from "../../engine/selection/selection.js";
import type { Database } from "../../platform/control/database.js";
import type { ChangedSymbol } from "../../protocol/sessions/inputs.js";
import type {
  ContractChange,
  touchSchema,
  neighbourSchema,
} from "../../protocol/sessions/neighbours.js";
import { changesShape } from "../governance/violations.js";
import { importersAmong } from "./rules/importers.js";
import { type Session, liveSince, sessionIn, sessionRows, statusOf } from "./session.js";
import type { Rules } from "./turn.js";

/** For each session. Changes of shape come first. */
const MAX_LISTED = 50;

/** Those that are live, and those that were while this one ran: their changes still concern it. */
export async function neighboursOf(database: Database, session: Session): Promise<Session[]> {
  const rows = await sessionRows(database, session.workspace_id)
    .where("id", "!=", session.id)
    .where((eb) =>
      eb.or([
        eb("last_seen_at", ">=", session.last_seen_at),
        eb.and([eb("ended_at", "is", null), eb("last_seen_at", ">=", liveSince())]),
      ]),
    )
    .orderBy("id")
    .execute();
  return rows.map(sessionIn);
}

/** What it has changed, what it has said that it works in, and what its plan names. */
function filesOf({ footprint, namedFiles, plan }: Session): Set<string> {
  return new Set([
    ...footprint.files.map((file) => file.path),
    ...footprint.symbols.flatMap((symbol) => symbol.path ?? []),
    ...namedFiles,
    ...(plan?.steps ?? []).flatMap((step) => step.files_touched ?? step.files),
  ]);
}

export function touchedBy(
  session: Session,
  isHidden: (path: string) => boolean = () => false,
): z.infer<typeof touchSchema> {
  const files = [...filesOf(session)].filter((path) => !isHidden(path));
  const symbols = session.footprint.symbols
    .filter(({ path }) => path === undefined || !isHidden(path))
    .sort((left, right) => Number(changesShape(right)) - Number(changesShape(left)));
  return {
    touching: symbols.slice(0, MAX_LISTED).map((symbol) => ({
      symbol: symbol.symbol,
      kind: symbol.kind ?? null,
      path: symbol.path ?? null,
      change_kind: symbol.change_kind,
      contract_changed: changesShape(symbol),
    })),
    symbol_count: symbols.length,
    files: files.slice(0, MAX_LISTED),
    file_count: files.length,
  };
}

export function describeNeighbour(
  session: Session,
  isSecret: (path: string) => boolean,
): z.infer<typeof neighbourSchema> {
  const { id, label, mission_id, branch, intent } = session;
  const status = statusOf(session);
  return {
    session_id: id,
    label,
    status,
    mission_id,
    branch,
    intent,
    ...touchedBy(session, isSecret),
  };
}

/** The changes of shape among `symbols` that the reader's files import, or hold themselves. */
export function contractChangesFor(
  reader: Session,
  author: Session,
  symbols: readonly ChangedSymbol[],
  { repositories, isSecret }: Pick<Rules, "repositories" | "isSecret">,
): ContractChange[] {
  const reshaped = symbols.filter((symbol) => changesShape(symbol) && !isSecret(symbol.path ?? ""));
  const own = reshaped.length > 0 ? filesOf(reader) : new Set<string>();
  if (own.size === 0) return [];
  const finders = repositories.map(({ index }) => importersAmong(index, own));
  return reshaped.flatMap((symbol) => {
    const files = new Set([
      ...(symbol.path !== undefined && own.has(symbol.path) ? [symbol.path] : []),
      ...finders.flatMap((importersOf) => importersOf(symbol)),
    ]);
    if (files.size === 0) return [];
    return {
      session_id: author.id,
      symbol: symbol.symbol,
      path: symbol.path ?? null,
      change_kind: symbol.change_kind,
      contract_detail: symbol.contract_detail ?? null,
      your_files: [...files].slice(0, MAX_LISTED),
    };
  });
}

/** A file whose imports are not known is in no `contractChangesFor`, so both sides are told. */
export function importGaps(
  session: Session,
  neighbours: readonly Session[],
  repositories: readonly NamedRepository[],
): string[] {
  const reshapes = ({ footprint }: Session): boolean => footprint.symbols.some(changesShape);
  const readers = [
    ...(neighbours.some(reshapes) ? [session] : []),
    ...(reshapes(session) ? neighbours : []),
  ];
  const paths = new Set(readers.flatMap((reader) => [...filesOf(reader)]));
  return repositories.flatMap(({ index }) => unknownImportsAmong(index, paths));
}
