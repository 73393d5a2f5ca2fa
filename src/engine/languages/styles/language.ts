import type { Language } from "../language.js";
import { factsOf } from "../scan/facts.js";
import { resolveStyles, styleTargets } from "./resolve.js";
import { Sheet } from "./sheet.js";

// A file's names are asked for right after its outline.
let last: { text: string; id: string; sheet: Sheet } | undefined;

function sheetOf(text: string, id: string): Sheet {
  if (last?.text !== text || last.id !== id) last = { text, id, sheet: new Sheet(text, id) };
  return last.sheet;
}

export const STYLES: Language = {
  ids: ["css", "scss", "sass", "less"],
  extract(text, id) {
    const { definitions, imports } = sheetOf(text, id);
    return { definitions, linkage: { imports, declares: [] } };
  },
  scan(text, id, definitions) {
    const { collected } = sheetOf(text, id);
    last = undefined;
    return factsOf(collected, {}, definitions);
  },
  naming: {
    holders({ module, path }, repository) {
      const found = repository.linkage(path).imports.find(({ specifier }) => specifier === module);
      const targets = found ? styleTargets(path, found, repository) : [];
      if (targets[0]?.kind === "outside") return undefined;
      return targets.flatMap((target) => (target.kind === "file" ? target.path : []));
    },
    reach: "bundle",
    universalNames: /^--/,
  },
  resolve: resolveStyles,
};
