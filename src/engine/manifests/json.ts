import type { ParseError } from "jsonc-parser";
import { isTable } from "../../model/tables.js";
import { type Table, tableOf } from "./values.js";

const MAX_NESTING = 64;
const STRING_OR_BRACKET = /"(?:[^"\\\n]|\\.)*"?|[[\]{}]/g;

/** Reads a JSON object. Comments and trailing commas are fine; any other fault is thrown. */
export async function parseJsonObject(text: string): Promise<Table> {
  if (text.trim() === "") throw new Error("The file is empty.");
  refuseDeepNesting(text);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    value = await parseWithComments(text);
  }
  if (!isTable(value)) throw new Error("The file does not hold a JSON object.");
  return tableOf(value);
}

function refuseDeepNesting(text: string): void {
  let depth = 0;
  for (const [token] of text.matchAll(STRING_OR_BRACKET)) {
    if (token === "{" || token === "[") depth++;
    else if (token === "}" || token === "]") depth = Math.max(0, depth - 1);
    if (depth > MAX_NESTING) throw new Error(`The JSON nests more than ${MAX_NESTING} deep.`);
  }
}

async function parseWithComments(text: string): Promise<unknown> {
  const { parse, printParseErrorCode } = await import("jsonc-parser");
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0] === undefined) return value ?? {};
  const line = text.slice(0, errors[0].offset).split("\n").length;
  const fault = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
  throw new Error(`Invalid JSON at line ${line}: ${fault.toLowerCase()}.`);
}
