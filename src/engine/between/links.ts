// The links among a workspace's repositories, joined for one question. What each pair of snapshots
// has to do with each other is remembered, so a push costs only the pairs that it is in.
import type { OtherRepository } from "../../model/answers.js";
import type { FileId } from "../../model/files.js";
import { append } from "../../model/lists.js";
import { remembered } from "../../model/remember.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { listed } from "../../model/wording.js";
import { type JoinedIndex, joinedIndexOf } from "./joined.js";
import { type ImportLink, importsBetween } from "./packages/imports.js";
import { type Match, matchesAmong, matchesBetween } from "./routes/matching.js";
import {
  handlerOf,
  nameOfRoute,
  type Route,
  type RouteTable,
  routeTableOf,
} from "./routes/table.js";
import { mayImport, surfaceOf, usersOf } from "./surface.js";

const SHORT_COMMIT = 7;

export interface Member {
  readonly name: string;
  readonly branch: string | null;
  readonly index: RepositoryIndex;
}

export interface End<Repository> {
  readonly repository: Repository;
  readonly file: FileId;
}

interface Between<Repository> {
  readonly from: End<Repository>;
  readonly to: End<Repository>;
  /** The package, or the route with its method. */
  readonly name: string;
  /** Empty, or else all the repositories that publish or serve it. */
  readonly rivals: readonly string[];
}

interface PackageLink<Repository> extends Between<Repository>, Pick<ImportLink, "kind" | "reach"> {}

export interface RouteLink<Repository> extends Between<Repository>, Match {
  readonly kind: "route";
}

export type Crossing<Repository> = PackageLink<Repository> | RouteLink<Repository>;

export function isCertain(link: Crossing<Member>): boolean {
  return link.kind !== "route" && link.rivals.length === 0;
}

export function pathAt({ repository, file }: End<Member>): string {
  return repository.index.files[file]!.path;
}

/** As a brief writes it: `[web@1a2b3c4] src/agent.js`. */
export function placeOf(end: End<Member>, path = pathAt(end)): string {
  const { name, index } = end.repository;
  return `[${name}${index.commit === null ? "" : `@${index.commit.slice(0, SHORT_COMMIT)}`}] ${path}`;
}

export function stateOf({ name, branch, index }: Member): OtherRepository {
  return { repository: name, branch, commit: index.commit };
}

/** Says of each name that several repositories have, once, that none was chosen. */
export function rivalryWarnings(links: readonly Crossing<Member>[]): string[] {
  const contested = links.filter(({ rivals }) => rivals.length > 0);
  const warnings = contested.map(({ kind, name, rivals, from }) =>
    kind === "route"
      ? `${listed(rivals)} serve the same routes, so which of them ${from.repository.name} calls is not known.`
      : `${name} is published by ${listed(rivals)}, so which of them ${from.repository.name} imports is not known.`,
  );
  return [...new Set(warnings)];
}

interface OfferedLink<Repository> extends ImportLink {
  readonly repository: Repository;
  /** The package's folder. */
  readonly home: string;
}

/** Of the links that offer one thing. A repository that has it twice is named with each folder. */
function rivalsAmong(alike: readonly OfferedLink<Member>[]): string[] {
  const first = alike[0]!;
  const isTwice = alike.some(
    ({ repository, home }) => repository === first.repository && home !== first.home,
  );
  const rivals = new Set(
    alike.map(({ repository, home }) => repository.name + (isTwice ? `/${home}` : "")),
  );
  return rivals.size > 1 ? [...rivals].sort() : [];
}

export class Links<Repository extends Member = Member> {
  constructor(readonly repositories: readonly Repository[]) {}

  /** In the order of its files. */
  readonly importsOf = remembered((consumer: Repository): PackageLink<Repository>[] => {
    const offered = new Map<FileId, OfferedLink<Repository>[]>();
    for (const repository of this.repositories) {
      if (!this.mayImport(consumer, repository)) continue;
      for (const [file, guests] of importsBetween([consumer.index, repository.index]).guests)
        for (const { links, offer } of guests)
          for (const link of links)
            append(offered, file, { ...link, repository, home: offer.folder });
    }
    return [...offered]
      .sort(([left], [right]) => left - right)
      .flatMap(([file, links]) => {
        const byIdentity = new Map<string, OfferedLink<Repository>[]>();
        for (const link of links) append(byIdentity, link.identity, link);
        const rivals = new Map([...byIdentity].map(([key, alike]) => [key, rivalsAmong(alike)]));
        return links.map(({ repository, kind, reach, identity, package: name, file: target }) => ({
          from: { repository: consumer, file },
          to: { repository, file: target },
          kind,
          reach,
          name,
          rivals: rivals.get(identity)!,
        }));
      });
  });

  /** Its calls of its own routes too. */
  readonly callsOf = remembered((caller: Repository): RouteLink<Repository>[] => {
    const own = routeTableOf(caller.index);
    const tables = new Set(this.repositories.map(({ index }) => routeTableOf(index)));
    // Two forks at one commit can share a snapshot.
    const serving = (table: RouteTable): readonly Repository[] =>
      table === own
        ? [caller]
        : this.repositories.filter(({ index }) => routeTableOf(index) === table);
    return matchesAmong(own, [...tables]).flatMap((matches) => {
      const servers = new Set(matches.flatMap(({ server }) => serving(server)));
      return matches.flatMap(({ server, ...match }) =>
        serving(server).map((repository): RouteLink<Repository> => ({
          ...match,
          kind: "route",
          from: { repository: caller, file: caller.index.fileAt(match.call.file)! },
          to: { repository, file: repository.index.fileAt(match.route.file)! },
          name: nameOfRoute(match.route),
          rivals: servers.size > 1 ? [...servers].map(({ name }) => name).sort() : [],
        })),
      );
    });
  });

  readonly importsInto = remembered((provider: Repository): PackageLink<Repository>[] =>
    this.repositories
      .filter((consumer) => this.mayImport(consumer, provider))
      .flatMap((consumer) => this.importsOf(consumer))
      .filter(({ to }) => to.repository === provider),
  );

  readonly callsInto = remembered((server: Repository): RouteLink<Repository>[] =>
    this.repositories
      .filter(
        ({ index }) => matchesBetween([routeTableOf(index), routeTableOf(server.index)]).size > 0,
      )
      .flatMap((caller) => this.callsOf(caller))
      .filter(({ to }) => to.repository === server),
  );

  /** The links that leave a file. A call leads to the route, and also to its handler. */
  leaving({ repository, file }: End<Repository>): Crossing<Repository>[] {
    const own = [...this.importsOf(repository), ...this.callsOf(repository)].filter(
      ({ from }) => from.file === file,
    );
    return own.flatMap((link) => {
      const handler =
        link.kind === "route" ? handlerOf(link.to.repository.index, link.route) : undefined;
      return handler === undefined ? link : [link, { ...link, to: { ...link.to, file: handler } }];
    });
  }

  /** The links that lead to a file, as a part of a package, or as a route's place or handler. */
  reaching(end: End<Repository>): Crossing<Repository>[] {
    const { repository, file } = end;
    const users = new Set(repository.index.linksTo(file).map((link) => link.file));
    const isHandled = ({ to, route }: RouteLink<Repository>): boolean =>
      users.has(to.file) && handlerOf(repository.index, route) === file;
    return [
      ...this.importsInto(repository).filter(({ to }) => to.file === file),
      ...this.callsInto(repository)
        .filter((link) => link.to.file === file || isHandled(link))
        .map((link) => ({ ...link, to: end })),
    ];
  }

  callsOfRoutes(server: Repository, routes: readonly Route[]): RouteLink<Repository>[] {
    if (routes.length === 0) return [];
    const sought = new Set(routes);
    return this.callsInto(server).filter(({ route }) => sought.has(route));
  }

  /** It first, and then all that use it, however many lie between. */
  usersOf(home: Repository): Repository[] {
    const others = this.repositories.filter((each) => each !== home);
    if (others.length === 0) return [home];
    const users = usersOf(
      surfaceOf(home.index),
      others.map(({ index }) => surfaceOf(index)),
    );
    return [home, ...others.filter(({ index }) => users.has(surfaceOf(index)))];
  }

  /** The same, by imports alone. */
  importersOf(home: Repository): Repository[] {
    const all = new Set([home]);
    for (const provider of all)
      for (const { from } of this.importsInto(provider)) all.add(from.repository);
    return [...all];
  }

  private mayImport(consumer: Repository, provider: Repository): boolean {
    return consumer !== provider && mayImport(surfaceOf(consumer.index), surfaceOf(provider.index));
  }
}

/** Some repositories as one index, with the way from its files to theirs and back. */
export class Together<Repository extends Member> {
  readonly index: JoinedIndex;

  constructor(readonly repositories: readonly Repository[]) {
    this.index = joinedIndexOf(repositories.map(({ index }) => index));
  }

  pathOf(repository: Repository, path: string): string {
    return this.index.pathOf(this.repositories.indexOf(repository), path);
  }

  fileOf(end: End<Repository>): FileId {
    return this.index.fileAt(this.pathOf(end.repository, pathAt(end)))!;
  }

  placeOf(joinedPath: string): { repository: Repository; path: string } {
    const { position, path } = this.index.placeOf(joinedPath);
    return { repository: this.repositories[position]!, path };
  }

  endOf(file: FileId): End<Repository> {
    const { repository, path } = this.placeOf(this.index.files[file]!.path);
    return { repository, file: repository.index.fileAt(path)! };
  }
}
