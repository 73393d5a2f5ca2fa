import type { Naming } from "../language.js";
import { lexiconOf, NAME, plainString, quoted, slashComment } from "../scan/lexer.js";
import { type Reader, stopsOf, tableOf } from "../scan/reader.js";
import { memberOf, moduleNamed } from "../scan/terms.js";
import { isCapitalised, setOf } from "../tokens.js";
import { readTypedPostfix, readTypedPrimary, readTypedStatement } from "../typed/code.js";
import { type TypedDialect } from "../typed/types.js";
import { JVM_NAMING } from "./resolve.js";

const LEXICON = lexiconOf({
  keywords: `assert break case catch class continue do else enum extends finally for if implements import
    instanceof interface new null package return super switch this throw throws try while yield`,
  marks: "->",
  accessors: ". ::",
  wordCharacters: "$",
  openers: {
    '"': (lexer, start) =>
      lexer.text.startsWith('"""', start)
        ? quoted(lexer, start, start + 3, { closer: '"""', isMultiline: true })
        : plainString(lexer, start),
    "'": plainString,
    "/": slashComment,
  },
});

function statement(reader: Reader): boolean {
  const { token } = reader;
  if (token !== "import" && token !== "package") return readTypedStatement(reader);
  reader.at++;
  reader.takeWord("static");
  const parts: string[] = [];
  for (; reader.sees(NAME) || reader.sees("."); reader.at++)
    if (reader.word) parts.push(reader.word);
  const opens = token === "package" || reader.take("*");
  const capitalised = token === "import" ? parts.findIndex(isCapitalised) : -1;
  const firstType = capitalised > 0 ? capitalised : parts.length - (opens ? 0 : 1);
  let value = moduleNamed(parts.slice(0, firstType).join("."));
  for (const name of parts.slice(firstType))
    value = reader.mention(memberOf(value, name), "import");
  if (opens) reader.collected.opened.push(value);
  else reader.alias(value.name, value);
  return true;
}

export const JAVA_DIALECT: TypedDialect = {
  lexicon: LEXICON,
  stops: stopsOf(
    ": { assert break case catch class continue do else finally for if return throw try while yield",
  ),
  containers: tableOf({
    list: "List ArrayList LinkedList Set HashSet Collection Iterable Iterator Queue Deque Stream",
    wrapped: "Map HashMap Optional Future CompletableFuture Supplier",
  }),
  callbacks: tableOf({ element: "forEach map flatMap filter anyMatch allMatch noneMatch" }),
  modifiers: setOf(
    "abstract default final native private protected public sealed static strictfp synchronized transient volatile",
  ),
  primitives: setOf("boolean byte char double float int long short void"),
  suffixes: setOf("..."),
  arrow: "->",
  hasPackages: true,
  isOrdered: true,
  bareMembers: "everywhere",
  callsApart: true,
  statement,
  primary: readTypedPrimary,
  postfix: readTypedPostfix,
};

export const JAVA_NAMING: Naming = {
  ...JVM_NAMING,
  reach: "links",
  callsApart: true,
  itemMethods: setOf("get getFirst getLast join next orElse orElseThrow peek poll pop"),
  keepingMethods: setOf("filter findFirst findAny iterator sorted stream"),
};
