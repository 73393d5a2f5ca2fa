import { script, SCRIPTS } from "../code.js";
import type { Convention } from "../convention.js";
import { annotatedMembers, pathsOf } from "./annotations.js";
import { chainsIn } from "./chains.js";
import { methodOfName } from "./writer.js";

const ROUTER = "@controller";
const DECORATOR = /@((?:Json)?Controller|Get|Post|Put|Patch|Delete|Head|Options|All)(?=\()/g;
const GLOBAL_PREFIX = /\.setGlobalPrefix\(/g;
const ROOT = { router: "", prefix: "" };

export const NEST: Convention = {
  "nest-route": {
    languages: SCRIPTS,
    pattern: /@(?:Json)?Controller\(/g,
    reader: script,
    routes(writer) {
      for (const member of annotatedMembers(writer, DECORATOR))
        for (const prefix of pathsOf(writer, member.outer[0], member.at))
          for (const annotation of member.annotations) {
            const place = writer.below({ router: ROUTER, prefix: "" }, prefix);
            const methods = [methodOfName(annotation.name) ?? []].flat();
            for (const path of pathsOf(writer, annotation, member.at))
              writer.serve(place, methods, path, member);
          }
    },
  },
  "nest-prefix": {
    languages: SCRIPTS,
    pattern: GLOBAL_PREFIX,
    reader: script,
    routes(writer) {
      for (const { steps } of chainsIn(writer.code, GLOBAL_PREFIX)) {
        const place = writer.below(ROOT, writer.path(steps[0].items[0], steps[0].at));
        writer.mount(place, { by: "below", name: ROUTER }, steps[0]);
      }
    },
  },
};
