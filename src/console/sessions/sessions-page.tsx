import { type ReactNode, useState } from "react";
import { Link, useRoute } from "wouter";
import { LIVE, usePages } from "../api/queries.js";
import type { SessionSummary } from "../api/replies.js";
import { CodeList } from "../forms/field-values.js";
import { Checkbox } from "../forms/inputs.js";
import { usePlace } from "../shell/place.js";
import { Badge } from "../ui/badge.js";
import { Age, inWords } from "../ui/format.js";
import { Empty, Page } from "../ui/layout.js";
import { LoadedTable } from "../ui/table.js";
import { howReportsArrived, nameOfSession } from "./names.js";
import { SessionPage } from "./session-page.js";

const SHOWN_TOUCHES = 3;

export function SessionsPage(): ReactNode {
  const [, params] = useRoute("/sessions/:id/*?");
  return params ? <SessionPage key={params.id} id={Number(params.id)} /> : <SessionList />;
}

function SessionList(): ReactNode {
  const [liveOnly, setLiveOnly] = useState(false);
  const sessions = usePages<SessionSummary>(`${usePlace().api}/sessions`, "sessions", {
    query: { live: liveOnly ? "true" : undefined },
    every: LIVE,
  });
  return (
    <Page
      title="Sessions"
      about="Who is at work, and what they touch."
      actions={<Checkbox label="Only live sessions" checked={liveOnly} onChange={setLiveOnly} />}
    >
      <LoadedTable
        label="Sessions"
        from={sessions}
        columns={{
          Session: (session) => (
            <div className="stack tight">
              <Link href={`/sessions/${session.id}`}>{nameOfSession(session)}</Link>
              <small>
                {[session.owner, inWords(session.client), session.branch]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
            </div>
          ),
          Status: ({ status, live, next_action }) => (
            <div className="row">
              <Badge state={status} />
              {live && next_action !== "CONTINUE" && next_action && <Badge state={next_action} />}
            </div>
          ),
          Doing: ({ current_step, intent }) => current_step?.title ?? intent,
          Touches: (session) => <Touches session={session} />,
          Reports: howReportsArrived,
          "Last seen": ({ last_seen_at }) => <Age of={last_seen_at} />,
        }}
        empty={
          <Empty title={liveOnly ? "No session is live" : "No sessions yet"}>
            <Link href="/connections">Connect a coding agent</Link>, and ask it to start a Madebook
            session.
          </Empty>
        }
      />
    </Page>
  );
}

function Touches({ session }: { session: SessionSummary }): ReactNode {
  const shown = [...session.touching.map(({ symbol }) => symbol), ...session.files].slice(
    0,
    SHOWN_TOUCHES,
  );
  const more = session.symbol_count + session.file_count - shown.length;
  return (
    <>
      <CodeList items={shown} /> {more > 0 && <small>and {more} more</small>}
    </>
  );
}
