import type { ReactNode } from "react";
import { Route, Switch } from "wouter";
import { LIVE, useList } from "../api/queries.js";
import type { BrainEntry } from "../api/replies.js";
import { PROFILE } from "../records/kinds.js";
import { SingleRecord } from "../records/records.js";
import { usePlace } from "../shell/place.js";
import { Page, Tabs } from "../ui/layout.js";
import { Loaded } from "../ui/status.js";
import { ConfirmedEntries } from "./confirmed.js";
import { Proposals } from "./proposals.js";
import { RejectedProposals } from "./rejected.js";

export function BrainPage(): ReactNode {
  const { api } = usePlace();
  const proposals = useList<BrainEntry>(`${api}/brain/proposals`, "proposals", { every: LIVE });
  const count = proposals.data?.length;
  return (
    <Page
      title="Brain"
      about="Madebook proposes what the code shows. Nothing enters a brief until you confirm it."
    >
      <Tabs
        tabs={[
          ["/brain", count ? `Proposals (${count})` : "Proposals"],
          ["/brain/confirmed", "Confirmed"],
          ["/brain/rejected", "Rejected"],
          ["/brain/purpose", "Purpose"],
        ]}
      />
      <Switch>
        <Route path="/brain/confirmed" component={ConfirmedEntries} />
        <Route path="/brain/rejected" component={RejectedProposals} />
        <Route path="/brain/purpose">
          <SingleRecord kind={PROFILE} path={`${api}/profile`} />
        </Route>
        <Route>
          <Loaded from={proposals}>{(all) => <Proposals proposals={all} />}</Loaded>
        </Route>
      </Switch>
    </Page>
  );
}
