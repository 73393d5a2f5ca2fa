import { type Linkage, PASSED_ON } from "../../../model/facts.js";
import type { Link, Resolution, UnresolvedImport } from "../../../model/links.js";
import type { RepositoryView } from "../language.js";
import { linksToNames, type ModuleSystem, type NameInFile } from "../re-exports.js";
import { platformsFor } from "./platforms.js";
import { resolverFor } from "./specifiers.js";

const MODULES: ModuleSystem = {
  language: "javascript",
  passesThroughWildcard: (name) => name !== "default",
  reExportsOf(file, repository) {
    const targetOf = resolverFor(file, repository);
    const named = new Map<string, NameInFile>();
    const wildcards: string[] = [];
    for (const found of repository.linkage(file).imports) {
      const target = found.kind === "re-export" ? targetOf(found) : undefined;
      if (target?.kind !== "file") continue;
      for (const { name, alias = name } of found.names ?? []) {
        if (alias === "*") wildcards.push(target.path);
        else named.set(alias, { file: target.path, name });
      }
    }
    return { named, wildcards };
  },
};

export function resolveScript(
  path: string,
  linkage: Linkage,
  repository: RepositoryView,
): Resolution {
  const targetOf = resolverFor(path, repository);
  const withPlatforms = platformsFor(path, repository);
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  for (const found of linkage.imports) {
    if (found.form === PASSED_ON) continue;
    const target = targetOf(found);
    if (target.kind === "unresolved") {
      unresolved.push({ specifier: found.specifier, reason: target.reason });
    } else if (target.kind === "file") {
      const names = (found.names ?? []).map(({ name }) => name).filter((name) => name !== "*");
      for (const file of withPlatforms(target.path, found.specifier))
        for (const link of linksToNames(MODULES, repository, file, names, found.kind))
          links.push(link);
    }
  }
  return { links, unresolved };
}
