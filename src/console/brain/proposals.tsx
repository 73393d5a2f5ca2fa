import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { PART_TITLES } from "../../brain/parts.js";
import { send } from "../api/connection.js";
import type { BrainEntry } from "../api/replies.js";
import { FormDialog } from "../forms/form.js";
import { Checkbox } from "../forms/inputs.js";
import { usePlace } from "../shell/place.js";
import { Action } from "../ui/action.js";
import { Card, Empty } from "../ui/layout.js";
import { byPart, ENTRY_FIELDS, EntryRow } from "./entry.js";

export function Proposals({ proposals }: { proposals: readonly BrainEntry[] }): ReactNode {
  const path = `${usePlace().api}/brain/proposals`;
  const [ticked, setTicked] = useState<readonly number[]>([]);
  if (proposals.length === 0) {
    return (
      <Empty title="No proposal is waiting">
        Proposals appear after <Link href="/repositories">a repository</Link> is indexed. You can also{" "}
        <Link href="/brain/confirmed">write entries yourself</Link>.
      </Empty>
    );
  }

  const chosen = proposals.filter(({ id }) => ticked.includes(id));
  const decide = (verb: string, entries: readonly BrainEntry[], words = {}): Promise<unknown> =>
    send("POST", `${path}/${verb}`, { proposals: entries.map(({ id, version }) => ({ id, version, ...words })) });
  const row = (entry: BrainEntry): ReactNode => (
    <EntryRow
      key={entry.id}
      entry={entry}
      text={
        <Checkbox
          label={entry.text}
          checked={ticked.includes(entry.id)}
          onChange={(on) => setTicked(on ? [...ticked, entry.id] : ticked.filter((id) => id !== entry.id))}
        />
      }
      actions={
        <>
          <Action label="Confirm" run={() => decide("confirm", [entry])} />
          <FormDialog
            label="Edit"
            title="Confirm in your own words"
            fields={ENTRY_FIELDS}
            initial={entry}
            submits={[{ label: "Confirm", run: (words) => decide("confirm", [entry], { category: null, ...words }) }]}
          />
          <Action label="Reject" run={() => decide("reject", [entry])} />
        </>
      }
    />
  );
  return (
    <>
      <div className="row toolbar">
        <Checkbox
          label={`Select all ${proposals.length}`}
          checked={chosen.length === proposals.length}
          onChange={(on) => setTicked(on ? proposals.map(({ id }) => id) : [])}
        />
        <Action label={`Confirm ${chosen.length} selected`} look="primary" disabled={chosen.length === 0} run={() => decide("confirm", chosen)} />
        <Action label={`Reject ${chosen.length} selected`} disabled={chosen.length === 0} run={() => decide("reject", chosen)} />
      </div>
      {byPart(proposals)
        .filter(([, entries]) => entries.length > 0)
        .map(([part, entries]) => (
          <Card key={part} title={PART_TITLES[part]}>
            <ul className="entries">{entries.map(row)}</ul>
          </Card>
        ))}
    </>
  );
}
