// What the sessions of one workspace know of one another.
import type { z } from "zod";
import { routeNamed } from "../../engine/between/routes/lookup.js";
import { unknownImportsAmong } from "../../engine/graph/gaps.js";
import type { NamedRepository } from "../../engine/selection/selection.js";
import type { Use } from "../../model/answers.js";
import { once } from "../../model/remember.js";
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
  const readers = neighbours.filter(isLive);
  const search = searchIn(readers);
  return readers
    .map((reader) => ({
      session_id: reader.id,
      symbols: concernsOf(
        reader,
        rules,
        search,
      )(author, symbols).map(({ change }) => change.symbol),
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

type Search = (index: RepositoryIndex, symbol: ChangedSymbol) => Use[];

/** Binding names costs the most, so each symbol is sought once, in the files of all the readers. */
export function searchIn(readers: readonly Session[]): Search {
  const searchOf = once((index: RepositoryIndex) => {
    const paths = new Set(readers.flatMap((reader) => [...filesOf(reader)]));
    return once(usesAmong(index, paths).usesOf);
  });
  return (index, symbol) => searchOf(index)(symbol);
}

interface Concern {
  readonly change: Omit<ContractChange, "your_files" | "uses">;
  /** Asked only of a change that the reader has yet to be told of. */
  readonly places: () => Pick<ContractChange, "your_files" | "uses">;
}

/** Gives the first changes of shape among `symbols` that the reader's files use, or hold themselves. */
export function concernsOf(
  reader: Session,
  rules: Pick<Rules, "repositories" | "isSecret">,
  search: Search,
): (author: Session, symbols: readonly ChangedSymbol[]) => Concern[] {
  const own = filesOf(reader);
  const indexes = indexesOf(reader, rules);
  const findersIn = once((index: RepositoryIndex) => ({
    importersOf: importersAmong(index, own),
    mayBeUsed: usesAmong(index, own).mayBeUsed,
  }));
  const usesOf = (symbol: ChangedSymbol, where = indexes): Use[] =>
    where.flatMap((index) => search(index, symbol)).filter(({ path }) => own.has(path));
  // A method can be called on a value whose type the file never imports.
  const mayCall = (symbol: ChangedSymbol): RepositoryIndex[] =>
    indexes.filter((index) => findersIn(index).mayBeUsed(symbol));
  const callersOf = (symbol: ChangedSymbol): string[] =>
    usesOf(symbol, mayCall(symbol)).flatMap(({ path, certain }) => (certain ? path : []));
  const placesOf = (symbol: ChangedSymbol, importers: string[]): ReturnType<Concern["places"]> => {
    const your_files = [...new Set([...importers, ...callersOf(symbol)])].slice(0, MAX_LISTED);
    const lines = usesOf(symbol)
      .filter(({ path }) => your_files.includes(path))
      .map(({ path, line }) => [`${path}:${line}`, { path, line }] as const);
    return { your_files, uses: [...new Map(lines).values()].slice(0, MAX_LISTED) };
  };

  return (author, symbols) => {
    const reshaped = symbols.filter(
      (symbol) => changesShape(symbol) && !rules.isSecret(symbol.path ?? ""),
    );
    if (reshaped.length === 0 || own.size === 0) return [];
    const concerns = changesAcross(reader, author, reshaped, own, rules.repositories)
      .slice(0, MAX_LISTED)
      .map(({ your_files, uses, ...change }): Concern => ({
        change,
        places: () => ({ your_files, uses }),
      }));
    if (!areInOneRepository(reader, author, rules.repositories)) return concerns;
    let searches = 0;
    for (const symbol of reshaped) {
      if (concerns.length === MAX_LISTED) break;
      if (routeNamed(symbol.symbol)) continue;
      const importers = [
        ...(symbol.path !== undefined && own.has(symbol.path) ? [symbol.path] : []),
        ...indexes.flatMap((index) => findersIn(index).importersOf(symbol)),
      ];
      if (importers.length === 0) {
        if (searches >= MAX_LISTED || mayCall(symbol).length === 0) continue;
        searches++;
        if (callersOf(symbol).length === 0) continue;
      }
      const change = {
        session_id: author.id,
        symbol: symbol.symbol,
        path: symbol.path ?? null,
        change_kind: symbol.change_kind,
        contract_detail: symbol.contract_detail ?? null,
      };
      concerns.push({ change, places: () => placesOf(symbol, importers) });
    }
    return concerns;
  };
}

/** A file whose imports are not known is in no `concernsOf`, so both sides are told. */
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
