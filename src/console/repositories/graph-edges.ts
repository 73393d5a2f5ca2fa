import type { FolderEdge } from "../api/replies.js";

// Past these, a picture is a tangle, or a fan as tall as several screens.
const MOST_EDGES_ON_A_SIDE = 8;
const EDGES_PER_NODE = 1.2;
const ALWAYS_DRAWN = 12;

export interface DrawnEdge extends FolderEdge {
  /** How many imports run the other way. */
  readonly back: number;
}

/** Two that import each other share one edge, which points the way that most imports run. */
function merged(edges: readonly FolderEdge[]): DrawnEdge[] {
  const byPair = new Map<string, DrawnEdge>();
  for (const edge of edges.toSorted((left, right) => right.count - left.count)) {
    const pair = JSON.stringify([edge.from, edge.to].sort());
    const stronger = byPair.get(pair);
    byPair.set(pair, stronger ? { ...stronger, back: edge.count } : { ...edge, back: 0 });
  }
  return [...byPair.values()];
}

function mostConnected(edges: readonly FolderEdge[], most: number): Set<string> {
  const weights = new Map<string, number>();
  for (const { from, to, count } of edges) {
    for (const path of [from, to]) weights.set(path, (weights.get(path) ?? 0) + count);
  }
  const byWeight = [...weights].sort((left, right) => right[1] - left[1]);
  return new Set(byWeight.slice(0, most).map(([path]) => path));
}

/** The most connected nodes, each with its strongest edge, and then the strongest of the rest. */
export function edgesToDraw(edges: readonly FolderEdge[], mostNodes: number): DrawnEdge[] {
  const shown = mostConnected(edges, mostNodes);
  const candidates = merged(edges.filter(({ from, to }) => shown.has(from) && shown.has(to)));
  const drawn: DrawnEdge[] = [];
  const hasRoom = (edge: DrawnEdge): boolean =>
    (["from", "to"] as const).every(
      (side) => drawn.filter((each) => each[side] === edge[side]).length < MOST_EDGES_ON_A_SIDE,
    );

  for (const path of shown) {
    const own = candidates.filter(({ from, to }) => from === path || to === path);
    const strongest = own.find((edge) => drawn.includes(edge) || hasRoom(edge));
    if (strongest && !drawn.includes(strongest)) drawn.push(strongest);
  }
  const most = Math.max(ALWAYS_DRAWN, shown.size * EDGES_PER_NODE);
  for (const edge of candidates) {
    if (drawn.length < most && !drawn.includes(edge) && hasRoom(edge)) drawn.push(edge);
  }
  return drawn;
}
