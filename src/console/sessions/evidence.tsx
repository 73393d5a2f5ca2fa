import { type ReactNode, useState } from "react";
import { unchecked } from "../../protocol/client.js";
import type { Evidence } from "../../protocol/sessions/evidence.js";
import { send } from "../api/connection.js";
import { useChange } from "../api/queries.js";
import type { Field } from "../forms/fields.js";
import { FormDialog, type Submit, Form } from "../forms/form.js";
import { Badge } from "../ui/badge.js";
import { DialogButton } from "../ui/dialog.js";
import { absorbSecondClick } from "../ui/double-click.js";
import { inWords, OutsideLink } from "../ui/format.js";
import { Problem } from "../ui/status.js";
import { Table } from "../ui/table.js";

const SOURCES = { reported: "the agent's own word", ci: "CI", person: "a person" };

const KINDS = "human_review security_review browser unit_test integration_test build lint other";

const RESULT_FIELDS: readonly Field[] = [
  { name: "status", label: "Result", kind: "choice", options: ["passed", "failed", "partial"] },
  { name: "artifact_url", label: "Link", kind: "text" },
  { name: "detail", label: "Detail", kind: "prose" },
];

const FIELDS: readonly Field[] = [
  { name: "label", label: "What was checked", kind: "text", required: true },
  { name: "kind", label: "Kind", kind: "choice", options: KINDS.split(" ") },
  ...RESULT_FIELDS,
];

/** What a person observed, such as a review. It counts as confirmed. */
export function AddEvidence({ sessionId }: { sessionId: number }): ReactNode {
  return (
    <FormDialog
      label="Add evidence"
      fields={FIELDS}
      submits={[
        {
          label: "Add",
          run: (evidence) =>
            send("POST /sessions/:id/evidence", { id: sessionId, body: unchecked(evidence) }),
        },
      ]}
    />
  );
}

/** The way to replace what CI or a person found. */
function NewResult({ entry, onDone }: { entry: Evidence; onDone?: () => void }): ReactNode {
  return (
    <DialogButton label="Record a new result" title={`A new result for ${entry.label}`}>
      {(close) => (
        <NewResultForm
          entry={entry}
          onDone={() => {
            close();
            onDone?.();
          }}
        />
      )}
    </DialogButton>
  );
}

function NewResultForm({ entry, onDone }: Parameters<typeof NewResult>[0]): ReactNode {
  const [{ id: replaces, session_id: id, kind, label }] = useState(entry);
  const run: Submit["run"] = (result) =>
    send("POST /sessions/:id/evidence", {
      id,
      body: unchecked({ ...result, kind, label, replaces }),
    });
  return <Form fields={RESULT_FIELDS} submits={[{ label: "Record", run }]} onDone={onDone} />;
}

export function EvidenceTable(props: {
  evidence: readonly Evidence[];
  onDone?: () => void;
}): ReactNode {
  const { onDone } = props;
  // A refused button is gone with the next refresh, so the table keeps the reason.
  const confirm = useChange(({ id, status }: { id: number; status?: "failed" }) =>
    send("POST /evidence/:id/confirm", { id, body: { status, if_unconfirmed: true } }),
  );
  const confirmButton = (label: string, id: number, status?: "failed"): ReactNode => (
    <button
      type="button"
      aria-busy={confirm.isPending}
      onClick={(event) => {
        absorbSecondClick(event);
        if (!confirm.isPending) confirm.mutate({ id, status }, { onSuccess: onDone });
      }}
    >
      {label}
    </button>
  );
  // A row is one check, whichever entry is its latest.
  const rows = props.evidence.map((entry) => ({
    ...entry,
    entry,
    id: `${entry.kind} ${entry.label}`,
  }));
  return (
    <>
      <Table
        label="Evidence"
        rows={rows}
        columns={{
          Evidence: ({ kind, label, artifact_url, detail, unavailable_reason }) => (
            <div className="stack tight">
              <span>
                <OutsideLink url={artifact_url}>{label}</OutsideLink> <small>{inWords(kind)}</small>
              </span>
              <small className="typed">{detail ?? unavailable_reason}</small>
            </div>
          ),
          Result: ({ status, counts = {}, reported_since, outdated, commit }) => (
            <>
              <Badge state={status} />{" "}
              <small>
                {Object.entries(counts)
                  .map(([name, count]) => `${count} ${name}`)
                  .join(", ")}
              </small>
              {outdated && (
                <div>
                  <small>{`Of an earlier commit${commit ? `, ${commit.slice(0, 7)}` : ""}. The source has changed since.`}</small>
                </div>
              )}
              {reported_since && (
                <div>
                  <small>{`The agent has since reported it as ${inWords(reported_since)}.`}</small>
                </div>
              )}
            </>
          ),
          "Rests on": ({ entry, source, status }) => (
            <div className="row">
              {SOURCES[source]}
              {source === "reported" ? (
                <>
                  {confirmButton("Confirm", entry.id)}
                  {status !== "failed" && confirmButton("It failed", entry.id, "failed")}
                </>
              ) : (
                <NewResult entry={entry} onDone={onDone} />
              )}
            </div>
          ),
        }}
      />
      <Problem message={confirm.error?.message} />
    </>
  );
}
