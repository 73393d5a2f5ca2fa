import { go } from "../code.js";
import type { Convention } from "../convention.js";
import { closeOf, matchesIn } from "./chains.js";
import { methodOfName } from "./writer.js";

const BLOCK = /(?<![\w.])(route|get|post|put|patch|delete)(?:<\w+>)?(?:\(([^()]{0,300})\))?\s*\{/g;

export const KTOR: Convention = {
  "ktor-route": {
    languages: ["kotlin"],
    pattern: /io\.ktor\.(?:server\.)?routing/g,
    reader: go,
    routes(writer) {
      const { code } = writer;
      for (const { 0: head, 1: name, 2: written = '""', index: at } of matchesIn(code, BLOCK)) {
        const span = { at, end: closeOf(code.text, at + head.length) };
        const place = writer.groupAt(at) ?? { router: "", prefix: "" };
        const path = writer.path(written, at);
        if (name === "route") writer.open(span, writer.below(place, path));
        else writer.serve(place, [methodOfName(name!)!], path, span);
      }
    },
  },
};
