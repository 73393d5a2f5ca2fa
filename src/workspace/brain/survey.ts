import { setImmediate } from "node:timers/promises";
import { roleOf } from "../../model/file-roles.js";
import type { FileId, FileRole } from "../../model/files.js";
import { LANGUAGES, type LanguageId } from "../../model/languages.js";
import type { ManifestDigest } from "../../model/manifest-digest.js";
import { depthOf, folderOf, nameOf, joinPath } from "../../model/paths.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { code } from "../../model/wording.js";
import { Document } from "./document.js";
import type { Proposal } from "./proposal.js";
import { ECOSYSTEMS, ecosystemOf } from "./tables/ecosystems.js";

/** Gives redacted text, and leaves out what it cannot read. */
export type ReadTexts = (paths: readonly string[]) => Promise<ReadonlyMap<string, string>>;

export type Detector = (survey: Survey) => Promise<Proposal[]>;

export interface Manifest {
  readonly path: string;
  readonly folder: string;
  readonly format: string;
  readonly digest: ManifestDigest;
}

/** What a repository holds for others to copy, or has copied, says nothing of the repository itself. */
const NOT_THE_PRODUCT =
  /(?:^|\/)(?:[\w-]{0,40}templates?(?:[_-][\w-]{1,40})?|starters?|scaffolds?|boilerplates?|skeletons?|stubs|deps|dist|sandbox|fuzz|testsite|external|\.examples?|_archived?|archives?)\//i;
export const BUILD_WRAPPER = /(?:^|\/)(?:mvnw|gradlew)\b/i;
const NOT_ABOUT_IT: readonly FileRole[] = ["example", "fixture", "benchmark"];
const MOST_MANIFESTS = 300;
const MOST_SETUP_FILES = 5_000;
const SETUP_DEPTH = 4;
const SMALLEST_LANGUAGE_SHARE = 0.02;

/** The role of code in the folder, or null for one that is no part of the product. */
export function placeOf(folder: string): FileRole | null {
  return NOT_THE_PRODUCT.test(`${folder}/`) ? null : roleOf(`${folder}/any.c`.replace(/^\//, ""));
}

/** A repository as detectors see it: the product, apart from examples, fixtures and templates. */
export class Survey {
  /** The product's own code. */
  readonly sources: FileId[] = [];
  readonly tests: FileId[] = [];
  /** Paths where configuration and documents are kept, shallowest first. */
  readonly setupFiles: readonly string[];
  /** Shallowest first. */
  readonly manifests: readonly Manifest[];
  /** The manifests of test folders, which tell of test tools and of nothing else. */
  readonly testManifests: readonly Manifest[];
  private readonly documents = new Map<string, Promise<Document | undefined>>();
  private readonly wanted: string[] = [];
  private trip: ReturnType<ReadTexts> | undefined;

  constructor(
    readonly index: RepositoryIndex,
    private readonly readTexts: ReadTexts,
  ) {
    const inProduct: FileId[] = [];
    const inTests: FileId[] = [];
    let folder = "";
    let place = placeOf(folder);
    for (const [id, file] of index.files.entries()) {
      if (folderOf(file.path) !== folder) place = placeOf((folder = folderOf(file.path)));
      if (place === null || file.origin !== "own" || BUILD_WRAPPER.test(file.path)) continue;
      const { role } = file;
      const isCode = LANGUAGES[file.language].category === "code";
      if (isCode && role === "source") this.sources.push(id);
      if (isCode && role === "test") this.tests.push(id);
      if (place === "source" || place === "ci") inProduct.push(id);
      if (place === "test") inTests.push(id);
    }
    const languages = mainLanguages(index, this.sources);
    this.manifests = this.manifestsAmong(inProduct).filter((each) =>
      isOfTheProduct(each, languages),
    );
    this.testManifests = this.manifestsAmong(inTests);
    const shallow = inProduct
      .map((id) => this.pathOf(id))
      .filter((path) => depthOf(path) <= SETUP_DEPTH);
    this.setupFiles = shallowestFirst(shallow).slice(0, MOST_SETUP_FILES);
  }

  pathOf(file: FileId): string {
    return this.index.files[file]!.path;
  }

  has(folder: string, path: string): boolean {
    return this.index.fileAt(joinPath(folder, path) ?? "") !== undefined;
  }

  /** Shallowest first, also in the folders of docs, scripts and tests. */
  async readNamed(pattern: RegExp, most: number): Promise<Document[]> {
    const named = this.index.files.filter(
      ({ path, origin }) =>
        pattern.test(path) &&
        origin === "own" &&
        !NOT_ABOUT_IT.includes(placeOf(folderOf(path)) ?? "example"),
    );
    const paths = shallowestFirst(named.map(({ path }) => path));
    return [...(await this.read(paths.slice(0, most))).values()];
  }

  /** In the order given, without what cannot be read. Calls made together share one trip. */
  async read(paths: readonly string[]): Promise<Map<string, Document>> {
    const documents = await Promise.all(paths.map((path) => this.documentAt(path)));
    return new Map(documents.flatMap((document) => (document ? [[document.path, document]] : [])));
  }

  private documentAt(path: string): Promise<Document | undefined> {
    if (!this.documents.has(path)) {
      this.wanted.push(path);
      this.trip ??= setImmediate().then(() => {
        this.trip = undefined;
        return this.readTexts(this.wanted.splice(0));
      });
      const document = this.trip.then((texts) =>
        texts.has(path) ? new Document(path, texts.get(path)!, this.index.commit) : undefined,
      );
      this.documents.set(path, document);
    }
    return this.documents.get(path)!;
  }

  private manifestsAmong(files: readonly FileId[]): Manifest[] {
    const paths = files
      .filter((id) => this.index.files[id]!.manifestFormat !== undefined)
      .map((id) => this.pathOf(id));
    return shallowestFirst(paths)
      .slice(0, MOST_MANIFESTS)
      .flatMap((path) => {
        const id = this.index.fileAt(path)!;
        const digest = this.index.manifest(id);
        const format = this.index.files[id]!.manifestFormat!;
        return digest && !digest.problem ? [{ path, folder: folderOf(path), format, digest }] : [];
      });
  }
}

function mainLanguages(index: RepositoryIndex, sources: readonly FileId[]): Set<LanguageId> {
  const counts = new Map<LanguageId, number>();
  for (const id of sources) {
    const { language } = index.files[id]!;
    counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  const isMain = (language: LanguageId): boolean =>
    counts.get(language)! >= sources.length * SMALLEST_LANGUAGE_SHARE;
  return new Set([...counts.keys()].filter(isMain));
}

/** Below the root, a manifest for a language that is hardly used belongs to a side tool. */
function isOfTheProduct(manifest: Manifest, languages: ReadonlySet<LanguageId>): boolean {
  if (manifest.format === "requirements" && /doc|lint|format/.test(nameOf(manifest.path)))
    return false;
  const ecosystem = ecosystemOf(manifest);
  if (ecosystem === undefined || manifest.folder === "" || languages.size === 0) return true;
  return ECOSYSTEMS[ecosystem].languages.some((language) => languages.has(language));
}

export function shallowestFirst(paths: readonly string[]): string[] {
  return paths
    .map((path) => ({ path, depth: depthOf(path) }))
    .sort((left, right) => left.depth - right.depth)
    .map(({ path }) => path);
}

export const inFolder = (folder: string): string => folder && `, in ${code(`${folder}/`)}`;

export function firstOfEach<Item>(
  items: readonly Item[],
  groupOf: (item: Item) => string,
  most: number,
): Item[] {
  const counts = new Map<string, number>();
  return items.filter((item) => {
    const count = (counts.get(groupOf(item)) ?? 0) + 1;
    counts.set(groupOf(item), count);
    return count <= most;
  });
}

/** Matches the folder, with its closing slash. */
export const MIGRATIONS =
  /^(?:.*?\/)??(?:(?:\w+_)?migrations?|migrate|drizzle|alembic\/versions|liquibase\/changelog)\//i;
