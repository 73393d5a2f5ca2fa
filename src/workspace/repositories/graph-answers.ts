// The questions about a repository's graph and symbols, as computations. It is the first of the code's.
import { crossingsOf } from "../../engine/between/file-links.js";
import { impactAmong, symbolImpactAmong } from "../../engine/between/impact.js";
import { Links } from "../../engine/between/links.js";
import { referencesAmong } from "../../engine/between/references.js";
import { type Surface, surfaceOf } from "../../engine/between/surface.js";
import { fileLinks } from "../../engine/graph/file-links.js";
import { folderGraph } from "../../engine/graph/folder-graph.js";
import { gapsInGraph } from "../../engine/graph/gaps.js";
import type { Code } from "../../engine/section/pipeline.js";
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

export function surfaceAnswer(code: Code): Surface {
  return surfaceOf(indexIn(code));
}

export function linksAnswer(
  { repositories }: Code,
  path: string,
): ReturnType<typeof fileLinks> & Omit<ReturnType<typeof crossingsOf>, "warnings"> {
  const home = repositories[0]!;
  const own = fileLinks(home.index, path);
  const crossings = crossingsOf(new Links(repositories), home, home.index.fileAt(own.path)!);
  return { ...own, ...crossings, warnings: [...own.warnings, ...crossings.warnings] };
}

export function impactAnswer(
  { repositories }: Code,
  { files, symbol, file }: PartOf<"POST /repositories/:id/impact", "body", "output">,
): ReturnType<typeof impactAmong | typeof symbolImpactAmong> {
  const [links, home] = [new Links(repositories), repositories[0]!];
  return symbol === undefined
    ? impactAmong(links, home, files)
    : symbolImpactAmong(links, home, symbol, file);
}

export function refsAnswer(
  { repositories }: Code,
  { symbol, file }: PartOf<"POST /repositories/:id/refs", "body", "output">,
): ReturnType<typeof referencesAmong> {
  return referencesAmong(new Links(repositories), repositories[0]!, symbol, file);
}
