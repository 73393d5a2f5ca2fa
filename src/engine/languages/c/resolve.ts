import { CMAKE } from "../../manifests/cmake.js";
import { MAKE } from "../../manifests/make.js";
import type { Import, Linkage } from "../../../model/facts.js";
import { roleOf } from "../../../model/file-roles.js";
import type { Link, Resolution, UnresolvedImport } from "../../../model/links.js";
import { append } from "../../../model/lists.js";
import { extensionOf, folderOf, foldersAbove, joinPath, nameOf } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { nearestTo } from "../nearest.js";
import { AMBIGUOUS, fileTarget, NO_SUCH_FILE, OUTSIDE, pathIn, type Target } from "../targets.js";
import { isSystemHeader } from "./system-headers.js";

const HEADERS = new Set([".h", ".hh", ".hpp", ".hxx"]);
const IMPLEMENTATIONS = [".c", ".cc", ".cpp", ".cxx"];
const TEMPLATE_ENDINGS = [".in", ".cmake", ".cmake.in"];
/** Where builds look by convention, from each folder above the including file. */
const USUAL_FOLDERS = ["include", "inc", "src"];

export function resolveC(path: string, linkage: Linkage, repository: RepositoryView): Resolution {
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  for (const include of linkage.imports) {
    const found = targetOf(path, include, repository);
    const target = found === NO_SUCH_FILE ? templateOf(path, include, repository) : found;
    if (target.kind === "file") links.push({ to: target.path, kind: "import", reach: "direct" });
    if (target.kind === "unresolved")
      unresolved.push({ specifier: include.specifier, reason: target.reason });
  }
  for (const to of implementationsOf(path, repository))
    links.push({ to, kind: "same-package", reach: "direct" });
  return { links, unresolved };
}

/** A header that the build makes, such as `config.h`, leads to the file that it is made from. */
function templateOf(path: string, { specifier, kind }: Import, repository: RepositoryView): Target {
  const templates = TEMPLATE_ENDINGS.map((ending) =>
    targetOf(path, { specifier: specifier + ending, kind }, repository),
  );
  return templates.find((template) => template.kind === "file") ?? NO_SUCH_FILE;
}

/** The sources that have the header's name and include it. */
function implementationsOf(header: string, repository: RepositoryView): readonly string[] {
  const extension = extensionOf(header);
  if (!HEADERS.has(extension)) return [];
  const name = nameOf(header);
  const byHeader = repository.memo(`c:implementations:${name}`, () => {
    const sources = new Map<string, string[]>();
    for (const ending of IMPLEMENTATIONS) {
      for (const source of repository.filesNamed(name.slice(0, -extension.length) + ending)) {
        for (const include of repository.linkage(source).imports) {
          const target =
            nameOf(include.specifier) === name ? targetOf(source, include, repository) : OUTSIDE;
          if (target.kind === "file") append(sources, target.path, source);
        }
      }
    }
    return sources;
  });
  // A header's test is often named after it too.
  const sources = (byHeader.get(header) ?? []).filter(
    (source) => roleOf(source) !== "test" || roleOf(header) === "test",
  );
  return nearestTo(header, sources);
}

function targetOf(path: string, { specifier, form }: Import, repository: RepositoryView): Target {
  const written = specifier.replace(/\\+/g, "/");
  const isAngled = form === "angled";
  const isOutside = isAngled || isSystemHeader(written) || isOfLibrary(written, repository);
  const namesItself = `/${path}`.endsWith(`/${written}`);
  const missing = isOutside || namesItself ? OUTSIDE : NO_SUCH_FILE;
  if (written.startsWith("/") || (isAngled && isSystemHeader(written))) return OUTSIDE;
  const beside = joinPath(folderOf(path), written);
  if (!isAngled && beside !== undefined && repository.hasFile(beside)) return fileTarget(beside);
  if (repository.filesNamed(nameOf(written)).length === 0) return missing;

  const existingIn = (folders: readonly string[]): string[] => [
    ...new Set(
      folders
        .flatMap((folder) => joinPath(folder, written) ?? [])
        .filter((file) => file !== path && repository.hasFile(file)),
    ),
  ];
  return repository.memo(
    `c:include:${isAngled}:${written}\n${nameOf(written) === nameOf(path) ? path : folderOf(path)}`,
    () => {
      const declared = includeFolders(repository);
      const above = foldersAbove(path);
      const searches = [
        ...above.map((folder) => declared.get(folder) ?? []),
        ...above.map((folder) => [folder, ...USUAL_FOLDERS.map((usual) => pathIn(folder, usual))]),
      ];
      for (const folders of searches) {
        const files = existingIn(folders);
        if (files.length > 0) return onlyOf(nearestTo(path, files));
      }
      // A library's folders are also searched by whatever links with it. A path with folders in it,
      // such as `net/socket.h`, says where it lies; a bare name does not.
      const exported = new Set([...declared.values()].flat());
      const elsewhere = repository
        .filesNamed(nameOf(written))
        .filter((file) => file !== path && file.endsWith(`/${written}`))
        .filter((file) => written.includes("/") || exported.has(folderOf(file)));
      return elsewhere.length > 0 && !isSystemHeader(written)
        ? onlyOf(nearestTo(path, elsewhere))
        : missing;
    },
  );
}

/** `gtest/gtest.h` and `sqlite3.h` are named after their libraries. */
function isOfLibrary(written: string, repository: RepositoryView): boolean {
  const libraries = repository.memo("c:libraries", () => {
    const configs = [CMAKE, MAKE].flatMap((format) => [...repository.configs(format).values()]);
    return new Set(configs.flatMap((config) => config.libraries ?? []));
  });
  return libraries.has(written.split(/[/.]/)[0]!.toLowerCase());
}

function onlyOf(files: readonly string[]): Target {
  return files.length === 1 ? fileTarget(files[0]) : AMBIGUOUS;
}

/** The folders that the build files in each folder put on the include path. */
function includeFolders(repository: RepositoryView): ReadonlyMap<string, string[]> {
  return repository.memo("c:include-folders", () => {
    const byFolder = new Map<string, string[]>();
    for (const [manifest, config] of [...repository.configs(CMAKE), ...repository.configs(MAKE)]) {
      const home = folderOf(manifest);
      for (const written of config.includeFolders ?? []) {
        const bases = written.startsWith("/") ? foldersAbove(manifest) : [home];
        const folder = bases
          .flatMap((base) => joinPath(base, written) ?? [])
          .findLast((candidate) => repository.hasFolder(candidate));
        if (folder !== undefined) append(byFolder, home, folder);
      }
    }
    return byFolder;
  });
}
