// Where a session's files use what another has changed, by a route or from another repository.
import { Links, pathAt, Together } from "../../../engine/between/links.js";
import { definitionAround, routeNamed } from "../../../engine/between/routes/lookup.js";
import { callsLeftBy } from "../../../engine/between/routes/matching.js";
import { type Call, type Route, routeTableOf } from "../../../engine/between/routes/table.js";
import type { NamedRepository } from "../../../engine/selection/selection.js";
import { fullNameOf } from "../../../engine/symbols/uses.js";
import type { ChangedSymbol } from "../../../protocol/sessions/inputs.js";
import type { ContractChange } from "../../../protocol/sessions/neighbours.js";
import type { Session } from "../session.js";
import { importersAmong, usesAmong } from "./importers.js";
import { repositoryOf } from "./place.js";

interface Concern {
  readonly symbol: ChangedSymbol;
  readonly files: readonly string[];
  readonly uses: readonly { path: string; line: number }[];
  readonly certain: boolean;
}

interface Sides {
  readonly repositories: readonly NamedRepository[];
  readonly author: NamedRepository;
  readonly reader: NamedRepository;
  /** The reader's files. */
  readonly paths: ReadonlySet<string>;
}

/** Each binds names, so a large change has its lines found for the first few symbols alone. */
const MOST_SEARCHES = 50;
const MOST_PLACES = 50;

function concernOf(
  symbol: ChangedSymbol,
  files: readonly string[],
  places: Concern["uses"],
  certain: boolean,
): Concern[] {
  const uses = [
    ...new Map(places.map(({ path, line }) => [`${path}:${line}`, { path, line }])).values(),
  ];
  const all = [...new Set([...files, ...uses.map(({ path }) => path)])];
  return all.length === 0 ? [] : [{ symbol, files: all, uses, certain }];
}

/** A client keeps its calls in one file, so whoever uses the function around a call is told too. */
function routeConcerns(
  { repositories, author, reader, paths }: Sides,
  symbols: readonly ChangedSymbol[],
): Concern[] {
  const changed = new Map<Route, ChangedSymbol>();
  for (const symbol of symbols) {
    const named = routeNamed(symbol.symbol);
    const place = { file: symbol.path ?? "", line: 1, endLine: 1, mountedIn: [], isSample: false };
    if (named) changed.set({ ...named, ...place }, symbol);
  }
  if (changed.size === 0) return [];
  const tables = repositories.map(({ index }) => routeTableOf(index));
  const caller = routeTableOf(reader.index);
  const matches = callsLeftBy([...changed.keys()], caller, tables, routeTableOf(author.index));
  const { usesOf } = usesAmong(reader.index, paths);
  let searches = 0;
  const placesOf = (call: Call): Concern["uses"] => {
    if (paths.has(call.file)) return [{ path: call.file, line: call.line }];
    const around = definitionAround(reader.index, call);
    if (around === undefined || searches++ >= MOST_SEARCHES) return [];
    const importers = new Set(
      reader.index
        .linksTo(reader.index.fileAt(call.file)!)
        .map(({ file }) => reader.index.files[file]!.path),
    );
    return usesOf({ symbol: fullNameOf(around), path: call.file }).filter(
      ({ certain, kind, path }) => kind !== "import" && (certain || importers.has(path)),
    );
  };
  return [...changed].flatMap(([route, symbol]) => {
    const calls = matches.filter((match) => match.route === route).map(({ call }) => call);
    return concernOf(symbol, [], calls.flatMap(placesOf), false);
  });
}

function packageConcerns(
  { repositories, author, reader, paths }: Sides,
  symbols: readonly ChangedSymbol[],
): Concern[] {
  const links = new Links(repositories);
  const users = links.importersOf(author);
  if (!users.includes(reader)) return [];
  const together = new Together(users);
  const imports = links.importsOf(reader).filter(({ to }) => to.repository === author);
  const importing = new Set(imports.map(({ from }) => pathAt(from)));
  const isContested = imports.some(({ rivals }) => rivals.length > 0);
  const own = new Set([...paths].map((path) => together.pathOf(reader, path)));
  const importersOf = importersAmong(together.index, own);
  const { mayBeUsed, usesOf } = usesAmong(together.index, own);
  const atHome = (path: string): string => together.placeOf(path).path;
  let searches = 0;
  return symbols.flatMap((symbol) => {
    if (routeNamed(symbol.symbol)) return [];
    const there = { ...symbol, path: symbol.path && together.pathOf(author, symbol.path) };
    // Without a path it would be looked for in the reader's own repository too.
    const files = importersOf(there)
      .map(atHome)
      .filter((path) => symbol.path !== undefined || importing.has(path));
    const isGone = symbol.path !== undefined && !isDefined(author, symbol);
    const isSought = (files.length > 0 || isGone || mayBeUsed(there)) && searches++ < MOST_SEARCHES;
    // Once the change is in the author's index, only its name can tell who used it.
    const found = isSought ? usesOf(isGone ? { symbol: symbol.symbol } : there) : [];
    const uses = found
      .map((use) => ({ ...use, path: atHome(use.path) }))
      .filter(
        ({ path, certain }) => certain || files.includes(path) || (isGone && importing.has(path)),
      );
    return concernOf(symbol, files, uses, !isContested);
  });
}

function isDefined({ index }: NamedRepository, { symbol, path = "" }: ChangedSymbol): boolean {
  const file = index.fileAt(path);
  const name = symbol.split(/::|[.#\\]/).at(-1);
  return file !== undefined && index.definitions(file).some((each) => each.name === name);
}

/** Those of the author's changes of shape that reach the reader's `paths` in either way. */
export function changesAcross(
  readerSession: Session,
  authorSession: Session,
  symbols: readonly ChangedSymbol[],
  paths: ReadonlySet<string>,
  repositories: readonly NamedRepository[],
): ContractChange[] {
  const [reader, author] = [readerSession, authorSession].map((session) => {
    const name = repositoryOf(session, repositories);
    return repositories.find((each) => each.name === name);
  });
  if (reader === undefined || author === undefined) return [];
  const sides = { repositories, author, reader, paths };
  const between = author !== reader && {
    repository: author.name,
    commit: author.index.commit,
    your_repository: reader.name,
    your_commit: reader.index.commit,
  };
  const concerns = [
    ...routeConcerns(sides, symbols),
    ...(between ? packageConcerns(sides, symbols) : []),
  ];
  return concerns.map(({ symbol, files, uses, certain }) => ({
    session_id: authorSession.id,
    symbol: symbol.symbol,
    path: symbol.path ?? null,
    change_kind: symbol.change_kind,
    contract_detail: symbol.contract_detail ?? null,
    your_files: files.slice(0, MOST_PLACES),
    uses: uses.slice(0, MOST_PLACES),
    certain,
    ...(between && { between }),
  }));
}
