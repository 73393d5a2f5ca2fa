// Files that say the same thing for another locale, platform or version take one place together.
import type { FileId } from "../../model/files.js";
import { remembered, rememberedByFile } from "../../model/remember.js";
import { counted } from "../../model/wording.js";
import { firstFrom } from "../snapshot/path-order.js";
import type { Corpus } from "./corpus.js";
import { mentionedFiles } from "./evidence/mentioned-files.js";
import type { Match } from "./rank.js";
import type { Search } from "./search.js";
import type { SelectedFile } from "./selection.js";

interface Variants {
  readonly paths: readonly string[];
  /** `locales/{de,fr}.json`, or with a `*` when they are many. */
  readonly pattern: string;
}

export interface Folding {
  /** One for each family stands in the place of the family's best. The others come last. */
  readonly matches: readonly Match[];
  /** By the file that stands for them. */
  readonly variants: ReadonlyMap<FileId, Variants>;
  /** The files that another stands for. */
  readonly folded: ReadonlySet<FileId>;
}

/** A path with one part taken out. */
interface Gap {
  readonly before: string;
  readonly after: string;
}

interface Family extends Gap {
  /** Best first. */
  readonly matches: Match[];
}

/** Two of a kind crowd nothing out, and are often alike by chance. */
const SMALLEST_FAMILY = 3;
/** `is.js`, `to.js` and `or.js` among other modules are no translations. */
const LEAST_SHARE_OF_LOCALES = 2 / 3;
/** Copies differ by no more than this share of their size. */
const SIZE_TOLERANCE = 0.05;
/** Within this much of the best score, the English file is the one to read. */
const ENGLISH_MARGIN = 2;
const MOST_SPELLED_OUT = 6;
const MOST_REMEMBERED_FILES = 1_000;

/** `de`, `pt-BR`, `pt-rBR`, `zh_Hant_TW`, `es-419`, `sr@latin`. */
const LOCALE = String.raw`[a-z]{2,3}(?:[-_](?:r?[A-Z]{2}|[A-Z][a-z]{3}|\d{3}|[a-z]{2}|han[st]|latn|cyrl))*(?:@[a-z]+|(?<=[A-Z][a-z]{3})[-_][a-z]+)?`;
const LOCALE_PART = new RegExp(String.raw`(?<=^|[/._-])${LOCALE}(?=[/.])`, "g");
const WHOLE_LOCALE = new RegExp(`^${LOCALE}$`);
/** A folder, or what follows the first word of a file's name: `poll_linux.go`, `app.prod.yml`. */
const VARIANT_PART = /[^/]+(?=\/)|(?<=[^/][._-])[^/._-]+(?=\.[^/]*$)/g;

export function foldVariants(search: Search, ranked: readonly Match[]): Folding {
  const { corpus } = search;
  const variants = new Map<FileId, Variants>();
  const folded = new Set<FileId>();
  const standIns = new Map<Match, Match>();
  const isFree = ({ file }: Match): boolean => !folded.has(file) && !variants.has(file);

  const fold = (family: Family, members: readonly FileId[]): void => {
    const asked = family.matches.filter(({ file }) => isAskedFor(search, family, file));
    const best = family.matches[0]!;
    const first = asked[0] ?? englishOf(corpus, family) ?? best;
    const others = members.filter(
      (file) => file !== first.file && !asked.some((each) => each.file === file),
    );
    if (others.length === 0) return;
    for (const file of others) folded.add(file);
    standIns.set(best, first);
    const parts = others.map((file) => partOf(corpus, family, file));
    const gap = parts.length > MOST_SPELLED_OUT ? "*" : `{${parts.join(",")}}`;
    variants.set(first.file, {
      pattern: family.before + gap + family.after,
      paths: others.map((file) => corpus.pathOf(file)),
    });
  };

  for (const family of familiesOf(corpus, ranked, localeGaps)) {
    if (!family.matches.every(isFree)) continue;
    const locales = localesOf(corpus, family);
    const matches = family.matches.filter(({ file }) => locales.includes(file));
    if (matches.length >= SMALLEST_FAMILY) fold({ ...family, matches }, locales);
  }
  for (const family of familiesOf(corpus, ranked.filter(isFree), variantGaps)) {
    for (const match of family.matches) {
      if (!isFree(match)) continue;
      const matches = family.matches.filter(
        (other) => isFree(other) && areCopies(corpus, match.file, other.file),
      );
      const files = matches.map(({ file }) => file).sort((left, right) => left - right);
      if (matches.length >= SMALLEST_FAMILY) fold({ ...family, matches }, files);
    }
  }

  const matches = new Set(ranked.flatMap((match) => [standIns.get(match) ?? match, match]));
  const isFolded = ({ file }: Match): number => Number(folded.has(file));
  return {
    matches: [...matches].sort((left, right) => isFolded(left) - isFolded(right)),
    variants,
    folded,
  };
}

/** Has a chosen file say which others it stands for. */
export function withVariants<Choice extends Pick<SelectedFile, "file" | "reason" | "variants">>(
  { variants }: Folding,
  choice: Choice,
): Choice {
  const { paths, pattern } = variants.get(choice.file) ?? {};
  if (paths === undefined) return choice;
  const reason = `${choice.reason}; stands for ${counted(paths.length, "variant")}, ${pattern}`;
  return { ...choice, reason, variants: paths };
}

type GapsOf = (corpus: Corpus, file: FileId) => readonly (Gap & { readonly key: string })[];

function gapsFor(part: RegExp): GapsOf {
  return rememberedByFile((corpus: Corpus, file) => {
    const path = corpus.pathOf(file);
    const { member } = corpus.locate(file);
    return Array.from(path.matchAll(part), ({ 0: text, index }) => {
      const [before, after] = [path.slice(0, index), path.slice(index + text.length)];
      return { before, after, key: [member, before, after].join("\0") };
    });
  }, MOST_REMEMBERED_FILES);
}

const localeGaps = gapsFor(LOCALE_PART);
const variantGaps = gapsFor(VARIANT_PART);

/** The matches of one repository whose paths differ only in one such part, largest family first. */
function familiesOf(corpus: Corpus, ranked: readonly Match[], gapsOf: GapsOf): Family[] {
  const families = new Map<string, Family>();
  for (const match of ranked) {
    for (const { before, after, key } of gapsOf(corpus, match.file)) {
      const family = families.get(key);
      if (family) family.matches.push(match);
      else families.set(key, { before, after, matches: [match] });
    }
  }
  return [...families.values()]
    .filter(({ matches }) => matches.length >= SMALLEST_FAMILY)
    .sort((left, right) => right.matches.length - left.matches.length);
}

function partOf(corpus: Corpus, { before, after }: Gap, file: FileId): string {
  return corpus.pathOf(file).slice(before.length, -after.length);
}

/** Every locale's file, whether it matches or not. None when the gap is not for a locale. */
function localesOf(corpus: Corpus, family: Family): FileId[] {
  const { before, after, matches } = family;
  const { index, file } = corpus.locate(matches[0]!.file);
  const firstFile = matches[0]!.file - file;
  const siblings: FileId[] = [];
  for (let id = firstFrom(index.files, before); index.files[id]?.path.startsWith(before); id++) {
    if (!index.files[id]!.path.endsWith(after)) continue;
    if (/^[^/.]+$/.test(partOf(corpus, family, firstFile + id))) siblings.push(firstFile + id);
  }
  const enough = siblings.length * LEAST_SHARE_OF_LOCALES;
  const shaped = siblings.filter((each) => WHOLE_LOCALE.test(partOf(corpus, family, each)));
  if (shaped.length < enough) return [];
  const locales = shaped.filter((each) => languageOf(partOf(corpus, family, each)) !== undefined);
  return locales.length < enough ? [] : locales;
}

let languageNames: Intl.DisplayNames | undefined;

/** In English. ICU's names load on first use, which few tasks come to. */
function languageOf(locale: string): string | undefined {
  languageNames ??= new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  return languageNames.of(/^[a-z]+/.exec(locale)![0]);
}

function englishOf(corpus: Corpus, family: Family): Match | undefined {
  const least = family.matches[0]!.score - ENGLISH_MARGIN;
  return family.matches.find(
    ({ file, score }) => score >= least && /^en(?:[-_]us)?$/i.test(partOf(corpus, family, file)),
  );
}

const wordsOf = remembered(
  ({ task }: Search) => new Set(task.lines.flatMap(({ text }) => text.match(/[\w@-]+/g) ?? [])),
);

/** The task gives its path, or what sets it apart: `pt_BR`, "German", "windows". */
function isAskedFor(search: Search, gap: Gap, file: FileId): boolean {
  const mentions = mentionedFiles(search).get(file) ?? [];
  if (mentions.some(({ form, share }) => form === "path" && share === 1)) return true;
  const part = partOf(search.corpus, gap, file);
  const words = wordsOf(search);
  // `it`, `is` and `no` are words before they are locales.
  if (part.length > 2 && words.has(part)) return true;
  const capitalized = part.charAt(0).toUpperCase() + part.slice(1);
  return words.has((WHOLE_LOCALE.test(part) && languageOf(part)) || capitalized);
}

const outlineOf = rememberedByFile((corpus: Corpus, id): string => {
  const { index, file } = corpus.locate(id);
  const names = index.definitions(file).map(({ name }) => name);
  return [...names, ...index.linkage(file).imports.map(({ specifier }) => specifier)].join("\n");
}, MOST_REMEMBERED_FILES);

/** The index holds no text, so their size, their definitions and their imports must tell. */
function areCopies(corpus: Corpus, left: FileId, right: FileId): boolean {
  const [one, other] = [corpus.files[left]!, corpus.files[right]!];
  const isNear = (size: number, otherSize: number): boolean =>
    Math.abs(size - otherSize) <= size * SIZE_TOLERANCE;
  return (
    one.blob === other.blob ||
    (isNear(one.bytes, other.bytes) &&
      isNear(one.lines, other.lines) &&
      outlineOf(corpus, left) === outlineOf(corpus, right))
  );
}
