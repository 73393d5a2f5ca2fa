import { type ReactNode, useState } from "react";
import { FieldValues } from "./field-values.js";
import type { Values } from "./fields.js";
import { Form, type FormProps, type Submit } from "./form.js";

interface VersionedFormProps extends Pick<FormProps, "fields" | "onDone"> {
  /** The newest that is stored. It can change while the form is open. */
  readonly stored: { readonly version: number; readonly values: Values };
  /** Each sends the version that the edit rests on, which the server refuses once it is old. */
  readonly submits: (version: number) => readonly Submit[];
}

/** Replaces another person's edit only after it has been shown, and on request. */
export function VersionedForm({ stored, submits, fields, onDone }: VersionedFormProps): ReactNode {
  const [base, setBase] = useState(stored.version);
  const followingOwnSaves = submits(base).map((submit) => ({
    ...submit,
    async run(request: Values): Promise<void> {
      const saved = (await submit.run(request)) as { version: number };
      setBase(saved.version);
    },
  }));
  return (
    <Form fields={fields} initial={stored.values} submits={followingOwnSaves} onDone={onDone}>
      {stored.version > base && (
        <div className="notice warning stack">
          <strong>Someone saved version {stored.version} while you were editing:</strong>
          <FieldValues fields={fields} values={stored.values} />
          <div className="row">
            <button type="button" onClick={() => setBase(stored.version)}>
              I have read it: let my next save replace it
            </button>
          </div>
        </div>
      )}
    </Form>
  );
}
