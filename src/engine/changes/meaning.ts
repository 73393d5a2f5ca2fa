// The words of a head or a field, without the choices of spelling that no user can notice.
import type { Notation } from "../languages/notation.js";
import { NAME } from "./shapes.js";

export interface Meaning {
  /** Equal for two heads that mean the same. */
  readonly frame: string;
  /** The types that could have been left out, by the position of their parameter; -1 is the result. */
  readonly stated: ReadonlyMap<number, string>;
  /** Those that only the definition itself sees, in their order. */
  readonly ownNames: readonly string[];
}

/** Around a type that stands for one word. They bind like parentheses, and hold no parameters. */
export const [INLINED, INLINED_END] = ["⟦", "⟧"];

type Term = string | Group;
type Item = readonly Term[];

interface Group {
  readonly open: string;
  /** What its commas divide. */
  readonly items: Term[][];
}

const WORD = /"[^"]*"|`[^`]*`|\S+/g;
const CLOSERS = new Map(Object.entries({ "(": ")", "[": "]", "{": "}", "<": ">" }));
CLOSERS.set(INLINED, INLINED_END);
const MOST_NESTED = 50;
/** A union ends at these. */
const DIVIDES = /^(?:[:=?]|=>|->|extends|implements|throws|where|is|\$[a-z_]\w*)$/;
const UNSEEN = "_";

const isGroup = (term: Term | undefined, open: string): term is Group =>
  typeof term === "object" && term.open === open;
const wordOf = (term: Term = ""): string => (typeof term === "string" ? term : term.open);
const divides = (term: Term): boolean => DIVIDES.test(wordOf(term));
const sorted = (texts: readonly string[]): string[] => [...new Set(texts)].sort();

/** `holder` is the head of the type around it, whose type parameters it may use. */
export function meaningOf(words: string, holder: string, notation: Notation): Meaning {
  const [first = [], ...later] = parse(words);
  const variables = [...typeParametersOf(parse(holder)[0]!), ...typeParametersOf(first)];
  const speller = new Speller(notation, variables);
  const stated = new Map<number, string>();
  // At the top, a comma divides supertypes, exceptions or bounds, whose order means nothing.
  const comma = notation.block === "braces" ? "|" : ",";
  let head: Item = [first, ...later.map((item) => [comma, ...item])].flat();
  let bounds: Item[] = [];
  if (notation.both === "+") [head, bounds] = withoutBounds(first, later);
  if (notation.infersTypes && !head.includes("=")) {
    const untyped = (item: Item, position: number): Item => {
      const start = item.findIndex((term) => term === ":" || term === "->");
      const end = item.includes("=") ? item.indexOf("=") : item.length;
      if (start < 0 || start > end) return item;
      stated.set(position, speller.item(item.slice(start + 1, end), speller.impliedIn(item)));
      return item.toSpliced(start, end - start);
    };
    const parameters = head.find((term) => isGroup(term, "("));
    head = untyped(head, -1).map((term) =>
      term === parameters
        ? { open: "(", items: parameters.items.map((item, at) => [...untyped(item, at)]) }
        : term,
    );
  }
  const frame = [speller.item(head), ...sorted(bounds.map((each) => speller.item(each)))];
  return { frame: frame.join(" , "), stated, ownNames: [...variables, ...speller.unseen] };
}

/** A `<` that nothing closes ends with the brackets around it. */
function parse(words: string): Term[][] {
  const open: Group[] = [{ open: "", items: [[]] }];
  for (const word of words.match(WORD) ?? []) {
    while (open.at(-1)!.open === "<" && /^[)\]}⟧]$/.test(word)) open.pop();
    const { items, open: opener } = open.at(-1)!;
    if (word === CLOSERS.get(opener)) open.pop();
    else if (word === ",") items.push([]);
    else if (CLOSERS.has(word) && open.length < MOST_NESTED) {
      open.push({ open: word, items: [[]] });
      items.at(-1)!.push(open.at(-1)!);
    } else items.at(-1)!.push(word);
  }
  return open[0]!.items;
}

/** They follow the name, or come before all but the modifiers. */
function typeParameterListOf(head: Item): Group | undefined {
  const at = head.indexOf(NAME);
  const leading = head.find((term) => !/^(?:static|abstract|protected|fun)$/.test(wordOf(term)));
  return at < 0 ? undefined : [head[at + 1], leading].find((term) => isGroup(term, "<"));
}

function typeParametersOf(head: Item): string[] {
  const isName = (term: Term): term is string => typeof term === "string" && /^[A-Z]/.test(term);
  return typeParameterListOf(head)?.items.flatMap((item) => item.find(isName) ?? []) ?? [];
}

/** `<T: A + B>` and `where T: B, T: A` give the same bounds. */
function withoutBounds(first: Item, later: readonly Item[]): [head: Item, bounds: Item[]] {
  const [head = [], clause] = split(first, "where");
  const list = typeParameterListOf(head);
  const bounds = [...(list?.items ?? []), clause ?? [], ...later].flatMap((item) => {
    const colon = item.indexOf(":");
    if (colon < 0) return list?.items.includes(item as Term[]) || item.length === 0 ? [] : [item];
    return split(item.slice(colon + 1), "+").map((bound) => [
      ...item.slice(0, colon + 1),
      ...bound,
    ]);
  });
  const bare = list && { open: "<", items: list.items.map((item) => split(item, ":")[0]!) };
  return [head.map((term) => (term === list ? bare! : term)), bounds];
}

function split(item: Item, mark: string | undefined): Term[][] {
  const parts: Term[][] = [[]];
  for (const term of item)
    if (term === mark) parts.push([]);
    else parts.at(-1)!.push(term);
  return parts;
}

class Speller {
  readonly unseen: string[] = [];

  constructor(
    private readonly notation: Notation,
    private readonly variables: readonly string[],
  ) {}

  item(item: Item, implied = this.impliedIn(item)): string {
    const words: string[] = [];
    let start = 0;
    for (let at = 0; at <= item.length; at++) {
      if (at < item.length && !divides(item[at]!)) continue;
      // What a function returns is not what is optional.
      const spared = item[start - 1] === "=>" ? undefined : implied;
      words.push(this.union(item.slice(start, at), spared), wordOf(item[at]));
      start = at + 1;
    }
    return words.filter(Boolean).join(" ");
  }

  /** `a?: T` and `a: T = None` may be nothing, whether or not `T` says so. */
  impliedIn(item: Item): string | undefined {
    const { nothing } = this.notation;
    const isOptional = item[item.indexOf(":") - 1] === "?";
    return isOptional || (item.at(-2) === "=" && item.at(-1) === nothing) ? nothing : undefined;
  }

  private union(terms: Item, implied?: string): string {
    const choicesIn = (some: Item): Item[] =>
      split(some, "|").flatMap((choice) => {
        const inner = choice.length === 1 ? wrappedIn(choice[0]!) : undefined;
        return inner && !inner.some(divides) ? choicesIn(inner) : [choice];
      });
    const choices = choicesIn(terms);
    const kept = choices.filter((choice) => choice.length !== 1 || choice[0] !== implied);
    const [only, ...others] = kept.length > 0 ? kept : choices;
    const inner = others.length === 0 && only!.length === 1 ? wrappedIn(only![0]!) : undefined;
    if (inner && (isGroup(only![0], INLINED) || inner.includes("=>"))) return this.item(inner);
    return sorted(
      [only!, ...others].map((choice) =>
        sorted(split(choice, this.notation.both).map((part) => this.terms(part))).join(" & "),
      ),
    ).join(" | ");
  }

  private terms(terms: Item): string {
    const words = terms.flatMap((term, at) => {
      if (typeof term === "string") {
        if (isGroup(terms[at + 1], "<") && this.notation.lists?.has(term)) return [];
        return this.variables.includes(term) ? `$${this.variables.lastIndexOf(term)}` : term;
      }
      const list = term.open === "<" ? this.notation.lists?.get(wordOf(terms[at - 1])) : undefined;
      if (list) return [...list, this.group({ ...term, open: INLINED }), "[  ]"];
      // One result needs no parentheses.
      const isResult = this.notation.sharesTypes && isGroup(terms[at - 1], "(");
      if (isResult && term.items.length === 1) return this.parameters(term.items)[0]!;
      // After a name other than its own, parentheses hold arguments.
      const isCall = /^(?!func$|new$)\w/.test(wordOf(terms[at - 1]));
      return this.group(term, !isCall);
    });
    return words.join(" ");
  }

  private group({ open, items }: Group, mayDeclare = false): string {
    const spelled =
      open === "(" && mayDeclare ? this.parameters(items) : items.map((item) => this.item(item));
    const inside = (open === "{" ? sorted(spelled) : spelled).join(" , ");
    if (open !== INLINED) return `${open} ${inside} ${CLOSERS.get(open)}`;
    const isLoose = (term: Term): boolean => divides(term) || term === "|" || term === "&";
    return items[0]!.some(isLoose) ? `( ${inside} )` : inside;
  }

  private parameters(items: readonly Item[]): string[] {
    const { unseenName, sharesTypes } = this.notation;
    const lastPositional = items.findIndex((item) => item.length === 1 && item[0] === "/");
    const places = items.map((item, position) => {
      const text = item.map(wordOf).join(" ");
      const before = unseenName?.exec(text)?.index;
      if (before !== undefined) return text.slice(0, before).split(" ").length - 1;
      return position < lastPositional ? 0 : -1;
    });
    const areNamed = sharesTypes === true && places.includes(0);
    const spelled = items.map((item, position) => {
      const at = areNamed ? 0 : places[position]!;
      if (at < 0) return this.item(item);
      this.unseen.push(wordOf(item[at]));
      // Where a name may be left out, its place is no part of the head.
      return this.item(at > 0 || areNamed ? item.toSpliced(at, 1) : item.with(at, UNSEEN));
    });
    if (!sharesTypes) return spelled;
    // `a int, b int` becomes `a, b int`.
    const types = [...spelled];
    for (let at = types.length - 2; at >= 0; at--) types[at] ||= types[at + 1]!;
    return types.map((type, at) => (type === types[at + 1] ? UNSEEN : type));
  }
}

/** What brackets hold that only bind it. */
function wrappedIn(term: Term): Item | undefined {
  const binds = isGroup(term, INLINED) || isGroup(term, "(");
  return binds && term.items.length === 1 && term.items[0]!.length > 0 ? term.items[0] : undefined;
}
