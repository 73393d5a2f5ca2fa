// Turns YAML into plain values and remembers the line of each, which the library's own conversion
// forgets. It also lets a runaway alias be reported where it stands.
import { isAlias, isMap, isScalar, LineCounter, parseAllDocuments } from "yaml";
import type { ParsedNode, Scalar, YAMLMap, YAMLSeq } from "yaml";
import { isTable } from "../../model/tables.js";
import type { Mistake, Place, Places } from "./places.js";

/** Of a file, and of what its aliases expand to. */
export const MAX_CHARACTERS = 4_000_000;
const MAX_DEPTH = 32;
const MERGE_KEY = "<<";

export type Fields = Record<string, unknown>;

export interface YamlFile {
  readonly name: string;
  readonly text: string;
}

export interface YamlDocument {
  readonly value: unknown;
  readonly place: Place;
}

interface Reading {
  readonly places: Places;
  readonly mistakes: Mistake[];
  readonly anchors: Map<string, { value: unknown; size: number }>;
  /** Characters so far, with aliases expanded. */
  size: number;
  placeOf(offset: number): Place;
}

/** Has no prototype, so that `__proto__` is a key like any other. */
export function noFields(): Fields {
  return Object.create(null) as Fields;
}

/** Adds what is wrong to `mistakes`. A field without a value counts as left out. */
export function readYaml(file: YamlFile, places: Places, mistakes: Mistake[]): YamlDocument[] {
  const lineCounter = new LineCounter();
  const placeOf = (offset: number): Place => ({
    file: file.name,
    line: lineCounter.linePos(offset).line,
  });
  // Spaces at the end of a line cannot be seen in review, so they must not change a rule.
  const lines = file.text.split(/\r\n?|\n/).map((line) => line.trimEnd());
  const options = { lineCounter, schema: "core", uniqueKeys: false, prettyErrors: false };
  const reading: Reading = { places, mistakes, anchors: new Map(), size: 0, placeOf };
  return parseAllDocuments(lines.join("\n"), options).flatMap((document) => {
    // What follows the first syntax error is mostly its echo.
    const [fault] = [...document.errors, ...document.warnings];
    if (fault === undefined) {
      const place = placeOf(document.contents?.range[0] ?? 0);
      return [{ value: valueOf(document.contents, reading, 0), place }];
    }
    const place = placeOf(fault.pos[0]);
    mistakes.push({ place, message: fault.message + hintAt(lines[place.line - 1] ?? "") });
    return [];
  });
}

/** What copying from a page or a chat brings along. */
function hintAt(line: string): string {
  if (line.startsWith("```")) return ". Take out the lines of the code fence";
  return line.includes("\u00a0") ? ". The line has a no-break space" : "";
}

function valueOf(node: ParsedNode | null, reading: Reading, depth: number): unknown {
  if (node === null || reading.size > MAX_CHARACTERS) return null;
  if (depth > MAX_DEPTH) return refuse(node, reading, `Nested more than ${MAX_DEPTH} levels deep`);
  if (isAlias(node)) return expandAlias(node, node.source, reading);
  const sizeBefore = reading.size;
  reading.size += isScalar(node) ? node.source.length + 1 : 1;
  const value = isScalar(node)
    ? textOf(node)
    : isMap(node)
      ? fieldsOf(node, reading, depth)
      : listOf(node, reading, depth);
  if (node.anchor) reading.anchors.set(node.anchor, { value, size: reading.size - sizeBefore });
  return value;
}

/** Only its field tells whether `1.10` is a number or a version, so a value stays as written. */
function textOf({ value, source }: Scalar.Parsed): unknown {
  return typeof value === "number" || typeof value === "boolean" ? source : value;
}

function expandAlias(node: ParsedNode, name: string, reading: Reading): unknown {
  const anchor = reading.anchors.get(name);
  if (anchor === undefined) {
    const advice = "If it is a pattern, put it in quotes";
    return refuse(
      node,
      reading,
      `*${name} is an alias, and no anchor above has that name. ${advice}`,
    );
  }
  reading.size += anchor.size;
  if (reading.size <= MAX_CHARACTERS) return anchor.value;
  const limit = MAX_CHARACTERS.toLocaleString("en-US");
  return refuse(node, reading, `With *${name}, aliases expand the file past ${limit} characters`);
}

function listOf(node: YAMLSeq.Parsed, reading: Reading, depth: number): unknown[] {
  const list: unknown[] = [];
  for (const item of node.items) {
    reading.places.set(list, list.length, reading.placeOf(item.range[0]));
    list.push(valueOf(item, reading, depth + 1));
  }
  return list;
}

function fieldsOf(node: YAMLMap.Parsed, reading: Reading, depth: number): Fields {
  const { places } = reading;
  const fields = noFields();
  const inherited: unknown[] = [];
  for (const pair of node.items) {
    if (!isScalar(pair.key)) {
      refuse(pair.key, reading, "A key must be a plain word. If this is text, put it in quotes");
      continue;
    }
    const key = String(pair.key.value);
    const earlier = places.get(fields, key);
    if (earlier) refuse(pair.key, reading, `"${key}" is given twice; see line ${earlier.line}`);
    places.set(fields, key, reading.placeOf(pair.key.range[0]));
    const value = valueOf(pair.value, reading, depth + 1);
    if (key === MERGE_KEY && [value].flat().every(isTable)) inherited.push(value);
    else if (value !== null) fields[key] = value;
  }
  for (const source of inherited.flat().filter(isTable)) {
    for (const [key, value] of Object.entries(source)) {
      if (places.get(fields, key)) continue;
      fields[key] = value;
      places.set(fields, key, places.get(source, key));
    }
  }
  return fields;
}

function refuse(node: ParsedNode, reading: Reading, message: string): null {
  reading.mistakes.push({ place: reading.placeOf(node.range[0]), message });
  return null;
}
