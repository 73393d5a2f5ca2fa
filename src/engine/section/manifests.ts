import type { FileId, FileRole } from "../../model/files.js";
import { folderOf, foldersAbove } from "../../model/paths.js";
import { remembered } from "../../model/remember.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { clipped, counted, someOf } from "../../model/wording.js";
import { checkedDigest } from "../manifests/checked-digest.js";
import { lockfileIn } from "../manifests/lockfile-search.js";
import type { NamedRepository, SelectedFile, Selection } from "../selection/selection.js";
import { cachedByFile } from "./caches.js";
import { digestLines, type DigestDetail } from "./manifest-lines.js";
import { NO_PIECE, entryOf, lengthOf, textOf, type PathLabel, type Piece } from "./piece.js";

const HEADING = "\n### Manifests\n";
/** Beyond the root's, the manifests of this many packages are digested. The rest are counted. */
const MOST_NEAR_FOLDERS = 4;
/** Files further down the list bring no manifest along. */
const LEADING_FILES = 10;
const BEST_FILES = 3;
const MOST_IN_A_FOLDER = 6;
/** A repository with no more manifests than this has them all digested. */
const FEW_MANIFESTS = 8;
const MOST_PROBLEMS = 5;
const MOST_PLACES = 5;
/** A manifest among these is often broken on purpose. */
const SAMPLE_ROLES: readonly FileRole[] = ["fixture", "test", "example"];

interface Shown {
  readonly repository: NamedRepository;
  readonly file: FileId;
  readonly reason: string;
}

interface Layout {
  readonly wanted: readonly Shown[];
  readonly texts: string[];
  /** The count of all the others. */
  readonly rest: string;
}

/** The project's own manifests. */
const catalogueOf = remembered((index: RepositoryIndex) => {
  const all: FileId[] = [];
  const byFolder = new Map<string, FileId[]>();
  const placeOf = new Map<FileId, string>();
  for (let id = 0; id < index.files.length; id++) {
    const file = index.files[id]!;
    if (file.manifestFormat === undefined || file.origin !== "own") continue;
    const folder = folderOf(file.path);
    if (!byFolder.has(folder)) byFolder.set(folder, []);
    byFolder.get(folder)!.push(id);
    placeOf.set(id, file.path.slice(0, file.path.indexOf("/") + 1) || "./");
    all.push(id);
  }
  return { all, byFolder, placeOf };
});

const digestAt = cachedByFile(checkedDigest);

const brokenOf = remembered((index: RepositoryIndex): FileId[] =>
  catalogueOf(index).all.filter((file) => checkedDigest(index, file)?.problem !== undefined),
);

/**
 * The root's manifests and those nearest to the selected files. Far ones are counted, not cut. The
 * digests shrink to a focused length where they can, and must fit the `allowance`.
 */
export function renderManifests(
  repositories: readonly NamedRepository[],
  selection: Pick<Selection, "files" | "terms">,
  allowance: number,
  label: PathLabel,
  focusedLength?: number,
): Piece {
  const all = wantedManifests(repositories, selection.files);
  const packages = all.filter(
    ({ repository: { index }, file }) => isPackage(index, file) || digestAt(index, file)?.problem,
  );
  const room = allowance - HEADING.length;
  const isFocused = focusedLength !== undefined;
  const restBeside = remembered((wanted: readonly Shown[]) =>
    textOf(repositories.flatMap((each) => linesOnTheRest(each, wanted, label, isFocused))),
  );
  const layOut = (wanted: readonly Shown[], detail: DigestDetail): Layout => ({
    wanted,
    texts: wanted.map(({ repository, file }) => {
      const { index } = repository;
      const { path, manifestFormat } = index.files[file]!;
      const lockfile = lockfileIn(index, folderOf(path), manifestFormat!);
      const digest = digestAt(index, file) ?? {};
      return textOf(
        digestLines(label(repository, path), digest, lockfile, selection.terms, detail),
      );
    }),
    rest: restBeside(wanted),
  });
  const fits = ({ texts, rest }: Layout, most = room): boolean =>
    lengthOf(texts) + rest.length <= Math.min(most, room);

  let layout = layOut(all, "full");
  if (all.length === 0 && layout.rest === "") return NO_PIECE;
  if (!fits(layout, focusedLength)) layout = layOut(all, "brief");
  if (!fits(layout, focusedLength)) layout = layOut(packages, "brief");
  if (!fits(layout, focusedLength)) layout = layOut(nearestOf(packages, selection.files), "brief");
  if (!fits(layout)) layout = layOut(layout.wanted, "name");
  const { wanted, texts, rest } = layout;
  const shortened = !fits(layout);
  while (texts.length > 0 && lengthOf(texts) > room) texts.pop();
  if (shortened && texts.length === 0) return { ...NO_PIECE, shortened };

  const entries = texts.map((text, at) => {
    const { repository, file, reason } = wanted[at]!;
    const reference = repository.index.files[file]!.path;
    return entryOf(repository, { kind: "manifest", reference, reason }, text);
  });
  return { text: HEADING + texts.join("") + (shortened ? "" : rest), entries, shortened };
}

/** For each of the best few files, the main package in the nearest folder above it that has one. */
function nearestOf(packages: readonly Shown[], selected: readonly SelectedFile[]): Shown[] {
  const folderOfShown = ({ repository, file }: Shown): string =>
    folderOf(repository.index.files[file]!.path);
  const nearest = selected.slice(0, BEST_FILES).flatMap(({ repository, path }) => {
    const own = packages.filter((each) => each.repository === repository);
    const folder = foldersAbove(path).find((above) =>
      own.some((each) => folderOfShown(each) === above),
    );
    return own.find((each) => folderOfShown(each) === folder) ?? [];
  });
  return nearest.length === 0 ? [...packages] : packages.filter((each) => nearest.includes(each));
}

function wantedManifests(
  repositories: readonly NamedRepository[],
  selected: readonly SelectedFile[],
): Shown[] {
  const wanted: Shown[] = [];
  const seen = new Set<readonly FileId[]>();
  const add = (repository: NamedRepository, folder: string, reason: string): void => {
    const { index } = repository;
    const { all, byFolder } = catalogueOf(index);
    const files = byFolder.get(folder);
    if (!files || seen.has(files)) return;
    seen.add(files);
    const ordered = mainFirst(index, files);
    const shown = all.length <= FEW_MANIFESTS ? ordered : worthShowing(index, ordered);
    for (const file of shown) wanted.push({ repository, file, reason });
  };

  const bestFirst = new Set([...selected.map(({ repository }) => repository), ...repositories]);
  for (const repository of bestFirst) add(repository, "", "at the repository's root");
  const roots = seen.size;
  for (const { repository, file, path, via } of selected.slice(0, LEADING_FILES)) {
    if (seen.size - roots >= MOST_NEAR_FOLDERS) break;
    if (via !== "named" && repository.index.files[file]!.role === "docs") continue;
    for (const folder of nearestFolders(repository.index, path)) {
      add(repository, folder, `nearest to ${path}`);
    }
  }
  for (const repository of bestFirst) {
    const { all, byFolder } = catalogueOf(repository.index);
    if (all.length > FEW_MANIFESTS) continue;
    for (const folder of byFolder.keys()) add(repository, folder, "one of the repository's few");
  }
  return wanted;
}

/** One of each format, of those that say anything. */
function worthShowing(index: RepositoryIndex, files: readonly FileId[]): FileId[] {
  const byFormat = new Map<string | undefined, FileId>();
  for (const file of files) {
    const { manifestFormat } = index.files[file]!;
    const saysSomething = Object.keys(digestAt(index, file) ?? {}).length > 0;
    if (saysSomething && !byFormat.has(manifestFormat)) byFormat.set(manifestFormat, file);
  }
  return [...byFormat.values()].slice(0, MOST_IN_A_FOLDER);
}

/** The nearest folder above a path that holds a package, and the nearest with any manifest. */
function nearestFolders(index: RepositoryIndex, path: string): string[] {
  const { byFolder } = catalogueOf(index);
  const folders = foldersAbove(path).filter((folder) => byFolder.has(folder));
  const withPackage = folders.filter((folder) =>
    byFolder.get(folder)!.some((file) => isPackage(index, file)),
  );
  return [...withPackage.slice(0, 1), ...folders.slice(0, 1)];
}

function isPackage(index: RepositoryIndex, file: FileId): boolean {
  const digest = digestAt(index, file);
  return digest?.name !== undefined || (digest?.dependencies?.length ?? 0) > 0;
}

/** Packages first, then the plainest name: `tsconfig.json` before `tsconfig.node.json`. */
function mainFirst(index: RepositoryIndex, files: readonly FileId[]): FileId[] {
  const tier = (file: FileId): number =>
    digestAt(index, file)?.name !== undefined ? 0 : isPackage(index, file) ? 1 : 2;
  const length = (file: FileId): number => index.files[file]!.path.length;
  return files.toSorted((left, right) => tier(left) - tier(right) || length(left) - length(right));
}

function linesOnTheRest(
  repository: NamedRepository,
  wanted: readonly Shown[],
  label: PathLabel,
  isFocused: boolean,
): string[] {
  const { index } = repository;
  const shown = new Set(
    wanted.filter((each) => each.repository === repository).map(({ file }) => file),
  );
  const { all, placeOf } = catalogueOf(index);
  const far = all.filter((file) => !shown.has(file));
  if (far.length === 0) return [];

  const countByPlace = new Map<string, number>();
  for (const file of far) {
    const place = placeOf.get(file)!;
    countByPlace.set(place, (countByPlace.get(place) ?? 0) + 1);
  }
  const places = [...countByPlace]
    .sort((left, right) => right[1] - left[1])
    .map(([place, count]) => `${count} in ${label(repository, place)}`);
  const lines = [`+${counted(far.length, "other manifest")}: ${someOf(places, MOST_PLACES)}`];

  const broken = brokenOf(index).filter(
    (file) => !shown.has(file) && !(isFocused && SAMPLE_ROLES.includes(index.files[file]!.role)),
  );
  const problems = broken.map(
    (file) =>
      `${label(repository, index.files[file]!.path)} (${clipped(digestAt(index, file)!.problem!, 80)})`,
  );
  if (problems.length > 0) lines.push(`  could not be read: ${someOf(problems, MOST_PROBLEMS)}`);
  return lines;
}
