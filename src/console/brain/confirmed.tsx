import type { ReactNode } from "react";
import { PART_TITLES } from "../../brain/parts.js";
import { send } from "../api/connection.js";
import { useList } from "../api/queries.js";
import type { BrainEntry } from "../api/replies.js";
import { ConfirmedAction, FormDialog } from "../forms/form.js";
import { VersionedForm } from "../forms/versioned-form.js";
import { usePlace } from "../shell/place.js";
import { Action } from "../ui/action.js";
import { DialogButton } from "../ui/dialog.js";
import { Card } from "../ui/layout.js";
import { Loaded } from "../ui/status.js";
import { byPart, ENTRY_FIELDS, EntryRow } from "./entry.js";

export function ConfirmedEntries(): ReactNode {
  const path = `${usePlace().api}/brain/entries`;
  return (
    <Loaded from={useList<BrainEntry>(path, "entries")}>
      {(all) =>
        byPart(all).map(([part, entries]) => (
          <Card
            key={part}
            title={PART_TITLES[part]}
            about={entries.length === 0 && "Nothing yet. What you add here enters every brief."}
            actions={
              <FormDialog
                label="Add"
                title={`Add to “${PART_TITLES[part]}”`}
                fields={ENTRY_FIELDS}
                initial={{ part }}
                submits={[{ label: "Add", run: (entry) => send("POST", path, entry) }]}
              />
            }
          >
            {entries.length > 0 && (
              <ul className="entries">
                {entries.map((entry) => (
                  <EntryRow
                    key={entry.id}
                    entry={entry}
                    text={entry.text}
                    actions={<EntryActions entry={entry} path={`${path}/${entry.id}`} />}
                  />
                ))}
              </ul>
            )}
          </Card>
        ))
      }
    </Loaded>
  );
}

function EntryActions({ entry, path }: { entry: BrainEntry; path: string }): ReactNode {
  const { version, resolved } = entry;
  return (
    <>
      <DialogButton label="Edit" title="Edit the entry">
        {(close) => (
          <VersionedForm
            fields={ENTRY_FIELDS}
            stored={{ version, values: entry }}
            submits={(base) => [
              { label: "Save", run: (words) => send("PATCH", path, { category: null, ...words, version: base }) },
            ]}
            onDone={close}
          />
        )}
      </DialogButton>
      {entry.flag && <Action label="Keep it" run={() => send("POST", `${path}/keep`, { version })} />}
      {(entry.part === "problems" || resolved) && (
        <Action label={resolved ? "Reopen" : "Resolve"} run={() => send("PATCH", path, { version, resolved: !resolved })} />
      )}
      <ConfirmedAction
        label="Remove"
        question="Remove this entry?"
        consequence="It leaves every later brief, and is not proposed again."
        run={() => send("DELETE", `${path}?version=${version}`)}
      />
    </>
  );
}
