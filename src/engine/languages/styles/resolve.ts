import type { Import, Linkage } from "../../../model/facts.js";
import { familyOf, languageOf } from "../../../model/languages.js";
import type { Resolution } from "../../../model/links.js";
import { extensionOf, folderOf, foldersAbove, joinPath, nameOf } from "../../../model/paths.js";
import { packagesAbove } from "../javascript/packages.js";
import { resolverFor, STYLE } from "../javascript/specifiers.js";
import type { RepositoryView } from "../language.js";
import {
  fileTarget,
  firstFound,
  NO_SUCH_FILE,
  OUTSIDE,
  pathIn,
  resolutionOf,
  type Target,
} from "../targets.js";

const ELSEWHERE = /^(?:(?!pkg:)[a-z]{2,}:|\/\/)|(?:^|\/)node_modules\//;
const PACKAGE_MARK = /^(?:~(?!\/)|pkg:)/;
const RELATIVE = /^\.\.?\//;
/** Jekyll's and Rails's own load paths, then those that bundlers are mostly given. */
const LOAD_PATHS = [
  "",
  "_sass",
  "app/assets/stylesheets",
  "vendor/assets/stylesheets",
  "src",
  "styles",
  "scss",
  "sass",
];

export function resolveStyles(
  path: string,
  { imports }: Pick<Linkage, "imports">,
  repository: RepositoryView,
): Resolution {
  return resolutionOf(imports, (found) => styleTargets(path, found, repository));
}

/** Beside the file, on a declared load path, as a bundler finds it, then on the usual load paths. */
export function styleTargets(
  path: string,
  { specifier, form }: Import,
  repository: RepositoryView,
): Target[] {
  if (ELSEWHERE.test(specifier)) return [OUTSIDE];
  const address = specifier.replace(PACKAGE_MARK, "").replace(/\?.*/s, "");
  if (address.endsWith("/*"))
    return everySheetIn(joinPath(folderOf(path), folderOf(address)), repository);
  const names = fileNamesFor(address, form);
  const within = (folders: readonly (string | undefined)[]): string | undefined =>
    firstFound(folders, (folder) =>
      names
        .map((name) => (folder === undefined ? undefined : joinPath(folder, name)))
        .find((file) => file !== undefined && file !== path && repository.hasFile(file)),
    );

  const isPlain = !PACKAGE_MARK.test(specifier) && !specifier.startsWith("/");
  const near = isPlain
    ? within([folderOf(path), ...declaredLoadPaths(path, repository)])
    : undefined;
  if (near !== undefined || RELATIVE.test(address)) return [fileTarget(near)];

  const asBundler = resolverFor(path, repository);
  const bundled = (name: string): Target =>
    asBundler({ specifier: name, kind: "import", form: STYLE });
  const sheet = firstFound([...names, address], (name) => {
    const target = bundled(name);
    return target.kind === "file" && isSheet(target.path) ? target : undefined;
  });
  if (sheet) return [sheet];
  const whole = bundled(address);
  // Sass asks its load paths before any package. `util` is no module of Node's here.
  const loaded = PACKAGE_MARK.test(specifier)
    ? undefined
    : within(usualLoadPaths(path, repository));
  if (loaded !== undefined) return [fileTarget(loaded)];
  return [whole.kind === "file" ? NO_SUCH_FILE : whole];
}

/** In the order in which the language's compiler tries them. */
function fileNamesFor(address: string, syntax: string | undefined): string[] {
  if (syntax === "less")
    return extensionOf(address) ? [address, `${address}.less`] : [`${address}.less`];
  if (syntax !== "sass") return [address, `${address}.css`, `${address}/index.css`];
  const orPartial = (name: string): string[] => [name, pathIn(folderOf(name), `_${nameOf(name)}`)];
  if (isSheet(address)) return orPartial(address);
  return [address, `${address}/index`].flatMap((stem) =>
    [".sass", ".scss", ".css", ".css.scss"].flatMap((ending) => orPartial(stem + ending)),
  );
}

function declaredLoadPaths(path: string, repository: RepositoryView): (string | undefined)[] {
  return packagesAbove(path, repository).flatMap(
    (owner) => owner.get("loadPaths")?.map((each) => joinPath(owner.folder, each)) ?? [],
  );
}

function usualLoadPaths(path: string, repository: RepositoryView): string[] {
  return foldersAbove(path).flatMap((above) =>
    repository.memo(`styles:load-paths:${above}`, () =>
      LOAD_PATHS.map((folder) => joinPath(above, folder)!).filter((folder) =>
        repository.hasFolder(folder),
      ),
    ),
  );
}

/** `folder/*`, as sass-rails and the glob importers read it. */
function everySheetIn(folder: string | undefined, repository: RepositoryView): Target[] {
  const sheets = folder === undefined ? [] : repository.filesIn(folder).filter(isSheet);
  return sheets.length > 0 ? sheets.map(fileTarget) : [NO_SUCH_FILE];
}

function isSheet(path: string): boolean {
  return familyOf(languageOf(path)) === "css";
}
