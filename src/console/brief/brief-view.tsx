import type { ReactNode } from "react";
import { counted } from "../../model/wording.js";
import type { Brief } from "../api/replies.js";
import { Badge } from "../ui/badge.js";
import { FilePath, Prose } from "../ui/code.js";
import { Commit, inWords } from "../ui/format.js";
import { Card } from "../ui/layout.js";
import { Warnings } from "../ui/status.js";
import { Table } from "../ui/table.js";
import { Sections } from "./sections.js";

const PATH_KINDS = ["file", "manifest"];

export function BriefView({ brief }: { brief: Brief }): ReactNode {
  return (
    <>
      <Warnings warnings={brief.warnings} />
      <Sections brief={brief} />
      <RankedFiles brief={brief} />
      <Card title="Manifest" about="Every item that the brief holds, and why it is there.">
        <Table
          label="Manifest"
          rows={brief.manifest}
          columns={{
            Kind: ({ kind }) => inWords(kind),
            Item: ({ kind, reference, entity }) => (
              <>
                {PATH_KINDS.includes(kind) ? (
                  <FilePath path={reference} />
                ) : (
                  <Prose text={reference} />
                )}{" "}
                <small>{entity}</small>
              </>
            ),
            Version: ({ version }) => version && <Commit id={version} />,
            Tokens: ({ tokens }) => tokens.toLocaleString("en"),
            Reason: ({ reason }) => <Reason text={reason} />,
          }}
        />
      </Card>
    </>
  );
}

function Reason({ text }: { text: string }): ReactNode {
  return (
    <small>
      <Prose text={text} />
    </small>
  );
}

function RankedFiles({ brief: { repositories, files } }: { brief: Brief }): ReactNode {
  const basis = repositories.map(({ name, branch, commit }) => (
    <span key={name}>
      {name} ({branch} at <Commit id={commit} />){" "}
    </span>
  ));
  const hasSeveral = repositories.length > 1;
  const hops = files.filter(({ via }) => via === "hop").length;
  const about = files.length > 0 && (
    <>
      {counted(files.length, "file")}
      {hops > 0 && `, ${hops} of them by one hop,`} from {basis}
    </>
  );
  return (
    <Card title="Ranked files" about={about}>
      {files.length === 0 && <p className="muted">No file was selected.</p>}
      <ol className="ranking">
        {files.map(({ repository, path, via, reason }, position) => (
          <li key={position}>
            <div>
              <FilePath path={hasSeveral ? `${repository}: ${path}` : path} />
              <Reason text={reason} />
            </div>
            <Badge state={via} />
          </li>
        ))}
      </ol>
    </Card>
  );
}
