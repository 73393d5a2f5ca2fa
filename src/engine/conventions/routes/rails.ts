// The paths of Rails' routes, and of Sinatra's and Grape's. In a test the same words are calls.
import type { Reference } from "../../../model/routes.js";
import { ruby } from "../code.js";
import type { Convention } from "../convention.js";
import { keyed, literal, literals } from "../expressions.js";
import { argumentsAt, inflected } from "../rails.js";
import { matchesIn, type Span } from "./chains.js";
import { methodsIn, type Place, type RouteWriter } from "./writer.js";

const STATEMENT =
  /^\s*(namespace|scope|resources?|member|collection|get|post|put|patch|delete|match|draw|concerns?|route_param)\b[ (]?(?![ ]*[=.])/;
const OPENS_BLOCK = /\bdo\s*(?:\|[^|]*\|)?\s*$|^\s*(?:if|unless|case|begin|def|class|module)\b/;
const REQUEST = /^[ \t]*(get|post|put|patch|delete)[ (](?=["']\/)/gm;
const TEST = /^\s*(?:RSpec\.)?describe\b|^\s*class \S+ < \S*Test|^\s*(?:it|test) ["']/m;
const ACTIONS = [
  ["index", ["GET"], "collection", ""],
  ["create", ["POST"], "collection", ""],
  ["new", ["GET"], "collection", "new"],
  ["show", ["GET"], "member", ""],
  ["edit", ["GET"], "member", "edit"],
  ["update", ["PUT", "PATCH"], "member", ""],
  ["destroy", ["DELETE"], "member", ""],
] as const;

interface Block {
  readonly place: Place;
  /** The folder of its controllers. */
  readonly module: string;
  readonly resource?: { collection: Place; member: Place; controller: string };
}

interface Statement extends Span {
  readonly verb: string;
  readonly names: readonly string[];
  readonly options: ReadonlyMap<string, string>;
  readonly items: readonly string[];
}

const controllerNamed = (name: string): Reference => ({
  by: "file",
  name: `${name}_controller.rb`,
});
const wordsOf = (list: string | undefined): string[] | undefined =>
  list === undefined ? undefined : (list.replace(/^%[iw]/i, "").match(/\w+/g) ?? []);

function readConcerns(
  writer: RouteWriter,
  place: Place,
  list: string | undefined,
  span: Span,
): void {
  for (const name of wordsOf(list) ?? []) writer.mount(place, { by: "name", name }, span);
}

function readResources(writer: RouteWriter, outer: Block, statement: Statement): Block {
  const { verb, names, options } = statement;
  const [only, except] = [wordsOf(options.get("only")), wordsOf(options.get("except"))];
  const given = literal(options.get("module"));
  const module = outer.module + (given ? `${given}/` : "");
  let block = outer;
  for (const name of names) {
    const isPlural = verb === "resources";
    const collection = writer.below(outer.place, literal(options.get("path")) ?? name);
    const key = literal(options.get("param")) ?? "id";
    const plural = isPlural || name.endsWith("s") ? name : inflected(name, "plural")[0]!;
    const resource = {
      collection,
      member: isPlural ? writer.below(collection, `:${key}`) : collection,
      controller: module + (literal(options.get("controller")) ?? plural),
    };
    for (const [action, methods, on, path] of ACTIONS) {
      if (only?.includes(action) === false || except?.includes(action)) continue;
      if (action === "index" && !isPlural) continue;
      writer.serve(resource[on], methods, path, statement, controllerNamed(resource.controller));
      if (on === "member" && isPlural && options.get("shallow") === "true") {
        const shallow = writer.below(shallowRootOf(outer), `${name}/:${key}`);
        writer.serve(shallow, methods, path, statement, controllerNamed(resource.controller));
      }
    }
    readConcerns(writer, resource.member, options.get("concerns"), statement);
    block = { place: resource.member, module, resource };
  }
  return block;
}

/** The place of the resource around, without that resource. */
function shallowRootOf({ place, resource }: Block): Place {
  return resource
    ? { ...place, prefix: resource.collection.prefix.replace(/\/[^/]*$/, "") }
    : place;
}

function readVerb(
  writer: RouteWriter,
  { place, module, resource }: Block,
  statement: Statement,
): void {
  const { verb, names, options, items } = statement;
  const [arrow, target] = /^["']([^"']*)["']\s*=>\s*(.*)/.exec(items[0] ?? "")?.slice(1) ?? [];
  const on = literal(options.get("on"));
  const to = /^["']([\w/]+)#/.exec(options.get("to") ?? target ?? "")?.[1];
  const controller = to === undefined ? resource?.controller : module + to;
  writer.serve(
    (on === "collection" && resource?.collection) || place,
    methodsIn(verb === "match" ? options.get("via") : verb),
    literal(options.get("path")) ?? arrow ?? names[0] ?? (items.length === 0 ? "" : undefined),
    statement,
    controller === undefined ? undefined : controllerNamed(controller),
  );
}

/** Gives what holds inside the statement's block, if it has one. */
function readStatement(writer: RouteWriter, outer: Block, statement: Statement): Block {
  const { verb, names, options, items } = statement;
  const { place, module, resource } = outer;
  const [name] = names;
  if (verb === "namespace" || verb === "scope" || verb === "route_param") {
    const own = literal(options.get("module")) ?? (verb === "namespace" ? name : undefined);
    const path = verb === "route_param" ? `:${name}` : (literal(options.get("path")) ?? name);
    return { ...outer, place: writer.below(place, path), module: module + (own ? `${own}/` : "") };
  }
  if (verb === "member" || verb === "collection")
    return { ...outer, place: resource?.[verb] ?? place };
  if (verb === "concern") return { module, place: { router: name ?? "", prefix: "" } };
  if (verb.startsWith("resource"))
    return writer.code.text.includes("Grape::API")
      ? { ...outer, place: writer.below(place, name) }
      : readResources(writer, outer, statement);
  if (verb === "concerns") readConcerns(writer, place, items.join(), statement);
  else if (verb === "draw")
    writer.mount(place, { by: "file", name: `routes/${name}.rb` }, statement);
  else readVerb(writer, outer, statement);
  return outer;
}

function readRoutes(writer: RouteWriter): void {
  const { code } = writer;
  const blocks: Block[] = [{ place: { router: "", prefix: "" }, module: "" }];
  let inner = blocks[0]!;
  for (const { 0: line, index } of code.bare.matchAll(/^.+/gm)) {
    const [call, verb] = STATEMENT.exec(line) ?? [];
    if (call !== undefined) {
      const end = index + call.length;
      const items = /^do\b/.test(line.slice(call.length)) ? [] : argumentsAt({ code, end });
      const names = literals(items).map(({ name }) => name);
      const statement = { verb: verb!, names, options: keyed(items), items, at: end, end };
      inner = readStatement(writer, blocks.at(-1)!, statement);
    }
    if (OPENS_BLOCK.test(line)) blocks.push(inner);
    else if (/^\s*end\b/.test(line) && blocks.length > 1) blocks.pop();
    if (!/,\s*$/.test(line)) inner = blocks.at(-1)!;
  }
}

export const RAILS_PATHS: Convention = {
  "rails-path": {
    languages: ["ruby"],
    pattern:
      /routes\.draw\b|Grape::API|^[ \t]*(?:resources? :|(?:get|post|put|patch|delete) ["']\/)/gm,
    wanted: (text) => !TEST.test(text),
    reader: ruby,
    routes: readRoutes,
  },
  "rails-request": {
    languages: ["ruby"],
    pattern: REQUEST,
    wanted: (text) => TEST.test(text),
    reader: ruby,
    routes(writer) {
      const { code } = writer;
      for (const { 0: call, 1: verb, index } of matchesIn(code, REQUEST)) {
        const end = index + call.length;
        writer.call(
          verb!.toUpperCase(),
          writer.texts(argumentsAt({ code, end })[0], end),
          end,
          false,
        );
      }
    },
  },
};
