// Routes as someone names them, and those that a symbol helps to answer.
import type { DefinedSymbol, Use } from "../../../model/answers.js";
import { MadebookError } from "../../../model/errors.js";
import type { Definition } from "../../../model/facts.js";
import { append } from "../../../model/lists.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";
import { ANY_METHOD } from "../../../model/routes.js";
import { clipped, someOf } from "../../../model/wording.js";
import { servedPath } from "../../conventions/routes/paths.js";
import { placeAt } from "../../graph/places.js";
import { withoutSecrets } from "../../secrets/typed.js";
import { fullNameOf } from "../../symbols/uses.js";
import { agreeOnMethod } from "./matching.js";
import {
  type Call,
  mayServe,
  nameOfRoute,
  type Route,
  routeTableOf,
  shapeOfPath,
} from "./table.js";

type Named = Pick<Route, "method" | "path">;

const ROUTE_NAME = /^(?:(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY)\s+)?(\/\S*)$/i;
const MOST_SUGGESTIONS = 5;

/** Undefined for a name that is not written like `GET /articles/{slug}`. */
export function routeNamed(typed: string): Named | undefined {
  const [, method = ANY_METHOD, written] = ROUTE_NAME.exec(typed.trim()) ?? [];
  const path = written === undefined ? undefined : servedPath(written);
  return path === undefined ? undefined : { method: method.toUpperCase(), path };
}

/** Those with that whole path, or else with that end. Throws when there is none. */
export function routesNamed(index: RepositoryIndex, named: Named, within?: string): Route[] {
  const place = within === undefined ? undefined : placeAt(index, within);
  const shape = shapeOfPath(named.path);
  const all = routeTableOf(index).routes.filter(
    ({ file }) => !place?.path || file === place.path || file.startsWith(`${place.path}/`),
  );
  const ending = all.filter(
    ({ path }) => shapeOfPath(path).endsWith(shape) && (shape !== "" || path === ""),
  );
  const fitting = ending.filter(({ method }) => agreeOnMethod(named.method, method));
  const whole = fitting.filter(({ path }) => shapeOfPath(path) === shape);
  if (fitting.length > 0) return whole.length > 0 ? whole : fitting;
  const word = shape.split("/").findLast((segment) => /^\w/.test(segment));
  const near =
    ending.length > 0 ? ending : all.filter(({ path }) => word && shapeOfPath(path).includes(word));
  const advice =
    near.length > 0
      ? ` It serves ${someOf([...new Set(near.map(nameOfRoute))], MOST_SUGGESTIONS)}.`
      : "";
  const message = `The repository serves no route ${JSON.stringify(clipped(nameOfRoute(named), 100))}.${advice}`;
  throw new MadebookError("invalid-input", withoutSecrets(message));
}

export function definitionOfRoute(route: Route): DefinedSymbol {
  return {
    path: route.file,
    name: nameOfRoute(route),
    kind: "route",
    line: route.line,
    container: null,
  };
}

/** The routes in whose lines one of the places lies. */
export function routesAround(
  index: RepositoryIndex,
  places: readonly { path: string; line: number }[],
): Route[] {
  const lines = new Map<string, number[]>();
  for (const { path, line } of places) append(lines, path, line);
  if (![...lines.keys()].some((path) => mayServe(index, index.fileAt(path)!))) return [];
  return routeTableOf(index).routes.filter(({ file, line, endLine }) =>
    lines.get(file)?.some((each) => each >= line && each <= endLine),
  );
}

export function definitionAround(
  index: RepositoryIndex,
  { file, line }: Call,
): Definition | undefined {
  return index
    .definitions(index.fileAt(file)!)
    .findLast((each) => each.line <= line && each.endLine >= line);
}

export function useOfCall(index: RepositoryIndex, call: Call): Use {
  const around = definitionAround(index, call);
  return {
    path: call.file,
    line: call.line,
    kind: "call",
    in: around ? fullNameOf(around) : null,
    certain: false,
  };
}
