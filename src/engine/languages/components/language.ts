import type { Import } from "../../../model/facts.js";
import { extractScript } from "../javascript/extract.js";
import { resolveScript } from "../javascript/resolve.js";
import { scanScript } from "../javascript/symbols/dialect.js";
import { SCRIPT_NAMING } from "../javascript/symbols/naming.js";
import type { Language } from "../language.js";
import { resolveStyles } from "../styles/resolve.js";
import { codeInMarkup } from "./markup.js";
import { scriptOf } from "./script-blocks.js";
import { stylesOf } from "./styles.js";

const isOfStyle = ({ form = "" }: Import): boolean => /^(?:css|sass|less)$/.test(form);

/** Single-file components: their script blocks are read as one module. */
export const COMPONENTS: Language = {
  ids: ["vue", "svelte", "astro"],
  extract(text, id, parse) {
    const { code, dialect, sources, styles } = scriptOf(text, id);
    const { rules, imports } = stylesOf(text, styles);
    const { definitions, linkage } = extractScript(code, dialect, parse);
    const linked = sources.map((specifier): Import => ({ specifier, kind: "import" }));
    return {
      definitions: [...definitions, ...rules].sort((left, right) => left.line - right.line),
      linkage: {
        imports: [...linkage.imports, ...linked, ...imports],
        declares: [...new Set([...linkage.declares, "default"])],
      },
    };
  },
  scan(text, id, definitions) {
    const { code, dialect, markupStart } = scriptOf(text, id);
    const lines = code.split("\n");
    codeInMarkup(text, id, markupStart).forEach(
      (markup, line) => (lines[line] = (lines[line] ?? "") + markup),
    );
    return scanScript(lines.join("\n"), id === "astro" ? "tsx" : dialect, definitions);
  },
  naming: SCRIPT_NAMING,
  resolve(path, linkage, repository) {
    const imports = linkage.imports.filter((each) => !isOfStyle(each));
    const script = resolveScript(path, { ...linkage, imports }, repository);
    const styles = resolveStyles(path, { imports: linkage.imports.filter(isOfStyle) }, repository);
    return {
      links: [...script.links, ...styles.links],
      unresolved: [...script.unresolved, ...styles.unresolved],
    };
  },
};
