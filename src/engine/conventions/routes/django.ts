// Django's URL patterns, and the routers of its REST framework.
import { python } from "../code.js";
import type { Convention } from "../convention.js";
import { itemsAt, keyed, literal } from "../expressions.js";
import { annotatedMembers } from "./annotations.js";
import { chainsIn, matchesIn, type Step } from "./chains.js";
import { pathOfPattern } from "./paths.js";
import { methodsIn, type Place, referenceTo, type RouteWriter } from "./writer.js";

const ENTRY = /(?<![\w.])(?:path|re_path|url)\((?=\s*[rf]?["'])|(?<=[rR]outer)\.register\(/g;
const LIST = /^(\w+)(?::[^=\n]{1,60})? \+?= /gm;
const INCLUDE = /^include\(\s*\(?/;
const ACTION = /@(action)(?=\()/g;

function readPattern(writer: RouteWriter, place: Place, step: Step): void {
  const [written, view = ""] = step.items;
  const text = writer.path(written, step.at);
  if (text === undefined) return;
  const path = step.name === "path" ? text : pathOfPattern(text);
  const below = writer.below(place, path);
  const opening = INCLUDE.exec(view)?.[0];
  if (opening === undefined && !view.endsWith(".urls")) {
    const actions = /\.as_view\(\s*(\{[^}]*)/.exec(view)?.[1]?.replace(/:[^,]*/g, "");
    return writer.serve(place, methodsIn(actions), path, step, referenceTo(view));
  }
  const [included] = itemsAt(view, opening?.length ?? 0);
  const module = literal(included);
  writer.open(step, below);
  writer.mount(below, module ? { by: "module", name: module } : referenceTo(included), step);
}

function readViewSet(writer: RouteWriter, router: string, step: Step): void {
  const [written, viewSet] = step.items;
  const prefix = writer.path(written, step.at);
  if (prefix === undefined) return;
  const place = writer.below({ router, prefix: "" }, pathOfPattern(prefix));
  const handler = referenceTo(viewSet);
  writer.serve(place, ["GET", "POST"], "", step, handler);
  writer.serve(place, ["GET", "PUT", "PATCH", "DELETE"], ":pk", step, handler);
  writer.mount(place, handler, step);
}

export const DJANGO_URLS: Convention = {
  "django-url": {
    languages: ["python"],
    pattern: /urlpatterns|[rR]outer\.register\(/g,
    reader: python,
    routes(writer) {
      const lists = [...matchesIn(writer.code, LIST)];
      for (const { receiver, steps } of chainsIn(writer.code, ENTRY)) {
        const [step] = steps;
        const router = lists.findLast(({ index }) => index < step.at)?.[1] ?? "";
        if (step.name === "register") readViewSet(writer, receiver, step);
        else readPattern(writer, writer.groupAt(step.at) ?? { router, prefix: "" }, step);
      }
    },
  },
  "django-action": {
    languages: ["python"],
    pattern: ACTION,
    wanted: (text) => text.includes("detail="),
    reader: python,
    routes(writer) {
      for (const member of annotatedMembers(writer, ACTION)) {
        const options = keyed(member.annotations[0]!.items);
        const methods = methodsIn(options.get("methods") ?? "GET");
        const prefix = options.get("detail") === "True" ? "/:pk" : "";
        const path = pathOfPattern(literal(options.get("url_path")) ?? member.name);
        writer.serve({ router: `${member.owner}.@action`, prefix }, methods, path, member);
      }
    },
  },
};
