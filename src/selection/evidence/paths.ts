import type { FileId } from "../../model/files.js";
import { folderOf, nameOf } from "../../model/paths.js";
import type { Postings } from "../../model/repository-index.js";
import { termsOfText } from "../../search/terms.js";
import type { Corpus } from "../corpus.js";
import { remembered } from "../remember.js";
import type { Search } from "../search.js";
import { bm25, saturationsOf, Tally, wholeTask } from "./bm25.js";

/** A file with such a name is known by its folder's. */
const FOLDER_FILES = new Set(["index", "__init__", "mod"]);

/** A path as an import spells it: `a/b` for `a/b.ts` and for `a/b/index.ts`. */
export function modulePathOf(path: string): string {
  const name = nameOf(path);
  const dot = name.lastIndexOf(".");
  const stem = dot > 0 ? name.slice(0, dot) : name;
  if (FOLDER_FILES.has(stem) && name !== path) return folderOf(path);
  return path.slice(0, path.length - name.length + stem.length);
}

/** The files under each name: a folder's, or their own without its extension. */
const pathIndex = remembered(({ files }: Corpus) => {
  const byName = new Map<string, FileId[]>();
  const byFolder = new Map<string, FileId[]>();
  files.forEach(({ path }, file) => {
    append(byName, nameOf(modulePathOf(path)), file);
    append(byFolder, folderOf(path), file);
  });

  const termsOfName = new Map<string, string[]>();
  const groupsByTerm = new Map<string, FileId[][]>();
  const lengths = new Int32Array(files.length);
  const add = (name: string, group: FileId[]): void => {
    if (!termsOfName.has(name)) termsOfName.set(name, termsOfText(name.replaceAll("-", "_")));
    const terms = termsOfName.get(name)!;
    for (const term of terms) append(groupsByTerm, term, group);
    for (const file of group) lengths[file]! += terms.length;
  };
  for (const [name, group] of byName) add(name, group);
  for (const [folder, group] of byFolder) for (const name of folder.split("/")) add(name, group);
  return { byName, termsOfName, groupsByTerm, saturations: saturationsOf(lengths, 1.2, 0.5) };
});

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** The files whose module path ends in the name. */
export function filesCalled(corpus: Corpus, name: string): readonly FileId[] {
  return pathIndex(corpus).byName.get(name) ?? [];
}

export function nameTermsOf(corpus: Corpus, file: FileId): readonly string[] {
  return pathIndex(corpus).termsOfName.get(nameOf(modulePathOf(corpus.pathOf(file))))!;
}

export function inPaths(corpus: Corpus): (term: string) => Postings {
  const { groupsByTerm } = pathIndex(corpus);
  const tally = new Tally(corpus.files.length);
  return (term) => {
    for (const group of groupsByTerm.get(term) ?? []) for (const file of group) tally.add(file, 1);
    return tally.take();
  };
}

export const pathScores = remembered(({ corpus, task }: Search) => {
  const scores = bm25(task.terms, pathIndex(corpus).saturations, inPaths(corpus));
  return { title: scores.title, task: wholeTask(scores) };
});
