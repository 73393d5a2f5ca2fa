import dagre from "@dagrejs/dagre";
import type { FolderEdge, FolderGraph, FolderNode } from "../api/replies.js";

// Past these, a picture is a tangle.
const MOST_NODES = 40;
const EDGES_PER_NODE = 1.25;

export const NODE_HEIGHT = 34;
const CHARACTER_WIDTH = 7.3;
const NODE_PADDING = 22;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly (FolderNode & Point & { label: string; width: number })[];
  readonly edges: readonly (FolderEdge & { points: readonly Point[] })[];
}

export function labelOf({ name, kind }: FolderNode): string {
  return kind === "file" ? name : `${name}/`;
}

/** The most connected nodes, each with its strongest edge, and then the strongest of the rest. */
function edgesToDraw({ edges }: FolderGraph): FolderEdge[] {
  const weights = new Map<string, number>();
  for (const { from, to, count } of edges) {
    for (const path of [from, to]) weights.set(path, (weights.get(path) ?? 0) + count);
  }
  const byWeight = [...weights].sort((left, right) => right[1] - left[1]);
  const shown = new Set(byWeight.slice(0, MOST_NODES).map(([path]) => path));
  const candidates = edges
    .filter(({ from, to }) => shown.has(from) && shown.has(to))
    .sort((left, right) => right.count - left.count);
  const drawn = new Set(
    [...shown].flatMap(
      (path) => candidates.find(({ from, to }) => from === path || to === path) ?? [],
    ),
  );
  for (const edge of candidates)
    if (drawn.size < Math.max(12, shown.size * EDGES_PER_NODE)) drawn.add(edge);
  return [...drawn];
}

export function layOut(graph: FolderGraph): Picture {
  const edges = edgesToDraw(graph);
  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const nodes = graph.nodes.filter(({ path }) => linked.has(path));
  // The library keys plain objects by id, which a path such as `constructor` would upset.
  const ids = new Map(nodes.map(({ path }, position) => [path, `n${position}`]));
  const widthOf = (node: FolderNode): number =>
    labelOf(node).length * CHARACTER_WIDTH + NODE_PADDING;

  const layout = new dagre.graphlib.Graph();
  layout.setGraph({ rankdir: "LR", nodesep: 12, ranksep: 36, edgesep: 8, marginx: 8, marginy: 8 });
  for (const node of nodes)
    layout.setNode(ids.get(node.path)!, { width: widthOf(node), height: NODE_HEIGHT });
  for (const { from, to } of edges) layout.setEdge(ids.get(from)!, ids.get(to)!, {});
  if (nodes.length > 0) dagre.layout(layout);

  const { width = 0, height = 0 } = layout.graph() as { width?: number; height?: number };
  return {
    width,
    height,
    nodes: nodes.map((node) => {
      const { x, y } = layout.node(ids.get(node.path)!) as Point;
      return { ...node, x, y, label: labelOf(node), width: widthOf(node) };
    }),
    edges: edges.map((edge) => {
      const { points } = layout.edge(ids.get(edge.from)!, ids.get(edge.to)!) as { points: Point[] };
      return { ...edge, points };
    }),
  };
}
