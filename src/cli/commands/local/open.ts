import { letHeapGrow, tuneEngineForShortRun } from "../../../engine/indexing/engine.js";
import { MUCH_WORK } from "../../../engine/indexing/parser-pool.js";
import { summarize } from "../../../engine/indexing/summary.js";
import type { Progress, Repository } from "../../../local/api.js";
import {
  openLocalRepository,
  type LocalRepository,
  type LocalRequest,
} from "../../../local/open.js";
import { readSettings } from "../../../platform/settings/settings.js";
import { debugLogger } from "../../log.js";
import { printNotice } from "../../output.js";
import { ProgressBar } from "../../progress.js";

export interface SourceFlags {
  readonly ref?: string;
  readonly verbose?: boolean;
  readonly json?: boolean;
  readonly retry?: boolean;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** It brings in all languages, which is better done while git works than before git starts. */
async function faceOf(local: LocalRepository): Promise<Repository> {
  const { repositoryOf } = await import("../../../local/repository.js");
  return repositoryOf(local, readSettings());
}

export async function openRepository(location: string, flags: SourceFlags): Promise<Repository> {
  return faceOf(await openLocal(location, flags));
}

/**
 * For a question that reads only the index. It is asked of the last index while git checks the
 * checkout, which hides 250 ms of git's work on 11,000 files, and asked again if anything changed.
 */
export async function answerOf<Answer>(
  location: string,
  flags: SourceFlags,
  ask: (repository: Repository) => Answer | Promise<Answer>,
): Promise<Answer> {
  const early = new Map<LocalRepository["index"], Promise<Answer>>();
  const local = await openLocal(location, flags, (likely) => {
    const answer = faceOf(likely).then(ask);
    // A failure counts only if this answer is the one that is given.
    answer.catch(() => {});
    early.set(likely.index, answer);
  });
  return early.get(local.index) ?? ask(await faceOf(local));
}

/** Indexes where it must. */
export function openLocal(
  location: string,
  flags: SourceFlags,
  onLikely?: LocalRequest["onLikely"],
): Promise<LocalRepository> {
  return withProgress(location, flags, async (request, log) => {
    const local = await openLocalRepository({ ...request, onLikely });
    log?.debug({ repository: local.name, ...summarize(local.run) }, "indexed");
    const { commit, files, skipped } = local.index;
    if (commit === null && files.length + skipped.length === 0) {
      printNotice(`${local.name} has no commits and no files yet, so its index is empty.`);
    }
    return local;
  });
}

/** Runs work on a source with a progress bar or logs. */
export async function withProgress<Result>(
  location: string,
  flags: SourceFlags,
  work: (request: LocalRequest, log: Awaited<ReturnType<typeof debugLogger>>) => Promise<Result>,
): Promise<Result> {
  const settings = readSettings();
  const log = await debugLogger(flags.verbose ? "debug" : settings.logLevel);
  const bar = log ? undefined : new ProgressBar(process.stderr);
  tuneEngineForShortRun();
  let phase: Progress["phase"] | undefined;
  const onProgress = (progress: Progress): void => {
    if (progress.phase !== phase) log?.debug({ files: progress.total }, progress.phase);
    phase = progress.phase;
    if (progress.total >= MUCH_WORK.files) letHeapGrow();
    bar?.update(progress);
  };

  // A fetch runs outside the terminal's process group, so Ctrl-C has to be passed on to it.
  const stopping = new AbortController();
  const stop = (signal: NodeJS.Signals): void => {
    stopping.abort();
    bar?.stop();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, stop);

  try {
    const { ref, retry } = flags;
    const { signal } = stopping;
    return await work(
      { location, ref, retry, settings, signal, onProgress, onNotice: printNotice },
      log,
    );
  } finally {
    bar?.stop();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}
