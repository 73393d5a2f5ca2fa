// Express, and those that route as it does: Fastify, Hono, Koa's router, Elysia, restify.
// Their clients write `.get("/a")` too, so both are told apart here.
import { COMPONENTS, script, SCRIPTS } from "../code.js";
import type { Convention } from "../convention.js";
import { itemsAt, keyed, listed } from "../expressions.js";
import { type Chain, chainsIn, type Step } from "./chains.js";
import { callOf, onClient, readMethodCall } from "./clients.js";
import { methodOfName, methodsIn, type Place, referenceTo, type RouteWriter } from "./writer.js";

const VERBS = "get|post|put|patch|delete|del|head|options|all";
const CREATORS = "express|Router|[fF]astify|Hono|OpenAPIHono|Elysia|Koa|KoaRouter|polka";
const PATTERN = new RegExp(
  [
    String.raw`\.${callOf(`${VERBS}|use|route`)}`,
    onClient(`${VERBS}|query`),
    String.raw`\.(?<=(?:\bapp|[rR]outer|[rR]outes|\bfastify|\bserver|\bapi)\s{0,40}\.)(?:${VERBS}|use|route|register|prefix|group)(?:<[^()=]{0,300}>)?\(`,
    String.raw`\b(?:${CREATORS})(?:<[^()=]{0,300}>)?\(`,
  ].join("|"),
  "g",
);
const CREATOR = new RegExp(`^(?:${CREATORS})$`);
const ROUTER = /(?:^|\.)(?:app|server|fastify|instance|r|\w*[rR]outer|\w*[rR]outes?)$/;
const FUNCTION = /^(?:async\b|function\b|(?:\([^()]*\)|[\w$]+)\s*(?::[^=]{0,100})?=>)/;
/** Their routes stand in for a server's, and are neither served nor called. */
const MOCKS = /^(?:msw|nock|miragejs|pretender|fetch-mock|axios-mock-adapter)(?:\/|$)/;

function optionsOf(object: string | undefined): Map<string, string> {
  return keyed(object?.[0] === "{" ? itemsAt(object, 1) : []);
}

function isServing(writer: RouteWriter, chain: Chain): boolean {
  const { receiver, before, steps } = chain;
  const [{ name, items, at }] = steps;
  if (CREATOR.test(name) || writer.held(receiver, at)) return true;
  if (methodOfName(name) === undefined) return name !== "query";
  if (items.length < 2 || /\bawait\s*$/.test(before) || steps.at(-1)!.name === "then") return false;
  const takesRequest = /^(?:async\s*)?(?:function\s*\w*)?\(?\s*_?(?:req|request|ctx|c)\b/;
  const last = items.at(-1)!;
  return ROUTER.test(receiver) || (FUNCTION.test(last) && takesRequest.test(last));
}

function readMount(writer: RouteWriter, place: Place, step: Step): void {
  const { name, items, at } = step;
  const written = name === "register" ? optionsOf(items[1]).get("prefix") : items[0];
  const path = writer.path(written, at);
  const below = writer.below(place, path);
  if (name !== "use" || items.some((item) => /Router\(/.test(item))) writer.open(step, below);
  const children =
    name === "register" ? items.slice(0, 1) : items.slice(Number(path !== undefined));
  for (const child of children.flatMap(listed)) writer.mount(below, referenceTo(child), step);
}

function readServer(writer: RouteWriter, chain: Chain): void {
  const [first] = chain.steps;
  const isCreated = CREATOR.test(first.name);
  let place = isCreated ? writer.created(chain) : writer.placeOf(chain);
  /** After `.route("/a")`, the methods that follow name no path. */
  let routed: string | undefined;
  for (const step of chain.steps) {
    const { name, items, at } = step;
    const method = methodOfName(name);
    if (step === first && isCreated) {
      writer.prefix(place.router, writer.path(optionsOf(items[0]).get("prefix"), at));
    } else if (name === "prefix") {
      writer.prefix(place.router, writer.path(items[0], at));
    } else if (name === "basePath") {
      place = writer.below(place, writer.path(items[0], at));
    } else if (name === "route" && items[0]?.[0] === "{") {
      const options = optionsOf(items[0]);
      const path = writer.path(options.get("url") ?? options.get("path"), at);
      const handler = referenceTo(options.get("handler"));
      writer.serve(place, methodsIn(options.get("method")), path, step, handler);
    } else if (name === "route" && items.length === 1) {
      routed = writer.path(items[0], at);
    } else if (/^(?:use|route|register|group)$/.test(name)) {
      readMount(writer, place, step);
    } else if (method !== undefined && items.length > Number(routed === undefined)) {
      const paths = routed ?? listed(items[0]).map((each) => writer.path(each, at));
      for (const path of [paths].flat().filter((each) => /^(?:[/*]|$)/.test(each ?? "-")))
        writer.serve(place, [method], path, step, referenceTo(items.at(-1)));
    }
  }
  if (isCreated || first.name === "basePath") writer.hold(chain.assigned, first.at, place);
}

export const EXPRESS: Convention = {
  "express-route": {
    languages: [...SCRIPTS, ...COMPONENTS],
    pattern: PATTERN,
    reader: script,
    routes(writer) {
      if (writer.imports(MOCKS)) return;
      for (const chain of chainsIn(writer.code, PATTERN)) {
        if (isServing(writer, chain)) readServer(writer, chain);
        else readMethodCall(writer, chain, chain.steps[0]);
      }
    },
  },
};
