// Flask and FastAPI, and those that route as they do: Quart, Sanic, Bottle, Django Ninja.
// Clients such as requests and httpx write `.get("/a")` too, so both are told apart here.
import { python } from "../code.js";
import type { Convention } from "../convention.js";
import { keyed } from "../expressions.js";
import { declarationAfter } from "./annotations.js";
import { type Chain, chainsIn } from "./chains.js";
import { callOf, onClient, readMethodCall } from "./clients.js";
import { methodOfName, methodsIn, referenceTo, type RouteWriter } from "./writer.js";

const VERBS = "get|post|put|patch|delete|head|options";
const CREATORS = "Flask|Quart|FastAPI|APIRouter|Blueprint|NinjaAPI|Api";
const MOUNTS = "include_router|register_blueprint|add_router|mount";
const ADDERS = "add_url_rule|add_api_route|add_route|add_resource";
const PATTERN = new RegExp(
  [
    String.raw`\.${callOf(VERBS)}`,
    String.raw`${onClient(VERBS)}(?=\s*f?["'])`,
    String.raw`\.(?<=@[\w.]{1,60})(?:${VERBS}|route|api_route|websocket)\((?=\s*(?:path=)?(?:f?["'][/"'{]|[A-Z_]{2}))`,
    String.raw`\.(?:${MOUNTS}|${ADDERS})\(`,
    String.raw`\b(?:${CREATORS})\(`,
  ].join("|"),
  "g",
);
const [CREATOR, MOUNT, ADDER] = [CREATORS, MOUNTS, ADDERS].map((names) => RegExp(`^(?:${names})$`));

function readChain(writer: RouteWriter, chain: Chain): void {
  const [step] = chain.steps;
  const { name, items, at } = step;
  const options = keyed(items);
  const prefix = options.get("prefix") ?? options.get("url_prefix");
  const methods = methodsIn(options.get("methods"));
  const wrapped = name === "Api" ? writer.held(items[0] ?? "", at) : undefined;
  if (wrapped) {
    writer.hold(chain.assigned, at, writer.below(wrapped, writer.path(prefix, at)));
  } else if (CREATOR!.test(name)) {
    const place = writer.created(chain);
    writer.hold(chain.assigned, at, place);
    writer.prefix(place.router, writer.path(prefix, at));
  } else if (MOUNT!.test(name)) {
    const [path, child] = /^(?:add_router|mount)$/.test(name) ? items : [prefix, items[0]];
    const place = writer.below(writer.placeOf(chain), writer.path(path, at));
    const reference = referenceTo(options.get("router") ?? child);
    writer.mount(place, reference, step, options.has("url_prefix"));
  } else if (ADDER!.test(name)) {
    const [path, handler] = name === "add_resource" ? [items[1], items[0]] : items;
    const reference = referenceTo(options.get("view_func") ?? handler);
    writer.serve(writer.placeOf(chain), methods, writer.path(path, at), step, reference);
  } else if (chain.before.endsWith("@")) {
    const path = writer.path(options.get("path") ?? items[0], at);
    const span = { at, end: declarationAfter(writer.code, step.end) + 1, isAbove: true } as const;
    // A decorator belongs to the scope around its function.
    const place = writer.held(chain.receiver, at) ?? { router: chain.receiver, prefix: "" };
    // A class below `@api.route` answers the methods that it defines.
    const usual = writer.code.text.startsWith("class ", span.end - 1)
      ? []
      : [methodOfName(name) ?? "GET"];
    if (/^(?:\/|$)/.test(path ?? "-"))
      writer.serve(place, methods.length > 0 ? methods : usual, path, span);
  } else {
    readMethodCall(writer, chain, step);
  }
}

export const FLASK: Convention = {
  "flask-route": {
    languages: ["python"],
    pattern: PATTERN,
    reader: python,
    routes(writer) {
      for (const chain of chainsIn(writer.code, PATTERN)) readChain(writer, chain);
    },
  },
};
