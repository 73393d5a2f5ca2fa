// From a symbol as someone types it to the things that it can mean.
import { MadebookError } from "../../model/errors.js";
import type { Definition } from "../../model/facts.js";
import type { FileId } from "../../model/files.js";
import { importsAreRead, LANGUAGES } from "../../model/languages.js";
import { compareText } from "../../model/paths.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { NO_EXPRESSION } from "../../model/symbol-facts.js";
import { clipped, someOf } from "../../model/wording.js";
import { placeAt } from "../graph/places.js";
import { withoutSecrets } from "../secrets/typed.js";
import { exactNames, NAMES_FIELD } from "../terms/fields.js";
import type { Binder } from "./binder.js";
import type { Declared } from "./documents.js";
import type { Sought } from "./search.js";
import { declarationOf, fullNameOf } from "./uses.js";

type Defined = Pick<Definition, "name" | "parent" | "kind" | "line">;

interface Site {
  readonly file: FileId;
  readonly definition: Defined;
  readonly declared: Declared | undefined;
}

/** One thing, with each place that defines it. */
interface Candidate extends Sought {
  readonly sites: readonly Site[];
}

const LONGEST_SYMBOL = 500;
/** Each is compared with all its namesakes. Past so many, which are only listed, a site stands alone. */
const MOST_GROUPED = 50;
const MOST_SUGGESTIONS = 5;
const STYLE_MARKS = ["$", "@", "--", ".", "%"];
const SEPARATOR = /\.prototype\.|::|->|[.\\]|(?<=[\w$])[#:]/;
/** Parameters, an arity and type arguments, as a signature or a stack trace has them. */
const TRIMMINGS = /(?<=.)\([^()]*\)$|(?<=[\w?!])\/\d+$|(?<=\w)<[\w\s,?]+>/g;
const GO_RECEIVER = /\(\*?(\w+)\)(?=\.)/;

/** In path order. Throws when there is none. */
export function candidatesFor(binder: Binder, symbol: string, place?: string): Candidate[] {
  const { index } = binder;
  const parts = partsOf(symbol);
  if (parts.length === 0) {
    throw new MadebookError("invalid-input", "Name a symbol, as name or Container.name.");
  }
  const name = parts.at(-1)!;
  const container = parts.at(-2);
  const within = place === undefined ? undefined : filesAt(index, place);
  const everywhere = sitesMeant(binder, symbol.trim(), name, container);
  const candidates = grouped(binder, everywhere, within);
  if (candidates.length === 0)
    throw new MadebookError(
      "invalid-input",
      withoutSecrets(whyMissing(binder, parts, everywhere, place)),
    );
  // In one file, a bare name means what is no member: nothing else could pick it.
  const bare = candidates.filter(({ sites }) => sites[0]!.definition.parent === undefined);
  return within?.size === 1 && container === undefined && bare.length > 0 ? bare : candidates;
}

function filesAt(index: RepositoryIndex, typed: string): Set<FileId> {
  const place = placeAt(index, typed);
  return new Set(place.kind === "file" ? [place.file] : place.files);
}

/** A stylesheet's names have marks, which may be left out. A bare name is rather code's than a rule's. */
function sitesMeant(
  binder: Binder,
  typed: string,
  name: string,
  container: string | undefined,
): Site[] {
  const spelled = (whole: string): Site[] => sitesNamed(binder, whole, undefined);
  const exact = typed === name ? [] : spelled(typed);
  if (exact.length > 0) return exact;
  const named = sitesNamed(binder, name, container);
  const ofCode = named.filter(({ definition }) => definition.kind !== "rule");
  if (named.length > 0) return ofCode.length > 0 ? ofCode : named;
  return container === undefined ? STYLE_MARKS.flatMap((mark) => spelled(mark + name)) : [];
}

function sitesNamed(binder: Binder, name: string, container: string | undefined): Site[] {
  const { index } = binder;
  const [term] = exactNames({ name }).slice(-1);
  const files =
    term === undefined
      ? [...index.files.keys()]
      : [...index.words.inField(NAMES_FIELD, term).units.toSorted()];
  const outlined = files.flatMap((file) =>
    index
      .definitions(file)
      .filter((definition) => definition.name === name)
      .map((definition) => ({
        file,
        definition,
        declared: declarationOf(binder, file, definition),
      })),
  );
  const isIn = ({ definition }: Site): boolean =>
    container === undefined || definition.parent?.split(SEPARATOR).at(-1) === container;
  const members = outlined.filter(isIn);
  if (members.length > 0) return members;
  const fields = declaredMembers(binder, name).filter(isIn);
  if (fields.length > 0) return fields;
  return outlined.filter(
    ({ file, definition }) =>
      definition.parent === undefined && isModuleNamed(index, file, container!),
  );
}

/** Fields and the like, which no outline lists. */
function declaredMembers(binder: Binder, name: string): Site[] {
  const read = [...binder.index.files.keys()].filter((file) =>
    importsAreRead(binder.index.files[file]!.language),
  );
  return binder.mentioning(name, read).flatMap((file) =>
    binder
      .document(file)
      .named(name)
      .flatMap((declared): Site[] => {
        if (declared.kind === "alias" || (declared.isLocal && declared.owner === NO_EXPRESSION))
          return [];
        const parent = binder.ownerOf(declared)?.name;
        if (parent === "") return [];
        const kind =
          declared.kind === "function" && parent
            ? "method"
            : declared.kind === "extension"
              ? "class"
              : declared.kind;
        return [
          {
            file,
            declared,
            definition: { name, kind, line: declared.lines[0]!, ...(parent && { parent }) },
          },
        ];
      }),
  );
}

/** `billing.refund` can mean `refund` in billing.py, or in the package billing. */
function isModuleNamed(index: RepositoryIndex, file: FileId, name: string): boolean {
  const [stem, folder] = index.files[file]!.path.split("/").reverse();
  return stem!.split(".")[0] === name || folder === name;
}

/** The things that have a site `within`. */
function grouped(
  binder: Binder,
  sites: readonly Site[],
  within: ReadonlySet<FileId> | undefined,
): Candidate[] {
  const byOwner = new Map<string | undefined, Set<Site>>();
  const groups: Site[][] = [];
  const namesakes = sites.map((site) => {
    const owner = site.declared && binder.ownerOf(site.declared)?.name;
    byOwner.set(owner, (byOwner.get(owner) ?? new Set()).add(site));
    return { site, ungrouped: byOwner.get(owner)! };
  });
  for (const { site, ungrouped } of namesakes) {
    if (!(within?.has(site.file) ?? true) || !ungrouped.delete(site)) continue;
    const group = [site];
    for (const { declared } of groups.length < MOST_GROUPED ? group : [])
      for (const other of declared ? ungrouped : [])
        if (binder.areOne(declared, other.declared) && ungrouped.delete(other)) group.push(other);
    groups.push(group);
  }
  const inOrder = (left: Site, right: Site): number =>
    left.file - right.file || left.definition.line - right.definition.line;
  return groups
    .map((group) => group.sort(inOrder))
    .sort((left, right) => inOrder(left[0]!, right[0]!))
    .map((group) => ({
      name: group[0]!.definition.name,
      file: group[0]!.file,
      declared: [...new Set(group.flatMap(({ declared }) => declared ?? []))],
      sites: group,
    }));
}

/** For a caller with no use for the reason, whose suggestions take a pass over every definition. */
export function candidatesOrNone(binder: Binder, symbol: string): Candidate[] {
  const parts = partsOf(symbol);
  if (parts.length === 0) return [];
  return grouped(binder, sitesMeant(binder, symbol.trim(), parts.at(-1)!, parts.at(-2)), undefined);
}

function partsOf(symbol: string): string[] {
  return (symbol.length > LONGEST_SYMBOL ? "" : symbol)
    .trim()
    .replace(/^`(.*)`$/, "$1")
    .replace(TRIMMINGS, "")
    .replace(GO_RECEIVER, "$1")
    .split(SEPARATOR)
    .filter(Boolean);
}

function whyMissing(
  binder: Binder,
  parts: readonly string[],
  elsewhere: readonly Site[],
  place: string | undefined,
): string {
  const { index } = binder;
  const symbol = parts.slice(-2).join(".");
  const quoted = JSON.stringify(clipped(symbol, 100));
  if (elsewhere.length > 0) {
    const paths = [...new Set(elsewhere.map(({ file }) => index.files[file]!.path))];
    return `${quoted} is not defined in ${JSON.stringify(place)}. It is defined in ${someOf(paths, MOST_SUGGESTIONS)}.`;
  }
  const nearest = nearestNames(index, symbol).map((name) => JSON.stringify(name));
  const unread = binder
    .mentioning(parts.at(-1)!, index.files.keys())
    .map((file) => index.files[file]!)
    .filter(
      ({ language, degraded }) =>
        LANGUAGES[language].category === "code" && (degraded || !importsAreRead(language)),
    );
  return [
    `No indexed file defines ${quoted}.`,
    nearest.length > 0 && `Did you mean ${nearest.join(" or ")}?`,
    unread.length > 0 &&
      `It may be in a file that was not parsed: ${someOf(
        unread.map(({ path }) => path),
        MOST_SUGGESTIONS,
      )}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function nearestNames(index: RepositoryIndex, symbol: string): string[] {
  const plain = (name: string): string => name.toLowerCase().replaceAll("_", "");
  const wanted = plain(symbol);
  const member = wanted.slice(wanted.lastIndexOf(".") + 1);
  const most = Math.max(1, Math.floor(member.length / 3));
  const distances = new Map<string, number>();
  for (const file of index.files.keys()) {
    for (const definition of index.definitions(file)) {
      const name = member === wanted ? definition.name : fullNameOf(definition);
      if (distances.has(name)) continue;
      const own = plain(definition.name);
      const isRelated = own === member || (member.length > 3 && own.includes(member));
      const distance = editDistance(wanted, plain(name), most);
      distances.set(
        name,
        distance <= most ? distance : isRelated ? most + 1 + own.length - member.length : Infinity,
      );
    }
  }
  return [...distances]
    .filter(([, distance]) => distance !== Infinity)
    .sort((left, right) => left[1] - right[1] || compareText(left[0], right[0]))
    .slice(0, MOST_SUGGESTIONS)
    .map(([name]) => name);
}

/** A swap of neighbours counts as one edit. Beyond `most`, the result is only known to be larger. */
function editDistance(one: string, other: string, most: number): number {
  if (Math.abs(one.length - other.length) > most) return Infinity;
  let before: number[] = [];
  let previous = Array.from({ length: other.length + 1 }, (_, column) => column);
  for (let row = 1; row <= one.length; row++) {
    const current = [row];
    for (let column = 1; column <= other.length; column++) {
      const isSwap =
        row > 1 && one[row - 1] === other[column - 2] && one[row - 2] === other[column - 1];
      const replaced = previous[column - 1]! + Number(one[row - 1] !== other[column - 1]);
      current.push(
        Math.min(
          replaced,
          previous[column]! + 1,
          current[column - 1]! + 1,
          isSwap ? before[column - 2]! + 1 : Infinity,
        ),
      );
    }
    if (Math.min(...current) > most) return Infinity;
    [before, previous] = [previous, current];
  }
  return previous[other.length]!;
}
