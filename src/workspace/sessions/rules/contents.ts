// Whether a report or a push brings new source, or only the content that is known already.
import { roleOf } from "../../../model/file-roles.js";
import { LANGUAGES, languageOf } from "../../../model/languages.js";
import type { ChangedFile } from "../../../protocol/sessions/inputs.js";
import { isUnchanged } from "./footprint.js";

/** Paths, each with the start of its blob id. */
export type Contents = readonly (readonly [path: string, id: string])[];

/** A report over plain HTTP has no ids, and a file that is not indexed has none in a push. */
export const UNKNOWN = "";

interface Learned {
  readonly contents: Contents;
  readonly isSourceNew: boolean;
}

/** Code in a folder of docs is still code. */
export function isSource(path: string): boolean {
  const { category } = LANGUAGES[languageOf(path)];
  return category === "code" || !["docs", "changelog"].includes(roleOf(path));
}

export function afterReport(
  known: Contents,
  files: readonly Pick<ChangedFile, "path">[],
  given: Contents,
): Learned {
  const [contents, ids] = [new Map(known), new Map(given)];
  const changed = files.filter((file) => {
    const [before, id = UNKNOWN] = [contents.get(file.path), ids.get(file.path)];
    if (isUnchanged(file) && (id !== UNKNOWN || before === undefined))
      return contents.delete(file.path);
    contents.set(file.path, id);
    return id === UNKNOWN || id !== before;
  });
  return { contents: [...contents], isSourceNew: changed.some(({ path }) => isSource(path)) };
}

/** A first push also holds what the branch had before the session. Hooks tell the two apart. */
export function afterPush(
  known: Contents,
  earlier: Contents | undefined,
  pushed: Contents,
  hasHooks: boolean,
): Learned {
  const [contents, before, after] = [new Map(known), new Map(earlier), new Map(pushed)];
  const changed = [...before.keys()].filter((path) => !after.has(path) && contents.delete(path));
  for (const [path, id] of pushed) {
    const held = contents.get(path);
    if (id === UNKNOWN || id === before.get(path) || id === held) continue;
    if (held === undefined && earlier === undefined && hasHooks) continue;
    if (held !== UNKNOWN) changed.push(path);
    contents.set(path, id);
  }
  return { contents: [...contents], isSourceNew: changed.some(isSource) };
}

/** The paths that the session is known to have edited beyond what was pushed. */
export function aheadOf(known: Contents, ...pushes: Contents[]): Set<string> {
  const ids = pushes.map((each) => new Map(each));
  const isPushed = (path: string, id: string): boolean =>
    id === UNKNOWN || ids.some((each) => each.get(path) === id || each.get(path) === UNKNOWN);
  return new Set(known.filter(([path, id]) => !isPushed(path, id)).map(([path]) => path));
}
