// The largest body that an operation's schema, and the limit on a request, allow.
import { z } from "zod";
import { remembered } from "../../src/model/remember.js";
import { times } from "./team.js";

type Schema = z.core.JSONSchema.BaseSchema;

export const REQUEST_BYTES = 2 * 1024 * 1024;

/** What an item gets at the least, so that a list is long before its texts are. */
const ITEM_CHARACTERS = 60;
const UNSTATED_LENGTH = 100_000;
const PATH_FIELD = /path|^files|applies_to|except|companions|folder/;

export interface Material {
  readonly prose: string;
  readonly paths: readonly string[];
  /** Numbers the texts, so that two bodies differ. */
  readonly first: number;
  /** By name, the fields that must have a certain value. Undefined leaves one out. */
  readonly fixed: Readonly<Record<string, unknown>>;
}

export function largestBody(body: z.ZodType, material: Material, most: number): unknown {
  const schema = z.toJSONSchema(body, { io: "input", unrepresentable: "any" });
  const bytesWith = (room: number): number =>
    Buffer.byteLength(JSON.stringify(filler(material)(schema, "", room)));
  const rooms = roomsFor(body);
  if (!rooms.has(most)) {
    let room = most / 4;
    for (let bytes = 0; room < most * 32; room *= 1.5) {
      const next = bytesWith(room * 1.5);
      if (next > most * 0.98 || next === bytes) break;
      bytes = next;
    }
    rooms.set(most, room);
  }
  return filler(material)(schema, "", rooms.get(most)!);
}

/** By the limit on a body, the characters that its schema's fields can share. */
const roomsFor = remembered<z.ZodType, Map<number, number>>(() => new Map());

function filler({
  prose,
  paths,
  first,
  fixed,
}: Material): (schema: Schema, name: string, room: number) => unknown {
  let made = first;
  const text = (
    { maxLength = UNSTATED_LENGTH, format, pattern = "" }: Schema,
    name: string,
    room: number,
  ): string => {
    const number = ++made;
    if (format === "uri") return `https://example.com/${number}`;
    if (pattern.includes("[0-9a-f]{12}")) return number.toString(16).padStart(12, "0");
    if (PATH_FIELD.test(name)) {
      const path = paths[(number * 37) % paths.length]!;
      return number % 2 === 0 ? path : path.replace(/[^/]*$/, `new${number}.ts`);
    }
    const from = (number * 997) % (prose.length - UNSTATED_LENGTH);
    const length = Math.min(maxLength, Math.max(room, 12));
    return `n${number} ${prose.slice(from, from + length)}`.slice(0, length);
  };
  const fill = (schema: Schema, name: string, room: number): unknown => {
    if (name in fixed) return fixed[name];
    const choice = schema.const ?? schema.enum?.[0];
    if (choice !== undefined) return choice;
    const [alternative] = schema.anyOf ?? schema.oneOf ?? [];
    if (alternative) return fill(alternative, name, room);
    if (schema.type === "string") return text(schema, name, room);
    if (schema.type === "boolean") return false;
    if (schema.prefixItems)
      return schema.prefixItems.map((item) => fill(item as Schema, "path", room));
    if (schema.type === "array") {
      const count = Math.min(schema.maxItems ?? Infinity, Math.floor(room / ITEM_CHARACTERS));
      const length = Math.max(count, schema.minItems ?? 0);
      return times(length, () => fill(schema.items as Schema, name, room / length));
    }
    if (schema.type !== "object") return Math.max(1, schema.minimum ?? 1);
    const fields = Object.entries(schema.properties ?? {}) as [string, Schema][];
    return Object.fromEntries(
      fields.map(([field, inner]) => [field, fill(inner, field, room / fields.length)]),
    );
  };
  return fill;
}
