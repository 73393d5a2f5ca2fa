// Rust's servers: axum, Actix Web and Rocket.
import { go } from "../code.js";
import type { Convention } from "../convention.js";
import { itemsAt } from "../expressions.js";
import { annotatedMembers, pathsOf } from "./annotations.js";
import { type Chain, chainsIn, type Step } from "./chains.js";
import { methodOfName, methodsIn, type Place, referenceTo, type RouteWriter } from "./writer.js";

const BUILDER =
  /(?<=Router::)new\(|(?<=web::)(?:scope|resource)\(|\.(?:route|nest|merge|service|configure|mount)\(/g;
const ATTRIBUTE = /#\[(?:\w+::)?(get|post|put|patch|delete|head)(?=\(\s*")/g;
const METHOD_ROUTER = /\b(get|post|put|patch|delete|head|any)\((?:\)\s*\.to\()?\s*([\w:]*)/g;

function readRoute(writer: RouteWriter, place: Place, step: Step): void {
  const { items, at } = step;
  const path = items.length > 1 ? writer.path(items[0], at) : "";
  for (const [, name, handler] of (items.at(-1) ?? "").matchAll(METHOD_ROUTER))
    writer.serve(place, methodsIn(name), path, step, referenceTo(handler));
}

function readChain(writer: RouteWriter, chain: Chain): void {
  const [first] = chain.steps;
  const isCreated = /^(?:new|scope|resource)$/.test(first.name);
  let place = isCreated ? writer.created(chain) : writer.placeOf(chain);
  for (const step of chain.steps) {
    const { name, items, at } = step;
    if (name === "scope" || name === "resource") {
      place = writer.below(place, writer.path(items[0], at));
    } else if (name === "route") {
      readRoute(writer, place, step);
    } else if (/^(?:nest|merge|service|configure|mount)$/.test(name)) {
      const below = items.length > 1 ? writer.below(place, writer.path(items[0], at)) : place;
      const last = items.at(-1) ?? "";
      const list = /^(?:\w+::)?routes!\[/.exec(last)?.[0];
      writer.open(step, below);
      if (/^(?:\w+::)*(?:Router::new|scope|resource)\(/.test(last)) continue;
      for (const child of list ? itemsAt(last, list.length) : [last])
        writer.mount(below, referenceTo(child), step);
    }
  }
  writer.hold(chain.assigned, first.at, place);
}

const isServer = (text: string): boolean => /axum|actix_web|rocket|poem/.test(text);

export const AXUM: Convention = {
  "axum-route": {
    languages: ["rust"],
    pattern: BUILDER,
    wanted: (text) => isServer(text) || text.includes("Router::new("),
    reader: go,
    routes(writer) {
      for (const chain of chainsIn(writer.code, BUILDER)) readChain(writer, chain);
    },
  },
  "actix-attribute": {
    languages: ["rust"],
    pattern: ATTRIBUTE,
    reader: go,
    routes(writer) {
      for (const member of annotatedMembers(writer, ATTRIBUTE))
        for (const annotation of member.annotations) {
          const [path] = pathsOf(writer, annotation, member.at);
          const methods = [methodOfName(annotation.name)!];
          writer.serve({ router: member.name, prefix: "" }, methods, path, member);
        }
    },
  },
};
