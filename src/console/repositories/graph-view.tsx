import { type ReactNode, useMemo, useState } from "react";
import { Link, useLocation } from "wouter";
import { useRead } from "../api/queries.js";
import type { FolderEdge, FolderGraph, FolderNode, Repository } from "../api/replies.js";
import { CodeList } from "../forms/field-values.js";
import { counted } from "../ui/format.js";
import { Card, Facts } from "../ui/layout.js";
import { Loaded, Warnings } from "../ui/status.js";
import { labelOf, layOut } from "./graph-layout.js";
import { GraphPicture } from "./graph-picture.js";

// The router decodes an address once, so a folder is encoded twice to come through as it was.
const encoded = (folder: string): string =>
  encodeURI(folder.split("/").map(encodeURIComponent).join("/"));

// Unlike decodeURIComponent, this does not throw on a mistyped address.
const decoded = (text: string): string => new URLSearchParams(`folder=${text}`).get("folder")!;

export function GraphView({ repository }: { repository: Repository }): ReactNode {
  const path = `/repositories/${repository.id}/graph`;
  const [location, navigate] = useLocation();
  const folder = decoded(location.slice(path.length + 1));
  const state = useRead<FolderGraph & { warnings: string[] }>(path, { query: { folder } });
  const steps = folder === "" ? [] : folder.split("/");
  return (
    <>
      <nav className="crumbs" aria-label="Folder">
        <Link href={path}>{repository.name}</Link>
        {steps.map((step, depth) => (
          <Link key={depth} href={`${path}/${encoded(steps.slice(0, depth + 1).join("/"))}`}>
            {step}
          </Link>
        ))}
      </nav>
      <Loaded from={state}>
        {(graph) => (
          <>
            <Warnings warnings={graph.warnings} />
            <Folder
              key={folder}
              graph={graph}
              open={(inner) => navigate(`${path}/${encoded(inner)}`)}
            />
          </>
        )}
      </Loaded>
    </>
  );
}

function Folder({
  graph,
  open,
}: {
  graph: FolderGraph;
  open: (folder: string) => void;
}): ReactNode {
  const picture = useMemo(() => layOut(graph), [graph]);
  const [file, setFile] = useState<FolderNode>();
  const choose = (node: FolderNode): void =>
    node.kind === "file" ? setFile(node) : open(node.path);
  const drawn = new Set(picture.nodes.map(({ path }) => path));
  const others = graph.nodes.filter(({ path }) => !drawn.has(path));
  const share =
    picture.edges.length < graph.edges.length
      ? `The ${picture.edges.length} strongest of ${counted(graph.edges.length, "link")} are drawn. `
      : "";
  return (
    <>
      {drawn.size > 0 && (
        <Card
          title="Who imports whom"
          about={`${share}Choose a package or folder to open it, or a file for all of its links here.`}
        >
          <GraphPicture picture={picture} onChoose={choose} />
        </Card>
      )}
      <div role="status">{file && <FileLinks file={file} graph={graph} />}</div>
      {others.length > 0 && (
        <Card
          title={drawn.size > 0 ? "Also in this folder" : "Nothing here imports anything else here"}
        >
          <div className="row">
            {others.map((node) => (
              <button
                key={node.path}
                type="button"
                className={`chip ${node.kind}`}
                onClick={() => choose(node)}
              >
                {labelOf(node)}
                {node.kind !== "file" && <small> {counted(node.files, "file")}</small>}
              </button>
            ))}
          </div>
        </Card>
      )}
    </>
  );
}

function FileLinks({ file, graph }: { file: FolderNode; graph: FolderGraph }): ReactNode {
  const labels = new Map(graph.nodes.map((node) => [node.path, labelOf(node)]));
  const listed = (own: keyof FolderEdge, other: "from" | "to"): ReactNode => {
    const edges = graph.edges.filter((edge) => edge[own] === file.path);
    if (edges.length === 0) return "nothing in this folder";
    return <CodeList items={edges.map((edge) => labels.get(edge[other])!)} />;
  };
  return (
    <Card title={file.path}>
      <Facts
        facts={[
          ["Imports", listed("from", "to")],
          ["Imported by", listed("to", "from")],
        ]}
      />
    </Card>
  );
}
