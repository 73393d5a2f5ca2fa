import type { Found } from "../outline.js";
import type { Skeleton } from "../skeleton.js";
import { closersOf, isWord, setOf, type Tokens } from "../tokens.js";

// The grammars know nothing of macros, and one in a declaration can derail the rest of a file. A
// macro is known by its capitals, and is masked wherever the declaration is whole without it.

const MACRO = /^(?:_*[A-Z][A-Z\d_]+|__\w+|_[A-Z]\w*_)$/;
const ATTRIBUTE = /^(?:__attribute|__declspec|__asm|alignas$|_Alignas$)/;
const TYPE_KEYS = setOf("class struct union enum");
const SPECIFIERS = setOf(`static inline extern const constexpr consteval volatile virtual explicit
  friend typedef typename mutable register thread_local class struct union enum final`);
const FRESH_STARTS = setOf("template namespace typedef using extern public private protected } ;");
const ACCESS = setOf("public private protected signals slots");

interface Header {
  /** The `{`, `}` or `;` that ends it. */
  readonly end: number;
  readonly opens: "scope" | "class" | "body";
}

/** Cuts the skeleton down to declarations. Returns the functions that macros such as `TEST` define. */
export function reduceToDeclarations(
  text: string,
  tokens: Tokens,
  skeleton: Skeleton,
  isCpp: boolean,
): Found[] {
  const { words, starts } = tokens;
  const closers = closersOf(words);
  const madeByMacros: Found[] = [];

  /** A macro call that opens a statement. Returns the last token that it accounts for. */
  function leadingCall(at: number): number {
    const close = closers[at + 1]!;
    const bodyEnd = words[close + 1] === "{" ? closers[close + 1]! : 0;
    if (bodyEnd > 0) {
      const isCase = words[at]!.includes("TEST") && words[at + 3] === ",";
      const name = words[at + (isCase ? 4 : 2)];
      if (isWord(name)) {
        madeByMacros.push({
          name,
          kind: "function",
          start: starts[at]!,
          signatureEnd: starts[close]! + 1,
          end: starts[bodyEnd]! + 1,
          exported: true,
        });
      }
      skeleton.cut(at, bodyEnd);
      return bodyEnd;
    }
    // In `API(int) open(…)` it wraps the return type.
    const wrapsType =
      isWord(words[close + 1]) && words[close + 2] === "(" && !MACRO.test(words[close + 1]!);
    if (!wrapsType || isCpp) {
      skeleton.cut(at, close);
      return close;
    }
    skeleton.mask(at, at + 1);
    skeleton.mask(close);
    return at + 1;
  }

  function readHeader(first: number): Header {
    /** The names before the parameters or the value: macros, the type, and last the declared name. */
    const names: number[] = [];
    let stage: "names" | "suffix" | "rest" = "names";
    let key: string | undefined;
    let opens: Header["opens"] | undefined;
    let angles = 0;
    let at = first;
    for (; at < words.length; at++) {
      const word = words[at]!;
      const callEnd = words[at + 1] === "(" ? closers[at + 1]! : 0;
      if (word === ";" || word === "}" || (word === "{" && (angles === 0 || !closers[at]))) break;
      if (word === "operator") [stage, opens] = ["rest", "body"];
      if (stage === "names" && word === "<") angles++;
      else if (stage === "names" && word === ">" && angles > 0) angles--;
      else if (ATTRIBUTE.test(word) && callEnd) skeleton.mask(at, (at = callEnd));
      else if (closers[at]) {
        if (angles === 0 && word === "(" && stage === "names") [stage, opens] = ["suffix", "body"];
        at = closers[at]!;
      } else if (stage === "rest" || angles > 0) {
        if (angles > 0 && callEnd && MACRO.test(word) && words[at - 1] === ",")
          skeleton.mask(at - 1, (at = callEnd));
      } else if (word === "=" || word === ":" || word === "," || word === "->") {
        if (word === "=") opens = "body";
        stage = "rest";
      } else if (word === "namespace" || (word[0] === '"' && words[at + 1] === "{"))
        opens = "scope";
      else if (TYPE_KEYS.has(word)) key ??= word;
      else if (!isWord(word) || SPECIFIERS.has(word) || word === "template") continue;
      else if (stage === "suffix") {
        if (MACRO.test(word)) skeleton.mask(at, (at = callEnd || at));
      } else if (
        callEnd &&
        MACRO.test(word) &&
        (isWord(words[callEnd + 1])
          ? !SPECIFIERS.has(words[callEnd + 1]!) || names.length === 0
          : names.length >= 2 && words[callEnd + 1] === ";")
      ) {
        skeleton.mask(at, (at = callEnd));
      } else if (words[at - 1] !== "::") names.push(at);
    }

    const definesType = key !== undefined && opens === undefined && words[at] === "{";
    let spare = names.length - (definesType ? 1 : 2);
    for (const name of names) {
      if (
        spare > 0 &&
        MACRO.test(words[name]!) &&
        (name !== names.at(-1) || spare < names.length - 1)
      ) {
        skeleton.mask(name);
        spare--;
      }
    }
    return { end: at, opens: opens ?? (definesType && isCpp && key !== "enum" ? "class" : "body") };
  }

  for (let at = 0; at < words.length; at++) {
    const word = words[at]!;
    const next = words[at + 1] ?? ";";
    if (ACCESS.has(word) && next === ":") at++;
    else if (MACRO.test(word) && next === "(" && closers[at + 1] && !ATTRIBUTE.test(word))
      at = leadingCall(at);
    else if (
      MACRO.test(word) &&
      (FRESH_STARTS.has(next) || TYPE_KEYS.has(next) || standsAlone(text, tokens, at))
    )
      skeleton.mask(at);
    else {
      const { end, opens } = readHeader(at);
      at = end;
      if (words[end] !== "{" || opens !== "body" || !closers[end]) continue;
      skeleton.hollow(end, (at = closers[end]!));
    }
  }
  return madeByMacros;
}

/** Followed by an empty line, as `BEGIN_NAMESPACE` is. */
function standsAlone(text: string, { starts }: Tokens, at: number): boolean {
  return /\n\s*\n/.test(text.slice(starts[at], Math.min(starts[at + 1] ?? 0, starts[at]! + 200)));
}
