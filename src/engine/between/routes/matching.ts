// Which route a call means. Either side may lack a prefix that a base URL or a proxy supplies.
import { append } from "../../../model/lists.js";
import { depthOf, folderOf, foldersAbove, isInside } from "../../../model/paths.js";
import { remembered, rememberedTogether } from "../../../model/remember.js";
import { ANY_METHOD, BASE_WORD, UNKNOWN_HOST } from "../../../model/routes.js";
import { nearestTo } from "../../languages/nearest.js";
import { type Call, type Route, type RouteTable, shapeOfPath } from "./table.js";

export interface Match {
  readonly call: Call;
  readonly route: Route;
  /** How many words of the two paths agree, other than those of a base. */
  readonly words: number;
  /** How many words of the call stand where the route has a parameter. */
  readonly guesses: number;
  /** The paths agree from their start, or after a base URL that the caller declares. */
  readonly isWhole: boolean;
  /** The start of the route's path that the call leaves out. */
  readonly base: string;
}

const LONGEST_BASE = 4;
const LOCAL_HOST = /^[^.]*$|^[\d.]+$|\.(?:local|localhost|internal|svc|test)$/;
/** Their paths look like anyone's. */
const PUBLIC_API =
  /(?:^|\.)(?:github|githubusercontent|gitlab|google|googleapis|microsoft|microsoftonline|amazonaws|stripe|slack|discord|twitter|facebook|openai|anthropic|twilio|paypal|spotify|reddit|typicode|httpbin)\.\w+$/;

interface Node {
  readonly next: Map<string, Node>;
  /** Each with the start of its path that is left out. */
  readonly ends: { readonly route: Route; readonly base: readonly string[] }[];
}

function segmentsOf(path: string): string[] {
  return path
    .toLowerCase()
    .replace(/\.json$/, "")
    .split("/")
    .slice(1);
}

const treeOf = remembered((routes: readonly Route[]): Node => {
  const root: Node = { next: new Map(), ends: [] };
  for (const route of routes) {
    const segments = segmentsOf(route.path);
    for (let start = 0; start <= LONGEST_BASE && start < segments.length; start++) {
      const end = { route, base: segments.slice(0, start) };
      let node = root;
      for (const segment of segments.slice(start)) {
        if (segment.endsWith("?")) node.ends.push(end);
        const key = segment[0] === ":" ? ":" : segment;
        if (!node.next.has(key)) node.next.set(key, { next: new Map(), ends: [] });
        node = node.next.get(key)!;
        if (key === "*") break;
      }
      node.ends.push(end);
    }
  }
  return root;
});

/** A parameter after such a word is the version. */
function isUsualBase(segments: readonly string[]): boolean {
  return segments.every(
    (segment, at) => BASE_WORD.test(segment) || (at > 0 && /^:(?:api_?)?ver/.test(segment)),
  );
}

export function agreeOnMethod(called: string, served: string): boolean {
  return (
    [served, ANY_METHOD].includes(called) ||
    served === ANY_METHOD ||
    (called === "HEAD" && served === "GET")
  );
}

function matchesOf(call: Call, routes: readonly Route[], bases: ReadonlySet<string>): Match[] {
  const segments = segmentsOf(call.path);
  const matches: Match[] = [];
  const walk = (
    node: Node | undefined,
    start: number,
    at: number,
    words: number,
    guesses: number,
  ): void => {
    if (node === undefined) return;
    const segment = segments[at];
    if (segment !== undefined) {
      const isWord = segment !== ":";
      if (isWord)
        walk(
          node.next.get(segment),
          start,
          at + 1,
          words + Number(!BASE_WORD.test(segment)),
          guesses,
        );
      walk(node.next.get(":"), start, at + 1, words, guesses + Number(isWord));
      walk(node.next.get("*"), start, segments.length, words, guesses + 1);
      return;
    }
    if (words === 0 || guesses > words) return;
    for (const { route, base } of node.ends) {
      if (!agreeOnMethod(call.method, route.method) || (start > 0 && base.length > 0)) continue;
      const written = base.map((word) => `/${word}`).join("");
      // What stands before the path of a call with an unknown base is not known to be nothing.
      const isPlain = base.length === 0 && call.host !== UNKNOWN_HOST;
      const isWhole = start === 0 && (isPlain || bases.has(written));
      if (isWhole || isUsualBase(base))
        matches.push({ call, route, words, guesses, isWhole, base: written });
    }
  };
  for (let start = 0; start === 0 || BASE_WORD.test(segments[start - 1] ?? ""); start++)
    walk(treeOf(routes), start, start, 0, 0);
  return matches;
}

/** Positive when the first is the more specific. */
function compareMatches(left: Match, right: Match): number {
  return left.words - right.words || right.guesses - left.guesses;
}

function bestAmong<Item>(
  items: readonly Item[],
  compare: (left: Item, right: Item) => number,
): Item[] {
  const best = items.reduce((one, other) => (compare(other, one) > 0 ? other : one), items[0]!);
  return items.filter((item) => compare(item, best) === 0);
}

function isBeside({ file }: Route, caller: string): boolean {
  const shared = foldersAbove(file).find((folder) => isInside(folder, caller))!;
  return shared === folderOf(file) || (shared !== "" && depthOf(shared) > 1);
}

function bestFor(call: Call, caller: RouteTable, server: RouteTable): Match[] {
  const all = matchesOf(call, server.routes, caller.bases).filter(
    ({ route }) => !route.isSample || (caller === server && isBeside(route, call.file)),
  );
  const best = bestAmong(
    all,
    (left, right) => compareMatches(left, right) || Number(left.isWhole) - Number(right.isWhole),
  );
  const files =
    caller === server
      ? nearestTo(
          call.file,
          best.map(({ route }) => route.file),
        )
      : undefined;
  const near = best.filter(({ route }) => files?.includes(route.file) ?? true);
  const distinct = [...new Map(near.map((match) => [match.route, match])).values()];
  // A handler that calls its own path calls another server.
  return distinct.filter(({ route }) => caller !== server || route.file !== call.file);
}

/** Where a path is served below several bases, a file means the one that its other calls fit. */
function settleBases(matches: Map<Call, Match[]>): void {
  const votes = new Map<string, number>();
  const keyOf = ({ call, base }: Match): string => `${call.file}\0${base}`;
  for (const fitting of matches.values())
    for (const key of new Set(fitting.map(keyOf))) votes.set(key, (votes.get(key) ?? 0) + 1);
  for (const [call, fitting] of matches)
    matches.set(
      call,
      bestAmong(fitting, (left, right) => votes.get(keyOf(left))! - votes.get(keyOf(right))!),
    );
}

/** A host is the server's when most paths that are asked of it are served there. */
function hostsServed(
  matches: ReadonlyMap<Call, readonly Match[]>,
  calls: readonly Call[],
): Set<string> {
  const byHost = new Map<string, Call[]>();
  for (const call of calls) if (call.host !== undefined) append(byHost, call.host, call);
  const pathsOf = (some: readonly Call[]): number => new Set(some.map(({ path }) => path)).size;
  const served = [...byHost].filter(([host, asked]) => {
    if (host === UNKNOWN_HOST || LOCAL_HOST.test(host)) return true;
    const found = asked.filter((call) => matches.has(call));
    const isTelling = (call: Call): boolean =>
      matches.get(call)!.some(({ guesses }) => guesses === 0);
    return !PUBLIC_API.test(host) && pathsOf(found) * 2 >= pathsOf(asked) && found.some(isTelling);
  });
  return new Set(served.map(([host]) => host));
}

/** By call, the server's routes that fit it best. */
export const matchesBetween = rememberedTogether(
  ([caller, server]: readonly [RouteTable, RouteTable]): ReadonlyMap<Call, readonly Match[]> => {
    const matches = new Map<Call, Match[]>();
    for (const call of server.routes.length > 0 ? caller.calls : []) {
      const best = bestFor(call, caller, server);
      if (best.length > 0) matches.set(call, best);
    }
    settleBases(matches);
    const hosts = hostsServed(matches, caller.calls);
    return new Map([...matches].filter(([{ host }]) => host === undefined || hosts.has(host)));
  },
);

interface ServedBy extends Match {
  readonly server: RouteTable;
}

/** For each of the caller's calls, the best routes of all the servers. The caller is one of them. */
export function matchesAmong(caller: RouteTable, servers: readonly RouteTable[]): ServedBy[][] {
  const byCall = new Map<Call, ServedBy[]>();
  for (const server of caller.calls.length > 0 ? servers : [])
    for (const [call, matches] of matchesBetween([caller, server]))
      for (const match of matches) append(byCall, call, { ...match, server });
  return [...byCall].map(([{ host, isTest }, all]) => {
    const best = bestAmong(all, compareMatches);
    const own = (isTest ? all : best).filter(({ server }) => server === caller);
    return own.length > 0 && (isTest || host === undefined) ? own : best;
  });
}

/** The calls that would mean one of these routes, if `server` still had them. */
export function callsLeftBy(
  routes: readonly Route[],
  caller: RouteTable,
  servers: readonly RouteTable[],
  server = caller,
): Match[] {
  const lost = new Set(routes);
  // A report may leave out the prefix under which the index still has the route.
  const isLost = (served: Route): boolean =>
    routes.some(({ method, path }) => {
      const [all, end] = [segmentsOf(shapeOfPath(served.path)), segmentsOf(shapeOfPath(path))];
      const base = all.slice(0, all.length - end.length);
      return (
        method === served.method &&
        isUsualBase(base) &&
        [...base, ...end].join("/") === all.join("/")
      );
    });
  const others = server.routes.filter((served) => !isLost(served));
  const whole = { ...server, routes: [...routes, ...others] };
  const tables = [whole, ...servers.filter((table) => table !== server)];
  return matchesAmong(server === caller ? whole : caller, tables)
    .flat()
    .filter(({ route }) => lost.has(route));
}
