import { isDeepStrictEqual } from "node:util";
import { indexSource, type IndexRun } from "../engine/indexing/index-source.js";
import { ParserPool } from "../engine/indexing/parser-pool.js";
import { followsRules, listingRulesOf } from "../engine/indexing/rules.js";
import { errorWithoutSecrets, withoutSecrets } from "../engine/secrets/typed.js";
import type { NamedRepository } from "../engine/selection/selection.js";
import type { Settings } from "../platform/settings/settings.js";
import { nameOfLocation, parseLocation, type Location } from "../engine/sources/location.js";
import { openSource } from "../engine/sources/open.js";
import type { Source } from "../engine/sources/source.js";
import type { IndexOptions } from "./api.js";
import { explainHomeFailure, prepareHome } from "./home.js";
import { likelyBookmark, movePointer, openParent } from "./pointers.js";
import { addressOf, SourceFolder } from "./source-folder.js";

export interface LocalRequest extends Omit<IndexOptions, "home"> {
  readonly location: string;
  readonly settings: Settings;
  /** For a caller that parses more afterwards, and closes it itself. */
  readonly pool?: ParserPool | undefined;
  /**
   * Gets the last index of the same commit while git compares the checkout with it. What is made
   * of that holds only if the index that is opened in the end is the same object.
   */
  readonly onLikely?: ((likely: LocalRepository) => void) | undefined;
}

export interface LocalRepository extends NamedRepository {
  readonly location: Location;
  readonly source: Source;
  readonly run: IndexRun;
}

/** Brings the source's index in MADEBOOK_HOME up to date, and opens it. */
export async function openLocalRepository(request: LocalRequest): Promise<LocalRepository> {
  const { settings, ref, signal, onProgress } = request;
  const location = parseLocation(request.location);
  const folder = SourceFolder.of(settings.home, location);
  const pool = request.pool ?? new ParserPool();
  try {
    prepareHome(settings.home);
    onProgress?.({ phase: "opening", done: 0, total: 0 });
    const source = await openSource({
      location: request.location,
      ref,
      cacheFolder: folder.cacheFolder,
      userSettings: true,
      signal,
    });
    const listed = source.immutable ? source : listedAhead(source, folder, settings);
    const { snapshot: previous, bookmark, damage } = await openParent(folder, source);
    if (damage !== undefined) request.onNotice?.(`${damage} Indexing again from the source.`);

    const name = withoutSecrets(nameOfLocation(location));
    const opened = (run: IndexRun): LocalRepository => {
      return { name, branch: source.branch, index: run.snapshot, location, source, run };
    };
    if (
      !source.immutable &&
      previous?.commit === source.commit &&
      followsRules(previous, settings)
    ) {
      const firstNewDocument = previous.contents.documentCount;
      request.onLikely?.(opened({ snapshot: previous, firstNewDocument }));
    }

    const job = { source: listed, store: folder.store, previous, bookmark, pool, settings };
    const isLastJob = pool !== request.pool;
    const run = await indexSource({ ...job, isLastJob, retry: request.retry, signal, onProgress });
    await movePointer(folder, addressOf(location), source, run);
    return opened(run);
  } catch (error) {
    throw errorWithoutSecrets(explainHomeFailure(settings.home, error));
  } finally {
    if (pool !== request.pool) pool.close();
  }
}

/** A folder is always listed, so git can walk it while the last snapshot is being opened. */
function listedAhead(source: Source, folder: SourceFolder, settings: Settings): Source {
  const likely = likelyBookmark(folder, source);
  const listing = source.list(listingRulesOf(settings), likely);
  // Its failure is reported where it is awaited.
  listing.catch(() => {});
  return {
    ...source,
    list: (rules, since) =>
      isDeepStrictEqual(since, likely) ? listing : source.list(rules, since),
  };
}
