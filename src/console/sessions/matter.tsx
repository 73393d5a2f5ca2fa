import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { unchecked } from "../../protocol/client.js";
import type { Matter } from "../../protocol/sessions/matters.js";
import { send } from "../api/connection.js";
import { type Submit, Form } from "../forms/form.js";
import { CodeList } from "../ui/code.js";
import { DialogButton } from "../ui/dialog.js";
import { capitalised, Age } from "../ui/format.js";
import { Facts } from "../ui/layout.js";
import { AnswerForm } from "./answer-form.js";

const REMEMBER_HINT =
  "Every later agent is told, where its task meets this question's scope or files. If there are none, it holds for the whole workspace.";

/** A decision request, a blocker or a violation, with the form that answers it while it is open. */
export function MatterView(props: {
  matter: Matter;
  hasAgentLeft: boolean;
  onDone?: () => void;
}): ReactNode {
  const { matter, hasAgentLeft, onDone } = props;
  const { request, violation, answer } = matter;
  const scope = (items: string[] = []): ReactNode => items.length > 0 && <CodeList items={items} />;
  const waits = matter.status === "open" && answer === null;
  return (
    <>
      {waits && hasAgentLeft && <AgentLeft />}
      <Facts
        facts={[
          ["Question", request?.question],
          ["Detail", request?.detail],
          ["The agent proposes", request?.proposal],
          ["Held up", scope(request?.blocked_scope)],
          ["Goes on with", scope(request?.allowed_scope)],
          ...violationFacts(violation),
          [violation ? "Ruling" : "Answer", answer && <Answer matter={matter} />],
          [
            "Remembered",
            answer?.decision && (
              <>
                <Link href="/decisions">As a decision</Link>, for{" "}
                {scope(answer.decision.applies_to) || "the whole workspace"}
              </>
            ),
          ],
          [
            "Replaces",
            answer?.replaces &&
              [`The opposite ruling by ${answer.replaces.by}`, answer.replaces.text]
                .filter(Boolean)
                .join(": "),
          ],
        ]}
      />
      <AnswerForm
        isOpen={waits}
        fields={[
          { name: "answer", label: "Your answer", kind: "prose" },
          {
            name: "remember",
            label: "Remember this as a decision",
            kind: "check",
            hint: REMEMBER_HINT,
          },
        ]}
        submits={answersTo(matter)}
        onDone={onDone}
      />
      {violation && answer && matter.status !== "resolved" && (
        <div className="row">
          <ChangeRuling id={matter.id} answer={answer} />
        </div>
      )}
    </>
  );
}

export function AgentLeft(): ReactNode {
  return (
    <p className="notice warning">
      The agent has left this session. Your answer goes to the next session on this work.
    </p>
  );
}

export function stateOfMatter({ status, violation, answer }: Matter): string {
  if (!violation || !answer || status === "resolved") return status;
  return answer.outcome === "approved" ? "allowed" : "to_be_undone";
}

function Answer({ matter: { violation, answer } }: { matter: Matter }): ReactNode {
  const { outcome, by, at, text } = answer!;
  const verb = violation && outcome === "approved" ? "allowed" : (outcome ?? "answered");
  return (
    <>
      <strong>{`${capitalised(verb)} by ${by}`}</strong>, <Age of={at} />
      {text && `\n${text}`}
    </>
  );
}

function ChangeRuling({
  id,
  answer,
}: {
  id: number;
  answer: NonNullable<Matter["answer"]>;
}): ReactNode {
  return (
    <DialogButton label="Change the ruling">
      {(close) => <RulingForm id={id} answer={answer} onDone={close} />}
    </DialogButton>
  );
}

/** It keeps to the ruling that stood when it was opened. */
function RulingForm(props: Parameters<typeof ChangeRuling>[0] & { onDone: () => void }): ReactNode {
  const [{ outcome, by, at }] = useState(props.answer);
  const allows = outcome === "rejected";
  const run: Submit["run"] = ({ answer }) =>
    send("POST /matters/:id/ruling", {
      id: props.id,
      body: { answer: unchecked(answer), outcome: allows ? "approved" : "rejected", seen: at },
    });
  const hint = `This replaces the ruling of ${by}. Any agent on it is told, and the audit log keeps both.`;
  return (
    <Form
      fields={[{ name: "answer", label: "Why", kind: "prose", required: true, hint }]}
      submits={[
        { label: allows ? "Allow it after all" : "Have it undone after all", look: "danger", run },
      ]}
      onDone={props.onDone}
    />
  );
}

function violationFacts(violation: Matter["violation"]): [string, ReactNode][] {
  if (!violation) return [];
  const { rule, fault, subjects, fix } = violation;
  return [
    ["Rule", rule],
    ["Fault", fault],
    ["Concerns", subjects.length > 0 && <CodeList items={subjects} />],
    ["Fix", fix],
  ];
}

function answersTo({ id, request }: Matter): Submit[] {
  const answer = (label: string, outcome?: "approved" | "rejected"): Submit => ({
    label,
    run: (words) => send("POST /matters/:id/answer", { id, body: { ...words, outcome } }),
  });
  if (!request) return [answer("Have it undone", "rejected"), answer("Allow it", "approved")];
  if (!request.proposal) return [answer("Send answer")];
  return [
    answer("Send answer"),
    answer("Accept the proposal", "approved"),
    answer("Turn it down", "rejected"),
  ];
}
