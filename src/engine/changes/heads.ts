// Whether two heads or fields that are written differently are the same to their users.
import { remembered } from "../../model/remember.js";
import type { ExpressionId, SymbolFacts } from "../../model/symbol-facts.js";
import { factsIn } from "../symbols/documents.js";
import { INLINED, INLINED_END, type Meaning, meaningOf } from "./meaning.js";
import type { DefinedName, Outline } from "./outlines.js";
import { NAME, type Shape, shapeOf } from "./shapes.js";

/** What the rest of the change does to the names in a head. */
export interface Surroundings {
  /** The new names of the types that it renames, by the old. That is said of each type alone. */
  readonly renamed: ReadonlyMap<string, readonly string[]>;
  readonly outlines: readonly Outline[];
}

type Reading = Meaning & { readonly paths: Paths };

/** A string, or a name with its qualifiers. */
const PATH =
  /"[^"]*"|`[^`]*`|(?<!\S)(?:\\ )?[\p{L}_$][\p{L}\p{N}_$]*(?: (?:\.|::|\\) [\p{L}_$][\p{L}\p{N}_$]*)*/gu;
/** Begins the path of a name that is the repository's own. */
const HERE = "";
const MOST_ALIASES = 5;
/** In characters. A longer head is compared as written. */
const LONGEST_HEAD = 20_000;

export function headComparer(
  old: DefinedName,
  now: DefinedName,
  { renamed, outlines }: Surroundings,
): (was: string, is: string) => boolean {
  const { notation } = old.outline;
  const { name, parent } = old.parts[0].definition;
  // The parameters of a constructor may also be its fields.
  const isOfFields = (head: string): boolean =>
    name === "constructor" &&
    /\b(?:public|protected|readonly)\b/.test(old.parts[0].text.split(")")[0]! + head);
  const read = (words: string, { outline, parts: [part] }: DefinedName): Reading => {
    const { bare, paths } = withBareNames(words, outline);
    const holder = words.includes(NAME) ? part.around : part;
    const rules = isOfFields(words) ? { ...notation, unseenName: undefined } : notation;
    return { ...meaningOf(bare, holder?.shape.heads[0] ?? "", rules), paths };
  };
  const meanTheSame = (was: string, is: string): boolean => {
    const [left, right] = [read(was, old), read(is, now)];
    return (
      left.frame === right.frame &&
      [...left.stated].every(([at, type]) => type === (right.stated.get(at) ?? type)) &&
      !haveChangedPlaces(left.ownNames, right.ownNames) &&
      leadToSame(left.paths, right.paths) &&
      leadToSame(right.paths, left.paths)
    );
  };
  return (written, is) => {
    if (written === is) return true;
    if (Math.max(written.length, is.length) > LONGEST_HEAD) return false;
    if (notation.isKnownByArity) return arityOf(written) === arityOf(is);
    const words = new Set(is.split(" "));
    let was = written.replace(/\S+/g, (word) =>
      words.has(word) ? word : (renamed.get(word)?.find((heir) => words.has(heir)) ?? word),
    );
    const { ownType } = notation;
    if (ownType && parent && was.split(ownType).length !== is.split(ownType).length)
      [was, is] = [withOwnType(was, parent, ownType), withOwnType(is, parent, ownType)];
    if (meanTheSame(was, is)) return true;
    // A type that changes behind a name which both use is reported where it is defined.
    const common = new Set(was.split(" ").filter((word) => words.has(word)));
    for (const kept of [common, new Set<string>()]) {
      const left = inlined(was, old.outline, outlines, kept);
      const right = inlined(is, now.outline, outlines, kept);
      if (left === was && right === is) return false;
      if (meanTheSame(left, right)) return true;
    }
    return false;
  };
}

/** The type that an alias, or an interface of fields alone, is another name for. */
export function typeBehind({ heads: [head], fields }: Shape, members: number): string | undefined {
  if (head === `interface ${NAME}` && members === 0) return `{ ${fields.join(" , ")} }`;
  return new RegExp(`^(?:type |typealias )?${NAME} = (.+)`, "s").exec(head!)?.[1];
}

function inlined(
  words: string,
  outline: Outline,
  outlines: readonly Outline[],
  kept: ReadonlySet<string>,
): string {
  const { index, file, notation } = outline;
  const typeOf = (name: string): string | undefined => {
    const found = definitionsNear(outline).get(name);
    if (found === undefined) return undefined;
    const home = outlines.find((each) => each.index === index && each.file === found.file);
    const part = home?.symbols.get(name)?.parts[0];
    if (part) return typeBehind(part.shape, part.members.length);
    // Of a file that did not change, only the signature is at hand.
    const isAlias = found.file !== file && found.definition.kind !== "interface";
    return isAlias ? typeBehind(shapeOf(found.definition, [], [], notation, false), 0) : undefined;
  };
  for (let round = 0, room = LONGEST_HEAD; round < MOST_ALIASES; round++)
    words = words.replace(PATH, (path) => {
      const name = path.split(" ").at(-1)!;
      const mayBeAlias = /^_?[A-Z]/.test(name) && !kept.has(name) && room > 0;
      const type = mayBeAlias ? typeOf(name) : undefined;
      room -= type?.length ?? 0;
      return type === undefined ? path : `${INLINED} ${type} ${INLINED_END}`;
    });
  return words;
}

/** Those of the file, and then those of the files that it imports. */
const definitionsNear = remembered(({ index, file }: Outline) => {
  const files = [...index.linksFrom(file).map((link) => link.file), file];
  return new Map(
    files.flatMap((each) =>
      index
        .definitions(each)
        .filter(({ parent }) => parent === undefined)
        .map((definition) => [definition.name, { definition, file: each }] as const),
    ),
  );
});

function withOwnType(words: string, type: string, ownType: string): string {
  return words.replace(/(\S+)(?: <(?: (?:' \w+|[A-Z]|,))+ >)?/g, (whole, word) =>
    word === type ? ownType : whole,
  );
}

function haveChangedPlaces(was: readonly string[], is: readonly string[]): boolean {
  const moves = (name: string, at: number): boolean =>
    name !== "_" && name !== is[at] && is.includes(name) && was.includes(is[at]!);
  return was.length === is.length && was.some(moves);
}

/** Where each name comes from, by the way that it is written. */
type Paths = ReadonlyMap<string, readonly string[]>;

function withBareNames(words: string, outline: Outline): { bare: string; paths: Paths } {
  const paths = new Map<string, readonly string[]>();
  const bare = words.replace(PATH, (written) => {
    if (/^["`]/.test(written)) return written;
    const [first, ...rest] = written.match(/[^ .:\\]+/g)!;
    const isOwn = outline.symbols.has(first) || (outline.notation.importsEachName && !rest[0]);
    const start = importsOf(outline).get(first) ?? (isOwn ? [HERE, first] : stepsOf(first));
    paths.set(written, [...start, ...rest]);
    return paths.get(written)!.at(-1) || first;
  });
  return { bare, paths };
}

/** Each spelling that only one head has means what a namesake in the other does. */
function leadToSame(paths: Paths, others: Paths): boolean {
  const agree = (one: readonly string[], other: readonly string[]): boolean => {
    const skipped = Number(one[0] === HERE && other[0] === HERE);
    const length = Math.min(one.length, other.length) - skipped;
    return one.slice(-length).join() === other.slice(-length).join();
  };
  return [...paths].every(([written, path]) => {
    const namesakes = [...others].filter(([, other]) => other.at(-1) === path.at(-1));
    // One that stays beside it is the same only if its whole path is.
    const isMeant = ([spelling, other]: (typeof namesakes)[number]): boolean =>
      agree(path, other) && (!paths.has(spelling) || path.length === other.length);
    return others.has(written) || namesakes.length === 0 || namesakes.some(isMeant);
  });
}

function stepsOf(specifier: string): string[] {
  const steps: string[] = specifier.match(/[^\s./:\\]+/g) ?? [];
  const own = steps.filter((step) => !/^(?:crate|self|super)$/.test(step));
  if (specifier.startsWith(".") || own.length < steps.length) return [HERE, ...own];
  return /^(?:core|alloc)$/.test(steps[0] ?? "") ? steps.with(0, "std") : steps;
}

const importsOf = remembered(({ index, file }: Outline): Paths => {
  const facts = factsIn(index, file);
  return new Map(
    facts.declarations.flatMap(({ name, kind, value }) => {
      const path = kind === "alias" ? pathOf(facts, value) : undefined;
      return path ? [[name, path]] : [];
    }),
  );
});

function pathOf(facts: SymbolFacts, id: ExpressionId): string[] | undefined {
  const { operation, name, of } = facts.expressions[id]!;
  if (operation === "module") return stepsOf(name.split(" ").at(-1)!);
  const owner = operation === "member" || operation === "field" ? pathOf(facts, of) : undefined;
  return owner && [...owner, name];
}

/** Its keyword, a mark for each parameter, and one for each default. */
function arityOf(head: string): string {
  const [keyword, parameters = ""] = head.split(NAME);
  let [marks, depth] = ["", 0];
  for (const word of parameters.trim().split(" ")) {
    if (/^[)\]}>]$/.test(word)) depth--;
    else if (depth === 1 && (marks === "" || word === "," || word === "\\"))
      marks += marks === "" ? "," : word;
    if (/^[([{<]$/.test(word)) depth++;
  }
  return keyword + marks;
}
