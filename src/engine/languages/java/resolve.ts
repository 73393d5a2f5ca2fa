// Java, Kotlin and Scala share their packages.
import type { Linkage } from "../../../model/facts.js";
import type { EdgeKind, Link, Resolution, UnresolvedImport } from "../../../model/links.js";
import type { Naming, RepositoryView } from "../language.js";
import { linkByNames } from "../table/names.js";
import { MEMBER } from "../table/reader.js";
import { firstFound } from "../targets.js";
import { isCapitalised, setOf } from "../tokens.js";
import { areVersions, chooseFor, isOutsidePackage, PLATFORM, visibleTo } from "./builds.js";
import { ENCLOSING, PACKAGE_OBJECT } from "./imports.js";
import { filesNaming, filesOfQualified, isPackage, sharesDefaultPackage } from "./packages.js";

/** Android's build writes these into an application's own packages. */
const GENERATED = /\.(?:R|BR|BuildConfig|databinding)(?:\.|$)/;

/** What every Scala file has of the package `scala`. */
const IN_SCALA = setOf(
  "annotation beans collection compiletime concurrent jdk language math reflect sys util xml",
);

/** The packages whose names a file can use as they are. */
class PackagesInScope {
  /** Its own first. */
  readonly enclosing: string[];
  readonly wildcards: string[] = [];

  constructor(
    private readonly path: string,
    { module = "", imports }: Linkage,
    private readonly repository: RepositoryView,
  ) {
    this.enclosing = [module];
    for (const { specifier, form } of imports) {
      if (!specifier.endsWith(".*") || form === "static") continue;
      const name = specifier.slice(0, -2);
      if (form === ENCLOSING) this.enclosing.splice(1, 0, name);
      else if (isPackage(this.spelledOut(name), repository))
        this.wildcards.push(this.spelledOut(name));
    }
  }

  /** In Scala a path can start at any package that is in scope. */
  spelledOut(specifier: string): string {
    if (!this.path.endsWith(".scala") || specifier.startsWith("_root_."))
      return specifier.replace(/^_root_\./, "");
    const first = specifier.split(".", 1)[0]!;
    const base = [...this.enclosing, ...this.wildcards].find(
      (each) =>
        isPackage(`${each}.${first}`, this.repository) || this.filesIn(each, first).length > 0,
    );
    return base ? `${base}.${specifier}` : specifier;
  }

  filesIn(packageName: string, name: string): readonly string[] {
    const files = filesNaming(packageName, name, this.repository);
    return packageName === ""
      ? files.filter((file) => sharesDefaultPackage(this.path, file))
      : files;
  }

  declarers(name: string): readonly string[] {
    const near = firstFound(this.enclosing, (each) => {
      const files = visibleTo(this.path, this.filesIn(each, name));
      return files.length > 0 ? files : undefined;
    });
    return near ?? [...new Set(this.wildcards.flatMap((each) => this.filesIn(each, name)))];
  }
}

export function resolveJvm(path: string, linkage: Linkage, repository: RepositoryView): Resolution {
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  const scope = new PackagesInScope(path, linkage, repository);

  /** Without a kind, it is a name that no import spells. */
  function link(
    specifier: string,
    candidates: readonly string[],
    kind?: EdgeKind,
  ): readonly string[] {
    const chosen = chooseFor(path, candidates, repository);
    // An import takes all of a function's overloads.
    if (chosen.length > 1 && !areVersions(chosen, kind !== undefined || isCapitalised(specifier)))
      unresolved.push({ specifier, reason: "ambiguous" });
    else
      for (const to of chosen) {
        const isNear =
          !kind && scope.enclosing.includes(repository.linkage(to).module ?? linkage.module ?? "");
        links.push({ to, kind: kind ?? (isNear ? "same-package" : "import"), reach: "direct" });
      }
    return chosen;
  }

  /** The files of the objects whose members are imported. In Scala those hide a package's names. */
  const opened: string[] = [];
  for (const { specifier, kind, form } of linkage.imports) {
    if (form === ENCLOSING) continue;
    const names = scope.spelledOut(specifier).split(".");
    const files = link(specifier, filesOfQualified(names, repository), kind);
    if (names.at(-1) === "*" && path.endsWith(".scala")) opened.push(...files);
    if (files.length > 0) continue;
    const firstType = names.findIndex(
      (name, at) => isCapitalised(name) && !isPackage(names.slice(0, at + 1).join("."), repository),
    );
    const packageName = names.slice(0, firstType > 0 ? firstType : -1).join(".");
    const isOwn = isPackage(packageName, repository) && !PLATFORM.test(specifier);
    // A package object may inherit any name.
    if (isOwn && link(specifier, scope.filesIn(packageName, PACKAGE_OBJECT), kind).length > 0)
      continue;
    const opens =
      names.at(-1) === "*"
        ? scope.wildcards.includes(packageName) && firstType < 0
        : isPackage(names.join("."), repository);
    const isInScope =
      firstType === 0 ||
      (path.endsWith(".scala") &&
        (IN_SCALA.has(names[0]!) || repository.declaring(MEMBER + names[0]!).length > 0));
    const isPrivate =
      packageName === linkage.module && path.endsWith(".kt") && firstType < names.length - 1;
    if (opens || isInScope || isPrivate || names.length < 2 || GENERATED.test(specifier)) continue;
    if (isOwn) unresolved.push({ specifier, reason: "no-such-file" });
    else if (!isOutsidePackage(packageName, repository))
      unresolved.push({ specifier, reason: "unknown-package" });
  }

  for (const name of linkage.references ?? [])
    if (name.includes("."))
      link(name, filesOfQualified(scope.spelledOut(name).split("."), repository), "import");
  const imported = links.map(({ to }) => to);
  const isHidden = (name: string): boolean =>
    opened.length > 0 &&
    repository.declaring(MEMBER + name).some((each) => opened.includes(each.path));
  linkByNames(
    linkage,
    repository,
    (name) => (isHidden(name) ? [] : scope.declarers(name)),
    link,
    imported,
  );
  return { links, unresolved };
}

export const JVM_NAMING: Naming = {
  holders({ module, name, path }, repository) {
    const scope = repository.memo(
      `java:scope:${path}`,
      () => new PackagesInScope(path, repository.linkage(path), repository),
    );
    const full = module && scope.spelledOut(module);
    if (full === "" || isPackage(full, repository))
      return chooseFor(path, scope.filesIn(full, name), repository);
    // Scala names objects in lower case too.
    const names = full.split(".");
    const files = scope.filesIn(names.slice(0, -1).join("."), names.at(-1)!);
    if (files.length > 0) return files.map((file) => ({ path: file, within: names.slice(-1) }));
    return path.endsWith(".scala") && !isOutsidePackage(full, repository) ? [] : undefined;
  },
  // The members of `TaxKt` are the package's.
  innerModule: ({ module, name }, repository) =>
    filesNaming(module, name, repository).some((file) => file.endsWith(".kt")) ? module : undefined,
};
