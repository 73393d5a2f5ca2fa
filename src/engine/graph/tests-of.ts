import type { FileId } from "../../model/files.js";
import { nameOf } from "../../model/paths.js";
import type { RepositoryIndex } from "../../model/repository-index.js";

const TEST_AFFIX =
  /^tests?[_-]|^Test(?=[A-Z])|[_-](?:unit)?(?:tests?|spec)$|(?:Tests?|Spec|Suite|IT)$/;
/** A file with such a name is known by its folder's. */
const FOLDER_STEMS = new Set(["index", "init", "mod", "lib", "main", "test", "tests"]);

export function isTest(index: RepositoryIndex, file: FileId): boolean {
  return index.files[file]!.role === "test";
}

/**
 * The tests that use something which the file defines, best first: those named after it, then
 * those that lie nearest to it, then those that use the fewest other files.
 */
export function testsOf(index: RepositoryIndex, file: FileId): FileId[] {
  const { path } = index.files[file]!;
  const subject = subjectOf(path);
  const folders = new Set(path.split("/").slice(0, -1));
  const users = index.linksTo(file).filter((link) => link.reach !== "barrel");
  return [...new Set(users.map((link) => link.file))]
    .filter((user) => isTest(index, user))
    .map((test) => {
      const testPath = index.files[test]!.path;
      return {
        test,
        likeness: likenessOf(subject, subjectOf(testPath)),
        sharedFolders: testPath.split("/").filter((part) => folders.has(part)).length,
      };
    })
    .sort(
      (left, right) =>
        right.likeness - left.likeness ||
        right.sharedFolders - left.sharedFolders ||
        index.linkCountFrom(left.test) - index.linkCountFrom(right.test) ||
        left.test - right.test,
    )
    .map(({ test }) => test);
}

/** What a file is about, by its name: `refund` for `RefundTest.java` and for `refund/index.ts`. */
function subjectOf(path: string): string {
  const plain = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");
  const stem = plain(nameOf(path).split(".")[0]!.replace(TEST_AFFIX, ""));
  return FOLDER_STEMS.has(stem) ? plain(path.split("/").at(-2) ?? stem) : stem;
}

function likenessOf(subject: string, tested: string): number {
  if (subject === tested) return 2;
  return tested.includes(subject) ? 1 : 0;
}
