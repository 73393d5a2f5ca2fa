import type { Definition, DefinitionKind, Import, SourceFacts } from "../../../model/facts.js";
import { type ClassGrammar, classMembersOf } from "../class-members.js";
import { withoutDirectives } from "../conditionals.js";
import { MAX_DEFINITION_DEPTH } from "../outline.js";
import type { Grammar, Parse } from "../parsing.js";
import { Skeleton } from "../skeleton.js";
import { lineFinder } from "../syntax.js";
import { chainAt, closersOf, isWord, setOf, tokensOf } from "../tokens.js";
import { holesIn, LEXICON } from "./literals.js";
import { aritySuffixAt, referencesIn } from "./references.js";

const GRAMMAR: Grammar = { package: "tree-sitter-c-sharp" };

const CLASSES: ClassGrammar = {
  kinds: new Map<string, DefinitionKind>([
    ["class_declaration", "class"],
    ["struct_declaration", "class"],
    ["record_declaration", "class"],
    ["interface_declaration", "interface"],
    ["enum_declaration", "enum"],
    ["delegate_declaration", "type"],
    ["method_declaration", "method"],
    ["constructor_declaration", "method"],
    ["property_declaration", "variable"],
    ["event_declaration", "variable"],
    ["event_field_declaration", "variable"],
    ["field_declaration", "variable"],
    ["local_function_statement", "function"],
  ]),
  groups: setOf("namespace_declaration declaration_list global_statement ERROR"),
  modifiersOf: ({ children }) =>
    children.filter(({ type }) => type === "modifier").map(({ text }) => text),
};

const TYPE_KEYWORDS = setOf("class struct interface enum record");
const BEFORE_ATTRIBUTE = setOf("{ } ; ]");

interface Declared {
  readonly imports: Import[];
  /** Each type that lies directly in a namespace, with that namespace. */
  readonly types: [namespace: string, name: string][];
  /** Inner types too. The file's own names are no references. */
  readonly ownTypes: Set<string>;
  readonly partialTypes: Set<string>;
  readonly namespaces: Set<string>;
  /** The first and last token of each `extension` block. */
  readonly extensionBlocks: [first: number, last: number][];
  /** The tokens that are neither a using directive nor a namespace's name. */
  readonly code: string[];
}

/**
 * `declares` holds "Type" (a generic one as "Type`2"), ".Method" for an extension method, and marks:
 * "namespace A.B", "partial Type", "global using", "method Name" (an extension's rival). In a file
 * with several namespaces, `module` is absent and each type is also declared as "Namespace:Type".
 */
export function extractCSharp(text: string, parse: Parse): SourceFacts {
  const tokens = withoutDirectives(tokensOf(text, LEXICON));
  const skeleton = new Skeleton(text, tokens);
  const { imports, types, ownTypes, partialTypes, namespaces, extensionBlocks, code } = scan(
    tokens.words,
    skeleton,
  );
  const definitions = skeleton.outline(parse, GRAMMAR, (root) => classMembersOf(root, CLASSES));

  const homes = new Set(types.map(([namespace]) => namespace));
  const module = homes.size > 1 ? undefined : ([...homes][0] ?? [...namespaces].at(-1) ?? "");
  const extending = linesWithin(text, tokens.starts, extensionBlocks);
  const extensions = definitions.filter(
    ({ signature, line, kind }) =>
      /\((?:ref |in )?this /.test(signature) || (kind === "method" && extending.has(line)),
  );
  const declares = new Set([
    ...types.map(([, name]) => name),
    ...(module === undefined ? types.map(([namespace, name]) => `${namespace}:${name}`) : []),
    ...extensions.map(({ name }) => `.${name}`),
    ...rivalMethodsIn(definitions, new Set(extensions)).map((name) => `method ${name}`),
    ...[...namespaces].map((name) => `namespace ${name}`),
    ...[...partialTypes].map((name) => `partial ${name}`),
    ...(imports.some(({ form }) => form === "global") ? ["global using"] : []),
  ]);
  const members = new Set(
    definitions.filter(({ name, parent }) => parent && name !== parent).map(({ name }) => name),
  );
  const references = referencesIn([...code, ...holesIn(code)], members).filter(
    (name) => !ownTypes.has(name.split(".")[0]!) && !declares.has(name),
  );
  return {
    definitions,
    linkage: {
      imports,
      declares: [...declares].sort(),
      references: [...references, ...partialTypes].sort(),
      ...(module !== undefined && { module }),
    },
  };
}

function linesWithin(
  text: string,
  starts: readonly number[],
  blocks: Declared["extensionBlocks"],
): Set<number> {
  const lines = new Set<number>();
  if (blocks.length === 0) return lines;
  const lineAt = lineFinder(text);
  for (const [first, last] of blocks)
    for (let at = first; at < last; at++) lines.add(lineAt(starts[at]!));
  return lines;
}

/** A call may mean these, and not an extension. Names of one word collide too often to leave any out. */
function rivalMethodsIn(
  definitions: readonly Definition[],
  extensions: ReadonlySet<Definition>,
): string[] {
  const interfaces = new Set<string | undefined>(
    definitions.filter(({ kind }) => kind === "interface").map(({ name }) => name),
  );
  return definitions
    .filter((each) => each.kind === "method" && !extensions.has(each))
    .filter(
      ({ name, parent, exported }) =>
        interfaces.has(parent) || (exported && !/[a-z][A-Z]/.test(name)),
    )
    .map(({ name }) => name);
}

function scan(words: readonly string[], skeleton: Skeleton): Declared {
  const closers = closersOf(words);
  const found: Declared = {
    imports: [],
    types: [],
    ownTypes: new Set(),
    partialTypes: new Set(),
    namespaces: new Set(),
    extensionBlocks: [],
    code: [],
  };
  const outer: { namespace: string[]; end: number }[] = [];
  let namespace: string[] = [];
  let bodyEnd = -1;
  let typeEnd = -1;
  let opens: "type" | "namespace" | undefined;

  function declare(at: number): void {
    const name = words[at] + aritySuffixAt(words, at + 1);
    found.ownTypes.add(name);
    if (at < typeEnd) return;
    found.types.push([namespace.join("."), name]);
    if (words[at - 2] === "partial" || words[at - 3] === "partial") found.partialTypes.add(name);
  }

  for (let at = 0; at < words.length; at++) {
    if (at === outer.at(-1)?.end) namespace = outer.pop()!.namespace;
    const word = words[at]!;
    const directive =
      word === "using" && at > bodyEnd && at > typeEnd ? usingAt(words, at) : undefined;
    if (directive) {
      found.imports.push(directive.imported);
      skeleton.cut(words[at - 1] === "global" ? at - 1 : at, directive.end);
      // What follows the name are the type arguments of an alias.
      at = directive.nameEnd;
      continue;
    }
    found.code.push(word);
    if (at <= bodyEnd) continue;

    if (word === "namespace" && isWord(words[at + 1])) {
      const chain = chainAt(words, at + 1, ".");
      at += 2 * chain.length - 1;
      if (words[at + 1] === "{") outer.push({ namespace, end: closers[at + 1]! });
      namespace = [...namespace, ...chain]
        .slice(0, MAX_DEFINITION_DEPTH)
        .map((name) => name.slice(0, 100));
      namespace.forEach((_, last) => found.namespaces.add(namespace.slice(0, last + 1).join(".")));
      opens = "namespace";
    } else if (
      word === "[" &&
      closers[at] &&
      BEFORE_ATTRIBUTE.has(words[at - 1] ?? ";") &&
      words[at + 1] !== "]"
    ) {
      skeleton.cut(at, (bodyEnd = closers[at]!));
    } else if (word === "extension" && at < typeEnd && opensExtension(words, at)) {
      // The grammar predates these blocks. Without their frame, the members are the class's own.
      bodyEnd = words.indexOf("{", at);
      const closer = closers[bodyEnd] || typeEnd;
      skeleton.cut(at, bodyEnd);
      skeleton.cut(closer);
      found.extensionBlocks.push([bodyEnd, closer]);
    } else if (TYPE_KEYWORDS.has(word) && namesType(words, at)) {
      declare(at + 1);
      opens = "type";
    } else if (word === "delegate" && isWord(words[at + 1])) {
      const name = delegateNameAt(words, at);
      if (name !== undefined) declare(name);
    } else if (word === "{" || word === ";") {
      if (word === "{" && opens === "type")
        typeEnd = Math.max(typeEnd, closers[at] || words.length);
      if (word === "{" && opens === undefined) skeleton.hollow(at, (bodyEnd = closers[at]!));
      opens = undefined;
    }
  }
  return found;
}

/** Not `where T : class`, and not a variable named `record`. */
function namesType(words: readonly string[], keyword: number): boolean {
  const name = words[keyword + 1];
  const isConstraint = words[keyword - 1] === ":" || words[keyword - 1] === ",";
  return (
    isWord(name) &&
    !TYPE_KEYWORDS.has(name) &&
    !isConstraint &&
    !/^(?:in|is|as|with|switch)$/.test(name)
  );
}

const MAX_HEADER_TOKENS = 64;

/** `extension(string text) {` or `extension<T>(…) where … {`. */
function opensExtension(words: readonly string[], keyword: number): boolean {
  const header = words.slice(keyword, keyword + MAX_HEADER_TOKENS);
  const end = header.findIndex((word) => word === "{" || word === ";");
  return (
    BEFORE_ATTRIBUTE.has(words[keyword - 1]!) && /^[(<]$/.test(header[1]!) && header[end] === "{"
  );
}

function delegateNameAt(words: readonly string[], keyword: number): number | undefined {
  const header = words.slice(keyword, keyword + MAX_HEADER_TOKENS);
  const end = header.indexOf("(", 2);
  if (end < 0) return undefined;
  return keyword + (header[end - 1] === ">" ? header.lastIndexOf("<", end) : end) - 1;
}

/** Undefined for the statements `using (…)` and `using var file = …`. */
function usingAt(
  words: readonly string[],
  keyword: number,
): { imported: Import; nameEnd: number; end: number } | undefined {
  const isStatic = words[keyword + 1] === "static";
  const alias = words[keyword + 2] === "=" ? words[keyword + 1] : undefined;
  let first = keyword + 1 + (isStatic ? 1 : 0) + (alias === undefined ? 0 : 2);
  if (words[first + 1] === "::") first += 2;
  if (!isWord(words[first])) return undefined;
  const chain = chainAt(words, first, ".");
  const nameEnd = first + 2 * chain.length - 2;
  const length = words.slice(nameEnd, nameEnd + MAX_HEADER_TOKENS).indexOf(";");
  if (length !== 1 && (length < 0 || (!isStatic && alias === undefined))) return undefined;
  const specifier = chain.join(".") + aritySuffixAt(words, nameEnd + 1);
  const names = isStatic ? [{ name: "*" }] : alias && [{ name: chain.at(-1)!, alias }];
  const form = words[keyword - 1] === "global" ? "global" : undefined;
  return {
    imported: { specifier, kind: "import", ...(names && { names }), ...(form && { form }) },
    nameEnd,
    end: nameEnd + length,
  };
}
