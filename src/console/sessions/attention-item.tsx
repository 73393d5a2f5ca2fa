import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Evidence } from "../../protocol/sessions/evidence.js";
import type { AttentionItem } from "../../protocol/sessions/oversight.js";
import { send } from "../api/connection.js";
import { LIVE } from "../api/queries.js";
import { ProposedDecision } from "../records/proposed-decision.js";
import { Badge } from "../ui/badge.js";
import { Age } from "../ui/format.js";
import { Card } from "../ui/layout.js";
import { EvidenceTable } from "./evidence.js";
import { Halts, Resume } from "./halts.js";
import { MatterView } from "./matter.js";
import { nameOfSession } from "./names.js";
import { PlanView } from "./plan.js";
import { PullRequestLink } from "./pull-requests-page.js";

export function Item(props: {
  item: AttentionItem;
  hasLeftQueue: boolean;
  onDone: () => void;
}): ReactNode {
  const { item, hasLeftQueue, onDone } = props;
  const { kind, title, since, session, decision } = item;
  const current = useCurrent(item, hasLeftQueue);
  const { matter, plan, evidence } = current;
  const hasAgentLeft = session?.live === false;
  const origin = (
    <>
      <Badge state={kind} />{" "}
      {session && <Link href={`/sessions/${session.id}`}>{nameOfSession(session)}</Link>}{" "}
      {item.pull_request && <PullRequestLink {...item.pull_request} />} <Age of={since} />
    </>
  );
  return (
    <Card title={title} about={origin}>
      {hasLeftQueue && (
        <div className="notice warning row" role="status">
          This was settled meanwhile, and no longer waits.
          <button type="button" onClick={onDone}>
            Dismiss
          </button>
        </div>
      )}
      {matter && <MatterView matter={matter} hasAgentLeft={hasAgentLeft} onDone={onDone} />}
      {plan && (
        <PlanView plan={plan} sessionId={item.id} hasAgentLeft={hasAgentLeft} onDone={onDone} />
      )}
      {evidence && <EvidenceTable evidence={[evidence]} onDone={onDone} />}
      {kind === "stop" && session && !hasLeftQueue && (
        <>
          <Halts session={session} />
          <div className="row">
            <Resume session={session} onDone={onDone} />
          </div>
        </>
      )}
      {decision && <ProposedDecision decision={decision} />}
    </Card>
  );
}

/** What became of an item that has left the queue is on its session's page. */
function useCurrent(
  item: AttentionItem,
  hasLeftQueue: boolean,
): Pick<AttentionItem, "matter" | "plan" | "evidence"> {
  const id = hasLeftQueue ? item.session?.id : undefined;
  const { data: session } = useQuery({
    queryKey: ["settled", item.kind, item.id],
    queryFn: () => send("GET /sessions/:id", { id: id! }),
    enabled: id !== undefined,
    refetchInterval: LIVE,
  });
  if (id === undefined || session === undefined) return item;
  const { matter, plan, evidence } = item;
  const isSameCheck = ({ kind, label }: Evidence): boolean =>
    kind === evidence?.kind && label === evidence.label;
  return {
    matter: session.matters.find((each) => each.id === matter?.id) ?? matter,
    plan: plan && (session.plan ?? plan),
    evidence: session.evidence.find(isSameCheck) ?? evidence,
  };
}
