import { type ReactNode, useState } from "react";
import type { BrainEntry } from "../../protocol/rules/brain-entry.js";
import { BRAIN_PARTS, PART_TITLES } from "../../protocol/rules/brain-parts.js";
import type { Field, Values } from "../forms/fields.js";
import { VersionedForm } from "../forms/versioned-form.js";
import { DialogButton } from "../ui/dialog.js";
import { Replaced } from "./entry.js";

export const ENTRY_FIELDS: readonly Field[] = [
  { name: "text", label: "Text", kind: "prose", required: true },
  {
    name: "part",
    label: "Part",
    kind: "choice",
    options: BRAIN_PARTS.map((part) => [part, PART_TITLES[part]]),
  },
  {
    name: "category",
    label: "Category",
    kind: "text",
    hint: "Groups the stack and the standards.",
  },
  {
    name: "folder",
    label: "Folder",
    kind: "text",
    hint: "It is briefed first when the selected files lie here.",
  },
];

interface Saving<Entry> {
  readonly title: string;
  readonly label: string;
  readonly save: (entry: Entry, body: Values) => Promise<unknown>;
}

interface Editing<Entry> {
  readonly shown: readonly Entry[];
  readonly editButton: (entry: Entry) => ReactNode;
}

/** An entry keeps its row, and so what was typed, when someone else moves or removes it meanwhile. */
export function useEditing<Entry extends BrainEntry & { readonly replaced?: BrainEntry | null }>(
  entries: readonly Entry[],
  { title, label, save }: Saving<Entry>,
): Editing<Entry> {
  const [held, hold] = useState<{ entry: Entry; position: number }>();
  const others = entries.filter(({ id }) => id !== held?.entry.id);
  const editButton = (entry: Entry): ReactNode => {
    const newest = entries.find(({ id }) => id === entry.id) ?? entry;
    return (
      <DialogButton
        label="Edit"
        title={title}
        onOpenChange={(isOpen) =>
          hold(isOpen ? { entry, position: entries.indexOf(entry) } : undefined)
        }
      >
        {(close) => (
          <VersionedForm
            fields={ENTRY_FIELDS}
            stored={{ version: newest.version, values: newest }}
            submits={(version) => [
              {
                label,
                run: (words) => save(entry, { category: null, folder: null, ...words, version }),
              },
            ]}
            onDone={close}
          >
            <Replaced entry={newest.replaced} />
          </VersionedForm>
        )}
      </DialogButton>
    );
  };
  const shown = held ? others.toSpliced(held.position, 0, held.entry) : others;
  return { shown, editButton };
}
