import type { FileId } from "../../../model/files.js";
import type { LanguageId } from "../../../model/languages.js";
import { code } from "../../../model/wording.js";
import { citeImport } from "../imports.js";
import type { Proposal } from "../proposal.js";
import type { Survey } from "../survey.js";

/** Where a module runs as it is loaded. Elsewhere, files that use each other are ordinary. */
const LOAD_ORDER_MATTERS = new Set<LanguageId>([
  "typescript",
  "tsx",
  "javascript",
  "vue",
  "svelte",
  "python",
]);
const MOST_TANGLES = 12;
const MOST_CYCLES = 2;
const LONGEST_CYCLE = 8;

/** By file, the files that it leads to. */
type Graph = readonly (readonly FileId[])[];

/** One short cycle out of each of the largest tangles of imports. Type-only and lazy ones do no harm. */
export async function detectCycles(survey: Survey): Promise<Proposal[]> {
  const { index } = survey;
  const takesPart = new Uint8Array(index.files.length);
  for (const id of survey.sources) {
    if (LOAD_ORDER_MATTERS.has(index.files[id]!.language)) takesPart[id] = 1;
  }
  const importsOf = (from: FileId): FileId[] =>
    index
      .linksFrom(from)
      .filter(({ kind, reach }) => reach === "direct" && (kind === "import" || kind === "require"))
      .map(({ file }) => file)
      .filter((to) => to !== from && takesPart[to]);
  const graph = index.files.map((_, file) => (takesPart[file] ? importsOf(file) : []));

  const cycles = tanglesOf(graph)
    .sort((left, right) => right.length - left.length)
    .slice(0, MOST_TANGLES)
    .map((tangle) =>
      shortestCycle(
        graph,
        tangle.reduce((least, file) => Math.min(least, file)),
      ),
    )
    .filter((cycle) => cycle.length <= LONGEST_CYCLE);
  const documents = await survey.read(cycles.flat().map((file) => survey.pathOf(file)));

  return cycles
    .flatMap((cycle) => {
      const paths = cycle.map((file) => survey.pathOf(file));
      const evidence = paths.flatMap((path, at) => {
        const document = documents.get(path);
        return document ? citeImport(survey, document, cycle[(at + 1) % cycle.length]!) : [];
      });
      // An import inside a function is how Python breaks a cycle.
      const isBroken = evidence.some(
        ({ path, line }) =>
          path.endsWith(".py") && /^\s/.test(documents.get(path)!.lines[line - 1]!),
      );
      if (isBroken) return [];
      const text = `There is an import cycle: ${[...paths, paths[0]!].map(code).join(" → ")}`;
      return {
        key: `cycle ${paths[0]}`,
        part: "architecture",
        category: null,
        usefulness: "layout",
        text,
        evidence,
      } as const;
    })
    .slice(0, MOST_CYCLES);
}

/** The strongly connected components of more than one file, by Kosaraju's two passes. */
function tanglesOf(graph: Graph): FileId[][] {
  const importers = graph.map((): FileId[] => []);
  graph.forEach((targets, from) => targets.forEach((to) => importers[to]!.push(from)));

  const visited = new Uint8Array(graph.length);
  const finished = graph.flatMap((_, file) => finishOrder(graph, file, visited));
  visited.fill(0);
  return finished
    .reverse()
    .map((file) => finishOrder(importers, file, visited))
    .filter((component) => component.length > 1);
}

function finishOrder(graph: Graph, start: FileId, visited: Uint8Array): FileId[] {
  if (visited[start]) return [];
  visited[start] = 1;
  const order: FileId[] = [];
  const stack = [{ file: start, next: 0 }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const to = graph[top.file]![top.next++];
    if (to === undefined) {
      order.push(stack.pop()!.file);
    } else if (!visited[to]) {
      visited[to] = 1;
      stack.push({ file: to, next: 0 });
    }
  }
  return order;
}

function shortestCycle(graph: Graph, start: FileId): FileId[] {
  const cameFrom = new Map([[start, start]]);
  for (const file of cameFrom.keys()) {
    for (const to of graph[file]!) {
      if (!cameFrom.has(to)) cameFrom.set(to, file);
      if (to !== start) continue;
      const cycle = [file];
      while (cycle.at(-1) !== start) cycle.push(cameFrom.get(cycle.at(-1)!)!);
      return cycle.reverse();
    }
  }
  return [];
}
