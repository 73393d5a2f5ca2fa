import type { ReactNode } from "react";
import { CodeList, Prose } from "../ui/code.js";
import { Facts } from "../ui/layout.js";
import { type Field, type Values, valueOfOption, variantOf } from "./fields.js";
import { labelOfOption } from "./inputs.js";

/** A stored record, to be read. */
export function FieldValues(props: { fields: readonly Field[]; values: Values }): ReactNode {
  return <Facts facts={factsOf(props.fields, props.values)} />;
}

function factsOf(fields: readonly Field[], values: Values): [string, ReactNode][] {
  return fields.flatMap((field): [string, ReactNode][] => {
    const value = values[field.name];
    if (value === undefined || value === null || value === "") return [];
    if (Array.isArray(value) && value.length === 0) return [];
    if (field.kind === "group") return factsOf(field.fields, value as Values);
    if (field.kind !== "variant") return [[field.label, display(field, value)]];
    const variant = variantOf(field.variants, value as Values);
    return [[field.label, variant.label], ...factsOf(variant.fields, value as Values)];
  });
}

function display(field: Field, value: unknown): ReactNode {
  switch (field.kind) {
    case "check":
      return value ? "yes" : "no";
    case "prose":
      return <Prose text={value as string} />;
    case "lines":
      return <CodeList items={value as string[]} />;
    case "choice":
    case "choices":
      return field.options
        .filter((option) => [value].flat().includes(valueOfOption(option)))
        .map(labelOfOption)
        .join(", ");
    case "list": {
      const [lead, ...rest] = field.fields;
      return (
        <ol className="items">
          {(value as Values[]).map((item, position) => (
            <li key={position}>
              <p>{display(lead!, item[lead!.name])}</p>
              <FieldValues fields={rest} values={item} />
            </li>
          ))}
        </ol>
      );
    }
    default:
      return value as string | number;
  }
}
