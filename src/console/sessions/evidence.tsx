import type { ReactNode } from "react";
import { send } from "../api/connection.js";
import type { Evidence } from "../api/replies.js";
import { Action } from "../ui/action.js";
import { Badge } from "../ui/badge.js";
import { inWords, OutsideLink } from "../ui/format.js";
import { Table } from "../ui/table.js";

const SOURCES = { reported: "the agent's own word", ci: "CI", person: "a person" };

export function EvidenceTable({ evidence }: { evidence: readonly Evidence[] }): ReactNode {
  const confirm = (id: number, status?: string) => () =>
    send("POST", `/evidence/${id}/confirm`, { status });
  return (
    <Table
      label="Evidence"
      rows={evidence}
      columns={{
        Evidence: ({ kind, label, artifact_url, detail, unavailable_reason }) => (
          <div className="stack tight">
            <span>
              <OutsideLink url={artifact_url}>{label}</OutsideLink> <small>{inWords(kind)}</small>
            </span>
            <small className="typed">{detail ?? unavailable_reason}</small>
          </div>
        ),
        Result: ({ status }) => <Badge state={status} />,
        "Rests on": ({ id, source }) => (
          <div className="row">
            {SOURCES[source]}
            {source === "reported" && (
              <>
                <Action label="Confirm" run={confirm(id)} />
                <Action label="It failed" run={confirm(id, "failed")} />
              </>
            )}
          </div>
        ),
      }}
    />
  );
}
