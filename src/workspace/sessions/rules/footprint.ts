import { manifestFormatOf } from "../../../engine/manifests/registry.js";
import { joinPath } from "../../../model/paths.js";
import { Refusal } from "../../../platform/control/refusal.js";
import type { ChangedFile, ChangedSymbol, ReportInput } from "../../../protocol/sessions/inputs.js";
import type { Footprint } from "../../../protocol/sessions/state.js";
import { changesShape } from "../../governance/violations.js";

export const NO_FOOTPRINT: Footprint = { files: [], symbols: [], dependencies: [] };

const MAX_FOOTPRINT_ITEMS = 50_000;

export function sizeOf({ files, symbols, dependencies }: Footprint): number {
  return files.length + symbols.length + dependencies.length;
}

/** Agents write paths as their tools do: absolute, with `./`, or with backslashes. */
export function repositoryPath(typed: string, worktree: string | null): string {
  const path = typed.replaceAll("\\", "/");
  const root = worktree ? `${worktree.replaceAll("\\", "/").replace(/\/$/, "")}/` : undefined;
  const relative = root !== undefined && path.startsWith(root) ? path.slice(root.length) : path;
  if (relative === "" || `${path}/` === root) return ".";
  return joinPath("", relative) || relative;
}

export function changesIn(report: ReportInput, worktree: string | null): Footprint {
  const tidy = (path: string | undefined): string | undefined =>
    path && repositoryPath(path, worktree);
  return {
    files: (report.files ?? []).map((file) => ({
      ...file,
      path: tidy(file.path)!,
      ...(file.previous_path && { previous_path: tidy(file.previous_path) }),
    })),
    symbols: (report.symbols ?? []).map((symbol) => ({ ...symbol, path: tidy(symbol.path) })),
    dependencies: (report.dependencies_added ?? []).map((dependency) => ({
      ...dependency,
      manifest_path: tidy(dependency.manifest_path),
    })),
  };
}

/**
 * Adds one of the model's reports. A file that is back as it was leaves the footprint with all that was in it.
 * `toFix` names the symbols and dependencies that the agent was told to take out: they leave when
 * the agent itself reports their file again without them.
 */
export function extendFootprint(
  before: Footprint,
  changes: Footprint,
  toFix: ReadonlySet<string>,
): Footprint {
  const files = new Map(before.files.map((file) => [file.path, file]));
  const restored = new Set<string | undefined>();
  for (const file of changes.files) {
    const earlier = files.get(file.path);
    if (isRestored(earlier, file)) {
      files.delete(file.path);
      restored.add(file.path);
    } else {
      const isStillNew = earlier?.change_kind === "added";
      files.set(file.path, { ...earlier, ...file, ...(isStillNew && { change_kind: "added" }) });
    }
  }

  const revisited = new Set(changes.files.map((file) => file.path));
  const unplaced = revisitsUnplaced(before, [...revisited]);
  const remains = (name: string, path: string | undefined, kind: keyof Unplaced): boolean => {
    const isRevisited = path === undefined ? unplaced[kind] : revisited.has(path);
    return !restored.has(path) && !(isRevisited && toFix.has(name));
  };
  const dependencies = [
    ...before.dependencies.filter(({ name, manifest_path }) =>
      remains(name, manifest_path, "dependency"),
    ),
    ...changes.dependencies,
  ].map((added) => [`${added.manifest_path}\0${added.name}`, added] as const);

  const after = {
    imports: before.imports?.filter(({ name, path }) => remains(name, path, "symbol")),
    names: before.names?.filter(({ name, path }) => remains(name, path, "symbol")),
    secrets: before.secrets?.filter(({ path }) => remains(path, path, "symbol")),
    files: [...files.values()],
    symbols: mergeSymbols(
      before.symbols.filter(({ symbol, path }) => remains(symbol, path, "symbol")),
      changes.symbols,
      before.symbols,
    ),
    dependencies: [...new Map(dependencies).values()],
  };
  return withinLimit(after);
}

export function withinLimit(after: Footprint): Footprint {
  if (sizeOf(after) > MAX_FOOTPRINT_ITEMS) {
    const message = `A session holds at most ${MAX_FOOTPRINT_ITEMS} changed files, symbols and dependencies. End it and start another.`;
    throw new Refusal("invalid", message);
  }
  return after;
}

interface Unplaced {
  readonly symbol: boolean;
  readonly dependency: boolean;
}

/** Whether `paths` go back to where a symbol or a dependency that came without a path can be. */
function revisitsUnplaced(before: Footprint, paths: readonly string[]): Unplaced {
  const isManifest = (path: string): boolean => manifestFormatOf(path) !== undefined;
  const earlier = new Set(before.files.map(({ path }) => path));
  const symbol = paths.some((path) => earlier.size === 0 || earlier.has(path));
  const dependency = paths.some(isManifest) || (symbol && ![...earlier].some(isManifest));
  return { symbol, dependency };
}

export function isUnchanged(file: Partial<ChangedFile>): boolean {
  return file.change_kind === "modified" && file.lines_added === 0 && file.lines_removed === 0;
}

/** A model's zeros in a first report mean that it did not count. */
export function isRestored(earlier: ChangedFile | undefined, file: ChangedFile): boolean {
  if (earlier?.change_kind === "added" && file.change_kind === "deleted") return true;
  return earlier !== undefined && isUnchanged(file);
}

function symbolKey({ path, symbol }: ChangedSymbol): string {
  return `${path}\0${symbol}`;
}

function mergeSymbols(
  kept: readonly ChangedSymbol[],
  reported: readonly ChangedSymbol[],
  all: readonly ChangedSymbol[],
): ChangedSymbol[] {
  const symbols = new Map(kept.map((symbol) => [symbolKey(symbol), symbol]));
  const added = new Set(all.filter((symbol) => symbol.change_kind === "added").map(symbolKey));
  for (const symbol of reported) {
    const key = symbolKey(symbol);
    const earlier = symbols.get(key);
    // A later edit of the body does not undo a change of shape.
    const keepsShapeChange = earlier && changesShape(earlier) && !changesShape(symbol);
    const isStillNew = added.has(key) && symbol.change_kind === "modified";
    if (added.has(key) && symbol.change_kind === "removed") symbols.delete(key);
    else if (isStillNew) symbols.set(key, { ...symbol, change_kind: "added" });
    else if (!keepsShapeChange) symbols.set(key, symbol);
  }
  return [...symbols.values()];
}
