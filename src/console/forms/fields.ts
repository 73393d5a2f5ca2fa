// A form is a list of fields. The same list draws the inputs, shapes the request and shows a
// stored record.

export type Values = Readonly<Record<string, unknown>>;

export type Options = readonly (string | readonly [value: string, label: string])[];

export type Field = {
  readonly name: string;
  readonly label: string;
  readonly hint?: string;
  readonly required?: boolean;
  readonly initial?: unknown;
} & (
  | { readonly kind: "text" | "secret" | "prose" | "number" | "date" | "check" }
  /** A list of strings, typed one to a line. */
  | { readonly kind: "lines" }
  | { readonly kind: "choice" | "choices"; readonly options: Options }
  | { readonly kind: "group"; readonly fields: readonly Field[] }
  | { readonly kind: "list"; readonly noun: string; readonly fields: readonly Field[] }
  /** An object whose own `kind` decides its other fields. The kind "" leaves it out. */
  | { readonly kind: "variant"; readonly variants: Readonly<Record<string, Variant>> }
);

export interface Variant {
  readonly label: string;
  readonly fields: readonly Field[];
}

export function valueOfOption(option: Options[number]): string {
  return typeof option === "string" ? option : option[0];
}

/** The chosen variant of a value: the first unless the value names another. */
export function variantOf(
  variants: Readonly<Record<string, Variant>>,
  value: Values | undefined,
): Variant & { kind: string } {
  const kind = (value?.kind as string | undefined) ?? Object.keys(variants)[0]!;
  return { kind, ...variants[kind]! };
}

/** What a field shows before it is touched. */
export function shownValue(field: Field, values: Values): unknown {
  const firstOption = field.kind === "choice" ? valueOfOption(field.options[0]!) : undefined;
  return values[field.name] ?? field.initial ?? firstOption;
}

/** What was typed, as the API takes it. A blank field is left out, so that its default applies. */
export function requestOf(fields: readonly Field[], values: Values): Values {
  const entries = fields.map((field) => [field.name, sentValue(field, shownValue(field, values))]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Values;
}

function sentValue(field: Field, value: unknown): unknown {
  switch (field.kind) {
    case "check":
      return value === true;
    case "choices":
      return value ?? [];
    case "lines":
      return ((value ?? []) as string[]).map((line) => line.trim()).filter(Boolean);
    case "number":
      return value === undefined || value === "" ? undefined : Number(value);
    case "list":
      return ((value ?? []) as Values[]).map((item) => requestOf(field.fields, item));
    case "group": {
      const group = requestOf(field.fields, (value ?? {}) as Values);
      return Object.keys(group).length > 0 ? group : undefined;
    }
    case "variant": {
      const { kind, fields } = variantOf(field.variants, value as Values | undefined);
      return kind === "" ? undefined : { kind, ...requestOf(fields, (value ?? {}) as Values) };
    }
    default:
      return (value as string | undefined)?.trim() || undefined;
  }
}
