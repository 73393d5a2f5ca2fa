import { Links, pathAt } from "../../src/engine/between/links.js";
import { nameOfRoute, routeTableOf } from "../../src/engine/between/routes/table.js";
import { type Contents, indexOf } from "./indexes.js";

/** Repositories by name, joined. */
export async function workspaceOf(contentsByName: Record<string, Contents>) {
  const members = [];
  for (const [name, contents] of Object.entries(contentsByName))
    members.push({ name, branch: "main", index: await indexOf(contents) });
  const links = new Links(members);
  const named = (name: string) => members.find((each) => each.name === name);
  return {
    links,
    members,
    named,
    /** As `from -> [repository] to`, without the barrels on the way. */
    imports: (name: string) => [
      ...new Set(
        links
          .importsOf(named(name))
          .filter(({ reach }) => reach !== "barrel")
          .map(({ from, to }) => `${pathAt(from)} -> [${to.repository.name}] ${pathAt(to)}`),
      ),
    ],
    /** As `line -> [repository] route`. */
    calls: (name: string) =>
      links
        .callsOf(named(name))
        .map(({ call, to, name }) => `${call.line} -> [${to.repository.name}] ${name}`),
  };
}

export async function routesServedBy(contents: Contents): Promise<string[]> {
  return routeTableOf(await indexOf(contents)).routes.map(nameOfRoute);
}

export async function callsMadeBy(contents: Contents): Promise<string[]> {
  return routeTableOf(await indexOf(contents)).calls.map(nameOfRoute);
}
