// What depends on files or on a symbol, in their own repository and in those that use it.
import type {
  Dependent,
  DependentsElsewhere,
  Impact,
  References,
  SymbolImpact,
} from "../../model/answers.js";
import type { FileId } from "../../model/files.js";
import { gapsInDependents } from "../graph/gaps.js";
import { impactOf, type Step } from "../graph/impact.js";
import { isTest } from "../graph/tests-of.js";
import { impactOfUses } from "../symbols/impact.js";
import {
  type Crossing,
  type End,
  type Links,
  type Member,
  pathAt,
  rivalryWarnings,
  type RouteLink,
  stateOf,
  Together,
} from "./links.js";
import { referencesAmong } from "./references.js";
import { routeNamed, routesAround, useOfCall } from "./routes/lookup.js";
import { type Ground, spreadOver } from "./spread.js";

interface Elsewhere {
  readonly other_repositories: readonly DependentsElsewhere[];
}

function withTests(repository: Member, dependents: readonly Dependent[]): DependentsElsewhere {
  const { index } = repository;
  const tests = dependents.filter(({ path }) => isTest(index, index.fileAt(path)!));
  return { ...stateOf(repository), dependents, tests };
}

export function impactAmong(
  links: Links,
  home: Member,
  paths: readonly string[],
): Impact & Elsewhere {
  const calls = (): RouteLink<Member>[] =>
    links.callsOf(home).filter(({ to }) => to.repository === home);
  const ground = {
    index: home.index,
    calls,
    fileOf: ({ file }: End<Member>) => file,
    isContested: () => false,
  };
  const own = impactOf(home.index, paths, (_, changed) => spreadOver(ground, changed));
  const users = links.usersOf(home);
  if (users.length === 1) return { ...own, other_repositories: [] };
  const { found, gaps, doubts } = spreadAbroad(links, new Together(users), own.files);
  return {
    ...own,
    other_repositories: found,
    complete: own.complete && gaps.length === 0,
    warnings: [...own.warnings, ...gaps, ...doubts],
  };
}

function spreadAbroad(
  links: Links,
  together: Together<Member>,
  paths: readonly string[],
): { found: DependentsElsewhere[]; gaps: string[]; doubts: string[] } {
  const { index, repositories } = together;
  const [home, ...others] = repositories as [Member, ...Member[]];
  const isWithin = ({ to }: Crossing<Member>): boolean => repositories.includes(to.repository);
  const calls = repositories.flatMap((each) => links.callsOf(each)).filter(isWithin);
  const imports = repositories.flatMap((each) => links.importsOf(each)).filter(isWithin);
  const contested = new Map(
    imports
      .filter(({ rivals }) => rivals.length > 0)
      .map((link) => [`${together.fileOf(link.from)} ${together.fileOf(link.to)}`, link]),
  );
  const ground: Ground = {
    index,
    calls: () => calls,
    fileOf: (end) => together.fileOf(end),
    isContested: (from, to) => contested.has(`${from} ${to}`),
  };
  const steps = spreadOver(
    ground,
    paths.map((path) => index.fileAt(together.pathOf(home, path))!),
  );
  const placed = steps.map((step) => ({ ...step, end: together.endOf(step.file) }));
  const stepsIn = (repository: Member): typeof placed =>
    placed.filter(({ end }) => end.repository === repository);
  const reached = others.filter((repository) => stepsIn(repository).length > 0);
  const linkOf = ({ file, through, route }: Step): Crossing<Member> | undefined =>
    route === undefined
      ? contested.get(`${file} ${through}`)
      : calls.find(
          ({ name, rivals, from }) =>
            rivals.length > 0 && name === route && together.fileOf(from) === file,
        );
  return {
    found: reached.map((repository) =>
      withTests(
        repository,
        stepsIn(repository).map(({ end, distance, through, certain = true, route }) => {
          const used = together.endOf(through);
          const way = { through: pathAt(used), through_repository: used.repository.name };
          return { path: pathAt(end), distance, ...way, certain, ...(route && { route }) };
        }),
      ),
    ),
    gaps: reached.flatMap((repository) => {
      const files: FileId[] = stepsIn(repository).map(({ end }) => end.file);
      return gapsInDependents(repository.index, [], files).warnings.map(
        (warning) => `In ${repository.name}: ${warning}`,
      );
    }),
    doubts: rivalryWarnings(steps.flatMap((step) => linkOf(step) ?? [])),
  };
}

/** The files that use a symbol or call a route that it answers, and the tests of what does so. */
export function symbolImpactAmong(
  links: Links,
  home: Member,
  symbol: string,
  place?: string,
): SymbolImpact & Elsewhere {
  const { other_repositories: abroad, ...references } = referencesAmong(links, home, symbol, place);
  const { uses, ...rest } = references;
  const { definitions } = rest;
  const isOwn = definitions.every(({ repository }) => repository === undefined);
  const answering = [
    ...(isOwn ? definitions : []),
    ...uses.filter(({ certain, kind }) => certain && kind !== "import"),
  ];
  const calls = routeNamed(symbol)
    ? []
    : links.callsOfRoutes(home, routesAround(home.index, answering));

  function dependentsIn(
    repository: Member,
    direct: References["uses"],
  ): SymbolImpact["dependents"] {
    const { index } = repository;
    const own = calls.filter(({ from }) => from.repository === repository);
    const called = own.map(({ call }) => ({ ...useOfCall(index, call), definition: null }));
    const { dependents } = impactOfUses(index, { ...references, uses: [...direct, ...called] });
    const users = new Set(direct.map(({ path }) => path));
    const linkAt = new Map(own.toReversed().map((link) => [link.call.file, link]));
    return dependents.map((dependent) => {
      const { path, distance, through } = dependent;
      const link = distance === 1 && !users.has(path) ? linkAt.get(path) : undefined;
      const definer = link ? undefined : definitions.find((each) => each.path === through);
      const holder = distance === 1 ? (definer?.repository ?? home.name) : repository.name;
      return {
        ...dependent,
        ...(link && { through: link.route.file, route: link.name }),
        ...((repository !== home || holder !== home.name) && { through_repository: holder }),
      };
    });
  }

  const dependents = dependentsIn(home, uses);
  const elsewhere = links.repositories
    .filter((repository) => repository !== home)
    .flatMap((repository) => {
      const named = abroad.find((each) => each.repository === repository.name);
      const found = dependentsIn(repository, named?.uses ?? []);
      return named || found.length > 0 ? withTests(repository, found) : [];
    });
  return {
    ...rest,
    files: [...new Set(definitions.map(({ path }) => path))],
    dependents,
    tests: dependents.filter(({ path }) => isTest(home.index, home.index.fileAt(path)!)),
    other_repositories: elsewhere,
    warnings: [...new Set([...references.warnings, ...rivalryWarnings(calls)])],
  };
}
