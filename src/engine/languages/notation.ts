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
  /** Matches a line that passes a name on, but not to every user. */
  readonly hiddenExport?: RegExp;
  /** Matches a declaration that is for more users than one which says nothing. */
  readonly open?: RegExp;
  /** The words in a type's body that declare fields, where other statements stand there too. */
  readonly field?: RegExp;
  /** Where braces are usual, a `:` at the end of a line also opens a type's body. */
  readonly mayIndent?: boolean;
  /** A `:` after the parameters starts the body, as in `A(int a) : base(a)`. */
  readonly hasInitializers?: boolean;
  /** Brackets after a supertype or an entry of an enum hold values, and no types. */
  readonly takesValues?: readonly ("supertype" | "entry")[];
  /** What comes between a variable and its value, if not `=`. */
  readonly assigns?: string;
  /** Among the words of a parameter, joined by spaces, its name if no caller can write that. */
  readonly unseenName?: RegExp | undefined;
  /** In `a, b int`, both have the type, and `int` alone is a parameter too. */
  readonly sharesTypes?: boolean;
  /** A type may be left out, so that to state one changes nothing. */
  readonly infersTypes?: boolean;
  /** The type that an optional parameter has without saying so. */
  readonly nothing?: string;
  /** Between two types that a value has both of. */
  readonly both?: "&" | "+";
  /** Stands for the type that a member belongs to. */
  readonly ownType?: string;
  /** A name from another package is never in scope by itself. */
  readonly importsEachName?: boolean;
  /** The names for which `Name<T>` is `T[]`, after these words. */
  readonly lists?: ReadonlyMap<string, readonly string[]>;
  /** Parameters are patterns, so that a function is known by their number alone. */
  readonly isKnownByArity?: boolean;
  /** The methods that every class has, whether or not it defines them. */
  readonly inherited?: RegExp;
  /** Matches a line that opens a block of members, and captures the interface that they implement. */
  readonly implementation?: RegExp;
  /** The local names that a file's text hands to its users. */
  readonly handedOut?: (text: string) => string[];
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
const DIRECTIVE = /#[ \t]*(?:if|el|endif|pragma|region|endregion|nullable).*/;
const UNSTATED = /^(?!(?:\w+ )*(?:pub(?! \()|public|protected) )/;

const USUAL: Notation = {
  comment: SLASHES,
  apostrophe: "character",
  block: "braces",
  needsSemicolons: false,
  hidden: /^(?:\w+ )*(?:private|fileprivate|internal) (?!\( set)/,
};

const FIRST_WORD = /(?<=^(?:\.\.\. )?)[a-z_$][\w$]*(?=$| [?:=])/;
const AFTER_TYPE =
  /(?<=^[^=]*[\w<[*&.] )(?<!(?:struct|enum|union|^const) )(?!(?:int|char|long|short|double|const)\b)[a-z_]\w*(?=$| [=[])/;
const OF_OBJECT = /^(?:toString|equals|hashCode)$/;
const PROPERTY = /^(?:\w+ )*(?:val|var) /;
/** What a script or a stylesheet defines is nobody's contract until another file uses it. */
const EVERYTHING = /^/;

const SCRIPT: Partial<Notation> = {
  apostrophe: "string",
  hidden: /^(?:\w+ )*(?:private|#) /,
  unseenName: FIRST_WORD,
  infersTypes: true,
  nothing: "undefined",
  both: "&",
  importsEachName: true,
  lists: new Map([
    ["Array", []],
    ["ReadonlyArray", ["readonly"]],
  ]),
  synonyms: [[/^(?:let|var) /g, "const "]],
};
const STYLES: Partial<Notation> = { apostrophe: "string", hidden: EVERYTHING, assigns: ":" };
const C: Partial<Notation> = { needsSemicolons: true };
const WITH_HEADERS: Partial<Notation> = {
  ...C,
  comment: new RegExp(`${SLASHES.source}|${DIRECTIVE.source}`),
  unseenName: AFTER_TYPE,
  synonyms: [[/\( void \)/g, "( )"]],
};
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
      [/(?<=\w) \[ (?:Any|\.\.\.)(?: , (?:Any|\.\.\.))* \]/g, ""],
      [/ : TypeAlias =/g, " ="],
    ],
    unseenName: /(?<=^(?:\* ){1,2})\w+|^(?:self|cls|__\w+)\b/,
    infersTypes: true,
    nothing: "None",
    importsEachName: true,
    inherited: /^__(?:str|repr|eq|ne|hash|format)__$/,
    unions: new Map([
      ["Union", []],
      ["Optional", ["|", "None"]],
    ]),
    typeName: /^_?[A-Z][A-Z\d]*[a-z]/,
    barrel: /(?:^|\/)__init__\.pyi?$/,
  },
  go: {
    synonyms: [[/interface \{ \}/g, "any"]],
    hidden: /^func \( \*? ?[a-z_]/,
    hiddenField: /^(?:\* )?[a-z_]\w*(?!\w| \.)/,
    unseenName: /^(?!(?:map|chan|func|struct|interface) )\w+(?= (?!\[$))/,
    sharesTypes: true,
    importsEachName: true,
  },
  rust: {
    ...C,
    hasTupleFields: true,
    hidden: /^pub \(/,
    hiddenField: UNSTATED,
    hiddenExport: /^\s*(?:mod |pub ?\()/,
    unseenName: /^(?!self )\w+(?= :)/,
    both: "+",
    ownType: "Self",
    implementation: /^\s*(?:unsafe )?impl\b(?:.{0,200}?(\w+)(?:<.{0,200}>)? for\b)?/,
    synonyms: [[/ < ' _ >|(?<=[<&]) ' _(?: ,)?(?!\w)| -> \( \)(?=$| where)/g, ""]],
  },
  zig: C,
  java: {
    ...C,
    statesPublic: true,
    hiddenField: UNSTATED,
    takesValues: ["entry"],
    unseenName: AFTER_TYPE,
    inherited: OF_OBJECT,
  },
  kotlin: {
    field: PROPERTY,
    takesValues: ["supertype", "entry"],
    inherited: OF_OBJECT,
    synonyms: [[/(?<=\)) : Unit$/g, ""]],
  },
  scala: { field: PROPERTY, takesValues: ["supertype"], mayIndent: true, inherited: OF_OBJECT },
  swift: {
    field: /^(?:\w+ |\( set )*(?:let|var) /,
    open: /^(?:\w+ )*(?:public|open) /,
    unseenName: /(?<=^\w+ )\w+(?= :)/,
  },
  csharp: {
    ...C,
    comment: WITH_HEADERS.comment!,
    hasInitializers: true,
    inherited: /^(?:ToString|Equals|GetHashCode)$/,
    statesPublic: true,
    hidden: /^(?!.*\bprotected )(?:\w+ )*(?:private|internal) /,
    hiddenField: UNSTATED,
  },
  c: WITH_HEADERS,
  cpp: { ...WITH_HEADERS, hasInitializers: true },
  php: {
    ...C,
    apostrophe: "string",
    comment: new RegExp(`${SLASHES.source}|#(?!\\[).*`),
    nothing: "null",
    ownType: "self",
    synonyms: [
      [/\? ((?:\\ )?\w+(?: \\ \w+)*)/g, "$1 | null"],
      [/\barray \( \)/g, "[ ]"],
    ],
  },
  dart: {
    ...C,
    apostrophe: "string",
    hiddenField: /(?:^| )_\w+(?: =|$)/,
    hasInitializers: true,
    takesValues: ["entry"],
    synonyms: [[/^async | a?sync(?: \*)?$/g, ""]],
    inherited: OF_OBJECT,
  },
  ruby: {
    ...WITH_END,
    field: /^attr_(?:reader|writer|accessor) /,
    unseenName: /(?<=^(?:[*&] )*)\w+(?=$| =)/,
  },
  elixir: { ...WITH_END, field: /^defstruct /, isKnownByArity: true },
  lua: {
    ...WITH_END,
    comment: /--\[\[[^]*?(?:\]\]|(?![^]))|--.*/,
    hidden: /^(?:function )?(?:\w+ [.:] )+_[a-z]/,
    unseenName: FIRST_WORD,
    // `return M`, `return { total = total }` and `M.total = total`.
    handedOut: (text) =>
      [...text.matchAll(/^return\b[^]*|^\w+\.\w+ *=.*/gm)].flatMap(
        ([statement]) =>
          statement.match(/(?<=^return |= ?|setmetatable\()\w+(?= ?(?:[,}]|--|\r?$))/gm) ?? [],
      ),
  },
  shell: { apostrophe: "string", comment: /(?<!\S)#.*/, hidden: EVERYTHING },
  css: STYLES,
  scss: STYLES,
  sass: STYLES,
  less: STYLES,
  haskell: { comment: /--.*|\{-[^]*?(?:-\}|(?![^]))/ },
  sql: { ...C, apostrophe: "string", comment: /--.*|\/\*[^]*?(?:\*\/|(?![^]))/ },
};

const BY_LANGUAGE = new Map(
  Object.entries(NOTATIONS).map(([id, row]) => [id, { ...USUAL, ...row }]),
);

export function notationOf(language: LanguageId): Notation {
  return BY_LANGUAGE.get(language) ?? USUAL;
}
