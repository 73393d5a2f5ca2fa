import { z } from "zod";
import { isTable } from "../../model/tables.js";
import { forgiving } from "../../protocol/rules/as-meant.js";
import { rulebookSchema, type Rulebook } from "../../protocol/rules/rulebook.js";
import { plainMistake } from "../../protocol/mistakes.js";
import { describePlace, Places, type Mistake, type Path, type Place } from "./places.js";
import { noFields, readYaml, type Fields, type YamlFile } from "./yaml-values.js";

/** Sections whose own sections may come from several files. */
const GROUPS = ["organization", "brain"];

const EXPECTED = new Map([
  ["string", "text"],
  ["array", "a list, with a '-' before each item"],
  ["object", "a set of 'key: value' lines"],
  ["boolean", "true or false"],
  ["int", "a whole number"],
  ["number", "a number"],
]);

export type ParsedRulebook =
  | { readonly rulebook: Rulebook; placeOf(path: Path): Place | undefined }
  | { readonly mistakes: readonly Mistake[] };

/** Several files, or several documents in one, make one rulebook: their lists are joined. */
export function parseRulebook(files: readonly YamlFile[]): ParsedRulebook {
  const places = new Places();
  const mistakes: Mistake[] = [];
  const joined = noFields();
  const documents = files.flatMap((file) => readYaml(file, places, mistakes));
  for (const { value, place } of documents) {
    if (isTable(value)) join(joined, value, places, mistakes);
    else if (value !== null)
      mistakes.push({ place, message: "Expected sections such as 'policies:'" });
  }
  if (mistakes.length > 0) return { mistakes };
  if (files[0] && documents.every(({ value }) => value === null)) {
    return {
      mistakes: [{ place: { file: files[0].name, line: 1 }, message: "The file is empty" }],
    };
  }

  const placeOf = (path: Path): Place | undefined => places.along(joined, path);
  const result = forgiving(rulebookSchema).safeParse(joined, { error: plainWords });
  if (result.success) return { rulebook: result.data, placeOf };
  return { mistakes: result.error.issues.flatMap((issue) => mistakesOf(issue, placeOf)) };
}

function join(target: Fields, source: Fields, places: Places, mistakes: Mistake[]): void {
  for (const [key, value] of Object.entries(source)) {
    const place = places.get(source, key);
    const earlier = places.get(target, key);
    const isGroup = GROUPS.includes(key) && isTable(value);
    if (earlier === undefined) {
      // Copies, because an alias may share the original with another section.
      target[key] = isGroup ? noFields() : Array.isArray(value) ? [] : value;
      places.set(target, key, place);
    }
    const existing = target[key];
    if (isGroup && isTable(existing)) {
      join(existing, value, places, mistakes);
    } else if (Array.isArray(value) && Array.isArray(existing)) {
      for (const [position, item] of value.entries()) {
        places.set(existing, existing.push(item) - 1, places.get(value, position));
      }
    } else if (earlier !== undefined) {
      mistakes.push({ place, message: `"${key}" is given twice; see ${describePlace(earlier)}` });
    }
  }
}

function plainWords(issue: z.core.$ZodRawIssue): string {
  if (issue.code === "unrecognized_keys" && issue.inst instanceof z.ZodObject) {
    return `The keys here are ${Object.keys(issue.inst.shape).join(", ")}`;
  }
  if (issue.code !== "invalid_type" || issue.input === undefined) return plainMistake(issue);
  const advice = issue.expected === "string" ? ". If it is, put it in quotes" : "";
  return `Must be ${EXPECTED.get(issue.expected) ?? issue.expected}${advice}`;
}

function mistakesOf(
  issue: z.core.$ZodIssue,
  placeOf: (path: Path) => Place | undefined,
): Mistake[] {
  const at = (path: Path, message: string): Mistake => ({
    place: placeOf(path),
    message: `${z.core.toDotPath(path)}: ${message}`,
  });
  if (issue.code !== "unrecognized_keys") return [at(issue.path, issue.message)];
  return issue.keys.map((key) => {
    const advice = key.includes(" ") ? "If this is text, put it in quotes" : issue.message;
    return at([...issue.path, key], `Unknown key. ${advice}`);
  });
}
