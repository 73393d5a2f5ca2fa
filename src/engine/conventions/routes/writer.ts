// Collects one file's route facts, and keeps track of which router a call is made on.
import type { Definition, SourceFacts } from "../../../model/facts.js";
import type { LanguageId } from "../../../model/languages.js";
import { ANY_METHOD, BASE_WORD, type Reference, type RouteFact } from "../../../model/routes.js";
import { scriptOf } from "../../languages/components/script-blocks.js";
import { lineFinder } from "../../languages/syntax.js";
import { type Code, COMPONENTS } from "../code.js";
import type { Chain, Span } from "./chains.js";
import { calledPath, servedPath } from "./paths.js";
import { HOLE, textsOf } from "./urls.js";

/** A router of the file, and the path below it that a group has reached. */
export interface Place {
  readonly router: string;
  readonly prefix: string;
}

const METHOD = /(?<![a-z])(?:Method)?(get|post|put|patch|delete|head|options)(?![a-z])/gi;
const LOADED = /^(?:await\s+)?(?:require|import)\(\s*["']([^"']+)["']/;
const NAMED = /^(?:new\s+|[&*])?([\w$]+(?:(?:\(\))?(?:\.|::)[\w$]+)*)(?:$|\((?![^]*=>))/;
const LONGEST_NAME = 200;
/** One resource is several facts, and one group several paths. */
const MOST_FACTS = 10_000;

/** The HTTP methods that some code names, such as `["GET", "POST"]` or `http.MethodPut`. */
export function methodsIn(code: string | undefined): string[] {
  return [...new Set([...(code ?? "").matchAll(METHOD)].map(([, name]) => name!.toUpperCase()))];
}

/** The method that a function is named after: `get`, `del`, `MapPost`, `GetFromJsonAsync`. */
export function methodOfName(name: string): string | undefined {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/^del$/, "delete");
  return /^(?:all|any|Map)$/i.test(name) ? ANY_METHOD : methodsIn(words)[0];
}

export function referenceTo(code: string | undefined): Reference | undefined {
  const specifier = LOADED.exec(code ?? "")?.[1];
  if (specifier !== undefined) return { by: "module", name: specifier };
  const name = NAMED.exec(code ?? "")?.[1]?.replaceAll("()", "");
  if (name === undefined || name.length > LONGEST_NAME) return undefined;
  return /^(?:func|function|async)$/.test(name)
    ? undefined
    : { by: "name", name: name.replaceAll("::", ".") };
}

/** Gives the line of an offset in what a reader makes of the text. */
export function codeLineFinder(text: string, language: LanguageId): (offset: number) => number {
  let lineAt: ((offset: number) => number) | undefined;
  return (offset) => {
    lineAt ??= lineFinder(COMPONENTS.includes(language) ? scriptOf(text, language).code : text);
    return lineAt(offset);
  };
}

export class RouteWriter {
  readonly routes: RouteFact[] = [];
  private readonly variables = new Map<string, Place & { readonly at: number }>();
  private groups: (Span & Place)[] = [];
  private readonly functions: readonly Definition[];

  constructor(
    readonly code: Code,
    readonly language: LanguageId,
    readonly facts: SourceFacts,
    readonly lineAt: (offset: number) => number,
  ) {
    this.functions = facts.definitions.filter(({ kind }) => /function|method/.test(kind));
  }

  imports(specifier: RegExp): boolean {
    return this.facts.linkage.imports.some((each) => specifier.test(each.specifier));
  }

  /** A variable's name, after that of the function in which it is written. */
  routerNamed(variable: string, at: number): string {
    const line = this.lineAt(at);
    const around = this.functions.findLast((each) => each.line <= line && each.endLine >= line);
    return around ? `${around.name}.${variable}` : variable;
  }

  /** The router that a variable is known to hold. */
  held(variable: string, at: number): (Place & { readonly at: number }) | undefined {
    return this.variables.get(this.routerNamed(variable, at)) ?? this.variables.get(variable);
  }

  hold(variable: string | undefined, at: number, place: Place): void {
    if (variable !== undefined)
      this.variables.set(this.routerNamed(variable, at), { ...place, at });
  }

  /** All that is routed within the span goes below the place. */
  open({ at, end }: Span, place: Place): void {
    this.groups.push({ ...place, at, end });
  }

  /** The innermost. Offsets must be asked for in rising order. */
  groupAt(at: number): (Span & Place) | undefined {
    this.groups = this.groups.filter(({ end }) => end > at);
    return this.groups.findLast((group) => group.at < at);
  }

  /** Where the chain's receiver routes to. A group's parameter hides a variable from outside it. */
  placeOf({ receiver, steps: [{ at }] }: Chain): Place {
    const [variable, group] = [this.held(receiver, at), this.groupAt(at)];
    if (variable && variable.at > (group?.at ?? -1)) return variable;
    return group ?? { router: this.routerNamed(receiver, at), prefix: "" };
  }

  /** The place of a router that the chain creates. */
  created({ assigned, steps: [{ at }] }: Chain): Place {
    const group = assigned === undefined ? this.groupAt(at) : undefined;
    return group ?? { router: this.routerNamed(assigned ?? "default", at), prefix: "" };
  }

  texts(expression: string | undefined, at: number): string[] {
    return expression === undefined ? [] : textsOf(expression, this.code, this.language, at);
  }

  /** The path that the code gives a route. Undefined unless some of it is spelled out. */
  path(expression: string | undefined, at: number): string | undefined {
    const [text] = this.texts(expression, at);
    // A prefix that is not known is left to the matching, which allows for one.
    return text === undefined || text === HOLE ? undefined : text.replace(/^\0+/, "");
  }

  below({ router, prefix }: Place, written: string | undefined): Place {
    return { router, prefix: prefix + (servedPath(written ?? "") ?? "") };
  }

  prefix(router: string, written: string | undefined): void {
    const path = servedPath(written ?? "");
    if (path !== undefined) this.add({ role: "prefix", router, path });
  }

  serve(
    { router, prefix }: Place,
    methods: readonly string[],
    written: string | undefined,
    span: Span & { readonly isAbove?: true },
    handler?: Reference,
  ): void {
    const own = written === undefined ? undefined : servedPath(written);
    if (own === undefined) return;
    const route = {
      router,
      path: prefix + own,
      ...this.linesOf(span),
      ...(handler && { handler }),
      ...(span.isAbove && { isAbove: span.isAbove }),
    };
    for (const method of methods.length > 0 ? methods : [ANY_METHOD])
      this.add({ role: "serves", method, ...route });
  }

  mount(place: Place, child: Reference | undefined, span: Span, replaces = false): void {
    if (child === undefined) return;
    const own = child.by === "name" ? this.held(child.name, span.at)?.router : undefined;
    if (own === place.router) return;
    this.add({
      role: "mounts",
      router: place.router,
      path: place.prefix,
      ...this.linesOf(span),
      child: own === undefined ? child : { by: "name", name: own },
      ...(replaces && { replaces }),
    });
  }

  call(method: string, urls: readonly string[], at: number, mayBeRelative: boolean): void {
    for (const url of urls) {
      const called = calledPath(url, mayBeRelative);
      const isTelling = called?.path
        .split("/")
        .some((part) => /\p{L}/u.test(part) && !BASE_WORD.test(part));
      if (called && isTelling)
        this.add({ role: "calls", method, ...called, line: this.lineAt(at) });
    }
  }

  base(url: string): void {
    const path = calledPath(url, false)?.path;
    if (path !== undefined) this.add({ role: "base", path });
  }

  private linesOf({ at, end }: Span): { line: number; endLine: number } {
    return { line: this.lineAt(at), endLine: this.lineAt(Math.max(at, end - 1)) };
  }

  private add(fact: RouteFact): void {
    if (this.routes.length < MOST_FACTS) this.routes.push(fact);
  }
}
