// Laravel's route files, and Symfony's attributes.
import type { Reference } from "../../../model/routes.js";
import { php } from "../code.js";
import type { Convention } from "../convention.js";
import { keyed, listed, literal } from "../expressions.js";
import { annotatedMembers, pathsOf } from "./annotations.js";
import { type Chain, chainsIn, type Step } from "./chains.js";
import { methodOfName, methodsIn, type Place, type RouteWriter } from "./writer.js";

const ROUTE = /(?<=\bRoute::|\$router->)\w+\(|->withRouting\(/g;
const ATTRIBUTE = /#\[(Route)(?=\()/g;
const ROOT = { router: "", prefix: "" };
const ACTIONS = [
  ["index", ["GET"], ""],
  ["create", ["GET"], "create"],
  ["store", ["POST"], ""],
  ["show", ["GET"], ":id"],
  ["edit", ["GET"], ":id/edit"],
  ["update", ["PUT", "PATCH"], ":id"],
  ["destroy", ["DELETE"], ":id"],
] as const;

function controllerIn(code: string | undefined): Reference | undefined {
  const name = /^[['"\s]*(?:uses['"\s=>]*)?\\?(?:\w+\\+)*([A-Z]\w*)(?:::class|@|['"])/.exec(
    code ?? "",
  )?.[1];
  return name === undefined ? undefined : { by: "file", name: `${name}.php` };
}

function routeFileIn(code: string | undefined): Reference | undefined {
  const name = /^(?!function|fn|static)[^]*?["'][./]*([\w/.-]+\.php)["']/.exec(code ?? "")?.[1];
  return name === undefined ? undefined : { by: "file", name };
}

function readResource(writer: RouteWriter, place: Place, step: Step, { steps }: Chain): void {
  const [written, controller, settings] = step.items;
  const options = keyed(listed(settings));
  const named = (key: string): string[] | undefined =>
    (options.get(key) ?? steps.find(({ name }) => name === key)?.items.join())?.match(/\w+/g) ??
    undefined;
  const name = writer.path(written, step.at);
  if (name === undefined) return;
  const below = writer.below(place, name.replaceAll(".", "/:id/"));
  const left = [
    ...(named("except") ?? []),
    ...(step.name === "apiResource" ? ["create", "edit"] : []),
  ];
  for (const [action, methods, path] of ACTIONS)
    if (!left.includes(action) && named("only")?.includes(action) !== false)
      writer.serve(below, methods, path, step, controllerIn(controller));
}

function readChain(writer: RouteWriter, chain: Chain): void {
  let place: Place = writer.groupAt(chain.steps[0].at) ?? ROOT;
  for (const step of chain.steps) {
    const { name, items, at } = step;
    if (name === "prefix") {
      place = writer.below(place, writer.path(items[0], at));
    } else if (name === "group") {
      const prefix = items.length > 1 ? keyed(listed(items[0])).get("prefix") : undefined;
      const below = writer.below(place, writer.path(prefix, at));
      writer.open(step, below);
      writer.mount(below, routeFileIn(items.at(-1)), step);
    } else if (name === "withRouting") {
      const options = keyed(items);
      const below = writer.below(ROOT, literal(options.get("apiPrefix")) ?? "api");
      writer.mount(below, routeFileIn(options.get("api")), step);
    } else if (name === "resource" || name === "apiResource") {
      readResource(writer, place, step, chain);
    } else if (/^(?:get|post|put|patch|delete|options|any|match|view)$/.test(name)) {
      const [path, handler] = items.slice(Number(name === "match"));
      const methods = name === "match" ? methodsIn(items[0]) : [methodOfName(name) ?? "GET"];
      writer.serve(place, methods, writer.path(path, at), step, controllerIn(handler));
    }
  }
}

export const LARAVEL_ROUTES: Convention = {
  "laravel-http-route": {
    languages: ["php"],
    pattern: /Route::|\$router->|->withRouting\(/g,
    reader: php,
    routes(writer) {
      for (const chain of chainsIn(writer.code, ROUTE)) readChain(writer, chain);
    },
  },
  "symfony-route": {
    languages: ["php"],
    pattern: ATTRIBUTE,
    reader: php,
    routes(writer) {
      for (const member of annotatedMembers(writer, ATTRIBUTE)) {
        const place = writer.below(ROOT, pathsOf(writer, member.outer[0], member.at)[0]);
        for (const annotation of member.annotations) {
          const methods = methodsIn(keyed(annotation.items).get("methods"));
          writer.serve(place, methods, pathsOf(writer, annotation, member.at)[0], member);
        }
      }
    },
  },
};
