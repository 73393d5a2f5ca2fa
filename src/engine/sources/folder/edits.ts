import type { Limits } from "../../../model/limits.js";
import { type Difference, requireDifferences } from "../git/differences.js";
import type { ObjectFormat } from "../git/refs.js";
import { readTree, type TreeEntry } from "../git/tree.js";
import type { Checkout } from "./checkout.js";
import { blobIdOf, Disk, LARGEST_HASHED_BYTES } from "./disk.js";
import { noPaths } from "./found-paths.js";
import { findTracked, findUntracked } from "./ls-files.js";

/** How the files on disk differ from a commit, untracked ones included. */
export async function editsSince(
  { repository, git }: Checkout,
  format: ObjectFormat,
  base: string,
  limits: Limits,
): Promise<Difference[]> {
  const part = repository.folder === "" ? [] : [`${repository.folder}/`];
  const root = repository.workTree!;
  const compare = [
    "-C",
    root,
    "diff-index",
    "-z",
    "--ignore-submodules=dirty",
    base,
    "--",
    ...part,
  ];
  const found = noPaths();
  const [untracked, unchecked, listed] = await Promise.all([
    findUntracked(repository, limits, found),
    findTracked(repository, limits, found),
    requireDifferences(git, compare, limits),
  ]);
  const disk = new Disk(root, found.rawPaths);
  const differences = new Map(listed.map((difference) => [difference.path, difference]));
  // Git was told not to look at these. One that is absent lies outside a sparse checkout.
  const present = unchecked.filter((path) => disk.stat(path) !== "absent");
  const committed = present.length > 0 ? await readTree(git, base, part, limits) : undefined;
  const unseen = new Set([...untracked, ...present]);
  for (const path of unseen) {
    const before = differences.get(path)?.before ?? committed?.get(path);
    differences.set(path, { path, isExact: true, before, after: undefined });
  }

  return [...differences.values()].flatMap((difference) => {
    const { path, before, after } = difference;
    // An id of zeros says that the file was written since git last looked.
    if (!unseen.has(path) && !/^0+$/.test(after?.id ?? "")) return [difference];
    const now = entryOnDisk(disk, path, format, before);
    return now?.id === before?.id ? [] : [{ ...difference, after: now }];
  });
}

function entryOnDisk(
  disk: Disk,
  path: string,
  format: ObjectFormat,
  before: TreeEntry | undefined,
): TreeEntry | undefined {
  const stats = disk.stat(path);
  if (stats === "absent") return undefined;
  const idOf = (text: string): string => blobIdOf(Buffer.from(text, "latin1"), format);
  if (stats === "unreadable") return { kind: "file", id: idOf(`\0${path}`) };
  if (stats.isDirectory()) return { kind: "submodule", id: idOf(`\0${path}`) };
  if (stats.isSymbolicLink()) return { kind: "symlink", id: blobIdOf(disk.target(path), format) };
  const bytes = disk.read(path, LARGEST_HASHED_BYTES)?.bytes;
  if (bytes === undefined) return { kind: "file", id: idOf(`\0${stats.size}`) };
  // Git may have given the file its CRLF when it checked it out.
  if (
    bytes.includes("\r\n") &&
    idOf(bytes.toString("latin1").replaceAll("\r\n", "\n")) === before?.id
  )
    return before;
  return { kind: "file", id: blobIdOf(bytes, format) };
}
