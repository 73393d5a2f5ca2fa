// All that one repository serves and calls, with the prefixes joined.
import type { FileId } from "../../../model/files.js";
import { remembered, rememberedByFile } from "../../../model/remember.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";
import {
  type CallFact,
  HAS_ROUTES,
  type RouteFact,
  type ServedFact,
} from "../../../model/routes.js";
import { DECLARES_FIELD } from "../../snapshot/documents.js";
import { mayBeRouteFile, routesByPlace } from "./file-routes.js";
import { References } from "./references.js";
import { Routers } from "./routers.js";

export interface Route extends Omit<ServedFact, "role" | "router" | "isAbove"> {
  readonly file: string;
  /** The other files that give a part of its path. */
  readonly mountedIn: readonly string[];
  /** A test's or an example's, which only the code beside it calls. */
  readonly isSample: boolean;
}

export interface Call extends Omit<CallFact, "role"> {
  readonly file: string;
  readonly isTest: boolean;
}

/** Plain values, which keep no index alive. Each list is in path order. */
export interface RouteTable {
  readonly routes: readonly Route[];
  readonly calls: readonly Call[];
  readonly bases: ReadonlySet<string>;
}

export function nameOfRoute({ method, path }: Pick<Route, "method" | "path">): string {
  return `${method} ${path || "/"}`;
}

/** A path without the names of its parameters, which no caller sees. */
export function shapeOfPath(path: string): string {
  return path.toLowerCase().replace(/\/:\w*/g, "/:");
}

const filesWithFacts = remembered(
  (index: RepositoryIndex) =>
    new Set(index.words.inField(DECLARES_FIELD, HAS_ROUTES).units.toSorted()),
);

/** Whether it has a part in any route. Most questions need no table, which costs far more. */
export function mayServe(index: RepositoryIndex, file: FileId): boolean {
  if (mayBeRouteFile(index.files[file]!.path)) return true;
  const facts = filesWithFacts(index).has(file) ? index.linkage(file).routes : undefined;
  return facts?.some(({ role }) => role !== "calls" && role !== "base") ?? false;
}

function factsByFile(index: RepositoryIndex): Map<FileId, readonly RouteFact[]> {
  const files = [...filesWithFacts(index)];
  return new Map(
    files
      .filter((file) => index.files[file]!.origin !== "vendored")
      .map((file) => [file, index.linkage(file).routes ?? []]),
  );
}

function placeOf(index: RepositoryIndex, file: FileId): Pick<Route, "file" | "isSample"> {
  const { path, role } = index.files[file]!;
  return { file: path, isSample: role !== "source" && role !== "config" };
}

function servedIn(
  index: RepositoryIndex,
  file: FileId,
  facts: readonly RouteFact[],
  routers: Routers,
): Route[] {
  const served = facts.filter((fact) => fact.role === "serves");
  const functions = (served.length > 0 ? index.definitions(file) : []).filter(({ kind }) =>
    /function|method/.test(kind),
  );
  return served.flatMap(({ method, path, router, line, endLine, handler, isAbove }) => {
    // The function below an annotation is part of the route.
    const below =
      isAbove && functions.findLast((each) => each.line <= endLine && each.endLine >= endLine);
    return routers.mountingsOf(file, router).map(({ prefix, files }) => ({
      ...placeOf(index, file),
      method,
      path: prefix + path,
      line,
      endLine: below?.endLine ?? endLine,
      ...(handler && { handler }),
      mountedIn: files.filter((each) => each !== file).map((each) => index.files[each]!.path),
    }));
  });
}

function servedByPlace(index: RepositoryIndex, file: FileId): Route[] {
  return routesByPlace(index, file).map(({ method, path, exported }) => {
    const definition = index.definitions(file).find(({ name }) => name === exported);
    const { line = 1, endLine = index.files[file]!.lines } = definition ?? {};
    return { ...placeOf(index, file), method, path, line, endLine, mountedIn: [] };
  });
}

export const routeTableOf = remembered((index: RepositoryIndex): RouteTable => {
  const all = factsByFile(index);
  const routers = new Routers(index, all);
  const routes = index.files.flatMap(({ path }, file) => {
    const facts = all.get(file);
    const written = facts ? servedIn(index, file, facts, routers) : [];
    return mayBeRouteFile(path) && written.length === 0 ? servedByPlace(index, file) : written;
  });
  const calls: Call[] = [];
  const bases = new Set<string>();
  for (const [file, facts] of all) {
    const { path, role } = index.files[file]!;
    for (const fact of facts) {
      if (fact.role === "base") bases.add(fact.path.toLowerCase());
      if (fact.role === "calls") calls.push({ ...fact, file: path, isTest: role === "test" });
    }
  }
  return { routes, calls, bases };
});

const handlersIn = rememberedByFile((index: RepositoryIndex, file) => {
  const references = new References(index);
  const handlers = new Map<string, FileId>();
  for (const fact of index.linkage(file).routes ?? []) {
    if (fact.role !== "serves" || !fact.handler || handlers.has(fact.handler.name)) continue;
    const found = references.follow(file, fact.handler, fact)?.file;
    if (found !== undefined && found !== file) handlers.set(fact.handler.name, found);
  }
  return handlers;
});

/** The file of the code that answers, where that is another than the route's own. */
export function handlerOf(index: RepositoryIndex, { file, handler }: Route): FileId | undefined {
  return handler && handlersIn(index, index.fileAt(file)!).get(handler.name);
}

/** The files to which this one hands its routes. */
export function handlersOfFile(index: RepositoryIndex, file: FileId): Set<FileId> {
  return new Set(handlersIn(index, file).values());
}
