import { compareWithBase, mergeBaseOf } from "../engine/changes/compare.js";
import { ParserPool } from "../engine/indexing/parser-pool.js";
import { errorWithoutSecrets } from "../engine/secrets/typed.js";
import { parseLocation } from "../engine/sources/location.js";
import { openGitSource } from "../engine/sources/open.js";
import { FETCH_HISTORY } from "../engine/sources/past.js";
import type { Source } from "../engine/sources/source.js";
import type { Comparison } from "../model/changes.js";
import { MadebookError } from "../model/errors.js";
import { explainHomeFailure, prepareHome } from "./home.js";
import { type LocalRequest, openLocalRepository } from "./open.js";
import { SourceFolder } from "./source-folder.js";

export interface CompareRequest extends LocalRequest {
  /** A branch, tag or commit. The change is what came after the merge base with it. */
  readonly base: string;
}

/** What a folder's files on disk, or its `ref`, have changed since they parted from `base`. */
export async function compareLocal(request: CompareRequest): Promise<Comparison> {
  return (await compareWithTip(request, await openBase(request))).comparison;
}

/** A checkout for CI often has `origin/main` and no `main`. */
export async function openBase({
  location,
  base,
  settings,
  signal,
}: CompareRequest): Promise<Source> {
  const isUnknown = (error: unknown): error is MadebookError =>
    error instanceof MadebookError && error.code === "unknown-ref";
  try {
    prepareHome(settings.home);
    const parsed = parseLocation(location);
    const { cacheFolder } = SourceFolder.of(settings.home, parsed);
    const open = (ref: string): Promise<Source> =>
      openGitSource({ location, ref, cacheFolder, userSettings: true, signal });
    return await open(base).catch((error: unknown) => {
      if (!isUnknown(error) || parsed.protocol !== "file" || base === "") throw error;
      return open(`refs/remotes/origin/${base}`).catch(() => {
        const advice = `A shallow or single-branch clone may lack it. ${FETCH_HISTORY}`;
        throw new MadebookError("unknown-ref", `${error.message} ${advice}`);
      });
    });
  } catch (error) {
    throw errorWithoutSecrets(explainHomeFailure(settings.home, error));
  }
}

export async function compareWithTip(
  request: LocalRequest,
  tip: Source,
): Promise<{ comparison: Comparison; branch: string | null }> {
  const { settings, signal } = request;
  const pool = new ParserPool();
  try {
    const { source, run } = await openLocalRepository({ ...request, pool });
    const base = await mergeBaseOf(source, commitOf(tip));
    const job = { source, snapshot: run.snapshot, base, pool, settings, signal };
    return { comparison: await compareWithBase(job), branch: source.branch };
  } catch (error) {
    throw errorWithoutSecrets(error);
  } finally {
    pool.close();
  }
}

function commitOf({ commit }: Source): string {
  if (commit !== null) return commit;
  throw new MadebookError(
    "unknown-ref",
    "The base has no commits, so nothing can be compared with it.",
  );
}
