import { type ReactNode, useEffect } from "react";
import { Link, Redirect, Route, Switch, useLocation } from "wouter";
import { BrainPage } from "../brain/brain-page.js";
import { BriefPage } from "../brief/brief-page.js";
import { ConnectionsPage } from "../connections/connections-page.js";
import { isDraft, useRules } from "../records/drafts.js";
import {
  ConstitutionPage,
  DecisionsPage,
  MissionsPage,
  PoliciesPage,
  SkillsPage,
} from "../records/pages.js";
import { RepositoriesPage } from "../repositories/repositories-page.js";
import { AttentionPage, useAttentionCount } from "../sessions/attention-page.js";
import { PullRequestsPage } from "../sessions/pull-requests-page.js";
import { SessionsPage } from "../sessions/sessions-page.js";
import { setTitle } from "../ui/title.js";
import { PageIcon } from "./icons.js";
import { usePlace } from "./place.js";
import { SignOut } from "./sign-in.js";
import { SettingsPage } from "./workspaces.js";

const PAGES_BY_GROUP: Record<string, Record<string, () => ReactNode>> = {
  Supervise: {
    Attention: AttentionPage,
    Sessions: SessionsPage,
    "Pull requests": PullRequestsPage,
  },
  Context: { Repositories: RepositoriesPage, Brief: BriefPage, Brain: BrainPage },
  Rules: {
    Policies: PoliciesPage,
    Constitution: ConstitutionPage,
    Skills: SkillsPage,
    Decisions: DecisionsPage,
    Missions: MissionsPage,
  },
  "Set up": { Connections: ConnectionsPage, Settings: SettingsPage },
};

const pathOf = (title: string): string => `/${title.toLowerCase().replace(" ", "-")}`;

export function Frame(): ReactNode {
  const { me, workspace } = usePlace();
  const pages = Object.values(PAGES_BY_GROUP).flatMap((group) => Object.entries(group));
  return (
    <div className="frame">
      <header className="sidebar">
        <button
          type="button"
          className="skip"
          onClick={() => document.querySelector("h1")?.focus()}
        >
          Skip to the page
        </button>
        <Link href="~/" className="brand" title="Choose another workspace">
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>
            <strong>{workspace.name}</strong>
            <small>All workspaces</small>
          </span>
        </Link>
        <Navigation />
        <div className="account">
          <small title={me.name}>{me.name}</small>
          <SignOut />
        </div>
      </header>
      <main>
        <Switch>
          {pages.map(([title, page]) => (
            <Route key={title} path={`${pathOf(title)}/*?`} component={page} />
          ))}
          <Redirect to="/repositories" replace />
        </Switch>
      </main>
    </div>
  );
}

function Navigation(): ReactNode {
  const [location] = useLocation();
  const queue = useAttentionCount();
  const drafts = useRules().data?.filter(isDraft) ?? [];
  const waiting = (queue.data?.total ?? 0) + drafts.length;
  useEffect(() => {
    setTitle({ waiting });
    return () => setTitle({ waiting: 0 });
  }, [waiting]);
  return (
    <nav aria-label="Pages">
      {Object.entries(PAGES_BY_GROUP).map(([group, pages]) => (
        <div key={group}>
          <small>{group}</small>
          {Object.entries(pages).map(([title, page]) => (
            <Link
              key={title}
              href={pathOf(title)}
              aria-current={location.startsWith(pathOf(title)) ? "page" : undefined}
            >
              <PageIcon title={title} />
              {title}
              {page === AttentionPage && waiting > 0 && (
                <span className="badge warning">{waiting}</span>
              )}
            </Link>
          ))}
        </div>
      ))}
    </nav>
  );
}
