import { type ReactNode, useId } from "react";
import { inWords } from "../ui/format.js";
import { type Field, type Options, valueOfOption } from "./fields.js";

export interface InputProps<Kind extends Field["kind"] = Field["kind"]> {
  readonly field: Field & { kind: Kind };
  readonly value: unknown;
  readonly onChange: (value: unknown) => void;
}

const INPUT_TYPES: Partial<Record<Field["kind"], string>> = {
  secret: "password",
  number: "number",
  date: "date",
};

export function labelOfOption(option: Options[number]): string {
  return typeof option === "string" ? inWords(option) : option[1];
}

/** One labelled control. */
export function SingleInput({ field, value, onChange }: InputProps): ReactNode {
  const id = useId();
  const hint = field.hint ?? (field.kind === "lines" ? "One to a line." : undefined);
  const shared = {
    id,
    required: field.required,
    "aria-describedby": hint && `${id}-hint`,
    value:
      field.kind === "lines" ? ((value ?? []) as string[]).join("\n") : ((value ?? "") as string),
    onChange: ({ target }: { target: { value: string } }) =>
      onChange(field.kind === "lines" ? target.value.split("\n") : target.value),
  };
  return (
    <div className={`field ${field.kind}`}>
      <label htmlFor={id}>{field.label}</label>
      {field.kind === "choice" ? (
        <select {...shared}>
          {field.options.map((option) => (
            <option key={valueOfOption(option)} value={valueOfOption(option)}>
              {labelOfOption(option)}
            </option>
          ))}
        </select>
      ) : field.kind === "prose" || field.kind === "lines" ? (
        <textarea {...shared} rows={field.kind === "prose" ? 3 : 2} />
      ) : (
        <input {...shared} type={INPUT_TYPES[field.kind] ?? "text"} step="any" autoComplete="off" />
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Checkbox(props: {
  label: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): ReactNode {
  return (
    <label className="checkbox">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={({ target }) => props.onChange(target.checked)}
      />
      {props.label}
    </label>
  );
}

export function Choices({ field, value, onChange }: InputProps<"choices">): ReactNode {
  const chosen = (value ?? []) as string[];
  const all = field.options.map(valueOfOption);
  const toggle = (toggled: string, checked: boolean): void =>
    onChange(all.filter((each) => (each === toggled ? checked : chosen.includes(each))));
  return (
    <fieldset className="choices">
      <legend>{field.label}</legend>
      <div className="row">
        {field.options.map((option, position) => (
          <Checkbox
            key={all[position]}
            label={labelOfOption(option)}
            checked={chosen.includes(all[position]!)}
            onChange={(checked) => toggle(all[position]!, checked)}
          />
        ))}
      </div>
      {field.hint && <small>{field.hint}</small>}
    </fieldset>
  );
}
