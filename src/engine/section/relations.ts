import type { FileId } from "../../model/files.js";
import { linkVerb } from "../../model/links.js";
import { folderOf, nameOf } from "../../model/paths.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { formatNumber } from "../../model/wording.js";
import { isTest, testsOf } from "../graph/tests-of.js";
import { cachedByFile } from "./caches.js";

const MOST_NAMED_IMPORTERS = 2;
const MOST_NAMED_TEMPLATES = 2;

interface Relations {
  readonly importers: string;
  readonly tests: readonly FileId[];
}

const relationsOf = cachedByFile((index, file): Relations => ({
  importers: importersOf(index, file),
  tests: isTest(index, file) ? [] : runnable(index, testsOf(index, file)),
}));

/** A test folder also holds models and pages for its tests. Those go unnamed where a test can be. */
function runnable(index: RepositoryIndex, tests: readonly FileId[]): readonly FileId[] {
  const named = tests.filter((test) => /test|spec/i.test(nameOf(index.files[test]!.path)));
  return named.length > 0 ? named : tests;
}

/** Tests are not counted here. */
export function describeImporters(index: RepositoryIndex, file: FileId): string {
  return relationsOf(index, file).importers;
}

/** Of a file's many tests, one that the task selected too is the one to run. */
export function describeTests(
  index: RepositoryIndex,
  file: FileId,
  selected: readonly FileId[],
): string {
  const { tests } = relationsOf(index, file);
  const best = selected.find((each) => isTest(index, each) && tests.includes(each)) ?? tests[0];
  if (best === undefined) return "";
  const others = tests.length > 1 ? ` and ${formatNumber(tests.length - 1)} more` : "";
  return `tested by ${index.files[best]!.path}${others}`;
}

/** Of the templates that a file renders, those that the task selected too. */
export function describeTemplates(
  index: RepositoryIndex,
  file: FileId,
  selected: readonly FileId[],
): string {
  const rendered = index.linksFrom(file).filter(({ kind }) => kind === "template");
  const paths = selected
    .filter((each) => rendered.some((link) => link.file === each))
    .slice(0, MOST_NAMED_TEMPLATES)
    .map((template) => index.files[template]!.path);
  return paths.length === 0 ? "" : `renders ${paths.join(", ")}`;
}

function importersOf(index: RepositoryIndex, file: FileId): string {
  const links = index.linksTo(file).filter((link) => !isTest(index, link.file));
  const importers = [...new Set(links.map((link) => link.file))];
  if (importers.length === 0) return "";
  const verb = linkVerb(links.map(({ kind }) => kind));
  if (importers.length > MOST_NAMED_IMPORTERS)
    return `${verb} by ${formatNumber(importers.length)}`;
  const folder = folderOf(index.files[file]!.path);
  const names = importers.map((importer) => {
    const { path } = index.files[importer]!;
    return folder !== "" && folderOf(path) === folder ? `./${nameOf(path)}` : path;
  });
  return `${verb} by ${names.join(", ")}`;
}
