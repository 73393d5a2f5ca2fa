import type { ReactNode } from "react";
import { Link, useRoute } from "wouter";
import type { Matter } from "../../protocol/sessions/matters.js";
import type { PullRequestPage, PullRequestSummary } from "../../protocol/sessions/pull-requests.js";
import { LIVE, usePages, useRead } from "../api/queries.js";
import { InWorkspace } from "../shell/in-workspace.js";
import { useWorkspaceId } from "../shell/place.js";
import { Badge } from "../ui/badge.js";
import { Card, Empty, Facts, Page } from "../ui/layout.js";
import { LoadedTable, Table } from "../ui/table.js";
import { MatterView, stateOfMatter } from "./matter.js";

const SHOWN_PLACES = 200;

export function PullRequestLink(
  props: Pick<PullRequestSummary, "id" | "repository" | "number" | "title">,
): ReactNode {
  const { id, repository, number, title } = props;
  return (
    <Link href={`/pull-requests/${id}`}>{`${repository} #${number} ${title ?? ""}`.trim()}</Link>
  );
}

export function PullRequestsPage(): ReactNode {
  const [, params] = useRoute("/pull-requests/:id");
  return params ? <OnePullRequest key={params.id} id={Number(params.id)} /> : <PullRequestList />;
}

function PullRequestList(): ReactNode {
  const all = usePages("GET /workspaces/:id/pull-requests", "pull_requests", {
    id: useWorkspaceId(),
    every: LIVE,
  });
  return (
    <Page title="Pull requests" about="The open ones, and how each stands with the rules.">
      <LoadedTable
        label="Pull requests"
        from={all}
        columns={{
          "Pull request": (each) => <PullRequestLink {...each} />,
          Rules: ({ rules }) => <Badge state={rules} />,
          Because: ({ reason }) => reason,
          Supervised: ({ session_id }) => <SessionLink id={session_id} otherwise="No" />,
        }}
        empty={
          <Empty title="No open pull request is known">
            They arrive once a <Link href="/repositories">repository's webhook</Link> sends their
            events.
          </Empty>
        }
      />
    </Page>
  );
}

function SessionLink({ id, otherwise }: { id: number | null; otherwise?: string }): ReactNode {
  return id === null ? otherwise : <Link href={`/sessions/${id}`}>Session {id}</Link>;
}

function OnePullRequest({ id }: { id: number }): ReactNode {
  const read = useRead("GET /pull-requests/:id", { id, every: LIVE });
  return (
    <InWorkspace noun="pull request" list="/pull-requests" from={read}>
      {(page) => (
        <Page
          title={`${page.repository} #${page.number}`}
          about={page.title}
          actions={
            /^https?:\/\//.test(page.url ?? "") && (
              <a href={page.url!} rel="noreferrer">
                Open on the forge
              </a>
            )
          }
        >
          {page.status_error && (
            <p className="notice warning">The forge lacks a status. {page.status_error}</p>
          )}
          <Standing page={page} />
          {page.matters.map((matter) => (
            <MatterCard key={matter.id} matter={matter} />
          ))}
          <Places page={page} />
        </Page>
      )}
    </InWorkspace>
  );
}

function Standing({ page }: { page: PullRequestPage }): ReactNode {
  const { rules, reason, reasons, branch, base_branch, head_commit, merge_base } = page;
  const commit = (id: string | null): ReactNode => id && <code>{id.slice(0, 12)}</code>;
  return (
    <Card
      title="madebook/rules"
      about={
        <>
          <Badge state={rules} /> {page.state === "closed" && <Badge state="closed" />}
        </>
      }
    >
      <Table
        label="Reasons"
        rows={reasons}
        columns={{
          State: ({ state }) => <Badge state={state} />,
          Because: ({ text }) => text,
          In: ({ session_id }) => <SessionLink id={session_id} otherwise="This pull request" />,
        }}
        empty={<p>{reason}</p>}
      />
      <Facts
        facts={[
          [
            "Supervised",
            <SessionLink
              id={page.session_id}
              otherwise="No session has named it or made its commits."
            />,
          ],
          [
            "Branch",
            branch &&
              `${branch}${page.from_fork ? " in a fork" : ""}${base_branch ? `, into ${base_branch}` : ""}`,
          ],
          ["Head", commit(head_commit)],
          ["Compared with", commit(merge_base)],
          ["Not checked", page.warnings.join("\n")],
        ]}
      />
    </Card>
  );
}

function MatterCard({ matter }: { matter: Matter }): ReactNode {
  const about = (
    <>
      <Badge state={stateOfMatter(matter)} /> <SessionLink id={matter.session_id} />
    </>
  );
  return (
    <Card title={matter.title} about={about}>
      <MatterView matter={matter} hasAgentLeft={false} />
    </Card>
  );
}

function Places({ page }: { page: PullRequestPage }): ReactNode {
  const places = page.violations.flatMap(({ rule, action, places }) =>
    places.map((place) => ({ ...place, rule, action })),
  );
  if (places.length === 0) return null;
  const cut = places.length > SHOWN_PLACES && `The first ${SHOWN_PLACES} of ${places.length}.`;
  return (
    <Card title="Where the head breaks a rule" about={cut}>
      <Table
        label="Places"
        rows={places.slice(0, SHOWN_PLACES)}
        columns={{
          Place: ({ path, line }) => <code>{`${path}:${line}`}</code>,
          What: ({ subject, path, detail }) =>
            [subject !== path && subject, detail].filter(Boolean).join(": "),
          Rule: ({ rule }) => rule,
          Action: ({ action }) => <Badge state={action} />,
        }}
      />
    </Card>
  );
}
