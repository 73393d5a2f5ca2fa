import type { ReactNode } from "react";
import type { Brief } from "../api/replies.js";
import { Badge } from "../ui/badge.js";
import { Commit, counted, inWords } from "../ui/format.js";
import { Card } from "../ui/layout.js";
import { Warnings } from "../ui/status.js";
import { Table } from "../ui/table.js";

export function BriefView({ brief }: { brief: Brief }): ReactNode {
  const basis = brief.repositories.map(({ name, branch, commit }) => (
    <span key={name}>
      {name}, {branch} at <Commit id={commit} />{" "}
    </span>
  ));
  const hasSeveral = brief.repositories.length > 1;
  return (
    <>
      <Warnings warnings={brief.warnings} />
      <Card
        title="Sections"
        about={`${counted(brief.text.length, "character")}. Open a section to read it.`}
      >
        <Sections brief={brief} />
      </Card>
      <Card title="Ranked files" about={basis}>
        <Table
          label="Ranked files"
          rows={brief.files}
          columns={{
            Rank: (_, position) => position + 1,
            File: ({ repository, path }) => (
              <code>{hasSeveral ? `${repository}: ${path}` : path}</code>
            ),
            Via: ({ via }) => <Badge state={via} />,
            Reason: ({ reason }) => reason,
          }}
          empty={<p className="muted">No file was selected.</p>}
        />
      </Card>
      <Card title="Manifest" about="Every item that the brief holds, and why it is there.">
        <Table
          label="Manifest"
          rows={brief.manifest}
          columns={{
            Kind: ({ kind }) => inWords(kind),
            Item: ({ reference }) => reference,
            From: ({ entity }) => entity,
            Version: ({ version }) => version && <Commit id={version} />,
            Tokens: ({ tokens }) => tokens.toLocaleString("en"),
            Reason: ({ reason }) => reason,
          }}
        />
      </Card>
    </>
  );
}

function Sections({ brief: { sections, text } }: { brief: Brief }): ReactNode {
  let end = 0;
  return (
    <div className="sections">
      {sections.map(({ name, characters, budget }, position) => (
        <details key={name}>
          <summary>
            <span>{`${position + 1}. ${name}`}</span>
            {budget !== null && <meter aria-hidden max={budget} value={characters} />}
            <small>
              {characters.toLocaleString("en")}
              {budget === null ? ", never cut" : ` of ${budget.toLocaleString("en")}`}
            </small>
          </summary>
          <pre>{text.slice(end, (end += characters)).trim()}</pre>
        </details>
      ))}
    </div>
  );
}
