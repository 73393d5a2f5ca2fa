import { GO_MOD, GO_WORK, type GoConfig } from "../../manifests/go.js";
import type { UnresolvedImport } from "../../../model/links.js";
import { append } from "../../../model/lists.js";
import { folderOf, foldersAbove, joinPath } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { nearestTo } from "../nearest.js";

export type PackagePlace =
  | { readonly kind: "folder"; readonly folder: string }
  | { readonly kind: "outside" }
  | { readonly kind: "unresolved"; readonly reason: UnresolvedImport["reason"] };

const OUTSIDE: PackagePlace = { kind: "outside" };

/** Where the package with this import path lies, as the importing file's module sees it. */
export function placeOfPackage(
  path: string,
  specifier: string,
  repository: RepositoryView,
): PackagePlace {
  if (specifier.startsWith(".")) return folderAt(folderOf(path), specifier);
  const modules = visibleModules(path, repository);
  for (let module = specifier; module !== ""; module = folderOf(module)) {
    const place = modules.get(module);
    if (place?.kind === "folder") return folderAt(place.folder, specifier.slice(module.length));
    if (place) return place;
  }
  const standard = !specifier.split("/")[0]!.includes(".");
  const vendored = foldersAbove(path).some((folder) => /(?:^|\/)vendor$/.test(folder));
  return standard || vendored ? OUTSIDE : { kind: "unresolved", reason: "unknown-package" };
}

function folderAt(base: string, relative: string): PackagePlace {
  const folder = joinPath(base, relative);
  return folder === undefined ? OUTSIDE : { kind: "folder", folder };
}

function visibleModules(
  path: string,
  repository: RepositoryView,
): ReadonlyMap<string, PackagePlace> {
  const modules = repository.configs(GO_MOD);
  const home = foldersAbove(path).find((folder) => modules.has(joinPath(folder, "go.mod")!));
  if (home === undefined) {
    return repository.memo("go:all-modules", () => placesOfModules(repository, ""));
  }
  return repository.memo(`go:modules:${home}`, () => {
    const manifest = joinPath(home, "go.mod")!;
    const workspace = foldersAbove(manifest)
      .map((folder) => joinPath(folder, "go.work")!)
      .find((file) => repository.configs(GO_WORK).has(file));
    const work = workspace === undefined ? undefined : repository.configs(GO_WORK).get(workspace);
    const members = (work?.uses ?? []).map((use) =>
      joinPath(folderOf(workspace!), `${use}/go.mod`),
    );
    const group = [...(members.includes(manifest) ? members : []), manifest].flatMap((file) => {
      const config = file === undefined ? undefined : modules.get(file);
      return config ? [{ folder: folderOf(file!), config }] : [];
    });

    // A required module of this repository is that module, whichever version is asked for.
    const own = placesOfModules(repository, manifest);
    const places = new Map<string, PackagePlace>();
    const replace = (folder: string, { replaced }: GoConfig): void => {
      for (const [module, target] of replaced) places.set(module, folderAt(folder, target));
    };
    for (const module of group.flatMap(({ config }) => config.requires)) {
      places.set(module, own.get(module) ?? OUTSIDE);
    }
    for (const { folder, config } of group) replace(folder, config);
    if (members.includes(manifest)) replace(folderOf(workspace!), work!);
    for (const { folder, config } of group) places.set(config.module!, { kind: "folder", folder });
    return places;
  });
}

function placesOfModules(repository: RepositoryView, from: string): Map<string, PackagePlace> {
  const manifests = new Map<string, string[]>();
  for (const [path, { module }] of repository.configs(GO_MOD)) {
    if (!/(?:^|\/)(?:vendor|testdata)\//.test(path)) append(manifests, module!, path);
  }
  return new Map(
    [...manifests].map(([module, paths]): [string, PackagePlace] => {
      const [only, other] = nearestTo(from, paths);
      if (other !== undefined) return [module, { kind: "unresolved", reason: "ambiguous" }];
      return [module, { kind: "folder", folder: folderOf(only!) }];
    }),
  );
}
