import { resolve } from "node:path";
import type { CachedSource, HomeOptions, IndexOptions } from "./local/api.js";
import type { Check, CheckOptions, PruneOptions, PruneResult, Repository } from "./local/api.js";
import { listCachedSources, pruneCachedSources } from "./local/cache.js";
import { openLocalRepository } from "./local/open.js";
import { repositoryOf } from "./local/repository.js";
import { readSettings, type Settings } from "./platform/settings/settings.js";

export type * from "./local/api.js";
export type * from "./model/answers.js";
export type * from "./model/changes.js";
export { MadebookError, type ErrorCode } from "./model/errors.js";

/** Indexes a git URL, a bare repository or a folder. A second call reads only what changed. */
export async function indexRepository(
  source: string,
  options: IndexOptions = {},
): Promise<Repository> {
  const settings = settingsWith(options);
  const local = await openLocalRepository({ ...options, location: source, settings });
  return repositoryOf(local, settings);
}

/** What a source has changed since it parted from `base`, and the rules that this breaks. */
export async function checkChange(source: string, options: CheckOptions): Promise<Check> {
  const { checkLocal } = await import("./local/check.js");
  return checkLocal({ ...options, location: source, settings: settingsWith(options) });
}

/** The sources that have an index on this machine, the most recently used first. */
export function listCache(options: HomeOptions = {}): Promise<CachedSource[]> {
  return Promise.resolve().then(() => listCachedSources(settingsWith(options).home));
}

/** Deletes indexes and cached clones. The sources themselves are never touched. */
export async function pruneCache(options: PruneOptions = {}): Promise<PruneResult> {
  return pruneCachedSources(settingsWith(options).home, options);
}

function settingsWith({ home }: HomeOptions): Settings {
  const settings = readSettings();
  return home === undefined ? settings : { ...settings, home: resolve(home) };
}
