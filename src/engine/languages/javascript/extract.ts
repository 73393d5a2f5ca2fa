import type { SourceFacts } from "../../../model/facts.js";
import { outlineOf } from "../outline.js";
import { type Grammar, type Parse, parseShortened } from "../parsing.js";
import { Syntax } from "../syntax.js";
import { definitionsIn } from "./definitions.js";
import { surfaceOf, withMembersUsed } from "./linkage.js";
import { skeletonOf } from "./skeleton.js";

export type Dialect = "javascript" | "typescript" | "tsx";

const GRAMMARS: Record<Dialect, Grammar> = {
  javascript: { package: "tree-sitter-javascript" },
  typescript: { package: "tree-sitter-typescript", member: "typescript" },
  tsx: { package: "tree-sitter-typescript", member: "tsx" },
};

const FLOW = /@(?:no)?flow\b|^(?:import|export) type(?:of)? /m;

/** The grammar takes an interface's `<T>(a: T): T` for the type arguments of the line above. */
const BEFORE_GENERIC_CALL = /((?<!=)[\w>\])}'"][ \t\r]*\n\s*)[ \t](?=<)/g;

export function extractScript(
  text: string,
  dialect: Dialect,
  parse: Parse,
  skeleton = skeletonOf(text),
): SourceFacts {
  // The TSX grammar reads most of Flow, and the JavaScript grammar none.
  const grammar = GRAMMARS[dialect === "javascript" && FLOW.test(text) ? "tsx" : dialect];
  let { tree, code } = parseShortened(parse, grammar, skeleton, text);
  const divided = tree.rootNode.hasError ? code.replace(BEFORE_GENERIC_CALL, "$1;") : code;
  if (divided !== code) {
    const mended = parse(grammar, divided);
    if (!mended.rootNode.hasError) [tree, code] = [mended, divided];
  }
  const root = Syntax.rootOf(tree, code);
  const { linkage, exportedLocals } = surfaceOf(root, code, dialect === "javascript");
  return {
    definitions: outlineOf(code, definitionsIn(root, exportedLocals)),
    linkage: { ...linkage, imports: withMembersUsed(linkage.imports, text) },
  };
}
