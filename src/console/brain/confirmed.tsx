import type { ReactNode } from "react";
import { unchecked } from "../../protocol/client.js";
import type { BrainEntry } from "../../protocol/rules/brain-entry.js";
import { PART_TITLES } from "../../protocol/rules/brain-parts.js";
import { send } from "../api/connection.js";
import { useList } from "../api/queries.js";
import { CreationDialog } from "../forms/creation-dialog.js";
import { ConfirmedAction } from "../forms/form.js";
import { useWorkspaceId } from "../shell/place.js";
import { Action } from "../ui/action.js";
import { Prose } from "../ui/code.js";
import { Card } from "../ui/layout.js";
import { Loaded } from "../ui/status.js";
import { ENTRY_FIELDS, useEditing } from "./editing.js";
import { byPart, EntryRow, PolicyOffer } from "./entry.js";

const ENTRIES = "/workspaces/:id/brain/entries";

export function ConfirmedEntries(): ReactNode {
  const id = useWorkspaceId();
  return (
    <Loaded from={useList(`GET ${ENTRIES}`, "entries", { id })}>
      {(all) => <Parts all={all} />}
    </Loaded>
  );
}

function Parts({ all }: { all: readonly BrainEntry[] }): ReactNode {
  const id = useWorkspaceId();
  const { shown, editButton } = useEditing(all, {
    title: "Edit the entry",
    label: "Save",
    save: (entry, words) =>
      send(`PATCH ${ENTRIES}/:entry`, { id, entry: entry.id, body: unchecked(words) }),
  });
  return byPart(shown).map(([part, entries]) => (
    <Card
      key={part}
      title={PART_TITLES[part]}
      about={entries.length === 0 && "Nothing yet. What you add here enters every brief."}
      actions={
        <CreationDialog
          label="Add"
          title={`Add to “${PART_TITLES[part]}”`}
          fields={ENTRY_FIELDS}
          initial={{ part }}
          ways={{ Add: undefined }}
          create={(words) => send(`POST ${ENTRIES}`, { id, body: unchecked(words) })}
          amend={({ id: entry, version }, words) =>
            send(`PATCH ${ENTRIES}/:entry`, {
              id,
              entry,
              body: { category: null, folder: null, ...words, version },
            })
          }
        />
      }
    >
      {entries.length > 0 && (
        <ul className="entries">
          {entries.map((entry) => (
            <EntryRow
              key={entry.id}
              entry={entry}
              text={<Prose text={entry.text} />}
              actions={
                <>
                  {editButton(entry)}
                  <PolicyOffer entry={entry} />
                  <EntryActions entry={entry} />
                </>
              }
            />
          ))}
        </ul>
      )}
    </Card>
  ));
}

function EntryActions({ entry }: { entry: BrainEntry }): ReactNode {
  const address = { id: useWorkspaceId(), entry: entry.id };
  const { version, resolved } = entry;
  return (
    <>
      {entry.flag && (
        <Action
          label={entry.repository_removed ? "Brief it anyway" : "Keep it"}
          run={() => send(`POST ${ENTRIES}/:entry/keep`, { ...address, body: { version } })}
        />
      )}
      {(entry.part === "problems" || resolved) && (
        <Action
          label={resolved ? "Reopen" : "Resolve"}
          run={() =>
            send(`PATCH ${ENTRIES}/:entry`, { ...address, body: { version, resolved: !resolved } })
          }
        />
      )}
      <ConfirmedAction
        label="Remove"
        question="Remove this entry?"
        consequence="It leaves every later brief, and is not proposed again."
        run={() => send(`DELETE ${ENTRIES}/:entry`, { ...address, query: { version } })}
      />
    </>
  );
}
