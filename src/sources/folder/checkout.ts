import { isUtf8 } from "node:buffer";
import type { Limits } from "../../model/limits.js";
import { foldersAbove } from "../../model/paths.js";
import { streamRecords } from "../git/command.js";
import type { LocalRepository } from "../git/local-repository.js";
import { decodePath, staysInside } from "../git/path-bytes.js";
import { checkPathCount, checkPathLength } from "../listing/limits.js";
import type { FoundPaths } from "./found-paths.js";

const UNTRACKED = "? ";
const SUBMODULE = /^. 160000 /;

/** Git decides: tracked files, and untracked ones that it does not ignore. */
export async function findInCheckout(
  { git, workTree, folder }: LocalRepository,
  limits: Limits,
): Promise<FoundPaths> {
  const found: FoundPaths = { paths: new Map(), rawPaths: new Map() };
  const args = [
    ...["-C", workTree!, "ls-files", "-z", "-t", "--stage", "--cached", "--others"],
    ...["--exclude-standard", "--", folder === "" ? "." : `${folder}/`],
  ];
  for await (const records of streamRecords(git, args)) {
    for (const record of records) {
      const start = record.startsWith(UNTRACKED) ? UNTRACKED.length : record.indexOf("\t") + 1;
      // Git lists a repository that lies untracked inside another as a folder.
      const isRepository = record.endsWith("/");
      const bytes = record.slice(start, isRepository ? -1 : undefined);
      checkPathLength(bytes, bytes.length, limits);
      if (!staysInside(bytes)) continue;
      const path = decodePath(bytes);
      found.paths.set(path, isRepository || SUBMODULE.test(record) ? "submodule" : undefined);
      if (path !== bytes && !isUtf8(Buffer.from(bytes, "latin1"))) {
        for (const part of [bytes, ...foldersAbove(bytes)]) {
          found.rawPaths.set(decodePath(part), Buffer.from(part, "latin1"));
        }
      }
    }
    checkPathCount(found.paths.size, limits);
  }
  return found;
}

/** A folder of which git tracks nothing, such as an ignored one, is no part of the checkout. */
export async function belongsToCheckout(repository: LocalRepository): Promise<boolean> {
  const { git, workTree, folder } = repository;
  if (folder === "") return true;
  const args = ["-C", workTree!, "ls-files", "-z", "--", `${folder}/`];
  for await (const records of streamRecords(git, args)) if (records.length > 0) return true;
  return false;
}
