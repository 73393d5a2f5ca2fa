// The JVM's annotations: Spring, JAX-RS and Micronaut, and the clients Feign and Retrofit.
import { ANY_METHOD } from "../../../model/routes.js";
import { go } from "../code.js";
import type { Convention } from "../convention.js";
import { keyed } from "../expressions.js";
import { type AnnotatedMember, type Annotation, annotatedMembers, pathsOf } from "./annotations.js";
import { HOLE } from "./urls.js";
import { methodOfName, methodsIn, type RouteWriter } from "./writer.js";

const ANNOTATION =
  /@((?:Get|Post|Put|Patch|Delete)(?:Mapping|Exchange)?|RequestMapping|HttpExchange|GET|POST|PUT|PATCH|DELETE|HEAD|Path|Controller|FeignClient|RegisterRestClient|Client)\b/g;
const CLIENT = /Client$|Exchange$/;

function prefixesOf(writer: RouteWriter, { outer, at }: AnnotatedMember): (string | undefined)[] {
  const feign = outer.find(({ name }) => name === "FeignClient");
  const own =
    outer.find(({ name }) => /Mapping|Exchange|Path/.test(name)) ??
    (writer.imports(/micronaut/) ? outer.find(({ name }) => name === "Controller") : undefined);
  if (own === undefined && feign) return [writer.path(keyed(feign.items).get("path"), at)];
  return pathsOf(writer, own, at);
}

function methodsOf({ name, items }: Annotation): string[] {
  const method = methodOfName(name);
  return method === undefined ? methodsIn(keyed(items).get("method")) : [method];
}

function readMember(writer: RouteWriter, member: AnnotatedMember, isRetrofit: boolean): void {
  const { annotations, outer, at } = member;
  const isCall = isRetrofit || [...annotations, ...outer].some(({ name }) => CLIENT.test(name));
  const verbs = annotations.filter(({ name }) => name !== "Path");
  const located = annotations.find(({ name }) => name === "Path");
  for (const verb of verbs)
    for (const prefix of prefixesOf(writer, member))
      for (const path of pathsOf(writer, (!isRetrofit && located) || verb, at)) {
        const methods = methodsOf(verb);
        if (!isCall)
          writer.serve(writer.below({ router: "", prefix: "" }, prefix), methods, path, member);
        else if (path !== undefined) {
          const url = `${HOLE}/${prefix ?? ""}/${path}`.replace(/\{[^{}]*\}/g, HOLE);
          writer.call(methods[0] ?? ANY_METHOD, [path.includes("://") ? path : url], at, true);
        }
      }
}

export const SPRING: Convention = {
  "spring-route": {
    languages: ["java", "kotlin"],
    pattern: ANNOTATION,
    reader: go,
    routes(writer) {
      const isRetrofit = writer.imports(/retrofit|ktorfit/);
      for (const member of annotatedMembers(writer, ANNOTATION))
        readMember(writer, member, isRetrofit);
    },
  },
};
