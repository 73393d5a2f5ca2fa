// What a changed file newly leans on: packages in a manifest, imports, and names from elsewhere.
import type { AddedName } from "../../model/changes.js";
import { append } from "../../model/lists.js";
import type { SymbolFacts } from "../../model/symbol-facts.js";
import { RecordingView } from "../indexing/recording-view.js";
import { parsedLanguage } from "../languages/registry.js";
import { remembered } from "../../model/remember.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { originOf } from "../symbols/documents.js";
import type { OutlinePair } from "./matches.js";
import type { Outline } from "./outlines.js";

/** `"dates": "npm:moment@2"` installs moment. */
const ALIASED = /^npm:(@?[^@]+)/;

/** A line that imports, in most languages. One of its groups has the specifier. */
const IMPORT =
  /^\s*(?:(?:import\b.*?|require[ (]*|#\s*include\s*)["'<]([^"'>]+)["'>]|from ([\w.]+) import |(?:import|use|using) (?:static )?(\w[\w.:\\]*)(?:[;,*]|\{| as |$))/;
const LONGEST_IMPORT = 500;

const viewOf = remembered((index: RepositoryIndex) => new RecordingView(index));

/** A new version, or a move to another section of the manifest, adds nothing. */
export function dependenciesAdded({ before, after }: OutlinePair): AddedName[] {
  const namesIn = (outline: Outline | undefined): string[] => {
    const dependencies = outline?.index.manifest(outline.file)?.dependencies ?? [];
    return dependencies
      .filter(({ local }) => !local)
      .map(({ name, version = "" }) => ALIASED.exec(version)?.[1] ?? name);
  };
  // A Go module's major version is part of its name.
  const plain = (name: string): string =>
    name
      .toLowerCase()
      .replaceAll("_", "-")
      .replace(/(?<=\/.*)\/v\d+$/, "");
  const known = new Set(namesIn(before).map(plain));
  // Of a manifest that could not be read, only the words are known.
  if (before?.index.manifest(before.file)?.problem !== undefined)
    for (const word of before.lines.join(" ").split(/[^\w@/.-]+/)) known.add(plain(word));
  const isKnown = (name: string): boolean =>
    known.has(plain(name)) || name.split(":").every((part) => known.has(plain(part)));
  const added = [...new Set(namesIn(after))].filter((name) => !isKnown(name));
  return added.map((name) => placed(name, after!));
}

export function importsAdded({ before, after }: OutlinePair): AddedName[] {
  const language = after && parsedLanguage(after.index.files[after.file]!.language);
  if (!language) return [];
  const { index, file, path } = after;
  const known = new Set(before?.index.linkage(before.file).imports.map((each) => each.specifier));
  const { imports, module } = index.linkage(file);
  const outside = imports.filter((imported) => {
    const { specifier } = imported;
    if (known.has(specifier) || /^[./]/.test(specifier)) return false;
    known.add(specifier);
    const alone = { imports: [imported], declares: [], module };
    const { links } = language.resolve(path, alone, viewOf(index));
    return links.every(({ kind }) => kind === "same-package");
  });
  return [...outside.map(({ specifier }) => placed(specifier, after)), ...importsLostIn(after)];
}

/** Behind a bracket or a string that is left open, a parser can lose an import. */
function importsLostIn(outline: Outline): AddedName[] {
  const { index, file, path, lines, changed } = outline;
  const found = index.linkage(file).imports.map(({ specifier }) => specifier);
  const lost = lines.flatMap((text, at) => {
    const isNew = !changed.alignment?.was[at + 1] && text.length <= LONGEST_IMPORT;
    const name = isNew ? IMPORT.exec(text)?.slice(1).find(Boolean) : undefined;
    const isOutside = name !== undefined && !/^[./]/.test(name);
    return isOutside && !found.some((each) => each.includes(name))
      ? { name, path, line: at + 1 }
      : [];
  });
  return lost.length === 0 || outline.isPaired ? [] : lost;
}

/** Facts of manifests and imports have no lines, so this takes the first new line that has the name. */
function placed(name: string, { path, lines, changed }: Outline): AddedName {
  const lineWith = (text: string): number =>
    lines.findIndex((line, at) => !changed.alignment?.was[at + 1] && line.includes(text)) + 1;
  const line = lineWith(`"${name}"`) || lineWith(name) || lineWith(name.split(/[:/.\\]/).at(-1)!);
  return { name, path, ...(line > 0 && { line }) };
}

export function namesUsed({ before, after }: OutlinePair): AddedName[] {
  const [was, is] = [before, after].map((outline) =>
    linesByName(outline?.index.symbols(outline.file)),
  );
  return [...is!].flatMap(([name, lines]) => {
    const line = lines.find((each) => !after!.changed.alignment?.was[each]);
    const isMore = lines.length > (was!.get(name)?.length ?? 0);
    return isMore && line !== undefined ? [{ name, path: after!.path, line }] : [];
  });
}

function linesByName(facts: SymbolFacts | undefined): Map<string, number[]> {
  const lines = new Map<string, number[]>();
  for (const { expression, line } of facts?.occurrences ?? [])
    for (const name of spellingsOf(facts!, expression)) append(lines, name, line);
  return lines;
}

/** A plain word such as `request` means too many things, and so counts only with its owner. */
function spellingsOf(facts: SymbolFacts, id: number): string[] {
  let expression = facts.expressions[id]!;
  if (expression.operation === "declared") {
    const { kind, value } = facts.declarations[expression.of]!;
    if (kind !== "alias") return [];
    expression = facts.expressions[value]!;
  }
  const { operation, name, of } = expression;
  if (operation === "name" || operation === "free-type") return [name];
  if (operation !== "member" && operation !== "field") return [];
  const owner = facts.expressions[of]!;
  // A path such as `openssl::init` needs no import.
  const isSpelledOut = owner.operation === "module" && expression === facts.expressions[id];
  const path = isSpelledOut ? / ((\w+)[\w:]*)$/.exec(owner.name) : null;
  const ownerName = owner.operation === "instance" ? originOf(facts, owner.of) : owner.name;
  return [
    ...(path ? [path[2]!, `${path[1]}::${name}`] : []),
    ...(/^[a-z]+$/.test(name) ? [] : [name]),
    ...(/^\w+$/.test(ownerName) ? [`${ownerName}.${name}`] : []),
  ];
}
