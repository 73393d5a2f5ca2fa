// ASP.NET's attributes and minimal APIs, and the client Refit.
import { go } from "../code.js";
import type { Convention } from "../convention.js";
import { type AnnotatedMember, annotatedMembers, pathsOf } from "./annotations.js";
import { chainsIn } from "./chains.js";
import { HOLE } from "./urls.js";
import { methodOfName, methodsIn, referenceTo, type RouteWriter } from "./writer.js";

const ATTRIBUTE =
  /[[,] ?(Http(?:Get|Post|Put|Patch|Delete|Head)(?=[(\],])|(?:Route|RoutePrefix|Get|Post|Put|Patch|Delete)(?=\(\$?"))/g;
const MAP = /\.Map(?:Get|Post|Put|Patch|Delete|Methods|Group|\w{1,40}(?:Endpoints|Api|Routes))\(/g;
const ROOT = { router: "", prefix: "" };

function readAction(writer: RouteWriter, member: AnnotatedMember): void {
  const { annotations, outer, owner, name, at } = member;
  const filled = (path: string | undefined): string | undefined =>
    path
      ?.replaceAll("[controller]", owner.replace(/Controller$/, ""))
      .replaceAll("[action]", name.replace(/Async$/, ""));
  const route = annotations.find((each) => each.name === "Route");
  const verbs = annotations.filter((each) => each !== route);
  // A base class often holds the usual `[Route("api/[controller]")]`.
  const prefixes = outer.flatMap((each) => pathsOf(writer, each, at));
  for (const verb of verbs.length > 0 ? verbs : annotations) {
    const method = methodOfName(verb.name);
    const [own] = pathsOf(writer, verb, at);
    const [path] = own === "" ? pathsOf(writer, route, at) : [own];
    if (path === undefined) continue;
    if (method !== undefined && !verb.name.startsWith("Http")) {
      writer.call(method, [HOLE + path.replace(/\{[^{}]*\}/g, HOLE)], at, true);
      continue;
    }
    const isRooted = /^~?\//.test(path);
    for (const prefix of isRooted ? [""] : prefixes.length > 0 ? prefixes : ["", "[controller]"]) {
      if (prefix === "" && path === "" && outer.length === 0) continue;
      const place = writer.below(ROOT, filled(prefix));
      writer.serve(place, method ? [method] : [], filled(path.replace(/^~/, "")), member);
    }
  }
}

export const ASPNET: Convention = {
  "aspnet-attribute": {
    languages: ["csharp"],
    pattern: ATTRIBUTE,
    reader: go,
    routes(writer) {
      for (const member of annotatedMembers(writer, ATTRIBUTE)) readAction(writer, member);
    },
  },
  "aspnet-map": {
    languages: ["csharp"],
    pattern: MAP,
    reader: go,
    routes(writer) {
      for (const chain of chainsIn(writer.code, MAP)) {
        let place = writer.placeOf(chain);
        for (const step of chain.steps.filter(({ name }) => name.startsWith("Map"))) {
          const { name, items, at } = step;
          const path = writer.path(items[0], at);
          const methods = methodsIn(name === "MapMethods" ? items[1] : name.slice("Map".length));
          if (name === "MapGroup")
            writer.hold(chain.assigned, at, (place = writer.below(place, path)));
          else if (items.length === 0) writer.mount(place, { by: "name", name }, step);
          else writer.serve(place, methods, path, step, referenceTo(items.at(-1)));
        }
      }
    },
  },
};
