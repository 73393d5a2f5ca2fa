// What the sessions of one workspace know of one another.
import type { z } from "zod";
import { routeNamed } from "../../engine/between/routes/lookup.js";
import { unknownImportsAmong } from "../../engine/graph/gaps.js";
import type { NamedRepository } from "../../engine/selection/selection.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import type { Database } from "../../platform/control/database.js";
import type { ChangedSymbol } from "../../protocol/sessions/inputs.js";
import type {
  ContractChange,
  touchSchema,
  neighbourSchema,
} from "../../protocol/sessions/neighbours.js";
import type { Footprint } from "../../protocol/sessions/state.js";
import { changesShape } from "../governance/violations.js";
import { changesOf } from "./rules/accounts.js";
import { changesAcross } from "./rules/across.js";
import { importersAmong, usesAmong } from "./rules/importers.js";
import { repositoryOf, areInOneRepository } from "./rules/place.js";
import { type Session, liveSince, sessionIn, sessionRows, statusOf, isLive } from "./session.js";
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
function filesOf(session: Session): Set<string> {
  const { files, symbols } = changesOf(session);
  return new Set([
    ...files.map((file) => file.path),
    ...symbols.flatMap((symbol) => symbol.path ?? []),
    ...session.namedFiles,
    ...(session.plan?.steps ?? []).flatMap((step) => step.files_touched ?? step.files),
  ]);
}

export function touchedBy(
  session: Session,
  isHidden: (path: string) => boolean = () => false,
): z.infer<typeof touchSchema> {
  const files = [...filesOf(session)].filter((path) => !isHidden(path));
  const symbols = changesOf(session)
    .symbols.filter(({ path }) => path === undefined || !isHidden(path))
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
  reader: Session,
  other: Session,
  rules: Rules,
): z.infer<typeof neighbourSchema> {
  const { id, label, mission_id, branch, intent } = other;
  return {
    session_id: id,
    label,
    status: statusOf(other),
    mission_id,
    repository: repositoryOf(other, rules.repositories) ?? null,
    branch,
    intent,
    ...touchedBy(other, rules.isSecret),
    shared_files: sharedFiles(reader, other, rules).slice(0, MAX_LISTED),
  };
}

/** The live sessions that a report concerns. */
export function affectedBy(
  author: Session,
  { symbols }: Footprint,
  neighbours: readonly Session[],
  rules: Rules,
): { session_id: number; symbols: string[]; files: string[] }[] {
  return neighbours
    .filter(isLive)
    .map((reader) => ({
      session_id: reader.id,
      symbols: contractChangesFor(reader, author, symbols, rules).map(({ symbol }) => symbol),
      files: sharedFiles(author, reader, rules).slice(0, MAX_LISTED),
    }))
    .filter(({ symbols, files }) => symbols.length + files.length > 0);
}

/** A push to a branch that both are on is the work of either. */
export function changesApart(session: Session, other: Session): Footprint {
  const pushes = (session.pushes ?? []).filter(({ branch }) => !other.branches.includes(branch));
  return changesOf({ ...session, pushes });
}

/** The files that both have changed. */
export function sharedFiles(session: Session, other: Session, rules: Rules): string[] {
  const pathsOf = ({ files }: Footprint): string[] => files.map(({ path }) => path);
  const own = new Set(pathsOf(changesApart(session, other)));
  if (own.size === 0 || !areInOneRepository(session, other, rules.repositories)) return [];
  return pathsOf(changesApart(other, session)).filter(
    (path) => own.has(path) && !rules.isSecret(path),
  );
}

function indexesOf(
  session: Session,
  { repositories }: Pick<Rules, "repositories">,
): RepositoryIndex[] {
  const own = repositoryOf(session, repositories);
  return repositories.filter(({ name }) => name === (own ?? name)).map(({ index }) => index);
}

function isReshapingMuch(session: Session): boolean {
  return changesOf(session).symbols.filter(changesShape).length > MAX_LISTED;
}

/** The first changes of shape among `symbols` that the reader's files use, or hold themselves. */
export function contractChangesFor(
  reader: Session,
  author: Session,
  symbols: readonly ChangedSymbol[],
  rules: Pick<Rules, "repositories" | "isSecret">,
): ContractChange[] {
  const reshaped = symbols.filter(
    (symbol) => changesShape(symbol) && !rules.isSecret(symbol.path ?? ""),
  );
  if (reshaped.length === 0) return [];
  const own = filesOf(reader);
  if (own.size === 0) return [];
  const across = changesAcross(reader, author, reshaped, own, rules.repositories).slice(
    0,
    MAX_LISTED,
  );
  if (!areInOneRepository(reader, author, rules.repositories)) return across;
  const indexes = indexesOf(reader, rules);
  const finders = indexes.map((index) => importersAmong(index, own));
  const users = indexes.map((index) => usesAmong(index, own));
  const changes: ContractChange[] = [...across];
  let searches = 0;
  for (const symbol of reshaped) {
    if (changes.length === MAX_LISTED) break;
    if (routeNamed(symbol.symbol)) continue;
    const files = new Set([
      ...(symbol.path !== undefined && own.has(symbol.path) ? [symbol.path] : []),
      ...finders.flatMap((importersOf) => importersOf(symbol)),
    ]);
    // A method can be called on a value whose type the file never imports.
    for (const { mayBeUsed, usesOf } of users) {
      if (searches >= MAX_LISTED || !mayBeUsed(symbol)) continue;
      searches++;
      for (const { path, certain } of usesOf(symbol)) if (certain) files.add(path);
    }
    if (files.size === 0) continue;
    changes.push({
      session_id: author.id,
      symbol: symbol.symbol,
      path: symbol.path ?? null,
      change_kind: symbol.change_kind,
      contract_detail: symbol.contract_detail ?? null,
      your_files: [...files].slice(0, MAX_LISTED),
    });
  }
  return changes;
}

/** Gives the lines on which the reader's files use a changed symbol. */
export function linesFinder(
  reader: Session,
  rules: Rules,
): (change: ContractChange) => ContractChange["uses"] {
  let users: ReturnType<typeof usesAmong>[] | undefined;
  return ({ symbol, path, your_files }) => {
    users ??= indexesOf(reader, rules).map((index) => usesAmong(index, filesOf(reader)));
    const lines = users
      .flatMap(({ usesOf }) => usesOf({ symbol, path: path ?? undefined }))
      .filter((use) => your_files.includes(use.path))
      .map(({ path, line }) => [`${path}:${line}`, { path, line }] as const);
    return [...new Map(lines).values()].slice(0, MAX_LISTED);
  };
}

/** A file whose imports are not known is in no `contractChangesFor`, so both sides are told. */
export function importGaps(
  session: Session,
  neighbours: readonly Session[],
  repositories: readonly NamedRepository[],
): string[] {
  const reshapes = (each: Session): boolean => changesOf(each).symbols.some(changesShape);
  const readers = [
    ...(neighbours.some(reshapes) ? [session] : []),
    ...(reshapes(session) ? neighbours : []),
  ];
  const paths = new Set(readers.flatMap((reader) => [...filesOf(reader)]));
  const isCut = (each: Session): boolean =>
    isReshapingMuch(each) && areInOneRepository(session, each, repositories);
  return [
    ...repositories.flatMap(({ index }) => unknownImportsAmong(index, paths)),
    ...neighbours
      .filter(isCut)
      .map(
        ({ id }) =>
          `Session ${id} has changed more than ${MAX_LISTED} contracts. You are told of the first ${MAX_LISTED} that you use.`,
      ),
  ];
}
