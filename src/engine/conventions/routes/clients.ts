// Calls of routes. A project wraps its HTTP library, so a call is known by its shape: a function
// named after a method, whose first argument is a path.
import type { LanguageId } from "../../../model/languages.js";
import { ANY_METHOD } from "../../../model/routes.js";
import { COMPONENTS, go, php, python, type Reader, ruby, script, SCRIPTS } from "../code.js";
import type { Convention, Row } from "../convention.js";
import { itemsAt, keyed } from "../expressions.js";
import { type Chain, chainsIn, matchesIn, type Step } from "./chains.js";
import { methodOfName, methodsIn, type RouteWriter } from "./writer.js";

/** What such a receiver is given is a path, even without a leading slash. */
const CLIENT = /api|http|client|axios|request|agent|fetch|\bky\b|\bgot\b|\bdio\b|\brest/i;
const NO_CLIENT =
  /(?:map|cache|params|headers|cookies|storage|store|form|data|config|settings|env|environ|redis|db|files?|fs|args|query|meta|session|routes|mock\w*|\.GET|\.POST)$/i;
const TEXT_METHOD = /^(?:["'`]\w+["'`]|[\w.:]*Method[\w.:]+)$/;

const SCRIPT_FUNCTIONS = String.raw`[fF]etch\w{0,12}|axios|ky|got|[rR]equest|api|apiClient|http|ajax|useSWR|sendBeacon|EventSource|getJSON|open`;
/** An argument that can be a URL: a string with a slash, or a variable or a call that says so. */
const URL_AHEAD = String.raw`(?=\s*(?:[^\n()]{0,80}(?:\([^\n()]{0,80})?["'\`](?:[^\n"'\`]{0,80}\/)|[\w.$&>-]{0,40}(?:ur[lLiI]|UR[LI]|Ur[li]|ndpoint)))`;

/** As a source of a pattern: a call of one of the functions, with what may be a URL. */
export function callOf(functions: string): string {
  return String.raw`(?:${functions})(?:<[^()=]{0,300}>)?\(${URL_AHEAD}`;
}

/** As a source of a pattern: a method of something that is named like a client. */
export function onClient(methods: string): string {
  return String.raw`\.(?<=(?:[aA]pi|API|[hH]ttp|[cC]lient|[aA]xios|[rR]equest|[aA]gent|\bky|\bdio)\w{0,20}\s{0,40}\.)(?:${methods})(?:<[^()=]{0,300}>)?\(`;
}

function optionsIn(items: readonly string[]): Map<string, string> {
  return keyed(items.flatMap((item) => (item[0] === "{" ? itemsAt(item, 1) : item)));
}

/** Writes the call that a step such as `.get(url)` makes, if it is one. */
export function readMethodCall(writer: RouteWriter, { receiver }: Chain, step: Step): void {
  const method = step.name === "query" ? "GET" : methodOfName(step.name);
  const isSession = writer.language === "python" && /(?<!request\.)session$/i.test(receiver);
  if (method === undefined || method === ANY_METHOD || (NO_CLIENT.test(receiver) && !isSession))
    return;
  const url = optionsIn(step.items).get("url") ?? step.items[step.items[0] === "ctx" ? 1 : 0];
  const isClient = CLIENT.test(receiver) && !/(?:^|\.)request$/.test(receiver);
  const urls = writer.texts(url, step.at);
  writer.call(method, urls, step.at, isClient);
}

/** `request("GET", url)`, `fetch(url, { method })` and `axios({ url, method })`. */
function readRequest(writer: RouteWriter, { name, items, at }: Step): void {
  const options = optionsIn(items);
  const position = items.findIndex((item) => TEXT_METHOD.test(item) && methodsIn(item).length > 0);
  if (name === "open" && position !== 0) return;
  const isFirst = position >= 0 && position < items.length - 1 && !/["'`]\//.test(items[0]!);
  const url = options.get("url") ?? items[isFirst ? position + 1 : 0];
  const given = items[position] ?? options.get("method") ?? options.get("type");
  const methods = methodsIn(given);
  const rest = items.slice(1).join();
  const isPlain =
    given === undefined && (rest === "" || /^\{(?![^]*(?:\.\.\.|\bmethod\b))/.test(rest));
  for (const method of methods.length > 0 ? methods : [isPlain ? "GET" : ANY_METHOD])
    writer.call(method, writer.texts(url, at), at, /^(?:ky|api|apiClient)$/.test(name));
}

function requests(languages: readonly LanguageId[], reader: Reader, source: string): Row {
  const pattern = new RegExp(source, "g");
  return {
    languages,
    pattern,
    reader,
    routes(writer) {
      for (const { steps } of chainsIn(writer.code, pattern)) readRequest(writer, steps[0]);
    },
  };
}

function methodCalls(languages: readonly LanguageId[], reader: Reader, methods: string): Row {
  const pattern = new RegExp(
    `(?:\\.|->|::|\\((?<=perform\\()\\s{0,40})${callOf(methods)}|${onClient(methods)}`,
    "g",
  );
  return {
    languages,
    pattern,
    reader,
    routes(writer) {
      for (const chain of chainsIn(writer.code, pattern)) {
        const [first, next] = chain.steps;
        // `webClient.get().uri("/a")`
        const items = next?.name === "uri" ? next.items : first.items;
        if (chain.receiver !== "Route") readMethodCall(writer, chain, { ...first, items });
      }
    },
  };
}

const BASE =
  /(?:[bB]ase_?(?:URL|Url|url|uri|Uri|Address)|BASE_UR[LI]|prefixUrl|API_(?:URL|ROOT|BASE|PREFIX)|api(?:Url|Root|Base))["']?\s*[:=(]\s*(?=[^\n]{0,120}["'`][^\n"'`]{0,80}\/\w)/g;

function bases(languages: readonly LanguageId[], reader: Reader): Row {
  return {
    languages,
    pattern: BASE,
    reader,
    routes(writer) {
      for (const { 0: found, index } of matchesIn(writer.code, BASE)) {
        const [value] = itemsAt(writer.code.text, index + found.length, false, 1);
        for (const url of writer.texts(value, index)) writer.base(url);
      }
    },
  };
}

const VERBS = "get|post|put|patch|delete";
const IN_SCRIPTS = [...SCRIPTS, ...COMPONENTS];

export const CLIENTS: Convention = {
  "script-request": requests(
    IN_SCRIPTS,
    script,
    String.raw`(?:\b|\$)(?:${callOf(`(?:use|useLazy|api|auth|o)?(?:${SCRIPT_FUNCTIONS})`)}|(?:axios|[rR]equest|ajax|http|api)(?:<[^()=]{0,300}>)?\(\s*\{(?=[^()]{0,200}\burl:))`,
  ),
  "python-request": requests(["python"], python, String.raw`\.${callOf("_?request|stream")}`),
  "go-request": requests(["go"], go, String.raw`\.NewRequest(?:WithContext)?\(`),
  "csharp-request": requests(["csharp"], go, String.raw`HttpRequestMessage\(`),
  "php-request": requests(["php"], php, `->${callOf("request|json")}`),
  "jvm-call": methodCalls(
    ["java", "kotlin"],
    go,
    `${VERBS}|(?:get|post|patch)For(?:Object|Entity)`,
  ),
  "csharp-call": methodCalls(
    ["csharp"],
    go,
    "(?:Get|Post|Put|Patch|Delete)(?:String|FromJson|AsJson)?Async",
  ),
  "dart-call": methodCalls(["dart"], go, VERBS),
  "rust-call": methodCalls(["rust"], go, VERBS),
  "php-call": methodCalls(["php"], php, `(?:${VERBS})(?:Json)?`),
  "ruby-call": methodCalls(["ruby"], ruby, VERBS),
  "script-base": bases(IN_SCRIPTS, script),
  "python-base": bases(["python"], python),
  "other-base": bases(["go", "java", "kotlin", "csharp", "dart", "rust"], go),
};
