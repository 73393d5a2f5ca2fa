import { isAbsolute, relative, sep } from "node:path";
import { impactIn, referencesIn, symbolImpactIn } from "../engine/between/alone.js";
import { moduleGraph } from "../engine/graph/edges.js";
import { gapsInGraph } from "../engine/graph/gaps.js";
import { mermaidOf } from "../engine/graph/mermaid.js";
import { listFiles, summarize } from "../engine/indexing/summary.js";
import { checkedDigest } from "../engine/manifests/checked-digest.js";
import type { SelectionRules } from "../engine/selection/select.js";
import type { Location } from "../engine/sources/location.js";
import type { Impact, SymbolImpact } from "../model/answers.js";
import type { RepositoryIndex } from "../model/repository-index.js";
import type { FileList, Repository, AskedSymbol } from "./api.js";
import type { LocalRepository } from "./open.js";

/** The public face of an open repository. The command and the library both answer through it. */
export function repositoryOf(local: LocalRepository, rules: SelectionRules): Repository {
  const { name, branch, index, run, location } = local;
  const { commit, uncommitted } = index;
  const inside = (path: string): string => pathInSource(location, path);
  function impact(paths: readonly string[]): Impact;
  function impact(symbol: AskedSymbol): SymbolImpact;
  function impact(asked: readonly string[] | AskedSymbol): Impact {
    if (!("symbol" in asked)) return impactIn(index, asked.map(inside));
    return symbolImpactIn(index, asked.symbol, asked.file && inside(asked.file));
  }
  return {
    name,
    commit,
    branch,
    uncommitted,
    summary: () => summarize(run),
    async select(task = "", options = {}) {
      const { selectFrom } = await import("./select.js");
      return selectFrom(local, task, { ...options, files: options.files?.map(inside) }, rules);
    },
    graph: () => ({ commit, ...moduleGraph(index), ...gapsInGraph(index) }),
    mermaid: (path = "") => mermaidOf(index, inside(path)),
    files: () => fileListOf(index),
    impact,
    refs: (symbol, { file } = {}) => referencesIn(index, symbol, file && inside(file)),
  };
}

/** Editors and agents give absolute paths. */
function pathInSource(location: Location, path: string): string {
  if (location.protocol !== "file" || !isAbsolute(path)) return path;
  const inside = relative(location.path, path).replaceAll(sep, "/");
  return inside.split("/")[0] === ".." ? path : inside || ".";
}

function fileListOf(index: RepositoryIndex): FileList {
  const { files, skipped } = listFiles(index);
  return {
    commit: index.commit,
    files: files.map(({ path, language, bytes, lines, utf8, redactions, ...file }) => {
      const problem = file.manifestFormat && checkedDigest(index, index.fileAt(path)!)?.problem;
      return {
        ...{ path, language, bytes, lines, utf8, redactions },
        ...(file.degraded && { degraded: file.degraded }),
        ...(problem && { problem }),
      };
    }),
    skipped: skipped.map(({ path, reason }) => ({ path, reason })),
  };
}
