// What became of each symbol, and whether its users have to care.
import type { Use } from "../../model/answers.js";
import type { SymbolChange } from "../../model/changes.js";
import { append } from "../../model/lists.js";
import { compareText } from "../../model/paths.js";
import { clipped, someOf } from "../../model/wording.js";
import { fullNameOf } from "../symbols/uses.js";
import { headComparer, type Surroundings, typeBehind } from "./heads.js";
import { matchSymbols, type OutlinePair } from "./matches.js";
import { type DefinedName, isPublic, type Part } from "./outlines.js";
import { isForOwnUse, type Reach } from "./reach.js";
import { NAME } from "./shapes.js";

const LONGEST_QUOTE = 160;
const WORDS_BEFORE = 8;
const MOST_FIELDS_NAMED = 4;
/** Of lost and gained fields or overloads. With more, they are compared as written. */
const MOST_PAIRS = 400;
const RENAMED_AS_TYPE = new Set(["class", "interface", "enum", "type"]);

/** What its users may notice. */
interface Difference {
  readonly change_kind: SymbolChange["change_kind"];
  readonly detail: string;
  /** Gives the uses that it bears on. */
  uses(): readonly Use[];
  /** Only a use that was left behind makes it a change of contract. */
  readonly isInternal?: boolean;
}

export function symbolChanges(files: readonly OutlinePair[], reach: Reach): SymbolChange[] {
  const matches = matchSymbols(files);
  const fates = new Map(matches.flatMap(({ before, after }) => (before ? [[before, after]] : [])));
  const renamed = new Map<string, string[]>();
  for (const [old, now] of fates) {
    const isType = RENAMED_AS_TYPE.has(old.parts[0].definition.kind);
    if (now && isType && nameOf(old) !== nameOf(now) && isPublic(old))
      append(renamed, nameOf(old), nameOf(now));
  }
  const outlines = files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const changes = matches.flatMap(({ before, after }): SymbolChange[] => {
    if (before === undefined)
      return [{ ...placeOf(after!), change_kind: "added", contract_changed: false }];
    // What happens to a type is said once, and not again of each member.
    const { definition, around } = before.parts[0];
    const isNested = around !== undefined && around.definition.name === definition.parent;
    const holder = before.outline.symbols.get(
      isNested ? fullNameOf(around.definition) : (definition.parent ?? ""),
    );
    const heir = holder && fates.get(holder);
    const isHolderGone = heir?.parts[0].definition.kind !== holder?.parts[0].definition.kind;
    if (holder !== before && isHolderGone && !after) return [];
    // A constructor that bears its type's name is renamed with it.
    if (
      holder &&
      holder !== before &&
      nameOf(before) === nameOf(holder) &&
      after &&
      nameOf(after) !== nameOf(before)
    )
      return [];
    const followsHolder =
      holder !== before && heir !== undefined && heir.outline === after?.outline;
    return changeOf(before, after, followsHolder, reach, { renamed, outlines });
  });
  const lost = files.flatMap(({ before }) =>
    (before ? reach.lostExports(before) : []).map(({ name, line, uses }): SymbolChange => {
      const left = reach.notUpdated(uses);
      const isHidden = before!.notation.hiddenExport?.test(before!.lines[line - 1]!) ?? false;
      return {
        ...{
          path: before!.changed.path,
          symbol: name,
          kind: "export",
          line,
          change_kind: "removed",
        },
        contract_changed: !(isHidden || isForOwnUse(before!)) || left.length > 0,
        contract_detail: "no longer exported from here",
        uses_not_updated: left,
      };
    }),
  );
  return [...changes, ...lost].sort(
    (left, right) =>
      compareText(left.path, right.path) ||
      left.line - right.line ||
      compareText(left.symbol, right.symbol),
  );
}

function placeOf({
  fullName,
  outline,
  parts,
}: DefinedName): Pick<SymbolChange, "path" | "symbol" | "kind" | "line"> {
  const { kind, line } = parts[0].definition;
  return { path: outline.changed.path, symbol: fullName, kind, line };
}

function changeOf(
  old: DefinedName,
  now: DefinedName | undefined,
  followsHolder: boolean,
  reach: Reach,
  surroundings: Surroundings,
): SymbolChange[] {
  const isInPlace = now?.outline.changed === old.outline.changed;
  const isRenamed = now !== undefined && nameOf(now) !== nameOf(old);
  const place = {
    ...placeOf(isInPlace ? now : old),
    symbol: old.fullName,
    ...(isRenamed && { renamed_to: now.fullName }),
  };
  const isMoved = !followsHolder && now?.outline.path !== old.outline.path;
  const isUntouched =
    now !== undefined && sameIn(old, now, ({ text }) => text) && sameIn(old, now, isExported);
  if (isUntouched && !isMoved) return [];

  // Of a type that others meet in signatures and cannot name, only the shape matters.
  const isNameless =
    !old.parts.some((part) => part.isPublic) && isPublic(old) && !reach.isUsedElsewhere(old);
  if (isNameless && !now) return [{ ...place, change_kind: "removed", contract_changed: false }];
  const isAway = !isNameless && (now === undefined || isRenamed || isMoved);
  const difference =
    (isAway && !reach.isStillFound(old, now)
      ? departureOf(old, now, reach, surroundings)
      : undefined) ??
    (now && reshapingOf(old, now, reach, surroundings));
  if (difference === undefined) {
    const isEdited = !now || isRenamed || !sameIn(old, now, ({ shape }) => shape.words.join(" "));
    if (!isEdited && (isInPlace || followsHolder)) return [];
    const change_kind = isRenamed ? "renamed" : "modified";
    const moved = !isInPlace && {
      contract_detail: `still found here, and defined ${now ? `in ${now.outline.path}` : "elsewhere"}`,
    };
    return [{ ...place, change_kind, contract_changed: false, ...moved }];
  }

  const { change_kind, detail } = difference;
  const isInternal = difference.isInternal === true || isForOwnUse(old.outline);
  const isShared = (!isInternal && isPublic(old)) || reach.isUsedElsewhere(old);
  const left = isShared ? reach.notUpdated(difference.uses()) : [];
  if (!isShared || (isInternal && !left.some((use) => use.certain && use.path !== place.path)))
    return [{ ...place, change_kind, contract_changed: false }];
  return [
    {
      ...place,
      change_kind,
      contract_changed: true,
      contract_detail: detail,
      uses_not_updated: left,
    },
  ];
}

const nameOf = ({ parts }: DefinedName): string => parts[0].definition.name;
const isExported = ({ definition }: Part): string => String(definition.exported);

function sameIn(old: DefinedName, now: DefinedName, aspect: (part: Part) => string): boolean {
  return old.parts.map(aspect).join("\0") === now.parts.map(aspect).join("\0");
}

function departureOf(
  old: DefinedName,
  now: DefinedName | undefined,
  reach: Reach,
  surroundings: Surroundings,
): Difference | undefined {
  const uses = (): readonly Use[] => reach.usesOf(old.outline, old.parts[0].definition);
  if (now === undefined) return { change_kind: "removed", detail: "removed", uses };
  if (nameOf(now) !== nameOf(old))
    return { change_kind: "renamed", detail: `renamed to ${now.fullName}`, uses };
  // A member is reached through its type, wherever it is written.
  if (old.parts[0].definition.parent !== undefined) return undefined;
  const isPassedOn = reach.isStillPassedOn(old) || reach.movesWithPackage(old, now);
  const reshaping = reshapingOf(old, now, reach, surroundings);
  if ((isPassedOn || !isPublic(old)) && reshaping) return reshaping;
  return {
    change_kind: "renamed",
    detail: `moved from ${old.outline.path} to ${now.outline.path}${reshaping ? `; ${reshaping.detail}` : ""}`,
    uses: () => reach.staleImports(old, uses()),
    isInternal: isPassedOn || !isPublic(old),
  };
}

function reshapingOf(
  old: DefinedName,
  now: DefinedName,
  reach: Reach,
  surroundings: Surroundings,
): Difference | undefined {
  const { definition } = old.parts[0];
  const change_kind = "signature_changed";
  const all = (): readonly Use[] => reach.usesOf(old.outline, definition);
  const uses = (): readonly Use[] => all().filter(({ kind }) => kind !== "import");
  const isOpen = (part: Part): boolean => part.definition.exported && !part.shape.isHidden;
  const wasOpen = old.parts.some(isOpen);
  // The members of an extension may take its word.
  const isOpened = ({ shape }: Part): boolean => shape.isOpened;
  const isStated =
    now.parts[0].around !== undefined || now.parts[0].definition.parent === undefined;
  const isClosed = isStated && old.parts.some(isOpened) && !now.parts.some(isOpened);
  if (isClosed || (wasOpen && !now.parts.some(isOpen))) {
    const elsewhere = (): Use[] => all().filter(({ path }) => path !== old.outline.path);
    return { change_kind, detail: "no longer public", uses: elsewhere };
  }
  const [was, is] = [old, now].map(({ parts }) => {
    const shown = parts.filter((part) => !wasOpen || isOpen(part));
    return {
      heads: shown.flatMap(({ shape }) => shape.heads),
      fields: shown.flatMap(({ shape }) => shape.fields),
      duties: shown.flatMap(dutiesOf),
    };
  });
  const written = (words: string): string =>
    clipped(readable(words.replace(NAME, () => definition.name)), LONGEST_QUOTE);
  const isSame = headComparer(old, now, surroundings);
  const [type, typeNow] = [old, now].map(({ parts: [part] }) =>
    typeBehind(part.shape, part.members.length),
  );
  const isRedeclared = definition.kind !== now.parts[0].definition.kind;
  if (isRedeclared && type && typeNow && isSame(`= ${type}`, `= ${typeNow}`)) return undefined;
  // A new overload leaves the others as they were.
  const [[lostHead], [newHead]] = differences(was!.heads, is!.heads, isSame);
  if (lostHead !== undefined) {
    const detail =
      newHead === undefined
        ? `lost the overload ${written(lostHead)}`
        : `was ${written(fromDifference(lostHead, newHead))}, is ${written(fromDifference(newHead, lostHead))}`;
    return { change_kind, detail, uses };
  }
  const [known, present] = [old, now].map(({ parts }) =>
    parts.flatMap(({ members }) => members.map((member) => member.definition.name)),
  ) as [string[], string[]];
  // A field can become a property of the same name.
  const properties = new Set(lacking(present, known));
  const [lostFields, newFields] = differences(was!.fields, is!.fields, isSame);
  const lost = lostFields.filter((field) => !properties.has(field.split(" ")[0]!));
  const gained = [...newFields, ...lacking(is!.duties, known)];
  if (lost.length + gained.length === 0) return undefined;
  const listed = (verb: string, fields: string[]): string[] =>
    fields.length === 0 ? [] : [`${verb} ${someOf(fields.map(written), MOST_FIELDS_NAMED)}`];
  return {
    change_kind,
    detail: [...listed("lost", lost), ...listed("gained", gained)].join("; "),
    uses: () => (lost.length > 0 ? reach.usesOfFields(old, lost) : uses()),
  };
}

/** The methods that whoever implements an interface or an abstract class has to write. */
function dutiesOf({ definition, members }: Part): string[] {
  const isDuty = (member: Part): boolean =>
    definition.kind === "interface"
      ? member.shape.isBodiless
      : member.definition.kind === "method" && /\babstract(?:method)?\b/.test(member.lead);
  return members.filter(isDuty).map((member) => member.definition.name);
}

/** Those that went and those that came, but for the ones that are only written anew. */
function differences(
  was: readonly string[],
  is: readonly string[],
  isSame: (was: string, is: string) => boolean,
): [lost: string[], gained: string[]] {
  // Two implementations may have had one head, of which only one has changed.
  const without = was.length === is.length ? outnumbering : lacking;
  const [lost, gained] = [without(was, is), without(is, was)];
  if (lost.length * gained.length > MOST_PAIRS) return [lost, gained];
  return [
    lost.filter((one) => !gained.some((other) => isSame(one, other))),
    gained.filter((other) => !lost.some((one) => isSame(one, other))),
  ];
}

function outnumbering(items: readonly string[], others: readonly string[]): string[] {
  const copies = new Map<string, string[]>();
  for (const other of others) append(copies, other, other);
  return items.filter((item) => copies.get(item)?.pop() === undefined);
}

function lacking(items: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others);
  return items.filter((item) => !known.has(item));
}

/** Of a long signature, the part that differs. */
function fromDifference(head: string, other: string): string {
  if (Math.max(head.length, other.length) <= LONGEST_QUOTE) return head;
  const [words, others] = [head.split(" "), other.split(" ")];
  const differs = words.findIndex((word, at) => word !== others[at]);
  const start = (differs < 0 ? words.length : differs) - WORDS_BEFORE;
  return start > 0 ? `… ${words.slice(start).join(" ")}` : head;
}

/** Words are kept with a space between each two. */
function readable(words: string): string {
  return words.replace(/ (?=[,:.?()[\]<>])|(?<=[([<.&*']|::) /g, "");
}
