import type { Definition, Import } from "../../../model/facts.js";
import { Unreadable } from "../scan/lexer.js";
import { Sheet } from "../styles/sheet.js";
import { lineFinder } from "../syntax.js";
import type { ComponentScript } from "./script-blocks.js";

/** The rules and imports of `<style>` blocks. One that cannot be read costs the script nothing. */
export function stylesOf(
  text: string,
  blocks: ComponentScript["styles"],
): { rules: Definition[]; imports: Import[] } {
  const lineAt = lineFinder(text);
  const sheets = blocks.flatMap(({ start, end, lang }) => {
    try {
      return lang.startsWith("styl")
        ? []
        : { sheet: new Sheet(text.slice(start, end), lang), above: lineAt(start) - 1 };
    } catch (error) {
      if (error instanceof Unreadable) return [];
      throw error;
    }
  });
  return {
    rules: sheets.flatMap(({ sheet, above }) =>
      sheet.definitions
        .filter(({ kind }) => kind === "rule")
        .map((rule) => ({
          ...rule,
          line: rule.line + above,
          endLine: rule.endLine + above,
          exported: false,
        })),
    ),
    imports: sheets.flatMap(({ sheet }) => sheet.imports),
  };
}
