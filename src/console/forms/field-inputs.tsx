import type { ReactNode } from "react";
import { capitalised } from "../ui/format.js";
import { type Field, shownValue, type Values, variantOf } from "./fields.js";
import { Checkbox, Choices, type InputProps, SingleInput } from "./inputs.js";

export function FieldInputs(props: {
  fields: readonly Field[];
  values: Values;
  onChange: (values: Values) => void;
}): ReactNode {
  const { fields, values, onChange } = props;
  return fields.map((field) => (
    <FieldInput
      key={field.name}
      field={field}
      value={shownValue(field, values)}
      onChange={(value) => onChange({ ...values, [field.name]: value })}
    />
  ));
}

function FieldInput({ field, ...input }: InputProps): ReactNode {
  switch (field.kind) {
    case "check":
      return (
        <>
          <Checkbox label={field.label} checked={input.value === true} onChange={input.onChange} />
          {field.hint && <small className="wide">{field.hint}</small>}
        </>
      );
    case "choices":
      return <Choices field={{ ...field, kind: field.kind }} {...input} />;
    case "list":
      return <ListInput field={field} {...input} />;
    case "variant":
      return <VariantInput field={field} {...input} />;
    case "group": {
      const values = (input.value ?? {}) as Values;
      return <FieldInputs fields={field.fields} values={values} onChange={input.onChange} />;
    }
    default:
      return <SingleInput field={field} {...input} />;
  }
}

function ListInput({ field, value, onChange }: InputProps<"list">): ReactNode {
  const items = (value ?? []) as Values[];
  return (
    <div className="stack wide">
      {items.map((item, position) => (
        <fieldset key={position} className="fields item">
          <legend>{`${capitalised(field.noun)} ${position + 1}`}</legend>
          <FieldInputs
            fields={field.fields}
            values={item}
            onChange={(changed) => onChange(items.with(position, changed))}
          />
          <div className="row">
            <button type="button" onClick={() => onChange(items.toSpliced(position, 1))}>
              {`Remove ${field.noun} ${position + 1}`}
            </button>
          </div>
        </fieldset>
      ))}
      <div className="row">
        <button type="button" onClick={() => onChange([...items, {}])}>
          {`Add ${field.noun}`}
        </button>
      </div>
    </div>
  );
}

function VariantInput({ field, value, onChange }: InputProps<"variant">): ReactNode {
  const values = (value ?? {}) as Values;
  const { kind, fields } = variantOf(field.variants, values);
  const options = Object.entries(field.variants).map(([name, { label }]) => [name, label] as const);
  return (
    <div className="fields wide">
      <SingleInput
        field={{ ...field, kind: "choice", options }}
        value={kind}
        onChange={(chosen) => onChange({ ...values, kind: chosen })}
      />
      <FieldInputs fields={fields} values={values} onChange={onChange} />
    </div>
  );
}
