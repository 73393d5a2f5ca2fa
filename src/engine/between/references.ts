// The uses of a symbol or a route, in its own repository and in those that use it.
import type { References, UsesElsewhere } from "../../model/answers.js";
import { MadebookError } from "../../model/errors.js";
import type { Definition } from "../../model/facts.js";
import { append } from "../../model/lists.js";
import { compareText } from "../../model/paths.js";
import { type UnparsedFile, wordWarnings } from "../../model/warnings.js";
import { placeAt } from "../graph/places.js";
import { withoutSecrets } from "../secrets/typed.js";
import { referencesTo } from "../symbols/references.js";
import { fullNameOf } from "../symbols/uses.js";
import {
  type Crossing,
  type End,
  type Links,
  type Member,
  pathAt,
  rivalryWarnings,
  stateOf,
  Together,
} from "./links.js";
import { definitionOfRoute, routeNamed, routesNamed, useOfCall } from "./routes/lookup.js";
import { nameOfRoute } from "./routes/table.js";

interface ReferencesAmong extends References {
  readonly other_repositories: readonly UsesElsewhere[];
}

type Use = References["uses"][number];

function inOrder(uses: readonly Use[]): Use[] {
  const distinct = new Map(uses.map((use) => [`${use.path} ${use.line} ${use.kind}`, use]));
  return [...distinct.values()].sort(
    (left, right) => compareText(left.path, right.path) || left.line - right.line,
  );
}

function ofRoute(
  links: Links,
  home: Member,
  named: Parameters<typeof routesNamed>[1],
  place?: string,
): ReferencesAmong {
  const routes = routesNamed(home.index, named, place);
  const calls = links.callsOfRoutes(home, routes);
  const usesIn = (repository: Member): Use[] =>
    inOrder(
      calls
        .filter(({ from }) => from.repository === repository)
        .map(({ call }) => ({ ...useOfCall(repository.index, call), definition: null })),
    );
  const callers = links.repositories.filter((each) => each !== home && usesIn(each).length > 0);
  return {
    commit: home.index.commit,
    definitions: routes.map(definitionOfRoute),
    uses: usesIn(home),
    other_repositories: callers.map((each) => ({ ...stateOf(each), uses: usesIn(each) })),
    ambiguous: new Set(routes.map(nameOfRoute)).size > 1,
    complete: false,
    unparsed: [],
    warnings: [
      "A call whose path is computed is not found, so there may be more.",
      ...rivalryWarnings(calls),
    ],
  };
}

/** What a joined index found, as each of its repositories has it. */
class Parted {
  /** The imports that leave the uses in doubt. */
  crossings: readonly Crossing<Member>[] = [];

  constructor(
    private readonly links: Links,
    private readonly together: Together<Member>,
    private readonly found: References,
  ) {}

  /** In another repository, a name that merely matches counts only in a file that imports the package. */
  usesIn(repository: Member, isForeign: boolean): Use[] {
    const imports = new Map<string, Crossing<Member>[]>();
    for (const link of isForeign ? this.links.importsOf(repository) : [])
      if (this.together.repositories.includes(link.to.repository))
        append(imports, pathAt(link.from), link);
    const contested = [...imports.values()]
      .flat()
      .filter(({ rivals, to }) => rivals.length > 0 && this.defines(to.repository));
    const uses = this.found.uses.flatMap((use) => {
      const { repository: holder, path } = this.together.placeOf(use.path);
      if (holder !== repository || (isForeign && !use.certain && !imports.has(path))) return [];
      return { ...use, path, ...(contested.length > 0 && { certain: false, definition: null }) };
    });
    if (uses.length > 0) this.crossings = [...this.crossings, ...contested];
    return uses;
  }

  /** The files of the others that may hold more. */
  warningsOf(others: readonly Member[]): string[] {
    const files = this.found.unparsed.flatMap(({ path: joinedPath, reason }) => {
      const { repository, path } = this.together.placeOf(joinedPath);
      return others.includes(repository)
        ? { path: `[${repository.name}] ${path}`, reason: reason as UnparsedFile["reason"] }
        : [];
    });
    return wordWarnings(
      files.length > 0 ? [{ kind: "unparsed", files, consequence: "there may be more uses" }] : [],
    );
  }

  private defines(repository: Member): boolean {
    return this.found.definitions.some(
      ({ path }) => this.together.placeOf(path).repository === repository,
    );
  }
}

function ofOwnSymbol(
  links: Links,
  home: Member,
  own: References,
  symbol: string,
  place = "",
): ReferencesAmong {
  const [, ...others] = links.importersOf(home);
  if (others.length === 0) return { ...own, other_repositories: [] };
  const together = new Together([home, ...others]);
  const found = referencesTo(
    together.index,
    symbol,
    together.pathOf(home, placeAt(home.index, place).path),
  );
  const parted = new Parted(links, together, found);
  const positionOf = (definition: number | null): number | null => {
    const { path = "", line } = found.definitions[definition ?? -1] ?? {};
    const at = own.definitions.findIndex(
      (each) => together.pathOf(home, each.path) === path && each.line === line,
    );
    return at < 0 ? null : at;
  };
  const elsewhere = others.map((repository) => ({
    ...stateOf(repository),
    uses: parted
      .usesIn(repository, true)
      .map((use) => ({ ...use, definition: positionOf(use.definition) })),
  }));
  const gaps = parted.warningsOf(others);
  return {
    ...own,
    other_repositories: elsewhere.filter(({ uses }) => uses.length > 0),
    complete: own.complete && gaps.length === 0,
    warnings: [...own.warnings, ...gaps, ...rivalryWarnings(parted.crossings)],
  };
}

function isMissing(error: unknown): boolean {
  return error instanceof MadebookError && error.code === "invalid-input";
}

function orNothing<Answer>(ask: () => Answer): Answer | undefined {
  try {
    return ask();
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** Of a symbol that the repository takes from others. Undefined when none of them defines it. */
function ofImportedSymbol(links: Links, home: Member, symbol: string): ReferencesAmong | undefined {
  const providers = [...new Set(links.importsOf(home).map(({ to }) => to.repository))];
  if (providers.length === 0) return undefined;
  const together = new Together([home, ...providers]);
  const found = orNothing(() => referencesTo(together.index, symbol));
  if (found === undefined) return undefined;
  const parted = new Parted(links, together, found);
  const definitions = found.definitions.map((definition) => {
    const { repository, path } = together.placeOf(definition.path);
    return { ...definition, path, repository: repository.name };
  });
  const uses = parted.usesIn(home, true);
  const definers = providers.filter(({ name }) =>
    definitions.some(({ repository }) => repository === name),
  );
  const gaps = parted.warningsOf(together.repositories);
  const many = `${JSON.stringify(symbol)} has several definitions. Ask the repository of the one that you mean.`;
  return {
    ...found,
    commit: home.index.commit,
    definitions,
    uses,
    other_repositories: definers.map((each) => ({
      ...stateOf(each),
      uses: parted.usesIn(each, false),
    })),
    unparsed: [],
    warnings: [
      ...(found.ambiguous ? [withoutSecrets(many)] : []),
      ...gaps,
      ...rivalryWarnings(parted.crossings),
    ],
  };
}

/** Every use of `name`, `Container.name` or `GET /path`. A file or folder picks among namesakes. */
export function referencesAmong(
  links: Links,
  home: Member,
  symbol: string,
  place?: string,
): ReferencesAmong {
  const route = routeNamed(symbol);
  if (route) return ofRoute(links, home, route, place);
  let own: References;
  try {
    own = referencesTo(home.index, symbol, place);
  } catch (error) {
    const imported =
      isMissing(error) && place === undefined && ofImportedSymbol(links, home, symbol);
    if (imported) return imported;
    throw error;
  }
  return ofOwnSymbol(links, home, own, symbol, place);
}

/** Those of a definition's uses that lie in other repositories. */
export function usesElsewhere(
  links: Links,
  end: End<Member>,
  definition: Pick<Definition, "name" | "parent">,
): readonly UsesElsewhere[] {
  if (links.importsInto(end.repository).length === 0) return [];
  const ask = (): ReferencesAmong =>
    referencesAmong(links, end.repository, fullNameOf(definition), pathAt(end));
  return orNothing(ask)?.other_repositories ?? [];
}
