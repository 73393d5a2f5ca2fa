// net/http, gorilla/mux, chi, gin, echo and fiber, and the clients that write `.Get(url)`.
import { go } from "../code.js";
import type { Convention } from "../convention.js";
import { itemsAt } from "../expressions.js";
import { type Chain, chainsIn, matchesIn, type Step } from "./chains.js";
import { callOf, readMethodCall } from "./clients.js";
import { methodOfName, methodsIn, type Place, referenceTo, type RouteWriter } from "./writer.js";

const VERBS = "Get|Post|Put|Patch|Delete|Head|Options";
const PATTERN = new RegExp(
  [
    String.raw`\.${callOf(`${VERBS}|PostForm`)}`,
    String.raw`\.(?:${VERBS})\((?="",)`,
    String.raw`\.(?:${VERBS.toUpperCase()}|Any|Handle|HandleFunc|HandlerFunc|Group|Route|Mount|PathPrefix|NewRouter|NewServeMux)\(`,
    String.raw`\.(?:With|Method|MethodFunc|Methods|Path)\((?=[^\n]{0,200}"\/)`,
  ].join("|"),
  "g",
);
const TAKES_ROUTER =
  /(\w+) \*?(?:gin\.(?:RouterGroup|Engine|IRouter|IRoutes)|echo\.(?:Group|Echo)|chi\.(?:Router|Mux)|fiber\.(?:Router|App)|mux\.Router|http\.ServeMux)\b/g;
const PLAIN_CALL = /(?<![\w.])(?<!func (?:\([^()]{0,80}\) )?)([\w.]+)\(([^()]{1,200})\)/g;
const OPEN_CALL = /(?<![\w.])([\w.]+)\((?:[^()]*,)?\s*$/;
const WITH_METHOD = /^([A-Z]+) +[^/]*(.*)/;

function isCall({ receiver, steps: [{ name, items }] }: Chain): boolean {
  if (!RegExp(`^(?:${VERBS}|PostForm)$`).test(name)) return false;
  return (
    items.length < 2 ||
    /http$|client$/i.test(receiver) ||
    items[0] === "ctx" ||
    !/^(?:"\/|""|\w+$)/.test(items[0]!)
  );
}

function readHandler(writer: RouteWriter, place: Place, step: Step, methods: string[]): void {
  const { at } = step;
  const named = /^(?:"[A-Z]+"|http\.Method\w+)$/.test(step.items[0] ?? "") ? step.items[0] : "";
  const [written, ...handlers] = step.items.slice(named ? 1 : 0);
  const pattern = writer.path(written, at);
  if (pattern === undefined || handlers.length === 0) return;
  const [, method, path = pattern] = WITH_METHOD.exec(pattern) ?? [];
  const last = handlers.at(-1)!;
  const stripped = /^http\.StripPrefix\(/.exec(last)?.[0];
  if (stripped !== undefined)
    return writer.mount(
      writer.below(place, path),
      referenceTo(itemsAt(last, stripped.length)[1]),
      step,
    );
  if (writer.held(last, at)) return writer.mount(place, referenceTo(last), step);
  const all = [...methods, ...methodsIn(`${named} ${method ?? ""}`)];
  // echo takes its middleware after the handler, and the others before it.
  const handler = writer.imports(/labstack\/echo/) ? handlers[0] : last;
  writer.serve(place, all, path, step, referenceTo(handler));
}

function readServer(writer: RouteWriter, chain: Chain): void {
  const [first] = chain.steps;
  const isCreated = first.name.startsWith("New");
  let place = isCreated ? writer.created(chain) : writer.placeOf(chain);
  const methods = methodsIn(chain.steps.find(({ name }) => name === "Methods")?.items.join());
  let isGroup = isCreated;
  for (const step of chain.steps) {
    const { name, items, at } = step;
    const method = methodOfName(name);
    if (/^(?:Group|Route|PathPrefix|Path)$/.test(name)) {
      place = writer.below(place, writer.path(items[0], at));
      isGroup = true;
      if (items.at(-1)?.startsWith("func")) writer.open(step, place);
      else if (name === "Route") writer.mount(place, referenceTo(items[1]), step);
    } else if (name === "Mount") {
      writer.mount(writer.below(place, writer.path(items[0], at)), referenceTo(items[1]), step);
    } else if (/^Handler(?:Func)?$/.test(name) && items.length === 1) {
      if (chain.steps.some((each) => each.name === "Path"))
        writer.serve(place, methods, "", step, referenceTo(items[0]));
    } else if (/^(?:Handler?|Method)(?:Func)?$/.test(name)) {
      readHandler(writer, place, step, methods);
    } else if (method !== undefined) {
      readHandler(writer, place, step, [method]);
    }
  }
  if (!isGroup) return;
  writer.hold(chain.assigned, first.at, place);
  writer.mount(place, referenceTo(OPEN_CALL.exec(chain.before)?.[1]), first);
}

/** A function that is given a router adds its routes to it. */
function readHandOvers(writer: RouteWriter): void {
  const { code } = writer;
  for (const { 1: name, index } of matchesIn(code, TAKES_ROUTER))
    if (!writer.held(name!, index))
      writer.hold(name, index, { router: writer.routerNamed(name!, index), prefix: "" });
  for (const { 0: call, 1: callee, 2: given, index: at } of matchesIn(code, PLAIN_CALL)) {
    if (/^(?:http|httptest|log|fmt)\.|\.(?:Mount|Handle|Use)$/.test(callee!)) continue;
    for (const argument of given!.split(",")) {
      const place = writer.held(argument.trim(), at);
      if (place) writer.mount(place, referenceTo(callee), { at, end: at + call.length });
    }
  }
}

export const GO_HTTP: Convention = {
  "go-route": {
    languages: ["go"],
    pattern: PATTERN,
    wanted: (text) => /net\/http|\/(?:gin|echo|chi|fiber|mux|httprouter|resty|iris)\b/.test(text),
    reader: go,
    routes(writer) {
      for (const chain of chainsIn(writer.code, PATTERN)) {
        if (isCall(chain)) readMethodCall(writer, chain, chain.steps[0]);
        else readServer(writer, chain);
      }
      readHandOvers(writer);
    },
  },
};
