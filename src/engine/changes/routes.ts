// The routes that a change takes away, with their callers in the same repository.
import type { SymbolChange } from "../../model/changes.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { ANY_METHOD } from "../../model/routes.js";
import { useOfCall } from "../between/routes/lookup.js";
import { callsLeftBy } from "../between/routes/matching.js";
import {
  mayServe,
  nameOfRoute,
  type Route,
  routeTableOf,
  shapeOfPath,
} from "../between/routes/table.js";
import { type ChangedFile, describeFile } from "./files.js";
import { fileOf, type States } from "./states.js";

const keyOf = (method: string, { path }: Route): string => `${method} ${shapeOfPath(path)}`;

function mayRoute(index: RepositoryIndex, version: ChangedFile["before"]): boolean {
  const file = fileOf(index, version);
  return file !== undefined && mayServe(index, file);
}

/** `files` are those whose both versions were read. */
export function routesRemoved(states: States, files: readonly ChangedFile[]): SymbolChange[] {
  const routing = files.filter(
    ({ before, after }) => mayRoute(states.before, before) || mayRoute(states.after, after),
  );
  if (routing.length === 0) return [];
  const [before, after] = [routeTableOf(states.before), routeTableOf(states.after)];
  const served = after.routes.filter(({ isSample }) => !isSample);
  const kept = new Set(served.map((route) => keyOf(route.method, route)));
  const paths = new Set(served.map(({ path }) => shapeOfPath(path)));
  const isKept = (route: Route): boolean =>
    route.method === ANY_METHOD
      ? paths.has(shapeOfPath(route.path))
      : kept.has(keyOf(route.method, route)) || kept.has(keyOf(ANY_METHOD, route));
  const gone = before.routes.filter((route) => !route.isSample && !isKept(route));
  const earlier = new Set(before.routes.map(nameOfRoute));
  const added = served.filter((route) => !earlier.has(nameOfRoute(route)));
  const changed = new Map(files.map((file) => [file.before?.path, file]));
  const left = callsLeftBy(gone, after, [after]);

  return [...new Map(gone.map((route) => [nameOfRoute(route), route]))].flatMap(
    ([symbol, route]) => {
      const own = changed.get(route.file);
      // Its own file could not be read, so the route may still be there.
      if (!own && states.after.files[states.after.fileAt(route.file) ?? -1]?.degraded) return [];
      const cause =
        own ?? route.mountedIn.flatMap((path) => changed.get(path) ?? [])[0] ?? routing[0]!;
      const heir = added.find(
        ({ file, line, method }) =>
          file === (own?.path ?? route.file) &&
          method === route.method &&
          line === (own?.alignment?.kept[route.line] || route.line),
      );
      const uses = left
        .filter((match) => nameOfRoute(match.route) === symbol)
        .map(({ call }) => useOfCall(states.after, call));
      return {
        path: cause.path,
        symbol,
        kind: "route",
        line: own ? route.line : (describeFile(cause).line ?? 1),
        change_kind: heir ? "renamed" : "removed",
        contract_changed: true,
        contract_detail: heir ? `is now ${nameOfRoute(heir)}` : "no longer served",
        ...(heir && { renamed_to: nameOfRoute(heir) }),
        uses_not_updated: uses,
      };
    },
  );
}
