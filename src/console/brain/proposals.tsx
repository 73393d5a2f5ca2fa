import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { BrainEntry, BrainProposal } from "../../protocol/rules/brain-entry.js";
import { send } from "../api/connection.js";
import { Checkbox } from "../forms/inputs.js";
import { useWorkspaceId } from "../shell/place.js";
import { Action } from "../ui/action.js";
import { Prose } from "../ui/code.js";
import { Card, Empty } from "../ui/layout.js";
import { OnceRead } from "../ui/once-read.js";
import { useEditing } from "./editing.js";
import { EntryRow, PolicyOffer } from "./entry.js";

/** A tick is for the words that were read, and lapses when they change. */
const stampOf = ({ id, version }: BrainEntry): string => `${id} ${version}`;

export function Proposals({ proposals }: { proposals: readonly BrainProposal[] }): ReactNode {
  const workspaceId = useWorkspaceId();
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const { shown, editButton } = useEditing(proposals, {
    title: "Confirm in your own words",
    label: "Confirm",
    save: ({ id }, body) =>
      send("POST /workspaces/:id/brain/proposals/:proposal/confirm", {
        id: workspaceId,
        proposal: id,
        body,
      }),
  });
  if (shown.length === 0) {
    return (
      <Empty title="No proposal is waiting">
        Proposals appear after <Link href="/repositories">a repository</Link> is indexed. You can
        also <Link href="/brain/confirmed">write entries yourself</Link>.
      </Empty>
    );
  }

  const chosen = proposals.filter((entry) => ticked.includes(stampOf(entry)));
  const decide = (verb: "confirm" | "reject", entries: readonly BrainEntry[]): Promise<unknown> =>
    send(`POST /workspaces/:id/brain/proposals/${verb}`, {
      id: workspaceId,
      body: { proposals: entries.map(({ id, version }) => ({ id, version })) },
    });
  const row = (entry: BrainProposal): ReactNode => (
    <EntryRow
      key={entry.id}
      entry={entry}
      text={
        <Checkbox
          label={<Prose text={entry.text} />}
          checked={ticked.includes(stampOf(entry))}
          onChange={(on) =>
            setTicked(
              on ? [...ticked, stampOf(entry)] : ticked.filter((each) => each !== stampOf(entry)),
            )
          }
        />
      }
      actions={
        <>
          <OnceRead stamp={entry.version}>
            <Action label="Confirm" run={() => decide("confirm", [entry])} />
          </OnceRead>
          {editButton(entry)}
          <Action label="Reject" run={() => decide("reject", [entry])} />
          <PolicyOffer entry={entry} />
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
          onChange={(on) => setTicked(on ? proposals.map(stampOf) : [])}
        />
        <Action
          label={`Confirm ${chosen.length} selected`}
          look="primary"
          disabled={chosen.length === 0}
          run={() => decide("confirm", chosen)}
        />
        <Action
          label={`Reject ${chosen.length} selected`}
          disabled={chosen.length === 0}
          run={() => decide("reject", chosen)}
        />
      </div>
      <Card title="Proposals" about="The most useful come first.">
        <ul className="entries">{shown.map(row)}</ul>
      </Card>
    </>
  );
}
