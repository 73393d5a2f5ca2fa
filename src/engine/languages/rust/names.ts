import type { Import } from "../../../model/facts.js";
import { append } from "../../../model/lists.js";
import type { RepositoryView } from "../language.js";
import { nearestTo } from "../nearest.js";
import { setOf } from "../tokens.js";
import { bindingOf, fileOfModule, type Module, parentOf, rootOf } from "./modules.js";
import { packageOf } from "./packages.js";

/** What a name stands for. It can be several things: `#[cfg]` variants, a module and a function. */
interface Meaning {
  readonly modules: readonly Module[];
  /** The files that define it as an item, or that take it from outside the repository. */
  readonly items: readonly string[];
}

export interface Destination extends Meaning {
  /** The files in which the path's last name was looked up. */
  readonly holders: readonly string[];
  /** "lost": the last holder has no such name, unless a macro makes it. */
  readonly outcome: "found" | "outside" | "unknown" | "lost" | "lost-midway";
}

type LookUp = (module: Module, name: string, asModule: boolean) => Meaning;

interface Namespace {
  readonly declares: ReadonlySet<string>;
  /** By scope and bound name; the globs of a scope are under "*". */
  readonly bindings: ReadonlyMap<string, Import[]>;
}

const NOTHING: Meaning = { modules: [], items: [] };
const STANDARD_CRATES = setOf("std core alloc proc_macro test");
/** Re-exports are followed this far, which bounds the recursion. */
const MAX_RE_EXPORTS = 32;

const isFound = ({ modules, items }: Meaning): boolean => modules.length + items.length > 0;

function merged(meanings: readonly Meaning[]): Meaning {
  if (meanings.length <= 1) return meanings[0] ?? NOTHING;
  const modules = meanings.flatMap((meaning) => meaning.modules);
  return {
    modules: [...new Map(modules.map((module) => [module.scope + module.file, module])).values()],
    items: [...new Set(meanings.flatMap(({ items }) => items))],
  };
}

/** Follows a path such as `crate::net::Socket`, written in the module `from`. */
export function destinationOf(
  from: Module,
  path: readonly string[],
  repository: RepositoryView,
): Destination {
  return follow(from, path, false, repository, (module, name, asModule) =>
    repository.memo(`rust:name:${asModule}:${module.scope}${name}:${module.file}`, () =>
      newLookUp(repository)(module, name, asModule),
    ),
  );
}

function follow(
  from: Module,
  path: readonly string[],
  endsInModule: boolean,
  repository: RepositoryView,
  lookUp: LookUp,
): Destination {
  let meaning: Meaning = { modules: [from], items: [] };
  let holders: readonly string[] = [];
  const first = path[0] === "" ? 1 : 0;
  for (let at = first; at < path.length && meaning.modules.length > 0; at++) {
    const name = path[at]!;
    const { modules } = meaning;
    const asModule = endsInModule || at < path.length - 1;
    if (name === "self") continue;
    if (name === "crate" || name === "super") {
      const next =
        name === "crate" ? rootOf(from.file, repository) : parentOf(modules[0]!, repository);
      if (next === undefined) return { ...NOTHING, holders: [], outcome: "lost-midway" };
      meaning = { modules: [next], items: [] };
      continue;
    }
    holders = modules.map(({ file }) => file);
    meaning =
      at === 1 && first === 1
        ? NOTHING
        : merged(modules.map((module) => lookUp(module, name, asModule)));
    if (isFound(meaning)) continue;
    if (at > first) return { ...NOTHING, holders, outcome: asModule ? "lost-midway" : "lost" };

    const crate = STANDARD_CRATES.has(name)
      ? null
      : packageOf(from.file, repository)?.crates.get(name);
    if (crate === null) return { ...NOTHING, holders: [], outcome: "outside" };
    if (crate !== undefined && repository.hasFile(crate)) {
      [meaning, holders] = [{ modules: [{ file: crate, scope: "" }], items: [] }, []];
      continue;
    }
    // In the 2015 edition a path starts at the crate's root.
    const root = rootOf(from.file, repository);
    if (path.length > 1) [meaning, holders] = [lookUp(root, name, asModule), [root.file]];
    if (!isFound(meaning)) return { ...NOTHING, holders: [], outcome: "unknown" };
  }
  return { ...meaning, holders, outcome: "found" };
}

/** One search, with a cache of its own: what a cycle cuts short holds for this search alone. */
function newLookUp(repository: RepositoryView, seesGlobs = true): LookUp {
  const known = new Map<string, Meaning>();
  let depth = 0;

  const lookUp: LookUp = (module, name, asModule) => {
    const key = `${asModule}:${module.scope}${name}:${module.file}`;
    if (known.has(key) || depth >= MAX_RE_EXPORTS) return known.get(key) ?? NOTHING;
    known.set(key, NOTHING);
    depth++;
    const own = declaredOrImported(module, name, asModule);
    const meaning = isFound(own) || !seesGlobs ? own : throughGlobs(module, name, asModule);
    depth--;
    known.set(key, meaning);
    return meaning;
  };

  function declaredOrImported(module: Module, name: string, asModule: boolean): Meaning {
    const { file, scope } = module;
    const { declares, bindings } = namespaceOf(file, repository);
    const imports = bindings.get(scope + name) ?? [];
    const modules = imports
      .flatMap((imported) => (imported.form && fileOfModule(file, imported, repository)) || [])
      .map((child) => ({ file: child, scope: "" }));
    if (declares.has(`${scope}${name}::`)) modules.push({ file, scope: `${scope}${name}::` });
    if (asModule && modules.length > 0) return { modules, items: [] };

    const isItem = declares.has(scope + name) && !(asModule && /^[a-z]/.test(name));
    const used = imports
      .filter(({ form }) => form === undefined)
      .map(({ specifier }): Meaning => {
        const end = follow(module, specifier.split("::"), asModule, repository, lookUp);
        if (end.outcome === "found") return end;
        if (end.outcome === "lost")
          return {
            modules: [],
            items: macroFiles(end.holders[0]!, specifier, repository) ?? end.holders,
          };
        const macros = specifier.includes(":")
          ? undefined
          : macroFiles(file, specifier, repository);
        return specifier === name && asModule ? NOTHING : { modules: [], items: macros ?? [file] };
      });
    return merged([{ modules, items: isItem ? [file] : [] }, ...used]);
  }

  function throughGlobs(module: Module, name: string, asModule: boolean): Meaning {
    if (STANDARD_CRATES.has(name) && asModule) return NOTHING;
    for (const source of globSources(module, repository)) {
      const meaning = lookUp(source, name, asModule);
      if (isFound(meaning)) return meaning;
    }
    return NOTHING;
  }

  return lookUp;
}

/** The modules behind a module's globs. Their paths are followed without the help of other globs. */
function globSources(module: Module, repository: RepositoryView): readonly Module[] {
  const globs = namespaceOf(module.file, repository).bindings.get(`${module.scope}*`);
  if (globs === undefined) return [];
  return repository.memo(`rust:globs:${module.scope}:${module.file}`, () => {
    const lookUp = newLookUp(repository, false);
    return globs.flatMap(
      ({ specifier }) =>
        follow(module, specifier.split("::").slice(0, -1), true, repository, lookUp).modules,
    );
  });
}

function namespaceOf(file: string, repository: RepositoryView): Namespace {
  return repository.memo(`rust:namespace:${file}`, () => {
    const { imports, declares } = repository.linkage(file);
    const bindings = new Map<string, Import[]>();
    for (const imported of imports) {
      const { scope, name } = bindingOf(imported);
      append(bindings, scope + name, imported);
    }
    return { declares: new Set(declares), bindings };
  });
}

/** Where the package of `near` defines the macro that ends the path. Macros ignore modules. */
export function macroFiles(
  near: string,
  path: string,
  repository: RepositoryView,
): readonly string[] | undefined {
  const home = packageOf(near, repository);
  const files = repository
    .declaring(`${path.split("::").at(-1)}!`)
    .map((declaration) => declaration.path)
    .filter((file) => packageOf(file, repository) === home);
  const root = rootOf(near, repository).file;
  const inCrate = files.filter((file) => rootOf(file, repository).file === root);
  return inCrate.length > 0 ? nearestTo(near, inCrate) : undefined;
}
