import { type KeyboardEvent, type ReactNode, useState } from "react";
import { counted } from "../../model/wording.js";
import type { FolderEdge, FolderNode } from "../api/replies.js";
import { labelOf, NODE_HEIGHT, NODE_PADDING, type Picture, type Point } from "./graph-layout.js";

/** A wide picture shrinks this far, and then scrolls. */
const LEAST_SCALE = 0.8;

/** Leaves and reaches each point level. */
function curveThrough(points: readonly Point[]): string {
  const curves = points.slice(1).map(({ x, y }, position) => {
    const previous = points[position]!;
    const middle = (previous.x + x) / 2;
    return `C${middle},${previous.y} ${middle},${y} ${x},${y}`;
  });
  return `M${points[0]!.x},${points[0]!.y} ${curves.join(" ")}`;
}

export function GraphPicture(props: {
  picture: Picture;
  /** Drawn or not. */
  edges: readonly FolderEdge[];
  chosen: string | undefined;
  onChoose: (node: FolderNode) => void;
}): ReactNode {
  const { picture, edges, chosen, onChoose } = props;
  const { width, height } = picture;
  const [pointedAt, pointAt] = useState<string>();
  const isLit = ({ from, to }: FolderEdge): boolean =>
    [from, to].includes(pointedAt ?? chosen ?? "");
  const lit = new Set(edges.filter(isLit).flatMap(({ from, to }) => [from, to]));
  return (
    <div className={lit.size > 0 ? "picture pointed" : "picture"}>
      <svg
        viewBox={`0 0 ${width} ${height}`}
        style={{ maxWidth: width, minWidth: width * LEAST_SCALE }}
        role="group"
        aria-label="Module graph"
      >
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerUnits="userSpaceOnUse"
          markerWidth="8"
          markerHeight="8"
          orient="auto-start-reverse"
        >
          <path d="M0,0 L8,4 L0,8 z" />
        </marker>
        {picture.edges.map((edge, position) => (
          <Edge key={position} edge={edge} isLit={isLit(edge)} />
        ))}
        {picture.nodes.map((node) => (
          <Node
            key={node.path}
            node={node}
            isLit={lit.has(node.path)}
            choose={() => onChoose(node)}
            pointAt={pointAt}
          />
        ))}
      </svg>
    </div>
  );
}

function Edge(props: { edge: Picture["edges"][number]; isLit: boolean }): ReactNode {
  const { from, to, count, back, points } = props.edge;
  return (
    <path
      className={props.isLit ? "edge lit" : "edge"}
      d={curveThrough(points)}
      strokeWidth={Math.min(3, 1 + Math.log10(count))}
      markerStart={back > 0 ? "url(#arrow)" : undefined}
      markerEnd="url(#arrow)"
    >
      <title>{`${from} → ${to}: ${counted(count, "import")}${back > 0 ? `, and ${back} back` : ""}`}</title>
    </path>
  );
}

function Node(props: {
  node: Picture["nodes"][number];
  isLit: boolean;
  choose: () => void;
  pointAt: (path: string | undefined) => void;
}): ReactNode {
  const { node, isLit, choose, pointAt } = props;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose();
  };
  const isFile = node.kind === "file";
  return (
    <g
      className={`node ${node.kind} ${isLit ? "lit" : ""}`}
      transform={`translate(${node.x - node.width / 2},${node.y})`}
      role="button"
      tabIndex={0}
      aria-label={isFile ? labelOf(node) : `${labelOf(node)} ${counted(node.files, "file")}`}
      onClick={choose}
      onKeyDown={onKeyDown}
      onMouseEnter={() => pointAt(node.path)}
      onMouseLeave={() => pointAt(undefined)}
      onFocus={() => pointAt(node.path)}
      onBlur={() => pointAt(undefined)}
    >
      <title>{isFile ? node.path : `${node.path}: ${counted(node.files, "file")}`}</title>
      <rect y={-NODE_HEIGHT / 2} width={node.width} height={NODE_HEIGHT} rx="7" />
      <text x={NODE_PADDING}>{labelOf(node)}</text>
      {!isFile && (
        <text className="count" x={node.width - NODE_PADDING}>
          {node.files.toLocaleString("en")}
        </text>
      )}
    </g>
  );
}
