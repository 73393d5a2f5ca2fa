// The questions about one repository's graph and symbols, as computations.
import { fileLinks } from "../../engine/graph/file-links.js";
import { folderGraph } from "../../engine/graph/folder-graph.js";
import { gapsInGraph } from "../../engine/graph/gaps.js";
import { impactOf } from "../../engine/graph/impact.js";
import type { Code } from "../../engine/section/pipeline.js";
import { impactOfSymbol } from "../../engine/symbols/impact.js";
import { referencesTo } from "../../engine/symbols/references.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import type { PartOf } from "../../protocol/endpoints.js";

function indexIn({ repositories }: Code): RepositoryIndex {
  return repositories[0]!.index;
}

export function graphAnswer(
  code: Code,
  { folder }: PartOf<"GET /repositories/:id/graph", "query", "output">,
): ReturnType<typeof folderGraph> & ReturnType<typeof gapsInGraph> {
  return { ...folderGraph(indexIn(code), folder), ...gapsInGraph(indexIn(code)) };
}

export function linksAnswer(code: Code, path: string): ReturnType<typeof fileLinks> {
  return fileLinks(indexIn(code), path);
}

export function impactAnswer(
  code: Code,
  { files, symbol, file }: PartOf<"POST /repositories/:id/impact", "body", "output">,
): ReturnType<typeof impactOf | typeof impactOfSymbol> {
  return symbol === undefined
    ? impactOf(indexIn(code), files)
    : impactOfSymbol(indexIn(code), symbol, file);
}

export function refsAnswer(
  code: Code,
  { symbol, file }: PartOf<"POST /repositories/:id/refs", "body", "output">,
): ReturnType<typeof referencesTo> {
  return referencesTo(indexIn(code), symbol, file);
}
