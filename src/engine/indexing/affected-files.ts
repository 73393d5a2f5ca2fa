import { isDeepStrictEqual } from "node:util";
import { type Linkage, NO_LINKAGE } from "../../model/facts.js";
import type { LanguageId } from "../../model/languages.js";
import { folderOf, foldersAbove, nameOf } from "../../model/paths.js";
import { manifestFormatOf } from "../manifests/registry.js";
import type { Contents } from "../snapshot/contents.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import {
  configNameQuestion,
  configQuestion,
  configsQuestion,
  declarationQuestion,
  fileNameQuestion,
  folderFilesQuestion,
  linkageQuestion,
  pathQuestion,
  treeQuestion,
} from "./questions.js";
import { hasVisibleFolder, isVisible } from "./recording-view.js";

/** The paths whose imports could resolve differently after the changes of the top layer. */
export function affectedPaths(previous: Snapshot, after: Contents): ReadonlySet<string> {
  const before = previous.contents;
  const { entries } = after.layers.at(-1)!;
  const changedPaths = [...entries.paths, ...entries.removed];
  const affected = new Set<string>();
  const answered = new Set<number>();
  for (const path of changedPaths) {
    for (const question of questionsOnConfig(before, after, path)) answered.add(question);
    const isOtherKind = standingOf(before, path) !== standingOf(after, path);
    if (isOtherKind) {
      affected.add(path);
      for (const question of questionsOnPath(before, after, path)) answered.add(question);
      const old = before.fileAt(path);
      for (const { file } of old === undefined ? [] : previous.linksTo(old)) {
        affected.add(before.files[file]!.path);
      }
    }
    const [oldLinkage, newLinkage] = [linkageOf(before, path), linkageOf(after, path)];
    if (isOtherKind || !isDeepStrictEqual(oldLinkage, newLinkage)) {
      affected.add(path);
      answered.add(linkageQuestion(path));
      for (const name of changedNames(oldLinkage, newLinkage, isOtherKind))
        answered.add(declarationQuestion(name));
    }
  }
  if (answered.size === 0) return affected;
  for (const file of previous.graph.filesAsking(answered)) {
    affected.add(before.files[file]!.path);
  }
  return affected;
}

type Config = Readonly<Record<string, unknown>>;

function configOf(contents: Contents, path: string): Config | undefined {
  const file = contents.fileAt(path);
  return file === undefined ? undefined : (contents.config(file) as Config | undefined);
}

function questionsOnConfig(before: Contents, after: Contents, path: string): number[] {
  const [old, now] = [configOf(before, path), configOf(after, path)];
  // As text, since the order of keys counts, as it does among a package's conditions.
  if (JSON.stringify(old) === JSON.stringify(now)) return [];
  const fields = Object.keys({ ...old, ...now }).filter(
    (field) => JSON.stringify(old?.[field]) !== JSON.stringify(now?.[field]),
  );
  const names = fields.includes("name") ? [old?.name, now?.name] : [];
  return [
    configsQuestion(manifestFormatOf(path)!.id),
    ...(old === undefined || now === undefined ? [configQuestion(path)] : []),
    ...fields.map((field) => configQuestion(path, field)),
    ...names.filter((name) => typeof name === "string").map(configNameQuestion),
  ];
}

/** Without its routes, whose lines move with most edits. */
function linkageOf(contents: Contents, path: string): Linkage {
  const file = contents.fileAt(path);
  return { ...(file === undefined ? NO_LINKAGE : contents.linkage(file)), routes: [] };
}

/** A new shebang gives a path another language. */
function standingOf(contents: Contents, path: string): LanguageId | "skipped" | "absent" {
  const file = contents.fileAt(path);
  if (file !== undefined) return contents.files[file]!.language;
  return isVisible(contents, path) ? "skipped" : "absent";
}

function questionsOnPath(before: Contents, after: Contents, path: string): number[] {
  const cameOrWent = foldersAbove(path).filter(
    (folder) => hasVisibleFolder(before, folder) !== hasVisibleFolder(after, folder),
  );
  return [
    pathQuestion(path),
    folderFilesQuestion(folderOf(path)),
    fileNameQuestion(nameOf(path)),
    ...foldersAbove(path).map(treeQuestion),
    ...cameOrWent.map(pathQuestion),
  ];
}

function changedNames(before: Linkage, after: Linkage, isOtherKind: boolean): string[] {
  const all = [...before.declares, ...after.declares];
  if (isOtherKind || before.module !== after.module) return all;
  const [had, has] = [new Set(before.declares), new Set(after.declares)];
  return all.filter((name) => had.has(name) !== has.has(name));
}
