import type { ReactNode } from "react";
import { Link } from "wouter";
import { send } from "../api/connection.js";
import { LIVE, useList } from "../api/queries.js";
import type { AttentionItem } from "../api/replies.js";
import { usePlace } from "../shell/place.js";
import { Action } from "../ui/action.js";
import { Badge } from "../ui/badge.js";
import { Age } from "../ui/format.js";
import { Card, Empty, Page } from "../ui/layout.js";
import { Loaded } from "../ui/status.js";
import { EvidenceTable } from "./evidence.js";
import { MatterView } from "./matter.js";
import { nameOfSession } from "./names.js";
import { PlanView } from "./plan.js";

export function AttentionPage(): ReactNode {
  const queue = useList<AttentionItem>(`${usePlace().api}/attention`, "items", { every: LIVE });
  return (
    <Page
      title="Attention"
      about="All that waits for a person. What holds an agent up comes first."
    >
      <Loaded from={queue}>
        {(items) =>
          items.length > 0 ? (
            items.map((item) => <Item key={`${item.kind} ${item.id}`} item={item} />)
          ) : (
            <Empty title="Nothing waits for you">
              Questions, plans and evidence arrive here once you{" "}
              <Link href="/connections">connect an agent</Link>.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function Item({ item }: { item: AttentionItem }): ReactNode {
  const { api } = usePlace();
  const { kind, title, since, session, matter, plan, evidence, decision } = item;
  const origin = (
    <>
      <Badge state={kind} />{" "}
      {session && <Link href={`/sessions/${session.id}`}>{nameOfSession(session)}</Link>}{" "}
      <Age of={since} />
    </>
  );
  const rule = (verdict: string) => () =>
    send("POST", `${api}/decisions/${decision?.key}/${verdict}`, { version: decision?.version });
  return (
    <Card title={title} about={origin}>
      {matter && <MatterView matter={matter} />}
      {plan && <PlanView plan={plan} sessionId={item.id} />}
      {evidence && <EvidenceTable evidence={[evidence]} />}
      {decision && (
        <>
          <p className="typed">{decision.rationale}</p>
          <div className="row">
            <Action label="Approve" look="primary" run={rule("approve")} />
            <Action label="Reject" run={rule("reject")} />
            <Link href="/decisions">Read or edit it in full</Link>
          </div>
        </>
      )}
    </Card>
  );
}
