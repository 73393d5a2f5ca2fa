// The comparison for the hooks. It runs beside the agent, with a server too: only the checkout has
// what is not pushed.
import { compareChanges } from "../../engine/changes/compare.js";
import { admit } from "../../engine/indexing/admission.js";
import { ParserPool } from "../../engine/indexing/parser-pool.js";
import { listingRulesOf } from "../../engine/indexing/rules.js";
import { isSecretUnlessGuide } from "../../engine/secrets/names.js";
import { blobIdOf } from "../../engine/sources/folder/disk.js";
import type { TreeEntry } from "../../engine/sources/git/tree.js";
import { openSource } from "../../engine/sources/open.js";
import type { FileContent, PathChange, Source } from "../../engine/sources/source.js";
import { BackgroundIndex } from "../../local/background.js";
import { prepareHome } from "../../local/home.js";
import { SourceFolder } from "../../local/source-folder.js";
import { parseLocation } from "../../engine/sources/location.js";
import type { Comparison } from "../../model/changes.js";
import { MadebookError } from "../../model/errors.js";
import { languageOf } from "../../model/languages.js";
import type { Settings } from "../../platform/settings/settings.js";
import { WorkingTrees } from "./working-trees.js";

/** A file as it would be without the session. One that is in no commit brings its bytes. */
export interface Earlier extends TreeEntry {
  readonly bytes?: Uint8Array;
}

/** An uncommitted file as the gate lets it through. */
export interface Copy {
  readonly text: string;
  readonly redactions: number;
}

/** The gate reads about this much in half a second, which a conversation's start can spare. */
const MOST_COPIED_BYTES = 2_000_000;

export class Comparer {
  constructor(private readonly settings: Settings) {}

  /** So that the end of the first turn need not wait for it. */
  startFirstIndex(root: string): void {
    const background = new BackgroundIndex(root, this.settings);
    if (background.isFirst()) background.start();
  }

  /** Copies of the uncommitted files that an index would hold, as far as there is room. */
  async copyUncommitted(root: string): Promise<Map<string, Copy>> {
    const { home, limits } = this.settings;
    prepareHome(home);
    const { cacheFolder } = SourceFolder.of(home, parseLocation(root));
    const source = await openSource({ location: root, cacheFolder, userSettings: true });
    const changes = await this.#changesSince(source, source.commit ?? undefined);
    const files = changes
      .toSorted((left, right) => Number(!left.before) - Number(!right.before))
      .flatMap(({ path, after, exclusion }) =>
        after?.kind === "file" && !exclusion && !isSecretUnlessGuide(path)
          ? { path, blob: after.id }
          : [],
      );
    const copies = new Map<string, Copy>();
    let room = MOST_COPIED_BYTES;
    for await (const read of source.read(files, limits.fileBytes)) {
      if (read.kind !== "bytes") continue;
      if ((room -= read.bytes.length) < 0) break;
      const admission = admit(read.bytes, languageOf(read.file.path));
      if (admission.kind === "skipped" || admission.language === "notebook") continue;
      copies.set(read.file.path, { text: admission.text, redactions: admission.redactions });
    }
    return copies;
  }

  /** Compares only the files in `earlier`. The rule files of `start` say which are left out. */
  async compare(
    root: string,
    start: string | undefined,
    earlier: ReadonlyMap<string, Earlier | undefined>,
    { waitMilliseconds, signal }: { waitMilliseconds: number; signal: AbortSignal },
  ): Promise<Comparison> {
    const { settings } = this;
    const {
      repositories: [opened],
      warnings: [warning],
    } = await new WorkingTrees(settings).open(root, waitMilliseconds);
    if (opened === undefined) {
      const why =
        warning?.kind === "index-failed" ? `failed: ${warning.cause}` : "is still running.";
      throw new MadebookError("invalid-input", `The checkout's indexing ${why}`);
    }
    const { source, index, run } = opened;
    const known = new Map(
      (await this.#changesSince(source, start)).map((each) => [each.path, each]),
    );
    const given = new Map<string, Uint8Array>();
    const changes = [...earlier].flatMap(([path, version]): PathChange[] => {
      const blob = index.files[index.fileAt(path) ?? -1]?.blob;
      // Neither git nor the index sees a file that git ignores.
      const now =
        known.get(path) ??
        (blob && { after: { kind: "file", id: blob } as const, exclusion: undefined });
      if (!now) return [];
      const id = version?.bytes ? blobIdOf(version.bytes, "sha1") : version?.id;
      if (version?.bytes) given.set(id!, version.bytes);
      return [{ ...now, path, before: version && { kind: version.kind, id: id! } }];
    });
    const read: Source["read"] = async function* (files, maxBytes) {
      const stored = files.filter(({ blob }) => !given.has(blob));
      const committed = source.past?.read(stored, maxBytes)[Symbol.asyncIterator]();
      try {
        for (const file of files) {
          const bytes = given.get(file.blob);
          yield bytes
            ? { kind: "bytes", file, bytes }
            : ((await committed!.next()).value as FileContent);
        }
      } finally {
        await committed?.return?.();
      }
    };
    const pool = new ParserPool();
    const job = { source, snapshot: run.snapshot, base: start ?? "", pool, settings, signal };
    return compareChanges(job, changes, { read }).finally(() => pool.close());
  }

  async #changesSince(
    { past }: Source,
    commit: string | undefined,
  ): Promise<readonly PathChange[]> {
    return past && commit ? past.differencesFrom(commit, listingRulesOf(this.settings)) : [];
  }
}
