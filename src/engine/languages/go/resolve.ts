import type { Import, Linkage } from "../../../model/facts.js";
import type { EdgeKind, Link, Resolution, UnresolvedImport } from "../../../model/links.js";
import { append } from "../../../model/lists.js";
import { folderOf, nameOf } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { isCapitalised } from "../tokens.js";
import { placeOfPackage } from "./modules.js";

/** The files of one folder that declare the same package. */
interface Package {
  readonly name: string;
  readonly files: string[];
  /** Files built for different platforms can each declare a name. */
  readonly declaring: Map<string, string[]>;
  readonly methods: Map<string, { readonly type: string; readonly file: string }[]>;
}

const isTestFile = (path: string): boolean => path.endsWith("_test.go");

export function resolveGo(path: string, linkage: Linkage, repository: RepositoryView): Resolution {
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  const references = linkage.references ?? [];
  const calls = new Set(references.flatMap((name) => (name[0] === "." ? [name.slice(1)] : [])));
  const isVisible = (file: string): boolean =>
    !isTestFile(file) || (isTestFile(path) && folderOf(file) === folderOf(path));
  const link = (files: readonly string[], kind: EdgeKind): void => {
    for (const to of new Set(files)) links.push({ to, kind, reach: "direct" });
  };

  for (const imported of linkage.imports) {
    const { specifier } = imported;
    const place = placeOfPackage(path, specifier, repository);
    if (place.kind === "unresolved") unresolved.push({ specifier, reason: place.reason });
    if (place.kind !== "folder") continue;
    const target = importablePackage(place.folder, repository);
    if (target === undefined) {
      unresolved.push({ specifier, reason: "no-such-file" });
      continue;
    }
    const files = filesDefining(target, namesTaken(imported, target, references), calls);
    const used = files.filter(isVisible);
    link(used.length > 0 ? used : [mainFileOf(target)], "import");
  }

  const own = packagesIn(folderOf(path), repository).get(linkage.module ?? "");
  if (own) {
    const types = new Set(linkage.declares.filter((name) => !name.includes(".")));
    const files = [
      ...filesDefining(own, references, calls, types),
      ...[...calls].flatMap((name) => fileOfPrivateMethod(own, name)),
    ];
    link(files.filter(isVisible), "same-package");
  }
  return { links, unresolved };
}

function namesTaken(
  imported: Import,
  target: Package,
  references: readonly string[],
): readonly string[] {
  if (imported.form === "_") return ["init"];
  if (imported.form === ".") return references.filter(isCapitalised);
  if (imported.names) return imported.names.map(({ name }) => name);
  const qualifier = `${target.name}.`;
  return references.flatMap((name) =>
    name.startsWith(qualifier) ? name.slice(qualifier.length) : [],
  );
}

/** The files that declare the names, and those that hold a called method of a named type. */
function filesDefining(
  target: Package,
  names: readonly string[],
  calls: ReadonlySet<string>,
  ownTypes: ReadonlySet<string> = new Set(),
): string[] {
  const files = names.flatMap((name) => target.declaring.get(name) ?? []);
  const named = new Set(names);
  for (const call of calls) {
    for (const { type, file } of target.methods.get(call) ?? []) {
      if (named.has(type) || ownTypes.has(type)) files.push(file);
    }
  }
  return files;
}

/** No other package can declare it, so the only method of that name is the one called. */
function fileOfPrivateMethod(own: Package, name: string): string[] {
  const methods = isCapitalised(name) ? undefined : own.methods.get(name);
  return methods?.length === 1 ? [methods[0]!.file] : [];
}

/** Stands for a package of which nothing is named, or whose generated part is not committed. */
function mainFileOf({ name, files }: Package): string {
  const sources = files.filter((file) => !isTestFile(file));
  return sources.find((file) => nameOf(file) === `${name}.go`) ?? sources[0]!;
}

/** A folder can also hold external tests, and programs that the build ignores. */
export function importablePackage(folder: string, repository: RepositoryView): Package | undefined {
  const packages = [...packagesIn(folder, repository).values()]
    .filter(({ files }) => !files.every(isTestFile))
    .sort((left, right) => right.files.length - left.files.length);
  return packages.find(({ name }) => name !== "main") ?? packages[0];
}

function packagesIn(folder: string, repository: RepositoryView): ReadonlyMap<string, Package> {
  return repository.memo(`go:packages:${folder}`, () => {
    const packages = new Map<string, Package>();
    for (const file of repository.filesIn(folder)) {
      if (!file.endsWith(".go") || /^[._]/.test(nameOf(file))) continue;
      const { module: name, declares } = repository.linkage(file);
      if (name === undefined) continue;
      const found: Package = packages.get(name) ?? {
        name,
        files: [],
        declaring: new Map(),
        methods: new Map(),
      };
      packages.set(name, found);
      found.files.push(file);
      for (const declared of declares) {
        const [type, method] = declared.split(".");
        if (method === undefined) append(found.declaring, declared, file);
        else append(found.methods, method, { type: type!, file });
      }
    }
    return packages;
  });
}
