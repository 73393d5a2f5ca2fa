// How a language writes its declarations, as far as comparing two versions of one needs to know.
// A language without a row is read as one with C's comments and braces, and optional semicolons.
import type { LanguageId } from "../../model/languages.js";

export interface Notation {
  readonly comment: RegExp;
  /** What `'` opens. Where it is no string, it may also stand alone, as in a lifetime. */
  readonly apostrophe: "string" | "character";
  /** What follows the head of a declaration: `{`, a `:` and an indent, or lines up to an `end`. */
  readonly block: "braces" | "indent" | "end";
  /** A line break never ends a statement. */
  readonly needsSemicolons: boolean;
  /** Matches the words of a declaration, joined by spaces, that is not for every user. */
  readonly hidden: RegExp;
  /** The same of a field of a class, where more is hidden. */
  readonly hiddenField?: RegExp;
  /** `hiddenField` holds for every declaration outside an interface. */
  readonly statesPublic?: boolean;
  /** The words in a type's body that declare fields, where other statements stand there too. */
  readonly field?: RegExp;
  /** A class may list its fields in parentheses after its name. */
  readonly hasTupleFields?: boolean;
  /** A variable of such a name stands for a type, so that its value is its shape. */
  readonly typeName?: RegExp;
  /** Other spellings of one type, among words that are joined by spaces. */
  readonly synonyms?: readonly (readonly [written: RegExp, plain: string])[];
  /** The names for which `Name[A, B]` is `A | B`, followed by these words. */
  readonly unions?: ReadonlyMap<string, readonly string[]>;
  /** A file that offers the names which it imports. */
  readonly barrel?: RegExp;
}

const SLASHES = /\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))/;
const HASH = /#.*/;
const UNSTATED = /^(?!(?:\w+ )*(?:pub(?! \()|public|protected) )/;

const USUAL: Notation = {
  comment: SLASHES,
  apostrophe: "character",
  block: "braces",
  needsSemicolons: false,
  hidden: /^(?:\w+ )*(?:private|fileprivate|internal) /,
};

const SCRIPT: Partial<Notation> = { apostrophe: "string", hidden: /^(?:\w+ )*(?:private|#) / };
const C: Partial<Notation> = { needsSemicolons: true };
const WITH_END: Partial<Notation> = { apostrophe: "string", block: "end", comment: HASH };

const NOTATIONS: Partial<Record<LanguageId, Partial<Notation>>> = {
  javascript: SCRIPT,
  typescript: SCRIPT,
  tsx: SCRIPT,
  vue: SCRIPT,
  svelte: SCRIPT,
  astro: SCRIPT,
  python: {
    apostrophe: "string",
    block: "indent",
    comment: HASH,
    hiddenField: /^_/,
    field: /^(?!else|try|finally|except)\w+ [:=]/,
    synonyms: [
      [/\b(?:typing(?:_extensions)?|te?|c?abc|collections \. abc) \. /g, ""],
      ...["List", "Dict", "Set", "FrozenSet", "Tuple", "Type"].map(
        (name) => [new RegExp(`\\b${name}\\b`, "g"), name.toLowerCase()] as const,
      ),
    ],
    unions: new Map([
      ["Union", []],
      ["Optional", ["|", "None"]],
    ]),
    typeName: /^[A-Z][A-Z\d]*[a-z]/,
    barrel: /(?:^|\/)__init__\.pyi?$/,
  },
  go: {
    synonyms: [[/interface \{ \}/g, "any"]],
    hidden: /^func \( \*? ?[a-z_]/,
    hiddenField: /^(?:\* )?[a-z_]\w*(?!\w| \.)/,
  },
  rust: { ...C, hasTupleFields: true, hidden: /^pub \(/, hiddenField: UNSTATED },
  zig: C,
  java: { ...C, statesPublic: true, hiddenField: UNSTATED },
  csharp: {
    ...C,
    statesPublic: true,
    hidden: /^(?!.*\bprotected )(?:\w+ )*(?:private|internal) /,
    hiddenField: UNSTATED,
  },
  c: C,
  cpp: C,
  php: { ...C, apostrophe: "string", comment: new RegExp(`${SLASHES.source}|#(?!\\[).*`) },
  dart: { ...C, apostrophe: "string", hiddenField: /(?:^| )_\w+(?: =|$)/ },
  ruby: { ...WITH_END, field: /^attr_(?:reader|writer|accessor) / },
  elixir: { ...WITH_END, field: /^defstruct / },
  lua: { ...WITH_END, comment: /--\[\[[^]*?(?:\]\]|(?![^]))|--.*/ },
  shell: { apostrophe: "string", comment: /(?<!\S)#.*/ },
  haskell: { comment: /--.*|\{-[^]*?(?:-\}|(?![^]))/ },
  sql: { ...C, apostrophe: "string", comment: /--.*|\/\*[^]*?(?:\*\/|(?![^]))/ },
};

const BY_LANGUAGE = new Map(
  Object.entries(NOTATIONS).map(([id, row]) => [id, { ...USUAL, ...row }]),
);

export function notationOf(language: LanguageId): Notation {
  return BY_LANGUAGE.get(language) ?? USUAL;
}
