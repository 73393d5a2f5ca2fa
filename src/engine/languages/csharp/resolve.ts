import type { Linkage } from "../../../model/facts.js";
import type { EdgeKind, Link, Resolution, UnresolvedImport } from "../../../model/links.js";
import { append } from "../../../model/lists.js";
import { nameOf } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { preferring } from "../nearest.js";
import { canSee, globalUsingsOf, isOutsideNamespace, projectOf } from "./projects.js";

/** A type in more parts than this is reached through its main file alone. */
const MAX_PARTS = 8;

const within = (outer: string, inner: string): string =>
  outer && inner ? `${outer}.${inner}` : outer || inner;

export function resolveCSharp(
  path: string,
  linkage: Linkage,
  repository: RepositoryView,
): Resolution {
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  const marked = linkage.declares.filter((name) => name.startsWith("namespace "));
  // Innermost first: the nearest declaration hides the others.
  const enclosing = [...marked.map((name) => name.slice("namespace ".length)).toReversed(), ""];
  const namespaceNamed = (name: string): string | undefined =>
    enclosing
      .map((outer) => within(outer, name))
      .findLast((full) => repository.declaring(`namespace ${full}`).length > 0);

  const usings = [...linkage.imports, ...globalUsingsOf(path, repository)];
  const opened = usings.flatMap(({ specifier, names }) =>
    names ? [] : (namespaceNamed(specifier) ?? []),
  );
  const aliases = new Map(
    usings.flatMap(({ specifier, names }) =>
      names?.[0]?.alias ? [[names[0].alias, specifier]] : [],
    ),
  );

  function filesIn(namespaces: readonly string[], name: string): string[] {
    const byNamespace = declarersOf(name, repository);
    const files = new Set(namespaces.flatMap((namespace) => byNamespace.get(namespace) ?? []));
    return [...files].filter((file) => canSee(path, file, repository));
  }

  function link(name: string, candidates: readonly string[], kind: EdgeKind): boolean {
    const project = candidates.length > 1 ? projectOf(path, repository) : undefined;
    const files = preferring(candidates, (file) => projectOf(file, repository) === project);
    const targets = files.length > 1 ? partsOf(name, files, repository) : files;
    // Overloads of an extension method are told apart by types, and no import names one.
    if (targets === undefined && name[0] !== ".")
      unresolved.push({ specifier: name.split("`")[0]!, reason: "ambiguous" });
    for (const to of targets ?? []) links.push({ to, kind, reach: "direct" });
    return files.length > 0;
  }

  function linkType(written: string): boolean {
    const [head, ...rest] = written.split(".") as [string, ...string[]];
    if (declarersOf(head, repository).size > 0) {
      if (enclosing.some((namespace) => link(head, filesIn([namespace], head), "same-package")))
        return true;
      if (link(head, filesIn(opened, head), "import")) return true;
    }
    let namespace = rest.length > 0 ? namespaceNamed(head) : undefined;
    for (const name of namespace === undefined ? [] : rest) {
      if (link(name, filesIn([namespace!], name), "import")) return true;
      namespace = within(namespace!, name);
    }
    return false;
  }

  for (const { specifier, names } of linkage.imports) {
    if (namespaceNamed(specifier) !== undefined || (names && linkType(specifier))) continue;
    // `using Id = int` and `using Pair = Tuple<A, B>` name no namespace.
    if (isOutsideNamespace(specifier, repository) || (names && !specifier.includes("."))) continue;
    const isOwn = namespaceNamed(specifier.split(".")[0]!) !== undefined;
    unresolved.push({ specifier, reason: isOwn ? "no-such-file" : "unknown-package" });
  }

  for (const reference of linkage.references ?? []) {
    if (reference[0] === ".") {
      const files = filesIn([...enclosing, ...opened], reference);
      // An instance method of the same name would win, and only types could tell.
      const isRivalled =
        files.length > 0 && repository.declaring(`method ${reference.slice(1)}`).length > 0;
      if (!isRivalled) link(reference, files, "import");
    } else {
      linkType(reference.replace(/^[^.]+/, (head) => aliases.get(head) ?? head));
    }
  }
  return { links, unresolved };
}

/** The files that declare a type or an extension method, by namespace. */
function declarersOf(name: string, repository: RepositoryView): ReadonlyMap<string, string[]> {
  return repository.memo(`csharp:declarers:${name}`, () => {
    const byNamespace = new Map<string, string[]>();
    for (const { path, language, module } of repository.declaring(name)) {
      if (language !== "csharp") continue;
      const inFull =
        module === undefined ? repository.linkage(path).declares : [`${module}:${name}`];
      for (const entry of inFull.filter((declared) => declared.endsWith(`:${name}`))) {
        append(byNamespace, entry.slice(0, -name.length - 1), path);
      }
    }
    return byNamespace;
  });
}

/**
 * Undefined when the files declare rival types. A project cannot declare a type twice, so there
 * they are its parts, or its versions for different platforms.
 */
function partsOf(
  name: string,
  files: readonly string[],
  repository: RepositoryView,
): readonly string[] | undefined {
  const [project, ...others] = new Set(files.map((file) => projectOf(file, repository)));
  const shareNamespace = [...declarersOf(name, repository).values()].some((declarers) =>
    files.every((file) => declarers.includes(file)),
  );
  if (name[0] === "." || others.length > 0 || !shareNamespace) return undefined;
  if (project === undefined) {
    const partial = new Set(repository.declaring(`partial ${name}`).map(({ path }) => path));
    if (!files.every((file) => partial.has(file))) return undefined;
  }
  if (files.length <= MAX_PARTS) return files;
  return preferring(files, (file) => nameOf(file) === `${name.split("`")[0]}.cs`).slice(0, 1);
}
