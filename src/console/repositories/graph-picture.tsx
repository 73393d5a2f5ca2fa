import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { FolderNode } from "../api/replies.js";
import { counted } from "../ui/format.js";
import { NODE_HEIGHT, type Picture, type Point } from "./graph-layout.js";

/** Rounds each corner between the midpoints of its two sides. */
function curveThrough(points: readonly Point[]): string {
  const corners = points.slice(1, -1).map(({ x, y }, position) => {
    const next = points[position + 2]!;
    return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  const [first, last] = [points[0]!, points.at(-1)!];
  return `M${first.x},${first.y} ${corners.join(" ")} L${last.x},${last.y}`;
}

export function GraphPicture(props: {
  picture: Picture;
  onChoose: (node: FolderNode) => void;
}): ReactNode {
  const { picture, onChoose } = props;
  const [pointedAt, pointAt] = useState<string>();
  const onKey = (event: KeyboardEvent, node: FolderNode): void => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onChoose(node);
  };
  return (
    <div className="picture">
      <svg width={picture.width} height={picture.height} role="group" aria-label="Module graph">
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerUnits="userSpaceOnUse"
          markerWidth="8"
          markerHeight="8"
          orient="auto"
        >
          <path d="M0,0 L8,4 L0,8 z" />
        </marker>
        {picture.edges.map(({ from, to, count, points }, position) => (
          <path
            key={position}
            className={pointedAt === from || pointedAt === to ? "edge lit" : "edge"}
            d={curveThrough(points)}
            strokeWidth={Math.min(3.5, 1 + Math.log10(count))}
            markerEnd="url(#arrow)"
          >
            <title>{`${from} → ${to}: ${counted(count, "import")}`}</title>
          </path>
        ))}
        {picture.nodes.map((node) => (
          <g
            key={node.path}
            className={`node ${node.kind}`}
            transform={`translate(${node.x},${node.y})`}
            role="button"
            tabIndex={0}
            aria-label={node.label}
            onClick={() => onChoose(node)}
            onKeyDown={(event) => onKey(event, node)}
            onMouseEnter={() => pointAt(node.path)}
            onMouseLeave={() => pointAt(undefined)}
            onFocus={() => pointAt(node.path)}
          >
            <title>{`${node.path}: ${counted(node.files, "file")}`}</title>
            <rect
              x={-node.width / 2}
              y={-NODE_HEIGHT / 2}
              width={node.width}
              height={NODE_HEIGHT}
              rx="7"
            />
            <text>{node.label}</text>
          </g>
        ))}
      </svg>
    </div>
  );
}
