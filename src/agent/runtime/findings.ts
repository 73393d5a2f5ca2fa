// What a session has changed in one working tree, file by file.
import type { Comparison, SymbolChange } from "../../model/changes.js";
import { messageOf } from "../../model/errors.js";
import { GONE, shortMark } from "../../protocol/sessions/checkout-marks.js";
import { footprintOf } from "../../protocol/sessions/compared.js";
import type { ChangedFile } from "../../protocol/sessions/inputs.js";
import type { Footprint } from "../../protocol/sessions/state.js";
import type { Copy, Earlier } from "../../server/in-process/comparer.js";
import { type History, forkOf, mergeTips, versionsAt } from "./origins.js";
import { describeChanges, git, idsOnDisk } from "./worktree.js";

/** A file that was uncommitted when the conversation began. A deleted one has no id. */
export interface Inherited {
  readonly id: string | undefined;
  readonly copy: Copy | undefined;
}

export interface Finding extends Omit<Required<Footprint>, "files"> {
  readonly file: ChangedFile;
  readonly id: string;
}

export interface Findings {
  readonly byPath: Map<string, Finding>;
  readonly compared: boolean;
  readonly gap: string | undefined;
}

export interface Survey {
  readonly root: string;
  readonly history: History;
  readonly inherited: ReadonlyMap<string, Inherited>;
  /** A private folder. */
  readonly scratch: string;
  compare(earlier: ReadonlyMap<string, Earlier | undefined>): Promise<Comparison>;
  doNotUse(): Promise<readonly string[]>;
}

export const NO_GIT = "The folder is no git checkout, so its files have no earlier versions.";

const UNCHANGED = { change_kind: "modified", lines_added: 0, lines_removed: 0 } as const;

export function isChange({ file }: Finding): boolean {
  return file.change_kind !== "modified" || file.lines_added !== 0 || file.lines_removed !== 0;
}

/** If the comparison fails, git still tells which files have changed, and by how many lines. */
export async function findChanges(survey: Survey, paths: readonly string[]): Promise<Findings> {
  const { root, history, inherited } = survey;
  const ids = idsOnDisk(root, paths);
  const isGit = git(root, "rev-parse", "--git-dir") !== undefined;
  const forked = versionsAt(root, forkOf(root, history.base) ?? history.base, new Set(paths));
  const earlier = isGit
    ? earlierVersions(survey, paths, ids, forked)
    : new Map(paths.map((path) => [path, undefined]));
  const byPath = new Map<string, Finding>();
  const put = (file: ChangedFile): void => {
    const id = shortMark(ids.get(file.path) ?? GONE);
    byPath.set(file.path, {
      file,
      id,
      symbols: [],
      dependencies: [],
      imports: [],
      names: [],
      secrets: [],
    });
  };
  for (const path of paths) put({ path, ...UNCHANGED });
  if (earlier.size === 0) return { byPath, compared: true, gap: undefined };
  describeChanges(root, [...earlier.keys()], history.tips.at(-1) ?? history.base).forEach(put);
  if (!isGit) return { byPath, compared: false, gap: NO_GIT };

  const change = await survey
    .compare(earlier)
    .then((first) => withoutMended(survey, first, earlier, forked))
    .catch(messageOf);
  if (typeof change === "string") return { byPath, compared: false, gap: change };
  const hasNames = change.names_used.length + change.symbols.length > 0;
  const { files, ...found } = footprintOf(change, hasNames ? await survey.doNotUse() : []);
  for (const { path, previous_path, change_kind, lines_added, lines_removed } of files) {
    if (previous_path !== undefined && byPath.has(previous_path))
      put({ path: previous_path, ...UNCHANGED });
    if (byPath.has(path)) put({ path, change_kind, previous_path, lines_added, lines_removed });
  }
  const renamed = new Map(files.map(({ path, previous_path }) => [previous_path, path]));
  const at = (path = ""): Finding | undefined => byPath.get(renamed.get(path) ?? path);
  for (const each of found.symbols) at(each.path)?.symbols.push(each);
  for (const each of found.dependencies) at(each.manifest_path)?.dependencies.push(each);
  for (const each of found.imports) at(each.path)?.imports.push(each);
  for (const each of found.names) at(each.path)?.names.push(each);
  for (const each of found.secrets) at(each.path)?.secrets.push(each);
  // A copy has masks in place of its secrets, so only their number tells whether one is new.
  for (const [path, { id, copy }] of inherited) {
    const secrets = byPath.get(path)?.secrets ?? [];
    const isOld =
      secrets[0]?.kind === "file" ? id !== undefined : secrets.length <= (copy?.redactions ?? 0);
    if (isOld) secrets.length = 0;
  }
  return { byPath, compared: true, gap: change.warnings.join(" ") || undefined };
}

/** To restore a contract that the branch had broken before the session is no change of it. */
async function withoutMended(
  survey: Survey,
  change: Comparison,
  earlier: ReadonlyMap<string, Earlier | undefined>,
  forked: ReadonlyMap<string, Earlier>,
): Promise<Comparison> {
  const mayBeMended = ({ path, contract_changed }: SymbolChange): boolean =>
    contract_changed &&
    forked.has(path) &&
    earlier.has(path) &&
    earlier.get(path)?.id !== forked.get(path)?.id;
  const paths = change.symbols.filter(mayBeMended).map(({ path }) => path);
  if (paths.length === 0) return change;
  const whole = await survey.compare(new Map(paths.map((path) => [path, forked.get(path)])));
  if (whole.warnings.length > 0) return change;
  const differing = new Set(
    whole.symbols.flatMap(({ path, symbol, renamed_to, change_kind }) =>
      change_kind === "modified" ? [] : [`${path}\0${symbol}`, `${path}\0${renamed_to}`],
    ),
  );
  const stands = ({ path, symbol, renamed_to = symbol }: SymbolChange): boolean =>
    differing.has(`${path}\0${symbol}`) || differing.has(`${path}\0${renamed_to}`);
  return {
    ...change,
    symbols: change.symbols.filter((each) => !mayBeMended(each) || stands(each)),
  };
}

/** Leaves out the files that are as they were found, or are back as the base branch has them. */
function earlierVersions(
  { root, history, inherited, scratch }: Survey,
  paths: readonly string[],
  ids: ReadonlyMap<string, string>,
  forked: ReadonlyMap<string, Earlier>,
): Map<string, Earlier | undefined> {
  const wanted = new Set(paths);
  const committed = versionsAt(root, history.base, wanted);
  const found = new Map(committed);
  for (const [path, { id, copy }] of inherited) {
    if (id === undefined) found.delete(path);
    else if (copy) found.set(path, { kind: "file", id, bytes: Buffer.from(copy.text) });
  }
  mergeTips(root, history, wanted, [committed, found], scratch);
  const isAsBefore = (path: string): boolean =>
    [
      forked.get(path),
      committed.get(path),
      found.get(path),
      ...(inherited.has(path) ? [inherited.get(path)] : []),
    ].some((version) => version?.id === ids.get(path));
  return new Map(paths.filter((path) => !isAsBefore(path)).map((path) => [path, found.get(path)]));
}
