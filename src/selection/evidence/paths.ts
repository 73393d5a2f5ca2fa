import type { FileId } from "../../model/files.js";
import { folderOf, nameOf } from "../../model/paths.js";
import { termsOfText } from "../../search/terms.js";
import type { Corpus } from "../corpus.js";
import { remembered, rememberedByFile } from "../remember.js";
import type { Search } from "../search.js";
import { append } from "./append.js";
import { bm25, rarityOf, Tally, wholeTask, type TermWeights } from "./bm25.js";
import { occurrences } from "./text.js";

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
  const add = (name: string, group: FileId[]): void => {
    if (!termsOfName.has(name)) termsOfName.set(name, termsOfText(name.replaceAll("-", "_")));
    for (const term of termsOfName.get(name)!) append(groupsByTerm, term, group);
  };
  for (const [name, group] of byName) add(name, group);
  for (const [folder, group] of byFolder) for (const name of folder.split("/")) add(name, group);
  return {
    byName,
    termsOfName,
    groupsByTerm,
    rarities: new Map<string, number>(),
    saturations: new Float32Array(files.length).fill(0.5),
  };
});

/** The files whose module path ends in the name. */
export function filesCalled(corpus: Corpus, name: string): readonly FileId[] {
  return pathIndex(corpus).byName.get(name) ?? [];
}

export const nameTermsOf = rememberedByFile((corpus: Corpus, file): readonly string[] =>
  pathIndex(corpus).termsOfName.get(nameOf(modulePathOf(corpus.pathOf(file))))!,
);

/** Without the extension. */
export const termsOfPath = rememberedByFile((corpus: Corpus, file): readonly string[] => {
  const { termsOfName } = pathIndex(corpus);
  const names = modulePathOf(corpus.pathOf(file)).split("/");
  return names.flatMap((name) => termsOfName.get(name)!);
});

export function pathRarityOf(corpus: Corpus, term: string): number {
  const { groupsByTerm, rarities } = pathIndex(corpus);
  if (!rarities.has(term)) {
    const count = (groupsByTerm.get(term) ?? []).reduce((sum, { length }) => sum + length, 0);
    rarities.set(term, rarityOf(Math.min(count, corpus.files.length), corpus.files.length));
  }
  return rarities.get(term)!;
}

export function scorePaths(
  corpus: Corpus,
  terms: TermWeights,
  rarityOfTerm?: (term: string) => number,
): Float32Array {
  const { groupsByTerm, saturations } = pathIndex(corpus);
  const tally = new Tally(corpus.files.length);
  return bm25(terms, saturations, (term) => {
    for (const group of groupsByTerm.get(term) ?? []) for (const file of group) tally.add(file, 1);
    return { postings: tally.take(), rarity: rarityOfTerm?.(term) };
  });
}

/** A word is as rare as it is in the code: few paths have `value`, and it still says little. */
export const pathScores = remembered((search: Search) =>
  scorePaths(
    search.corpus,
    wholeTask(search.task),
    (term) => occurrences(search).get(term)!.rarity,
  ),
);
