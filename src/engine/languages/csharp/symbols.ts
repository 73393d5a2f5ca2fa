import type { Naming } from "../language.js";
import {
  formatHole,
  lexiconOf,
  lineComment,
  NAME,
  type Opener,
  plainString,
  quoted,
  slashComment,
} from "../scan/lexer.js";
import { type Reader, stopsOf, tableOf } from "../scan/reader.js";
import { endOfMatch, setOf } from "../tokens.js";
import {
  readNamespace,
  readTypedPostfix,
  readTypedPrimary,
  readTypedStatement,
  readUsing,
} from "../typed/code.js";
import { readVerb } from "../typed/directives.js";
import { readParameter } from "../typed/declarations.js";
import { readTypeArgument, type TypedDialect } from "../typed/types.js";

const OPENING = /(?:\$+@?|@\$?)?(?:"{3,}|")/y;

const string: Opener = (lexer, start) => {
  const { text } = lexer;
  const end = endOfMatch(OPENING, text, start);
  const opening = text.slice(start, end);
  if (!opening.endsWith('"')) return start + 1;
  const closer = opening.slice(opening.indexOf('"'));
  const isVerbatim = opening.includes("@");
  const isRaw = isVerbatim || closer.length > 1;
  // With two dollars, it takes two braces to open a hole.
  const hole: Opener = opening.startsWith("$$")
    ? (_, at) => (text[at + 1] === "{" ? lexer.hole(at + 2, "}:") : at)
    : formatHole;
  const quoting = {
    closer: isVerbatim ? '"' : closer,
    isRaw,
    isMultiline: isRaw,
    ...(opening.includes("$") && { hole, holeStarts: "{" }),
  };
  let after = quoted(lexer, start, isVerbatim ? end - closer.length + 1 : end, quoting);
  // A doubled quote is one quote.
  while (isVerbatim && text[after] === '"') after = quoted(lexer, after, after + 1, quoting);
  return after;
};

const LEXICON = lexiconOf({
  keywords: `as await base break case catch class continue do else enum finally for foreach goto if in
    interface is namespace new null operator return struct switch this throw try using while yield`,
  marks: "=> ?? ??=",
  accessors: ". ?. ::",
  openers: {
    '"': string,
    "@": string,
    $: string,
    "'": plainString,
    "/": slashComment,
    "#": (lexer, start) => lineComment(lexer, readVerb(lexer, start)[1]),
  },
});

const BODY = setOf("{ ;");

/** The members of an `extension` block are those of the class around it. */
function readExtension(reader: Reader): boolean {
  const body = reader.find(BODY);
  if (reader.tokens[body] !== "{") return false;
  reader.at++;
  reader.enter("function");
  reader.typeArguments(readTypeArgument);
  reader.inside(() => readParameter(reader));
  reader.leave();
  reader.at = body;
  reader.body();
  return true;
}

function statement(reader: Reader): boolean {
  const mayExtend =
    reader.word === "extension" && reader.scope.kind === "type" && /^[(<]$/.test(reader.next);
  if (mayExtend && readExtension(reader)) return true;
  if (reader.token === "namespace") return readNamespace(reader);
  if (reader.next === "using") reader.takeWord("global");
  // As a modifier, `new` hides an inherited member.
  if (reader.scope.kind === "type" && reader.take("new")) return true;
  if (reader.token !== "using" || reader.scope.isLocal || reader.next !== NAME)
    return readTypedStatement(reader);
  reader.at++;
  if (reader.word === "var") return true;
  reader.takeWord("static");
  readUsing(reader, true);
  return true;
}

export const CSHARP_DIALECT: TypedDialect = {
  lexicon: LEXICON,
  stops: stopsOf(
    ": { break case catch class continue do else finally for foreach if return try using while yield",
  ),
  containers: tableOf({
    list: "List IList IReadOnlyList ICollection IReadOnlyCollection IEnumerable IAsyncEnumerable IQueryable HashSet ISet Queue Stack",
    wrapped: "Task ValueTask Dictionary IDictionary IReadOnlyDictionary ConcurrentDictionary",
  }),
  callbacks: tableOf({
    element:
      "All Any Count First FirstOrDefault ForEach OrderBy Select SelectMany Single Sum Where",
  }),
  modifiers:
    setOf(`abstract async const delegate event explicit extern implicit internal out override params partial
    private protected public readonly ref required sealed static unsafe virtual volatile`),
  primitives: setOf(
    "bool byte char decimal double float int long object sbyte short string uint ulong ushort void",
  ),
  suffixes: setOf("?"),
  arrow: "=>",
  isOrdered: true,
  bareMembers: "everywhere",
  statement,
  primary: readTypedPrimary,
  postfix: readTypedPostfix,
  label(reader) {
    if (reader.token === NAME && reader.next === ":") reader.at += 2;
  },
};

export const CSHARP_NAMING: Naming = {
  reach: "links",
  declaresTwice: true,
  hasOpenTypes: true,
  extendsBuiltins: true,
  itemMethods: setOf(
    "First FirstOrDefault Last LastOrDefault Single SingleOrDefault Dequeue Peek Pop",
  ),
  keepingMethods: setOf("ConfigureAwait OrderBy ToArray ToList Where"),
};
