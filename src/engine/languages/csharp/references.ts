import { chainAt, isCapitalised, isWord, setOf } from "../tokens.js";

const MAX_TYPE_TOKENS = 64;
const MAX_CHAIN = 12;
const IN_TYPE_ARGUMENTS = setOf(". ? [ ] * ::");
const BEFORE_PARENTHESISED_TYPE = setOf("catch default nameof sizeof return");
const BEFORE_TYPE = setOf("new is as");
/** After any other word, a name is the one being declared. */
const BEFORE_USE = setOf(`new is as in out ref return await throw case when not and or else using
  public private protected internal static readonly const override virtual abstract sealed async
  event params this partial extern unsafe volatile required operator delegate from select where by
  on equals orderby let stackalloc scoped`);
const OPERATOR_WORDS = setOf(
  "is as in and or when switch with by on equals select where into orderby descending",
);
/** Methods of the standard library. Without types, a call of one says nothing of an extension. */
const STANDARD_METHODS =
  setOf(`AddRange AppendLine AsEnumerable AsMemory AsReadOnly AsSpan ConfigureAwait
  ContainsKey CopyTo CompareTo DisposeAsync EndsWith FirstOrDefault ForEach GetEnumerator GetHashCode
  GetType GetValue GetValueOrDefault GroupBy IndexOf IsNullOrEmpty IsNullOrWhiteSpace LastIndexOf
  LastOrDefault OrderBy ReadAsync RemoveAll SelectMany SequenceEqual SetValue SingleOrDefault
  StartsWith ToArray ToDictionary ToHashSet ToList ToString TrimEnd TrimStart TryAdd TryGetValue
  TryParse WriteAsync WriteLine
  Add Aggregate All Any Append Average Be Build Cancel Cast Clear Clone Close Combine Compare Concat
  Contains Count Create Delay Delete Dequeue Dispose Distinct Empty Enqueue Equal Equals Except Exists
  Find First Flush Format Get Insert Invoke Join Last Load Log Match Max Min Move Open Parse Peek Pop
  Push Read Remove Replace Reset Reverse Run Select Send Set Single Skip Slice Sort Split Start Stop
  Substring Sum Take Trim Union Wait Where Write Zip`);

/** "`2" when a list of two type arguments opens at the token, else "". */
export function aritySuffixAt(words: readonly string[], opener: number): string {
  if (words[opener] !== "<") return "";
  let depth = 0;
  let arity = 1;
  for (let at = opener; at < opener + MAX_TYPE_TOKENS; at++) {
    const word = words[at] ?? "";
    if (word === "<" || word === "(" || word === "[") depth++;
    else if (word === ">" || word === ")" || word === "]") depth--;
    else if (word === ",") arity += depth === 1 ? 1 : 0;
    else if (!isWord(word) && !IN_TYPE_ARGUMENTS.has(word)) return "";
    if (depth === 0) return word === ">" ? `\`${arity}` : "";
  }
  return "";
}

/**
 * The dotted names that can be types, and ".Method" for each call that can be of an extension.
 * Members are capitalised as types are, so the tokens around a name have to tell them apart.
 */
export function referencesIn(words: readonly string[], members: ReadonlySet<string>): string[] {
  const references = new Set<string>();
  const brackets: ("attribute" | "enum" | "other")[] = [];
  let opensEnum = false;

  for (let at = 0; at < words.length; at++) {
    const word = words[at]!;
    const previous = words[at - 1] ?? ";";
    if (word === "enum") opensEnum = true;
    else if (word === "{" || word === "(" || word === "[") {
      const isAttribute = word === "[" && /^(?:[{};\](,]|global)$/.test(previous);
      brackets.push(isAttribute ? "attribute" : opensEnum ? "enum" : "other");
      opensEnum = false;
    } else if (word === "}" || word === ")" || word === "]") brackets.pop();
    if (!isCapitalised(word)) continue;

    if (previous === ".") {
      const isCall = words[at + 1] === "(" || aritySuffixAt(words, at + 1) !== "";
      if (isCall && !STANDARD_METHODS.has(word)) references.add(`.${word}`);
      continue;
    }
    const chain = chainAt(words, at, ".");
    const after = at + 2 * chain.length - 1;
    if (word === "System" || word === "T" || chain.length > MAX_CHAIN) continue;
    const suffix = aritySuffixAt(words, after);
    const context = brackets.at(-1);
    if (context === "attribute" && /^[[,:]$/.test(previous)) {
      references.add(`${chain.join(".").replace(/Attribute$/, "")}Attribute${suffix}`);
    } else if (
      context !== "enum" &&
      canBeType(words, at, after, suffix === "" && members.has(word))
    ) {
      const isCall = chain.length > 1 && words[after] === "(" && previous !== "new";
      references.add(isCall ? chain.slice(0, -1).join(".") : chain.join(".") + suffix);
    }
  }
  return [...references];
}

function canBeType(
  words: readonly string[],
  first: number,
  after: number,
  isMember: boolean,
): boolean {
  const previous = words[first - 1] ?? ";";
  const next = words[after] ?? ";";
  const isDotted = after > first + 1;
  if (BEFORE_TYPE.has(previous) || words[first - 2] === "typeof") return true;
  if (isWord(previous) && !BEFORE_USE.has(previous) && !isDotted) return false;
  if (previous === "<" || precedesDeclaredName(words, after)) return true;
  if (isMember) return false;
  return isDotted || next === "<" || next === ">" || standsAsType(words, first);
}

/** As in `Order order`, `Order? Last { get; }` and `Order[] all`. */
function precedesDeclaredName(words: readonly string[], after: number): boolean {
  const [next, second, third = ""] = words.slice(after, after + 3);
  if (next === "[") return second === "]" || second === ",";
  if (next === "?") return second === ">" || (isWord(second) && /^(?:[{=;,)(<]|=>)$/.test(third));
  return isWord(next) && !OPERATOR_WORDS.has(next);
}

/** Alone, a type stands in a list of bases, a cast, `catch (…)`, `default(…)` or a pattern. */
function standsAsType(words: readonly string[], at: number): boolean {
  const [before, previous = "", next = ""] = [words[at - 2], words[at - 1], words[at + 1]];
  if (previous === ":") return next !== ")" && next !== "=";
  if (previous === "," && /^(?:[{,]|where)$/.test(next)) return true;
  if (previous === "(" && next === ")")
    return !isWord(before) || BEFORE_PARENTHESISED_TYPE.has(before);
  return /^(?:case|not|or|operator)$/.test(previous) || (next === "=>" && /^[{,]$/.test(previous));
}
