import type { FileId } from "../../../model/files.js";
import { remembered } from "../../../model/remember.js";
import { moduleNameOf, modulePathOf } from "../../terms/path-terms.js";
import type { Corpus } from "../corpus.js";
import type { Search } from "../search.js";
import type { PathMention } from "../task/mentions.js";
import { append } from "../../../model/lists.js";
import { filesCalled } from "./paths.js";

export interface FileMention extends PathMention {
  readonly form: "path" | "module";
  /** 1 when the mention can mean no other file. */
  readonly share: number;
}

/** A mention that fits more files than this points at none. */
const MOST_FITS = 12;
const MOST_NAMESAKES = 5_000;

/** By file, the places where the task mentions it. */
export const mentionedFiles = remembered(({ corpus, task }: Search) => {
  const byFile = new Map<FileId, FileMention[]>();
  for (const mention of task.paths) {
    const asPath = fitsAsPath(corpus, mention.text);
    const form = asPath.length > 0 ? "path" : "module";
    const fits = asPath.length > 0 ? asPath : fitsAsModule(corpus, mention.text);
    if (fits.length > MOST_FITS) continue;
    for (const file of fits) append(byFile, file, { ...mention, form, share: 1 / fits.length });
  }
  return byFile;
});

function fitsAsPath(corpus: Corpus, text: string): FileId[] {
  const segments = text.split(/[/\\]+/).filter((segment) => !/^\.*$/.test(segment));
  const path = segments.join("/");
  const namesakes = filesCalled(corpus, moduleNameOf(path)).slice(0, MOST_NAMESAKES);
  const whole = namesakes.filter((file) => corpus.pathOf(file) === path);
  if (whole.length > 0) return whole;
  // A long path that shares only its last name with ours is some other project's file.
  const fewest = segments.length > 2 ? 2 : 1;
  return longestFits(namesakes, (file) => {
    const own = corpus.pathOf(file).split("/");
    const shared = sharedEnding(own, segments);
    return shared >= Math.min(fewest, own.length) ? shared : 0;
  });
}

/** `app.models.User.save` means the longest module that it starts with. */
function fitsAsModule(corpus: Corpus, text: string): FileId[] {
  const segments = text.split(/[./\\:]+/).slice(-12);
  for (let end = segments.length; end >= 2; end--) {
    const start = segments.slice(0, end);
    const namesakes = filesCalled(corpus, start.at(-1)!).slice(0, MOST_NAMESAKES);
    const fits = longestFits(namesakes, (file) => {
      const own = modulePathOf(corpus.pathOf(file)).split("/");
      const shared = sharedEnding(own.filter(isSpelledInImports), start.filter(isSpelledInImports));
      return shared >= 2 ? shared : 0;
    });
    if (fits.length > 0) return fits;
  }
  return [];
}

function isSpelledInImports(folder: string): boolean {
  return folder !== "src";
}

function longestFits(files: readonly FileId[], lengthOf: (file: FileId) => number): FileId[] {
  const lengths = files.map(lengthOf);
  const longest = Math.max(1, ...lengths);
  return files.filter((_, position) => lengths[position] === longest);
}

function sharedEnding(left: readonly string[], right: readonly string[]): number {
  const most = Math.min(left.length, right.length);
  let shared = 0;
  while (shared < most && left.at(-1 - shared) === right.at(-1 - shared)) shared++;
  return shared;
}
