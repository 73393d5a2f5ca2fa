import type { Import } from "../../../model/facts.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../../model/paths.js";
import { ROCKSPEC } from "../../manifests/rockspec.js";
import type { RepositoryView } from "../language.js";
import { nearestTo } from "../nearest.js";
import {
  fileTarget,
  firstFound,
  NO_SUCH_FILE,
  onlyOf,
  OUTSIDE,
  pathIn,
  type Target,
  UNKNOWN_PACKAGE,
} from "../targets.js";
import { setOf } from "../tokens.js";

/** The form of an import that gives a path, and no module's name. */
export const FILE = "file";
/** In `declares`, before a text that the file may add to `package.path`. */
export const SEARCHED = "path ";

/** Those of Lua and LuaJIT, and of the programs that embed them. */
const STANDARD = setOf(
  "bit bit32 coroutine debug ffi io jit love math ngx os package string table utf8 vim",
);
const MODULES_OF_ROCK = new Map(
  Object.entries({
    busted: "luassert say",
    luafilesystem: "lfs",
    luasec: "ssl",
    luasocket: "ltn12 mime",
    penlight: "pl",
  }),
);
const SOURCE_FOLDERS = ["", "lua", "src", "lib"];

export function moduleTarget(
  path: string,
  { specifier, form }: Import,
  repository: RepositoryView,
): Target {
  const existing = (places: readonly (string | undefined)[]): string | undefined =>
    places.find(
      (place) =>
        place !== undefined &&
        (place !== path || specifier.includes(".")) &&
        repository.hasFile(place),
    );
  if (form === FILE)
    return specifier.startsWith("/")
      ? OUTSIDE
      : fileTarget(existing([folderOf(path), ""].map((folder) => joinPath(folder, specifier))));
  if (form !== undefined) return NO_SUCH_FILE;

  const stem = specifier.replace(/^\.\//, "").replaceAll(".", "/");
  const head = stem.split("/")[0]!;
  if (STANDARD.has(specifier)) return OUTSIDE;
  const { modules, supplied } = rocksOf(repository);
  const roots = rootsOf(path, modules.size > 0);
  const templates = repository
    .linkage(path)
    .declares.flatMap((name) =>
      name.startsWith(SEARCHED) ? name.slice(SEARCHED.length).split(";") : [],
    )
    .filter((template) => template.includes("?"));
  const file =
    existing(nearestTo(path, modules.get(specifier) ?? [])) ??
    firstFound(templates, (template) =>
      existing([folderOf(path), ""].map((folder) => joinPath(folder, template.replace("?", stem)))),
    ) ??
    existing(
      roots.flatMap((root) =>
        [`${stem}.lua`, `${stem}/init.lua`].map((name) => pathIn(root, name)),
      ),
    );
  if (file !== undefined) return fileTarget(file);
  if (STANDARD.has(head)) return OUTSIDE;

  // Neovim searches the `lua` folder of every plugin.
  const ofPlugins = [`/lua/${stem}.lua`, `/lua/${stem}/init.lua`].flatMap((ending) =>
    repository
      .filesNamed(nameOf(ending))
      .filter((other) => other !== path && `/${other}`.endsWith(ending)),
  );
  const isOwn = (): boolean => roots.some((root) => repository.hasFolder(pathIn(root, head)));
  const isSupplied = supplied.has(plainName(head)) || supplied.has(plainName(specifier));
  return (isSupplied ? OUTSIDE : onlyOf(ofPlugins)) ?? (isOwn() ? NO_SUCH_FILE : UNKNOWN_PACKAGE);
}

/** Within a package, a name starts at the package's root: a sibling of that name is not meant. */
function rootsOf(path: string, isRock: boolean): string[] {
  const inside = isRock ? /(?:^|\/)(?:lua|src|lib)\// : /(?:^|\/)lua\//;
  return foldersAbove(path)
    .filter((folder) => !inside.test(folder) || /(?:^|\/)lua$/.test(folder))
    .flatMap((folder) => SOURCE_FOLDERS.map((source) => joinPath(folder, source)!));
}

function plainName(rock: string): string {
  return rock.toLowerCase().replace(/^lua-?|[.-](?:nvim|lua)$|[^a-z\d]/g, "");
}

function rocksOf(repository: RepositoryView): {
  modules: Map<string, string[]>;
  supplied: Set<string>;
} {
  return repository.memo("lua:rocks", () => {
    const modules = new Map<string, string[]>();
    const supplied = new Set<string>();
    for (const [path, config] of repository.configs(ROCKSPEC)) {
      const root = folderOf(path).replace(/(?:^|\/)rockspecs?$/, "");
      for (const [name, file] of config.modules)
        modules.set(name, [...(modules.get(name) ?? []), joinPath(root, file) ?? ""]);
      for (const rock of config.dependencies)
        for (const name of [rock, ...(MODULES_OF_ROCK.get(rock)?.split(" ") ?? [])])
          supplied.add(plainName(name));
    }
    return { modules, supplied };
  });
}
