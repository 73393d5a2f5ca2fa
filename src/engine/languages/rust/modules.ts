import type { Import } from "../../../model/facts.js";
import { append } from "../../../model/lists.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { isTarget, likelyRootOf, packageOf } from "./packages.js";

/** A file, or an inline module in it: the scope is "" or such as "tests::". */
export interface Module {
  readonly file: string;
  readonly scope: string;
}

const OWNS_FOLDER = /(?:^|\/)(?:mod|lib|main)\.rs$/;

/** The scope of an import, and the name that it binds there. */
export function bindingOf({ names }: Import): { scope: string; name: string } {
  const binding = names?.[0]?.alias ?? names?.[0]?.name ?? "";
  const split = binding.lastIndexOf(":") + 1;
  return { scope: binding.slice(0, split), name: binding.slice(split) };
}

/** The file that a `mod name;` or an `include!` in `file` loads. */
export function fileOfModule(
  file: string,
  declaration: Import,
  repository: RepositoryView,
): string | undefined {
  const { specifier, form } = declaration;
  const inline = bindingOf(declaration).scope.replaceAll("::", "/");
  const exists = (path: string | undefined): boolean =>
    path !== undefined && repository.hasFile(path);
  const within = (folder: string): string | undefined =>
    (form === "mod" ? [`${specifier}.rs`, `${specifier}/mod.rs`] : [specifier])
      .map((name) => joinPath(folder, inline + name))
      .find(exists);
  if (OWNS_FOLDER.test(file) || (form !== "mod" && inline === "")) return within(folderOf(file));

  const home = packageOf(file, repository);
  const below = (): string | undefined => within(file.slice(0, -".rs".length));
  const beside = (): string | undefined => within(folderOf(file));
  if (home && isTarget(file, home)) return beside() ?? below();
  // A file loaded through #[path] keeps its modules beside it, as a crate's root does.
  return (
    below() ??
    (!home || repository.declaring(`path ${nameOf(file)}`).length > 0 ? beside() : undefined)
  );
}

export function parentOf({ file, scope }: Module, repository: RepositoryView): Module | undefined {
  if (scope !== "")
    return { file, scope: scope.slice(0, scope.lastIndexOf(":", scope.length - 3) + 1) };
  return repository.memo(`rust:parent:${file}`, () => {
    const stem = nameOf(file).slice(0, -".rs".length);
    const name = stem === "mod" ? nameOf(folderOf(file)) : stem;
    const byFolder = declarersOf(name, repository);
    const declarers = [
      ...foldersAbove(file).flatMap((folder) => byFolder.get(folder) ?? []),
      ...repository.declaring(`path ${nameOf(file)}`).map(({ path }) => path),
    ];
    for (const declarer of declarers) {
      const declaration = repository
        .linkage(declarer)
        .imports.find(
          (imported) =>
            (imported.form === "path" ||
              (imported.form === "mod" && imported.specifier === name)) &&
            fileOfModule(declarer, imported, repository) === file,
        );
      if (declaration && declarer !== file)
        return { file: declarer, scope: bindingOf(declaration).scope };
    }
    return undefined;
  });
}

/** The files with a `mod name;`, by folder. */
function declarersOf(name: string, repository: RepositoryView): ReadonlyMap<string, string[]> {
  return repository.memo(`rust:declarers:${name}`, () => {
    const byFolder = new Map<string, string[]>();
    for (const { path } of repository.declaring(`mod ${name}`))
      append(byFolder, folderOf(path), path);
    return byFolder;
  });
}

export function rootOf(file: string, repository: RepositoryView): Module {
  return repository.memo(`rust:root:${file}`, () => {
    const seen = new Set<string>();
    for (let top = file; ;) {
      seen.add(top);
      const home = packageOf(top, repository);
      if (top === home?.library) return { file: top, scope: "" };
      const parent = parentOf({ file: top, scope: "" }, repository)?.file;
      if (parent !== undefined && !seen.has(parent)) {
        top = parent;
        continue;
      }
      const isRoot =
        /(?:^|\/)(?:lib|main)\.rs$/.test(top) || (home !== undefined && isTarget(top, home));
      return { file: isRoot ? top : (likelyRootOf(top, repository) ?? top), scope: "" };
    }
  });
}
