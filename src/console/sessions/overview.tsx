import type { ReactNode } from "react";
import { Link } from "wouter";
import { counted } from "../../model/wording.js";
import type { Session } from "../api/replies.js";
import { Badge } from "../ui/badge.js";
import { CodeList, FilePath } from "../ui/code.js";
import { Age, capitalised, inWords, OutsideLink } from "../ui/format.js";
import { Card, Facts } from "../ui/layout.js";
import { Table } from "../ui/table.js";
import { AddEvidence, EvidenceTable } from "./evidence.js";
import { MatterView, stateOfMatter } from "./matter.js";
import { howReportsArrived, nameOfAgent } from "./names.js";
import { PlanView } from "./plan.js";
import { Status } from "./status.js";

const SHOWN_FILES = 5;

interface Props {
  readonly session: Session;
}

export function Overview({ session }: Props): ReactNode {
  const { plan, evidence_gate: gate } = session;
  return (
    <>
      <div className="columns">
        <State session={session} />
        <Health session={session} />
      </div>
      {[...session.held_by, ...session.matters].map((matter) => (
        <Card
          key={matter.id}
          title={matter.title}
          about={
            <>
              <Badge state={stateOfMatter(matter)} />{" "}
              {matter.session_id !== session.id && (
                <Link
                  href={`/sessions/${matter.session_id}`}
                >{`From session ${matter.session_id}, on the same work`}</Link>
              )}
            </>
          }
        >
          <MatterView matter={matter} hasAgentLeft={!session.live} />
        </Card>
      ))}
      {session.differences.length > 0 && <Differences session={session} />}
      <Card
        title="Plan"
        about={plan ? <Badge state={plan.status} /> : "The agent has proposed none."}
      >
        {plan && <PlanView plan={plan} sessionId={session.id} hasAgentLeft={!session.live} />}
      </Card>
      <Card
        title="Evidence gate"
        about={<Badge state={gate.verdict} />}
        actions={<AddEvidence sessionId={session.id} />}
      >
        <Table
          label="Requirements"
          rows={gate.requirements}
          columns={{
            Requirement: ({ name }) => name,
            State: ({ state }) => <Badge state={state} />,
          }}
        />
        <EvidenceTable evidence={session.evidence} />
      </Card>
      <Changes session={session} />
    </>
  );
}

function State({ session }: Props): ReactNode {
  const { state, report_counts: reports, pull_request: pullRequest } = session;
  const counts = `${reports.hook} by hook, ${reports.model} by the model`;
  return (
    <Card title="State">
      <Facts
        facts={[
          ["Status", <Status session={{ ...session, next_action: null }} />],
          ["Next action", state && <Badge state={state.next_action} />],
          ["Because", state?.reasons.join("\n")],
          ["Mission", session.mission_title],
          ["Agent", nameOfAgent(session)],
          ["Branch", session.branch],
          [
            "Pushed",
            session.pushes
              .map(({ branch, commit }) => `${commit.slice(0, 7)} on ${branch}`)
              .join("\n"),
          ],
          [
            "Touches",
            session.file_count > 0 && (
              <CodeList items={session.files} most={SHOWN_FILES} total={session.file_count} />
            ),
          ],
          [
            "Progress",
            session.halts.every(({ kind }) => kind !== "stop") && `${session.progress}%`,
          ],
          ["Reports", session.reported_via === "both" ? counts : howReportsArrived(session)],
          ["Last seen", <Age of={session.last_seen_at} />],
          [
            "Pull request",
            pullRequest && (
              <>
                <OutsideLink url={pullRequest.url}>#{pullRequest.number}</OutsideLink>{" "}
                {pullRequest.title}{" "}
                {pullRequest.status && (
                  <>
                    Supervised: <Badge state={pullRequest.status} />
                  </>
                )}{" "}
                {pullRequest.rules && (
                  <Link href={`/pull-requests/${pullRequest.id}`}>Rules: {pullRequest.rules}</Link>
                )}{" "}
                {pullRequest.status_error}
              </>
            ),
          ],
        ]}
      />
    </Card>
  );
}

function Health({ session: { context_health: health } }: Props): ReactNode {
  const facts = Object.entries(health.dimensions).map(
    ([name, { status, detail }]): [string, ReactNode] => [
      capitalised(name),
      <>
        <Badge state={status} /> {detail}
      </>,
    ],
  );
  return (
    <Card title="Context health" about="Whether what it was briefed on still holds.">
      <Facts facts={facts} />
    </Card>
  );
}

function Differences({ session: { differences } }: Props): ReactNode {
  const answer = (has: boolean | null): ReactNode =>
    has === null ? "–" : has ? "yes" : <strong>no</strong>;
  return (
    <Card
      title="Where report and observation differ"
      about="A change counts while any of the three has it."
    >
      <Table
        label="Differences"
        rows={differences}
        columns={{
          Change: ({ kind, name, path }) => (
            <div className="stack tight">
              <span>
                <code>{name}</code> <small>{kind}</small>
              </span>
              {path !== name && <small>{path}</small>}
            </div>
          ),
          "Reported by the model": ({ by_model }) => answer(by_model),
          "Seen by the hooks": ({ by_hooks }) => answer(by_hooks),
          Pushed: ({ pushed }) => answer(pushed),
        }}
      />
    </Card>
  );
}

function Changes({ session: { changes } }: Props): ReactNode {
  const { files, symbols, dependencies } = changes;
  return (
    <Card
      title="Changes"
      about={`${counted(files.length, "file")}, ${counted(symbols.length, "symbol")}`}
    >
      <Table
        label="Changed files"
        rows={files}
        columns={{
          File: ({ path }) => <FilePath path={path} />,
          Change: ({ change_kind }) => change_kind,
          Lines: ({ lines_added, lines_removed }) =>
            (lines_added ?? lines_removed) === undefined
              ? "Not counted"
              : `+${lines_added ?? 0} −${lines_removed ?? 0}`,
        }}
      />
      <Table
        label="Changed symbols"
        rows={symbols}
        columns={{
          Symbol: ({ symbol }) => <code>{symbol}</code>,
          Change: ({ change_kind }) => inWords(change_kind),
          Contract: ({ contract_changed, contract_detail }) =>
            contract_detail ?? (contract_changed && "changed"),
        }}
      />
      {dependencies.length > 0 && (
        <Facts
          facts={[["New dependencies", <CodeList items={dependencies.map(({ name }) => name)} />]]}
        />
      )}
    </Card>
  );
}
