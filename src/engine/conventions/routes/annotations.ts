// Routes that are written above a class and its methods.
import type { Definition } from "../../../model/facts.js";
import type { Code } from "../code.js";
import { keyed, listed } from "../expressions.js";
import { closeOf, matchAt, matchesIn, type Span, stepAt } from "./chains.js";
import type { RouteWriter } from "./writer.js";

export interface Annotation {
  readonly name: string;
  readonly items: readonly string[];
}

/** From its first annotation of interest to the start of its declaration. */
interface Annotated extends Span {
  readonly annotations: readonly Annotation[];
}

export interface AnnotatedMember extends Annotated {
  readonly name: string;
  readonly owner: string;
  readonly isAbove: true;
  /** Those of its class. */
  readonly outer: readonly Annotation[];
}

const ANOTHER = /[\s\]]*(?:@|#?\[|,\s*)[\w.:\\]+(?:<[^<>()]{0,100}>)?(\(?)/y;
const GAP = /[\s\]]*/y;
const TYPE = /(?:[a-z]+\s+){0,5}(?:class|interface)\s+(\w+)/y;
const MEMBER = /[^(){};=]{0,300}?(\w+)\s*\(/y;

/** The start of what is declared after the annotation that ends at the offset. */
export function declarationAfter({ text }: Code, from: number): number {
  let at = from;
  for (let next; (next = matchAt(ANOTHER, text, at));) {
    at += next[0].length;
    if (next[1]) at = closeOf(text, at);
  }
  return at + matchAt(GAP, text, at)![0].length;
}

/** The pattern's first group, which ends it, is the annotation's name. */
function annotatedIn(code: Code, pattern: RegExp): Annotated[] {
  const all: (Span & { annotations: Annotation[] })[] = [];
  for (const { 0: whole, 1: name, index } of matchesIn(code, pattern)) {
    const end = index + whole.length;
    const step = stepAt(code, end - name!.length);
    if (index >= (all.at(-1)?.end ?? 0))
      all.push({ at: index, end: declarationAfter(code, step?.end ?? end) + 1, annotations: [] });
    all.at(-1)!.annotations.push({ name: name!, items: step?.items ?? [] });
  }
  return all;
}

export function annotatedMembers(writer: RouteWriter, pattern: RegExp): AnnotatedMember[] {
  const { code, facts, lineAt } = writer;
  const types = facts.definitions.filter(({ kind }) => kind === "class" || kind === "interface");
  const annotationsOf = new Map<Definition | undefined, readonly Annotation[]>();
  return annotatedIn(code, pattern).flatMap((each) => {
    const start = each.end - 1;
    const declared = matchAt(TYPE, code.text, start);
    const line = lineAt(start + (declared?.[0].length ?? 0));
    const type = types.findLast((type) => type.line <= line && type.endLine >= line);
    if (declared) {
      annotationsOf.set(type, each.annotations);
      return [];
    }
    const name = matchAt(MEMBER, code.text, start)?.[1] ?? "";
    return {
      ...each,
      name,
      isAbove: true,
      owner: type?.name ?? "",
      outer: annotationsOf.get(type) ?? [],
    };
  });
}

/** The paths that an annotation gives: its first value, or that of `path` or `value`. */
export function pathsOf(
  writer: RouteWriter,
  annotation: Annotation | undefined,
  at: number,
): (string | undefined)[] {
  const { items = [] } = annotation ?? {};
  const isObject = items[0]?.[0] === "{" && writer.language !== "java";
  const options = keyed(isObject ? listed(`[${items[0]!.slice(1)}`) : items);
  const first = isObject || keyed(items.slice(0, 1)).size > 0 ? undefined : items[0];
  const value = options.get("path") ?? options.get("value") ?? options.get("uri") ?? first;
  const values = listed(value?.replace(/^(?:\{|arrayOf\()/, "["));
  return values.length === 0 ? [""] : values.map((each) => writer.path(each, at));
}
