import { compareWithBase, mergeBaseOf } from "../engine/changes/compare.js";
import { ParserPool } from "../engine/indexing/parser-pool.js";
import { errorWithoutSecrets } from "../engine/secrets/typed.js";
import { openGitSource } from "../engine/sources/open.js";
import type { Comparison } from "../model/changes.js";
import { type LocalRequest, openLocalRepository } from "./open.js";
import { SourceFolder } from "./source-folder.js";

export interface CompareRequest extends LocalRequest {
  /** A branch, tag or commit. The change is what came after the merge base with it. */
  readonly base: string;
}

/** What a folder's files on disk, or its `ref`, have changed since they parted from `base`. */
export async function compareLocal(request: CompareRequest): Promise<Comparison> {
  const { settings, signal } = request;
  const pool = new ParserPool();
  try {
    const { source, run, location } = await openLocalRepository({ ...request, pool });
    const { cacheFolder } = SourceFolder.of(settings.home, location);
    const access = { location: request.location, cacheFolder, userSettings: true, signal };
    const tip = await openGitSource({ ...access, ref: request.base });
    const base = await mergeBaseOf(source, tip.commit!);
    return await compareWithBase({ source, snapshot: run.snapshot, base, pool, settings, signal });
  } catch (error) {
    throw errorWithoutSecrets(error);
  } finally {
    pool.close();
  }
}
