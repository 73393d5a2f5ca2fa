import type { Linkage } from "../../model/facts.js";
import type { IndexedFile } from "../../model/files.js";
import { languageOf } from "../../model/languages.js";
import { type Link, REACHES, type Resolution, type UnresolvedImport } from "../../model/links.js";
import { pacer } from "../../model/pace.js";
import { compareText, nameOf } from "../../model/paths.js";
import { hasConventions, followMentions } from "../conventions/registry.js";
import { parsedLanguage } from "../languages/registry.js";
import type { Contents } from "../snapshot/contents.js";
import type { ResolvedFile } from "../snapshot/link-table.js";
import type { ListingRules } from "../sources/source.js";
import { RecordingView } from "./recording-view.js";

/** A server's other work gets its turn between files. */
export async function resolveFiles(
  contents: Contents,
  paths: ReadonlySet<string> | "all",
  rules: ListingRules,
): Promise<ResolvedFile[]> {
  const pace = pacer();
  const view = new RecordingView(contents);
  const files =
    paths === "all"
      ? contents.files
      : [...paths].sort().flatMap((path) => contents.files[contents.fileAt(path) ?? -1] ?? []);

  // Linkages are read first and in order, so that each compressed block is inflated once.
  const linkages = new Map<IndexedFile, Linkage>();
  for (const file of files.filter(mayHaveLinks)) {
    linkages.set(file, view.unrecordedLinkage(file.path));
    await pace();
  }
  const resolved: ResolvedFile[] = [];
  for (const [file, linkage] of linkages) {
    const { value, questions } = view.record(() =>
      resolveFile(file, linkage, view, contents, rules),
    );
    resolved.push({ path: file.path, links: value.links, unresolved: value.unresolved, questions });
    await pace();
  }
  return resolved;
}

/** A file that has lost its shebang must lose the links of the layers below too. */
function mayHaveLinks({ path, language }: IndexedFile): boolean {
  return (
    parsedLanguage(language) !== undefined ||
    languageOf(path) === "text" ||
    hasConventions(language)
  );
}

function resolveFile(
  { path, language }: IndexedFile,
  linkage: Linkage,
  view: RecordingView,
  contents: Contents,
  rules: ListingRules,
): Resolution {
  const resolution = parsedLanguage(language)?.resolve(path, linkage, view) ?? {
    links: [],
    unresolved: [],
  };
  const mentioned = followMentions(path, linkage, view);
  const all = [...resolution.links, ...mentioned.links];
  const links = distinctLinks(all.filter((link) => link.to !== path));
  const indexed = (link: Link): boolean => contents.fileAt(link.to) !== undefined;
  // `hasFile` also records the question, so the link appears once its target is indexed.
  const skipped = links.filter((link) => !indexed(link) && view.hasFile(link.to));
  const unresolved = [
    ...[...resolution.unresolved, ...mentioned.unresolved].filter(
      ({ specifier }) => !namesSecret(specifier, rules),
    ),
    ...skipped.map((link) => notIndexed(link, linkage)),
  ];
  return { links: links.filter(indexed), unresolved: distinctImports(unresolved) };
}

/** One link per target and kind, in path order. */
function distinctLinks(links: readonly Link[]): Link[] {
  const distinct: Link[] = [];
  for (const link of links.toSorted(compareLinks)) {
    const last = distinct.at(-1);
    if (last?.to !== link.to || last.kind !== link.kind) distinct.push(link);
    // An edge to a barrel, which turns out to define something that is used.
    else if (last.reach !== link.reach)
      distinct[distinct.length - 1] = { ...last, reach: "direct" };
  }
  return distinct;
}

function compareLinks(left: Link, right: Link): number {
  return (
    compareText(left.to, right.to) ||
    compareText(left.kind, right.kind) ||
    REACHES.indexOf(left.reach) - REACHES.indexOf(right.reach)
  );
}

function distinctImports(imports: readonly UnresolvedImport[]): UnresolvedImport[] {
  if (imports.length < 2) return [...imports];
  return [...new Map(imports.map((entry) => [entry.specifier, entry])).values()];
}

/** The graph must not give away the name of a secret file, even as an import that failed. */
function namesSecret(specifier: string, rules: ListingRules): boolean {
  return rules.isSecret(specifier.replace(/\?.*/s, ""));
}

function notIndexed({ to }: Link, { imports }: Linkage): UnresolvedImport {
  const written = imports.find(({ specifier }) => specifier.includes(nameOf(to)));
  return { specifier: written?.specifier ?? to, reason: "not-indexed" };
}
