import {
  type EdgeLabel,
  Graph,
  type GraphLabel,
  layout as arrange,
  type NodeLabel,
} from "@dagrejs/dagre";
import type { FolderEdge, FolderNode } from "../api/replies.js";
import { type DrawnEdge, edgesToDraw } from "./graph-edges.js";

export const NODE_HEIGHT = 32;
export const NODE_PADDING = 10;
const CHARACTER_WIDTH = 7.3;
const MARGIN = 6;

const MOST_NODES = 32;
const FEWEST_NODES = 8;
/** What a laptop shows without scrolling, once the picture has shrunk as far as it may. */
const WIDEST = 1_150;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly (FolderNode & Point & { width: number })[];
  /** An edge's points are where it meets the sides of columns, so it passes behind no node. */
  readonly edges: readonly (DrawnEdge & { points: readonly Point[] })[];
}

export function labelOf({ name, kind }: FolderNode): string {
  return kind === "file" ? name : `${name}/`;
}

function widthOf(node: FolderNode): number {
  const count = node.kind === "file" ? "" : ` ${node.files.toLocaleString("en")}`;
  return (labelOf(node) + count).length * CHARACTER_WIDTH + 2 * NODE_PADDING;
}

/** Leaves out the least connected nodes until the rest fit. */
export function pictureOf(nodes: readonly FolderNode[], edges: readonly FolderEdge[]): Picture {
  for (let most = MOST_NODES; ; most -= 2) {
    const picture = layOut(nodes, edgesToDraw(edges, most));
    if (picture.width <= WIDEST || most <= FEWEST_NODES) return picture;
  }
}

/** Left to right in columns, with a column's nodes all of one width. */
function layOut(all: readonly FolderNode[], edges: readonly DrawnEdge[]): Picture {
  if (edges.length === 0) return { width: 0, height: 0, nodes: [], edges: [] };
  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const nodes = all.filter(({ path }) => linked.has(path));
  // The library keys plain objects by id, which a path such as `constructor` would upset.
  const ids = new Map(nodes.map(({ path }, position) => [path, `n${position}`]));

  const layout = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  layout.setGraph({ rankdir: "LR", nodesep: 12, ranksep: 48, edgesep: 8, marginx: MARGIN });
  for (const node of nodes) {
    layout.setNode(ids.get(node.path)!, { width: widthOf(node), height: NODE_HEIGHT });
  }
  for (const { from, to } of edges) layout.setEdge(ids.get(from)!, ids.get(to)!, {});
  arrange(layout);

  const centreOf = (path: string): Point => layout.node(ids.get(path)!) as Point;
  const columnWidths = new Map<number, number>();
  for (const node of nodes) {
    const { x } = centreOf(node.path);
    columnWidths.set(x, Math.max(columnWidths.get(x) ?? 0, widthOf(node)));
  }
  const routes = edges.map(({ from, to }) => {
    const points = layout.edge(ids.get(from)!, ids.get(to)!).points!;
    const crossings = points.slice(1, -1).filter(({ x }) => columnWidths.has(x));
    return alongSides([centreOf(from), ...crossings, centreOf(to)], columnWidths);
  });

  // The library's own bounds leave out an edge that runs above or below every node.
  const heights = routes.flat().map(({ y }) => y);
  const top = Math.min(...heights) - NODE_HEIGHT / 2 - MARGIN;
  const lowered = ({ x, y }: Point): Point => ({ x, y: y - top });
  return {
    width: layout.graph().width!,
    height: Math.max(...heights) - top + NODE_HEIGHT / 2 + MARGIN,
    nodes: nodes.map((node) => {
      const centre = centreOf(node.path);
      return { ...node, ...lowered(centre), width: columnWidths.get(centre.x)! };
    }),
    edges: edges.map((edge, position) => ({ ...edge, points: routes[position]!.map(lowered) })),
  };
}

function alongSides(centres: readonly Point[], widths: ReadonlyMap<number, number>): Point[] {
  const direction = Math.sign(centres.at(-1)!.x - centres[0]!.x);
  const sides = centres.flatMap(({ x, y }) =>
    [-1, 1].map((side) => ({ x: x + (side * direction * widths.get(x)!) / 2, y })),
  );
  return sides.slice(1, -1);
}
