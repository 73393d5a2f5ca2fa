import { termKey } from "../terms/term-key.js";

// A question that a resolver asked of the repository, as a hash. Two questions with one hash only
// cause a file to be resolved once more than it had to be.

/** One question for `a/b`, `a/b.ts` and `a/b.d.ts`: resolvers try many extensions in a row. */
export function pathQuestion(path: string): number {
  const dot = path.indexOf(".", path.lastIndexOf("/") + 1);
  return termKey("p", dot < 0 ? path : path.slice(0, dot));
}

export function folderFilesQuestion(folder: string): number {
  return termKey("f", folder);
}

export function treeQuestion(folder: string): number {
  return termKey("t", folder);
}

export function fileNameQuestion(name: string): number {
  return termKey("n", name);
}

export function linkageQuestion(path: string): number {
  return termKey("l", path);
}

export function declarationQuestion(name: string): number {
  return termKey("d", name);
}

export function configsQuestion(format: string): number {
  return termKey("c", format);
}

/** Without a field, whether there is a config at all. */
export function configQuestion(path: string, field = ""): number {
  return termKey(`c ${field}`, path);
}

export function configNameQuestion(name: string): number {
  return termKey("m", name);
}
