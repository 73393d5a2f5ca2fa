import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Code } from "../../engine/section/pipeline.js";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import { BackgroundIndex } from "../../local/background.js";
import { type LocalRepository, openLocalRepository } from "../../local/open.js";
import { MadebookError } from "../../model/errors.js";
import type { Warning } from "../../model/warnings.js";
import type { Settings } from "../../platform/settings/settings.js";

/** An index that only has to catch up gets this long, however little the call wants to wait. */
const CATCH_UP_MILLISECONDS = 5_000;
const POLL_MILLISECONDS = 25;

type Opened = Code<LocalRepository>;

/** Opens the indexes that `madebook select` keeps. It opens each once, so it stands for one moment. */
export class WorkingTrees {
  readonly #opened = new Map<string, Opened>();

  constructor(private readonly settings: Settings) {}

  async open(root: string, waitMilliseconds: number): Promise<Opened> {
    const code = this.#opened.get(root) ?? (await this.#index(root, waitMilliseconds));
    if (code.warnings[0]?.kind !== "still-indexing") this.#opened.set(root, code);
    return code;
  }

  async #index(root: string, waitMilliseconds: number): Promise<Opened> {
    const { settings } = this;
    const deadline = Date.now() + waitMilliseconds;
    const repository = withoutSecrets(basename(root));
    const background = new BackgroundIndex(root, settings);
    if (background.isFirst()) background.start();
    while (background.isRunning()) {
      if (Date.now() >= deadline) return noCode({ kind: "still-indexing", repository });
      await sleep(POLL_MILLISECONDS);
    }
    const cause = background.takeFailure();
    if (cause !== undefined) return noCode({ kind: "index-failed", repository, cause });

    const patience = new AbortController();
    const { signal } = patience;
    const left = Math.max(deadline - Date.now(), CATCH_UP_MILLISECONDS);
    const timer = setTimeout(() => patience.abort(), left);
    try {
      const opened = await openLocalRepository({ location: root, settings, signal });
      return { repositories: [{ ...opened, isWorkingTree: true }], warnings: [] };
    } catch (error) {
      if (signal.aborted) {
        background.start();
        return noCode({ kind: "still-indexing", repository });
      }
      if (!(error instanceof MadebookError)) throw error;
      return noCode({ kind: "index-failed", repository, cause: error.message });
    } finally {
      clearTimeout(timer);
    }
  }
}

/** The rules hold without the code, so the call goes on. */
function noCode(warning: Warning): Opened {
  return { repositories: [], warnings: [warning] };
}
