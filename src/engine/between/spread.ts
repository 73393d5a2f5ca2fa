// How far a change reaches: by imports, and then by the calls of the routes that it has reached.
import type { FileId } from "../../model/files.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { spreadOf, type Step } from "../graph/impact.js";
import type { End, Member, RouteLink } from "./links.js";
import { handlerOf, handlersOfFile, mayServe } from "./routes/table.js";

/** An index of one repository or of several, with the links that it does not hold. */
export interface Ground {
  readonly index: RepositoryIndex;
  calls(): readonly RouteLink<Member>[];
  fileOf(end: End<Member>): FileId;
  /** Whether the one file's import of the other could mean another repository. */
  isContested(from: FileId, to: FileId): boolean;
}

type Distances = ReadonlyMap<FileId, number>;

/** The reached file by which a change gets to the route, if any does. */
function carrierOf(
  { to, route }: RouteLink<Member>,
  ground: Ground,
  distances: Distances,
): FileId | undefined {
  const { repository } = to;
  const { index } = repository;
  const here = (file: FileId): FileId => ground.fileOf({ repository, file });
  const mount = route.mountedIn
    .map((path) => here(index.fileAt(path)!))
    .find((file) => distances.get(file) === 0);
  const place = here(to.file);
  if (distances.get(place) === 0) return place;
  if (!distances.has(place)) return mount;
  const handler = handlerOf(index, route);
  if (handler === undefined) return mount ?? place;
  if (distances.has(here(handler))) return here(handler);
  // A table of routes uses all their handlers, and a change to one is none to the others.
  const handlers = new Set([...handlersOfFile(index, to.file)].map(here));
  const isShared = ground.index
    .linksFrom(place)
    .some(({ file }) => distances.has(file) && !handlers.has(file));
  return mount ?? (isShared ? place : undefined);
}

/** Each dependent once, nearest first. */
export function spreadOver(ground: Ground, changed: readonly FileId[]): Step[] {
  const distances = new Map(changed.map((file) => [file, 0]));
  const steps = new Map<FileId, Step>();
  const add = (file: FileId, through: FileId, route?: string): void => {
    const distance = distances.get(through)! + 1;
    const isInDoubt =
      route !== undefined ||
      steps.get(through)?.certain === false ||
      ground.isContested(file, through);
    distances.set(file, distance);
    steps.set(file, {
      file,
      distance,
      through,
      ...(isInDoubt && { certain: false }),
      ...(route && { route }),
    });
  };
  for (let seeds = changed; seeds.length > 0;) {
    for (const { file, through } of spreadOf(ground.index, seeds))
      if (!distances.has(file)) add(file, through);
    if (![...distances.keys()].some((file) => mayServe(ground.index, file))) break;
    const calls = ground.calls().flatMap((link) => {
      const caller = ground.fileOf(link.from);
      const through = distances.has(caller) ? undefined : carrierOf(link, ground, distances);
      return through === undefined ? [] : { caller, through, route: link.name };
    });
    calls.sort((left, right) => distances.get(left.through)! - distances.get(right.through)!);
    for (const { caller, through, route } of calls)
      if (!distances.has(caller)) add(caller, through, route);
    seeds = [...new Set(calls.map(({ caller }) => caller))].sort((left, right) => left - right);
  }
  return [...steps.values()].sort(
    (left, right) => left.distance - right.distance || left.file - right.file,
  );
}
