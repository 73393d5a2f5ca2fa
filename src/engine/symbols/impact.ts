import type { Dependent, References, SymbolImpact } from "../../model/answers.js";
import type { Definition } from "../../model/facts.js";
import type { FileId } from "../../model/files.js";
import { compareText } from "../../model/paths.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { isTest, testsOf } from "../graph/tests-of.js";
import { fullNameOf, usesOf } from "./uses.js";

/** Beyond so many users, their tests are found by file, which costs far less. */
const MOST_FOLLOWED = 40;

/** The files that use a symbol, and the tests of the definitions that do. */
export function impactOfUses(index: RepositoryIndex, references: References): SymbolImpact {
  const { definitions, uses, ...rest } = references;
  const found = new Map<string, Dependent & { certain: boolean }>();
  const add = (path: string, distance: number, through: string, certain: boolean): void => {
    const known = found.get(path);
    if (!known || (certain && !known.certain && known.distance === distance))
      found.set(path, { path, distance, through, certain });
  };
  for (const { path, certain, definition } of uses)
    add(path, 1, definitions[definition ?? 0]!.path, certain);

  const users = new Map<string, { file: FileId; around: string | null; certain: boolean }>();
  for (const { path, kind, certain, in: around } of uses) {
    const file = index.fileAt(path)!;
    const key = `${file} ${around}`;
    if (kind !== "import" && !isTest(index, file) && !users.get(key)?.certain)
      users.set(key, { file, around, certain });
  }
  const ordered = [...users.values()].sort(
    (left, right) => Number(right.certain) - Number(left.certain),
  );
  ordered.forEach(({ file, around, certain }, position) => {
    const user =
      position < MOST_FOLLOWED
        ? index.definitions(file).find((each) => fullNameOf(each) === around)
        : undefined;
    for (const test of testsOfUser(index, file, user))
      add(test.path, 2, index.files[file]!.path, certain && test.certain);
  });

  const dependents = [...found.values()].sort(
    (left, right) => left.distance - right.distance || compareText(left.path, right.path),
  );
  return {
    ...rest,
    files: [...new Set(definitions.map(({ path }) => path))],
    definitions,
    dependents,
    tests: dependents.filter(({ path }) => isTest(index, index.fileAt(path)!)),
  };
}

/** The tests that use the definition. What no test can name is reached through its file. */
function testsOfUser(
  index: RepositoryIndex,
  file: FileId,
  user: Definition | undefined,
): { path: string; certain: boolean }[] {
  const ofFile = new Set(testsOf(index, file).map((test) => index.files[test]!.path));
  if (!user?.exported) return [...ofFile].map((path) => ({ path, certain: false }));
  const { uses } = usesOf(index, file, user);
  return uses.filter(({ path, certain }) =>
    certain ? isTest(index, index.fileAt(path)!) : ofFile.has(path),
  );
}
