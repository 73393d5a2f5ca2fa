import { nearestTo } from "../nearest.js";
import { CLOSE, lexiconOf, NAME, type Opener } from "../scan/lexer.js";
import { stopsOf, tableOf } from "../scan/reader.js";
import { moduleNamed } from "../scan/terms.js";
import { tabledLanguage } from "../table/language.js";
import { endingStatements, nestingComment, quotedName, readString } from "../table/lexicon.js";
import { type Table, type TableReader, TYPE } from "../table/reader.js";
import { afterModifiers } from "../table/types.js";
import { endOfMatch, offsetAfter, setOf } from "../tokens.js";
import { filesNaming, resolveSwift, EXPORTER } from "./resolve.js";

const UP_TO_COMMENT = /.*?(?=\/[/*]|$)/my;
const ACCESSORS = setOf("get set willSet didSet");

/** Within `#"…"#`, an escape starts with `\#`. */
function string(fence: string): Opener {
  const hole: Opener = (lexer, at) => {
    const next = at + 1 + fence.length;
    if (!lexer.text.startsWith(fence, at + 1)) return at;
    return lexer.text[next] === "(" ? lexer.hole(next + 1, ")") + 1 : next + 1;
  };
  return (lexer, start) =>
    readString(lexer, start, () => ({ isRaw: true, hole, holeStarts: "\\" }), fence);
}

const TABLE: Table = {
  lexicon: lexiconOf({
    keywords: `as await break case catch class continue default defer do else enum extension for func guard
      if import in is let nil protocol repeat return self Self struct super switch throw try typealias var
      where while`,
    marks: "-> ?? ..< === !==",
    accessors: ". ?.",
    openers: {
      '"': string(""),
      "`": quotedName,
      $: (lexer, start) =>
        /\d/.test(lexer.text[start + 1] ?? "")
          ? lexer.name(start, lexer.endOfWord(start + 1))
          : start + 1,
      "#"(lexer, start) {
        const { text } = lexer;
        const [, fence, rest] = /^(#+)(["/!]|(?:if|else|elseif|endif)\b)?/.exec(
          text.slice(start, start + 20),
        )!;
        if (rest === '"') return string(fence!)(lexer, start + fence!.length);
        if (rest === "/")
          return lexer.literal(start, offsetAfter(text, `/${fence!}`, start + fence!.length + 1));
        return rest ? endOfMatch(UP_TO_COMMENT, text, start) : start;
      },
      "/"(lexer, start) {
        const isOperand = /^(?:[(,:=[]|return)$/.test(lexer.last);
        const pattern =
          isOperand &&
          /^\/(?![/*\s)])(?:[^/\\\n]|\\.)+\//.exec(lexer.text.slice(start, start + 500));
        return pattern
          ? lexer.literal(start, start + pattern[0].length)
          : nestingComment(lexer, start);
      },
    },
    atLineStart: endingStatements("as async else in throws where"),
  }),
  declares: tableOf({
    class: "class struct actor",
    interface: "protocol",
    enum: "enum",
    case: "case",
    extension: "extension",
    function: "func",
    macro: "macro",
    constructor: "init deinit subscript",
    variable: "let var",
    type: "typealias associatedtype",
  }),
  does: tableOf({
    branch: "if switch while",
    guard: "guard",
    loop: "for",
    catch: "catch",
    case: "case",
    condition: "where",
    binding: "let var",
    cast: "as",
    test: "is",
    prefix: "try await",
    return: "return",
    self: "self Self",
    super: "super",
    nothing: "nil",
    bare: "default defer do else repeat",
  }),
  modifiers: tableOf({
    private: "private fileprivate",
    other: `any async borrowing class consuming convenience distributed dynamic each final indirect infix inout
      internal isolated lazy mutating nonisolated nonmutating open optional override package postfix prefix
      public required rethrows sending some static throws unowned weak`,
  }),
  containers: tableOf({ list: "Array Set", wrapped: "Dictionary", same: "Optional" }),
  callbacks: tableOf({ element: "allSatisfy compactMap filter flatMap forEach map" }),
  stops: stopsOf(": else case where"),
  typeBracket: "<",
  typeArrow: "->",
  label: ":",
  blockArrow: "in",
  hasBareHeads: true,
  makeAnnotations: setOf("globalActor propertyWrapper resultBuilder"),
  isOrdered: true,
  bareMembers: "everywhere",
  statement,
};

function statement(reader: TableReader): boolean {
  const { tokens, words, at, scope } = reader;
  if (at === 0) reader.collected.opened.push(moduleNamed(""));
  const keyword = afterModifiers(reader);
  if (tokens[keyword] === "import") {
    const name = keyword + (words[keyword + 2] ? 2 : 1);
    const kind = words[at + 1] === "_exported" ? "re-export" : "import";
    if (kind === "re-export") reader.declares.add(EXPORTER);
    if (words[name]) reader.imports.push({ specifier: words[name], kind });
    for (reader.at = keyword + 1; reader.word || reader.token === ".";) reader.at++;
    return true;
  }
  // `typealias Cart = Shop.Cart` only passes a type on.
  if (
    tokens[keyword] === "typealias" &&
    words[keyword + 5] === words[keyword + 1] &&
    scope === reader.file
  )
    reader.declares.add(TYPE + words[keyword + 1]!);
  if (!ACCESSORS.has(words[keyword]!) || scope.kind !== "function") return false;
  const after = tokens[keyword + 1] === "(" ? reader.after(keyword + 1) : keyword + 1;
  if (
    tokens[after] !== "{" &&
    (after > keyword + 1 || ![NAME, CLOSE, ";"].includes(tokens[after]!))
  )
    return false;
  reader.at = after;
  return true;
}

export const SWIFT = tabledLanguage(TABLE, {
  ids: ["swift"],
  naming: {
    holders: ({ name, path }, repository) => nearestTo(path, filesNaming(name, path, repository)),
    hasOpenTypes: true,
    extendsBuiltins: true,
    constructorName: "init",
    keepingMethods: setOf("dropFirst filter prefix reversed sorted"),
  },
  resolve: resolveSwift,
});
